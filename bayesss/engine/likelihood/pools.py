"""From the prevalence p to the chance of a positive test, where each test is of a pool.

A pool of s independent subjects is truly positive with the chance π = 1 - (1 - p)^s. A single
sample is a pool of 1.
"""

from dataclasses import dataclass

import numpy as np

from bayesss.engine.accuracy import Accuracy
from bayesss.engine.likelihood.assay import Assay, Status
from bayesss.engine.numerics.arrays import Floats

# Added to chances, to keep their logs finite. A floor would leave a kink that attracts refinement.
_NEVER = 1e-30


@dataclass(frozen=True)
class PooledTest:
    """The share `hidden` of infected units tests just as a free one does: see `herds`."""

    assay: Assay
    pool_size: int = 1
    hidden: float = 0.0

    @property
    def perfect(self) -> bool:
        """Whether each result is one subject's true state."""
        return self.assay.perfect and self.pool_size == 1

    def status(self, p: Floats, rest: Floats) -> Status:
        if self.pool_size == 1:
            return Status(p * (1 - self.hidden) + _NEVER, rest + p * self.hidden + _NEVER)
        log_free = self.pool_size * np.where(p < 0.5, np.log1p(-p), np.log(rest))
        # Where a negative result rules infection out, far smaller chances still count.
        sure = self.assay.sensitivity.low == 1 and not self.assay.uncertain
        return Status(-np.expm1(log_free) + _NEVER, np.exp(log_free) + (1e-240 if sure else _NEVER))

    def chance(self, p: Floats) -> Floats:
        """The mean of q."""
        q, _ = self.assay.chances(self.status(p, 1 - p))
        return q

    def slope(self, rest: Floats) -> Floats:
        """dq / dp, at 1 - p."""
        return self.assay.youden * (1 - self.hidden) * self.pool_size * rest ** (self.pool_size - 1)

    def implied_prevalence(self, q: Floats) -> Floats:
        """The inverse of `chance`, within [0, 1] (Rogan and Gladen, 1978)."""
        free = (self.assay.sensitivity.mean() - q) / self.assay.youden
        return 1 - np.clip((free - self.hidden) / (1 - self.hidden), 0, 1) ** (1 / self.pool_size)

    def log_likelihood(
        self, p: Floats, positives: Floats, negatives: Floats, accuracy: Accuracy
    ) -> Floats:
        """log E[q^positives (1 - q)^negatives], at one prevalence for each row."""
        status = self.status(p[None], 1 - p[None])
        quadrature = self.assay.quadrature(status, positives, negatives, accuracy)
        column, counts = (
            Status(status.infected.T, status.free.T),
            (positives[:, None], negatives[:, None]),
        )
        return self.assay.log_likelihood(column, *counts, quadrature, accuracy).ravel()
