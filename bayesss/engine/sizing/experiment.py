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
from bayesss.engine.likelihood.clusters import Clusters, EffectiveCounts
from bayesss.engine.numerics.arrays import Bools, Floats, Ints, chunks, distinct, quiet
from bayesss.engine.posterior.model import Model
from bayesss.engine.posterior.population import PopulationModel
from bayesss.engine.posterior.protocols import Choices, Intervals, Posteriors
from bayesss.engine.sizing import summaries
from bayesss.engine.sizing.outcome_grid import OutcomeGrid, position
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

    @cached_property
    def clusters(self) -> Clusters:
        return Clusters(self.design.cluster_size, self.design.icc or 0)

    @cached_property
    def analysis(self) -> Forecast:
        """The study's own belief, under which every outcome is analysed."""
        return Forecast(self.model, learns=True) if self.belief else self.forecast

    @quiet
    def worth(self, n: Floats, x: Floats) -> Floats:
        """The positives and negatives that old surveys are worth, of shape (2, surveys)."""
        if self.design.effect == 1:
            return np.array((x, n - x))
        counts = self.clusters.effective_counts(n, x, *self.analysis.prior)
        return np.array((counts.positives, counts.negatives))

    def outcomes(self, surveys: Surveys, x: Floats) -> "Outcomes":
        return Outcomes(self, surveys, x, self.effort.posterior)

    def log_total(self, surveys: Surveys) -> Floats:
        """What to take from `Outcomes.log_chance` to get log m(x)."""
        if self._chances_exact(surveys).all():
            return np.zeros(surveys.n.size)
        summary = partial(summaries.log_total, tolerance=self.effort.tolerance)
        (logs,) = self.summarise(surveys, _nothing, summary)
        return logs

    def chance(self, surveys: Surveys, value: Valuation, grain: float = 0.0) -> Chance:
        """Σ m(x) over the outcomes whose `value` is at least 0."""
        summary = partial(summaries.chance, tolerance=self.effort.tolerance, grain=grain)
        return Chance(*self.summarise(surveys, value, summary))

    def quantile(self, surveys: Surveys, level: float) -> Floats:
        """The x, interpolated between whole ones, at which P(X ≤ x) reaches `level`."""
        tolerance = self.effort.tolerance * min(20 * level, 20 * (1 - level), 1)  # It suits 5%.
        summary = partial(summaries.quantile, level=level, tolerance=tolerance)
        (x,) = self.summarise(surveys, _nothing, summary)
        return x

    def at_most(self, surveys: Surveys, x: Floats) -> Floats:
        """P(X ≤ x)."""
        edge = position(np.clip(x + 0.5, -0.4, surveys.n + 0.4), surveys.n)
        return self.chance(
            surveys, lambda seen, i: edge[i] - position(seen.x, seen.surveys.n)
        ).value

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
                effective_n = some.n / self.clusters.design_effect(some.n)
                likely = self.forecast.likely_shares(some, effective_n, effort.depth)
            bias = np.where(self._chances_exact(some), 0, _APPROXIMATE_BIAS if guided else np.inf)
            lumpy = some.truth_known and self.clusters.lumpy(some.n)
            smooth = not (lumpy or (self.population and self.population.small))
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
        exact = self.design.effect == 1 and self.model.test.assay.exact
        if surveys.truth_known and self.population:
            return exact & self.population.sampling.exact_at(surveys.truth)
        return np.full(surveys.n.size, exact)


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
        positives, negatives = self._evidence[:, chosen]
        return experiment.model.posteriors(positives, negatives, self.accuracy)

    def intervals(self, length: Floats | float) -> Intervals:
        return self.posteriors.optimal_intervals(self._choices, np.full(self.x.size, length))

    def lengths(self, coverage: float) -> Floats:
        return self.posteriors.shortest_lengths(self._choices, np.full(self.x.size, coverage))

    def log_chance(self) -> Floats:
        """log m(x), or where that is approximate, up to a constant for each survey."""
        experiment, n, x, truth = self.experiment, self.surveys.n, self.x, self.surveys.truth
        if self.surveys.truth_known and experiment.population:
            return experiment.population.sampling.log_chance(n, x, truth, self.accuracy)
        if not (self.surveys.truth_known or experiment.belief or self.surveys.expect.any()):
            before = self._log_evidence(past) if (past := self.surveys.earlier).any() else 0
            return self._analysed.log_scale + self.posteriors.log_evidence[self.rows] - before
        belief = experiment.forecast.belief(self.surveys)
        counts = experiment.clusters.effective_counts(n, x, *belief)
        positives, negatives, log_scale = counts
        if not self.surveys.truth_known:
            past = experiment.forecast.past(self.surveys)
            both = np.hstack((np.array((positives, negatives)) + past, past))
            after, before = self._log_evidence(both).reshape(2, -1)
            return log_scale + after - before
        test = experiment.model.test
        if experiment.design.effect > 1:  # A decision's error rate lies in the tail of x.
            q = (belief.updated(positives, negatives) if test.assay.uncertain else belief).mean
            log_scale = log_scale + experiment.clusters.log_correction(n, x, q, counts)
        return log_scale + test.log_likelihood(truth, positives, negatives, self.accuracy)

    @cached_property
    def _analysed(self) -> EffectiveCounts:
        """What each outcome is worth under the study's own belief."""
        belief = self.experiment.analysis.after(self.surveys.earlier)
        return self.experiment.clusters.effective_counts(self.surveys.n, self.x, *belief)

    @cached_property
    def _evidence(self) -> Floats:
        """All the positives and negatives that the analysis counts, of shape (2, outcomes)."""
        return np.array((self._analysed.positives, self._analysed.negatives)) + self.surveys.earlier

    @cached_property
    def _distinct(self) -> tuple[Ints, Ints]:
        return distinct(*self._evidence)

    @property
    def _choices(self) -> Choices:
        return Choices(self.rows, self.experiment.power, self.surveys.log_ratio)

    def _log_evidence(self, counts: Floats) -> Floats:
        """Of positives and negatives, under the belief from which outcomes arise."""
        chosen, rows = distinct(*counts)
        positives, negatives = counts[:, chosen]
        model = self.experiment.forecast.model
        return model.posteriors(positives, negatives, self.accuracy).log_evidence[rows]


def _nothing(outcomes: Outcomes, _: Ints) -> Floats:
    """For a summary of the chances alone."""
    return np.zeros_like(outcomes.x)
