"""Everything a meeting decides, as one frozen value."""

from dataclasses import dataclass
from functools import cached_property

from bayesss.inputs.beliefs import Belief, resolve
from bayesss.inputs.design import Costs, Design
from bayesss.inputs.distributions import Neutral
from bayesss.inputs.loss import Loss
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision, Target
from bayesss.study.study import Study


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A study and its target. The defaults are the neutral start."""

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
