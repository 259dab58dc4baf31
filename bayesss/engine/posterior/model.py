"""Bayes' rule for the prevalence p of an endless population (Stüger, section 4.3).

    f(p | x) ∝ f(p) E[q^x (1 - q)^(n - x)]

The prior is a Beta on a range, so posteriors are held on z, the position of p in that range.
"""

from dataclasses import dataclass

import numpy as np

from bayesss.engine.accuracy import Accuracy
from bayesss.engine.likelihood.assay import Status, sampling_std
from bayesss.engine.likelihood.pools import PooledTest
from bayesss.engine.numerics.arrays import TINY, Floats, Ints, expit_pair, picked
from bayesss.engine.numerics.panels import REACH, tabulate
from bayesss.engine.numerics.roots import Factor, Peak, find_peak
from bayesss.engine.posterior.beta import BetaDensities
from bayesss.engine.posterior.continuous import Continuous
from bayesss.engine.posterior.protocols import UnitDensities
from bayesss.engine.posterior.tabulated import TabulatedDensities
from bayesss.inputs.distributions import Distribution


@dataclass(frozen=True)
class Model:
    prior: Distribution
    test: PooledTest

    def posteriors(self, positives: Floats, negatives: Floats, accuracy: Accuracy) -> Continuous:
        """After counts that need not be whole."""
        densities = self._densities(positives, negatives, accuracy)
        return Continuous(densities, self.prior.low, self.prior.high, accuracy.length)

    def status(self, z: Floats, rest: Floats) -> Status:
        return self.test.status(*self._prevalence(z, rest))

    def _prevalence(self, z: Floats, rest: Floats) -> tuple[Floats, Floats]:
        return self.prior.low + self.prior.width * z, 1 - self.prior.high + self.prior.width * rest

    def _densities(self, positives: Floats, negatives: Floats, accuracy: Accuracy) -> UnitDensities:
        a, b, assay = self.prior.a, self.prior.b, self.test.assay
        if self.test.perfect and self.prior.width == 1:
            return BetaDensities(a, b, positives, negatives)
        peak = self._locate(positives, negatives)
        quadrature = assay.quadrature(self.status(*bulk(peak)), positives, negatives, accuracy)

        def log_likelihood(rows: Ints, t: Floats) -> Floats:
            status, counts = (
                self.status(*expit_pair(t)),
                (positives[rows, None], negatives[rows, None]),
            )
            return assay.log_likelihood(status, *counts, picked(quadrature, rows), accuracy)

        noise = quadrature.noise(positives + negatives, accuracy)
        return TabulatedDensities(a, b, tabulate(log_likelihood, (a, b), peak, noise, accuracy))

    def _locate(self, positives: Floats, negatives: Floats) -> Peak:
        """Roughly each posterior's peak, which decides how the test is integrated out."""
        prior, assay = self.prior, self.test.assay
        total, sampling_variance = positives + negatives, sampling_std(positives, negatives) ** 2

        def factors(which: Ints, z: Floats, rest: Floats) -> tuple[Factor, Factor]:
            p, not_p = self._prevalence(z, rest)
            status = self.test.status(p, not_p)
            (q, not_q), slope = assay.chances(status), prior.width * self.test.slope(not_p)
            # Doubt about the test acts as if only this share of the data had been seen.
            kept = 1 / (1 + assay.variance(status) / sampling_variance[which])
            return (
                Factor(kept * positives[which], z * slope / q),
                Factor(kept * negatives[which], rest * slope / not_q),
            )

        estimate = self.test.implied_prevalence((positives + 0.5) / (total + 1))
        z = np.clip((estimate - prior.low) / max(prior.width, TINY), 0.001, 0.999)
        a, b = np.full(total.size, prior.a), np.full(total.size, prior.b)
        start = np.log((a + total * z) / (b + total * (1 - z)))
        return find_peak((a, b), factors, start, -REACH, REACH)


def bulk(peak: Peak) -> tuple[Floats, Floats]:
    """z and 1 - z at the peak and three standard deviations to each side, of shape (3, rows)."""
    return expit_pair(peak.centre + np.array([[-3], [0], [3]]) * np.minimum(peak.scale, 3))
