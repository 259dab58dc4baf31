"""The one solver for loss-optimal intervals under a density on [0, 1] (Stüger, section 3).

The expected loss of [l, u] is M_r(l) + ratio M*_r(u), for the lower and upper partial moments of
the loss's power r. At a fixed length it is stationary where

    M_(r-1)(l) = ratio M*_(r-1)(u),    with the density for M_(-1)

An interval is placed by s = log(room below it / room above it), which keeps both ends precise
near 0 and 1, and makes the log of that condition nearly linear.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import TINY, Floats, Ints, expit_pair, run_starts
from bayesss.engine.numerics.roots import Tangent, find_upcrossing
from bayesss.engine.posterior.protocols import Choices, UnitDensities

# The placement of an interval that touches 1. exp(-680) is still a normal float.
EDGE = 680.0

# Log losses this close are a tie, which goes to the lower interval.
_TIE = 1e-9
# How often a scan's cell that may hide two roots is scanned again, and at how many points.
_CLOSER_LOOKS, _CLOSER_POINTS = 2, 8


class _Sides(NamedTuple):
    """Below and above each interval, so of shape (2, intervals).

    `elasticity` is the slope of the log moment in the log of the room on its side.
    """

    log_moment: Floats
    elasticity: Floats
    room: Floats


@dataclass(frozen=True)
class IntervalSolver:
    densities: UnitDensities
    choices: Choices

    def placement(self, length: Floats, start: Floats | None = None) -> Floats:
        """The s at which the interval of each `length` (below 1) has the least expected loss."""
        if start is None:
            start = self._centred(length)
        if self.choices.power:  # The loss is convex.
            return self._stationary(length, start, -EDGE, EDGE)

        # Constant loss is not: find every local minimum, and compare them.
        owner, low, high = self._brackets(length)
        s, inner = low.copy(), low < high
        which = owner[inner]
        s[inner] = self._pick(which)._stationary(
            length[which], start[which], low[inner], high[inner]
        )
        log_loss = np.zeros_like(s)
        if (rivals := np.bincount(owner)[owner] > 1).any():
            compared = self._pick(owner[rivals])
            below, above = compared._sides(0, s[rivals], length[owner[rivals]]).log_moment
            log_loss[rivals] = np.logaddexp(below, above + compared.choices.log_ratio)
        order = np.lexsort((s, log_loss + _TIE * np.sign(s), owner))
        return s[order[run_starts(owner[order])]]

    def log_miss(self, s: Floats, length: Floats) -> Floats:
        """log(1 - coverage)."""
        return np.minimum(np.logaddexp(*self._sides(0, s, length).log_moment), 0)

    def shortest_length(self, coverage: Floats, tolerance: float) -> Floats:
        """Solves log(-log miss) for w = logit(length). For a bell that is nearly linear."""
        goal = np.log(-np.log1p(-coverage))
        normal = -2 * special.ndtri((1 - coverage) / 2) * self.densities.std[self.choices.rows]

        def surplus(which: Ints, w: Floats) -> Tangent:
            solver, (length, spare) = self._pick(which), expit_pair(w)
            s = solver.placement(length)
            tails, balance = solver._sides(0, s, length), solver._balance(s, length)
            # As the interval grows, the log of each room shrinks so as to keep the balance.
            yielding = balance.elasticity[::-1]
            shrinking = np.where(
                np.abs(s) < EDGE, yielding / (yielding * tails.room).sum(0), 1 / spare
            )
            miss = np.minimum(np.exp(tails.log_moment).sum(axis=0), 1)
            fall = (np.exp(tails.log_moment) * tails.elasticity * shrinking).sum(axis=0)
            slope = fall * length * spare / (miss * -np.log(miss))
            return Tangent(np.log(-np.log(miss)) - goal[which], slope)

        start = special.logit(np.clip(normal, 1e-12, 0.9))
        w = find_upcrossing(surplus, start, -60.0, 30.0, tolerance=tolerance, resolution=1e-7)
        return special.expit(w)

    def _pick(self, which: Ints) -> "IntervalSolver":
        return IntervalSolver(self.densities, self.choices.pick(which))

    def _sides(self, order: int, s: Floats, length: Floats) -> _Sides:
        room = np.array(expit_pair(s)) * (1 - length) + TINY
        rows = np.array((self.choices.rows, self.choices.rows + self.densities.size))
        rest = room[::-1] + length
        log_moment, slope = self.densities.log_moment(order, rows, room, rest)
        return _Sides(log_moment, slope / rest, room)

    def _balance(self, s: Floats, length: Floats) -> _Sides:
        return self._sides(self.choices.power - 1, s, length)

    def _condition(self, s: Floats, length: Floats) -> Tangent:
        """The log of the ratio of the condition's two sides. Where positive, the loss rises."""
        (below, above), elasticity, room = self._balance(s, length)
        slope = (elasticity * room[::-1]).sum(axis=0) / (1 - length)
        return Tangent(below - above - self.choices.log_ratio, slope)

    def _centred(self, length: Floats) -> Floats:
        """The placement whose ends are equally far from the mean on the logit scale."""
        centre = special.logit(self.densities.mean[self.choices.rows])
        odds = np.exp(2 * centre)
        root = np.sqrt((length * (1 - odds)) ** 2 + 4 * odds)
        below, above = length * odds + 2 - length + root, length + odds * (2 - length) + root
        return 2 * centre + np.log(below / above)

    def _stationary(
        self, length: Floats, start: Floats, low: Floats | float, high: Floats | float
    ) -> Floats:
        def condition(which: Ints, s: Floats) -> Tangent:
            return self._pick(which)._condition(s, length[which])

        return find_upcrossing(condition, start, low, high, tolerance=1e-4, step_tolerance=1e-3)

    def _brackets(self, length: Floats) -> tuple[Ints, Floats, Floats]:
        """Whose each local minimum is, and the s below and above it. On a boundary they agree."""
        # Each end in turn is put on each landmark, so that neither passes a peak unseen.
        (z, rest), width = expit_pair(self.densities.landmarks(self.choices.rows)), length[:, None]
        odds = np.hstack((z / np.maximum(rest - width, 0), np.maximum(z - width, 0) / rest))
        odds = np.column_stack((np.zeros_like(length), np.sort(odds), np.full_like(length, np.inf)))
        which, grid = np.arange(length.size), np.clip(np.log(odds), -EDGE, EDGE)
        found = []
        for look in range(_CLOSER_LOOKS + 1):
            repeated = np.repeat(which, grid.shape[1])
            condition = self._pick(repeated)._condition(grid.ravel(), length[repeated])
            value, slope = np.reshape(condition, (2, *grid.shape))
            rising = value + _TIE > 0
            if not look:
                line, side = np.nonzero(rising[:, [0, -1]] == [True, False])
                found.append((which[line], grid[line, -side], grid[line, -side]))
            line, column = np.nonzero(rising[:, 1:] & ~rising[:, :-1])
            found.append((which[line], grid[line, column], grid[line, column + 1]))
            # A cell may hide a pair of roots if the tangents at both its ends head for 0 within it.
            run = -(value + _TIE) / slope
            hiding = (run[:, :-1] > 0) & (run[:, 1:] < 0) & (-np.diff(run) < 2 * np.diff(grid))
            line, column = np.nonzero(hiding & (rising[:, 1:] == rising[:, :-1]))
            if not line.size:
                break
            low, high = np.arcsinh((grid[line, column], grid[line, column + 1]))
            which, grid = which[line], np.sinh(np.linspace(low, high, _CLOSER_POINTS).T)
        owner, low, high = (np.concatenate(column) for column in zip(*found, strict=True))
        return owner, low, high
