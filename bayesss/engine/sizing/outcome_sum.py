"""The one sum over a survey's outcomes: solve a few, then more wherever the summary is unsure.

The number solved depends on the shape of the problem and not on n. The sum checks itself: the
chances must add up to 1, and the estimated error must end within the tolerance.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from bayesss.engine.accuracy import Effort
from bayesss.engine.numerics.arrays import Bools, Floats, Ints, distinct, picked, runs_of, stacked
from bayesss.engine.sizing.outcome_grid import OutcomeGrid, Solved, outcome_at, position
from bayesss.engine.sizing.summaries import Summary

# Chances must add up to 1 within this many tolerances, which allows for their own errors.
_MASS_SLACK = 30
# A gap with this many times the error allowed gets three new outcomes at once.
_FAR_OFF = 30
# New outcomes beyond an end lie this many of its last steps further out.
_OUTWARDS = np.array([[1.3], [3.3]])


class LikelyShares(NamedTuple):
    """Roughly where each survey's share of positives will lie."""

    low: Floats
    centre: Floats
    high: Floats
    std: Floats

    @classmethod
    def anywhere(cls, surveys: int) -> "LikelyShares":
        return cls(*np.outer([0, 0.5, 1, 0.3], np.ones(surveys)))


class Wanted(NamedTuple):
    survey: Ints
    x: Floats


Table = TypeVar("Table", Wanted, Solved)


@dataclass(frozen=True)
class OutcomeSum:
    """For surveys of sizes `n`. `solve` gives the log chances and the values of some outcomes.

    `bias` is how far the log of each survey's total chance may be from 0, beyond the tolerance.
    Unless values are `smooth` in x, none is interpolated.
    """

    n: Floats
    solve: Callable[[Wanted], tuple[Floats, Floats]]
    effort: Effort
    bias: Floats
    smooth: bool

    def summarise(
        self, likely: LikelyShares, summary: Callable[[OutcomeGrid], Summary]
    ) -> tuple[Floats, Bools]:
        """The summary's results, and whether each survey passed the checks."""
        tolerance, slack = self.effort.tolerance, _MASS_SLACK * self.effort.tolerance
        solved = self._solved(self._first_outcomes(likely) if self.smooth else self._listed(likely))
        results, sound = None, np.zeros(self.n.size, dtype=bool)
        while True:
            grid = OutcomeGrid(solved, self.n)
            found, surveys = summary(grid), solved.survey[grid.first]
            results = found.results if results is None else results
            results[:, surveys] = found.results

            # Unseen outcomes count in full, however alike the values of those seen.
            unseen = grid.mass_error() / slack if self.smooth else grid.most_mass / tolerance
            gap_error = np.maximum(found.gap_error, unseen / grid.total[grid.gap_owner])
            end_error = np.maximum(found.end_error, grid.beyond() / tolerance)
            error = grid.sum_gaps(gap_error) + end_error.sum(axis=0)
            whole = np.abs(grid.log_total) <= slack + self.bias[surveys]
            sound[surveys] = (
                whole & (error <= found.leeway) & np.isfinite(found.results).all(axis=0)
            )

            unsure = (error > 1) & (grid.last - grid.first < self.effort.most)
            if not unsure.any():
                return results, sound
            inside = _within_gaps(grid, gap_error * unsure[grid.gap_owner])
            owner, x = _joined(inside, _beyond_ends(grid, end_error * unsure))
            fresh = self._solved(Wanted(surveys[owner], x))
            solved = _joined(picked(solved, unsure[grid.owner]), fresh)

    def _solved(self, wanted: Wanted) -> Solved:
        return Solved(*wanted, *self.solve(wanted))

    def _first_outcomes(self, likely: LikelyShares) -> Wanted:
        """Close together in the middle and wide apart in the tails, or all of a small survey."""
        n, count = self.n, self.effort.first
        low, centre, high = position(np.array((likely.low, likely.centre, likely.high)) * n, n)
        slope = (n + 1) * n / ((likely.centre * n + 0.5) * (n - likely.centre * n + 0.5))  # du / dq
        scale = np.clip(3 * likely.std * slope, 1e-9, 2.0)
        start, stop = np.arcsinh((np.array((low, high)) - centre) / scale)
        steps = np.linspace(start, stop, count)
        x, rank = outcome_at(centre + scale * np.sinh(steps), n), np.arange(count)[:, None]
        x = np.minimum(np.maximum.accumulate(x - rank), n + 1 - count) + rank  # All distinct.
        small = np.flatnonzero(n < 2 * count)  # A second round would cost as much as the rest.
        owner, every = runs_of(n[small].astype(np.intp) + 1)
        return _joined(Wanted(np.nonzero(x >= 0)[1], x[x >= 0]), Wanted(small[owner], every * 1.0))

    def _listed(self, likely: LikelyShares) -> Wanted:
        """Every likely outcome, and four more on each side, which the polynomials need."""
        first = np.maximum(np.floor(likely.low * self.n) - 4, 0)
        last = np.minimum(np.ceil(likely.high * self.n) + 4, self.n)
        owner, rank = runs_of((last - first + 1).astype(np.intp))
        return Wanted(owner, first[owner] + rank)


def _joined(one: Table, other: Table) -> Table:
    """In order of survey and of x, with each outcome once."""
    both = stacked(one, other)
    kept, _ = distinct(both.x, both.survey)
    return picked(both, kept)


def _within_gaps(grid: OutcomeGrid, error: Floats) -> Wanted:
    """New outcomes in the gaps that hold more than their share of half the error allowed."""
    chosen = np.flatnonzero(error > 0.5 / grid.sum_gaps((error > 0) * 1.0)[grid.gap_owner])
    added = np.where(error[chosen] > _FAR_OFF, 3, 1)
    which, rank = runs_of(added)
    left = grid.left[chosen[which]]
    u = grid.u[left] + (grid.u[left + 1] - grid.u[left]) * (rank + 1) / (added[which] + 1)
    x = np.clip(outcome_at(u, grid.n[left]), grid.x[left] + 1, grid.x[left + 1] - 1)
    return Wanted(grid.owner[left], x)


def _beyond_ends(grid: OutcomeGrid, error: Floats) -> Wanted:
    """New outcomes beyond the ends that hold more than a fifth of the error allowed."""
    side, owner = np.nonzero(error > 0.2)
    end, outwards = np.where(side, grid.last[owner], grid.first[owner]), 2 * side - 1
    u = grid.u[end] + (grid.u[end] - grid.u[end - outwards]) * _OUTWARDS
    distance = np.maximum(np.abs(outcome_at(u, grid.n[end]) - grid.x[end]), [[1], [2]])
    x = np.clip(grid.x[end] + outwards * distance, 0, grid.n[end])
    return Wanted(np.tile(owner, 2), x.ravel())
