"""Ways to sum up the values of a survey's outcomes, each with the error that its gaps leave."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayesss.engine.accuracy import JUMP
from bayesss.engine.numerics.arrays import Bools, Floats, Ints
from bayesss.engine.numerics.roots import Tangent, find_upcrossing
from bayesss.engine.sizing.outcome_grid import OutcomeGrid


class Summary(NamedTuple):
    """`results` has the shape (lines, surveys). Errors are multiples of the error aimed at.

    Where more outcomes cannot be afforded, `leeway` such multiples still keep the tolerance.
    """

    results: Floats
    gap_error: Floats
    end_error: Floats | float = 0.0
    leeway: Floats | float = 1.0


class Tolerance(NamedTuple):
    aimed: Floats
    accepted: Floats


class Chance(NamedTuple):
    """A chance that is a sawtooth in n, since whole outcomes enter and leave it.

    `envelope` is continuous, through the bottoms of the teeth. `tooth` stays the same along one.
    """

    value: Floats
    envelope: Floats
    tooth: Floats


def mean(
    grid: OutcomeGrid, natural: Callable[[Floats], Floats], tolerance: Callable[[Floats], Tolerance]
) -> Summary:
    """Σ m(x) natural(value(x)), for an increasing function of values on a log-like scale."""
    low, high = np.sort(grid.value[[grid.left, grid.left + 1]], axis=0)
    solved, inner = natural(grid.value), natural(np.clip(grid.inner.value, low - 1, high + 1))
    average = grid.sum(grid.chance * solved, (grid.inner.mass * inner).sum(axis=0)) / grid.total

    # A gap errs by its values, and by its mass times their distance from the average.
    least, most, doubted = natural(np.array((low, high, high - grid.inner.value_error)))
    around = average[grid.gap_owner]
    steepness = np.minimum(np.log(most / least), 8) * (most > around)
    distance = np.maximum(most - around, around - least)
    error = grid.most_mass * (most - doubted) + grid.mass_error(steepness) * distance
    aimed, accepted = tolerance(average)
    end_error = grid.beyond() * (np.maximum.reduceat(solved, grid.first) + average) / aimed
    gap_error = error / (aimed * grid.total)[grid.gap_owner]
    return Summary(average[None], gap_error, end_error, accepted / aimed)


def chance(grid: OutcomeGrid, tolerance: float, grain: float) -> Summary:
    """The lines of `Chance` for a value of at least 0.

    A value may differ from its neighbours by `grain`, however alike they are.
    """
    x, value, passes = grid.x, grid.value, grid.value >= 0
    passing = grid.mass * passes[grid.left]
    error = grid.mass_error() + grid.most_mass * _may_change_sign(grid, grain)

    # At each change of sign: its place, the last outcome before it, and the chance of the
    # outcome beside it that passes.
    before = np.flatnonzero(grid.has_next & (passes[1:] != passes[:-1]))
    falling = passes[before]
    root = x[before] + value[before] / (value[before] - value[before + 1])
    last, edge_chance = x[before], grid.chance[before + ~falling]
    if (in_gap := x[before + 1] - last > 1).any():
        gaps, down = np.searchsorted(grid.left, before[in_gap]), falling[in_gap]
        root[in_gap], unsure = _roots(grid, gaps, down, grain)
        count = np.clip(np.floor(root[in_gap]) - last[in_gap], 0, grid.count[gaps])
        lower_part = grid.stand_ins(gaps, last[in_gap], count).mass.sum(axis=0)
        passing[gaps] = np.where(down, lower_part, grid.mass[gaps] - lower_part)
        last[in_gap] += count
        (edge_chance[in_gap],) = grid.at(gaps, (last[in_gap] + ~down)[None]).mass
        doubtful = np.where(unsure < grid.count[gaps], unsure * edge_chance[in_gap], np.inf)
        error[gaps] = grid.mass_error()[gaps] + np.minimum(doubtful, grid.most_mass[gaps])

    surveys, owner = grid.first.size, grid.owner[before]
    total = grid.sum(grid.chance * passes, passing)
    barely = np.where(falling, last + 1 - root, root - last)
    envelope = total - np.bincount(owner, barely * edge_chance, surveys)
    # Any number that tells the cutoffs apart, counted from the nearer end, names the tooth.
    name = np.sqrt(np.minimum(last, grid.n[before] - last) + 1 + falling / 3)
    matters = edge_chance > 1e-3 * tolerance * grid.total[owner]
    tooth = np.bincount(owner, name * matters, surveys)
    lines = np.array((*np.clip(np.array((total, envelope)) / grid.total, 0, 1), tooth))
    return Summary(lines, error / (tolerance * grid.total)[grid.gap_owner])


def quantile(grid: OutcomeGrid, level: float, tolerance: float) -> Summary:
    """Where the chance of at most x reaches `level`, as a real x between whole ones."""
    following = np.zeros(grid.x.size)
    following[grid.left] = grid.mass
    share, own = np.array((grid.chance + following, grid.chance)) / grid.total[grid.owner]
    reached = np.cumsum(share)  # Each survey's shares add up to 1, so one sum serves all.
    levels = np.arange(grid.first.size) + level
    at = np.minimum(np.searchsorted(reached, levels), grid.last)
    wanted = levels - (reached - share)[at]
    x = grid.x[at] - 1 + wanted / own[at]
    if (in_gap := (wanted > own[at]) & (following[at] > 0)).any():
        gaps, after = np.searchsorted(grid.left, at[in_gap]), grid.x[at[in_gap]]
        mass = ((wanted - own[at]) * grid.total)[in_gap]

        def surplus(which: Ints, count: Floats) -> Tangent:
            """Linear between whole counts, with the next outcome's chance for its slope."""
            whole = np.floor(count)
            (slope,) = grid.at(gaps[which], (after[which] + whole + 1)[None]).mass
            before = grid.stand_ins(gaps[which], after[which], whole).mass.sum(axis=0)
            return Tangent(before + (count - whole) * slope - mass[which], slope)

        most = grid.count[gaps]
        start = most * mass / grid.mass[gaps]
        x[in_gap] = after + find_upcrossing(
            surplus, start, 0.0, most, tolerance=np.inf, step_tolerance=1e-3, resolution=1e-3
        )
    gap_error = grid.mass_error() / (tolerance * grid.total)[grid.gap_owner]
    return Summary(x[None], gap_error, grid.beyond() / tolerance)


def log_total(grid: OutcomeGrid, tolerance: float) -> Summary:
    """The log of the sum of the chances, which is 0 unless they are approximate."""
    error = grid.mass_error() / (tolerance * grid.total)[grid.gap_owner]
    return Summary(grid.log_total[None], error)


def least(grid: OutcomeGrid) -> Summary:
    """The lowest value: about right in size, and certain in sign."""
    lowest = np.minimum.reduceat(grid.value, grid.first)
    unsure = _may_change_sign(grid, 0) & (lowest >= 0)[grid.gap_owner]
    np.minimum.at(lowest, grid.gap_owner, grid.inner.value.min(axis=0) + grid.inner.value_error)
    return Summary(lowest[None], unsure * 2.0)


def _may_change_sign(grid: OutcomeGrid, grain: float) -> Bools:
    """Whether a gap's values come near 0, allowing for their bulge between the four points."""
    start, end, inner = grid.value[grid.left], grid.value[grid.left + 1], grid.inner.value
    bulge = np.abs(inner[1:3].sum(axis=0) - start - end) / 2
    nearest = (inner * np.where(start < 0, -1, 1)).min(axis=0)
    return nearest < 0.2 * bulge + 3 * grid.inner.value_error + grain


def _roots(grid: OutcomeGrid, gaps: Ints, falling: Bools, grain: float) -> tuple[Floats, Floats]:
    """Where the value changes sign in each gap, and how many outcomes may lie on either side."""
    left, sign, width = grid.left[gaps], np.where(falling, -1, 1), grid.count[gaps] + 1

    def equations(which: Ints, offset: Floats) -> Tangent:
        step = 1e-5 * width[which]
        x = grid.x[left[which]] + offset + np.array([[0], [1]]) * step
        here, further = grid.at(gaps[which], x).value * sign[which]
        return Tangent(here, (further - here) / step)

    chord = (grid.value[left + 1] - grid.value[left]) / width
    start = -grid.value[left] / chord
    offset = find_upcrossing(
        equations, start, 0.0, width, tolerance=np.inf, step_tolerance=0.05, resolution=1e-3
    )
    slope = np.minimum(np.abs(equations(np.arange(gaps.size), offset).slope), np.abs(chord))
    reach = (JUMP * grid.inner.value_error[gaps] + grain) / slope + 1e-3
    earliest, latest = np.floor(np.clip(offset + np.array([[-1], [1]]) * reach, 0, width - 0.5))
    return grid.x[left] + offset, latest - earliest
