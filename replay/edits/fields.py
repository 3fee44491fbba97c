"""Entries that arrive as a form's fields, and not as a line. Each field is read by itself."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import Factory, frozen

from ...events import Chose, Entry, Refusal, fold, quoted
from ...events.names import find_typed
from ...rules.forms import ANY_VERB, Form, Slot, Values
from ...rules.referee import Referee
from ...rules.wording import listed
from ..notation.canonical import entry_text
from ..notation.header import located
from ..notation.text import clean, split_lines
from .draft import Draft

_VERB = Slot("verb", "text")


@frozen
class Filled:
    """A form as it was filled in.

    The form for a verb of the user's own has the verb "", and the fields `verb` and `words`.
    """

    actor: str
    verb: str
    fields: dict[str, str] = Factory(dict[str, str])
    players: tuple[str, ...] = ()
    ruling: str | None = None


@frozen
class NewPoints:
    """What one side scored in an entry. With no `points`, it scored nothing there."""

    who: str
    points: str


def _one_line(text: str) -> str:
    if len(split_lines(text.strip())) > 1:
        raise Refusal("invalid", "It has more than one line.", "Expected one line.")
    return " ".join(clean(text).split())


def _named(name: str, among: Sequence[str]) -> str:
    if found := find_typed(clean(name), among):
        return found
    raise Refusal("unreadable", f"Nobody here is called {quoted(name)}.", f"Expected {listed(among, 'or')}.")


def _form(referee: Referee, actor: str, verb: str) -> Form:
    form = referee.form_for(actor, verb)
    if form is None or form.verb != verb:
        verbs = [quoted(form.verb) for form in referee.forms if referee.form_for(actor, form.verb) is form]
        raise Refusal("invalid", f"{actor} has no form {quoted(verb)}.", f"Expected {listed(verbs, 'or')}.")
    return form


def _values(referee: Referee, form: Form, fields: Mapping[str, str]) -> Values:
    slots = (_VERB, *form.slots) if form.verb == ANY_VERB else form.slots
    names, values = [slot.name for slot in slots], Values()
    if unknown := [name for name in fields if name not in names]:
        expected = f"Expected {listed(names)}." if names else "It has no fields."
        raise Refusal("invalid", f"The form {quoted(form.verb)} has no field {quoted(unknown[0])}.", expected)
    for slot in slots:
        with located(f"the field {slot.name}"):
            if text := _one_line(fields.get(slot.name, "")):
                card = slot.name == "card" and referee.rules.pack.card(fold(text))
                values[slot.name] = card or form.read_field(slot, text)
            elif not slot.optional:
                raise Refusal("unreadable", "It is empty.", f"Expected: {form.shape()}")
    return values


def _misread(entry: Chose, fields: Sequence[str], referee: Referee) -> Refusal:
    text = entry_text(entry, referee.rules)
    why = f"{quoted(text)} would not read back from an export as it was entered."
    refusal = Refusal("ambiguous", why, "Reword it, so that no part of it looks like another field or entry.")
    refusal.where = f"the field {listed(fields, 'or')}" if fields else ""
    return refusal


def _free_fields(form: Form, values: Values) -> list[str]:
    """The fields that can hold any words, and so could be misread as something else."""
    free = [slot.name for slot in form.slots if slot.kind in ("name", "text") and not slot.closed]
    return [name for name in values if name in (*free, _VERB.name) and name != "points"]


def enter_as_written(draft: Draft, entry: Chose, fields: Sequence[str]) -> None:
    """Add an entry by way of its exported text, which proves that it reads back. A refusal spoils the draft."""
    before, referee = len(draft.added), draft.referee
    try:
        draft.type(entry_text(entry, referee.rules))
    except Refusal as refusal:
        if refusal.code != "unreadable":
            raise
        referee.enter(entry)  # The rules' own refusal, if they have one, says more.
        raise _misread(entry, fields, referee) from refusal
    if [added.entry for added in draft.added[before:] if not added.implied] != [entry]:
        raise _misread(entry, fields, referee)


def fill_in(draft: Draft, filled: Filled) -> None:
    referee = draft.referee
    actor = _named(filled.actor, referee.everyone)
    form = _form(referee, actor, filled.verb)
    values = _values(referee, form, filled.fields)
    if filled.players and not form.lists_players:
        raise Refusal("invalid", f"The form {quoted(form.verb)} takes no players.", f"Expected: {form.shape()}")
    players = tuple(_named(name, referee.rules.sides(referee.table)) for name in filled.players)
    with located("the field ruling"):
        ruling = None if filled.ruling is None else _one_line(filled.ruling)
    free = _free_fields(form, values)
    if form.verb == ANY_VERB:
        entry = Chose(actor, fold(values["verb"]), tuple(values.get("words", "").split()), ruling=ruling)
    else:
        entry, read = Chose(actor, form.verb, form.words(values), players, ruling), None
        with suppress(Refusal):
            read = form.read(" ".join(entry.words))
        if read != values:
            raise _misread(entry, free, referee)
    enter_as_written(draft, entry, free)


def rescore(draft: Draft, entry: Entry, cell: NewPoints) -> None:
    """Add an entry again with one side's points replaced, unless that leaves nothing of it."""
    rules, table = draft.referee.rules, draft.referee.table
    who = _named(cell.who, rules.sides(table))
    if changed := rules.with_points(table, entry, who, _one_line(cell.points)):
        enter_as_written(draft, changed, ["points"])
