"""Posteriors without a closed form: a Beta prior times a tabulated likelihood.

The lower partial moments are repeated integrals of the density:

    M_0(z) = ∫ f,    M_k(z) = E[(z - Z)^k; Z < z] = k ∫ M_(k-1),    both from 0 to z

All are held as logarithms, which are smooth in t = logit(z) and do not underflow, and are read
between the cells' edges by cubics. Tables have the shape (panels, edges). Beyond them the
likelihood is constant, so the density is a power of z.
"""

from functools import cached_property

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Floats, Ints, expit_pair, run_starts, runs_of
from bayesss.engine.numerics.interpolation import hermite_cubics, log_cell_integrals
from bayesss.engine.numerics.panels import CELLS, REACH, Panels, log_beta_kernel
from bayesss.engine.numerics.roots import Tangent
from bayesss.engine.posterior.protocols import DENSITY

# Rows lie this far apart on one sorted axis, so that one search finds a place in any of them.
_ROW_SPACING = 4 * REACH
# The slope, per cell, that a density may have beside its peak. A moment never turns.
_PEAK_SLOPE = 4
# The tail probabilities of the landmarks.
_TAILS = np.array([1e-6, 1e-3, 0.03, 0.2, 0.5])


class TabulatedDensities:
    def __init__(self, a: float, b: float, panels: Panels) -> None:
        counts = np.bincount(panels.row)
        row, rank = runs_of(counts)
        mirror = (np.cumsum(counts) - 1)[row] - rank

        def with_mirror_images(table: Floats, sign: int) -> Floats:
            return np.concatenate((table, sign * table[mirror, ::-1]))

        self.size = counts.size
        self._row, self._rank = np.append(row, row + self.size), np.tile(rank, 2)
        self._first = run_starts(self._row)
        self._a, self._b = np.repeat([a, b], self.size), np.repeat([b, a], self.size)
        self._t = with_mirror_images(panels.t, -1)
        self._z, self._rest = expit_pair(self._t)
        self._step = (self._t[:, -1:] - self._t[:, :1]) / CELLS
        self._keys = self._row * _ROW_SPACING + (self._t[:, 0] - 1e-10)

        # The density of t, scaled first by its peak and then by its integral.
        log_density = panels.log_likelihood + log_beta_kernel(a, b, panels.t)
        peak = np.maximum.reduceat(log_density.max(axis=1), run_starts(row))
        self._log_density = with_mirror_images(log_density - peak[row, None], 1)
        self._likelihood_slope = with_mirror_images(panels.slope, -1)
        prior_slope = self._a[self._row, None] * self._rest - self._b[self._row, None] * self._z
        self._slope = self._likelihood_slope + prior_slope
        log_total = np.log(self._integrals(self._log_density, self._slope))
        self._log_density -= log_total[self._row, None]
        log_norm = peak + log_total[: self.size]
        self._log_likelihood = with_mirror_images(panels.log_likelihood - log_norm[row, None], 1)
        self.log_evidence = log_norm - special.betaln(a, b)
        self._tables: dict[int, Tangent] = {}
        self._cubics: dict[int, Floats] = {}

    @cached_property
    def mean(self) -> Floats:
        means = self._integrals(self._log_density + np.log(self._z), self._slope + self._rest)
        own, mirrored = means.reshape(2, -1)
        return np.minimum(own / (own + mirrored), 1 - 1e-15)  # As precise near 1 as near 0.

    @cached_property
    def std(self) -> Floats:
        """Rough: it only places first guesses."""
        own = slice(self._row.size // 2)
        row, z = self._row[own], self._z[own]
        mass = np.diff(np.exp(self._moment_table(0).value[own]))
        offset = (z[:, 1:] + z[:, :-1]) / 2 - self.mean[row, None]
        return np.sqrt(np.bincount(row, (np.abs(mass) * offset**2).sum(axis=1)))

    def landmarks(self, rows: Ints) -> Floats:
        log_cdf = np.maximum(self._moment_table(0).value, -REACH)
        keys = np.maximum.accumulate((self._row[:, None] * _ROW_SPACING + log_cdf).ravel())
        wanted = np.array((rows, rows + self.size))[..., None] * _ROW_SPACING + np.log(_TAILS)
        lower, upper = self._t.ravel()[np.minimum(np.searchsorted(keys, wanted), keys.size - 1)]
        return np.hstack((lower, -upper[:, :-1]))

    def log_moment(self, order: int, rows: Ints, z: Floats, rest: Floats) -> Tangent:
        log_z, log_rest = np.log(z), np.log(rest)
        t = log_z - log_rest
        inside = np.clip(t, -REACH, REACH - 1e-6)
        panel = np.searchsorted(self._keys, rows * _ROW_SPACING + inside, side="right") - 1
        step = self._step[panel, 0]
        position = (inside - self._t[panel, 0]) / step
        cell = np.clip(position.astype(np.intp), 0, CELLS - 1)
        y = position - cell
        c0, c1, c2, c3 = self._cubics_of(order).take(panel * CELLS + cell, axis=1)
        value = c0 + y * (c1 + y * (c2 + y * c3))
        slope = (c1 + y * (2 * c2 + 3 * y * c3)) / step

        a, b = self._a[rows], self._b[rows]
        if order == DENSITY:  # The cubics hold the likelihood alone.
            value += (a - 1) * log_z + (b - 1) * log_rest
            return Tangent(value, slope * (t == inside) + (a - 1) * rest - (b - 1) * z)
        beyond = np.minimum(t - inside, 0)
        return Tangent(value + (a + order) * beyond, np.where(beyond < 0, a + order, slope))

    def _log_cells(self, logs: Floats, slopes: Floats) -> Floats:
        """The log integral over t of each cell."""
        return log_cell_integrals(logs, slopes * self._step) + np.log(self._step)

    def _integrals(self, logs: Floats, slopes: Floats) -> Floats:
        """Over all t, for each row."""
        last = np.append(self._first[1:], self._row.size) - 1
        beyond = np.exp(logs[self._first, 0]) / self._a + np.exp(logs[last, -1]) / self._b
        return np.bincount(self._row, np.exp(self._log_cells(logs, slopes)).sum(axis=1)) + beyond

    def _cubics_of(self, order: int) -> Floats:
        if order not in self._cubics:
            if order == DENSITY:
                values, slopes, turn = self._log_likelihood, self._likelihood_slope, _PEAK_SLOPE
            else:
                (values, slopes), turn = self._moment_table(order), 0
            self._cubics[order] = hermite_cubics(values, slopes * self._step, turn)
        return self._cubics[order]

    def _moment_table(self, order: int) -> Tangent:
        """log M_order and its slope in t, at every edge."""
        if order in self._tables:
            return self._tables[order]
        integrand = Tangent(self._log_density, self._slope)
        if order:  # With dz = z (1 - z) dt.
            logs, slopes = self._moment_table(order - 1)
            log_jacobian = np.log(order * self._z * self._rest)
            integrand = Tangent(logs + log_jacobian, slopes + self._rest - self._z)
        within = np.logaddexp.accumulate(self._log_cells(*integrand), axis=1)
        # What lies before each panel: the part beyond the table, and the row's earlier panels.
        parts = np.full((2 * self.size, self._rank.max() + 2), -np.inf)
        parts[:, 0] = integrand.value[self._first, 0] - np.log(self._a + order)
        parts[self._row, self._rank + 1] = within[:, -1]
        before = np.logaddexp.accumulate(parts, axis=1)[self._row, self._rank, None]
        logs = np.hstack((before, np.logaddexp(before, within)))
        self._tables[order] = Tangent(logs, np.exp(np.minimum(integrand.value - logs, 40)))
        return self._tables[order]
