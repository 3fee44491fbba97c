"""A playtest that anyone may have asked for, so it names rules and bots but never a file."""

from typing import Any

from attrs import Factory, frozen

from ...events import Options, Refusal, limits
from ...replay import Logbook
from ...replay.analysis.lab.playtest import balance, sweep
from ...replay.analysis.lab.report import drawing, report_html
from ...replay.analysis.lab.sweeps import runs_of
from ...replay.report import plain
from ...replay.rulebooks.lookup import named_rules
from .studies import check_is_a_bots_name

MOST_RUNS, MOST_GAMES = 64, 500_000


@frozen(kw_only=True)
class Trial:
    """`sweeps` has each one's values as text, such as `4,8,12` or `1..5`."""

    rules: str
    players: int | None = None
    options: Options = Factory(Options)
    versus: Options = Factory(Options)
    against: str | None = None
    sweeps: dict[str, str] = Factory(dict[str, str])
    bot: str | None = None
    bots: tuple[str, ...] = ()
    games: int = 2000
    seed: int = 0
    keep: int = 0


@frozen
class Finished:
    """`result` and `drawing` are JSON."""

    result: dict[str, Any]
    drawing: list[Any]
    report: str


def check_trial(trial: Trial) -> None:
    book = named_rules(trial.rules)
    if trial.against is not None:
        named_rules(trial.against)
    for bot in (trial.bot, *trial.bots):
        check_is_a_bots_name(bot)
    if trial.sweeps and (trial.versus or trial.against):
        raise Refusal("invalid", "A sweep cannot be set beside other rules.", "Sweep the other option too, for a grid.")
    if not 0 <= trial.seed <= limits.SEED:
        raise Refusal("invalid", "A seed is a whole number of at most 15 digits.")
    runs = len(runs_of(book, trial.sweeps)) if trial.sweeps else 1
    if runs > MOST_RUNS or runs * trial.games > MOST_GAMES:
        why = f"At most {MOST_RUNS} runs are played here, and {MOST_GAMES:,} games in all."
        raise Refusal("limit", why)


def run_trial(log: Logbook, trial: Trial) -> Finished:
    shared: dict[str, Any] = {name: getattr(trial, name) for name in ("options", "bot", "games", "seed", "keep")}
    shared |= {"bots": trial.bots or None, "log": log}
    if trial.sweeps:
        found = sweep(trial.rules, trial.players or len(trial.bots) or None, trial.sweeps, **shared)
    else:
        players = trial.players or len(trial.bots)
        found = balance(trial.rules, players, versus=trial.versus, against=trial.against, **shared)
    return Finished(found.json(), plain(drawing(found)), report_html(found))
