"""The offer to take some of the dice that are on the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

from attrs import field, frozen

from ...events import Chose, Entry, limits
from ..luck import Luck, Rng
from ..wording import listed
from .base import ANYONE, MOST_LISTED, Decision, Decks, Faces, Feature, Foul, Offer, Pick
from .named_dice import NamedDice

_A_FEW_DICE = 12
_MOST_TO_PLAY_OUT, _MOST_TO_LEARN = 32, 1_000


def as_faces(faces: Iterable[int | str]) -> Faces:
    """If any face has a name, they all have."""
    if isinstance(faces, NamedDice | str):
        return NamedDice(faces)
    taken = limits.as_tuple(faces)
    return NamedDice(taken) if str in map(type, taken) else taken


def _handful_count(faces: Faces) -> int:
    return prod(count + 1 for count in Counter(faces).values())


def _handfuls(faces: Faces, make: Callable[[Iterable[Any]], Faces]) -> list[Faces]:
    counts = sorted(Counter(faces).items())
    limits.within(_handful_count(faces), limits.HANDFULS, "different handfuls to take")
    return [
        make(face for (face, _), taken in zip(counts, handful, strict=True) for _ in range(taken))
        for handful in product(*(range(count, -1, -1) for _, count in counts))
    ]


_handfuls_of_a_few = lru_cache(maxsize=4096)(_handfuls)


@frozen
class Take(Offer):
    """Some of the dice that show `faces`: their faces, or `all`, or `none`.

    `legal` is asked about a handful, lowest face first. `implied` has a verb and a handful: if the table enters
    that verb here, the handful was taken without saying.
    """

    actor: str
    verb: str
    faces: Faces = field(converter=as_faces)
    legal: Callable[[Faces], object] | None = field(default=None, eq=False)
    implied: tuple[str, Faces] | None = None
    remark: str = ""

    @property
    def has_names(self) -> bool:
        return isinstance(self.faces, NamedDice)

    @property
    def _handful(self) -> Callable[[Iterable[Any]], Faces]:
        return NamedDice if self.has_names else tuple

    def _text(self, faces: Faces) -> str:
        return (", " if self.has_names else " ").join(map(str, faces))

    def move(self, faces: Iterable[int | str], /) -> Chose:
        return Chose(self.actor, self.verb, tuple(map(str, faces)) or ("none",))

    def _every_handful(self) -> list[Faces]:
        list_them = _handfuls_of_a_few if len(self.faces) <= _A_FEW_DICE else _handfuls
        return list_them(tuple(sorted(self.faces)), self._handful)

    def handfuls(self) -> list[Faces]:
        """Every different one that is legal, from all of the dice down to none."""
        every = self._every_handful()
        return list(filter(self.legal, every)) if self.legal else every

    @staticmethod
    def chosen(entry: Chose, faces: Iterable[int]) -> list[int]:
        if entry.words == ("all",):
            return list(faces)
        return [int(word) for word in entry.words if word != "none"]

    def check(self, entry: Entry) -> None:
        if type(entry) is Chose and entry.words and not entry.players:
            words, there = entry.words, list(map(str, self.faces))
            is_there = words in (("all",), ("none",)) or all(words.count(w) <= there.count(w) for w in set(words))
            if is_there and (not self.legal or self.legal(self.faces_of(entry))):
                return
        raise Foul(f"{self.actor} cannot {self.verb} those dice.", f"Expected {self._wanted()}.")

    def _wanted(self) -> str:
        there = self._text(self.faces)
        if not self.legal:
            return f"any of {there}, or all or none" if there else "all or none"
        legal = self.handfuls()
        allowed = set(legal)
        barred = [handful for handful in self._every_handful() if handful not in allowed]
        texts = [self._text(handful) or "none" for handful in min(legal, barred, key=len)]
        texts = [f'"{text}"' for text in texts] if self.has_names else texts
        if barred == [tuple(sorted(self.faces))]:
            return f"some of {there}, or none, but not all"
        if len(texts) > MOST_LISTED:
            texts[MOST_LISTED:] = ["others"]
        if len(legal) <= len(barred):
            return listed(texts, "or")
        return f"any of {there}" + (f", but not {listed(texts, 'or')}" if texts else "")

    def picks(self) -> Sequence[Pick]:
        return self.handfuls()

    def main_moves(self) -> Sequence[Decision]:
        """Of very many handfuls, these are all the dice, all but those of one face, one of each face, and none."""
        if self.legal or _handful_count(self.faces) <= _MOST_TO_PLAY_OUT:
            return self.moves()
        faces, values = sorted(self.faces), sorted(set(self.faces))
        all_but_one = ([face for face in faces if face != value] for value in values)
        return list(dict.fromkeys(map(self.move, [faces, *all_but_one, values, ()])))

    def picks_to_learn(self) -> Sequence[Pick]:
        """Of very many handfuls, these are the lowest dice, the highest, those of one face, and all but those."""
        if len(self.faces) < 10 or _handful_count(self.faces) <= _MOST_TO_LEARN:
            return self.handfuls()
        faces = tuple(sorted(self.faces))
        some = [part for cut in range(len(faces)) for part in (faces[cut:], faces[:cut])]
        for value in sorted(set(faces)):
            some += [(value,) * faces.count(value), tuple(face for face in faces if face != value)]
        return list(filter(self.legal or (lambda _: True), map(self._handful, dict.fromkeys(some)))) or self.handfuls()

    def move_of(self, entry: Entry) -> Chose | None:
        return self.move(self.faces_of(entry)) if isinstance(entry, Chose) else None

    def faces_of(self, entry: Chose) -> Faces:
        if self.has_names:
            return self.faces if entry.words == ("all",) else NamedDice(entry.words) - ["none"]
        return tuple(sorted(self.chosen(entry, self.faces)))

    def random_move(self, chance: float, round_number: int, luck: Luck) -> Decision:
        """Where every handful is legal, a coin is tossed for each die, since the handfuls may be too many to list."""
        if self.legal:
            return super().random_move(chance, round_number, luck)
        coins = luck.dice(round_number, self.actor, len(self.faces), 2)
        return self.move(face for face, coin in zip(self.faces, coins, strict=True) if coin == 1)

    def random_entry(self, rng: Rng) -> Entry:
        return self.move(rng.choice(self.handfuls()) if self.legal else [f for f in self.faces if rng.random() < 0.5])

    def completions(self) -> Iterable[str]:
        endings = (" ".join(self.move(faces).words) for faces in self.handfuls()) if self.legal else ("all", "none")
        return (f"{self.verb} {ending}" for ending in endings)

    def features(self) -> list[Feature]:
        return [("dice", self.verb, self.faces)]

    def json(self) -> dict[str, Any]:
        fields = super().json() | {"kind": "take", "faces": list(self.faces)}
        if self.legal:
            fields["handfuls"] = list(map(list, self.handfuls()))
        if self.actor == ANYONE:  # An offline keypad does not know the dice.
            fields |= {"faces": None, "choices": ["all", "none"]} | ({"names": list(self.faces)} if self.faces else {})
        return fields | {"implied_by": self.implied[0]} if self.implied else fields

    def widest(self, seen: Sequence[Any], decks: Decks) -> Offer:
        names = {face for offer in seen if offer.has_names for face in offer.faces}
        return Take(ANYONE, self.verb, names, implied=next((offer.implied for offer in seen if offer.implied), None))
