"""The criteria, for many surveys at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import Bools, Floats, Ints, clip
from bayesss.engine.posterior.continuous import ROUNDING, Choices, Posteriors
from bayesss.engine.sizing import summaries
from bayesss.engine.sizing.experiment import Effort, Experiment, Outcomes
from bayesss.engine.sizing.outcome_grid import position
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Decision, Target

# Lengths are promised ten times less closely than chances, as a share of themselves.
_LENGTH_SLACK = 10
# How much finer than its effort's tolerance a criterion is taken when it is close to its goal.
_CLOSE_CALL = 0.03
_NO_LENGTH = 1e-30
# A flat prior alone is 95% sure of "above 5%". Such a tie concludes nothing.
_TIE = 1e-12


class Verdicts(NamedTuple):
    """The columns of `search.Probe`."""

    value: Floats
    met: Bools
    margin: Floats
    signature: Floats


@dataclass(frozen=True)
class Criteria:
    experiment: Experiment
    effort: Effort

    def average_coverage(
        self, surveys: Surveys, length: float, goal: float | None = None
    ) -> Floats:
        def tolerance(miss: Floats) -> tuple[Floats, Floats]:
            usual = np.full_like(miss, self.effort.tolerance)
            return usual if goal is None else self._aim(miss, 1 - goal, usual), usual

        value = partial(self._miss_score, length)
        return 1 - self._mean(surveys, value, lambda score: np.exp(_log_miss(score)), tolerance)

    def average_length(
        self, surveys: Surveys, coverage: float, goal: float | None = None
    ) -> Floats:
        def tolerance(length: Floats) -> tuple[Floats, Floats]:
            usual = _LENGTH_SLACK * self.effort.tolerance * np.maximum(length, 1e-9)
            return usual if goal is None else self._aim(length, goal, usual), usual

        def log_length(outcomes: Outcomes, _: Ints) -> Floats:
            return np.log(self.lengths(outcomes, coverage) + self._least_length)

        def natural(logs: Floats) -> Floats:
            return np.maximum(np.exp(logs) - self._least_length, _NO_LENGTH)

        average = self._mean(surveys, log_length, natural, tolerance)
        return average * (average > 2 * _NO_LENGTH + 1e-12 * self._least_length)

    def assurance(self, surveys: Surveys, length: float, coverage: float) -> Floats:
        """The lines of `summaries.share`, as for the other chances below."""
        # An interval that moves by one of its counts changes the score by up to 2 / counts.
        grain = 2 / (length * (self.experiment.design.population or np.inf))
        return self._share(surveys, partial(self._surplus, length, coverage), grain)

    def power(self, surveys: Surveys, decision: Decision) -> Floats:
        return self._share(surveys, lambda outcomes, _: self.conviction(outcomes, decision))

    def holds_truth(self, surveys: Surveys, length: float | None, coverage: float | None) -> Floats:
        step = 1 / (self.experiment.design.population or 1e12)

        def inside(outcomes: Outcomes, _: Ints) -> Floats:
            lower, upper, _ = self.intervals(outcomes, length, coverage)
            truth = outcomes.surveys.truth
            return np.minimum(truth - lower, upper - truth) + step / 2

        return self._share(surveys, inside)

    def at_most(self, surveys: Surveys, x: Floats) -> Floats:
        edge = position(clip(x + 0.5, -0.4, surveys.n + 0.4), surveys.n)
        return self._share(
            surveys, lambda seen, which: edge[which] - position(seen.x, seen.surveys.n)
        )

    def log_total(self, surveys: Surveys) -> Floats:
        """The constant that turns `Outcomes.log_chance` into log m(x)."""
        experiment = self.experiment
        if experiment.chances_exact(surveys).all():
            return np.zeros(surveys.n.size)
        summary = partial(summaries.log_total, tolerance=self.effort.tolerance)
        return experiment.summarise(surveys, self.effort, lambda seen, _: seen.x, summary)[0]

    def judge(self, surveys: Surveys, goal: Target | Decision) -> Verdicts:
        if isinstance(goal, Decision):
            return _chance_verdicts(self.power(surveys, goal), goal.power)
        length, coverage, unchanging = goal.length, goal.coverage, np.zeros(surveys.n.size)
        if goal.criterion == "acc":
            value = self.average_coverage(surveys, length, coverage)
            margin = _information(1 - value) / _information(1 - coverage) - 1
            return Verdicts(value, value >= coverage, margin, unchanging)
        if goal.criterion == "alc":
            value = self.average_length(surveys, coverage, length)
            margin = (length / np.maximum(value, 1e-6 * length)) ** 2 - 1
            return Verdicts(value, value <= length, margin, unchanging)
        if goal.probability < 1:
            return _chance_verdicts(self.assurance(surveys, length, coverage), goal.probability)
        surplus = partial(self._surplus, length, coverage)
        (worst,) = self.experiment.summarise(
            surveys, self.effort, surplus, summaries.least, weighted=False
        )
        return Verdicts((worst >= 0) * 1.0, worst >= 0, np.expm1(worst), unchanging)

    def lengths(self, outcomes: Outcomes, coverage: float) -> Floats:
        posteriors, choices = self._choices(outcomes)
        return posteriors.shortest(choices, np.full(outcomes.x.size, coverage))

    def intervals(self, outcomes: Outcomes, length: float | None, coverage: float | None) -> Floats:
        """As `Posteriors.place` gives them, for whichever of the two is stated."""
        posteriors, choices = self._choices(outcomes)
        if coverage is not None:
            return posteriors.place(choices, self.lengths(outcomes, coverage))
        return posteriors.place(choices, np.full(outcomes.x.size, length))

    def conviction(self, outcomes: Outcomes, decision: Decision) -> Floats:
        """At least 0 where the outcome leads to the decision's conclusion."""
        posteriors, rows = outcomes.analysis
        # The threshold itself is on neither side, which matters in a finite population.
        nudge = 2 * ROUNDING / (self.experiment.design.population or np.inf)
        ends = decision.threshold + np.array([[nudge], [-nudge]]) * np.ones(rows.size)
        at_most, at_least = posteriors.log_tails(rows, 0, ends)
        log_doubt = at_least if decision.side == "below" else at_most
        return _score(np.log1p(-decision.confidence)) - _score(log_doubt) - _TIE

    @property
    def _least_length(self) -> float:
        """Keeps the log of a length finite and smooth where an interval may be one count."""
        return 1 / (self.experiment.design.population or 1 / _NO_LENGTH)

    def _choices(self, outcomes: Outcomes) -> tuple[Posteriors, Choices]:
        posteriors, rows = outcomes.analysis
        return posteriors, Choices(rows, self.experiment.power, outcomes.surveys.log_ratio)

    def _miss_score(self, length: float, outcomes: Outcomes, _: Ints) -> Floats:
        return _score(self.intervals(outcomes, length, None)[2])

    def _surplus(self, length: float, coverage: float, outcomes: Outcomes, which: Ints) -> Floats:
        return _score(np.log1p(-coverage)) - self._miss_score(length, outcomes, which)

    def _mean(
        self,
        surveys: Surveys,
        value: Callable[[Outcomes, Ints], Floats],
        natural: Callable[[Floats], Floats],
        tolerance: Callable[[Floats], tuple[Floats, Floats]],
    ) -> Floats:
        summary = partial(summaries.mean, natural=natural, tolerance=tolerance)
        return self.experiment.summarise(surveys, self.effort, value, summary)[0]

    def _share(
        self, surveys: Surveys, value: Callable[[Outcomes, Ints], Floats], grain: float = 0
    ) -> Floats:
        summary = partial(summaries.share, tolerance=self.effort.tolerance, grain=grain)
        return self.experiment.summarise(surveys, self.effort, value, summary)

    def _aim(self, value: Floats, goal: float, usual: Floats) -> Floats:
        """The usual tolerance, or close to the goal one tight enough to tell the side."""
        finest = _CLOSE_CALL * self.effort.tolerance * goal
        return np.minimum(usual, np.maximum(np.abs(value - goal) / 8, finest))


def _score(log_miss: Floats) -> Floats:
    """A chance of missing, on a scale that is as smooth in x as the log of a length."""
    return -np.log(0.5 - clip(log_miss, -700, 0))


def _log_miss(score: Floats) -> Floats:
    return np.minimum(0.5 - np.exp(-score), 0)


def _information(miss: Floats | float) -> Floats:
    """z², which grows about in proportion to n."""
    return special.ndtri(clip(miss, 1e-16, 1) / 2) ** 2


def _chance_verdicts(lines: Floats, goal: float) -> Verdicts:
    chance, envelope, signature = lines
    margin = special.ndtri(clip(envelope, 1e-12, 1 - 1e-12)) - special.ndtri(goal)
    return Verdicts(chance, chance >= goal, margin, signature + 1)
