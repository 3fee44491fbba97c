"""How one finished game came out, in the form in which people pass it on."""

from attrs import frozen

from ....events import MAIN, Refusal
from ....events.points import points_number
from ...exchange.bgstats_link import create_play_link
from ...logbook import Logbook, store_of
from ...report import Report
from ...store.timeline import Timeline
from ...views.results import Place, Result, result_of
from .wording import names_text, score_text


@frozen
class Side(Report):
    """A team, which is named by its players, or a player alone. `score` is text, and empty if the game has none."""

    name: str
    rank: int
    won: bool
    score: str


@frozen
class Outcome(Report):
    """`sides` are in finishing order. A simulated game has no `bgstats` link."""

    game: str
    playing: str
    date: str
    headline: str
    sides: tuple[Side, ...]
    simulated: bool
    bgstats: str | None


def places_by_side(result: Result) -> dict[str, list[Place]]:
    """By team, or by player for those in none. The best comes first."""
    sides: dict[str, list[Place]] = {}
    for place in sorted(result.places, key=lambda place: place.rank):
        sides.setdefault(place.team or place.player, []).append(place)
    return sides


def side_name(places: list[Place]) -> str:
    return names_text([place.player for place in places])


def sides_in(result: Result, timeline: Timeline) -> tuple[Side, ...]:
    table = timeline.table(timeline.end)

    def score(side: str, first: Place) -> str:
        return "" if first.score is None else score_text(result, points_number(timeline.rules.total(table, side)))

    return tuple(
        Side(side_name(places), places[0].rank, places[0].won, score(side, places[0]))
        for side, places in places_by_side(result).items()
    )


def headline_of(result: Result) -> str:
    winners = [places for places in places_by_side(result).values() if places[0].won]
    if result.wins == "together":
        return "The table won" if winners else "The game won"
    return f"{names_text(result.winners) or 'Nobody'} {'shared the win' if len(winners) > 1 else 'won'}"


def outcome(log: Logbook, game: str) -> Outcome:
    """The result of a finished game, with a link that sends it to the BG Stats app."""
    journal = store_of(log).journal(game)
    if (result := result_of(journal)) is None:
        raise Refusal("invalid", f"{journal.name} is still in play, so it has no result yet.")
    timeline = journal.timeline(journal.head_seq(MAIN))
    simulated = timeline.header.simulated
    link = None if simulated else create_play_link(journal, result)
    sides = sides_in(result, timeline)
    return Outcome(journal.name, result.playing, result.date, headline_of(result), sides, simulated, link)
