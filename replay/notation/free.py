"""Reading a line of a game with no referee, where any words may follow the actor."""

from ...events import Chose, Entry, Refusal, Rolled, fold, quoted
from ...rules import Referee
from ...rules.cards import CARD, card_of
from ...rules.offers import listed
from .cursor import Cursor, Pick

_ROLL = "Expected faces, as in: roll 3 5, or roll d20 17 4"


def free_entry(referee: Referee, actor: str | None, text: str, ruling: str | None, pick: Pick) -> Entry:
    if actor is None:
        who = listed(referee.rules.everyone, "or")
        raise Refusal("unreadable", f"{quoted(text)} does not say who did it.", f"Expected it to start with {who}.")
    cursor = Cursor(text, pick)
    if card := CARD.fullmatch(cursor.text):
        return Chose(actor, "draw", (card_of(card),), ruling=ruling)
    if cursor.sees_faces() or cursor.whole(["roll"]):
        sides = cursor.sides()
        faces = [face for group in cursor.faces(6 if sides is None else sides) for face in group]
        if not (faces and cursor.done):
            raise Refusal("unreadable", f"Cannot read the dice in {quoted(text)}.", _ROLL)
        return Rolled(actor, tuple(faces), 6 if sides is None else sides, ruling=ruling)

    verb, *words = text.split()
    verb, rest = fold(verb), " ".join(words)
    form = referee.form_for(actor, verb)
    if form is None or not verb[:1].isalpha():
        raise Refusal("unreadable", f"{quoted(text)} does not start with a verb.", "Expected, say: score +25")
    if form.lists_players:
        return Chose(actor, verb, players=Cursor(rest, pick).names(referee.rules.players), ruling=ruling)
    if form.verb == "draw":  # A playing card takes its canonical name; any other keeps its own.
        values = form.read(rest)
        card = CARD.fullmatch(fold(values["card"]))
        return Chose(actor, verb, form.words(values | ({"card": card_of(card)} if card else {})), ruling=ruling)
    return Chose(actor, verb, form.words(form.read(rest)) if form.verb else tuple(words), ruling=ruling)
