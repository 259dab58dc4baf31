"""Posteriors of a whole number K of positives in a population of N.

Intervals end on possible counts, so the expected loss of every one is computed, and the least
taken. The partial moments are repeated cumulative sums of the probabilities.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bayesss.engine.numerics.arrays import Floats, Ints
from bayesss.engine.posterior.protocols import Choices, Intervals, Tails

# A share typed in decimals may miss its count by rounding, in either direction.
ROUNDING = 1e-6

# Losses this close, relatively, are a tie, which goes to the lower interval.
_TIE = 1e-10


def whole_steps(length: Floats, population: int) -> Floats:
    """The steps of one subject that fit into each length."""
    return np.floor(length * population + ROUNDING)


class Discrete:
    """Row i gives K = `first[i]` + j a probability in proportion to exp(`log_joint[i, j]`).

    These add up to the row's evidence.
    """

    def __init__(self, population: int, first: Floats, log_joint: Floats) -> None:
        top = log_joint.max(axis=1, keepdims=True)
        joint = np.exp(log_joint - top)
        total = joint.sum(axis=1, keepdims=True)
        self.log_evidence = (top + np.log(total)).ravel()
        self._population, self._first, self._mass = population, first, joint / total
        self._columns, self._last = np.arange(joint.shape[1]), joint.shape[1] - 1
        self._tables: dict[int, tuple[Floats, Floats]] = {}

    def mean(self, rows: Ints) -> Floats:
        return (self._first + self._mass @ self._columns)[rows] / self._population

    def density(self, rows: Ints, p: Floats) -> Floats:
        """A histogram, with each count's bar centred on it."""
        column = np.rint(self._column_of(rows, p))
        inside = np.clip(column, 0, self._last).astype(np.intp)
        return self._mass[rows, inside] * (column == inside) * self._population

    def log_tails(self, rows: Ints, order: int, lower: Floats, upper: Floats) -> Tails:
        start, end = self._column_of(rows, np.array((lower, upper)))[..., None]
        distance = np.array((start - self._columns, self._columns - end))
        cost = (distance > ROUNDING) * (distance / self._population) ** order
        return Tails(*np.log(np.minimum((cost * self._mass[rows]).sum(axis=-1), 1)))

    def optimal_intervals(self, choices: Choices, length: Floats) -> Intervals:
        steps = whole_steps(length, self._population)
        start, miss = self._best(choices, np.minimum(steps, self._last).astype(np.intp))
        # Of the intervals that miss nothing, the lowest.
        highest = self._last - (self._mass[:, ::-1] > 0).argmax(axis=1)[choices.rows]
        lower = self._first[choices.rows] + np.minimum(start, highest - steps)
        lower = np.clip(lower, 0, self._population - steps)
        return Intervals(lower / self._population, (lower + steps) / self._population, np.log(miss))

    def shortest_lengths(self, choices: Choices, coverage: Floats) -> Floats:
        """By bisection between too few steps and enough."""
        few, many = np.full(coverage.size, -1), np.full(coverage.size, self._last)
        while (which := np.flatnonzero(many - few > 1)).size:
            steps = (few + many)[which] // 2
            _, miss = self._best(choices.pick(which), steps)
            enough = miss <= 1 - coverage[which] + 1e-12
            many[which[enough]], few[which[~enough]] = steps[enough], steps[~enough]
        return many / self._population

    def _best(self, choices: Choices, steps: Ints) -> tuple[Ints, Floats]:
        """The first column of each optimal interval, and the probability that it misses."""
        rows, (below, above) = choices.rows, self._moments(choices.power)
        above_end = sliding_window_view(above, self._last + 1, axis=1)[rows, steps]
        loss = below[rows] + np.exp(choices.log_ratio)[:, None] * above_end  # (intervals, starts)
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
            below, above = sums[..., :-1]
            padding = ((0, 0), (1, 0)), ((0, 0), (0, self._last + 1))
            self._tables[order] = np.pad(below, padding[0]), np.pad(above[:, ::-1], padding[1])
        return self._tables[order]

    def _column_of(self, rows: Ints, p: Floats) -> Floats:
        return p * self._population - self._first[rows]
