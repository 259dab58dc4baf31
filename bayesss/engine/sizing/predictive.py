"""A cheap guess at the share of positives that a survey will see.

q is taken as the Beta of its mean and variance, and updated by the old surveys. On the scale
arcsin √q, a Beta's or a binomial's spread does not depend on its mean. The guess tells the sum
over outcomes where to start, which saves up to five sixths of its work. A bad one only costs time.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bayesss.engine.numerics.arrays import TINY, Floats
from bayesss.engine.numerics.gauss import beta_rule
from bayesss.engine.posterior.model import Model
from bayesss.engine.sizing.outcome_sum import LikelyShares
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.distributions import Distribution

# The a + b of a q that is known exactly.
_CERTAIN = 1e13


class Belief(NamedTuple):
    """The mean of q, and the a + b of a Beta as sure of it."""

    mean: Floats
    concentration: Floats

    @classmethod
    def of_moments(cls, mean: Floats, variance: Floats) -> "Belief":
        concentration = np.clip(mean * (1 - mean) / (variance + TINY) - 1, 0.01, _CERTAIN)
        return cls(mean, np.where(variance > 0, concentration, _CERTAIN))

    def updated(self, positives: Floats, negatives: Floats) -> "Belief":
        total = self.concentration + positives + negatives
        return Belief((self.mean * self.concentration + positives) / total, total)


@dataclass(frozen=True)
class Forecast:
    """`model` holds the belief from which outcomes arise, and `learns` from old surveys or not."""

    model: Model
    learns: bool

    def past(self, surveys: Surveys) -> Floats:
        """All the positives and negatives that shape it, of shape (2, surveys)."""
        return (surveys.earlier + surveys.expect) * self.learns

    def belief(self, surveys: Surveys) -> Belief:
        """About each survey's q."""
        if not surveys.truth_known:
            return self.after(self.past(surveys))
        test = self.model.test
        variance = test.assay.variance(test.status(surveys.truth, 1 - surveys.truth))
        return Belief.of_moments(test.chance(surveys.truth), variance)

    def after(self, counts: Floats) -> Belief:
        mean, concentration = self.prior.updated(*counts)
        return Belief(np.clip(mean, *self._support), concentration)

    def likely_shares(self, surveys: Surveys, effective_n: Floats, depth: float) -> LikelyShares:
        """Each end leaves out a chance of about exp(-depth)."""
        mean, concentration = self.belief(surveys)
        sampling = np.sqrt(depth / (effective_n + 1e-9))
        reach = np.sqrt(depth / concentration) * np.ones((2, 1))  # Down and up.
        least, most = 0, np.pi / 2
        if not surveys.truth_known:
            reach = np.where(self.past(surveys).any(axis=0), reach, self._prior_reach(depth))
            least, most = _angle(self._support)
        ends = _angle(mean) + np.array([[-1], [1]]) * np.hypot(reach, sampling)
        ends = np.clip(ends, least - sampling, most + sampling)
        low, high = np.sin(np.clip(ends, 0, np.pi / 2)) ** 2
        variance = mean * (1 - mean) * (1 / (concentration + 1) + 1 / (effective_n + 1))
        return LikelyShares(low, mean, high, np.sqrt(variance))

    @cached_property
    def prior(self) -> Belief:
        prior, test = self.model.prior, self.model.test
        # Without pools q is linear in p, so two nodes are exact.
        z, weights = beta_rule(prior.a, prior.b, 2 if test.pool_size == 1 else 13)
        status = self.model.status(z, 1 - z)
        q, _ = test.assay.chances(status)
        mean = weights @ q
        return Belief.of_moments(mean, weights @ (test.assay.variance(status) + (q - mean) ** 2))

    @cached_property
    def _unknowns(self) -> tuple[Distribution, Distribution, Distribution]:
        return (
            self.model.prior,
            self.model.test.assay.sensitivity,
            self.model.test.assay.specificity,
        )

    @cached_property
    def _support(self) -> Floats:
        """The least and the greatest q."""
        q = self._chance(*np.ix_(*([each.low, each.high] for each in self._unknowns)))
        return np.array((q.min(), q.max()))

    def _prior_reach(self, depth: float) -> Floats:
        """How far down and up p, Se and Sp together move the angle of q, of shape (2, 1)."""
        values = np.array([[each.mean()] * 6 for each in self._unknowns])
        for index, each in enumerate(self._unknowns):  # One at a time, to both of its extremes.
            values[index, 2 * index : 2 * index + 2] = each.ppf([np.exp(-depth), -np.expm1(-depth)])
        moves = _angle(self._chance(*values)) - _angle(self.prior.mean)
        return np.linalg.norm([np.minimum(moves, 0), np.maximum(moves, 0)], axis=1, keepdims=True)

    def _chance(self, p: Floats, se: Floats, sp: Floats) -> Floats:
        q, _ = self.model.test.status(p, 1 - p).chances(se, sp)
        return q


def _angle(q: Floats) -> Floats:
    return np.arcsin(np.sqrt(np.minimum(q, 1)))
