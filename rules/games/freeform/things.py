"""Pools, decks and tracks that exist as soon as the table names them."""

from collections.abc import Container

from ....events import SUPPLY, Chose, Dealt, DeckSized, Placed, Shuffled, Taken, fold
from ... import Play
from ...forms import Values
from ...offers import Foul
from ...wording import listed

_SPELLING = "spelling"
_ITEMS_LISTED = 20


def _known(play: Play, name: str, among: Container[str]) -> str:
    """Return a name as it was first spelled, so that "Bank" and "bank" are one pool."""
    key = fold(name)
    return name if name in among else key if key in among else play.table.marks[_SPELLING].get(key, name)


def _remember(play: Play, *names: str) -> None:
    for name in names:
        if name != (key := fold(name)) and key not in play.table.marks[_SPELLING]:
            play.mark(key, _SPELLING, name, "named")


def give(play: Play, _: Chose, values: Values) -> None:
    pools, count = play.table.pools, int(values["count"])
    kind = f"/{values['kind']}" if "kind" in values else ""
    source, target = (
        SUPPLY if values[end] == SUPPLY else _known(play, values[end] + kind, pools.held)
        for end in ("source", "target")
    )
    if fold(source) == fold(target):
        raise Foul("That moves nothing.", "Expected two different pools.")
    if source != SUPPLY and pools.size(source) < count:
        advice = f"Things come into the game from {SUPPLY}."
        raise Foul(f"{source} has {pools.size(source)}, not {count}.", advice, pool=source)
    _remember(play, source, target)
    play.move(source, target, count, "given")


def _deck(play: Play, values: Values) -> str:
    return _known(play, values.get("deck", "deck"), play.table.decks)


def draw(play: Play, entry: Chose, values: Values) -> None:
    name = _deck(play, values)
    if (deck := play.table.decks.get(name)) and deck.left == 0:
        raise Foul(f'The deck "{name}" has no cards left.', f"Put them back with: table: shuffle {name}")
    _remember(play, name)
    play.cause(Dealt(entry.actor, name, values["card"], "drawn"))


def size_deck(play: Play, _: Chose, values: Values) -> None:
    name, size = _deck(play, values), int(values["size"])
    if (deck := play.table.decks.get(name)) and len(deck.drawn) > size:
        raise Foul(f'{len(deck.drawn)} cards are already out of "{name}".', "Expected the size of the whole deck.")
    _remember(play, name)
    play.cause(DeckSized(name, size, "sized"))


def shuffle(play: Play, _: Chose, values: Values) -> None:
    name = _deck(play, values)
    _remember(play, name)
    play.cause(Shuffled(name, "shuffled"))


def put(play: Play, entry: Chose, values: Values) -> None:
    track = _known(play, values["track"], play.table.tracks)
    last = len(play.table.tracks.get(track, ())) + 1
    place = int(values.get("place", last))
    if not 1 <= place <= last:
        raise Foul(f"{track} has no place {place}.", f"Expected a place from 1 to {last}.")
    _remember(play, track)
    play.cause(Placed(entry.actor, track, place, values["item"], "put"))


def take(play: Play, _: Chose, values: Values) -> None:
    track = _known(play, values["track"], play.table.tracks)
    items = play.table.tracks.get(track, [])
    if place := play.table.tracks.place_of(track, values["item"]):
        owner, name = items[place - 1]
        return play.cause(Taken(owner, track, place, name, "taken"))
    there = listed(item.name for item in items[:_ITEMS_LISTED]) or "nothing"
    raise Foul(f"There is no {values['item']} on {track}.", f"It has {there}.")
