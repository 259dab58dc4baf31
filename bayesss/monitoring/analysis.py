"""A finished survey, analysed under the plan that sized it, and the round after it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from bayesss.inputs.ranges import InputError, check_choice
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision
from bayesss.monitoring.conflict import Conflict, Counts, find_conflicts
from bayesss.monitoring.data_alone import data_alone
from bayesss.planning.plan import Plan, Use
from bayesss.study.posterior import Posterior
from bayesss.study.results import Numbers

Conclusion = Literal["below", "above", "undecided"]
USES: tuple[Use, ...] = get_args(Use)


@dataclass(frozen=True)
class Reading:
    """The true prevalence: its loss-optimal `estimate`, and an interval at the plan's coverage.

    `precise` says that it answers the plan's question: the interval is no wider than planned, or
    one side of the threshold has the confidence required. With a threshold, `conclusion` names
    that side, and `above` is the probability that the prevalence exceeds it.
    """

    estimate: float
    lower: float
    upper: float
    precise: bool
    above: float | None = None
    conclusion: Conclusion | None = None

    @property
    def length(self) -> float:
        return self.upper - self.lower


@dataclass(frozen=True, kw_only=True)
class Analysis(Reading):
    """A survey read under its plan.

    `alone` is the reading from the data alone, where the plan has a prior, a loss or an earlier
    round of its own.
    """

    survey: Survey
    conflicts: tuple[Conflict, ...]
    alone: Reading | None

    @property
    def apparent(self) -> float:
        """The share of tests that were positive."""
        return self.survey.x / self.survey.n


def analyse(plan: Plan, surveys: Sequence[Survey]) -> list[Analysis]:
    """Analyse each survey on its own, all in one vectorised pass."""
    n, x = np.array([(survey.n, survey.x) for survey in surveys]).T
    if (population := plan.design.population) and n.max() > population:
        raise InputError("n", f"tested ({n.max():,}) is above the population ({population:,}).")
    neutral = data_alone(plan)
    alone = _read(neutral, n, x) if neutral else [None] * len(surveys)
    conflicts = find_conflicts(plan, n, x)
    return [
        Analysis(**vars(reading), survey=surveys[i], conflicts=conflicts[i], alone=alone[i])
        for i, reading in enumerate(_read(plan, n, x))
    ]


def _read(plan: Plan, n: Counts, x: Counts) -> list[Reading]:
    posterior = plan.study.posterior(n=n, x=x)
    interval = posterior.interval(coverage=plan.target.coverage)
    columns = [posterior.estimate(), interval.lower, interval.upper]
    if plan.decision:
        columns += _decide(plan.decision, posterior, plan.design.population)
    else:
        columns.append(interval.length <= plan.target.length * (1 + 1e-9))
    return list(map(Reading, *(column.tolist() for column in columns)))


def _decide(decision: Decision, posterior: Posterior, population: int | None) -> list[Numbers]:
    """Whether there is a conclusion, the probability above the threshold, and the conclusion."""
    # A finite population can lie exactly on the threshold, which is on neither side.
    just_under = decision.threshold - 1e-6 / (population or np.inf)
    below, above = posterior.cdf(just_under), posterior.sf(decision.threshold)
    sure = np.array([below, above]) > decision.confidence + 1e-12
    return [sure.any(axis=0), above, np.select(list(sure), ["below", "above"], "undecided")]


def next_round(plan: Plan, survey: Survey, use: Use = "forecast") -> Plan:
    """The plan for the round after `survey`.

    As a forecast, the survey only says which outcomes to plan for, and the next round stands on
    its own data. As evidence it is counted again, at its weight, together with the plan's
    earlier survey if that had full weight. One already discounted is dropped.
    """
    check_choice("use", use, USES)
    if use == "forecast":
        return replace(plan, expect=survey, earlier=None)
    if plan.earlier and plan.earlier.weight == 1:
        survey = replace(survey, n=survey.n + plan.earlier.n, x=survey.x + plan.earlier.x)
    return replace(plan, expect=None, earlier=survey)
