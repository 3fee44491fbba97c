"""Reading a line of a game with no referee, where any words may follow the actor."""

import re
from collections.abc import Sequence

from ....events import Chose, Entry, Refusal, Rolled, fold, quoted
from ....events.names import find, visible
from ...cursor import Cursor, Pick
from ...reader import Reader
from ...referee import Referee
from ...wording import listed

_VERB = re.compile(r"([^\W\d_]+(?:['-][^\W\d_]+)*)[:,]?\s*(.*)", re.DOTALL)
_THOUSANDS = re.compile(r"[-+=]?[0-9]{1,3} [0-9]{3}")


class WordReader(Reader):
    """Reads each line as one entry."""

    ruling_mark = re.compile(r"(?<!\S)!")  # A "!" at the end of a word, as in "Go to jail!", marks no ruling.
    allows_colons = True

    def read(self, actors: Sequence[str], text: str, ruling: str | None) -> None:
        self.enter(free_entry(self.referee, actors[0] if actors else None, text.strip(), ruling, self.pick))


def free_entry(referee: Referee, actor: str | None, text: str, ruling: str | None, pick: Pick) -> Entry:
    rules, everyone = referee.rules, referee.everyone
    if actor is None:
        who = listed(everyone, "or")
        raise Refusal("unreadable", f"{quoted(text)} does not say who did it.", f"Expected it to start with {who}.")
    sides = rules.sides(referee.table)
    forms = [form for form in referee.forms if form.verb and form.is_open_to(actor, sides)]
    own_verbs, in_full = ["roll", *(form.verb for form in forms)], [form.verb for form in forms if form.in_full]
    last_word = text.split()[-1].rstrip("!")
    if find(last_word, (*everyone, *own_verbs)) or last_word[-1:].isdigit():
        text = text.rstrip("!")  # Here it is only an exclamation.
    first, *words = text.split() or [""]
    cursor, split = Cursor(text, rules.pack, pick), _VERB.fullmatch(" ".join([fold(first), *words]))
    if card := rules.pack.card(cursor.text):
        return Chose(actor, "draw", (card,), ruling=ruling)
    if cursor.sees_faces():
        return _roll(actor, text, cursor, ruling)
    if split is None:
        raise Refusal("unreadable", f"{quoted(text)} does not start with a verb.", "Expected, say: score +25")
    typed, rest = split[1], split[2]
    if typed in own_verbs:
        return _own_entry(referee, actor, typed, rest, ruling, pick)
    readings: dict[str, Entry] = {}
    for verb in (verb for verb in own_verbs if verb.startswith(typed) and verb not in in_full):
        try:
            readings[verb] = _own_entry(referee, actor, verb, rest, ruling, pick)
        except Refusal:
            continue
    if len(readings) > 1:
        raise Refusal("ambiguous", f"{quoted(typed)} could be {listed(readings, 'or')}.", "Type more of it.")
    if readings:
        return next(iter(readings.values()))
    verb = fold(first).rstrip(":,")
    if referee.form_for(actor, verb) is None:
        raise referee.not_now(actor, verb)
    if verb == "note" or "#" in verb or " " in verb:
        raise Refusal("unreadable", f"{quoted(first)} would not read back as a verb.", "Expected a plain word.")
    return Chose(actor, verb, tuple(words), ruling=ruling)


def _roll(actor: str, text: str, cursor: Cursor, ruling: str | None) -> Rolled:
    sides = cursor.sides()
    faces = [face for group in cursor.faces(sides in (None, 6)) for face in group]
    if not (faces and cursor.done):
        expected = "Expected faces, as in: roll 3 5, or roll d20 17 4"
        raise Refusal("unreadable", f"Cannot read {quoted(text)} as dice.", expected)
    return Rolled(actor, tuple(faces), 6 if sides is None else sides, ruling=ruling)


def _own_entry(referee: Referee, actor: str, verb: str, rest: str, ruling: str | None, pick: Pick) -> Entry:
    """An entry with one of the notation's own verbs."""
    form, cursor = referee.form_for(actor, verb), Cursor(rest, referee.rules.pack, pick)
    if verb == "roll" or form is None:
        return _roll(actor, rest, cursor, ruling)
    if form.lists_players:
        return Chose(actor, verb, players=cursor.names(referee.rules.sides(referee.table)), ruling=ruling)
    values = form.read(rest)
    if "points" in values and _THOUSANDS.fullmatch(rest):
        both = f"{quoted(rest)} could be {rest.replace(' ', '')}, or {values['points']} with a label."
        raise Refusal("ambiguous", both, "Close the gap, or start the label with a word.")
    for slot in form.slots:  # A file's header loses the invisible characters of its names, so their pools do too.
        if slot.among and not referee.rules.split_pool(values[slot.name])[0]:
            pool = " ".join(visible(values[slot.name]).split())
            if referee.rules.split_pool(pool)[0]:
                values[slot.name] = slot.spell(pool)
    if card := referee.rules.pack.card(fold(values.get("card", ""))):  # Any other card keeps its own name.
        values["card"] = card
    return Chose(actor, verb, form.words(values), ruling=ruling)
