"""A cheap guess at the share of positives that a survey will see. It only saves work."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesss.engine.numerics import gauss
from bayesss.engine.numerics.arrays import TINY, Floats, clip
from bayesss.engine.posterior.model import Model
from bayesss.engine.sizing.outcome_sum import Outlook
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.distributions import Distribution


@dataclass(frozen=True)
class Forecaster:
    """`model` holds the belief from which outcomes arise, and `learns` from old surveys or not."""

    model: Model
    learns: bool

    def past(self, surveys: Surveys) -> Floats:
        """All the positives and negatives that shape the forecast."""
        positives = surveys.earlier_positives + surveys.expect_positives
        negatives = surveys.earlier_negatives + surveys.expect_negatives
        return np.array((positives, negatives)) * self.learns

    def moments(self, surveys: Surveys) -> tuple[Floats, Floats]:
        """The mean of q, and the a + b of a Beta as sure of it."""
        if surveys.truth_known:
            infected, free = self.model.status_at(surveys.truth)
            mean, variance = self._given(infected, free)
            return mean, _strength(mean, variance)
        prior_mean, strength = self._prior_moments
        positives, negatives = self.past(surveys)
        total = strength + positives + negatives
        return self.possible((prior_mean * strength + positives) / total), total

    def possible(self, q: Floats) -> Floats:
        least, most = self._support
        return clip(q, least, most)

    def outlook(self, surveys: Surveys, effective_n: Floats, depth: float) -> Outlook:
        """Each end leaves out a chance of about exp(-depth)."""
        mean, strength = self.moments(surveys)
        # On the arcsine scale a Beta's or a binomial's spread does not depend on its mean.
        centre, sampling = _angle(mean), np.sqrt(depth / (effective_n + 1e-9))
        reach = np.sqrt(depth / strength) * np.ones((2, 1))
        bounds = np.array([[0], [np.pi / 2]])
        if not surveys.truth_known:
            reach = np.where(
                self.past(surveys).any(axis=0), reach, self._prior_reach(depth)[:, None]
            )
            bounds = _angle(self._support)[:, None]
        outwards = np.array([[-1], [1]])
        ends = centre + outwards * np.hypot(reach, sampling)
        ends = clip(ends, bounds[0] - sampling, bounds[1] + sampling)
        low, high = np.sin(clip(ends, 0, np.pi / 2)) ** 2
        variance = mean * (1 - mean) * (1 / (strength + 1) + 1 / (effective_n + 1))
        return Outlook(low, mean, high, np.sqrt(variance))

    def _given(self, infected: Floats, free: Floats) -> tuple[Floats, Floats]:
        assay = self.model.assay
        return assay.chances(infected, free)[0], np.hypot(*assay.spreads(infected, free)) ** 2

    @cached_property
    def _prior_moments(self) -> tuple[float, float]:
        prior = self.model.prior
        z, weights = gauss.rule(prior.a, prior.b, 2 if self.model.pool_size == 1 else 13)
        q, variance = self._given(*self.model.status(z, 1 - z))
        mean = weights @ q
        return float(mean), float(_strength(mean, weights @ (variance + (q - mean) ** 2)))

    @cached_property
    def _beliefs(self) -> tuple[Distribution, Distribution, Distribution]:
        return self.model.prior, self.model.assay.sensitivity, self.model.assay.specificity

    @cached_property
    def _support(self) -> Floats:
        q = self._chance(*np.ix_(*([each.low, each.high] for each in self._beliefs)))
        return np.array((q.min(), q.max()))

    def _prior_reach(self, depth: float) -> Floats:
        """How far down and up the prevalence, Se and Sp together move q."""
        values = np.array([[each.mean()] * 7 for each in self._beliefs])
        for index, each in enumerate(self._beliefs):
            if each.width:
                values[index, 2 * index : 2 * index + 2] = each.ppf(
                    [np.exp(-depth), -np.expm1(-depth)]
                )
        moves = _angle(self._chance(*values)) - _angle(np.array(self._prior_moments[0]))
        return np.sqrt(np.square([np.minimum(moves[:6], 0), np.maximum(moves[:6], 0)]).sum(axis=1))

    def _chance(self, p: Floats, se: Floats, sp: Floats) -> Floats:
        infected, free = self.model.status_at(p)
        return infected * se + free * (1 - sp)


def _angle(q: Floats) -> Floats:
    return np.arcsin(np.sqrt(np.minimum(q, 1)))


def _strength(mean: Floats, variance: Floats) -> Floats:
    return clip(mean * (1 - mean) / (variance + TINY) - 1, 0.01, 1e13) + 1e13 * (variance == 0)
