"""The power of a survey that decides on which side of a threshold t the prevalence lies.

An outcome concludes "below" if P(p < t | x) exceeds the confidence, and "above" likewise. The
power is Σ P(x | p = assumed) over those outcomes.
"""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Bools, Floats, Ints
from bayesss.engine.posterior.discrete import ROUNDING
from bayesss.engine.sizing.criterion import Criterion, SampleSize, Verdicts, doubt_score
from bayesss.engine.sizing.experiment import Experiment, Outcomes
from bayesss.engine.sizing.summaries import Chance
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Decision

# A flat prior alone is 95% sure of "above 5%". Such a tie concludes nothing.
_TIE = 1e-12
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
    """

    cutoff: int | None
    side: Literal["below", "above"]


@dataclass(frozen=True)
class Power(Criterion):
    decision: Decision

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
        cutoff = None if size.n is None else self._cutoff(experiment, survey.varied(n=size.n))
        return ThresholdSize(**vars(size), cutoff=cutoff, side=self.decision.side)

    def _chance(self, experiment: Experiment, surveys: Surveys) -> Chance:
        if not surveys.truth_known:
            surveys = surveys.varied(truth=self._assumed(experiment.design.population))
        return experiment.chance(surveys, self._conviction)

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

    def _conviction(self, outcomes: Outcomes, _: Ints | None = None) -> Floats:
        """At least 0 where the outcome leads to the decision's conclusion."""
        # The threshold itself is on neither side, which matters in a finite population.
        nudge = 2 * ROUNDING * outcomes.experiment.step
        threshold = np.full(outcomes.x.size, self.decision.threshold)
        tails = outcomes.posteriors.log_tails(
            outcomes.rows, 0, threshold + nudge, threshold - nudge
        )
        log_doubt = tails.above if self.decision.side == "below" else tails.below
        return doubt_score(np.log1p(-self.decision.confidence)) - doubt_score(log_doubt) - _TIE

    def _cutoff(self, experiment: Experiment, survey: Surveys) -> int | None:
        """The most positives that conclude "below", or the fewest that conclude "above"."""
        (n,), order = survey.n, 1 if self.decision.side == "below" else -1

        def concluding(x: Floats) -> Bools:
            return (
                self._conviction(experiment.outcomes(survey.varied(n=np.full(x.size, n)), x)) >= 0
            )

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
