"""A branch's choices to roll or draw: when one is owed, and whether the entries after it honour it."""

from collections.abc import Iterable, Sequence

from ...events import Chose, Consequence, Ended, Entry, Intent, Noted, TurnBegun
from ...rules import RuleSet
from ...rules.offers import verb_of


def intent_text(intent: Intent) -> str:
    return f"{intent.actor}: {intent.verb}"


def up_to(intents: Iterable[Intent], at: int) -> tuple[Intent, ...]:
    return tuple(intent for intent in intents if intent.at <= at)


def is_an_aside(entry: Entry, caused: Sequence[Consequence], rules: RuleSet) -> bool:
    """Whether an entry leaves an owed roll owed: a note, or a ruling that does not end the turn."""
    if isinstance(entry, Chose) and not rules.has_as_its_own(entry):
        return not any(isinstance(event, TurnBegun | Ended) for event in caused)
    return isinstance(entry, Noted)


def cuts_in(caused: Iterable[Consequence]) -> bool:
    return any(isinstance(event, TurnBegun) and event.instead_of for event in caused)


def honours(entry: Entry, caused: Sequence[Consequence], intent: Intent) -> bool:
    return (entry.actor, verb_of(entry)) == (intent.actor, intent.verb) and not cuts_in(caused)
