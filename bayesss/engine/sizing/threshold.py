"""The power of a survey that decides on which side of a threshold t the prevalence lies.

A rule concludes "below" on at most c positives ("above" mirrors it). c is the largest that meets
the decision's basis, for the confidence 1 - α:

    posterior     P(p < t | x = c) > 1 - α
    error rate    P(X ≤ c | p = t) ≤ α

The power is P(X ≤ c | p = assumed). Both chances are averaged over the test's priors.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Bools, Floats, Ints, distinct, quiet
from bayesss.engine.posterior.discrete import ROUNDING
from bayesss.engine.sizing.criterion import Criterion, SampleSize, Verdicts, doubt_score
from bayesss.engine.sizing.experiment import Experiment, Outcomes, Valuation
from bayesss.engine.sizing.outcome_grid import position
from bayesss.engine.sizing.summaries import Chance
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Decision

# A flat prior alone is 95% sure of "above 5%". Such a tie concludes nothing.
_TIE = 1e-12
# An error rate of exactly α is allowed, so rounding must not count against it.
_ALLOWED = 1 + 1e-9
# Outcomes tried at once while closing in on the cutoff.
_PROBES = 17
# Distances from the likeliest outcome, up to the largest n.
_OFFSETS = np.ceil(1.5 ** np.arange(42))


@dataclass(frozen=True, repr=False)
class ThresholdSize(SampleSize):
    """A `SampleSize` whose criterion is the power, with the rule that goes with it.

    Attributes
    ----------
    cutoff : int or None
        Conclude "below" on at most that many positives, or "above" on at least that many.
    side : {"below", "above"}
        The conclusion.
    error_rate : float or None
        The chance of that conclusion if the prevalence is exactly the threshold. One minus it is
        the confidence as regulations define it.
    probability : float or None
        The posterior probability of the conclusion, given `cutoff` positives.
    """

    cutoff: int | None
    side: Literal["below", "above"]
    error_rate: float | None = None
    probability: float | None = None


@dataclass(frozen=True)
class Power(Criterion):
    """`cutoff`, if given, is that of a rule that someone else has set."""

    decision: Decision
    cutoff: int | None = None

    sawtooth = True

    @property
    def resolution(self) -> float:
        return abs(self.decision.threshold - self.decision.assumed)

    def values(self, experiment: Experiment, surveys: Surveys) -> Floats:
        return self._chance(experiment, surveys).value

    def judge(self, experiment: Experiment, surveys: Surveys) -> Verdicts:
        return Verdicts.of_chance(self._chance(experiment, surveys), self.decision.power)

    def guess(self, experiment: Experiment, surveys: Surveys) -> Floats:
        """The normal approximation to a one-sided test of q."""
        decision = self.decision
        q = experiment.model.test.chance(np.array([decision.threshold, decision.assumed]))
        noise = special.ndtri([decision.confidence, decision.power]) @ np.sqrt(q * (1 - q))
        return np.full(surveys.n.size, (noise / (np.ptp(q) + 1e-30)) ** 2)

    def answer(self, size: SampleSize, experiment: Experiment, survey: Surveys) -> ThresholdSize:
        answer = ThresholdSize(**vars(size), cutoff=None, side=self.decision.side)
        survey = survey.varied(n=size.n or 0)
        if size.n is None or (cutoff := self._cutoff(experiment, survey)) is None:
            return answer
        x = np.array([float(cutoff)])
        error_rate = self.error_rate(experiment, survey, x).item()
        probability = -np.expm1(self._log_doubt(experiment.outcomes(survey, x))).item()
        return replace(answer, cutoff=cutoff, error_rate=error_rate, probability=probability)

    def error_rate(self, experiment: Experiment, surveys: Surveys, x: Floats) -> Floats:
        """Of the rule whose cutoff is x."""
        on_threshold = self._on_threshold(experiment, surveys)
        if self._sign > 0:
            return experiment.at_most(on_threshold, x)
        return 1 - experiment.at_most(on_threshold, x - 1)

    @quiet
    def concludes(self, experiment: Experiment, surveys: Surveys, x: Floats) -> Bools:
        """Whether each result leads to the decision's conclusion."""
        value = self._conviction(experiment, surveys)
        return value(experiment.outcomes(surveys, x), np.arange(x.size)) >= 0

    @property
    def _sign(self) -> int:
        return 1 if self.decision.side == "below" else -1

    def _chance(self, experiment: Experiment, surveys: Surveys) -> Chance:
        value = self._conviction(experiment, surveys)
        if not surveys.truth_known:
            surveys = surveys.varied(truth=self._assumed(experiment.design.population))
        return experiment.chance(surveys, value)

    def _conviction(self, experiment: Experiment, surveys: Surveys) -> Valuation:
        """A value that is at least 0 where an outcome of these surveys leads to the conclusion."""
        basis, edge = self.decision.basis, None
        if self.cutoff is not None:
            basis, edge = "error_rate", np.full(surveys.n.size, self.cutoff + self._sign / 2)
        elif basis != "posterior":
            edge = self._edge(experiment, surveys)

        def value(outcomes: Outcomes, which: Ints) -> Floats:
            scores, n = [], outcomes.surveys.n + 2  # Room for an edge beyond either end.
            if edge is not None:
                last = position(np.clip(edge[which] + 1, 0, n), n)
                scores.append(self._sign * (last - position(outcomes.x + 1, n)))
            if basis != "error_rate":
                allowed = doubt_score(np.log1p(-self.decision.confidence))
                scores.append(allowed - doubt_score(self._log_doubt(outcomes)) - _TIE)
            return np.min(scores, axis=0)

        return value

    def _edge(self, experiment: Experiment, surveys: Surveys) -> Floats:
        """The real x up to which, or from which on, the error rate allows the conclusion."""
        alpha, (sizes, group) = (1 - self.decision.confidence) * _ALLOWED, distinct(surveys.n)
        on_threshold = self._on_threshold(experiment, surveys.pick(sizes))
        if self._sign > 0:
            return experiment.quantile(on_threshold, alpha)[group]
        return experiment.quantile(on_threshold, 1 - alpha)[group] + 1

    def _on_threshold(self, experiment: Experiment, surveys: Surveys) -> Surveys:
        """In a population: the nearest count at which the conclusion would be wrong."""
        threshold, population = self.decision.threshold, experiment.design.population
        if population:
            count = self._sign * math.ceil(self._sign * threshold * population - ROUNDING)
            threshold = count / population
        return surveys.varied(truth=threshold)

    def _assumed(self, population: int | None) -> float:
        """The assumed prevalence, or the nearest that a population can have on the same side."""
        if not population:
            return self.decision.assumed
        count, edge = (
            round(self.decision.assumed * population),
            self.decision.threshold * population,
        )
        if self.decision.side == "below":
            return min(count, max(math.ceil(edge - ROUNDING) - 1, 0)) / population
        return max(count, min(math.floor(edge + ROUNDING) + 1, population)) / population

    def _log_doubt(self, outcomes: Outcomes) -> Floats:
        """The log posterior probability that the conclusion is wrong."""
        # The threshold itself is on neither side, which matters in a finite population.
        nudge = 2 * ROUNDING * outcomes.experiment.step
        threshold = np.full(outcomes.x.size, self.decision.threshold)
        tails = outcomes.posteriors.log_tails(
            outcomes.rows, 0, threshold + nudge, threshold - nudge
        )
        return tails.above if self._sign > 0 else tails.below

    def _cutoff(self, experiment: Experiment, survey: Surveys) -> int | None:
        """The most positives that conclude "below", or the fewest that conclude "above"."""
        (n,), order, value = survey.n, self._sign, self._conviction(experiment, survey)

        def concluding(x: Floats) -> Bools:
            same = np.zeros(x.size, dtype=np.intp)
            return value(experiment.outcomes(survey.pick(same), x), same) >= 0

        # Start from likely outcomes: a test that may be worse than chance is not monotone far out.
        assumed = np.array(self._assumed(experiment.design.population))
        centre = np.rint(experiment.model.test.chance(assumed) * n)
        x = np.unique(np.clip(centre + np.concatenate((-_OFFSETS, [0], _OFFSETS)), 0, n))[::order]
        if not (yes := concluding(x)).any():
            return None
        at = np.where(yes, np.abs(x - centre), np.inf).argmin()
        while not yes[at:].all():
            at += yes[at:].argmin() - 1  # The last that concludes before one that does not.
            if abs(x[at + 1] - x[at]) == 1:
                return int(x[at])
            x = np.unique(np.rint(np.linspace(x[at], x[at + 1], _PROBES)))[::order]
            yes, at = np.concatenate(([True], concluding(x[1:]))), np.intp(0)
        return int(x[-1])
