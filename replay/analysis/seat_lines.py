"""Reading the line that a person types in a seat. It may hold only that seat's own choices, and never luck."""

import re
from typing import NamedTuple

from ...events import Chose, Entry, Noted, Refusal, fold, quoted
from ...events.names import find_typed
from ...rules.offers import Chance, move_behind
from ...rules.reader import unknown_actor
from ...rules.referee import Referee
from ...rules.wording import listed
from ..notation.line import read_line
from ..notation.pending_roll import read_pending_roll
from ..notation.text import clean
from .seat import Options

_LOOKS_LIKE_LUCK = re.compile(r"(?:^|[\s,])(?:roll|draw)[\s,]+\S|^[0-9⚀-⚅]", re.IGNORECASE)
_MOST_LISTED = 8


class SeatLine(NamedTuple):
    """Each choice, with whether it went without saying, and then perhaps the verb of a roll or a draw."""

    choices: tuple[tuple[Chose, bool], ...] = ()
    chance: str | None = None
    passes: bool = False


def _expected(options: Options) -> str:
    if not options.offers:
        return options.referee.expected()
    lines = options.choice().lines
    if len(lines) <= _MOST_LISTED:
        return f"Expected {listed([quoted(line) for line in lines], 'or')}."
    return f"Expected one of {options.seat}'s choices, such as {quoted(lines[1])} or {quoted(lines[-1])}."


def _not_theirs(options: Options) -> Refusal:
    why = f"The dice are rolled and the cards are drawn for {options.seat}, so a line cannot say what they show."
    return Refusal("illegal", why, _expected(options))


def _without_name(text: str, options: Options) -> str:
    name, colon, rest = text.replace("：", ":").partition(":")
    if not colon:
        size = len(options.seat) + 1
        is_named = fold(text[:size]) == fold(options.seat) and text[size - 1 : size] == " "
        return text[size:].strip() if is_named and fold(options.seat) not in options.referee.verbs() else text
    if (actor := find_typed(name.strip(), options.referee.everyone)) is None:
        raise unknown_actor(name.strip(), [options.seat])
    if actor != options.seat:
        raise Refusal("illegal", f"This is {options.seat}'s seat, so it cannot choose for {actor}.", _expected(options))
    return rest.strip()


def _chance_named(text: str, options: Options) -> str | None:
    """`roll` or `draw`, if the text is that word, or the start of no other verb on offer."""
    verbs = {offer.verb for offer in options.own if offer.verb.startswith(fold(text))}
    if len(verbs) == 1 and any(isinstance(offer, Chance) and offer.verb in verbs for offer in options.own):
        return verbs.pop()
    return fold(text) if fold(text) in ("roll", "draw") else None


def _chance_after_passing(text: str, options: Options) -> str | None:
    """Where all else is optional, to pass is to roll or to draw."""
    needed = [offer for offer in options.offers if not offer.optional]
    is_a_pass = fold(text) == "pass" and all(offer.verb != "pass" for offer in options.own)
    is_all = len(needed) == 1 < len(options.offers) and isinstance(needed[0], Chance)
    return needed[0].verb if is_a_pass and is_all else None


def _entries(text: str, options: Options) -> list[tuple[Entry, bool]]:
    """The entries that the table's notation reads in the text. The game stays as it is."""
    referee = Referee(options.referee.position())
    if owed := options.referee.owed:
        referee.owe(owed.actor, owed.verb)
    try:
        entered, _, implied = read_line(referee, f"{options.seat}: {text}")
    except Refusal as refusal:
        if refusal.code in ("rules", "limit"):
            raise
        if _LOOKS_LIKE_LUCK.search(text):
            raise _not_theirs(options) from refusal
        # Its advice and its remedy are for a scribe, who may type dice and make rulings.
        raise Refusal(refusal.code, refusal.why, _expected(options)) from refusal
    return [(entry, any(entry is other for other in implied)) for entry, _ in entered]


def read_seat_line(line: str, options: Options) -> SeatLine:
    if not options.own:
        raise options.refusal()
    text = _without_name(clean(line), options)
    if not text:
        raise Refusal("unreadable", "The line has no choice in it.", _expected(options))
    if options.offers and fold(text) == options.pass_line:
        return SeatLine(passes=True)
    if chance := _chance_named(text, options) or _chance_after_passing(text, options):
        return SeatLine(chance=chance)
    pending = read_pending_roll(text, options.referee.rules)
    referee, choices = Referee(options.referee.position()), list[tuple[Chose, bool]]()
    for entry, is_implied in _entries(pending.before if pending else text, options):
        if not isinstance(entry, Chose | Noted):
            raise _not_theirs(options)
        is_a_move = entry.actor == options.seat and entry.ruling is None and move_behind(entry, referee.offers)
        if not (is_a_move and isinstance(entry, Chose)):
            why = f"{quoted(text)} is not a move. A seat cannot report results, make rulings or add notes."
            raise Refusal("illegal", why, _expected(options))
        referee.enter(entry)
        choices.append((entry, is_implied))
    return SeatLine(tuple(choices), pending.verb if pending else None)


def chance_offer(verb: str, options: Options) -> Chance:
    for offer in options.own:
        if isinstance(offer, Chance) and offer.verb == verb:
            return offer
    raise Refusal("illegal", f'{options.seat} cannot enter "{verb}" now.', _expected(options))
