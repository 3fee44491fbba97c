"""Consequences in words. A rule set words its own rule ids; the rest get a plain sentence."""

from collections.abc import Iterable
from typing import Any

from attrs import asdict

from ... import events
from ...events import SUPPLY, Consequence, Moved
from ...events.points import points_text
from ...rules import RuleSet
from ...rules.prompts import called
from ...rules.wording import dice, listed


def result_in_words(winners: Iterable[str]) -> str:
    names = list(winners)
    return f"{listed(names)} {'win' if len(names) > 1 else 'wins'}" if names else "Nobody wins"


def _transfer(event: Moved, rules: RuleSet) -> str:
    source, target, some = called(event.source, rules), called(event.target, rules), dice(event.count)
    go = "goes" if event.count == 1 else "go"
    if event.source == SUPPLY:
        return f"{some} {go} to {target} from the supply"
    if event.target == SUPPLY:
        return f"{some} {go} from {source} out of the game"
    how = {"own": "", "loan": " on loan", "home": " home"}[event.how]
    return f"{some} {go}{how} from {source} to {target}"


def _plain(event: Consequence, rules: RuleSet) -> str:
    match event:
        case Moved():
            return _transfer(event, rules)
        case events.Scored() | events.ScoredFraction():
            return f"{event.who} scores {points_text(event.points, signed=True)}"
        case events.Joined():
            return f"{event.who} joins the game"
        case events.Teamed():
            return f"The team {event.team} is {listed(event.players)}"
        case events.Counted():
            return f"{event.who}: {event.counter} {event.by:+}"
        case events.Marked():
            return f"{event.who}: {event.mark} {event.value or 'cleared'}"
        case events.Placed():
            return f"{event.item} goes on {event.track}, in place {event.place}"
        case events.Taken():
            return f"{event.item} comes off {event.track}"
        case events.Dealt():
            return f"{event.who} draws {event.card} from {event.deck}"
        case events.DeckSized():
            return f'The deck "{event.deck}" has {event.size} cards'
        case events.Shuffled():
            return f'The deck "{event.deck}" is shuffled'
        case events.Called():
            return f"{event.who}: {event.rule} {event.value}".strip()
        case events.Ended():
            return result_in_words(event.winners)
        case events.Passed():
            some = f"{event.count} {'card' if event.count == 1 else 'cards'}" if event.deck else dice(event.count)
            return f"{event.source or 'The deck'} gives {some} to {event.target or 'the deck'}"
        case events.Laid():
            return f"{event.who} lays down {listed(event.cards)}"
        case events.Seen():
            return f"{event.by or 'Everyone'} looks at the hand of {event.who}"
        case events.Lacked():
            return f"{event.who} has no {listed(event.cards, 'or')}"
        case events.Gathered():
            return "The hands are gathered"
        case events.RoundBegun() | events.TurnBegun() | events.Shown():
            return ""


def blanks_of(event: Consequence, rules: RuleSet) -> dict[str, Any]:
    """What an event's template can use."""
    fields = asdict(event, recurse=False) | {"what": _plain(event, rules)}
    if "winners" in fields:
        fields["winners"] = listed(fields["winners"])
    if fields.get("who") in rules.actors:
        fields["who"] = f"{'The' if rules.template(event.rule).startswith('{who}') else 'the'} {fields['who']}"
    return fields


def sentence(event: Consequence, rules: RuleSet) -> str:
    """Empty for an event that is only book-keeping."""
    if isinstance(event, events.TurnBegun) and not event.instead_of:
        return ""
    template = rules.template(event.rule)
    try:
        text = _plain(event, rules) if template == "{what}" else template.format_map(blanks_of(event, rules))
    except (LookupError, AttributeError, ValueError, TypeError):  # A tampered event, or a slip in the wording.
        text = _plain(event, rules)
    is_closed = text.endswith((".", "!")) or template.endswith("?")
    return f"{text}." if text and not is_closed else text


def sentences(caused: Iterable[Consequence | str], rules: RuleSet) -> tuple[str, ...]:
    """Any that is a sentence already stays as it is."""
    return tuple([text for each in caused if (text := each if isinstance(each, str) else sentence(each, rules))])
