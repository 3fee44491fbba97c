"""The designer's questions: exact odds, and a simulated playtest."""

from array import array
from collections.abc import Iterator, Mapping
from math import fsum
from typing import Literal, NamedTuple, Unpack

from attrs import frozen

from ...events import Event, Header, Options, Refusal
from ...rules.analysis import Measure, filled
from ...rules.play import OUT
from ...rules.referee import Position
from ...rules.registry import Rulebook, check_seats, make_header
from ..report import Report
from ..rulebooks.finding import Rules, find_rules, rules_of
from .bots.seating import Seat, analyst_of, bot_name, ready, seated
from .intervals import Estimate, around, ratio, spread, wilson
from .luck import KeyedLuck
from .playout import decide, referee_for
from .runner import Runner, Settings, batches

HouseRules = Mapping[str, int | bool | str]
Key = tuple[str, str, Literal["share", "number"]]
Tally = dict[Key, tuple["array[float]", "array[float]"]]
"""For each figure, every game's total and count."""

_GAMES, _BATCH = 2000, 25


@frozen
class ExactOdd(Report):
    section: str
    question: str
    exact: str | None
    value: float
    kind: Literal["chance", "number"]


@frozen
class Odds(Report):
    rules: str
    options: Options
    odds: tuple[ExactOdd, ...]


@frozen
class Figure(Report):
    """`most` is the highest in any one game, for a number that is counted once a game."""

    section: str
    name: str
    kind: Literal["share", "number"]
    value: Estimate | None
    most: float | None
    versus: Estimate | None
    difference: Estimate | None


@frozen
class Balance(Report):
    rules: str
    players: int
    options: Options
    versus: Options | None
    bot: str
    games: int
    seed: int
    figures: tuple[Figure, ...]


def _header(rules: Rulebook, players: int, options: HouseRules) -> Header:
    check_seats(rules, players)
    return make_header(rules, [f"Seat {seat}" for seat in range(1, players + 1)], options)


def odds(rules: Rules, *, options: HouseRules | None = None) -> Odds:
    """Exact odds, worked out from the rule set's own code."""
    book = find_rules(rules)
    header = _header(book, book.rules.seats[0], options or {})
    found = analyst_of(rules_of(header)).odds() if book.rules.refereed else ()
    rows = tuple(
        ExactOdd(section, question, None if isinstance(exact, float) else str(exact), float(exact), kind)
        for section, question, exact, kind in found
    )
    if not rows:
        raise Refusal("invalid", f"{header.rules} has no odds to work out.")
    return Odds(header.rules, header.options, rows)


class Playtest(NamedTuple):
    start: Position
    bot: Seat
    seed: int
    games: range


def _one_game(job: Playtest, game: int) -> Iterator[Measure]:
    rules, players, luck = job.start.rules, job.start.rules.players, KeyedLuck(job.seed, game)
    # What is picked before round 1 is dealt at random, so that it is not tied to a seat.
    setting_up, playing = (seated(rules, [name] * len(players)) for name in ("random", job.bot))
    referee = referee_for(job.start, playing)
    table = referee.table
    events: list[Event] = [*referee.opening]
    entries = 0
    while referee.offers:
        entry = filled(decide(referee, playing if table.turns.round else setting_up, luck), table.turns.round, luck)
        events += (entry, *referee.take_up(entry))
        entries += 1
    winners = table.turns.winners
    for player in players:
        yield Measure("Wins by seat", player, (player in winners) / max(1, len(winners)))
    yield Measure("The game", "Rounds", table.turns.round, kind="number")
    yield Measure("The game", "Entries", entries, kind="number")
    yield Measure("The game", "Players who go out", len(table.marks[OUT]), len(players))
    yield Measure("The game", "The win is shared", len(winners) > 1)
    yield Measure("The game", "Nobody wins", not winners)
    if rules.scored:
        yield Measure(
            "The game", "Winning score", table.scores.whole(winners[0]) if winners else 0, bool(winners), "number"
        )
    yield from analyst_of(rules).measure(events, table)


def playtest(job: Playtest) -> Tally:
    tally: Tally = {}
    for game in job.games:
        for section, name, total, count, kind in _one_game(job, game):
            totals, counts = tally.setdefault((section, name, kind), (array("d"), array("d")))
            totals.append(total)
            counts.append(count)
    return tally


def _tally(runner: Runner, header: Header, bot: str, games: int) -> Tally:
    start, whole = Position(rules_of(header)), Tally()
    seat = ready(start.rules, bot)
    for part in runner.map(playtest, [Playtest(start, seat, runner.seed, run) for run in batches(0, games, _BATCH)]):
        for key, columns in part.items():
            for column, more in zip(whole.setdefault(key, (array("d"), array("d"))), columns, strict=True):
                column.extend(more)
    return whole


def _figure(key: Key, tallies: list[Tally]) -> Figure:
    estimates: list[Estimate | None] = [None, None]
    ratios = {side: ratio(*tally[key]) for side, tally in enumerate(tallies) if any(tally[key][1])}
    for side, (value, pulls) in ratios.items():
        count = fsum(tallies[side][key][1])
        estimates[side] = (
            wilson(value, spread(pulls), count, True) if key[2] == "share" else around(value, spread(pulls))
        )
    difference = None
    if len(ratios) == 2:
        paired = [theirs - ours for ours, theirs in zip(ratios[0][1], ratios[1][1], strict=True)]
        difference = around(ratios[1][0] - ratios[0][0], spread(paired) + len(paired) ** -2)
    totals, counts = tallies[0][key]
    most = max(totals) if key[2] == "number" and set(counts) == {1} else None
    return Figure(*key, estimates[0], most, estimates[1], difference)


def balance(
    rules: Rules,
    players: int,
    *,
    options: HouseRules | None = None,
    versus: HouseRules | None = None,
    **settings: Unpack[Settings],
) -> Balance:
    """A simulated playtest. With `versus`, the same luck is also played under those house rules."""
    book = find_rules(rules)
    header = _header(book, players, options or {})
    headers = [header, *([_header(book, players, {**header.options, **versus})] if versus else [])]
    with Runner(settings) as runner:
        bot, games = bot_name(rules_of(header), runner.bot), runner.games or _GAMES
        tallies = [_tally(runner, each, bot, games) for each in headers]
    figures = tuple(_figure(key, tallies) for key in tallies[0])
    house_rules = headers[1].options if versus else None
    return Balance(header.rules, players, header.options, house_rules, bot, games, runner.seed, figures)
