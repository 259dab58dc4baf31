"""The criteria of precision (Joseph, Wolfson and du Berger, 1995; Stüger, section 4).

With each outcome's loss-optimal interval, for a length d and a coverage c:

    ACC        Σ m(x) coverage(x) ≥ c,                      for intervals of length d
    ALC        Σ m(x) length(x) ≤ d,                        for intervals of coverage c
    assurance  Σ m(x) [coverage(x) ≥ c] ≥ probability,      for intervals of length d
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Floats, Ints
from bayesss.engine.sizing import summaries
from bayesss.engine.sizing.criterion import Criterion, Verdicts, doubt_score
from bayesss.engine.sizing.experiment import Experiment, Outcomes
from bayesss.engine.sizing.summaries import Chance, Tolerance
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Target

# Lengths are promised ten times less closely than chances, as a share of themselves.
_LENGTH_SLACK = 10
# The finest tolerance near a goal, as a share of the usual. It tells n from n + 1 up to 20,000.
_CLOSE_CALL = 0.03
# Stands for a length of 0, whose log is not finite.
_NO_LENGTH = 1e-30


@dataclass(frozen=True)
class PrecisionCriterion(Criterion):
    """`fixes` are the target's fields that the values depend on. `sign` is 1 if more is better."""

    target: Target

    fixes: ClassVar[tuple[str, ...]]
    sign: ClassVar[int] = 1
    ideal = 1.0

    @property
    def resolution(self) -> float:
        return self.target.length

    def guess(self, experiment: Experiment, surveys: Surveys) -> Floats:
        """n = 4 z² E[q (1 - q)] / (d dq/dp)², or for a rare disease the rule of three."""
        test, (q, concentration) = experiment.model.test, experiment.forecast.belief(surveys)
        variance = q * (1 - q) * concentration / (concentration + 1)
        rest = np.maximum(1 - test.implied_prevalence(q), 0.05 ** (1 / test.pool_size))
        width, z = (
            self.target.length * test.slope(rest),
            special.ndtri((1 + self.target.coverage) / 2),
        )
        return np.maximum(4 * z**2 * variance / width, 3) / width


class AverageCoverage(PrecisionCriterion):
    fixes = ("length",)

    def values(self, experiment: Experiment, surveys: Surveys, goal: float = np.inf) -> Floats:
        def tolerance(miss: Floats) -> Tolerance:
            return _tolerance(experiment, miss, 1 - goal, np.ones_like(miss))

        def score(outcomes: Outcomes, _: Ints) -> Floats:
            return doubt_score(outcomes.intervals(self.target.length).log_miss)

        def miss(score: Floats) -> Floats:
            return np.exp(np.minimum(0.5 - np.exp(-score), 0))

        return 1 - _mean(experiment, surveys, score, miss, tolerance)

    def judge(self, experiment: Experiment, surveys: Surveys) -> Verdicts:
        goal = self.target.coverage
        value = self.values(experiment, surveys, goal)
        z, z_goal = (special.ndtri(np.clip(1 - each, 1e-16, 1) / 2) for each in (value, goal))
        return Verdicts(value, value >= goal, (z / z_goal) ** 2 - 1, np.zeros_like(value))


class AverageLength(PrecisionCriterion):
    fixes = ("coverage",)
    sign = -1
    ideal = 0.0

    def values(self, experiment: Experiment, surveys: Surveys, goal: float = np.inf) -> Floats:
        # Adding one subject keeps the log smooth where an interval may be a single count.
        step = experiment.step or _NO_LENGTH

        def tolerance(length: Floats) -> Tolerance:
            return _tolerance(experiment, length, goal, _LENGTH_SLACK * np.maximum(length, 1e-9))

        def log_length(outcomes: Outcomes, _: Ints) -> Floats:
            return np.log(outcomes.lengths(self.target.coverage) + step)

        def length(logs: Floats) -> Floats:
            return np.maximum(np.exp(logs) - step, _NO_LENGTH)

        average = _mean(experiment, surveys, log_length, length, tolerance)
        return average * (average > 2 * _NO_LENGTH + 1e-12 * step)

    def judge(self, experiment: Experiment, surveys: Surveys) -> Verdicts:
        goal = self.target.length
        value = self.values(experiment, surveys, goal)
        margin = (goal / np.maximum(value, 1e-6 * goal)) ** 2 - 1
        return Verdicts(value, value <= goal, margin, np.zeros_like(value))


class Assurance(PrecisionCriterion):
    fixes = ("length", "coverage")
    sawtooth = True

    def values(self, experiment: Experiment, surveys: Surveys) -> Floats:
        return self._chance(experiment, surveys).value

    def judge(self, experiment: Experiment, surveys: Surveys) -> Verdicts:
        if self.target.probability < 1:
            return Verdicts.of_chance(self._chance(experiment, surveys), self.target.probability)
        # The worst outcome counts, however unlikely it is.
        (worst,) = experiment.summarise(surveys, self._surplus, summaries.least, weighted=False)
        return Verdicts((worst >= 0) * 1.0, worst >= 0, np.expm1(worst), np.zeros_like(worst))

    def _chance(self, experiment: Experiment, surveys: Surveys) -> Chance:
        # An interval that moves by one of its counts changes the score by up to 2 / counts.
        return experiment.chance(surveys, self._surplus, 2 * experiment.step / self.target.length)

    def _surplus(self, outcomes: Outcomes, _: Ints) -> Floats:
        log_miss = outcomes.intervals(self.target.length).log_miss
        return doubt_score(np.log1p(-self.target.coverage)) - doubt_score(log_miss)


def precision_criterion(target: Target) -> PrecisionCriterion:
    kinds: dict[str, type[AverageCoverage | AverageLength | Assurance]]
    kinds = {"acc": AverageCoverage, "alc": AverageLength, "assurance": Assurance}
    return kinds[target.criterion](target)


def _mean(
    experiment: Experiment,
    surveys: Surveys,
    value: Callable[[Outcomes, Ints], Floats],
    natural: Callable[[Floats], Floats],
    tolerance: Callable[[Floats], Tolerance],
) -> Floats:
    summary = partial(summaries.mean, natural=natural, tolerance=tolerance)
    (average,) = experiment.summarise(surveys, value, summary)
    return average


def _tolerance(experiment: Experiment, value: Floats, goal: float, scale: Floats) -> Tolerance:
    """The usual one, or close to the goal an eighth of the distance to it."""
    usual = experiment.effort.tolerance
    near = np.maximum(np.abs(value - goal) / 8, _CLOSE_CALL * usual * goal)
    return Tolerance(np.minimum(usual * scale, near), usual * scale)
