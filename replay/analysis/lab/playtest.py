"""A simulated playtest, and a sweep of them."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple, Unpack

from ....events import Options, Refusal, limits
from ....rules import RuleSet
from ....rules.options import hyphenated
from ....rules.registry import Rulebook, check_seats, make_header
from ...logbook import Logbook
from ...rulebooks.lookup import Rules, find_rules, rules_of
from ..bots.seating import find_bot, ready, seat_names
from ..odds import HouseRules
from ..study import AskedBot, Settings, Study, batches
from .batches import Batch, Side, play_batch
from .figures import Figure, Tally, with_even_shares
from .findings import findings_across, findings_in
from .notable_games import MOST_KEPT, Kept, Shortlist
from .outputs import File, row_writer, writing
from .playtest_results import Balance, Sweep, SweptRun, beside, named_runs
from .report import report_html
from .sweeps import PLAYERS, Values, runs_of

_GAMES, _SKILL_GAMES, _BATCH = 2000, 500, 50


class _Run(NamedTuple):
    """`labels` tell each side's rows from the others'."""

    sides: Sequence[Side]
    labels: Sequence[Options]


def _rules(book: Rulebook, players: object, options: Mapping[str, object]) -> RuleSet:
    if type(players) is not int:
        raise Refusal("invalid", "A playtest needs its number of players.", "Expected a whole number, such as 4.")
    check_seats(book, players)
    return rules_of(make_header(book, seat_names(players), options))


def _merged(*options: Mapping[str, object] | None) -> dict[str, object]:
    return {hyphenated(name): value for each in options for name, value in (each or {}).items()}


def _shown(rules: RuleSet, typed: Mapping[str, object]) -> Options:
    """A header's options, with any that it leaves out but that were asked about."""
    return rules.header.options | {o.name: rules.option(o.name) for o in rules.options if hyphenated(o.name) in typed}


class _Lab(ExitStack):
    """What a playtest and a sweep share: the bots, the playing, and what is written."""

    def __init__(self, bots: Sequence[AskedBot] | None, keep: int, log: Logbook | None, settings: Settings) -> None:
        super().__init__()
        self.study = Study(settings)
        self.games, self.seed = self.study.games or _GAMES, self.study.seed
        self.bots = [name.strip() for name in bots.split(",")] if isinstance(bots, str) else bots
        if self.bots is not None and (self.study.bot is not None or not isinstance(self.bots, list | tuple)):
            raise Refusal("invalid", "Give either one bot for everyone, or a list with one bot a seat.")
        if type(keep) is not int or keep < 0 or (keep and log is None):
            raise Refusal("invalid", "To keep games takes their number, and a log to keep them in.")
        limits.within(keep, MOST_KEPT, "games kept")
        self._log, self._shortlist = log if keep else None, Shortlist(keep)
        if self._log:
            self._log.games()  # A log that cannot be used is refused before the games are played.
        self.enter_context(self.study)

    def sides(self, every: Sequence[RuleSet]) -> list[Side]:
        """Every bot is found before any is made ready, which may be slow."""
        for rules in every:
            if self.bots is not None and len(self.bots) != len(rules.players):
                why = f"There are {len(self.bots)} bots for {len(rules.players)} players."
                raise Refusal("invalid", why, "Expected one bot a seat. A bot may be named more than once.")
        found = [[find_bot(rules, bot) for bot in self.bots or [self.study.bot]] for rules in every]
        sides: list[Side] = []
        for rules, bots in zip(every, found, strict=True):
            times = len(rules.players) // len(bots)
            sides.append(Side(rules, [ready(rules, bot) for bot in bots] * times, [*map(str, bots)] * times))
        return sides

    def name_of(self, side: Side) -> str:
        return ",".join(side.names) if self.bots else side.names[0]

    def play(self, runs: Sequence[_Run], rows: File | None) -> list[list[Figure]]:
        stream = self.enter_context(writing(rows))
        write = stream and row_writer(stream, list(dict.fromkeys(name for each in runs[0].labels for name in each)))
        each, tallies = -(-self.games // _BATCH), [Tally() for _ in runs]
        jobs = (
            Batch(run.sides, self.seed, games, bool(self.bots), bool(write))
            for run in runs
            for games in batches(0, self.games, _BATCH)
        )
        for done, outcome in enumerate(self.study.job.map(play_batch, jobs, each * len(runs))):
            tallies[done // each].add(outcome.tally)
            self._shortlist.add(done // each, outcome.telling)
            for found, labels in zip(outcome.rows, runs[done // each].labels, strict=True):
                if write:
                    write(found, labels)
        return [tally.figures() for tally in tallies]

    def skill(self, sides: Sequence[Side]) -> list[Figure]:
        if self.bots or sides[0].names[0] == "random":
            return []
        matches, tally = [side.against_random() for side in sides], Tally()
        runs = batches(0, min(self.games, _SKILL_GAMES), _BATCH)
        for outcome in self.study.map(play_batch, [Batch(matches, self.seed, run, for_skill=True) for run in runs]):
            tally.add(outcome.tally)
        return tally.figures()

    def keep(self, runs: Sequence[_Run]) -> tuple[Kept, ...]:
        return self._shortlist.keep(self._log, [run.sides[0] for run in runs], self.seed) if self._log else ()


def balance(
    rules: Rules,
    players: int,
    *,
    options: HouseRules | None = None,
    versus: HouseRules | None = None,
    against: Rules | None = None,
    bots: Sequence[AskedBot] | None = None,
    rows: File | None = None,
    report: File | None = None,
    keep: int = 0,
    log: Logbook | None = None,
    **settings: Unpack[Settings],
) -> Balance:
    """A simulated playtest. With `versus` or `against`, the same luck is also played under those other rules."""
    book, typed = find_rules(rules), _merged(options, versus)
    every = [_rules(book, players, options or {})]
    other = find_rules(against) if against is not None else book
    if versus or against is not None:
        its_own = {hyphenated(option.name) for option in other.rules.options}
        shared = {name: value for name, value in _merged(dict(book.options), options).items() if name in its_own}
        every.append(_rules(other, players, _merged(shared, versus)))
    shown, rival = [_shown(each, typed) for each in every], None if against is None else str(against)
    words = beside(shown[0], shown[-1], rival) if len(every) > 1 else ""
    with _Lab(bots, keep, log, settings) as lab:
        page, sides = lab.enter_context(writing(report)), lab.sides(every)
        runs = [_Run(sides, [{"side": "first"}, {"side": "versus"}] if len(sides) > 1 else [{}])]
        figures = with_even_shares([*lab.play(runs, rows)[0], *lab.skill(sides)])
        bot = lab.name_of(sides[0])
        found = Balance(
            rules=book.name,
            players=players,
            options=shown[0],
            versus=shown[1] if len(sides) > 1 else None,
            bot=bot,
            games=lab.games,
            seed=lab.seed,
            figures=figures,
            against=rival,
            findings=findings_in(figures, "Each bot" if bots else f"The {bot} bot", words),
            kept=lab.keep(runs),
        )
        if page:
            page.write(report_html(found))
    return found


def sweep(
    rules: Rules,
    players: int | None,
    sweeps: Mapping[str, Values],
    *,
    options: HouseRules | None = None,
    bots: Sequence[AskedBot] | None = None,
    rows: File | None = None,
    report: File | None = None,
    keep: int = 0,
    log: Logbook | None = None,
    **settings: Unpack[Settings],
) -> Sweep:
    """A playtest for each value of one option or of `players`, or for each pair of two, with the same luck."""
    book = find_rules(rules)
    values = runs_of(book, sweeps)
    typed = [_merged(options, {name: value for name, value in run.items() if name != PLAYERS}) for run in values]
    every = [_rules(book, run.get(PLAYERS, players), chosen) for run, chosen in zip(values, typed, strict=True)]
    with _Lab(bots, keep, log, settings) as lab:
        page = lab.enter_context(writing(report))
        runs = [_Run([side], [run]) for side, run in zip(lab.sides(every), values, strict=True)]
        swept = tuple(
            SweptRun(len(each.players), _shown(each, chosen), run, with_even_shares(figures))
            for each, chosen, run, figures in zip(every, typed, values, lab.play(runs, rows), strict=True)
        )
        bot, findings = lab.name_of(runs[0].sides[0]), findings_across(named_runs(swept))
        found = Sweep(book.name, tuple(values[0]), bot, lab.games, lab.seed, swept, findings, lab.keep(runs))
        if page:
            page.write(report_html(found))
    return found
