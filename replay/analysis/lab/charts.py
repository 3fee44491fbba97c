"""Charts as trees of elements, which a file and the page both show. Their colours come from their classes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..intervals import Estimate
from ..markup import Element, element

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _FOOT = 340, 190, 52, 22, 10, 36
_COLOURS, _MOST_LABELS, _SHADES = 8, 8, 6


class Axis(NamedTuple):
    least: float
    most: float
    is_a_share: bool

    @classmethod
    def over(cls, estimates: Iterable[Estimate], is_a_share: bool, *marks: float | None) -> "Axis":
        ends = [*(end for each in estimates for end in (each.low, each.high)), *(m for m in marks if m is not None)]
        least, most = min(ends, default=0.0), max(ends, default=1.0)
        room = (most - least) / 10 or 0.01
        if is_a_share:
            return cls(max(0.0, least - room), min(1.0, most + room), True)
        return cls(max(0.0, least - room) if least >= 0 else least - room, most + room, False)

    def part(self, value: float) -> float:
        return (value - self.least) / (self.most - self.least)

    def label(self, value: float) -> str:
        span = (self.most - self.least) * (100 if self.is_a_share else 1)
        digits = 0 if span >= 10 else 1 if span >= 1 else 2
        return f"{value:.{digits}%}" if self.is_a_share else f"{value:,.{digits}f}"


def interval_row(estimates: Sequence[Estimate | None], axis: Axis, even: float | None) -> Element:
    """A dot on its interval for each side, and a dashed line at the even share."""

    def across(value: float) -> str:
        return f"{2 + 96 * axis.part(value):.2f}%"

    height, marks = 8 + 12 * len(estimates), list[Element]()
    if even is not None:
        marks.append(element("line", kind="even", x1=across(even), x2=across(even), y1=0, y2=height))
    for side, each in enumerate(estimates):
        y = 10 + 12 * side
        marks.append(element("line", kind="rule", x1="2%", x2="98%", y1=y, y2=y))
        if each:
            bar = element("line", kind="interval", x1=across(each.low), x2=across(each.high), y1=y, y2=y)
            marks.append(element("g", bar, element("circle", cx=across(each.p), cy=y, r=3.5), kind=f"series-{side}"))
    return element("svg", marks, width="100%", height=height, aria_hidden="true")


def legend(names: Sequence[str]) -> Element:
    keys = (element("li", element("span", "● ", kind=f"series-{n % _COLOURS}"), name) for n, name in enumerate(names))
    return element("ul", keys, kind="legend")


def _places(values: Sequence[object]) -> list[float]:
    """Place values from 0 to 1 along an axis. Numbers are placed to scale, and anything else evenly."""
    numbers = [value for value in values if type(value) is int]
    if len(values) == 1:
        return [0.5]
    if len(numbers) < len(values):
        numbers = list(range(len(values)))
    return [(number - min(numbers)) / (max(numbers) - min(numbers)) for number in numbers]


def curve(
    title: str,
    swept: str,
    values: Sequence[object],
    labels: Sequence[str],
    series: Sequence[Sequence[Estimate | None]],
    axis: Axis,
) -> Element:
    """A line for each series over the swept values, with its intervals."""
    xs = [_LEFT + 14 + place * (_WIDTH - _LEFT - _RIGHT - 14) for place in _places(values)]

    def y_of(value: float) -> float:
        return _TOP + (1 - axis.part(value)) * (_HEIGHT - _TOP - _FOOT)

    marks: list[Element] = []
    for value in (axis.least, (axis.least + axis.most) / 2, axis.most):
        marks.append(element("line", kind="rule", x1=_LEFT, x2=_WIDTH, y1=y_of(value), y2=y_of(value)))
        marks.append(element("text", axis.label(value), x=_LEFT - 5, y=y_of(value) + 4, text_anchor="end"))
    last = -_WIDTH
    for x, label in sorted(zip(xs, labels, strict=True)):
        if x - last >= _WIDTH / 2 / _MOST_LABELS + 3 * len(label):
            marks.append(element("text", label, x=(last := x), y=_HEIGHT - _FOOT + 16, text_anchor="middle"))
    marks.append(element("text", swept, x=(_LEFT + _WIDTH) / 2, y=_HEIGHT - 4, text_anchor="middle"))
    for number, estimates in enumerate(series):
        nudge = (number - (len(series) - 1) / 2) * min(
            3.0, 18 / len(series)
        )  # So that intervals do not hide each other.
        points = sorted(((x + nudge, each) for x, each in zip(xs, estimates, strict=True) if each), key=lambda p: p[0])
        line = element("polyline", points=" ".join(f"{x:.1f},{y_of(each.p):.1f}" for x, each in points))
        bars = (element("line", kind="interval", x1=x, x2=x, y1=y_of(e.low), y2=y_of(e.high)) for x, e in points)
        dots = (element("circle", cx=x, cy=y_of(each.p), r=3) for x, each in points)
        marks.append(element("g", line, bars, dots, kind=f"series-{number % _COLOURS}"))
    return element("svg", marks, kind="curve", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=title)


def shade(estimate: Estimate, axis: Axis) -> str:
    """A grid cell's class. The axis spans the intervals, so differences that are only noise stay faint."""
    return f"shade-{min(_SHADES - 1, int(axis.part(estimate.p) * _SHADES))}"
