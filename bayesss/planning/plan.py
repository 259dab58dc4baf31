"""Everything a meeting decides, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Literal, get_args

from bayesss.inputs.beliefs import Statement, resolve
from bayesss.inputs.design import Costs
from bayesss.inputs.distributions import Beta, Neutral
from bayesss.inputs.ranges import check_choice
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Criterion, Decision, Target
from bayesss.questions import Question, question_of, sample_size
from bayesss.study.results import SampleSize
from bayesss.study.study import Study

Use = Literal["forecast", "evidence"]


@dataclass(frozen=True, kw_only=True)
class Plan(Study):
    """A `Study` with its prices and its one question.

    Parameters
    ----------
    prior, sensitivity, specificity, loss, design, expect, earlier
        As in `Study`.
    target : Target
        The precision wanted. Beside a `decision` it only shapes how results are reported.
    costs : Costs
        Unit prices and a budget.
    decision : Decision, optional
        What the survey must decide. If given, it is the plan's question.

    Examples
    --------
    >>> Plan(decision=Decision(0.002, assumed=0)).sample_size().n
    1497
    """

    target: Target = Target()
    costs: Costs = Costs()
    decision: Decision | None = None

    @cached_property
    def study(self) -> Study:
        """The plan without question and prices: what caches are keyed on."""
        stated = {member.name: getattr(self, member.name) for member in fields(Study)}
        stated |= {name: resolve(v) for name, v in stated.items() if isinstance(v, Statement)}
        return Study(**stated)

    @cached_property
    def question(self) -> Question:
        return question_of(self.decision or self.target)

    def sample_size(self, criterion: Criterion | None = None, **target: float) -> SampleSize:
        """Answer the plan's question or, given arguments, its `target` with those changed.

        Returns
        -------
        SampleSize
            For a decision it also has the rule's `cutoff` and `side`.
        """
        changes: dict[str, Any] = {**target, "criterion": criterion} if criterion else target
        question = question_of(replace(self.target, **changes)) if changes else self.question
        return sample_size(self.study, question)

    def next_sizes(self, surveys: Sequence[Survey], use: Use = "forecast") -> list[SampleSize]:
        """`sample_size` with each old survey as the plan's forecast, or as its earlier round."""
        check_choice("use", use, get_args(Use))
        if use == "forecast":
            return self.question.sizes_by_forecast(self.study, surveys)
        return self.question.sizes_by_evidence(self.study, surveys)

    def asking(self, question: Question) -> "Plan":
        """The plan with another form of its question."""
        changes: dict[str, Any] = {question.field: question.stated}
        return replace(self, **changes)

    def with_prior_held(self) -> "Plan":
        """The plan with a prior that stays as it is now, whatever the pool size becomes."""
        if not isinstance(self.prior, Neutral):
            return self
        return replace(self, prior=Beta(self.prior.a, self.prior.b))
