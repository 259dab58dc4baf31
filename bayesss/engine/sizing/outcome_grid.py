"""Some solved outcomes of many surveys, and sums over the gaps between them.

An outcome's log chance and its value are smooth in u = log((x + ½) / (n - x + ½)). So local
polynomials stand in for the outcomes of a gap, and a four-point Gauss rule sums them.
"""

from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Floats, Ints, expit_pair, run_starts
from bayesss.engine.numerics.gauss import integer_rule
from bayesss.engine.numerics.interpolation import LocalPolynomials

# The relative error of the four-point rule on exp(c y) over [0, 1] is c⁸ (4!)⁴ / (9 (8!)³).
_GAUSS_ERROR = 5.6e-10
# A log chance is never taken to rise more than this above the higher end of its gap.
_OVERSHOOT = 2


class Solved(NamedTuple):
    """Outcomes in order of survey and of x."""

    survey: Ints
    x: Floats
    log_chance: Floats
    value: Floats


class Between(NamedTuple):
    """`mass` and `value` have the shape (points, gaps), and their errors one entry for each gap."""

    mass: Floats
    value: Floats
    log_mass_error: Floats
    value_error: Floats


def position(x: Floats, n: Floats) -> Floats:
    return np.log((x + 0.5) / (n - x + 0.5))


def outcome_at(u: Floats, n: Floats) -> Floats:
    return np.rint((n + 1) * expit_pair(u)[0] - 0.5)


class OutcomeGrid:
    """Chances are relative to each survey's highest.

    For each outcome: `x`, `n`, `u`, `chance`, `value` and the index of its survey, `owner`.
    For each survey: its `first` and `last` outcome, and its `total` chance.
    For each gap: the outcome to its `left`, its `gap_owner`, the `count` of outcomes in it, four
    points `inner` that stand for them, their `mass`, and the `most_mass` that it might hold.
    """

    def __init__(self, solved: Solved, n: Floats) -> None:
        self.x, self.value, self.n = solved.x, solved.value, n[solved.survey]
        self.first = run_starts(solved.survey)
        self.last = np.append(self.first[1:], self.x.size) - 1
        self.owner = np.repeat(np.arange(self.first.size), self.last - self.first + 1)
        self.u = position(self.x, self.n)
        log_top = np.maximum.reduceat(solved.log_chance, self.first)
        self._log_chance = solved.log_chance - log_top[self.owner]
        self.chance = np.exp(self._log_chance)

        self.has_next = np.diff(self.owner) == 0
        left = self.left = np.flatnonzero(self.has_next & (np.diff(self.x) > 1))
        self.gap_owner, self.count = self.owner[left], self.x[left + 1] - self.x[left] - 1
        self._gap_top = np.maximum(self._log_chance[left], self._log_chance[left + 1])
        curves = np.array((self._log_chance, self.value))
        ends = self.first[self.gap_owner], self.last[self.gap_owner]
        self._polynomials = LocalPolynomials(self.u, curves, left, *ends)

        self.inner = self.stand_ins(slice(None), self.x[left], self.count)
        self.mass = self.inner.mass.sum(axis=0)
        self._mass_doubt = np.minimum(self.inner.log_mass_error, 1)
        self.most_mass = np.maximum(
            self.mass, self.count * np.exp(self._gap_top) * self._mass_doubt
        )
        self.total = self.sum(self.chance, self.mass)
        self.log_total = log_top + np.log(self.total)

    def sum(self, per_outcome: Floats, per_gap: Floats) -> Floats:
        """For each survey."""
        return np.add.reduceat(per_outcome, self.first) + self.sum_gaps(per_gap)

    def sum_gaps(self, per_gap: Floats) -> Floats:
        return np.bincount(self.gap_owner, per_gap, self.first.size).astype(float, copy=False)

    def at(self, gaps: Ints | slice, x: Floats) -> Between:
        """Single outcomes, for x of shape (points, gaps)."""
        (logs, value), errors = self._polynomials.at(gaps, position(x, self.n[self.left[gaps]]))
        return Between(np.exp(np.minimum(logs, self._gap_top[gaps] + _OVERSHOOT)), value, *errors)

    def stand_ins(self, gaps: Ints | slice, after: Floats, count: Floats) -> Between:
        """Four points that stand for the `count` outcomes that follow `after`."""
        offsets, weights = integer_rule(count)
        points = self.at(gaps, after + (count + 1) / 2 + offsets)
        return points._replace(mass=points.mass * weights)

    def mass_error(self, steepness: Floats | float = 0.0) -> Floats:
        """Each gap's, where the log of what is summed also changes by `steepness` across it."""
        left = self.left
        change = np.abs(self._log_chance[left + 1] - self._log_chance[left]) + steepness
        # A wide gap is curved in x even where it is straight in u.
        rule_error = _GAUSS_ERROR * (change + 3 * (self.u[left + 1] - self.u[left])) ** 8
        return self.most_mass * np.minimum(self._mass_doubt + rule_error * (self.count > 4), 1)

    def beyond(self) -> Floats:
        """The share of the chance below and above the outcomes, of shape (2, surveys).

        It is taken to fall off geometrically, or where it does not fall, to stay level.
        """
        ends = np.array((self.first, self.last))
        inward = np.clip(ends + np.array([[1], [-1]]), self.first, self.last)
        fall = self._log_chance[inward] - self._log_chance[ends]
        decay = fall / np.abs(self.x[inward] - self.x[ends])
        room = np.array((self.x[self.first], (self.n - self.x)[self.last]))
        return self.chance[ends] * np.where(decay * room > 1, 1 / decay, room) / self.total
