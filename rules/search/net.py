"""A small dense net with two hidden layers, and Adam to train it."""

import numpy as np

from .columns import Floats

HIDDEN = 64
FURTHEST = 5.0
"""Each input is clipped to this many standard deviations from its mean."""
DECAY = 0.4
"""Weights fade unless they keep proving useful, as most inputs of most games are beside the point."""
LAYERS = ("first", "first_bias", "second", "second_bias", "last", "last_bias")
_ONE_THREAD = 262_144
_LEAST_SPREAD = 0.5


def product(left: Floats, right: Floats) -> Floats:
    """Multiply in pieces that BLAS keeps on one thread. At this size, threads cost time and could change the sums."""
    rows = max(1, _ONE_THREAD // right.size)
    result = np.empty((len(left), right.shape[1]), np.float32)
    for first in range(0, len(left), rows):
        np.matmul(left[first : first + rows], right, out=result[first : first + rows])
    return result


class Scale:
    """Each input's running mean and spread."""

    def __init__(self, width: int) -> None:
        self.mean, self.spread = np.zeros(width, np.float32), np.ones(width, np.float32)
        self._moments = np.zeros((2, width))

    def follow(self, inputs: Floats, rate: float) -> None:
        moments = self._moments[:, : inputs.shape[1]]
        seen = inputs.mean(0, dtype=np.float64), np.square(inputs).mean(0, dtype=np.float64)
        moments += rate * (np.array(seen) - moments)
        mean, square = self._moments
        self.mean = mean.astype(np.float32)
        self.spread = np.sqrt(np.maximum(square - mean**2, _LEAST_SPREAD**2)).astype(np.float32)

    def of(self, inputs: Floats) -> Floats:
        width = inputs.shape[1]
        return np.clip((inputs - self.mean[:width]) / self.spread[:width], -FURTHEST, FURTHEST)


class Net:
    """It has room for more inputs and outputs than are in use, as columns are still being found while it learns."""

    def __init__(self, inputs: int, outputs: int, generator: np.random.Generator) -> None:
        first, second = generator.normal(0, 0.07, (inputs, HIDDEN)), generator.normal(0, 0.15, (HIDDEN, HIDDEN))
        parts = (first, np.zeros(HIDDEN), second, np.zeros(HIDDEN), np.zeros((outputs, HIDDEN)), np.zeros(outputs))
        self.parts: list[Floats] = [part.astype(np.float32) for part in parts]
        self._means = [np.zeros_like(part) for part in self.parts]
        self._squares = [np.zeros_like(part) for part in self.parts]
        self._steps = 0

    def used(self, inputs: int, outputs: int) -> list[Floats]:
        """The `LAYERS`, cut to what is in use. They are at half precision, because each task takes them to a worker."""
        rows = (inputs, None, None, None, outputs, outputs)
        return [part[:count].astype(np.float16) for part, count in zip(self.parts, rows, strict=True)]

    def forward(self, inputs: Floats, outputs: int) -> list[Floats]:
        """Each layer's values, from the inputs to the outputs."""
        first, first_bias, second, second_bias, last, last_bias = self.parts
        lower = np.maximum(product(inputs, first[: inputs.shape[1]]) + first_bias, 0)
        upper = np.maximum(product(lower, second) + second_bias, 0)
        return [inputs, lower, upper, product(upper, last[:outputs].T.copy()) + last_bias[:outputs]]

    def descend(self, layers: list[Floats], slope: Floats, rate: float) -> None:
        """Take one step of Adam, given the gradient of the loss for each output."""
        inputs, lower, upper, _ = layers
        slope = (slope / len(slope)).astype(np.float32)
        at_upper = product(slope, self.parts[4][: slope.shape[1]]) * (upper > 0)
        at_lower = product(at_upper, self.parts[2].T.copy()) * (lower > 0)
        slopes = [product(inputs.T, at_lower), at_lower.sum(0), product(lower.T, at_upper), at_upper.sum(0)]
        slopes += [product(slope.T, upper), slope.sum(0)]
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for part, means, squares, found in zip(self.parts, self._means, self._squares, slopes, strict=True):
            mean, square = means[: len(found)], squares[: len(found)]
            found += 1e-12  # Or the means of unused weights decay to subnormal numbers, which are slow.
            mean += 0.1 * (found - mean)
            square += 0.01 * (found * found - square)
            used = part[: len(found)]
            used -= rate * (mean / (np.sqrt(square) + 1e-5) + DECAY * used)
