"""Ways to sum up a survey's outcomes, each with the gaps that it is unsure of."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Bools, Floats, Ints, clip
from bayesss.engine.numerics.roots import find_upcrossing
from bayesss.engine.sizing.outcome_grid import Gaps

# The polynomial's last term understates the error at a jump by about this much.
JUMP = 12


class Summary(NamedTuple):
    """Lines of results by survey, and errors as multiples of the error aimed at.

    Where more outcomes cannot be afforded, `leeway` such multiples still keep the tolerance.
    """

    results: Floats
    gap_error: Floats
    end_error: Floats
    leeway: Floats | float = 1.0


def mean(
    gaps: Gaps,
    natural: Callable[[Floats], Floats],
    tolerance: Callable[[Floats], tuple[Floats, Floats]],
) -> Summary:
    """The expectation of `natural(value)`, an increasing function.

    `tolerance` gives the error to aim at and the one to accept.
    """
    value, left, owner = gaps.solved.value, gaps.left, gaps.gap_owner
    low, high = np.minimum(value[left], value[left + 1]), np.maximum(value[left], value[left + 1])
    solved, inner = natural(value), natural(clip(gaps.inner_value, low - 1, high + 1))
    total = np.add.reduceat(gaps.chance * solved, gaps.first)
    average = (total + gaps.by_survey((gaps.inner_mass * inner).sum(axis=0))) / gaps.total

    least, most, doubted = natural(np.array((low, high, high - gaps.value_doubt)))
    offset = np.maximum(most - average[owner], average[owner] - least)
    steepness = np.minimum(np.log(most / least), 8) * (most > average[owner])
    error = gaps.most_mass * (most - doubted) + gaps.mass_error(steepness) * offset
    allowed, accepted = tolerance(average)
    at_stake = np.maximum.reduceat(solved, gaps.first) + average
    gap_error = error / (allowed * gaps.total)[owner]
    return Summary(average[None], gap_error, gaps.beyond() * at_stake / allowed, accepted / allowed)


def share(gaps: Gaps, tolerance: float, grain: float = 0) -> Summary:
    """The chance of a value of at least 0. It is a sawtooth in n, so two more lines follow.

    One is a continuous lower envelope through the bottoms of the teeth. The other is a
    signature that stays the same along one tooth. A value may differ from its neighbours by
    `grain`, however alike they are.
    """
    solved, left = gaps.solved, gaps.left
    passes = solved.value >= 0
    passing = gaps.mass * passes[left]
    error = gaps.mass_error() + gaps.most_mass * _may_change_sign(gaps, grain)

    before = np.flatnonzero(gaps.joined & (passes[1:] != passes[:-1]))
    falling = passes[before]
    root = solved.x[before] + solved.value[before] / (
        solved.value[before] - solved.value[before + 1]
    )
    edge_chance = gaps.chance[before + ~falling]
    cutoff = solved.x[before]
    inside = solved.x[before + 1] - cutoff > 1
    if inside.any():
        crossed, down = np.searchsorted(left, before[inside]), falling[inside]
        root[inside], unsure = _roots(gaps, crossed, down, grain)
        start = cutoff[inside]
        count = clip(np.floor(root[inside]) - start, 0, gaps.count[crossed])
        lower_part = gaps.sum(crossed, start, count)[0].sum(axis=0)
        passing[crossed] = np.where(down, lower_part, gaps.mass[crossed] - lower_part)
        cutoff[inside] += count
        edge_chance[inside] = gaps.at(crossed, (cutoff[inside] + ~down)[None])[0][0]
        doubtful = np.minimum(unsure * edge_chance[inside], gaps.most_mass[crossed])
        doubtful = np.where(unsure < gaps.count[crossed], doubtful, gaps.most_mass[crossed])
        error[crossed] = gaps.mass_error()[crossed] + doubtful

    surveys, owner = gaps.first.size, gaps.owner[before]
    chance = np.add.reduceat(gaps.chance * passes, gaps.first) + gaps.by_survey(passing)
    barely = np.where(falling, cutoff + 1 - root, root - cutoff)
    envelope = chance - np.bincount(owner, barely * edge_chance, surveys)
    from_end = np.minimum(cutoff, solved.n[before] - cutoff) + 1
    matters = edge_chance > 1e-3 * tolerance * gaps.total[owner]
    signature = np.bincount(owner, np.sqrt(from_end + falling / 3) * matters, surveys)
    results = np.array((*clip(np.array((chance, envelope)) / gaps.total, 0, 1), signature))
    allowed = (tolerance * gaps.total)[gaps.gap_owner]
    return Summary(results, error / allowed, gaps.beyond() / tolerance)


def log_total(gaps: Gaps, tolerance: float) -> Summary:
    """The log of the sum of the chances, which is 0 unless they are approximate."""
    error = gaps.mass_error() / (tolerance * gaps.total)[gaps.gap_owner]
    return Summary(gaps.log_total[None], error, gaps.beyond() / tolerance)


def least(gaps: Gaps) -> Summary:
    """The lowest value: about right in size, and certain in sign."""
    lowest = np.minimum.reduceat(gaps.solved.value, gaps.first)
    unsure = _may_change_sign(gaps) & (lowest >= 0)[gaps.gap_owner]
    np.minimum.at(lowest, gaps.gap_owner, gaps.inner_value.min(axis=0) + gaps.value_doubt)
    return Summary(lowest[None], unsure * 2.0, np.zeros((2, lowest.size)))


def _may_change_sign(gaps: Gaps, grain: float = 0) -> Bools:
    start, end = gaps.solved.value[gaps.left], gaps.solved.value[gaps.left + 1]
    inner = gaps.inner_value
    bulge = np.abs(inner[1] + inner[2] - start - end) / 2
    nearest = (inner * np.where(start < 0, -1, 1)).min(axis=0)
    return nearest < 0.2 * bulge + 3 * gaps.value_doubt + grain


def _roots(gaps: Gaps, crossed: Ints, falling: Bools, grain: float) -> tuple[Floats, Floats]:
    """Where the value changes sign in each gap, and how many outcomes may lie on either side."""
    x, value, left = gaps.solved.x, gaps.solved.value, gaps.left[crossed]
    sign, width = np.where(falling, -1, 1), x[left + 1] - x[left]

    def equations(which: Ints, t: Floats) -> tuple[Floats, Floats]:
        at = x[left[which]] + t + np.array([[0], [1e-5]]) * width[which]
        here, further = gaps.at(crossed[which], at)[1] * sign[which]
        return here, (further - here) / (1e-5 * width[which])

    rise = value[left + 1] - value[left]
    start = -value[left] / rise * width
    t = find_upcrossing(
        equations, start, 0.0, width, tolerance=np.inf, step_tolerance=0.05, resolution=1e-3
    )
    slope = np.minimum(np.abs(equations(np.arange(t.size), t)[1]), np.abs(rise) / width)
    reach = (JUMP * gaps.value_doubt[crossed] + grain) / slope + 1e-3
    unsure = np.floor(np.minimum(t + reach, width - 0.5)) - np.floor(np.maximum(t - reach, 0))
    return x[left] + t, np.maximum(unsure, 0)
