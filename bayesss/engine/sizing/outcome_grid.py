"""Some outcomes of many surveys, and sums over the outcomes in between.

An outcome's log chance and its value are smooth in its `position`, so a polynomial through
seven solved outcomes stands in for the gap in their middle. Its last term estimates its error.
"""

from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Floats, Ints, clip, split_logit, starts_of

STENCIL = 7

_GAUSS_ERROR = 5.6e-10


class Solved(NamedTuple):
    """Outcomes in order of survey and of x."""

    survey: Ints
    n: Floats
    x: Floats
    log_chance: Floats
    value: Floats


def position(x: Floats, n: Floats) -> Floats:
    return np.log((x + 0.5) / (n - x + 0.5))


def outcome_at(u: Floats, n: Floats) -> Floats:
    return np.rint((n + 1) * split_logit(u)[0] - 0.5)


class Gaps:
    """Arrays have one entry for each outcome, gap or survey; `inner` ones four for each gap."""

    def __init__(self, solved: Solved) -> None:
        self.solved = solved
        _, n, x, log_chance, value = solved
        self.first = starts_of(solved.survey)
        self.last = np.append(self.first[1:], x.size) - 1
        self.owner = np.repeat(np.arange(self.first.size), self.last - self.first + 1)
        self.u = position(x, n)
        log_top = np.maximum.reduceat(log_chance, self.first)
        self.log_chance = log_chance - log_top[self.owner]
        self.chance = np.exp(self.log_chance)

        self.joined = self.owner[1:] == self.owner[:-1]
        left = self.left = np.flatnonzero(self.joined & (x[1:] - x[:-1] > 1))
        self.gap_owner = self.owner[left]
        self.count = x[left + 1] - x[left] - 1
        self._top = np.maximum(self.log_chance[left], self.log_chance[left + 1])
        self._fit(np.array((self.log_chance, value)))

        everywhere = slice(None)
        self.inner_mass, self.inner_value, doubt = self.sum(everywhere, x[left], self.count)
        self.value_doubt = doubt[1]
        self.mass = self.inner_mass.sum(axis=0)
        self.total = np.add.reduceat(self.chance, self.first) + self.by_survey(self.mass)
        self.log_total = log_top + np.log(self.total)
        self._log_doubt = np.minimum(doubt[0], 1)
        self.most_mass = np.maximum(self.mass, self.count * np.exp(self._top) * self._log_doubt)

    def by_survey(self, per_gap: Floats) -> Floats:
        return np.bincount(self.gap_owner, per_gap, self.first.size).astype(float, copy=False)

    def at(self, gaps: Ints | slice, x: Floats) -> tuple[Floats, Floats, Floats]:
        """The chances and values at lines of x, and the doubt in the log chance and the value."""
        u = position(x, self.solved.n[self.left[gaps]])
        basis = (u - self._knots[:, None, gaps]).cumprod(axis=0)
        terms = self._coefficients[:, :, None, gaps]
        log_chance, value = terms[0] + (terms[1:] * basis[:, None]).sum(axis=0)
        doubt = self._roughness[:, gaps] * np.abs(basis[-1]).max(axis=0)
        return np.exp(np.minimum(log_chance, self._top[gaps] + 2)), value, doubt

    def sum(
        self, gaps: Ints | slice, after: Floats, count: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Four masses and values that stand for the `count` outcomes following `after`."""
        offsets, weights = _gauss_sum(count)
        chance, value, doubt = self.at(gaps, after + (count + 1) / 2 + offsets)
        return chance * weights, value, doubt

    def mass_error(self, steepness: Floats | float = 0.0) -> Floats:
        """Each gap's error of mass, where the summand's log also changes by `steepness`."""
        left = self.left
        change = np.abs(self.log_chance[left + 1] - self.log_chance[left]) + steepness
        span = change + 3 * (self.u[left + 1] - self.u[left])
        inexact = _GAUSS_ERROR * np.square(np.square(np.square(span))) * (self.count > 4)
        return self.most_mass * np.minimum(self._log_doubt + inexact, 1)

    def beyond(self) -> Floats:
        """About the share of each survey's chance below its first outcome and above its last."""
        x, ends = self.solved.x, np.array((self.first, self.last))
        inward = clip(ends + np.array([[1], [-1]]), self.first, self.last)
        decay = (self.log_chance[inward] - self.log_chance[ends]) / np.abs(x[inward] - x[ends])
        room = np.array((x[self.first], (self.solved.n - x)[self.last]))
        return self.chance[ends] * np.where(decay * room > 1, 1 / decay, room) / self.total

    def _fit(self, differences: Floats) -> None:
        """Newton's form. Differences that straddle two surveys are computed but never used."""
        u, owner = self.u, self.gap_owner
        start = clip(self.left - 2, self.first[owner], self.last[owner] + 1 - STENCIL)
        self._knots = u[start + np.arange(STENCIL - 1)[:, None]]
        self._coefficients = np.empty((STENCIL, 2, start.size))
        for order in range(STENCIL if start.size else 0):
            if order:
                differences = (differences[:, 1:] - differences[:, :-1]) / (u[order:] - u[:-order])
            self._coefficients[order] = differences.take(start, axis=1)
        # One last term can vanish by chance, even across a jump. Its neighbour then does not.
        beside = np.minimum(start + 1, self.last[owner] + 1 - STENCIL)
        beside = np.where(beside > start, beside, np.maximum(start - 1, self.first[owner]))
        self._roughness = np.abs(differences[:, [start, beside]]).max(axis=1)


def _gauss_sum(count: Floats) -> tuple[Floats, Floats]:
    """The four-point rule for a sum over `count` consecutive integers, about their middle."""
    k = np.array([[1.0], [4.0], [9.0]])
    one, two, three = k * np.maximum(count * count - k, 0) / (16 * k - 4)
    half = (one + two + three) / 2
    root = np.sqrt(half * half - one * three) + 1e-30
    outer, inner = np.sqrt(half + root), np.sqrt(np.maximum(half - root, 0))
    outer_weight = count * (one - inner * inner) / (4 * root)
    inner_weight = count / 2 - outer_weight
    offsets = np.array((-outer, -inner, inner, outer))
    return offsets, np.array((outer_weight, inner_weight, inner_weight, outer_weight))
