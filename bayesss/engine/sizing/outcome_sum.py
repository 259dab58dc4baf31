"""The one walk over a survey's outcomes: solve a few, then more where the summary is unsure.

The number solved depends on the shape of the problem and not on n. The walk checks itself: the
chances must add up to 1, and the estimated error must end within the tolerance.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Bools, Floats, Ints, clip, spread
from bayesss.engine.sizing.outcome_grid import Gaps, Solved, outcome_at, position
from bayesss.engine.sizing.summaries import Summary

Solve = Callable[[Ints, Floats], tuple[Floats, Floats]]

# Above any x, so that one number orders outcomes by survey and x.
_STRIDE = 2.0**35


class Outlook(NamedTuple):
    """Roughly where each survey's share of positives will lie."""

    low: Floats
    centre: Floats
    high: Floats
    std: Floats

    @classmethod
    def anywhere(cls, surveys: int) -> "Outlook":
        return cls(*np.outer([0, 0.5, 1, 0.3], np.ones(surveys)))


class Walk(NamedTuple):
    """Start from `nodes` outcomes, and solve about `most` at the most. The share `tail` of the
    chance may lie beyond them, and the share `doubt` be unsure between them. The chances must add
    up to 1 within each survey's `slack`. Unless values are `smooth`, none is interpolated."""

    nodes: int
    most: int
    tail: float
    doubt: float
    slack: Floats
    smooth: bool


def summarise(
    n: Floats, outlook: Outlook, walk: Walk, solve: Solve, summary: Callable[[Gaps], Summary]
) -> tuple[Floats, Bools]:
    """`summary`'s results for surveys of sizes n, and whether each passed the checks.

    `solve` gives log chances and values.
    """
    keys = _first_outcomes(n, outlook, walk.nodes) if walk.smooth else _every_outcome(n, outlook)
    kept: Floats = np.empty((3, 0))
    sound = np.zeros(n.size, dtype=bool)
    while keys.size:
        survey, x = np.divmod(keys, _STRIDE)
        table = np.array((keys, *solve(survey.astype(np.intp), x)))
        table = np.concatenate((kept, table), axis=1)
        table = table[:, table[0].argsort()]
        survey, x = np.divmod(table[0], _STRIDE)
        surveys = survey.astype(np.intp)
        gaps = Gaps(Solved(surveys, n[surveys], x, table[1], table[2]))
        found, open_ones = summary(gaps), surveys[gaps.first]
        if not kept.size:
            results = found.results
        results[:, open_ones] = found.results

        # Unseen outcomes count in full, however alike the values of those seen.
        mass_error = gaps.mass_error() / (gaps.total * walk.doubt)[gaps.gap_owner]
        if not walk.smooth:
            mass_error = gaps.most_mass / (gaps.total * walk.tail)[gaps.gap_owner]
        gap_error = np.maximum(found.gap_error, mass_error)
        end_error = np.maximum(found.end_error, gaps.beyond() / walk.tail)
        error = gaps.by_survey(gap_error) + end_error.sum(axis=0)
        whole = np.abs(gaps.log_total) <= walk.slack[open_ones]
        sound[open_ones] = whole & (error <= found.leeway) & np.isfinite(found.results).all(axis=0)

        unsure = (error > 1) & (gaps.last - gaps.first < walk.most)
        kept = table[:, unsure[gaps.owner]]
        keys = np.unique(
            np.append(
                _split(gaps, gap_error * unsure[gaps.gap_owner]), _extend(gaps, end_error * unsure)
            )
        )
    return results, sound


def _every_outcome(n: Floats, outlook: Outlook) -> Floats:
    first = np.maximum(np.floor(outlook.low * n) - 4, 0)
    last = np.minimum(np.ceil(outlook.high * n) + 4, n)
    owner, rank = spread((last - first + 1).astype(np.intp))
    return owner * _STRIDE + first[owner] + rank


def _first_outcomes(n: Floats, outlook: Outlook, nodes: int) -> Floats:
    """Close together in the middle and wide apart in the tails, or all of a small survey."""
    low, centre, high = position(np.array(outlook[:3]) * n, n)
    slope = (n + 1) * n / ((outlook.centre * n + 0.5) * (n - outlook.centre * n + 0.5))
    scale = clip(3 * outlook.std * slope, 1e-9, 2.0)
    start, stop = np.arcsinh((low - centre) / scale), np.arcsinh((high - centre) / scale)
    rank = np.arange(nodes)[:, None]
    x = outcome_at(centre + scale * np.sinh(start + (stop - start) * rank / (nodes - 1)), n)
    x = np.minimum(np.maximum.accumulate(x - rank), n + 1 - nodes) + rank
    small = np.flatnonzero(n < 2 * nodes)  # A second round would cost as much as the rest.
    owner, every = spread(n[small].astype(np.intp) + 1)
    keys = (x + np.arange(n.size) * _STRIDE)[x >= 0]
    return np.union1d(keys, small[owner] * _STRIDE + every)


def _split(gaps: Gaps, error: Floats) -> Floats:
    """New outcomes in the gaps that hold more than their share of the error."""
    fair_share = 0.5 / gaps.by_survey((error > 0) * 1.0)[gaps.gap_owner]
    chosen = np.flatnonzero(error > fair_share)
    added = np.where(error[chosen] > 30, 3, 1)
    which, rank = spread(added)
    left = gaps.left[chosen[which]]
    survey, n, x, *_ = gaps.solved
    u = gaps.u[left] + (gaps.u[left + 1] - gaps.u[left]) * (rank + 1) / (added[which] + 1)
    return survey[left] * _STRIDE + clip(outcome_at(u, n[left]), x[left] + 1, x[left + 1] - 1)


def _extend(gaps: Gaps, error: Floats) -> Floats:
    """New outcomes beyond the ends at which chance remains."""
    side, owner = np.nonzero(error > 0.2)
    end, outwards = np.where(side, gaps.last[owner], gaps.first[owner]), 2 * side - 1
    survey, n, x, *_ = gaps.solved
    u = gaps.u[end] + (gaps.u[end] - gaps.u[end - outwards]) * np.array([[1.3], [3.3]])
    distance = np.maximum(np.abs(outcome_at(u, n[end]) - x[end]), [[1], [2]])
    return (survey[end] * _STRIDE + clip(x[end] + outwards * distance, 0, n[end])).ravel()
