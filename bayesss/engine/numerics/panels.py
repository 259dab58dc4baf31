"""Adaptive tables of log L(z) over t = logit(z), fine wherever z^a (1 - z)^b L(z) has mass.

A panel costs nine evaluations, at Chebyshev points. Their polynomial fills its twelve cells, and
its last coefficients estimate its error (Trefethen, Approximation Theory and Approximation
Practice, 2013). A panel that is too coarse is cut in three around its worst cell.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

from bayesss.engine.accuracy import Accuracy
from bayesss.engine.numerics.arrays import Floats, Ints, picked, run_starts, stacked
from bayesss.engine.numerics.roots import Peak
from bayesss.inputs.ranges import CalculationError

# Tables end at z = 3e-20, beyond which even 1e10 tests leave L constant.
REACH = 45.0
CELLS = 12

# Matrices that turn a panel's nine samples into values and slopes at its cells' edges.
_DEGREE = 8
_NODES = -np.cos(np.pi * np.arange(_DEGREE + 1) / _DEGREE)
_EDGES = np.linspace(-1, 1, CELLS + 1)
_FIT = np.linalg.inv(chebyshev.chebvander(_NODES, _DEGREE))
_VALUES = chebyshev.chebval(_EDGES, _FIT)
_SLOPES = chebyshev.chebval(_EDGES, chebyshev.chebder(_FIT))
_CHORDS = np.array([np.interp(_EDGES, _NODES, unit) for unit in np.eye(_DEGREE + 1)])
_CHORD_SLOPES = np.gradient(_CHORDS, _EDGES, axis=1)
_SECOND_DIFFERENCE, _FOURTH_DIFFERENCE = (
    np.pad(np.diff(np.eye(CELLS + 1), 2 * k), ((0, 0), (k, k)), mode="edge") for k in (1, 2)
)

# In standard deviations: a bell's body, its two flanks, and the rest.
_FIRST_CUTS = np.array([-8, -2.7, 2.7, 8])
# A polynomial that misses by more than this swings wildly, so chords stand in for it.
_MISFIT = 0.05
# Each round cuts the worst spot to a third, and 24 of them reach the precision of t.
_MOST_ROUNDS = 24
_MOST_PANELS = 160


class Panels(NamedTuple):
    """Sorted by `row` and by t. The other fields have the shape (panels, edges).

    `log_mass` is about the log of the integral near each edge. `error` is that of the log
    density read between edges, and `coarseness` that of the log of its integral.
    """

    row: Ints
    t: Floats
    log_likelihood: Floats
    slope: Floats
    log_mass: Floats
    error: Floats
    coarseness: Floats


def log_beta_kernel(a: Floats | float, b: Floats | float, t: Floats) -> Floats:
    """log z^a (1 - z)^b for t = logit(z)."""
    return a * np.minimum(t, 0) - b * np.maximum(t, 0) - (a + b) * np.log1p(np.exp(-np.abs(t)))


def tabulate(
    log_likelihood: Callable[[Ints, Floats], Floats],
    shapes: tuple[float, float],
    guess: Peak,
    noise: Floats,
    accuracy: Accuracy,
) -> Panels:
    """Tabulate `log_likelihood(rows, t)`, for t of shape (panels, nodes), to within its `noise`."""

    def filled(row: Ints, cuts: Floats) -> Panels:
        row = np.repeat(row, cuts.shape[1] - 1)
        left, right = cuts[:, :-1].reshape(-1, 1), cuts[:, 1:].reshape(-1, 1)
        middle, half = (right + left) / 2, (right - left) / 2
        sampled = log_likelihood(row, middle + half * _NODES)
        return _fill(row, sampled, middle, half, shapes, noise[row])

    centre, scale = np.clip(guess.centre, 20 - REACH, REACH - 20), np.clip(guess.scale, 1e-7, 1)
    ends = np.full(centre.size, REACH)
    inner = centre[:, None] + scale[:, None] * _FIRST_CUTS
    panels = filled(np.arange(centre.size), np.column_stack((-ends, inner, ends)))
    for count in range(_MOST_ROUNDS):
        row, fall = panels.row, _fall(panels)
        excess = _excess_error(panels, fall, accuracy)
        cut = (excess.max(axis=1) > 1) & (np.bincount(row)[row] < _MOST_PANELS)
        if not cut.any() or count == _MOST_ROUNDS - 1:
            break
        worst = np.clip(excess[cut].argmax(axis=1), 3, CELLS - 3)[:, None]
        edges = np.clip(worst + np.array([-CELLS, -2, 2, CELLS]), 0, CELLS)
        fresh = filled(row[cut], np.take_along_axis(panels.t[cut], edges, axis=1))
        joined = stacked(picked(panels, ~cut), fresh)
        panels = picked(joined, np.lexsort((joined.t[:, 0], joined.row)))

    # What the caps leave unresolved, such as a density's pole, must hold no mass that matters.
    mass = np.exp(-fall)
    doubtful = mass * np.minimum(panels.error + panels.coarseness, 1) * ~(excess <= 1)
    share = np.bincount(row, doubtful.sum(axis=1)) / np.bincount(row, mass.sum(axis=1))
    if not share.max() <= accuracy.density:
        raise CalculationError("a posterior could not be tabulated finely enough")
    return panels


def _fill(
    row: Ints,
    sampled: Floats,
    middle: Floats,
    half: Floats,
    shapes: tuple[float, float],
    noise: Floats,
) -> Panels:
    top = sampled.max(axis=1, keepdims=True)
    sampled = sampled - top
    # The next coefficients are about 0.6 of the last, or 0.15 of the one before.
    misfit = np.abs(sampled @ _FIT[-2:].T) @ [0.15, 0.6]
    values, slopes = sampled @ _VALUES, sampled @ _SLOPES
    wild = misfit > _MISFIT
    values[wild], slopes[wild] = sampled[wild] @ _CHORDS, sampled[wild] @ _CHORD_SLOPES
    t = middle + half * _EDGES
    log_density = values + log_beta_kernel(*shapes, t)
    # A Hermite cubic errs by Δ⁴ / 384, and `log_cell_integrals` by about (Δ²)² / 4000.
    error = np.abs(log_density @ _FOURTH_DIFFERENCE) / 384 + np.maximum(misfit - noise, 0)[:, None]
    coarseness = (log_density @ _SECOND_DIFFERENCE) ** 2 / 4000
    log_mass = log_density + top + np.log(half)
    return Panels(row, t, values + top, slopes / half, log_mass, error, coarseness)


def _fall(panels: Panels) -> Floats:
    """How far each edge's log mass lies below its row's highest."""
    peak = np.maximum.reduceat(panels.log_mass.max(axis=1), run_starts(panels.row))
    return peak[panels.row, None] - panels.log_mass


def _excess_error(panels: Panels, fall: Floats, accuracy: Accuracy) -> Floats:
    """Each edge's error as a multiple of the error allowed there.

    It is weighted by the root of the mass, since intervals end where the mass is thin.
    """
    excess = np.minimum(panels.error + panels.coarseness, 1) * np.exp(-fall / 2) / accuracy.density
    if accuracy.far_density < np.inf:
        allowed = np.minimum(accuracy.far_density * (1 + fall), _MISFIT / 2)
        excess = np.maximum(excess, panels.error / allowed)
    return excess * (fall < accuracy.depth)
