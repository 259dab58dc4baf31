"""Everything a meeting decides, as one frozen value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, get_args

from bayesss.inputs.beliefs import Belief, resolve
from bayesss.inputs.design import Costs, Design
from bayesss.inputs.distributions import Beta, Neutral
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import check_choice
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision, Target
from bayesss.questions import Question, question_of, sample_size
from bayesss.study.results import SampleSize
from bayesss.study.study import Study

Use = Literal["forecast", "evidence"]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A study and its one question: the `decision` if there is one, else the `target`.

    The defaults are the neutral start.

    >>> Plan(decision=Decision(0.002, assumed=0)).sample_size().n
    1496
    """

    prior: Belief = Neutral()
    sensitivity: Belief = 1.0
    specificity: Belief = 1.0
    loss: Loss = Loss()
    target: Target = Target()
    design: Design = Design()
    costs: Costs = Costs()
    decision: Decision | None = None
    expect: Survey | Belief | None = None
    earlier: Survey | None = None

    def __post_init__(self) -> None:
        study = self.study  # A plan that exists can be computed.
        if isinstance(self.prior, Neutral):
            object.__setattr__(self, "prior", study.prior)

    @cached_property
    def study(self) -> Study:
        expect = self.expect
        return Study(
            prior=resolve(self.prior),
            sensitivity=resolve(self.sensitivity),
            specificity=resolve(self.specificity),
            loss=self.loss,
            design=self.design,
            expect=expect if expect is None or isinstance(expect, Survey) else resolve(expect),
            earlier=self.earlier,
        )

    @cached_property
    def question(self) -> Question:
        return question_of(self.decision or self.target)

    def sample_size(self) -> SampleSize:
        """The answer to the plan's question. For a decision it has the `cutoff` and the `side`."""
        return sample_size(self.study, self.question)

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
