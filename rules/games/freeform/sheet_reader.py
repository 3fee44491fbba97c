"""Reading a line of a score sheet, which may have several actors, several entries, and scores or dice with no verb."""

import re
from collections.abc import Iterator, Sequence

from ....events import TABLE, Chose, Entry, Refusal, fold, limits, quoted
from ....events.names import find, find_typed
from ...cursor import Cursor, Pick
from ...forms import Form
from ...reader import unknown_actor
from ...referee import Referee
from ...sums import starts_with_a_number
from .finishing import EndForm, is_an_order, order_text, read_order
from .money import without_currency
from .roll_text import looks_like_dice, read_roll
from .word_reader import WordReader, free_entry

_WORD_ENDS = r"(?![^\W\d_¼-¾⅐-⅞]|['-][^\W\d_])[:,]?\s*"
_SCORE = re.compile(rf"(?:(?P<whole>scor(?:e[sd]?))|sc(?:or?)?){_WORD_ENDS}", re.IGNORECASE)
_ROLL = re.compile(rf"(?:(?P<whole>roll(?:s|ed)?)|r(?:ol?)?){_WORD_ENDS}", re.IGNORECASE)
_COLON = re.compile(r"[:：]\s*")
_WORD_START = re.compile(r"(?<=[\s,;])\S")
_AND = re.compile(r"\s+(?:and|&|\+)\s+", re.IGNORECASE)
_ESCAPED = re.compile(r"(?<!\S)\\(\\*!)")
_LONE_MARK = re.compile(r"(?<!\S)(\\*!)")
_FOR_SEVERAL = ("score", "leave", "buy-in")


class SheetReader(WordReader):
    def read(self, actors: Sequence[str], text: str, ruling: str | None) -> None:
        if not actors:
            super().read(actors, text, ruling)
            return
        entries = _entries(self.referee, actors, text.strip(), ruling, self.pick)
        if len(entries) > 1:  # A bookmark copies the whole table here, so it is made only for several entries.
            self.start = self.referee.bookmark()
        for entry in entries:
            self.enter(entry)

    def several_actors(self, names: str, text: str) -> list[str]:
        actors = _actors_named(names, self.referee.everyone)
        if not actors and (stranger := _stranger_among(names, text, self.referee)):
            raise unknown_actor(stranger, self.referee.everyone)
        return actors if len(actors) > 1 else []

    @staticmethod
    def spell(entry: Chose) -> list[str]:
        words = [entry.verb, order_text(entry)] if is_an_order(entry) else WordReader.spell(entry)
        return [_LONE_MARK.sub(r"\\\1", word) for word in words]


def _actors_named(text: str, everyone: Sequence[str]) -> list[str]:
    """Return the actors in `Ann, Bob and Cy`, or none unless the text is only names."""
    actors: list[str] = []
    for part in text.split(","):
        names = [part] if find_typed(part, everyone) else _AND.split(f" {part}")
        for name in filter(str.strip, names):
            if not (actor := find_typed(name, everyone)):
                return []
            actors.append(actor)
    return actors


def _starts_an_entry(text: str, referee: Referee) -> bool:
    verbs = ("note", *(form.verb for form in referee.forms if form.verb))
    is_a_verb = _SCORE.match(text) or _ROLL.match(text) or fold(text.partition(" ")[0]) in verbs
    return bool(is_a_verb) or starts_with_a_number(text) or looks_like_dice(text)


def _stranger_among(names: str, text: str, referee: Referee) -> str | None:
    """Find an unknown name in a list, such as Zed in `Ann, Zed: +5`.

    That line would otherwise be read as Ann making the choice "zed".
    """
    first, *others = (name.strip() for name in names.split(","))
    if find_typed(first, referee.everyone) and _starts_an_entry(text, referee):
        for name in others:
            if not (_actors_named(name, referee.everyone) or _starts_an_entry(name, referee)):
                return name
    return None


def _parts(referee: Referee, actors: Sequence[str], text: str) -> Iterator[tuple[Sequence[str], str]]:
    """Split a line into parts.

    A new part begins where names and a colon come before a score, a roll or one of the notation's verbs.
    """
    start, last_colon = 0, 0
    for colon in _COLON.finditer(text):
        earliest, last_colon = max(last_colon, colon.start() - 4 * limits.NAME_CHARACTERS), colon.end()
        if not _starts_an_entry(text[colon.end() : colon.end() + limits.NAME_CHARACTERS], referee):
            continue
        for word in _WORD_START.finditer(text, earliest + 1, colon.start()):
            if following := _actors_named(text[word.start() : colon.start()], referee.everyone):
                yield actors, text[start : word.start()].rstrip(" \t,;/")
                actors, start = following, colon.end()
                break
    yield actors, text[start:]


def _entries(referee: Referee, actors: Sequence[str], text: str, ruling: str | None, pick: Pick) -> list[Entry]:
    entries: list[Entry] = []
    for named, part in _parts(referee, actors, text):
        if not part:
            raise Refusal("unreadable", f"{named[0]} has no entry on this line.")
        if len(set(named)) < len(named):
            raise Refusal("ambiguous", f"{quoted(', '.join(named))} has a name twice.")
        for actor in named:
            entry = _entry(referee, actor, _ESCAPED.sub(r"\1", part), ruling, pick)
            verbs = [form.verb for form in referee.forms if form.verb in _FOR_SEVERAL]
            if len(named) > 1 and not (isinstance(entry, Chose) and entry.verb in verbs):
                why = f"Several can score or leave at once, but {quoted(part)} takes one name."
                raise Refusal("unreadable", why, "For points, type: score 25")
            entries.append(entry)
    return entries


def _entry(referee: Referee, actor: str, text: str, ruling: str | None, pick: Pick) -> Entry:
    rules = referee.rules
    if (verb := _SCORE.match(text)) and (verb["whole"] or starts_with_a_number(text[verb.end() :])):
        return _score(referee, actor, text[verb.end() :], ruling)
    if fold(text[0]) in ("+", "-", "=") and starts_with_a_number(without_currency(text)):
        return _score(referee, actor, text, ruling)
    if (verb := _ROLL.match(text)) and (verb["whole"] or looks_like_dice(text[verb.end() :])):
        return read_roll(actor, text[verb.end() :], rules.usual_dice, ruling)
    if looks_like_dice(text) and not rules.pack.card(fold(text).rstrip("!")):
        return read_roll(actor, text, rules.usual_dice, ruling)
    first, _, rest = " ".join(text.split()).partition(" ")
    form = referee.form_for(actor, fold(first).rstrip(":,!"))
    if form and form.lists_players and (entry := _with_slots(referee, actor, form, rest, ruling, pick)):
        return entry
    return free_entry(referee, actor, text, ruling, pick)


def _score(referee: Referee, actor: str, text: str, ruling: str | None) -> Chose:
    """Make a score entry. If the actor is `table`, it is a row of scores."""
    form = referee.form_for(actor, "scores" if actor == TABLE else "score")
    assert form is not None
    return Chose(actor, form.verb, form.words(form.read(text)), ruling=ruling)


def _with_slots(referee: Referee, actor: str, form: Form, text: str, ruling: str | None, pick: Pick) -> Chose | None:
    """Read `team Red = Ann, Cy` or `end won`. Return None if the text is only a list of players."""
    sides, text = referee.rules.sides(referee.table), text.rstrip("!")

    def names_in(part: str) -> tuple[str, ...]:
        return Cursor(part, referee.rules.pack, pick).names(sides)

    if isinstance(form, EndForm) and (order := read_order(text, sides, names_in)):
        return Chose(actor, form.verb, *order, ruling)
    if not form.slots:
        if find(text, ("won", "lost")) and not find(text, sides):
            why = f'"{form.verb} {fold(text)}" is for a game with the option wins=together.'
            raise Refusal("illegal", why, f"Expected: {actor}: {form.shape()}")
        return None
    if form.slots[0].closed:
        result = find(text, form.slots[0].among)
        return Chose(actor, form.verb, (result,), ruling=ruling) if result else None
    name, *players = re.split("[=:]", text, maxsplit=1)
    if not players:
        raise Refusal("unreadable", f"Cannot read {quoted(f'{form.verb} {text}')}.", f"Expected: {form.shape()}")
    return Chose(actor, form.verb, form.words(form.read(name)), names_in(players[0]), ruling)
