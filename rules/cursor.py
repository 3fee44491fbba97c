"""Picking words, names, faces and cards off the front of a folded line."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from ..events import Refusal, limits, quoted
from ..events.names import as_typed
from .cards import Pack
from .wording import listed

Pick = Callable[[int], int]
"""Given a number of possible readings, says which one to follow."""

_PIPS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_FACES = re.compile(r"[0-9⚀-⚅]++(?=$|[ ,-]|\.\.)")
_DASH = re.compile(r"- ?(?=[0-9⚀-⚅.])")
_SHORT = re.compile(r"\.{2,}")
_SIDES = re.compile(r"d([0-9]{1,6})(?=$|[ ,])")
_WORD = re.compile(r"[^ ,]*")
_GAP = re.compile(r"[ ,]*")


@lru_cache(maxsize=4096)
def spellings(name: str) -> tuple[str, ...]:
    """`talk-smack` may also be typed as `talk smack`, `talk_smack` or `talksmack`."""
    key = as_typed(name) or name
    return (key, *(key.replace("-", gap) for gap in (" ", "_", ""))) if "-" in key.strip("-") else (key,)


class Cursor:
    def __init__(self, text: str, pack: Pack, pick: Pick) -> None:
        self.text = as_typed(text)
        self.at = 0
        self._pack = pack
        self._pick = pick
        self._move(0)

    def _move(self, to: int) -> None:
        gap = _GAP.match(self.text, to)
        self.at = gap.end() if gap else to

    @property
    def done(self) -> bool:
        return self.at >= len(self.text)

    def peek(self) -> str:
        match = _WORD.match(self.text, self.at)
        return match[0] if match else ""

    def word(self) -> str:
        word = self.peek()
        self._move(self.at + len(word))
        return word

    def rest(self) -> str:
        rest, self.at = self.text[self.at :], len(self.text)
        return rest

    def sees(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.at) is not None

    def either(self) -> bool:
        """Fork the line's reading in two. The likelier way is True."""
        return self._pick(2) == 0

    def sees_card(self) -> bool:
        return self._pack.stand_alone and self.sees(self._pack.pattern)

    def sees_faces(self) -> bool:
        return self.sees(_FACES) or self.sees(_SHORT) or self.sees(_SIDES)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self._move(match.end())
        return match

    def card(self) -> str | None:
        match = self._take(self._pack.pattern)
        return self._pack.spell(match) if match else None

    def sides(self) -> int | None:
        match = self._take(_SIDES)
        return int(match[1]) if match else None

    def faces(self, run_together: bool = True) -> list[list[int]]:
        """A run of faces, grouped as they were typed: `64 2` is [[6, 4], [2]]."""
        groups: list[list[int]] = []
        while not self.sees_card() and (match := self._take(_FACES)):
            digits = match[0].translate(_PIPS)
            groups.append([int(digit) for digit in digits] if run_together else [int(digits[:16])])
            self._take(_DASH)
        limits.within(sum(map(len, groups)), limits.DICE, "dice a roll")
        return groups

    def short(self) -> bool:
        return self._take(_SHORT) is not None

    def whole(self, among: Iterable[str]) -> str | None:
        """Read a name that is typed in full. If one name begins another, the line has several readings."""
        text, found = self.text, dict[int, str]()
        for name in among:
            for index, key in enumerate(spellings(name)):
                end = self.at + len(key)
                if text.startswith(key, self.at) and text[end : end + 1] in " ," and not (index and end in found):
                    found[end] = name
        if not found:
            return None
        ends = sorted(found, reverse=True)
        end = ends[0] if text[ends[0] : ends[0] + 1] in "," else ends[self._pick(len(ends))]
        self._move(end)
        return found[end]

    def start_of(self, among: Sequence[str], words: int = 1) -> str | None:
        """Read the next few words as the start of a name, if only one name starts that way."""
        typed, found = "", list[str]()
        for count in range(1, words + 1):
            longer = " ".join(self.text[self.at : self.at + limits.NAME_CHARACTERS].split(",")[0].split()[:count])
            matches = [name for name in among if any(key.startswith(longer) for key in spellings(name))]
            if not longer or not matches:
                break
            typed, found = longer, list(dict.fromkeys(matches))
            if len(found) == 1 and not " ".join(as_typed(found[0]).split()[count:]):
                break
        if len(found) > 1:
            raise Refusal("ambiguous", f"{quoted(typed)} could be {listed(found, 'or')}.", "Type more of it.")
        self._move(self.at + len(typed))
        return found[0] if found else None

    def name(self, choices: Sequence[str], known: Iterable[str] = ()) -> str | None:
        """Read one of `choices`, typed in full or shortened.

        A number, or a `known` name in full, is never taken as the start of another name.
        """
        whole = self.whole((*known, *choices))
        return whole if whole or self.peek().lstrip("-").isdigit() else self.start_of(choices, words=4)

    def names(self, among: Sequence[str]) -> tuple[str, ...]:
        def begins(name: str) -> bool:
            return as_typed(name).partition(" ")[0] == self.peek()

        names: list[str] = []
        while not self.done:
            if names and self.peek() in ("and", "&") and not any(begins(name) for name in among):
                self.word()
            if (name := self.name(among)) is None:
                raise Refusal(
                    "unreadable", f"{quoted(self.peek())} is not a player.", f"Expected {listed(among, 'or')}."
                )
            names.append(name)
        return tuple(names)
