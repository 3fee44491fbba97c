"""Lists of games and of branches."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from ...events import MAIN, Ended, Head, Noted, Options, Refusal, Row, Start, Step, codec, fold, results_table
from ...events.log import Log, Named
from ...events.names import find
from ...rules.options import hyphenated
from ...rules.registry import RULE_SETS, rule_name, rule_set
from ..notation.dates import read_date
from ..report import Report
from ..rulebooks import trust
from ..rulebooks.lookup import is_a_path, plain_name, rules_or_none, title_of
from ..store.journal import Journal
from ..store.overlap import Overlaps
from .ancestry import Ancestry, Heads, origins
from .results import Result, read_result


@frozen
class GameInfo(Report):
    """About a game's `main`. One that cannot be read has a `problem`, and little else.

    A `practice` game is a simulated one that began with no entries, unlike a sample or a game from a playtest.
    """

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
    playing: str = ""
    options: Options = Factory(Options)
    simulated: bool = False
    practice: bool = False


def _stored_name(log: Log, typed: str) -> str:
    """The name that games of these rules have. No file is read, and no code is run."""
    if is_a_path(typed):
        return plain_name(PurePath(typed).stem)
    if hyphenated(typed) in RULE_SETS:
        return hyphenated(typed)
    played = {glance(log, game).rules for game in log.games()}
    return rule_name(typed, sorted((played | trust.added().keys()) - {"", *RULE_SETS}))


@lru_cache(maxsize=4096)
def game_key(playing: str) -> str:
    """The form in which games' titles are matched. Case makes no difference, and a rule set's name means its title."""
    name = hyphenated(playing)
    return fold(rule_set(name).title if name in RULE_SETS else playing)


class Wanted(NamedTuple):
    """Which games a list or the standings are of. An empty field wants any."""

    rules: str = ""
    playing: str = ""
    since: str = ""
    until: str = ""

    @classmethod
    def read(cls, log: Log, rules: str | None, game: str | None, since: str | None, until: str | None) -> "Wanted":
        dates = [read_date(date) if date else "" for date in (since, until)]
        return cls(_stored_name(log, rules) if rules else "", fold(game or ""), *dates)

    def takes(self, game: GameInfo | Result) -> bool:
        is_the_game = self.playing in ("", game.rules) or game_key(self.playing) == game_key(game.playing)
        is_of_the_kind = is_the_game and self.rules in ("", game.rules)
        return is_of_the_kind and self.since <= game.date and (not self.until or game.date <= self.until)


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


def glance(log: Log, game: Named) -> GameInfo:
    """Describe a game from three or four of its rows, however long it is. Players who joined late are left out."""
    try:
        head = next(r for r in _rows_back(log, game.game, 2**62) if isinstance(r, Head) and r.branch == MAIN)
        start, last = next(_rows_back(log, game.game, head.start)), next(_rows_back(log, game.game, head.tip))
        for _ in range(head.at):
            if not (isinstance(last, Step) and isinstance(last.entry, Noted)):
                break
            last = next(_rows_back(log, game.game, last.parent))
        is_simulated = isinstance(start, Start) and start.header.simulated
        is_practice = is_simulated and isinstance(next(_rows_back(log, game.game, 2)), Head)
    except (Refusal, StopIteration) as error:
        if isinstance(error, Refusal) and error.code == "storage":
            raise
        return GameInfo(game.name, game.archived, problem=str(error) or "It is damaged.")
    if not isinstance(start, Start):
        return GameInfo(game.name, game.archived, problem="It is damaged.")
    header, ended = start.header, _ending(last)
    return GameInfo(
        name=game.name,
        archived=game.archived,
        rules=header.rules,
        players=header.players,
        title=header.title or header.game,
        date=header.date or start.time[:10],
        entries=head.at,
        over=ended is not None,
        winners=ended.winners if ended else (),
        playing=header.game or title_of(rules_or_none(header)),
        options=dict(header.options),
        simulated=header.simulated,
        practice=is_practice,
    )


def _from_result(game: Named, result: Result) -> GameInfo:
    players = tuple(place.player for place in result.places)
    about = (result.rules, players, result.title, result.date, result.entries, True, tuple(result.winners))
    return GameInfo(game.name, game.archived, *about, playing=result.playing, options=result.options)


def _game_info(log: Log, game: Named, stored: str) -> GameInfo:
    if result := read_result(stored):
        return _from_result(game, result)
    info = glance(log, game)
    if info.problem or not info.entries or not log.mentions(game.game, '"event":"joined"'):
        return info
    journal = Journal(log, game.game, game.name).refresh(decode_all=True)
    timeline = journal.timeline(journal.head_seq(MAIN))
    return evolve(info, players=tuple(timeline.rules.seated(timeline.table(timeline.end))))


def games(log: Log, player: str | None = None, wanted: Wanted | None = None, archived: bool = False) -> list[GameInfo]:
    """By date, so that old plays that were imported today do not come after tonight's game."""
    stored = results_table.current(log)
    infos = (_game_info(log, game, stored.get(game.game, "")) for game in log.games() if archived or not game.archived)
    return [
        info
        for info in sorted(infos, key=lambda info: info.date)
        if (wanted is None or wanted.takes(info)) and (player is None or find(player, info.players))
    ]


def _last_ending(journal: Journal, tip: int) -> Ended | None:
    row = journal.rows[tip]
    while isinstance(row, Step) and isinstance(row.entry, Noted):
        row = journal.rows[row.parent]
    return _ending(row)


def _branch_info(journal: Journal, heads: Heads, origin: Heads | None, overlaps: Overlaps) -> BranchInfo:
    head = journal.head(heads[-1])
    overlap, ended = overlaps.at(head.tip), _last_ending(journal, head.tip)
    ancestry = Ancestry(journal, heads, origin) if origin else None
    return BranchInfo(
        name=head.branch,
        origin=journal.head(origin[-1]).branch if origin else None,
        shared=overlap.shared if origin else 0,
        made_at=ancestry.made_at if ancestry else 0,
        corrected_at=ancestry.corrected_at(overlaps.timeline, overlap) if ancestry else None,
        entries=overlap.length,
        over=ended is not None,
        winners=ended.winners if ended else (),
        simulated=overlap.simulated,
        archived=head.archived,
        head=journal.seals[heads[-1]],
    )


def branches(journal: Journal, archived: bool) -> list[BranchInfo]:
    """Describe each branch by comparing it with its origin. A branch with no origin is compared with itself."""
    made_from, beside = origins(journal), dict[int, list[Heads]]()
    for heads in journal.branches.values():
        if archived or not journal.head(heads[-1]).archived:
            beside.setdefault((made_from[heads[0]] or heads)[-1], []).append(heads)
    infos: dict[int, BranchInfo] = {}
    for head_seq, group in beside.items():
        overlaps = Overlaps(journal.rows, journal.timeline(head_seq))
        for heads in group:
            infos[heads[0]] = _branch_info(journal, heads, made_from[heads[0]], overlaps)
    return [infos[first] for first in sorted(infos)]
