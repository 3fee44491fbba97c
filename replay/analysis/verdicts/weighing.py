"""Weighing a choice against the others that its player had.

A what-if and a review both come here, and the result depends only on the position and the seed. So a choice has
one verdict, whoever asks and whatever was entered later.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..intervals import Estimate, exactly
from ..playout import StartingPoint
from .paired_playouts import Method, Sample, Spread

Verdict = Literal["better", "worse", "too close to call"]

GOOD_TO = 0.016
"""As a share of the scale. It leaves room in 2 points for the error in the played line's own worth."""
_BUDGET = 32  # Batches.
_CAUTION = 3
"""A line is set aside early only if it would be clearly behind among this many comparisons, as it gets many looks."""
_EQUAL = 1e-9
BLUNDER = 0.08
"""As a share of the scale."""
_BATCHES_TO_CONFIRM = 12


def verdict_of(gain: Estimate) -> Verdict:
    return "too close to call" if not gain.is_clear else "better" if gain.p > 0 else "worse"


class Line(NamedTuple):
    """A choice beside the one that was made: its `shift` in each seat's worth, and its `gain` for the chooser."""

    shift: Sequence[Estimate]
    gain: Estimate


def best_of(lines: Sequence[Line]) -> int:
    """Line 0 is the one that was played. A line that is clearly better than it outranks any that only may be."""
    return max(range(len(lines)), key=lambda n: (lines[n].gain.low > 0, lines[n].gain.p, -n))


def solved_lines(worths: Sequence[Sequence[float]], seat: int, direction: int) -> list[Line]:
    def line(worth: Sequence[float]) -> Line:
        shift = [ours - played for ours, played in zip(worth, worths[0], strict=True)]
        return Line(list(map(exactly, shift)), exactly(direction * shift[seat] * (abs(shift[seat]) > _EQUAL)))

    return list(map(line, worths))


class Weighing:
    """The first start is the choice that was made. Most games go to the lines that may yet prove the best."""

    def __init__(
        self, method: Method, starts: Sequence[StartingPoint], seat: int, spread: Spread | None = None, share: float = 1
    ) -> None:
        self.sample, self._seat = Sample(method, starts, spread), seat
        self._others, self._budget, self._spread = range(1, len(starts)), share * _BUDGET, spread

    def _line(self, line: int) -> Line:
        sample, seats = self.sample, range(len(self.sample.players))
        if not line:
            return Line([exactly(0)] * len(seats), exactly(0))
        gain = sample.gain(line, 0, self._seat)
        if sample.method.unit == "win" and gain.is_clear:  # No gain takes a chance past 0 or 100%.
            played = sample.worth()[self._seat]
            gain = gain.within(-played.high, 1 - played.low)
        return Line([sample.shift(line, 0, seat) for seat in seats], gain)

    def _lines(self) -> list[Line]:
        return list(map(self._line, range(len(self.sample.starts))))

    def _contenders(self, among: Sequence[int]) -> list[int]:
        sample, seat = self.sample, self._seat
        best = max((0, *among), key=lambda line: sample.gain(line, 0, seat).p)
        return [line for line in among if line == best or sample.gain(line, best, seat, _CAUTION).high >= 0]

    def _sharpen(self, lines: Sequence[int], budget: float, sets_aside: bool) -> None:
        sample, asked = self.sample, self.sample.method.games
        while lines := self._contenders(lines) if sets_aside else lines:
            margins = {line: sample.shift(line, 0, self._seat).margin for line in lines}
            if asked:
                wanted = {line: asked for line in lines if sample.games(line) < asked}
            else:
                vague = (line for line in lines if margins[line] > GOOD_TO * sample.scale())
                wanted = {line: sample.enough_games(sample.games(line), margins[line], GOOD_TO) for line in vague}
            if not wanted:
                return
            played = min(map(sample.games, wanted))
            games = min(max(wanted.values()), 3 * played)
            if not asked:
                games = min(games, played + int((budget - sample.work()) * sample.method.batch / (len(wanted) + 1)))
            if games <= played:
                return
            sample.play(games, (0, *wanted))

    def first_look(self) -> list[Line]:
        method = self.sample.method
        games = max(12, min(method.batch // 2, _BUDGET * method.batch // 3 // len(self.sample.starts)))
        self.sample.play(min(method.games or games, games))
        return self._lines()

    def judged(self) -> list[Line]:
        """The lines that the verdict rests on. Those that were clearly behind have wide intervals."""
        self.first_look()
        self._sharpen(self._others, self._budget, sets_aside=True)
        if further := self._contradiction(lines := self._lines()):
            self.sample = further
            return self.judged()
        return lines

    def _contradiction(self, lines: Sequence[Line]) -> Sample | None:
        """One forecast can be far out, so a blunder is checked by longer games. Return those if they disagree."""
        sample, best = self.sample, best_of(lines)
        rests_on_forecasts = sample.method.reach == 0 and not sample.starts[0].position.rules.secret_stock
        if not rests_on_forecasts or lines[best].gain.p < BLUNDER * sample.scale():
            return None
        further = Sample(sample.method.further(), sample.starts, self._spread)
        further.play(_BATCHES_TO_CONFIRM * further.method.batch, (0, best))
        checked, forecast = further.gain(best, 0, self._seat), lines[best].gain
        return further if checked.high < forecast.low or checked.low > forecast.high else None

    def sharpened(self, budget: float) -> list[Line]:
        """The same verdict, with more games for the lines that it set aside."""
        lines = self.judged()
        best = best_of(lines)
        behind = [n for n in self._others if n != best and lines[n].gain.p < lines[best].gain.p]
        self._sharpen(self._others if self.sample.method.games else behind, self.sample.work() + budget, False)
        for line in behind:
            sharper = [*lines[:line], self._line(line), *lines[line + 1 :]]
            if (best_of(sharper), is_best(sharper)) == (best, is_best(lines)):
                lines = sharper
        return lines


def is_best(lines: Sequence[Line]) -> bool:
    """Whether no other choice can have been better than the one that was made."""
    return all(line.gain.high <= 0 for line in lines)
