"""Posteriors without a closed form: a Beta prior times a tabulated likelihood.

Densities and partial moments are all held as logarithms, which are smooth in t = logit(z) and
do not underflow, and are read between cell edges by cubic Hermite interpolation.
"""

from functools import cached_property

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Bools, Floats, Ints, clip, split_logit, spread, starts_of
from bayesss.engine.numerics.panels import CELLS, REACH, Panels, log_beta_kernel
from bayesss.engine.posterior.protocols import DENSITY

_ROW_SPACING = 4 * REACH
# The slope that a density may have beside its peak, where a moment never turns.
_PEAK_SLOPE = 4
_TAILS = np.array([1e-6, 1e-3, 0.03, 0.2, 0.5])


class TabulatedBatch:
    def __init__(self, shapes: tuple[float, float], panels: Panels, log_concave: Bools) -> None:
        a, b = self._shapes = shapes
        self.size = log_concave.size
        self.log_concave = log_concave
        self._panels = panels
        self._row, self._rank = spread(np.bincount(panels.row))
        self._first = starts_of(panels.row)
        self._step = (panels.t[:, -1:] - panels.t[:, :1]) / CELLS
        self._z, self._rest = split_logit(panels.t)

        self._log_density = panels.log_likelihood + log_beta_kernel(a, b, panels.t)
        peak = np.maximum.reduceat(self._log_density.max(axis=1), self._first)
        self._log_density -= peak[self._row, None]
        self._slope = panels.slope + a * self._rest - b * self._z
        self._log_cells = _log_integrals(self._log_density, self._slope, self._step)
        log_total = np.log(self._total(self._log_cells, self._log_density))
        self._log_density -= log_total[self._row, None]
        self._log_cells -= log_total[self._row, None]
        self._log_norm = peak + log_total
        self.log_evidence = self._log_norm - special.betaln(a, b)
        self._moments: dict[int, tuple[Floats, Floats]] = {}
        self._cubics: dict[int, Floats] = {}

    @cached_property
    def mean(self) -> Floats:
        # E[z] / (E[z] + E[1 - z]) is as precise near 1 as near 0.
        means = []
        for value, slope in ((self._z, self._rest), (self._rest, -self._z)):
            log_integrand = self._log_density + np.log(value)
            log_cells = _log_integrals(log_integrand, self._slope + slope, self._step)
            means.append(self._total(log_cells, log_integrand))
        return np.minimum(means[0] / sum(means), 1 - 1e-15)

    @cached_property
    def std(self) -> Floats:
        """Rough: it only places the solver's first guesses."""
        offset = (self._z[:, 1:] + self._z[:, :-1]) / 2 - self.mean[self._row, None]
        return np.sqrt(np.bincount(self._row, (np.exp(self._log_cells) * offset**2).sum(axis=1)))

    def landmarks(self, rows: Ints) -> Floats:
        log_cdf = np.maximum(self._moment(0)[0], -REACH)
        keys = np.maximum.accumulate((self._both_rows[:, None] * _ROW_SPACING + log_cdf).ravel())
        wanted = np.array((rows, rows + self.size))[..., None] * _ROW_SPACING + np.log(_TAILS)
        edges = self._both(self._panels.t, -1).ravel()
        lower, upper = edges[np.minimum(np.searchsorted(keys, wanted), edges.size - 1)]
        return np.hstack((lower, -upper[:, :-1]))

    def tail(self, order: int, rows: Ints, z: Floats, rest: Floats) -> tuple[Floats, Floats]:
        log_z, log_rest = np.log(z), np.log(rest)
        t = log_z - log_rest
        inside = clip(t, -REACH, REACH - 1e-6)
        panel = np.searchsorted(self._keys, rows * _ROW_SPACING + inside, side="right") - 1
        left, step = self._geometry[0][panel], self._geometry[1][panel]
        position = (inside - left) / step
        cell = clip(position.astype(np.intp), 0, CELLS - 1)
        y = position - cell
        c0, c1, c2, c3 = self._cubic(order).take(panel * CELLS + cell, axis=1)
        value = c0 + y * (c1 + y * (c2 + y * c3))
        slope = (c1 + y * (2 * c2 + 3 * y * c3)) / step

        # Beyond the table the likelihood is constant and the prior a power of z.
        a = self._first_shape[rows]
        if order == DENSITY:
            b = sum(self._shapes) - a
            value += (a - 1) * log_z + (b - 1) * log_rest
            return value, slope * (t == inside) + (a - 1) * rest - (b - 1) * z
        beyond = np.minimum(t - inside, 0)
        return value + (a + order) * beyond, np.where(beyond < 0, a + order, slope)

    def _total(self, log_cells: Floats, log_integrand: Floats) -> Floats:
        a, b = self._shapes
        beyond = np.exp(log_integrand[self._first, 0]) / a
        beyond += np.exp(log_integrand[np.roll(self._first, -1) - 1, -1]) / b
        return np.bincount(self._row, np.exp(log_cells).sum(axis=1)) + beyond

    @cached_property
    def _mirror(self) -> Ints:
        """The panel that takes each panel's place when its row is reversed."""
        last = np.roll(self._first, -1) - 1
        return last[self._row] % self._row.size - self._rank

    def _both(self, table: Floats, sign: float = 1) -> Floats:
        """A table followed by that of the mirror images."""
        return np.concatenate((table, sign * table[self._mirror, ::-1]))

    @cached_property
    def _both_rows(self) -> Ints:
        return np.concatenate((self._row, self._row + self.size))

    @cached_property
    def _first_shape(self) -> Floats:
        return np.repeat(self._shapes, self.size)

    @cached_property
    def _geometry(self) -> tuple[Floats, Floats]:
        return self._both(self._panels.t[:, ::CELLS], -1)[:, 0], self._both(self._step)[:, 0]

    @cached_property
    def _keys(self) -> Floats:
        return self._both_rows * _ROW_SPACING + (self._geometry[0] - 1e-10)

    def _cubic(self, order: int) -> Floats:
        """Each cell's four coefficients."""
        if order not in self._cubics:
            if order == DENSITY:
                values = self._both(self._panels.log_likelihood - self._log_norm[self._row, None])
                slopes = self._both(self._panels.slope, -1)
            else:
                values, slopes = self._moment(order)
            slopes = slopes * self._geometry[1][:, None]
            rise, leaving, arriving = np.diff(values), slopes[:, :-1], slopes[:, 1:]
            # Fritsch and Carlson's bounds keep a cubic from overshooting in unresolved far tails.
            turn = _PEAK_SLOPE * (order == DENSITY)
            least, most = np.minimum(3 * rise, 0) - turn, np.maximum(3 * rise, 0) + turn
            leaving, arriving = clip(leaving, least, most), clip(arriving, least, most)
            cubic = leaving + arriving - 2 * rise
            columns = values[:, :-1], leaving, rise - leaving - cubic, cubic
            self._cubics[order] = np.array(columns).reshape(4, -1)
        return self._cubics[order]

    def _moment(self, order: int) -> tuple[Floats, Floats]:
        """A log partial moment and its slope at every edge: the integral of the one before."""
        if order in self._moments:
            return self._moments[order]
        if order == 0:
            log_integrand, log_cells = self._both(self._log_density), self._both(self._log_cells)
        else:
            values, slopes = self._moment(order - 1)
            log_integrand = values + self._both(np.log(order * self._z * self._rest))
            slopes = slopes + self._both(self._rest - self._z, -1)
            log_cells = _log_integrals(log_integrand, slopes, self._geometry[1][:, None])

        first = np.concatenate((self._first, self._first + self._row.size))
        rank = np.concatenate((self._rank, self._rank))
        steps = np.empty_like(log_integrand)
        steps[:, 1:] = log_cells
        top = log_cells.max(axis=1)
        before = np.full((2 * self.size, rank.max() + 2), -np.inf)
        before[:, 0] = log_integrand[first, 0] - np.log(self._first_shape + order)
        before[self._both_rows, rank + 1] = top + np.log(np.exp(log_cells - top[:, None]).sum(1))
        steps[:, 0] = _log_cumsum(before)[self._both_rows, rank]
        values = _log_cumsum(steps)
        self._moments[order] = values, np.exp(np.minimum(log_integrand - values, 40))
        return self._moments[order]


def _log_cumsum(log_terms: Floats) -> Floats:
    """`np.logaddexp.accumulate` along rows, which is used only where plain sums underflow."""
    top = log_terms.max(axis=1, keepdims=True)
    sums = np.log(np.exp(np.maximum(log_terms - top, -700)).cumsum(axis=1)) + top
    deep = log_terms[:, 0] - top[:, 0] < -650
    sums[deep] = np.logaddexp.accumulate(log_terms[deep], axis=1)
    return sums


def _log_integrals(log_values: Floats, slopes: Floats, step: Floats) -> Floats:
    """The log integral over each cell: exact for an exponential, corrected for curvature."""
    slopes = slopes * step
    rise = np.diff(log_values)
    steepness = np.maximum(np.abs(rise), 1e-3)
    captured = -np.expm1(-steepness)
    bow = (2 / captured - 1 - 2 / steepness) / steepness  # the mean of y(1 - y) in the cell
    bulge = (slopes[:, :-1] - slopes[:, 1:]) / 2 * bow
    twist = (slopes[:, :-1] + slopes[:, 1:] - 2 * rise) * rise * bow * bow
    correction = clip(bulge + bulge * bulge / 10 - 0.3 * twist, -1, 1)
    chord = log_values[:, :-1] + (rise + steepness) / 2 + np.log(captured / steepness * step)
    return chord + correction
