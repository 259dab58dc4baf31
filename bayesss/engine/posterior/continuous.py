"""Many posteriors of the prevalence at once, and their loss-optimal intervals."""

from typing import NamedTuple, Protocol

import numpy as np

from bayesss.engine.numerics.arrays import TINY, Floats, Ints, clip, split_logit
from bayesss.engine.posterior import intervals as solver
from bayesss.engine.posterior.protocols import DENSITY, Batch
from bayesss.inputs.distributions import Distribution, Uniform

# A share typed in decimals may miss its count by rounding, in either direction.
ROUNDING = 1e-6
# Cutting through a lighter count misstates the coverage by at most half of this.
_HEAVY = 0.006


class Choices(NamedTuple):
    """For each interval wanted: its posterior's row and its loss."""

    rows: Ints
    power: int
    log_ratio: Floats

    def pick(self, which: Ints) -> "Choices":
        return Choices(self.rows[which], self.power, self.log_ratio[which])


class Posteriors(Protocol):
    def mean(self, rows: Ints) -> Floats: ...

    def density(self, rows: Ints, p: Floats) -> Floats: ...

    def cdf(self, rows: Ints, p: Floats) -> Floats: ...

    def log_tails(self, rows: Ints, order: int, ends: Floats) -> Floats:
        """log E[(l - P)^order; P < l] and log E[(P - u)^order; P > u] for `ends` l and u."""
        ...

    def place(self, choices: Choices, length: Floats) -> Floats:
        """The optimal intervals of each length: lower ends, upper ends and log(1 - coverage)."""
        ...

    def shortest(self, choices: Choices, coverage: Floats) -> Floats:
        """The least length at which each optimal interval has that coverage."""
        ...


class Analysed(Posteriors, Protocol):
    """Posteriors that know how likely their data were."""

    log_evidence: Floats


class Continuous:
    """A batch on [0, 1], stretched over the prior's range."""

    def __init__(self, batch: Batch, prior: Distribution, tolerance: float) -> None:
        self.log_evidence = batch.log_evidence
        self._batch, self._tolerance = batch, tolerance
        self._low, self._high, self._width = prior.low, prior.high, max(prior.width, TINY)

    def mean(self, rows: Ints) -> Floats:
        return self._low + self._width * self._batch.mean[rows]

    def std(self, rows: Ints) -> Floats:
        return self._width * self._batch.std[rows]

    def density(self, rows: Ints, p: Floats) -> Floats:
        log_density = self._batch.tail(DENSITY, rows, *self._position(p))[0]
        return np.where((p < self._low) | (p > self._high), 0, np.exp(log_density) / self._width)

    def cdf(self, rows: Ints, p: Floats) -> Floats:
        below, above = np.exp(self.log_tails(rows, 0, np.array((p, p))))
        return np.where(above < 0.5, 1 - above, below)

    def log_tails(self, rows: Ints, order: int, ends: Floats) -> Floats:
        z, rest = self._position(ends)
        both = np.array((rows, rows + self._batch.size))
        logs = self._batch.tail(order, both, np.array((z[0], rest[1])), np.array((rest[0], z[1])))[
            0
        ]
        logs += order * np.log(self._width)
        inwards = np.array((ends[0] - self._low, self._high - ends[1]))
        past = inwards - self._width
        if (past > 0).any():  # An end beyond the far side of the range.
            offset = self.mean(rows) - np.array([[self._high], [self._low]])
            whole = (1, past + abs(offset), np.exp(logs) + past * (past + 2 * abs(offset)))[order]
            logs = np.where(past > 0, np.log(whole), logs)
        return np.where(inwards > 0, logs, -np.inf)

    def place(self, choices: Choices, length: Floats) -> Floats:
        problems = self._problems(choices)
        share = np.minimum(length / self._width, 1 - 1e-13)
        s = solver.place(problems, share)
        below = split_logit(s)[0] * (s > -solver.EDGE / 2) * (1 - share)
        whole = length >= self._high - self._low
        lower = np.where(whole, np.maximum(self._high - length, 0), self._low + self._width * below)
        log_miss = np.where(whole, -np.inf, problems.log_miss(s, share))
        return np.array((lower, np.minimum(lower + length, 1), log_miss))

    def shortest(self, choices: Choices, coverage: Floats) -> Floats:
        share = solver.shortest(self._problems(choices), coverage, self._tolerance)
        return share * (self._high - self._low)

    def _problems(self, choices: Choices) -> solver.Problems:
        return solver.Problems(self._batch, choices.power, choices.rows, choices.log_ratio)

    def _position(self, p: Floats) -> tuple[Floats, Floats]:
        z, rest = (p - self._low) / self._width, (self._high - p) / self._width
        return clip(z, TINY, 1), clip(rest, TINY, 1)


class NearlyContinuous(Continuous):
    """The share of positives among `population`, where single counts rarely matter.

    One does at a sharp edge, such as a count of 0. An interval that ends there holds it whole.
    """

    def __init__(self, batch: Batch, population: int, tolerance: float) -> None:
        super().__init__(batch, Uniform(0, 1), tolerance)
        self._population = population

    def place(self, choices: Choices, length: Floats) -> Floats:
        found, size = super().place(choices, length), self._population
        mass = self._mass_of_counts(choices.rows, found[:2])
        if (sharp := mass.max(axis=0) > _HEAVY).any():
            steps = np.floor(length * size + ROUNDING)
            first = np.where(
                mass[0] > mass[1], np.floor(found[0] * size), np.ceil(found[1] * size) - steps
            )
            ends = clip(first, 0, size - steps) + np.outer([0, 1], steps)
            tails = self.log_tails(choices.rows, 0, (ends + np.array([[-0.5], [0.5]])) / size)
            found = np.where(sharp, np.vstack((ends / size, np.logaddexp(*tails))), found)
        return found

    def shortest(self, choices: Choices, coverage: Floats) -> Floats:
        length, size = super().shortest(choices, coverage), self._population
        mass = self._mass_of_counts(choices.rows, super().place(choices, length)[:2])
        return np.where(mass.max(axis=0) > _HEAVY, np.ceil(length * size) / size, length)

    def _mass_of_counts(self, rows: Ints, p: Floats) -> Floats:
        """The density half a count inside each end, which is finite also at a pole."""
        inside = p + np.array([[0.5], [-0.5]]) / self._population
        return self.density(np.array((rows, rows)), inside) / self._population
