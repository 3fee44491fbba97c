"""Sources of randomness. The rules have none of their own, so whoever simulates a game passes one in."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Luck(Protocol):
    """One game's randomness. Each round, actor and purpose has a stream, so two lines of play meet the same luck."""

    @property
    def key(self) -> bytes:
        """This is equal for two playouts that have the same luck."""
        ...

    def dice(self, round_number: int, actor: str, count: int, sides: int = 6) -> tuple[int, ...]: ...

    def chance(self, round_number: int, actor: str, purpose: str) -> float:
        """A uniform number in [0, 1)."""
        ...

    def numbers(self, purpose: str, count: int) -> Sequence[int]:
        """Uniform 32-bit numbers, which are always the same for one purpose."""
        ...


class Rng(Protocol):
    """The part of `random.Random` that it takes to make up an entry."""

    def random(self) -> float: ...

    def choice(self, seq: Sequence[T], /) -> T: ...

    def sample(self, population: Sequence[T], k: int, /) -> list[T]: ...
