"""Posteriors of a whole number of positives in a finite population.

Intervals end on possible counts, so there are few enough to compare them all.
"""

from functools import cached_property

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Floats, Ints, clip
from bayesss.engine.posterior.continuous import ROUNDING, Choices

_TIE = 1e-10


class Lattice:
    """Row i gives `mass[i, j]` to `first[i] + j` positives among `population`."""

    def __init__(self, population: int, first: Floats, mass: Floats) -> None:
        self._population, self._first, self._mass = population, first, mass
        self._last = mass.shape[1] - 1
        self._tables: dict[int, tuple[Floats, Floats]] = {}

    def mean(self, rows: Ints) -> Floats:
        return (self._first + self._mass @ self._columns)[rows] / self._population

    def density(self, rows: Ints, p: Floats) -> Floats:
        """A histogram, with each count's bar centred on it."""
        column = np.rint(self._column_of(rows, p))
        inside = clip(column, 0, self._last).astype(np.intp)
        return self._mass[rows, inside] * (column == inside) * self._population

    def cdf(self, rows: Ints, p: Floats) -> Floats:
        return 1 - np.exp(self.log_tails(rows, 0, np.array((p, p)))[1])

    def log_tails(self, rows: Ints, order: int, ends: Floats) -> Floats:
        lower, upper = self._column_of(rows, ends)[..., None]
        distance = np.array((lower - self._columns, self._columns - upper))
        cost = (distance > ROUNDING) * (distance / self._population) ** order
        return np.log(np.minimum((cost * self._mass[rows]).sum(axis=-1), 1))

    def place(self, choices: Choices, length: Floats) -> Floats:
        steps = np.floor(length * self._population + ROUNDING)
        start, miss = self._best(choices, np.minimum(steps, self._last).astype(np.intp))
        # Of the intervals that miss nothing, the lowest.
        reach = self._last - (self._mass[:, ::-1] > 0).argmax(axis=1)[choices.rows]
        lower = self._first[choices.rows] + np.minimum(start, reach - steps)
        lower = clip(lower, 0, self._population - steps)
        return np.array(
            (lower / self._population, (lower + steps) / self._population, np.log(miss))
        )

    def shortest(self, choices: Choices, coverage: Floats) -> Floats:
        """Strides double away from the normal approximation, and then the bracket is halved."""
        low, high = np.full(coverage.size, -1), np.full(coverage.size, self._last)
        mean = self._mass @ self._columns
        std = np.sqrt(np.maximum(self._mass @ self._columns**2 - mean**2, 0))[choices.rows]
        aim, stride = (2 * special.ndtri((1 + coverage) / 2) * std).astype(np.intp), 1
        while (which := np.flatnonzero(high - low > 1)).size:
            steps = clip(aim, low + 1, high - 1)[which]
            enough = self._best(choices.pick(which), steps)[1] <= 1 - coverage[which] + 1e-12
            high[which[enough]], low[which[~enough]] = steps[enough], steps[~enough]
            stride_here = np.minimum(stride, (high - low)[which] // 2)
            aim[which] = steps + np.where(enough, -stride_here, stride_here)
            stride *= 2
        return high / self._population

    def _best(self, choices: Choices, steps: Ints) -> tuple[Ints, Floats]:
        """The first column of each optimal interval, and the mass that it misses."""
        rows, (below, above) = choices.rows, self._moments(choices.power)
        shifted = np.lib.stride_tricks.sliding_window_view(above, self._last + 1, axis=1)
        loss = shifted[rows, steps] * np.exp(choices.log_ratio)[:, None] + below[rows]
        start = (loss <= loss.min(axis=1, keepdims=True) * (1 + _TIE)).argmax(axis=1)
        below, above = self._moments(0)
        return start, np.minimum(below[rows, start] + above[rows, start + steps], 1)

    def _moments(self, order: int) -> tuple[Floats, Floats]:
        """Partial moments below and above each column, the latter padded with zeros."""
        if order not in self._tables:
            sums = np.array((self._mass, self._mass[:, ::-1]))
            for _ in range(order + 1):
                sums = sums.cumsum(axis=2)
            if order == 2:  # k² is the sum of two neighbouring triangular numbers.
                sums[..., 1:] += sums[..., :-1].copy()
            below, above = (
                np.zeros_like(self._mass),
                np.zeros((len(self._mass), 2 * self._last + 1)),
            )
            below[:, 1:], above[:, : self._last] = sums[0, :, :-1], sums[1, :, :-1][:, ::-1]
            self._tables[order] = below, above
        return self._tables[order]

    @cached_property
    def _columns(self) -> Floats:
        return np.arange(self._last + 1.0)

    def _column_of(self, rows: Ints, p: Floats) -> Floats:
        return p * self._population - self._first[rows]
