"""What a learned bot sees of a position: the table and the key, from one player's seat and with no names."""

from collections.abc import Iterable, Sequence
from itertools import islice
from numbers import Real
from typing import Any, cast

from ...projections import Table
from ..cards import CARDS
from ..offers import NamedDice
from ..ruleset import RuleSet
from .columns import LARGEST_FACE, Columns, Memo, Terms, count_terms, dice_terms, lead_terms, whole_number
from .node import Node
from .watching import frozen

MOST_PLACES = 6
"""A bot sees only this many players: its own, and the strongest rivals."""
_MOST_ITEMS = 12

Places = dict[str, int]
"""Each player's place: 0 for the bot's own player, and then the rivals from the strongest down."""
Fact = tuple[object, str, object, Any]
"""A fact has an owner (a place, or a name that is no player's), a kind, a name and a value."""


def tally(table: Table, player: str) -> float:
    """A rough measure of how a player stands, in a game of points or of dice."""
    return float(table.scores[player]) + table.pools.held.get(player, 0)


def _faces_in(text: str) -> int:
    """Return the faces that a text lists, with one bit for each."""
    numbers = {whole_number(word) or 0 for word in text.split()}
    return sum(1 << face for face in numbers if 0 < face <= LARGEST_FACE)


def _stake_in(key: object) -> float:
    """A guess at what a turn has gathered: a key's first number, or the sum of a key of numbers alone."""
    if not isinstance(key, tuple):
        return float(key) if isinstance(key, Real) else 0
    parts = cast("tuple[Any, ...]", key)
    return sum(parts) if all(type(part) is int for part in parts) else _stake_in(parts[0])


def _text_terms(name: str, text: str) -> Terms:
    numbers = [number for word in text.split() if (number := whole_number(word)) is not None]
    yield name, 1
    if numbers:
        yield from dice_terms(name, numbers)
    elif text != "yes":
        yield f"{name} is={text}", 1


def _card_terms(name: str, card: str) -> Terms:
    rank = card[:-1] if len(card) in (2, 3) and card[-1] in "SHDC" else card
    yield f"{name}={rank}", 1
    yield f"{name} number", whole_number(rank) or 0


def _spread_terms(marks: Sequence[tuple[str, int]]) -> Terms:
    """The faces that lie anywhere on the table, and those that only one mark holds."""
    for face in range(1, LARGEST_FACE + 1):
        holders = [mark for mark, faces in marks if faces >> face & 1]
        if holders:
            yield "anywhere", 1
            yield f"anywhere={face}", 1
        if len(holders) == 1:
            yield f"only in {holders[0]}", 1
            yield f"only in {holders[0]}={face}", 1


class Features:
    def __init__(self, rules: RuleSet, columns: Columns, dice_marks: Iterable[str] = ()) -> None:
        self.rules, self.columns = rules, columns
        self.dice_marks = set(dice_marks)
        """The marks that have been seen to list several faces."""
        main = {option.name: rules.numbers.get(option.name) for option in rules.options if not option.tacit}
        self._goals = {name: number for name, number in main.items() if type(number) is int and number > 2}
        """Options that a round or a score may be heading for."""
        self._packed = Memo(lambda fact: columns.packed(self._terms(fact)))
        self._faces = Memo(_faces_in)
        self._named = Memo(self._players_in)
        self._stakes = Memo(_stake_in)

    def places(self, table: Table, who: str) -> Places:
        seated, playing = self.rules.seated(table), self.rules.playing(table)
        seat = seated.index(who) if who in seated else -1
        rivals = [*seated[seat + 1 :], *seated[: max(seat, 0)]]
        if len(rivals) > 1:
            sign, scores, held = 1 if self.rules.lowest_wins else -1, table.scores, table.pools.held
            rivals.sort(key=lambda rival: (rival not in playing, sign * scores.get(rival, 0), -held.get(rival, 0)))
        return {player: place for place, player in enumerate((who, *rivals))}

    def of(self, node: Node, places: Places) -> bytes:
        table, facts = node.referee.table, list[Fact]()
        self._standings(table, places, facts)
        self._things(table, places, facts)
        self._marks(table, places, facts)
        if table.hands.history:
            self._hands(table, places, facts)
        self._turn(node, places, facts)
        return b"".join(map(self._packed.__getitem__, facts))

    def _standings(self, table: Table, places: Places, facts: list[Fact]) -> None:
        turns, scores, held = table.turns, table.scores, table.pools.held
        seated, me = self.rules.seated(table), next(iter(places))
        own = scores.get(me, 0) + held.get(me, 0)
        facts.append(("", "round", "", turns.round))
        facts.append((places.get(turns.actor, turns.actor), "word", "turn", turns.rule))
        for seat, player in enumerate(seated):
            place, score = places[player], scores.get(player, 0)
            facts.append((place, "seat", seat, turns.taken.get(player, 0)))
            facts.append((place, "score", "", score))
            if place:
                facts.append((place, "lead", "lead", own - score - held.get(player, 0)))

    def _things(self, table: Table, places: Places, facts: list[Fact]) -> None:
        place = places.get
        for (counter, who), count in table.counters.items():
            facts.append((place(who, who), "count", counter, count))
        for pool, count in table.pools.held.items():
            facts.append((place(pool, pool), "count", "pool", count))
        for lender, holder in table.pools.loans:
            facts.append((place(lender, lender), "number", "lent", 1))
            facts.append((place(holder, holder), "number", "borrowed", 1))
        for track, items in table.tracks.items():
            whose, name = (places[track], "track") if track in places else ("", track)
            facts.append((whose, "number", name, len(items)))
            for owner, item in items[:_MOST_ITEMS]:
                facts.append((place(owner, owner), "text", name, "yes" if item in places else item))
        for name, deck in table.decks.items():
            facts.append(("", "count", name, len(deck.drawn)))
            if deck.drawn and name in self.rules.decks:
                facts.append(("", "card", name, deck.drawn[-1]))

    def _hands(self, table: Table, places: Places, facts: list[Fact]) -> None:
        """Only what the bot's own player knows."""
        hands, stock = table.hands.seen_by(next(iter(places))), self.rules.secret_stock
        facts += [("", "held", "gone", card) for card in (stock.drawn(table) if stock else ())]
        for player, place in places.items():
            facts.append((place, "count", "cards", hands.count(player)))
            facts += [(place, "held", "holds", card) for card in hands.cards(player)]
            for slot in hands.unknown(player)[:1]:
                facts += [(place, "lacks", "", claim.event.cards) for claim in slot.claims]

    def _players_in(self, text: str) -> Sequence[str]:
        parts = text.split(", ")
        return parts if all(part in self.rules.players for part in parts) else ()

    def _marks(self, table: Table, places: Places, facts: list[Fact]) -> None:
        spread: list[tuple[str, int]] = []
        for mark, values in table.marks.items():
            faces = 0
            for who, text in values.items():
                if named := self._named[text]:
                    facts += [(places[player], "number", mark, order) for order, player in enumerate(named, 1)]
                else:
                    facts.append((places.get(who, who), "mark", mark, text))
                    faces |= self._faces[text]
            if faces and mark in self.dice_marks:
                spread.append((mark, faces))
        if spread:
            facts.append(("", "spread", "", tuple(spread)))

    def _turn(self, node: Node, places: Places, facts: list[Fact]) -> None:
        key, turns = node.referee.key, node.referee.table.turns
        if key is not None:
            facts.append(("", "key", next(iter(places)), key := frozen(key)))
        elif turns.named_faces:
            facts.append(("", "dice", "last roll", NamedDice(turns.named_faces)))
        elif turns.rolls:
            own = [face for roll in turns.rolls if roll.actor == turns.actor for face in roll.faces]
            facts.append(("", "dice", "rolled", tuple(sorted(own))))
            facts.append(("", "dice", "last roll", tuple(sorted(turns.rolls[-1].faces))))
            facts.append(("", "count", "rolls", len(turns.rolls)))
        if self.rules.scored:
            stake = self._stakes[key] if key is not None else sum(sum(roll.faces) for roll in turns.rolls)
            self._prospects(node.referee.table, places, stake, facts)
        if key is None:
            for label, shown in turns.shown.items():
                facts.append(("", "dice", label, shown.faces))
        for offer in node.offers:
            facts += [("offer", *each) for each in offer.features() if each[0] != "note" or each[1] not in places]

    def _prospects(self, table: Table, places: Places, stake: float, facts: list[Fact]) -> None:
        """How the player would stand if the turn's stake were points."""
        scores = [table.scores.get(player, 0) for player in islice(places, 2)]
        facts.append((0, "score", "with stake", scores[0] + stake))
        if len(scores) > 1:
            facts.append((1, "lead", "with stake", scores[0] + stake - scores[1]))

    def _terms(self, fact: Fact) -> Terms:
        whose, kind, label, value = fact
        if isinstance(whose, int) and whose >= MOST_PLACES:
            return
        name = f"{whose}/{kind} {label}"
        match kind:
            case "number":
                yield name, float(value)
            case "count":
                yield from count_terms(name, value)
            case "round":
                yield from self._round_terms(value)
            case "score":
                yield from self._score_terms(name, float(value))
            case "lead":
                yield from lead_terms(name, float(value))
            case "seat":
                yield f"{whose}/seat", cast(int, label)
                yield f"{whose}/turns", value
                yield f"{whose}/to go", value == 0
            case "word":
                yield f"{name}={value}", 1
            case "note":
                yield f"note={label}", whole_number(value) or 0
            case "card":
                yield from _card_terms(name, value)
            case "held":
                yield from _card_terms(name, value)
                if value in CARDS:
                    yield f"{name} suit={value[-1]}", 1
            case "lacks":
                yield from ((f"{name}={card[-1] if card in CARDS else card}", 1 / len(value)) for card in value)
            case "dice":
                yield name, 1
                yield from dice_terms(name, value)
            case "spread":
                yield from _spread_terms(value)
            case "key":
                yield from self._key_terms("key", value, cast(str, label))
            case _:
                if kind == "mark" and self.columns.room and self._faces[value].bit_count() > 1:
                    self.dice_marks.add(cast(str, label))
                yield from _text_terms(name, value)

    def _round_terms(self, number: int) -> Terms:
        """Rounds are counted down to any options, so that the last round looks the same under other values of them."""
        if not self._goals:
            yield from count_terms("round", number)
        for option, goal in self._goals.items():
            yield from count_terms(f"rounds to {option}", max(0, goal + 1 - number))

    def _score_terms(self, name: str, score: float) -> Terms:
        yield name, score
        for option, goal in self._goals.items():
            if score > goal / 2:
                yield f"{name} nears {option}", min(4.0, 8 * score / goal - 4)
                yield f"{name} reaches {option}", 2 * (score >= goal)

    def _key_terms(self, name: str, part: object, me: str) -> Terms:
        if isinstance(part, NamedDice) and part:
            yield from dice_terms(name, part)
        elif isinstance(part, tuple):
            items = cast("tuple[Any, ...]", part)
            yield f"{name} length={min(len(items), _MOST_ITEMS)}", 1
            is_numbers = all(type(item) is int for item in items)
            if is_numbers:
                yield from dice_terms(name, items)
            for index, item in enumerate(items[:_MOST_ITEMS]):
                if is_numbers:
                    yield f"{name}.{index}", item
                else:
                    yield from self._key_terms(f"{name}.{index}", item, me)
        elif isinstance(part, frozenset):
            for item in sorted(cast("frozenset[object]", part), key=repr):
                yield from self._key_terms(f"{name}.any", item, me)
        elif isinstance(part, Real):
            yield f"{name} number", 1
            yield from count_terms(name, float(part))
        elif isinstance(part, str) and part in self.rules.players:
            yield f"{name} {'me' if part == me else 'rival'}", 1
        elif isinstance(part, str):
            yield from _text_terms(f"{name} text", part)
