"""A model under a sampling design: how likely each outcome is, and what it would teach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.numerics.arrays import (
    Bools,
    Floats,
    Ints,
    chunks,
    clip,
    distinct,
    log_choose,
    quiet,
)
from bayesss.engine.numerics.panels import Accuracy
from bayesss.engine.posterior.continuous import Analysed
from bayesss.engine.posterior.model import Model
from bayesss.engine.posterior.population import Population
from bayesss.engine.sizing.outcome_grid import Gaps
from bayesss.engine.sizing.outcome_sum import Outlook, Walk, summarise
from bayesss.engine.sizing.predictive import Forecaster
from bayesss.engine.sizing.summaries import Summary
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Distribution
from bayesss.inputs.ranges import CalculationError

# Surveys summed together. More would only cost memory.
_SURVEYS_AT_ONCE = 150
# Outcomes solved at most, and for a survey that failed a check, at first and at most.
_MOST_OUTCOMES = 700
_SURE_NODES, _SURE_OUTCOMES = 150, 6000
# Chances must add up to 1 within this many tolerances, which allows for their own errors.
_MASS_SLACK = 30
# Approximate chances are scaled to add up to 1. A sum this far off (in logs) has every x searched.
_APPROXIMATE_SLACK = 0.3


class Effort(NamedTuple):
    """How closely to sum over outcomes: `nodes` of them to begin with, down to a chance of
    exp(-depth), and until the estimated error is below `tolerance`."""

    accuracy: Accuracy
    tolerance: float
    nodes: int
    depth: float


@dataclass(frozen=True)
class Outcomes:
    """One survey and one number of positives in each entry."""

    experiment: "Experiment"
    surveys: Surveys
    x: Floats
    accuracy: Accuracy

    @cached_property
    def analysis(self) -> tuple[Analysed, Ints]:
        """The distinct posteriors, and each outcome's row among them."""
        experiment, surveys = self.experiment, self.surveys
        counts = self._counts + np.array((surveys.earlier_positives, surveys.earlier_negatives))
        chosen, rows = distinct(*counts)
        if experiment.population:
            n, x = surveys.n[chosen], self.x[chosen]
            return experiment.population.posteriors(n, x, self.accuracy), rows
        positives, negatives = counts[:, chosen]
        return experiment.model.posteriors(positives, negatives, self.accuracy), rows

    def log_chance(self) -> Floats:
        """log m(x), or where that is approximate, up to a constant for each survey."""
        experiment, surveys, x, accuracy = self.experiment, self.surveys, self.x, self.accuracy
        if surveys.truth_known and experiment.population:
            return experiment.population.log_chance(surveys.n, x, surveys.truth, accuracy)
        if surveys.truth_known:
            positives, negatives = self._counts
            logs = experiment.model.log_likelihood(surveys.truth, positives, negatives, accuracy)
        else:
            logs = self._log_evidence()
        logs = logs + log_choose(surveys.n, x)
        return logs + self._log_overdispersion() if experiment.design.effect > 1 else logs

    def _log_evidence(self) -> Floats:
        """Of the new counts, given the old ones that shape the forecast."""
        experiment, surveys, accuracy = self.experiment, self.surveys, self.accuracy
        past = experiment.forecaster.past(surveys)
        if experiment.belief or surveys.expect_positives.any() or surveys.expect_negatives.any():
            counts = np.hstack((self._counts + past, past))
            after, before = experiment.log_evidence(counts, accuracy).reshape(2, -1)
            return after - before
        posteriors, rows = self.analysis
        before = experiment.log_evidence(past, accuracy) if past.any() else np.zeros(1)
        return posteriors.log_evidence[rows] - before

    @cached_property
    def _counts(self) -> Floats:
        n = self.surveys.n
        return np.array((self.x, n - self.x)) / self.experiment.effect(n)

    def _log_overdispersion(self) -> Floats:
        """Real positives are beta-binomial given q. Trade the analysis's kernel for that one,
        at the q that the outcome suggests."""
        n, x, (positives, negatives) = self.surveys.n, self.x, self._counts
        mean, strength = self.experiment.forecaster.moments(self.surveys)
        q = (mean * strength + positives) / (strength + positives + negatives)
        if not self.surveys.truth_known:
            q = self.experiment.forecaster.possible(q)
        q = clip(q, 1e-30, 1 - 1e-15)
        effect = self.experiment.effect(n)
        likeness = clip((n - effect) / (effect - 1 + 1e-30), 1e-9, 1e11)
        a, b = q * likeness, (1 - q) * likeness
        real = special.betaln(a + x, b + (n - x)) - special.betaln(a, b)
        return real - positives * np.log(q) - negatives * np.log1p(-q)


@dataclass(frozen=True)
class Experiment:
    """`belief`, if given, replaces the prior as the source of outcomes."""

    model: Model
    design: Design
    power: int
    belief: Distribution | None = None

    @cached_property
    def population(self) -> Population | None:
        return Population(self.model, self.design.population) if self.design.population else None

    @cached_property
    def forecaster(self) -> Forecaster:
        return Forecaster(
            replace(self.model, prior=self.belief or self.model.prior), not self.belief
        )

    def effect(self, n: Floats) -> Floats:
        """The design effect, which is smaller while the first cluster is incomplete."""
        return 1 + (clip(n, 1, self.design.cluster_size) - 1) * (self.design.icc or 0)

    def log_evidence(self, counts: Floats, accuracy: Accuracy) -> Floats:
        """Of positives and negatives, under the belief from which outcomes arise."""
        chosen, rows = distinct(*counts)
        positives, negatives = counts[:, chosen]
        return self.forecaster.model.update(positives, negatives, accuracy).log_evidence[rows]

    def chances_exact(self, surveys: Surveys) -> Bools:
        if surveys.truth_known and self.population:
            return self.population.chances_exact(surveys.truth)
        return np.full(surveys.n.size, self.design.effect == 1)

    @quiet
    def summarise(
        self,
        surveys: Surveys,
        effort: Effort,
        value: Callable[[Outcomes, Ints], Floats],
        summary: Callable[[Gaps], Summary],
        *,
        weighted: bool = True,
    ) -> Floats:
        """Sum up `value(outcomes, their surveys)`, over likely outcomes or else over all."""

        def walk(chosen: Ints, sure: bool) -> tuple[Floats, Bools]:
            some = surveys.pick(chosen)
            accuracy = effort.accuracy.finer() if sure else effort.accuracy

            def solve(which: Ints, x: Floats) -> tuple[Floats, Floats]:
                outcomes = Outcomes(self, some.pick(which), x, accuracy)
                log_chance = outcomes.log_chance() if weighted else -np.log1p(outcomes.surveys.n)
                return log_chance, value(outcomes, chosen[which])

            outlook = Outlook.anywhere(chosen.size)
            if weighted and not sure:
                outlook = self.forecaster.outlook(some, some.n / self.effect(some.n), effort.depth)
            doubt = _MASS_SLACK * effort.tolerance
            slack = np.where(
                self.chances_exact(some), doubt, np.inf if sure else _APPROXIMATE_SLACK
            )
            nodes, most = (_SURE_NODES, _SURE_OUTCOMES) if sure else (effort.nodes, _MOST_OUTCOMES)
            smooth = not (self.population and self.population.small)
            plan = Walk(nodes, most, effort.tolerance, doubt, slack, smooth)
            return summarise(some.n, outlook, plan, solve, summary)

        def checked(chosen: Ints) -> Floats:
            try:
                results, sound = walk(chosen, sure=False)
            except CalculationError:
                return np.hstack([surely(one) for one in chosen[:, None]])
            for failed in np.flatnonzero(~sound)[:, None]:
                results[:, failed] = surely(chosen[failed])
            return results

        def surely(one: Ints) -> Floats:
            results, sound = walk(one, sure=True)
            if not sound.all():
                raise CalculationError("the sum over the survey's outcomes does not settle")
            return results

        every = np.arange(surveys.n.size)
        return np.hstack([checked(every[part]) for part in chunks(every.size, _SURVEYS_AT_ONCE)])
