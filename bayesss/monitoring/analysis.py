"""A finished survey, analysed under the plan that sized it, and the round after it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from bayesss.inputs.distributions import Neutral
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import InputError, check_choice
from bayesss.inputs.survey import Survey
from bayesss.monitoring.conflict import Conflict, Ints, find_conflicts
from bayesss.planning.plan import Plan, Use

Conclusion = Literal["below", "above", "undecided"]
Verdict = Literal["passed", "failed", "too few"]
USES: tuple[Use, ...] = get_args(Use)


@dataclass(frozen=True)
class Reading:
    """The true prevalence: its loss-optimal `estimate`, and an interval at the plan's coverage.

    `precise` says that it answers the plan's question: the interval is no wider than planned, or
    one side of the threshold is shown as the decision's basis requires. The rest is for a decision:

    above, probability
        The posterior probabilities of exceeding the threshold, and of the side to be shown.
    confidence
        As regulations define it: that a prevalence on the threshold would give a worse result.
    conclusion, verdict
        The side that is shown, and whether it is the one to be shown.
    more_needed
        With "too few", the tests that complete the planned size. Otherwise 0.
    """

    estimate: float
    lower: float
    upper: float
    precise: bool
    above: float | None = None
    probability: float | None = None
    confidence: float | None = None
    conclusion: Conclusion | None = None
    verdict: Verdict | None = None
    more_needed: int | None = None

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


def _read(plan: Plan, n: Ints, x: Ints) -> list[Reading]:
    posterior = plan.study.posterior(n=n, x=x)
    interval = posterior.interval(coverage=plan.target.coverage)
    columns = {"estimate": posterior.estimate(), "lower": interval.lower, "upper": interval.upper}
    columns |= plan.question.judge(plan.study, n, x, posterior, interval)
    rows = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [Reading(**dict(zip(columns, row, strict=True))) for row in rows]


def data_alone(plan: Plan) -> Plan | None:
    """The plan's own test and design under the neutral prior and loss, with no earlier round.

    None where the plan reads results in just that way already.
    """
    neutral = replace(plan, prior=Neutral(), loss=Loss(), earlier=None)
    return None if neutral.study == plan.study else neutral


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
