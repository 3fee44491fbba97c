"""The few things in a playtest that are clear of their intervals, in sentences.

Every interval is first widened for the number of comparisons, so that a fair game has no false finding 19 times in 20.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import hypot
from typing import NamedTuple

from attrs import evolve, frozen

from ....rules.wording import listed
from ...report import Report
from ..intervals import Estimate, Z, z_for
from .figures import Figure
from .measures import CHOICES, ENTRIES, GAME, HALFWAY, NOBODY, RACE, SEATS, SHARED, SKILL

_MOST, _MOST_CHANGES, _MOST_NAMES = 6, 3, 5
_FEW_GAMES = 10
"""With fewer, a number's interval is often cut short at the values that came up, and proves nothing."""
_HARDLY, _OFTEN, _RUNAWAY, _LITTLE = 0.01, 0.1, 0.75, 0.08


@frozen
class Finding(Report):
    section: str
    text: str


class _Bounds(NamedTuple):
    low: float
    high: float


def _wide(estimate: Estimate, comparisons: int) -> _Bounds:
    p, times = estimate.p, z_for(max(1, comparisons)) / Z
    return _Bounds(p - (p - estimate.low) * times, p + (estimate.high - p) * times)


def amount(figure: Figure, value: float) -> str:
    return f"{value:.1%}" if figure.kind == "share" else f"{value:,.2f}"


def _title(figure: Figure) -> str:
    is_plain = figure.section.startswith("The ") or figure.section == SKILL
    return figure.name if is_plain else f"{figure.name} ({figure.section[0].lower()}{figure.section[1:]})"


def _subject(section: str) -> str:
    return "The seats" if section == SEATS else section


def _under(rules: str, finding: Finding) -> Finding:
    return evolve(finding, text=f"{rules}, {finding.text[0].lower()}{finding.text[1:]}")


def _uneven(figures: Sequence[Figure], comparisons: int) -> Iterator[Finding]:
    """The highest and the lowest of a section of wins, if any of it is clearly off an even share."""
    for section, group in groupby((f for f in figures if f.section != SKILL), lambda figure: figure.section):
        shares = [(f.value, f.name, f.even) for f in group if f.value and f.even is not None]
        if any(not (wide := _wide(value, comparisons)).low <= even <= wide.high for value, _, even in shares):
            (low, worst, even), *_, (high, best, _) = sorted([*shares, *shares], key=lambda share: share[0].p)
            what = f"{_subject(section)} are uneven"
            yield Finding(
                section, f"{what}: {best} wins {high.p:.1%} and {worst} {low.p:.1%}, where {even:.1%} is even."
            )


def _habits(figures: Sequence[Figure], comparisons: int, who: str) -> Iterator[Finding]:
    choices = [(f.name, f.value.p, _wide(f.value, comparisons)) for f in figures if f.section == CHOICES and f.value]
    for words, names in (
        ("never takes", [name for name, p, wide in choices if p == 0 and wide.high < _HARDLY]),
        ("hardly ever takes", [name for name, p, wide in choices if p > 0 and wide.high < _HARDLY]),
        ("always takes", [name for name, p, wide in choices if p == 1 and wide.low > 1 - _HARDLY]),
        ("nearly always takes", [name for name, p, wide in choices if p < 1 and wide.low > 1 - _HARDLY]),
    ):
        if names:
            more = [f"{len(names) - _MOST_NAMES} more"] if len(names) > _MOST_NAMES else []
            some = listed([*(f'"{name}"' for name in names[:_MOST_NAMES]), *more], "and")
            yield Finding(CHOICES, f"{who} {words} {some} when on offer.")


def _character(figures: Sequence[Figure], comparisons: int) -> Iterator[Finding]:
    for figure in figures:
        if not (value := figure.value):
            continue
        wide, section = _wide(value, comparisons), figure.section
        if figure.name == HALFWAY and wide.low > _RUNAWAY:
            yield Finding(section, f"A lead runs away: whoever leads at halfway wins {value.p:.0%} of games.")
        elif figure.name in (SHARED, NOBODY) and wide.low > _OFTEN:
            yield Finding(section, f"{figure.name} in {value.p:.0%} of games.")
        elif section == SKILL and figure.even is not None:
            match = f"against random players the bot wins {value.p:.0%}, where {figure.even:.0%} is even."
            if wide.high < figure.even + _LITTLE:
                yield Finding(section, f"It is mostly luck, unless the bot is poor: {match}")
            elif wide.low > figure.even:
                yield Finding(section, f"Skill counts: {match}")


def _interest(section: str) -> int:
    return 0 if section.startswith("Wins by") else 1 if section in (SKILL, RACE, GAME) else 2


def _strongest(changes: Sequence[tuple[float, Finding]]) -> list[Finding]:
    """Pick the clearest finding of each section. Who wins comes first, and the game's details last."""
    best = {finding.section: (clearance, finding) for clearance, finding in sorted(changes, key=lambda each: each[0])}
    ranked = sorted(best.values(), key=lambda each: (_interest(each[1].section), -each[0]))
    return [finding for _, finding in ranked[:_MOST_CHANGES]]


def _is_news(figure: Figure, changed: str) -> bool:
    """It is no news that an option for more rounds gives more rounds, or more entries."""
    return figure.name != ENTRIES and f"{figure.name.lower()}=" not in changed


def _changes(figures: Sequence[Figure], comparisons: int, beside: str) -> list[Finding]:
    found: list[tuple[float, Finding]] = []
    for figure in (figure for figure in figures if _is_news(figure, beside)):
        ours, theirs, moved = figure.value, figure.versus, figure.difference
        if ours and theirs and moved and not (wide := _wide(moved, comparisons)).low <= 0 <= wide.high:
            text = f"{_title(figure)}: {amount(figure, ours.p)}, but {amount(figure, theirs.p)} with {beside}."
            found.append((abs(moved.p) / (moved.margin + 1e-9), Finding(figure.section, text)))
    return _strongest(found)


def findings_in(figures: Sequence[Figure], who: str, beside: str = "") -> tuple[Finding, ...]:
    """`who` names the bots that played, and `beside` names the rules that the first were compared with."""
    tested = [f for f in figures if f.even is not None or f.section == CHOICES or f.name in (HALFWAY, SHARED, NOBODY)]
    comparisons = len(tested) + sum(
        (f.difference is not None) + (f.even is not None and f.versus is not None) for f in figures
    )
    own = [*_uneven(figures, comparisons), *_character(figures, comparisons), *_habits(figures, comparisons, who)]
    if not beside:
        return tuple(own[:_MOST])
    theirs = [*_uneven([evolve(figure, value=figure.versus) for figure in figures], comparisons)]
    cured = [mine.section for mine in _uneven(figures, comparisons) if all(t.section != mine.section for t in theirs)]
    theirs += (Finding(section, f"{_subject(section)} are not clearly uneven.") for section in cured)
    sides = (*(_under(f"With {beside}", each) for each in theirs), *(_under("As it stands", each) for each in own))
    return (*_changes(figures, comparisons, beside), *sides)[:_MOST]


Run = tuple[str, Sequence[Figure]]
"""Words for the values that were swept, and the figures that they gave."""


def across(runs: Sequence[Run]) -> dict[tuple[str, str], list[Figure | None]]:
    """Group the runs' figures by section and name."""
    found: dict[tuple[str, str], list[Figure | None]] = {}
    for number, (_, figures) in enumerate(runs):
        for figure in figures:
            found.setdefault((figure.section, figure.name), [None] * len(runs))[number] = figure
    sections = list(dict.fromkeys(section for section, _ in found))
    return dict(sorted(found.items(), key=lambda item: sections.index(item[0][0])))


def _evenness(runs: Sequence[Run], comparisons: int) -> Iterator[Finding]:
    for section in dict.fromkeys(f.section for _, figures in runs for f in figures if f.even is not None):
        uneven = [name for name, figures in runs if any(f.section == section for f in _uneven(figures, comparisons))]
        others, what = [name for name, _ in runs if name not in uneven], _subject(section)
        if uneven and not others:
            yield Finding(section, f"{what} are uneven in every run.")
        elif uneven:
            yield Finding(section, f"{what} are uneven with {_some(uneven)}, and not clearly so with {_some(others)}.")


def _some(names: Sequence[str]) -> str:
    """The runs of one sweep share its name, as in "rounds=4, 8 or 12"."""
    is_a_grid = names[0].count("=") > 1
    if len(names) > (2 if is_a_grid else _MOST_NAMES):
        return f"{len(names)} of the runs"
    if is_a_grid:
        return " or ".join(f"({name})" for name in names)
    return listed([names[0], *(name.partition("=")[2] for name in names[1:])], "or")


def findings_across(runs: Sequence[Run]) -> tuple[Finding, ...]:
    """Compare each figure's lowest run with its highest.

    The runs share their luck but are treated as independent, which errs on the safe side.
    """
    table, changes = across(runs), list[tuple[float, Finding]]()
    # Each of the two kinds of finding has half of the room for error.
    comparisons = len(table) * len(runs) * (len(runs) - 1)
    shares = 2 * sum(figure.even is not None for _, figures in runs for figure in figures)
    sizes = {sum(figure.section == SEATS for figure in figures) for _, figures in runs}
    for figures in table.values():
        values = [(f.value, name, f) for f, (name, _) in zip(figures, runs, strict=True) if f and f.value]
        if not values or (values[0][2].even is not None and len(sizes) > 1):
            continue  # A share of the win must differ between tables of different sizes.
        if any(figure.kind == "number" and figure.count < _FEW_GAMES for _, _, figure in values):
            continue
        (low, first, figure), *_, (high, last, _) = sorted([*values, *values], key=lambda each: each[0].p)
        doubt = hypot(_wide(low, comparisons).high - low.p, high.p - _wide(high, comparisons).low)
        if high.p - low.p > doubt and _is_news(figure, first):
            text = f"{_title(figure)}: {amount(figure, low.p)} with {first}, but {amount(figure, high.p)} with {last}."
            changes.append(((high.p - low.p) / (doubt + 1e-9), Finding(figure.section, text)))
    return (*_evenness(runs, shares), *_strongest(changes))[:_MOST]
