"""Adaptive tables of log likelihoods over t = logit(z), one table for each row.

A panel costs nine evaluations. Their polynomial fills its twelve cells, and it is cut up until
it is accurate wherever the posterior has mass, whatever its scale or shape.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev

from bayesss.engine.numerics.arrays import Floats, Ints, clip, starts_of
from bayesss.inputs.ranges import CalculationError

REACH = 45.0
CELLS = 12

_DEGREE = 8
_NODES = -np.cos(np.pi * np.arange(_DEGREE + 1) / _DEGREE)
_EDGES = np.linspace(-1, 1, CELLS + 1)
_FIT = np.linalg.inv(chebyshev.chebvander(_NODES, _DEGREE))
_VALUES = chebyshev.chebval(_EDGES, _FIT)
_SLOPES = chebyshev.chebval(_EDGES, chebyshev.chebder(_FIT))
_CHORDS = np.array([np.interp(_EDGES, _NODES, unit) for unit in np.eye(_DEGREE + 1)])
_CHORD_SLOPES = np.gradient(_CHORDS, _EDGES, axis=1)
# Second and fourth differences at each edge, repeated outwards at a panel's ends.
_BEND, _WIGGLE = (
    np.pad(np.diff(np.eye(CELLS + 1), 2 * k), ((0, 0), (k, k)), mode="edge") for k in (1, 2)
)
_FIRST_CUTS = np.array([-8, -2.7, 2.7, 8])
_FIRST_CUTS_LEAN = 0.12
_MISFIT = 0.05
_MOST_ROUNDS = 24
_MOST_PANELS = 160


@dataclass(frozen=True)
class Accuracy:
    """How finely to tabulate.

    `tolerance` bounds the log density's error at the mode; the bound grows as the density
    falls, up to `far_tolerance` per unit of that fall. Below `depth` nothing is refined.
    `nodes` is the order of the quadrature over an uncertain test, and `noise` its error.
    The search for an interval's length stops one step after it is within `solver`.
    `endless` data all but fix the share of positives, which saves one integral.
    """

    tolerance: float
    depth: float
    far_tolerance: float = np.inf
    nodes: int = 15
    noise: float = 1e-3
    solver: float = 1e-4
    endless: bool = False

    def finer(self) -> "Accuracy":
        """For a second try at what failed a check."""
        return replace(
            self,
            tolerance=self.tolerance / 10,
            nodes=2 * self.nodes,
            noise=self.noise / 10,
            solver=self.solver / 10,
            endless=False,
        )


@dataclass(frozen=True)
class Panels:
    """One line for each panel, by row and position; one column for each cell edge."""

    row: Ints
    t: Floats
    log_likelihood: Floats
    slope: Floats


def log_beta_kernel(a: float, b: float, t: Floats) -> Floats:
    """log z^a (1 - z)^b for t = logit(z)."""
    shared = (a + b) * np.log1p(np.exp(-np.abs(t)))
    return a * np.minimum(t, 0) - b * np.maximum(t, 0) - shared


def tabulate(
    log_likelihood: Callable[[Ints, Floats], Floats],
    shapes: tuple[float, float],
    centre: Floats,
    scale: Floats,
    noise: Floats,
    accuracy: Accuracy,
) -> Panels:
    """Tabulate `log_likelihood(rows, t)` under a Beta prior, from a guess at each posterior."""
    row, left, right = _first_panels(centre, scale)
    kept: list[Any] = []
    for count in range(_MOST_ROUNDS):
        half, middle = (right - left)[:, None] / 2, (right + left)[:, None] / 2
        sampled = log_likelihood(row, middle + half * _NODES)
        fresh: list[Any] = [row, *_fill(sampled, middle, half, shapes, noise[row])]
        if kept:
            fresh = [np.concatenate(pair) for pair in zip(kept, fresh, strict=True)]
            order = np.lexsort((fresh[1][:, 0], fresh[0]))
            fresh = [column[order] for column in fresh]
        row, t, values, slopes, log_mass, error, coarseness = fresh
        excess = _excess_error(row, log_mass, error, coarseness, accuracy)
        cut = (excess.max(axis=1) > 1) & (np.bincount(row)[row] < _MOST_PANELS)
        if not cut.any() or count == _MOST_ROUNDS - 1:
            break
        kept = [column[~cut] for column in fresh]
        row, left, right = _cut_around(row[cut], t[cut], excess[cut].argmax(axis=1))
    # What the caps leave unresolved, such as a density's pole, must hold no mass that matters.
    mass = np.exp(log_mass - np.maximum.reduceat(log_mass.max(axis=1), starts_of(row))[row, None])
    unresolved = (mass * np.minimum(error + coarseness, 1) * ~(excess <= 1)).sum(axis=1)
    share = np.bincount(row, unresolved) / np.bincount(row, mass.sum(axis=1))
    if not share.max() <= accuracy.tolerance:
        raise CalculationError("a posterior could not be tabulated finely enough")
    return Panels(row, t, values, slopes)


def _first_panels(centre: Floats, scale: Floats) -> tuple[Ints, Floats, Floats]:
    centre = clip(centre, 20 - REACH, REACH - 20)[:, None]
    scale = clip(scale, 1e-7, 1.0)[:, None]
    # Few positives skew a posterior towards 0 on this scale, few negatives towards 1.
    lean = np.exp(_FIRST_CUTS_LEAN * np.tanh(centre / 2) * scale * _FIRST_CUTS)
    edges = np.empty((centre.size, _FIRST_CUTS.size + 2))
    edges[:, 0], edges[:, -1] = -REACH, REACH
    edges[:, 1:-1] = centre + scale * _FIRST_CUTS * np.minimum(lean, 2)
    return _between(np.arange(centre.size), edges)


def _between(row: Ints, edges: Floats) -> tuple[Ints, Floats, Floats]:
    return np.repeat(row, edges.shape[1] - 1), edges[:, :-1].ravel(), edges[:, 1:].ravel()


def _cut_around(row: Ints, t: Floats, worst: Ints) -> tuple[Ints, Floats, Floats]:
    at = clip(worst[:, None] + [-CELLS, -2, 2, CELLS], [0, 1, 4, CELLS], [0, 8, 11, CELLS])
    return _between(row, np.take_along_axis(t, at, axis=1))


def _fill(
    sampled: Floats, middle: Floats, half: Floats, shapes: tuple[float, float], noise: Floats
) -> list[Floats]:
    """Values and slopes at the cell edges, each edge's log mass, and two error estimates."""
    top = sampled.max(axis=1, keepdims=True)
    sampled = sampled - top
    misfit = np.abs(sampled @ _FIT[-2:].T) @ [0.15, 0.6]
    values, slopes = sampled @ _VALUES, sampled @ _SLOPES
    wild = misfit > _MISFIT
    values[wild], slopes[wild] = sampled[wild] @ _CHORDS, sampled[wild] @ _CHORD_SLOPES
    t = middle + half * _EDGES
    log_density = values + log_beta_kernel(*shapes, t)
    error = np.abs(log_density @ _WIGGLE) / 400 + np.maximum(misfit - noise, 0)[:, None]
    coarseness = (log_density @ _BEND) ** 2 / 4000
    return [t, values + top, slopes / half, log_density + (top + np.log(half)), error, coarseness]


def _excess_error(
    row: Ints, log_mass: Floats, error: Floats, coarseness: Floats, accuracy: Accuracy
) -> Floats:
    """Each edge's error as a multiple of the error allowed there."""
    peak = np.maximum.reduceat(log_mass.max(axis=1), starts_of(row))
    depth = peak[row, None] - log_mass
    excess = np.minimum(error + coarseness, 1) * np.exp(-depth / 2) / accuracy.tolerance
    if accuracy.far_tolerance < np.inf:
        allowed = np.minimum(accuracy.far_tolerance * (1 + depth), _MISFIT / 2)
        excess = np.maximum(excess, error / allowed)
    return excess * (depth < accuracy.depth)
