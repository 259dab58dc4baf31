"""A model under a sampling design: how likely each outcome is, and what it would teach."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from bayesss.engine.arrays import Floats, Ints, chunks, clip, distinct, log_choose, quiet
from bayesss.engine.gaps import Gaps
from bayesss.engine.model import Model
from bayesss.engine.outcomes import summarise
from bayesss.engine.outlook import Forecaster
from bayesss.engine.panels import Accuracy
from bayesss.engine.population import Population
from bayesss.engine.posteriors import Analysed
from bayesss.engine.summaries import Summary
from bayesss.engine.surveys import Surveys
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Distribution

# Surveys summed together. More would only cost memory.
_SURVEYS_AT_ONCE = 150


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
        """log m(x), up to a constant for each survey."""
        experiment, surveys, x, accuracy = self.experiment, self.surveys, self.x, self.accuracy
        if surveys.truth_known and experiment.population:
            return experiment.population.log_chance(surveys.n, x, surveys.truth, accuracy)
        if surveys.truth_known:
            positives, negatives = self._counts
            logs = experiment.model.log_likelihood(surveys.truth, positives, negatives, accuracy)
        elif experiment.belief or surveys.expect_positives.any() or surveys.expect_negatives.any():
            counts = self._counts + experiment.forecaster.past(surveys)
            logs = experiment.log_evidence(counts, accuracy)
        else:
            posteriors, rows = self.analysis
            logs = posteriors.log_evidence[rows]
        logs = logs + log_choose(surveys.n, x)
        return logs + self._log_overdispersion() if experiment.design.effect > 1 else logs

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

        def part_of(part: slice) -> Floats:
            some = surveys.pick(part)

            def solve(which: Ints, x: Floats) -> tuple[Floats, Floats]:
                outcomes = Outcomes(self, some.pick(which), x, effort.accuracy)
                log_chance = outcomes.log_chance() if weighted else np.zeros_like(x)
                return log_chance, value(outcomes, which + part.start)

            outlook = self.forecaster.outlook(some, some.n / self.effect(some.n), effort.depth)
            if not weighted:
                outlook = type(outlook)(*np.outer([0, 0.5, 1, 0.3], np.ones(some.n.size)))
            return summarise(some.n, outlook, effort.nodes, solve, summary)

        return np.hstack([part_of(part) for part in chunks(surveys.n.size, _SURVEYS_AT_ONCE)])
