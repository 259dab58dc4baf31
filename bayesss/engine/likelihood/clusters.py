"""Tests taken in clusters of m, whose results correlate by the ICC.

A cluster's count is beta-binomial with the mean q and the concentration 1 / ICC - 1, and the total
x of n tests is their convolution. Its likelihood L(q) is computed as the one beta-binomial with the
total's variance, made exact at x = 0 and x = n. Where the clusters are worth few tests, that is
corrected by the convolution itself.

The rest of the engine works on binomial kernels. So L is replaced by the kernel c q^α (1 - q)^β
that leaves a Beta belief about q with the same evidence, E[log q] and E[log(1 - q)] as L does: one
step of expectation propagation (Minka, 2001). α and β are the counts that the clusters are worth.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import fft, special

from bayesss.engine.numerics.arrays import TINY, Floats, Ints, distinct, expit_pair, log_choose
from bayesss.engine.numerics.interpolation import hermite_cubics
from bayesss.engine.numerics.quadrature import peak_rule
from bayesss.engine.numerics.roots import Peak, Tangent, find_upcrossing

# They give the two means to about 1e-6.
_NODES = 28
# A belief worth more than this many times the data would only amplify that error.
_SUREST = 30
# Keeps the shapes finite and above 0 at an ICC near 0 or at 1.
_CONCENTRATIONS = (1e-6, 1e10)
# The largest n that is convolved. Beyond it there are clusters or tests enough for one curve.
_MOST_CONVOLVED = 20_000
# Above it, a cluster's shapes are below 1 at every q.
_LUMPY_ICC = 0.5
# As n / design effect passes from the first to the second, the correction fades out. It then moves
# a coverage by under 0.2 points, and would need a finer grid.
_CORRECTED = (80, 120)
# That grid: even steps of arcsin √q, which are 0.8 standard deviations of such data, and one
# mirrored point beyond each end.
_GRID_STEP = np.pi / 2 / 44
_GRID = np.sin((np.arange(-1, 45) + 0.5) * _GRID_STEP)[:, None] ** 2
# The convolution's rounding errors lie far below this chance.
_CONVOLVED_FLOOR = 1e-11


class EffectiveCounts(NamedTuple):
    """P(x | q) is about exp(log_scale) q^positives (1 - q)^negatives."""

    positives: Floats
    negatives: Floats
    log_scale: Floats


@dataclass(frozen=True)
class Clusters:
    """All clusters are full but the last."""

    size: int
    icc: float

    def design_effect(self, n: Floats) -> Floats:
        """The variance of the total over a binomial's: 1 + (m - 1) ICC if all are full."""
        rest = n % self.size
        pairs = (n - rest) * (self.size - 1) + rest * (rest - 1)
        return 1 + self.icc * pairs / np.maximum(n, 1)

    def lumpy(self, n: Floats) -> bool:
        """Whether most clusters are all alike, so that totals favour multiples of their size."""
        return self.size > 1 and self.icc > _LUMPY_ICC and bool((n <= _MOST_CONVOLVED).any())

    def effective_counts(
        self, n: Floats, x: Floats, mean: Floats, concentration: Floats
    ) -> EffectiveCounts:
        """Under the belief that q has this `mean`, and is as sure as a Beta of this a + b."""
        effect = self.design_effect(n)
        if (effect == 1).all():
            return EffectiveCounts(x, n - x, log_choose(n, x))
        mean = np.clip(mean, 1e-12, 1 - 1e-12) * np.ones(n.size)
        surest = _SUREST * (n / effect + 1 / np.minimum(mean, 1 - mean))
        a, b = np.minimum(concentration, surest) * np.array((mean, 1 - mean))
        t, weights = peak_rule(self._peak(n, x, a, b), a + (x > 0), b + (x < n), _NODES)
        q, not_q = expit_pair(t)
        log_joint = a * np.log(q) + b * np.log(not_q) + self._log_one_curve(n, x, q, not_q)
        log_joint += self._log_ratio(n, x, q)
        joint = np.exp(log_joint - (top := log_joint.max(axis=0))) * weights
        total = joint.sum(axis=0)
        after_a, after_b = _nearest_beta(q, not_q, joint / total)
        # With no positives the kernel must not vanish at q = 0, so the mean alone is matched.
        kept = np.select([x == 0, x == n], [a / after_a, b / after_b], 1)
        positives = np.maximum(kept * after_a - a, 0) * (x > 0)
        negatives = np.maximum(kept * after_b - b, 0) * (x < n)
        log_scale = top + np.log(total) - special.betaln(a + positives, b + negatives)
        return EffectiveCounts(positives, negatives, log_scale)

    def log_correction(self, n: Floats, x: Floats, q: Floats, counts: EffectiveCounts) -> Floats:
        """The log of the exact convolution at q, over what the effective counts give there."""
        logs = counts.log_scale + special.xlogy(counts.positives, q)
        approximate = np.exp(logs + special.xlog1py(counts.negatives, -q))
        exact = approximate.copy()
        examples, group = distinct(q, n)
        for size in np.unique(n[(n <= _MOST_CONVOLVED) & (n > 0)]):
            rows, own = n == size, examples[n[examples] == size]
            chances = self._convolution(int(size), q[own, None])
            exact[rows] = chances[group[rows] - group[own[0]], x[rows].astype(np.intp)]
        return np.log((exact + _CONVOLVED_FLOOR) / (approximate + _CONVOLVED_FLOOR))

    @property
    def _concentration(self) -> float:
        return float(np.clip(1 / self.icc - 1, *_CONCENTRATIONS))

    def _convolution(self, n: int, q: Floats) -> Floats:
        """P(x | q) of shape (q, x), for q of shape (q, 1)."""
        q, length = np.clip(q, TINY, 1 - 1e-16), fft.next_fast_len(n + 1, real=True)
        transform = np.ones(1)
        for size, number in ((self.size, n // self.size), (n % self.size, 1)):
            counts = np.arange(size + 1.0)
            logs = _log_beta_binomial(size, counts, q, 1 - q, self._concentration)
            transform = transform * fft.rfft(np.exp(logs), length) ** number
        return np.maximum(fft.irfft(transform, length), 0)

    def _total_concentration(self, n: Floats) -> Floats:
        """The beta-binomial whose variance is `effect` times the binomial's has a + b equal to:"""
        effect = self.design_effect(n)
        least, most = _CONCENTRATIONS
        return np.clip((n - effect) / (effect - 1 + TINY), least, most + 100 * n)

    def _log_one_curve(self, n: Floats, x: Floats, q: Floats, not_q: Floats) -> Floats:
        whole, rest = np.divmod(n, self.size)
        both, total = np.array((not_q, q)), self._total_concentration(n)
        # That no test is positive, and that all are.
        exact = whole * _log_all(self.size, both, self._concentration)
        exact += _log_all(rest, both, self._concentration)
        one_curve = _log_beta_binomial(n, x, q, not_q, total)
        log_between = _log_neither(exact) - _log_neither(_log_all(n, both, total))
        none, every = exact
        return np.select([x == 0, x == n], [none, every], one_curve + log_between)

    def _log_ratio(self, n: Floats, x: Floats, q: Floats) -> Floats:
        """Of the convolution to the one curve, for q of shape (nodes, outcomes)."""
        weight = np.interp(n / self.design_effect(n), _CORRECTED, (1, 0))
        corrected, logs = (weight > 0) & (n > self.size) & (n <= _MOST_CONVOLVED), np.zeros_like(q)
        if not corrected.any():
            return logs
        n, x, q = n[corrected], x[corrected], q[:, corrected]
        exact = np.empty((_GRID.size, n.size))
        for size in np.unique(n):
            exact[:, n == size] = self._convolution(int(size), _GRID)[:, x[n == size].astype(int)]
        one_curve = np.exp(self._log_one_curve(n, x, _GRID, 1 - _GRID))
        table = np.log((exact + _CONVOLVED_FLOOR) / (one_curve + _CONVOLVED_FLOOR)).T
        cell, y = np.divmod(np.arcsin(np.sqrt(q)) / _GRID_STEP + 0.5, 1)
        cells = np.arange(n.size) * (_GRID.size - 1) + cell.astype(int)
        c0, c1, c2, c3 = hermite_cubics(table, np.gradient(table, axis=1), np.inf)[:, cells]
        logs[:, corrected] = weight[corrected] * (c0 + y * (c1 + y * (c2 + y * c3)))
        return logs

    def _peak(self, n: Floats, x: Floats, a: Floats, b: Floats) -> Peak:
        """Of Beta(a, b) times the one beta-binomial. Its slope is that of a kernel whose counts
        are the expected numbers of tables in a Chinese restaurant process."""
        concentration, scale = self._total_concentration(n), np.empty(n.size)

        def balance(which: Ints, t: Floats) -> Tangent:
            step = 1e-3
            q, not_q = expit_pair(t + np.array([[0], [step]]))
            up, down = (
                shape * (special.digamma(shape + count) - special.digamma(shape))
                for shape, count in (
                    (q * concentration[which], x[which]),
                    (not_q * concentration[which], (n - x)[which]),
                )
            )
            rising, falling = (a[which] + up) * not_q, (b[which] + down) * q
            here, further = np.log(falling / rising)
            slope = (further - here) / step
            scale[which] = 1 / np.sqrt(slope * (rising + falling).mean(axis=0) / 2)
            return Tangent(here / (slope * scale[which]), 1 / scale[which])

        effect = self.design_effect(n)
        start = np.log((a + x / effect) / (b + (n - x) / effect))
        return Peak(find_upcrossing(balance, start, -60, 60, tolerance=0.01), scale)


def _nearest_beta(q: Floats, not_q: Floats, mass: Floats) -> tuple[Floats, Floats]:
    """The shapes with the same E[log q] and E[log(1 - q)] as `mass`, of shape (nodes, rows)."""
    mean, not_mean = (mass * q).sum(axis=0), (mass * not_q).sum(axis=0)
    offset = np.where(mean < 0.5, q - mean, not_mean - not_q)
    shapes = np.array((mean, not_mean)) * (mean * not_mean / (mass * offset**2).sum(axis=0) - 1)
    wanted = (mass * np.log((q, not_q))).sum(axis=1)
    for _ in range(3):  # Newton's method from the moments' shapes, which are within a few tenths.
        error = special.digamma(shapes) - special.digamma(shapes.sum(axis=0)) - wanted
        shared = special.zeta(2, shapes.sum(axis=0))  # The trigamma function.
        own = special.zeta(2, shapes) - shared
        step = (own[::-1] * error + shared * error[::-1]) / (own.prod(axis=0) - shared**2)
        shapes = shapes * np.exp(-np.clip(step / shapes, -1, 1))
    a, b = shapes
    return a, b


def _log_beta_binomial(
    n: Floats | int, x: Floats, q: Floats, not_q: Floats, total: Floats | float
) -> Floats:
    a, b = q * total, not_q * total
    return log_choose(n, x) + special.betaln(a + x, b + (n - x)) - special.betaln(a, b)


def _log_all(n: Floats | int, chance: Floats, total: Floats | float) -> Floats:
    """That all of n beta-binomial trials succeed."""
    own = special.gammaln(chance * total + n) - special.gammaln(chance * total)
    return own - (special.gammaln(total + n) - special.gammaln(total))


def _log_neither(logs: Floats) -> Floats:
    """That neither of two exclusive events happens. The floor hides rounding where one is sure."""
    return np.log(np.maximum(1 - np.exp(logs).sum(axis=0), 1e-7))
