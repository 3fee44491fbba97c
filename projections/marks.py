"""What a table keeps beside its dice and cards: counters such as catches, and marks such as abilities."""

from ..events import Counted, Marked


class Counters(dict[tuple[str, str], int]):
    """Read as `counters["catches", "Ann"]`, which is 0 until it is counted."""

    def __missing__(self, key: tuple[str, str]) -> int:
        return 0

    def apply(self, event: Counted) -> None:
        self[event.counter, event.who] += event.by


class Marks(dict[str, dict[str, str]]):
    """Read as `marks["ability"]`, which maps those who have that mark to its value."""

    def __missing__(self, mark: str) -> dict[str, str]:
        return {}

    def copy(self) -> "Marks":
        return Marks({mark: values.copy() for mark, values in self.items()})

    def apply(self, event: Marked) -> None:
        if event.value:
            self.setdefault(event.mark, {})[event.who] = event.value
        else:
            self[event.mark].pop(event.who, None)
