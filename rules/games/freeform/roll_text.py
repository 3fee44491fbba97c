"""Reading a roll where there is no referee: faces, totals, mixed dice, Fudge dice and dice that nobody saw."""

import re

from ....events import Handful, Refusal, Rolled, Threw, fold, limits, quoted
from ...dice import FUDGE, FUDGE_FACES, NAME, DiceKind, dice_kind

_PIPS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_NAMED = re.compile(rf"(?<![^\s,]){NAME.pattern}", re.IGNORECASE)
_STARTS = re.compile(rf"[0-9⚀-⚅]|\? ?[0-9?]|{NAME.pattern}", re.IGNORECASE)
_TOTAL = re.compile(r"(=?) ?([-+]?[0-9]{1,9})")
_FACES = re.compile(r"[0-9?]+(?:(?:[ ,]+|[ ,]*- ?)[0-9?]+)*")
_PRINTED = {("d10", "0"): 10, ("d100", "00"): 100}
_D6 = DiceKind(1, "d6")


def looks_like_dice(text: str) -> bool:
    return _STARTS.match(fold(text)) is not None


def _unreadable(text: str) -> Refusal:
    expected = "Expected faces or a total, as in: roll 3 5, roll d20 17 4, or roll 2d6=8. For points: score 25"
    return Refusal("unreadable", f"Cannot read {quoted(text)} as dice.", expected)


def _faces(die: str, text: str, run_together: bool) -> tuple[int | None, ...]:
    if die == FUDGE:
        signs = re.sub("[ ,]", "", text)
        if not re.fullmatch("[-+0?]+", signs):
            raise Refusal("unreadable", f"Cannot read {quoted(text)} as Fudge dice.", "Expected +, - or 0 for each.")
        return tuple(FUDGE_FACES.get(sign) for sign in signs)
    if not _FACES.fullmatch(text):
        raise _unreadable(text)
    words = re.findall(r"[0-9?]" if run_together else r"[0-9]+|\?", text)
    return tuple(None if word == "?" else _PRINTED.get((die, word)) or int(word[:16]) for word in words)


def _handful(kind: DiceKind, is_counted: bool, text: str) -> Handful:
    """Read dice of one kind. A single number for several dice is their total, and for one die it is the face."""
    total = _TOTAL.fullmatch(text)
    if total and kind.number > 1:
        return Handful(kind.die, kind.number, (), int(total[2]))
    if total and kind.die == FUDGE:
        return Handful(kind.die, 1, (int(total[2]),), None)
    if total and total[1]:
        text, is_counted = total[2], True
    faces = _faces(kind.die, text, run_together=kind.die == "d6" and not (is_counted and total))
    if faces == (None,) and is_counted:
        faces *= kind.number
    if is_counted and len(faces) != kind.number:
        raise Refusal("unreadable", f"{kind} needs a total or {kind.number} faces, not {len(faces)}.")
    return Handful(kind.die, len(faces), faces, None)


def _unnamed(text: str, usual: DiceKind | None) -> Handful:
    if usual is None:
        return _handful(_D6, False, text) if not text.startswith("=") else _handful(_D6, True, text)
    if _TOTAL.fullmatch(text):
        return _handful(usual, True, text)
    return _handful(DiceKind(1, usual.die), False, text)


def read_roll(actor: str, typed: str, usual: DiceKind | None, ruling: str | None) -> Rolled | Threw:
    """Read a roll. It is an ordinary roll if its dice are of one size and all their faces were seen."""
    text = fold(typed).translate(_PIPS).rstrip("!").strip(" ,")
    names = list(_NAMED.finditer(text))
    ends = [*(name.start() for name in names), len(text)]
    unnamed = text[: ends[0]].strip(" ,")
    handfuls = [_unnamed(unnamed, usual)] if unnamed or not names else []
    for name, end in zip(names, ends[1:], strict=True):
        kind, faces = dice_kind(name[0]), text[name.end() : end].strip(" ,")
        if kind is None or not faces:
            raise _unreadable(typed)
        limits.within(kind.number, limits.DICE, "dice a roll")
        handfuls.append(_handful(kind, bool(name[1]), faces))
    first = handfuls[0]
    seen = tuple(face for face in first.faces if face is not None)
    if len(handfuls) == 1 and first.die != FUDGE and len(seen) == first.count:
        return Rolled(actor, seen, int(first.die[1:]), ruling=ruling)
    return Threw(actor, tuple(handfuls), ruling)
