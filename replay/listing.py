"""Lists of games and of branches."""

from collections.abc import Iterator

from attrs import frozen

from ..events import MAIN, Ended, Head, Noted, Refusal, Row, Start, Step, codec
from ..events.log import Log, Named
from ..events.names import find
from ..rules.registry import rule_name
from .ancestry import Ancestry, origins
from .diff import shared_entries
from .journal import Journal
from .report import Report
from .shelf import spot_at


@frozen
class GameInfo(Report):
    """About a game's `main`. One that cannot be read has a `problem`, and little else."""

    name: str
    archived: bool
    rules: str = ""
    players: tuple[str, ...] = ()
    title: str = ""
    date: str = ""
    entries: int = 0
    over: bool = False
    winners: tuple[str, ...] = ()
    problem: str | None = None


@frozen
class BranchInfo(Report):
    """A branch has its first `shared` entries in common with `origin`, which it was made from at `made_at`.

    `corrected_at` is the first inherited entry that the origin has corrected since, and this branch has not.
    """

    name: str
    origin: str | None
    shared: int
    made_at: int
    corrected_at: int | None
    entries: int
    over: bool
    winners: tuple[str, ...]
    simulated: bool
    archived: bool
    head: str


def _rows_back(log: Log, game: int, last: int) -> Iterator[Row]:
    count = 1
    while rows := log.rows_back(game, last, count):
        yield from (codec.decode(text) for _, text, _ in rows)
        last, count = rows[-1][0] - 1, count * 4


def _ending(row: Row) -> Ended | None:
    return next((e for e in row.consequences if isinstance(e, Ended)), None) if isinstance(row, Step) else None


def _game_info(log: Log, game: Named) -> GameInfo:
    """Reads three or four rows, however long the game is."""
    try:
        head = next(r for r in _rows_back(log, game.game, 2**62) if isinstance(r, Head) and r.branch == MAIN)
        start, last = next(_rows_back(log, game.game, head.start)), next(_rows_back(log, game.game, head.tip))
        for _ in range(head.at):
            if not (isinstance(last, Step) and isinstance(last.entry, Noted)):
                break
            last = next(_rows_back(log, game.game, last.parent))
    except (Refusal, StopIteration) as error:
        if isinstance(error, Refusal) and error.code == "storage":
            raise
        return GameInfo(game.name, game.archived, problem=str(error) or "It is damaged.")
    if not isinstance(start, Start):
        return GameInfo(game.name, game.archived, problem="It is damaged.")
    header, ended = start.header, _ending(last)
    about = (header.rules, header.players, header.title or header.game, header.date or start.time[:10])
    return GameInfo(game.name, game.archived, *about, head.at, ended is not None, ended.winners if ended else ())


def games(log: Log, player: str | None, rules: str | None, archived: bool) -> list[GameInfo]:
    rules = rules and rule_name(rules)
    infos = (_game_info(log, game) for game in log.games() if archived or not game.archived)
    return [info for info in infos if rules in (None, info.rules) and (player is None or find(player, info.players))]


def branches(journal: Journal, archived: bool) -> list[BranchInfo]:
    made_from, infos = origins(journal), list[BranchInfo]()
    for heads in sorted(journal.branches.values()):
        spot, origin_heads = spot_at(journal, heads[-1]), made_from[heads[0]]
        if spot.head.archived and not archived:
            continue
        origin = spot_at(journal, origin_heads[-1]) if origin_heads else None
        ancestry = Ancestry(journal, heads, origin_heads) if origin_heads else None
        mends = ancestry.mends() if ancestry else []
        steps = spot.timeline.steps
        ended = next((_ending(step) for step in reversed(steps) if not isinstance(step.entry, Noted)), None)
        info = BranchInfo(
            name=spot.head.branch,
            origin=origin and origin.head.branch,
            shared=shared_entries(spot, origin) if origin else 0,
            made_at=ancestry.made_at if ancestry else 0,
            corrected_at=mends[0].at if mends else None,
            entries=spot.at,
            over=ended is not None,
            winners=ended.winners if ended else (),
            simulated=any(step.source == "simulated" for step in steps),
            archived=spot.head.archived,
            head=journal.seals[spot.head_seq],
        )
        infos.append(info)
    return infos
