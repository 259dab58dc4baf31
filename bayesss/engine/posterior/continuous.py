"""Continuous posteriors of the prevalence: P = low + (high - low) Z, for densities of Z."""

import numpy as np

from bayesss.engine.numerics.arrays import TINY, Floats, Ints, expit_pair
from bayesss.engine.posterior.discrete import whole_steps
from bayesss.engine.posterior.intervals import EDGE, IntervalSolver
from bayesss.engine.posterior.protocols import DENSITY, Choices, Intervals, Tails, UnitDensities

# Cutting through a count with less probability than this misstates a coverage by at most half.
_HEAVY = 0.006


class Continuous:
    """`tolerance` is that of `Accuracy.length`."""

    def __init__(self, densities: UnitDensities, low: float, high: float, tolerance: float) -> None:
        self.log_evidence = densities.log_evidence
        self._densities, self._tolerance = densities, tolerance
        self._low, self._high, self._width = low, high, max(high - low, TINY)

    def mean(self, rows: Ints) -> Floats:
        return self._low + self._width * self._densities.mean[rows]

    def std(self, rows: Ints) -> Floats:
        return self._width * self._densities.std[rows]

    def density(self, rows: Ints, p: Floats) -> Floats:
        log_density = self._densities.log_moment(DENSITY, rows, *self._position(p)).value
        return np.where((p < self._low) | (p > self._high), 0, np.exp(log_density) / self._width)

    def log_tails(self, rows: Ints, order: int, lower: Floats, upper: Floats) -> Tails:
        both = np.array((rows, rows + self._densities.size))
        z, rest = np.stack((self._position(lower), self._position(upper)[::-1]), axis=1)
        logs = self._densities.log_moment(order, both, z, rest).value + order * np.log(self._width)
        inwards = np.array((lower - self._low, self._high - upper))
        if (
            (past := inwards - self._width) > 0
        ).any():  # Beyond the far bound: E[(past + D)^order].
            mean = np.abs(self.mean(rows) - np.array([[self._high], [self._low]]))
            whole = (1, past + mean, np.exp(logs) + past * (past + 2 * mean))[order]
            logs = np.where(past > 0, np.log(whole), logs)
        return Tails(*np.where(inwards > 0, logs, -np.inf))

    def optimal_intervals(self, choices: Choices, length: Floats) -> Intervals:
        solver = IntervalSolver(self._densities, choices)
        share = np.minimum(length / self._width, 1 - 1e-13)
        s = solver.placement(share)
        below = expit_pair(s)[0] * (s > -EDGE / 2) * (1 - share)
        whole = length >= self._high - self._low
        lower = np.where(whole, np.maximum(self._high - length, 0), self._low + self._width * below)
        log_miss = np.where(whole, -np.inf, solver.log_miss(s, share))
        return Intervals(lower, np.minimum(lower + length, 1), log_miss)

    def shortest_lengths(self, choices: Choices, coverage: Floats) -> Floats:
        share = IntervalSolver(self._densities, choices).shortest_length(coverage, self._tolerance)
        return share * (self._high - self._low)

    def _position(self, p: Floats) -> Floats:
        """z and 1 - z."""
        return np.clip(np.array((p - self._low, self._high - p)) / self._width, TINY, 1)


class NearlyContinuous(Continuous):
    """The share of positives among `population`, where single counts rarely matter.

    One does at a sharp edge, such as a count of 0. An interval that ends there holds it whole.
    """

    def __init__(self, densities: UnitDensities, population: int, tolerance: float) -> None:
        super().__init__(densities, 0, 1, tolerance)
        self._population = population

    def optimal_intervals(self, choices: Choices, length: Floats) -> Intervals:
        found, size = super().optimal_intervals(choices, length), self._population
        at_lower, at_upper = self._mass_at_ends(choices.rows, found)
        if not (sharp := np.maximum(at_lower, at_upper) > _HEAVY).any():
            return found
        steps = whole_steps(length, size)
        starts = np.floor(found.lower * size), np.ceil(found.upper * size) - steps
        first = np.clip(np.where(at_lower > at_upper, *starts), 0, size - steps)
        tails = self.log_tails(choices.rows, 0, (first - 0.5) / size, (first + steps + 0.5) / size)
        whole = first / size, (first + steps) / size, np.logaddexp(*tails)
        return Intervals(*np.where(sharp, whole, found))

    def shortest_lengths(self, choices: Choices, coverage: Floats) -> Floats:
        length, size = super().shortest_lengths(choices, coverage), self._population
        mass = self._mass_at_ends(choices.rows, super().optimal_intervals(choices, length))
        return np.where(mass.max(axis=0) > _HEAVY, np.ceil(length * size) / size, length)

    def _mass_at_ends(self, rows: Ints, found: Intervals) -> Floats:
        """From the density half a count inside each end, which is finite also at a pole."""
        half = 0.5 / self._population
        inside = np.array((found.lower + half, found.upper - half))
        return self.density(np.array((rows, rows)), inside) / self._population
