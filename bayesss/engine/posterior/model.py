"""From a prior, a test and counts to a batch of posteriors."""

from dataclasses import dataclass

import numpy as np

from bayesss.engine.likelihood.assay import ON_RIDGE, Assay
from bayesss.engine.numerics.arrays import Floats, Ints, clip, split_logit
from bayesss.engine.numerics.panels import REACH, Accuracy, tabulate
from bayesss.engine.numerics.roots import find_peak
from bayesss.engine.posterior.beta import BetaBatch
from bayesss.engine.posterior.continuous import Continuous
from bayesss.engine.posterior.protocols import Batch
from bayesss.engine.posterior.tabulated import TabulatedBatch
from bayesss.inputs.distributions import Distribution, Uniform

_NEVER = 1e-30


@dataclass(frozen=True)
class Model:
    """Batches live on z in [0, 1], the position of the prevalence in the prior's range."""

    prior: Distribution
    assay: Assay
    pool_size: int = 1

    @property
    def perfect(self) -> bool:
        """Whether each result is one subject's true state."""
        return self.assay.perfect and self.pool_size == 1

    def status(self, z: Floats, rest: Floats) -> tuple[Floats, Floats]:
        """The chances that a sample, or a pool, is truly positive and truly negative."""
        prior = self.prior
        return self._pooled(prior.low + prior.width * z, 1 - prior.high + prior.width * rest)

    def status_at(self, prevalence: Floats) -> tuple[Floats, Floats]:
        return self._pooled(prevalence, 1 - prevalence)

    def _pooled(self, infected: Floats, free: Floats) -> tuple[Floats, Floats]:
        if self.pool_size > 1:
            log_free = self.pool_size * np.where(infected < 0.5, np.log1p(-infected), np.log(free))
            # The floor is approached smoothly, since a kink would attract refinement.
            return -np.expm1(log_free) + _NEVER, np.exp(log_free) + _NEVER ** (1 + 7 * self._sure)
        return infected + _NEVER, free + _NEVER

    @property
    def _sure(self) -> bool:
        """Whether a negative result rules out infection, so that tiny chances still count."""
        return self.assay.sensitivity.low == 1 and not self.assay.uncertain

    def update(self, positives: Floats, negatives: Floats, accuracy: Accuracy) -> Batch:
        """The posteriors after counts that need not be whole."""
        prior, assay = self.prior, self.assay
        if self.perfect and prior.width == 1:
            return BetaBatch(prior.a, prior.b, positives, negatives)
        centre, scale = self._locate(positives, negatives)
        methods = self.methods(positives, negatives, centre, scale, accuracy)

        def log_likelihood(rows: Ints, t: Floats) -> Floats:
            counts = positives[rows, None], negatives[rows, None]
            status = self.status(*split_logit(t))
            return assay.log_likelihood(*status, *counts, methods[rows], accuracy)

        noise = (methods <= ON_RIDGE) * accuracy.noise + (positives + negatives) * 1e-14
        panels = tabulate(log_likelihood, (prior.a, prior.b), centre, scale, noise, accuracy)
        log_concave = min(prior.a, prior.b) >= 1 and not assay.uncertain and self.pool_size == 1
        return TabulatedBatch((prior.a, prior.b), panels, np.full(centre.size, log_concave))

    def posteriors(self, positives: Floats, negatives: Floats, accuracy: Accuracy) -> Continuous:
        return Continuous(self.update(positives, negatives, accuracy), self.prior, accuracy.solver)

    def log_likelihood(
        self, prevalence: Floats, positives: Floats, negatives: Floats, accuracy: Accuracy
    ) -> Floats:
        """log E[q^positives (1 - q)^negatives] at known prevalences."""
        anywhere = Model(Uniform(0, 1), self.assay, self.pool_size)
        t = np.log(prevalence) - np.log1p(-prevalence)
        methods = anywhere.methods(positives, negatives, t, np.zeros_like(t), accuracy)
        status = self.status_at(prevalence[:, None])
        counts = positives[:, None], negatives[:, None]
        return self.assay.log_likelihood(*status, *counts, methods, accuracy)[:, 0]

    def _locate(self, positives: Floats, negatives: Floats) -> tuple[Floats, Floats]:
        """Roughly the mode and spread of logit(z), taking the test's uncertainty as lost data."""
        prior, assay = self.prior, self.assay
        sampling_variance = _sampling_std(positives, negatives) ** 2

        def pulls(which: Ints, t: Floats) -> tuple[Floats, Floats, Floats, Floats]:
            z, rest = split_logit(t)
            infected, free = self.status(z, rest)
            q, not_q = assay.chances(infected, free)
            kept = 1 / (
                1 + np.hypot(*assay.spreads(infected, free)) ** 2 / sampling_variance[which]
            )
            link = assay.youden * prior.width * self.pool_size * free ** (1 - 1 / self.pool_size)
            near, far = z * link / q, rest * link / not_q
            gain, loss = kept * positives[which] * near, kept * negatives[which] * far
            lift, drag = prior.a + gain, prior.b + loss
            fading, growing = (prior.a + gain * near) / lift, (prior.b + loss * far) / drag
            return lift * rest, drag * z, fading * rest, growing * z

        # Start between the prior and the Rogan-Gladen estimate.
        total = positives + negatives
        seen = (positives + 0.5) / (total + 1) - 1 + assay.specificity.mean()
        estimate = 1 - (1 - clip(seen / assay.youden, 0, 1)) ** (1 / self.pool_size)
        position = clip((estimate - prior.low) / max(prior.width, _NEVER), 0.001, 0.999)
        start = np.log((prior.a + total * position) / (prior.b + total * (1 - position)))
        return find_peak(pulls, start, -REACH, REACH)

    def methods(
        self,
        positives: Floats,
        negatives: Floats,
        centre: Floats,
        scale: Floats,
        accuracy: Accuracy,
    ) -> Ints:
        assay = self.assay
        if not assay.uncertain:
            return np.zeros(centre.size, dtype=np.intp)
        around = centre + np.array([[-3], [0], [3]]) * np.minimum(scale, 3)
        infected, free = self.status(*split_logit(around))
        q, not_q = assay.chances(infected[1], free[1])
        sampling_std = _sampling_std(positives, negatives)
        # Data that disagree with the test's priors push Se and Sp into their tails.
        strain = np.abs(positives / q - negatives / not_q)
        resolution = np.minimum(sampling_std, 3 / strain)
        return assay.methods(
            assay.spreads(infected[2], free[0]), resolution, sampling_std, accuracy
        )


def _sampling_std(positives: Floats, negatives: Floats) -> Floats:
    return np.sqrt((positives + 1) * (negatives + 1) / (positives + negatives + 2) ** 3)
