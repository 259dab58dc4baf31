"""The chance of x positives in n tests, given that K of a population of N are infected.

Of the n subjects drawn without replacement, y are infected. The test finds t of those, and the
other x - t positives are false ones among the n - y healthy:

    P(x | K) = Σ_y Hypergeometric(y | N, K, n) Σ_t P(t of y | Se) P(x - t of n - y | 1 - Sp)

This is the model of Cameron and Baldock (1998), with Se and Sp each averaged over its prior.
Every factor is a probability, so nothing can overflow. Its cost grows with K², so for large K
`matched_log_chance` approximates it.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special

from bayesss.engine.accuracy import Accuracy
from bayesss.engine.likelihood.assay import Assay, Quadrature, Status
from bayesss.engine.likelihood.moments import log_moment
from bayesss.engine.numerics.arrays import TINY, Bools, Floats, distinct, log_choose
from bayesss.inputs.distributions import Distribution

# The largest K, or N - K, for the exact sums. One outcome then takes about 0.1 ms.
MOST_LISTED = 512
# The log chance lost for each positive beyond the possible ones. A slope, where -inf would be a
# wall, lets the sum over outcomes find its way to them.
_IMPOSSIBLE = 60
# Counts divided by less than this would drown the likelihood in rounding errors.
_LEAST_FACTOR = 1e-4
# Sums smaller than this may have lost terms to underflow, and are repeated in logarithms.
_UNDERFLOW = 1e-200
# What a herd's test adds to its fitted priors is smooth in K, and computed at this many values.
_MISFIT_POINTS = 24
# Tables are rounded outwards to at least this, so that neighbouring sizes and outcomes share one.
_SMALLEST_BLOCK = 32


@dataclass(frozen=True)
class FinitePopulation:
    """Sampling without replacement from `size` subjects, and then testing with `assay`."""

    assay: Assay
    size: int

    def exact_at(self, share: Floats) -> Bools:
        """Whether `log_chance` is exact at each K / N."""
        rarer = np.rint(np.minimum(share, 1 - share) * self.size)
        return (rarer <= MOST_LISTED) | self.assay.perfect

    def log_chance(self, n: Floats, x: Floats, share: Floats, accuracy: Accuracy) -> Floats:
        """log P(x | K), at one `share` K / N for each outcome."""
        infected = np.rint(share * self.size)
        if self.assay.perfect:
            possible = np.clip(x, infected + n - self.size, infected)
            ways = log_choose(n, possible) + log_choose(self.size - n, infected - possible)
            return ways - log_choose(self.size, infected) - _IMPOSSIBLE * abs(x - possible)
        logs, exact = np.empty(n.size), self.exact_at(share)
        examples, group = distinct(n, infected)
        for first in examples[exact[examples]]:
            rows, only = (
                group == group[first],
                range(int(infected[first]), int(infected[first]) + 1),
            )
            logs[rows] = self.log_chances(n[first], x[rows], only, np.zeros(1), accuracy).ravel()
        if (rows := ~exact).any():
            n, x, p = n[rows, None], x[rows, None], share[rows, None]
            quadrature = self.quadrature(Status(p.T, 1 - p.T), n.ravel(), x.ravel(), accuracy)
            logs[rows] = self.matched_log_chance(
                n, x, Status(p, 1 - p), quadrature, accuracy
            ).ravel()
        return logs

    def log_chances(
        self, n: float, x: Floats, infected: range, log_weight: Floats, accuracy: Accuracy
    ) -> Floats:
        """log P(x | K), of shape (outcomes, infected).

        It is precise wherever it matters to the sum over K with the weights `log_weight`.
        """
        logs = self._summed(n, x, infected, log_weight)
        return logs if self.assay.exact else logs + self._log_misfit(n, x, infected, accuracy)

    def _summed(self, n: float, x: Floats, infected: range, log_weight: Floats) -> Floats:
        if infected[0] + infected[-1] > self.size:  # Count the healthy, who are fewer.
            mirror = FinitePopulation(
                Assay(self.assay.specificity, self.assay.sensitivity), self.size
            )
            healthy = range(self.size - infected[-1], self.size - infected[0] + 1)
            return mirror._summed(n, n - x, healthy, log_weight[::-1])[:, ::-1]
        n = int(n)
        log_drawn = _log_hypergeometric(self.size, n, infected)  # (K, y)
        most = min(n, infected[-1])
        factors = [self._factors(n, int(each), most) for each in x]
        given_drawn = [np.einsum("yt,yt->y", true.value, false.value) for true, false in factors]
        chances = np.array(given_drawn) @ np.exp(log_drawn).T  # (x, K)
        logs = np.log(chances)
        for row in np.flatnonzero(chances @ np.exp(log_weight) < _UNDERFLOW):
            true, false = factors[row]
            log_given_drawn = special.logsumexp(true.log + false.log, axis=1)
            logs[row] = special.logsumexp(log_drawn + log_given_drawn, axis=1)
        return logs

    def matched_log_chance(
        self, n: Floats, x: Floats, share: Status, quadrature: Quadrature, accuracy: Accuracy
    ) -> Floats:
        """About log P(x | K / N = p), of shape (rows, points): x / f is binomial in n / f tests.

        f is the variance of x over a binomial's, at the Se and Sp that x suggests:
        f = 1 - (n / N) p (1 - p) (Se + Sp - 1)² / (q (1 - q)).
        """
        se, sp, (p, rest) = self.assay.sensitivity, self.assay.specificity, share

        def variance_factor(sensitivity: Floats | float, specificity: Floats | float) -> Floats:
            q, not_q = share.chances(sensitivity, specificity)
            explained = p * rest * (sensitivity + specificity - 1) ** 2 / (q * not_q + TINY)
            return np.maximum(1 - n / self.size * explained, self.least_factor(n, x))

        # Se and Sp take up the surprise in x / n in proportion to their parts in its variance.
        q, not_q = self.assay.chances(share)
        sampling = variance_factor(se.mean(), sp.mean()) * q * not_q / (n + TINY)
        surprise = (x / (n + TINY) - q) / (self.assay.variance(share) + sampling + TINY)
        factor = variance_factor(
            np.clip(se.mean() + surprise * p * se.std() ** 2, se.low, se.high),
            np.clip(sp.mean() - surprise * rest * sp.std() ** 2, sp.low, sp.high),
        )
        kernel = self.assay.log_likelihood(
            share, x / factor, (n - x) / factor, quadrature, accuracy
        )
        logs = kernel + log_choose(n / factor, x / factor) - np.log(factor)
        if (se.low == 1) != (sp.low == 1) and (census := n.ravel() == self.size).any():
            logs[census] = self._log_chance_in_census(x[census], self.size * p[census])
        return logs

    def least_factor(self, n: Floats, x: Floats) -> Floats:
        """The f of a perfect test, plus the variance 1/12 that rounding gives x."""
        rounding = 1 / (1 + 12 * (x + 1) * (n - x + 1) / (n + 2))
        return np.maximum(1 - n / self.size * (1 - rounding), _LEAST_FACTOR)

    def quadrature(self, around: Status, n: Floats, x: Floats, accuracy: Accuracy) -> Quadrature:
        """As `Assay.quadrature`, for the sharpest that `matched_log_chance` can be."""
        factor = self.least_factor(n, x)
        return self.assay.quadrature(around, x / factor, (n - x) / factor, accuracy)

    def _log_misfit(self, n: float, x: Floats, infected: range, accuracy: Accuracy) -> Floats:
        """The log of P(x | K) under the test itself, over that under its two priors alone."""
        from scipy.interpolate import CubicSpline  # Slow to import, and needed only here.

        angles = np.arcsin(np.sqrt((np.array(infected) / self.size).clip(1e-12, 1 - 1e-12)))
        few = angles.size <= _MISFIT_POINTS
        knots = angles if few else np.linspace(angles[0], angles[-1], _MISFIT_POINTS)
        counts = np.full(x.size * knots.size, n), np.repeat(x, knots.size)
        p = np.tile(np.sin(knots) ** 2, x.size)[:, None]
        quadrature = self.quadrature(Status(p.T, 1 - p.T), *counts, accuracy)
        at = counts[0][:, None], counts[1][:, None], Status(p, 1 - p), quadrature, accuracy
        alone = FinitePopulation(Assay(self.assay.sensitivity, self.assay.specificity), self.size)
        logs = (self.matched_log_chance(*at) - alone.matched_log_chance(*at)).reshape(x.size, -1)
        return logs if few else CubicSpline(knots, logs, axis=1)(angles)

    def _log_chance_in_census(self, x: Floats, infected: Floats) -> Floats:
        """Exact, for a test that errs one way only. K then stops dead at x, as no binomial does."""
        erring, at_risk, errors = self.assay.specificity, self.size - infected, x - infected
        if erring.low == 1:
            erring, at_risk, errors = self.assay.sensitivity, infected, infected - x
        counted = np.clip(errors, 0, at_risk)
        logs = log_choose(at_risk, counted) + log_moment(erring, at_risk - counted, counted)
        return logs - _IMPOSSIBLE * np.maximum(-errors - 0.5, 0)

    def _factors(self, n: int, x: int, most: int) -> tuple["_Table", "_Table"]:
        """P(t of y | Se) and P(x - t of n - y | 1 - Sp), both of shape (y, t), for y ≤ `most`."""
        found = min(x, most)
        true = _successes(self.assay.sensitivity, True, range(most + 1), range(found + 1))
        healthy, false_positives = range(n - most, n + 1), range(x - found, x + 1)
        false = _successes(self.assay.specificity, False, healthy, false_positives)
        return true, _Table(false.log[::-1, ::-1], false.value[::-1, ::-1])


class _Table(NamedTuple):
    """Probabilities, and their logarithms."""

    log: Floats
    value: Floats


def _log_hypergeometric(population: int, n: int, infected: range) -> Floats:
    """log C(n, y) C(N - n, K - y) / C(N, K), of shape (K, y), for y from 0 to n or the most K."""
    drawn = np.arange(min(n, infected[-1]) + 1.0)
    undrawn = np.arange(infected[-1], infected[0] - drawn.size, -1.0)  # Every K - y, descending.
    possible = (undrawn >= 0) & (undrawn <= population - n)
    log_ways = np.where(possible, log_choose(population - n, undrawn), -np.inf)
    logs = sliding_window_view(log_ways, drawn.size)[::-1] + log_choose(n, drawn)
    logs -= log_choose(population, np.array(infected, dtype=float))[:, None]
    return logs


def _successes(accuracy: Distribution, right: bool, trials: range, counts: range) -> _Table:
    """The chance that the test is `right`, or wrong, in each count of each number of trials."""
    block = max(_SMALLEST_BLOCK, 1 << (len(trials) - 2).bit_length())
    rows, columns = (
        range(each[0] // block * block, -(-each[-1] // block) * block + 1)
        for each in (trials, counts)
    )
    table = _success_table(accuracy, right, rows, columns)
    part = tuple(
        slice(wanted.start - held.start, wanted.stop - held.start)
        for wanted, held in ((trials, rows), (counts, columns))
    )
    return _Table(table.log[part], table.value[part])


# No prior or loss enters these, so all curves of a page and of a drag share them.
@lru_cache(maxsize=12)
def _success_table(accuracy: Distribution, right: bool, trials: range, counts: range) -> _Table:
    """C(m, k) M(k, m - k) of shape (m, k), where M(k, j) = E[C^k (1 - C)^j].

    Only the last row is integrated. M(k, j) = M(k + 1, j) + M(k, j + 1) gives each row before.
    """
    most = trials[-1]
    k = np.arange(counts[0], min(counts[-1] + len(trials), most + 1), dtype=float)
    moments = log_moment(accuracy, *((k, most - k) if right else (most - k, k)))
    logs = np.full((len(trials), len(counts)), -np.inf)
    for row in logs[::-1]:
        row[: moments.size] = moments[: len(counts)]
        moments = np.logaddexp(moments[:-1], moments[1:])
    m, k = np.array(trials, dtype=float)[:, None], np.array(counts, dtype=float)
    failures = np.arange(most - counts[0], trials[0] - counts[-1] - 1, -1).clip(0)  # Every m - k.
    logs -= sliding_window_view(special.gammaln(failures + 1), len(counts))[::-1]
    logs += special.gammaln(m + 1) - special.gammaln(k + 1)
    return _Table(logs, np.exp(logs))
