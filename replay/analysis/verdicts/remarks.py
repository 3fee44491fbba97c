"""The short sentences in a what-if and a review, which the terminal and the page both show."""

from collections.abc import Sequence

from ....events import Chose, Drew, Entry, Rolled
from ....rules.offers import Chance, Decision, verb_of
from ....rules.referee import Referee
from ....rules.search.node import Unit
from ....rules.wording import listed

_MOST_DICE_NAMED = 3


def in_a_sentence(move: Decision) -> str:
    """A move as the subject of a sentence, as in "Keep 3 3"."""
    words = " ".join([move.verb, *move.words, *move.players]) if isinstance(move, Chose) else move.verb
    return words[:1].upper() + words[1:]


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
    return f"It {how} not to {deed}." if deed else f"{in_a_sentence(other)} {how}."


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


def cause_in_words(who: str, cause: str, helped: bool, mistakes: Sequence[tuple[str, str]], is_all_judged: bool) -> str:
    """Why a player's chances swung. Each of the `mistakes` that had a part is a player, and a word for it."""
    named: dict[str, list[str]] = {}
    for player, word in mistakes:
        named.setdefault(player, []).append(word)
    each = {player: "mistakes" if words[1:] else words[0] for player, words in named.items()}
    whose = listed(f"{player}'s {'own ' * (player == who)}{word}" for player, word in each.items())
    effect = "helped" if helped else "hurt"
    if cause == "choice":
        return f"It was {whose}." if set(named) == {who} else f"{whose} {effect} {who}."
    main = "a turn with a ruling" if cause == "ruling" else "luck"
    if named:
        return f"It was mostly {main}, and {whose} {effect}."
    return f"It was {main}." if is_all_judged or cause == "ruling" else "It was luck, or a choice that was not judged."
