"""What a playtest and a sweep give."""

from attrs import frozen

from ....events import Options
from ...notation.canonical import options_text
from ...report import Report
from .figures import Figure
from .findings import Finding, Run
from .notable_games import Kept


@frozen
class Balance(Report):
    """A playtest's result. `versus` has the compared side's options, and `against` its rules if they differ."""

    rules: str
    players: int
    options: Options
    versus: Options | None
    bot: str
    games: int
    seed: int
    figures: tuple[Figure, ...]
    against: str | None
    findings: tuple[Finding, ...]
    kept: tuple[Kept, ...]


@frozen
class SweptRun(Report):
    """`values` has only what was swept."""

    players: int
    options: Options
    values: Options
    figures: tuple[Figure, ...]


@frozen
class Sweep(Report):
    """In a grid, the second of the `swept` changes from one run to the next."""

    rules: str
    swept: tuple[str, ...]
    bot: str
    games: int
    seed: int
    runs: tuple[SweptRun, ...]
    findings: tuple[Finding, ...]
    kept: tuple[Kept, ...]


def beside(options: Options, versus: Options, against: str | None) -> str:
    """Describe the compared side in words."""
    changed = options_text({name: value for name, value in versus.items() if value != options.get(name)})
    return against or changed or "the same"


def side_names(found: Balance) -> tuple[str, str]:
    """Name each side by what sets it apart: its rules, or its values of the options that differ."""
    versus = found.versus or {}
    own = {name: value for name, value in found.options.items() if versus.get(name, value) != value}
    first = found.rules if found.against else options_text(own) or "as it stands"
    return first, beside(found.options, versus, found.against)


def named_runs(runs: tuple[SweptRun, ...]) -> list[Run]:
    return [(options_text(run.values), run.figures) for run in runs]


def method(found: Balance | Sweep) -> str:
    games = f"{found.games:,} game{'' if found.games == 1 else 's'}{' a run' if isinstance(found, Sweep) else ''}"
    who = f"the bots {found.bot}, moved round the table" if "," in found.bot else f"the {found.bot} bot"
    return f"From {games} by {who}, seed {found.seed}. They describe bots, not people. Intervals are 95%."
