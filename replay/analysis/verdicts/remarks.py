"""The short sentences in a what-if and a review, which the terminal and the page both show."""

from collections.abc import Sequence

from ....events import Drew, Entry, Rolled
from ....rules.offers import Chance, Decision, verb_of
from ....rules.referee import Referee
from ....rules.search.node import Unit
from ....rules.wording import listed
from ..bots.seating import analyst_of

_MOST_DICE_NAMED = 3


def declined(referee: Referee, played: Decision, other: Decision) -> str:
    """If the other move only goes without the optional one that was made, this is what it does not do."""
    is_optional = any(
        each.optional and (each.actor, each.verb) == (played.actor, played.verb) for each in referee.offers
    )
    if not (is_optional and isinstance(other, Chance)):
        return ""
    return referee.rules.deeds.get(played.verb, f'choose "{played.verb}"')


def advice_on(referee: Referee, played: Decision, other: Decision, is_clear: bool, is_best: bool) -> str:
    """As in "Roll was best." Only a solution shows that a move `is_best`."""
    how = "may have been better" if not is_clear else "was best" if is_best else "was better"
    deed = declined(referee, played, other)
    return f"It {how} not to {deed}." if deed else f"{analyst_of(referee.rules).commentary.name(other)} {how}."


def _worth(value: float, unit: Unit) -> str:
    if unit == "points":
        return f"{value:.1f}"
    return f"{value:.1%}" if 0 < min(value, 1 - value) < 0.01 else f"{value:.0%}"


def luck_in_words(entry: Entry, was_chosen: bool, before: float, after: float, unit: Unit) -> str:
    """As in "chose to roll: 24%; the 4 made it 0%"."""
    verb, was, now = verb_of(entry), _worth(before, unit), _worth(after, unit)
    what = entry.card if isinstance(entry, Drew) and entry.card != "?" else verb
    if isinstance(entry, Rolled):
        what = " ".join(map(str, entry.faces)) if 0 < len(entry.faces) <= _MOST_DICE_NAMED else "dice"
    start = f"chose to {verb}" if was_chosen else f"before the {verb}"
    return f"{start}: {was}; the {what} {'left it at' if was == now else 'made it'} {now}"


def mistakes_in_words(mistakes: Sequence[tuple[str, str]], own: bool = False) -> str:
    """Each is a player, and a word for what they did, as in "Ann's slip and Bob's mistakes"."""
    named: dict[str, list[str]] = {}
    for player, word in mistakes:
        named.setdefault(player, []).append(word)
    return listed(
        f"{who}'s {'own ' * own}{listed(words) if len(words) < 2 or not own else 'mistakes'}"
        for who, words in named.items()
    )
