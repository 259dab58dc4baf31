"""Local polynomials through unevenly spaced points, and cubics through values and slopes."""

from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import Floats, Ints

STENCIL = 7


class Interpolated(NamedTuple):
    """`values` has the shape (curves, points, gaps), and `error` the shape (curves, gaps)."""

    values: Floats
    error: Floats


class LocalPolynomials:
    """For each gap after the point `left`, Newton's polynomial through the seven points around it.

    `curves` has the shape (curves, points), over the positions `u`. Only the points from each
    gap's `first` to its `last` are used. The last term estimates the error.
    """

    def __init__(self, u: Floats, curves: Floats, left: Ints, first: Ints, last: Ints) -> None:
        latest = last + 1 - STENCIL
        start = np.clip(left - 2, first, latest)
        self._knots = u[start + np.arange(STENCIL - 1)[:, None]]
        self._coefficients = np.empty((STENCIL, len(curves), left.size))
        differences = curves
        for order in range(STENCIL if left.size else 0):
            if order:
                differences = np.diff(differences) / (u[order:] - u[:-order])
            self._coefficients[order] = differences[:, start]
        # One last term can vanish by chance, even across a jump. Its neighbour then does not.
        beside = np.where(start < latest, start + 1, np.maximum(start - 1, first))
        self._roughness = np.abs(differences[:, [start, beside]]).max(axis=1)

    def at(self, gaps: Ints | slice, u: Floats) -> Interpolated:
        """At positions `u` of shape (points, gaps)."""
        basis = (u - self._knots[:, None, gaps]).cumprod(axis=0)
        terms = self._coefficients[:, :, None, gaps]
        values = terms[0] + (terms[1:] * basis[:, None]).sum(axis=0)
        return Interpolated(values, self._roughness[:, gaps] * np.abs(basis[-1]).max(axis=0))


def hermite_cubics(values: Floats, slopes: Floats, turn: float) -> Floats:
    """The coefficients of 1, y, y² and y³ for y in [0, 1] across each cell, of shape (4, cells).

    Both arguments have the shape (panels, edges), with slopes per cell. Slopes are held within
    `turn` of Fritsch and Carlson's (1980) bounds, under which a cubic cannot overshoot.
    """
    rise = np.diff(values)
    least, most = np.minimum(3 * rise, 0) - turn, np.maximum(3 * rise, 0) + turn
    leaving, arriving = np.clip(slopes[:, :-1], least, most), np.clip(slopes[:, 1:], least, most)
    cubic = leaving + arriving - 2 * rise
    return np.array((values[:, :-1], leaving, rise - leaving - cubic, cubic)).reshape(4, -1)


def log_cell_integrals(logs: Floats, slopes: Floats) -> Floats:
    """log ∫ exp(g) dy over each cell, for the cubic g through `logs` and `slopes` as above.

    The chord of g is integrated exactly. What g adds to it is y (1 - y) (bulge + twist (1 - 2y)),
    whose first two cumulants under the chord's density give the correction.
    """
    rise = np.diff(logs)
    steepness = np.maximum(np.abs(rise), 1e-3)  # Below that, the next two lines would cancel.
    captured = -np.expm1(-steepness)
    bow = (2 / captured - 1 - 2 / steepness) / steepness  # E[y (1 - y)]
    mean = (slopes[:, :-1] - slopes[:, 1:]) / 2 * bow
    twist = (slopes[:, :-1] + slopes[:, 1:] - 2 * rise) * rise * bow**2
    correction = np.clip(mean + mean**2 / 10 - 0.3 * twist, -1, 1)
    return logs[:, :-1] + (rise + steepness) / 2 + np.log(captured / steepness) + correction
