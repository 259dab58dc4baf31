"""The one solver for loss-optimal intervals, on any batch.

An interval of length d in [0, 1] is placed by s = log(room below it / room above it), which
keeps both ends precise near 0 and 1. It is optimal where the paper's condition holds: the
partial moment one order below the loss's is `ratio` times as large below as above.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import TINY, Floats, Ints, clip, split_logit, starts_of
from bayesss.engine.numerics.roots import find_upcrossing
from bayesss.engine.posterior.protocols import Batch

EDGE = 680.0

_TIE = 1e-9
_CLOSER_LOOKS = 2


@dataclass(frozen=True)
class Problems:
    """For each problem, a row of the batch and a loss ratio."""

    batch: Batch
    power: int
    rows: Ints
    log_ratio: Floats

    def pick(self, which: Ints) -> "Problems":
        return Problems(self.batch, self.power, self.rows[which], self.log_ratio[which])

    def tails(self, order: int, s: Floats, length: Floats) -> tuple[Floats, Floats, Floats]:
        """Below and above each interval: the log partial moment, its slope, and the room."""
        room = np.array(split_logit(s)) * (1 - length) + TINY
        rows = np.array((self.rows, self.rows + self.batch.size))
        return *self.batch.tail(order, rows, room, room[::-1] + length), room

    def log_miss(self, s: Floats, length: Floats) -> Floats:
        """log(1 - coverage)."""
        return np.minimum(np.logaddexp(*self.tails(0, s, length)[0]), 0)

    def condition(self, s: Floats, length: Floats) -> tuple[Floats, Floats, Floats]:
        """The optimality condition on a log scale, and the two ends' shares of its slope in s."""
        value, slope, room = self.tails(self.power - 1, s, length)
        slope = slope * room[::-1] / ((room[::-1] + length) * (1 - length))
        return value[0] - value[1] - self.log_ratio, slope[0], slope[1]


def place(problems: Problems, length: Floats, start: Floats | None = None) -> Floats:
    """Where the interval of each `length` (below 1) has the least expected loss."""
    if start is None:
        start = _around(special.logit(problems.batch.mean[problems.rows]), length)
    if problems.power:
        return _settle(problems, length, start, -EDGE, EDGE)

    # Constant loss need not be convex: collect every local minimum, then compare them.
    unique = problems.batch.log_concave[problems.rows]
    parts = [
        _brackets(problems, length, np.flatnonzero(chosen), scan)
        for chosen, scan in ((unique, False), (~unique, True))
        if chosen.any()
    ]
    owner, low, high = (np.concatenate(column) for column in zip(*parts, strict=True))
    s, inner = low.copy(), low < high
    open_ones = owner[inner]
    s[inner] = _settle(
        problems.pick(open_ones), length[open_ones], start[open_ones], low[inner], high[inner]
    )
    log_loss = np.zeros_like(s)
    rivals = np.bincount(owner)[owner] > 1
    if rivals.any():
        compared = problems.pick(owner[rivals])
        below, above = compared.tails(0, s[rivals], length[owner[rivals]])[0]
        log_loss[rivals] = np.logaddexp(below, above + compared.log_ratio) + _TIE * np.sign(
            s[rivals]
        )
    order = np.lexsort((s, log_loss, owner))
    return s[order[starts_of(owner[order])]]


def shortest(problems: Problems, coverage: Floats, tolerance: float) -> Floats:
    """The length of the shortest optimal interval that has each `coverage`."""
    batch, rows = problems.batch, problems.rows
    goal = np.log(-np.log1p(-coverage))
    guess = -2 * special.ndtri((1 - coverage) / 2) * batch.std[rows]
    start = special.logit(clip(guess, 1e-12, 0.9))
    centre = special.logit(batch.mean[rows])
    # Each placement starts from the last one, moved along its tangent.
    last_w, last_s = start.copy(), _around(centre, special.expit(start))
    tangent = np.zeros_like(start)

    def surplus(which: Ints, w: Floats) -> tuple[Floats, Floats]:
        chosen, (length, spare) = problems.pick(which), split_logit(w)
        moved = last_s[which] + tangent[which] * clip(w - last_w[which], -1, 1)
        s = place(chosen, length, moved)
        _, lower_slope, upper_slope = chosen.condition(s, length)
        log_tails, slopes, room = chosen.tails(0, s, length)
        # How fast the log of the room on each side shrinks as the interval grows.
        shrinking = np.array((upper_slope, lower_slope)) / (lower_slope + upper_slope) / room
        shrinking[:, np.abs(s) >= EDGE] = 1 / spare[np.abs(s) >= EDGE]
        tails = np.exp(log_tails)
        miss = np.minimum(tails.sum(axis=0), 1)
        fall = (tails * slopes * shrinking / (room[::-1] + length)).sum(axis=0) * length * spare
        last_w[which] = w
        last_s[which] = np.where(np.abs(s) < EDGE, s, _around(centre[which], length))
        tangent[which] = np.nan_to_num((shrinking[1] - shrinking[0]) * length * spare)
        return np.log(-np.log(miss)) - goal[which], fall / (miss * -np.log(miss))

    w = find_upcrossing(surplus, start, -60.0, 30.0, tolerance=tolerance, resolution=1e-7)
    return special.expit(w)


def _around(centre: Floats, length: Floats) -> Floats:
    """The placement whose ends are equally far from `centre` on the logit scale."""
    odds = np.exp(2 * centre)
    root = np.sqrt((length * (1 - odds)) ** 2 + 4 * odds)
    return 2 * centre + np.log(
        (length * odds + 2 - length + root) / (length + odds * (2 - length) + root)
    )


def _settle(
    problems: Problems, length: Floats, start: Floats, low: Floats | float, high: Floats | float
) -> Floats:
    def condition(which: Ints, s: Floats) -> tuple[Floats, Floats]:
        value, lower_slope, upper_slope = problems.pick(which).condition(s, length[which])
        return value, lower_slope + upper_slope

    return find_upcrossing(condition, start, low, high, tolerance=1e-4, step_tolerance=1e-3)


def _brackets(
    problems: Problems, length: Floats, which: Ints, scan: bool
) -> tuple[Ints, Floats, Floats]:
    """Bracket the local minima of the constant loss. One on a boundary has low = high."""
    batch, rows = problems.batch, problems.rows[which]
    grid = np.tile([-EDGE, EDGE], (which.size, 1))
    if scan:  # Each end in turn on each landmark, so that neither passes a peak unseen.
        (z, rest), width = split_logit(batch.landmarks(rows)), length[which, None]
        odds = np.hstack((z / np.maximum(rest - width, 0), np.maximum(z - width, 0) / rest))
        grid = np.sort(np.hstack((grid, clip(np.log(odds), -EDGE, EDGE))), axis=1)
    found = []
    for depth in range(_CLOSER_LOOKS + 1):
        repeated = np.repeat(which, grid.shape[1])
        value, lower, upper = problems.pick(repeated).condition(grid.ravel(), length[repeated])
        value, slope = value.reshape(grid.shape) + _TIE, (lower + upper).reshape(grid.shape)
        rising = value > 0
        if not depth:
            line, side = np.nonzero(rising[:, [0, -1]] == [True, False])
            found.append((which[line], grid[line, -side], grid[line, -side]))
        line, column = np.nonzero(rising[:, 1:] & ~rising[:, :-1])
        found.append((which[line], grid[line, column], grid[line, column + 1]))
        if not scan:
            break
        # A cell may hide a pair of roots if the tangents at both its ends head for 0 within it.
        run, width = -value / slope, np.diff(grid)
        hiding = (run[:, :-1] > 0) & (run[:, 1:] < 0) & (run[:, :-1] - run[:, 1:] < 2 * width)
        line, column = np.nonzero(hiding & (rising[:, 1:] == rising[:, :-1]))
        if not line.size:
            break
        low, high = np.arcsinh((grid[line, column], grid[line, column + 1]))
        which, grid = which[line], np.sinh(np.linspace(low, high, 8).T)
    return tuple(np.concatenate(column) for column in zip(*found, strict=True))  # type: ignore[return-value]
