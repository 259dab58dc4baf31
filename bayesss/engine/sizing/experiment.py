"""A model under a sampling design: how likely each outcome is, and what it would teach.

The chance of x positives in n tests is the prior predictive (Stüger, section 2):

    m(x) = C(n, x) E[q^x (1 - q)^(n - x)]

Old surveys condition that mean, and a forecast replaces the prior in it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from bayesss.engine.accuracy import Accuracy, Effort
from bayesss.engine.likelihood.clusters import design_effect, log_overdispersion
from bayesss.engine.numerics.arrays import Bools, Floats, Ints, chunks, distinct, log_choose, quiet
from bayesss.engine.posterior.model import Model
from bayesss.engine.posterior.population import PopulationModel
from bayesss.engine.posterior.protocols import Choices, Intervals, Posteriors
from bayesss.engine.sizing import summaries
from bayesss.engine.sizing.outcome_grid import OutcomeGrid
from bayesss.engine.sizing.outcome_sum import LikelyShares, OutcomeSum, Wanted
from bayesss.engine.sizing.predictive import Forecast
from bayesss.engine.sizing.summaries import Chance, Summary
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Distribution
from bayesss.inputs.ranges import CalculationError

# More would only cost memory.
_SURVEYS_AT_ONCE = 150
# Approximate chances are scaled to add up to 1. A log total this far off has every x searched.
_APPROXIMATE_BIAS = 0.3

# The value of each outcome, given also the index of its survey.
Valuation = Callable[["Outcomes", Ints], Floats]


@dataclass(frozen=True)
class Experiment:
    """`power` is that of the loss. A `belief` replaces the prior as the source of outcomes."""

    model: Model
    design: Design
    power: int
    belief: Distribution | None
    effort: Effort

    @cached_property
    def population(self) -> PopulationModel | None:
        size = self.design.population
        return PopulationModel(self.model, size) if size else None

    @cached_property
    def step(self) -> float:
        """The share that one subject is of the population."""
        return 1 / (self.design.population or np.inf)

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(replace(self.model, prior=self.belief or self.model.prior), not self.belief)

    def outcomes(self, surveys: Surveys, x: Floats) -> "Outcomes":
        return Outcomes(self, surveys, x, self.effort.posterior)

    def log_total(self, surveys: Surveys) -> Floats:
        """What to take from `Outcomes.log_chance` to get log m(x)."""
        if self._chances_exact(surveys).all():
            return np.zeros(surveys.n.size)
        summary = partial(summaries.log_total, tolerance=self.effort.tolerance)
        (logs,) = self.summarise(surveys, lambda outcomes, _: outcomes.x, summary)
        return logs

    def chance(self, surveys: Surveys, value: Valuation, grain: float = 0.0) -> Chance:
        """Σ m(x) over the outcomes whose `value` is at least 0."""
        summary = partial(summaries.chance, tolerance=self.effort.tolerance, grain=grain)
        return Chance(*self.summarise(surveys, value, summary))

    @quiet
    def summarise(
        self,
        surveys: Surveys,
        value: Valuation,
        summary: Callable[[OutcomeGrid], Summary],
        *,
        weighted: bool = True,
    ) -> Floats:
        """The summary's results over each survey's outcomes, weighted by m(x) or else alike.

        A survey that fails a check is summed again with more care. If it fails again, this raises.
        """

        def attempt(chosen: Ints, effort: Effort) -> tuple[Floats, Bools]:
            some, guided = surveys.pick(chosen), weighted and effort.depth < np.inf

            def solve(wanted: Wanted) -> tuple[Floats, Floats]:
                outcomes = Outcomes(self, some.pick(wanted.survey), wanted.x, effort.posterior)
                log_chance = outcomes.log_chance() if weighted else -np.log1p(outcomes.surveys.n)
                return log_chance, value(outcomes, chosen[wanted.survey])

            likely = LikelyShares.anywhere(chosen.size)
            if guided:
                effective_n = some.n / design_effect(self.design, some.n)
                likely = self.forecast.likely_shares(some, effective_n, effort.depth)
            bias = np.where(self._chances_exact(some), 0, _APPROXIMATE_BIAS if guided else np.inf)
            smooth = not (self.population and self.population.small)
            return OutcomeSum(some.n, solve, effort, bias, smooth).summarise(likely, summary)

        def surely(one: Ints) -> Floats:
            results, sound = attempt(one, self.effort.surer())
            if not sound.all():
                raise CalculationError("the sum over the survey's outcomes does not settle")
            return results

        def checked(chosen: Ints) -> Floats:
            try:
                results, sound = attempt(chosen, self.effort)
            except CalculationError:
                return np.hstack([surely(one) for one in chosen[:, None]])
            for failed in np.flatnonzero(~sound)[:, None]:
                results[:, failed] = surely(chosen[failed])
            return results

        every = np.arange(surveys.n.size)
        return np.hstack([checked(every[part]) for part in chunks(every.size, _SURVEYS_AT_ONCE)])

    def _chances_exact(self, surveys: Surveys) -> Bools:
        if surveys.truth_known and self.population:
            return self.population.sampling.exact_at(surveys.truth)
        return np.full(surveys.n.size, self.design.effect == 1)


@dataclass(frozen=True)
class Outcomes:
    """One survey and one number of positives in each entry."""

    experiment: Experiment
    surveys: Surveys
    x: Floats
    accuracy: Accuracy

    @property
    def rows(self) -> Ints:
        """Each outcome's row among the `posteriors`. Equal counts share one."""
        return self._distinct[1]

    @cached_property
    def posteriors(self) -> Posteriors:
        experiment, (chosen, _) = self.experiment, self._distinct
        if experiment.population:
            n, x = self.surveys.n[chosen], self.x[chosen]
            return experiment.population.posteriors(n, x, self.accuracy)
        positives, negatives = (self._counts + self.surveys.earlier)[:, chosen]
        return experiment.model.posteriors(positives, negatives, self.accuracy)

    def intervals(self, length: Floats | float) -> Intervals:
        return self.posteriors.optimal_intervals(self._choices, np.full(self.x.size, length))

    def lengths(self, coverage: float) -> Floats:
        return self.posteriors.shortest_lengths(self._choices, np.full(self.x.size, coverage))

    def log_chance(self) -> Floats:
        """log m(x), or where that is approximate, up to a constant for each survey."""
        experiment, n, x, truth = self.experiment, self.surveys.n, self.x, self.surveys.truth
        if not self.surveys.truth_known:
            logs = log_choose(n, x) + self._log_evidence()
        elif experiment.population:
            return experiment.population.sampling.log_chance(n, x, truth, self.accuracy)
        else:
            positives, negatives = self._counts
            kernel = experiment.model.test.log_likelihood(
                truth, positives, negatives, self.accuracy
            )
            logs = log_choose(n, x) + kernel
        if experiment.design.effect > 1:
            suggested = experiment.forecast.belief(self.surveys, self._counts).mean
            logs += log_overdispersion(n, x, design_effect(experiment.design, n), suggested)
        return logs

    @cached_property
    def _counts(self) -> Floats:
        """The positives and negatives that the analysis counts, of shape (2, outcomes)."""
        n = self.surveys.n
        return np.array((self.x, n - self.x)) / design_effect(self.experiment.design, n)

    @cached_property
    def _distinct(self) -> tuple[Ints, Ints]:
        return distinct(*self._counts + self.surveys.earlier)

    @property
    def _choices(self) -> Choices:
        return Choices(self.rows, self.experiment.power, self.surveys.log_ratio)

    def _log_evidence(self) -> Floats:
        """Of the new counts, given the old ones that shape the forecast."""
        forecast = self.experiment.forecast
        past = forecast.past(self.surveys)

        def log_evidence(counts: Floats) -> Floats:
            chosen, rows = distinct(*counts)
            positives, negatives = counts[:, chosen]
            return forecast.model.posteriors(positives, negatives, self.accuracy).log_evidence[rows]

        if self.experiment.belief or self.surveys.expect.any():
            after, before = log_evidence(np.hstack((self._counts + past, past))).reshape(2, -1)
            return after - before
        return self.posteriors.log_evidence[self.rows] - (log_evidence(past) if past.any() else 0)
