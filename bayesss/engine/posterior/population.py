"""Posteriors of K / N, the share of positives in a finite population itself.

Each subject is infected with the chance p, which has the prior. So K has the prior

    P(K) = C(N, K) E[p^K (1 - p)^(N - K)]

and a sample's outcomes are as likely as in an endless population. Where few values of K are
plausible, P(K) P(x | K) is listed exactly. Where hundreds are, K / N is taken as continuous.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from bayesss.engine.accuracy import Accuracy
from bayesss.engine.likelihood.assay import Status
from bayesss.engine.likelihood.finite_population import MOST_LISTED, FinitePopulation
from bayesss.engine.likelihood.moments import log_moment
from bayesss.engine.numerics.arrays import Floats, Ints, distinct, expit_pair, log_choose, picked
from bayesss.engine.numerics.panels import tabulate
from bayesss.engine.numerics.roots import Peak
from bayesss.engine.posterior.beta import BetaDensities
from bayesss.engine.posterior.continuous import NearlyContinuous
from bayesss.engine.posterior.discrete import Discrete
from bayesss.engine.posterior.mixed import Mixed
from bayesss.engine.posterior.model import Model, bulk
from bayesss.engine.posterior.protocols import Posteriors, UnitDensities
from bayesss.engine.posterior.tabulated import TabulatedDensities

# The posterior chance that a list may leave out: a tenth of the finest tolerance.
_LEFT_OUT = 1e-6
# A count of this mean exceeds the list, 5 standard deviations up, with less than that chance.
_HIGHEST_MEAN = MOST_LISTED - 5 * MOST_LISTED**0.5


@dataclass(frozen=True)
class PopulationModel:
    """`size` subjects, infected as `model` says. Arguments have one entry for each outcome."""

    model: Model
    size: int

    @property
    def small(self) -> bool:
        """Whether every K is listed, whatever the outcome."""
        return self.size <= MOST_LISTED

    @cached_property
    def sampling(self) -> FinitePopulation:
        return FinitePopulation(self.model.test.assay, self.size)

    def posteriors(self, n: Floats, x: Floats, accuracy: Accuracy) -> Posteriors:
        if self.small:
            return self._listed(n, x, self.size, False, accuracy)
        endless, every = self.model.posteriors(x, n - x, accuracy), np.arange(n.size)
        p, std = endless.mean(every), endless.std(every)
        # With a perfect test only the subjects not drawn are in doubt.
        unknown = self.size - n * self.model.test.perfect
        highest = _HIGHEST_MEAN / np.maximum(unknown, 1)
        tails, from_top = endless.log_tails(every, 0, 1 - highest, highest), p > 0.5
        listed = (np.where(from_top, *tails) < np.log(_LEFT_OUT)) | (unknown <= MOST_LISTED)

        parts: list[tuple[Ints, Posteriors]] = []
        for side in (False, True):
            if (rows := every[listed & (from_top == side)]).size:
                parts.append((rows, self._listed(n[rows], x[rows], MOST_LISTED, side, accuracy)))
        if (rows := every[~listed]).size:
            scale = np.hypot(std, np.sqrt(p * (1 - p) / self.size)) / (p * (1 - p))
            guess = Peak(special.logit(p[rows]), scale[rows])
            densities = self._densities(n[rows], x[rows], guess, accuracy)
            parts.append((rows, NearlyContinuous(densities, self.size, accuracy.length)))
        return Mixed(parts, endless.log_evidence)

    def _listed(
        self, n: Floats, x: Floats, most: int, from_top: bool, accuracy: Accuracy
    ) -> Discrete:
        """Over the `most` + 1 lowest, or highest, values of K that are possible."""
        if self.model.test.perfect:
            return self._listed_if_perfect(n, x, most, from_top)
        first = self.size - most if from_top else 0
        infected = range(first, first + most + 1)
        log_prior = self._log_prior(np.array(infected, dtype=float))
        logs = np.empty((n.size, most + 1))
        for size in np.unique(n):
            rows = n == size
            logs[rows] = self.sampling.log_chances(size, x[rows], infected, log_prior, accuracy)
        log_joint = logs + log_prior - log_choose(n, x)[:, None]
        return Discrete(self.size, np.full(n.size, float(first)), log_joint)

    def _listed_if_perfect(self, n: Floats, x: Floats, most: int, from_top: bool) -> Discrete:
        """P(K, x) = C(n, x) C(N - n, K - x) E[p^K (1 - p)^(N - K)]."""
        sizes, group = distinct(n)
        undrawn = self.size - n[sizes, None]
        skipped = np.maximum(undrawn - most, 0) * from_top
        others = skipped + np.arange(min(most, undrawn.max()) + 1)  # K - x, of shape (sizes, K)
        log_ways = np.where(others <= undrawn, log_choose(undrawn, others), -np.inf)[group]
        infected = np.minimum(x[:, None] + others[group], self.size)
        counts, places = np.unique(infected, return_inverse=True)
        log_joint = log_ways + log_moment(self.model.prior, counts, self.size - counts)[places]
        return Discrete(self.size, infected[:, 0], log_joint)

    def _log_prior(self, infected: Floats) -> Floats:
        healthy = self.size - infected
        return log_choose(self.size, infected) + log_moment(self.model.prior, infected, healthy)

    def _densities(self, n: Floats, x: Floats, guess: Peak, accuracy: Accuracy) -> UnitDensities:
        prior, sampling, beta_binomial = (
            self.model.prior,
            self.sampling,
            self.model.prior.width == 1,
        )
        # A beta-binomial P(K) is close to the Beta of its mean and variance. Under any other prior
        # K / N strays past the bounds, in a way that no Beta follows, so P(K) is tabulated too.
        shrink = (self.size - 1) / (self.size + prior.a + prior.b)
        a, b = (prior.a * shrink, prior.b * shrink) if beta_binomial else (1, 1)
        if beta_binomial and self.model.test.perfect:
            factor = 1 - n / self.size  # The finite population correction.
            return BetaDensities(a, b, x / factor, (n - x) / factor)
        quadrature = sampling.quadrature(Status(*bulk(guess)), n, x, accuracy)

        def log_likelihood(rows: Ints, t: Floats) -> Floats:
            share, counts = Status(*expit_pair(t)), (n[rows, None], x[rows, None])
            logs = sampling.matched_log_chance(*counts, share, picked(quadrature, rows), accuracy)
            return logs if beta_binomial else logs + self._log_prior(self.size * share.infected)

        noise = quadrature.noise(self.size + n / sampling.least_factor(n, x), accuracy)
        return TabulatedDensities(a, b, tabulate(log_likelihood, (a, b), guess, noise, accuracy))
