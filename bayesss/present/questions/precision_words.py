"""A precision target in words, with a class for each criterion."""

from abc import ABC, abstractmethod
from typing import Any

from bayesss.inputs.loss import Loss
from bayesss.inputs.target import Criterion, Target
from bayesss.planning.answer import Answer
from bayesss.planning.plan import Plan
from bayesss.present.common.loss import describe_ratio
from bayesss.present.common.numbers import percent, width
from bayesss.study.posterior import Posterior

# Below this, simulated surveys can miss the stated coverage by a point: see docs/designs.md.
_FEW_POSITIVES = 10


class PrecisionWords(ABC):
    name: str
    quantity: str
    best: str
    fixes: str
    is_width = False
    source = (
        "by the Bayesian method of Stüger (Asymmetric Loss Functions and Sample Size "
        "Determination: A Bayesian Approach)"
    )
    classical_flaw = "takes one guess for the truth"
    bayesian_step = "the prior"

    def __init__(self, target: Target) -> None:
        self.target = target
        self.wide, self.sure = width(target.length), percent(target.coverage)

    @abstractmethod
    def outcome(self, value: float) -> str: ...

    @abstractmethod
    def requirement(self) -> str:
        """The criterion as a protocol states it."""

    @abstractmethod
    def meaning(self) -> str:
        """The caption of its curve."""

    def judged_by(self) -> str:
        return self.name

    def value(self, value: float) -> str:
        return width(value) if self.is_width else percent(value)

    def resolution(self, resolution: float) -> str:
        return f"a width of {width(resolution)}"

    def without_testing(self, value: float) -> str:
        return self.outcome(value)

    def sentence(self, plan: Plan, answer: Answer) -> str:
        return f"Then {self.outcome(answer.achieved)}."

    def details(self, answer: Answer) -> list[str]:
        return [
            "That is an average over the possible results: the chance that your survey "
            f"reaches the target is {percent(answer.assurance or 0)}."
        ]

    def cluster_caveats(self, plan: Plan, n: int) -> list[str]:
        rate = float(plan.study.predictive(1, 1))
        if n * min(rate, 1 - rate) / plan.design.effect >= _FEW_POSITIVES:
            return []
        return [
            "So few independent positives (or negatives) are expected that the average coverage "
            "can be up to 1.5 points lower than stated, and the chance of success about 5. "
            "Set the target that much higher."
        ]

    def assumptions(self, plan: Plan) -> dict[str, str]:
        return {
            "Question": "How common is it?",
            "Judged by": self.judged_by(),
            "Interval width": self.wide,
            "Coverage": self.sure,
        }

    def method(self, plan: Plan) -> list[str]:
        interval = "a highest posterior density interval"
        if plan.loss != Loss():
            interval = (
                f"the credible interval that minimises the expected {plan.loss.kind} loss, "
                f"where {describe_ratio(plan.loss.ratio).lower()}"
            )
        return [
            f"The result will be reported as {interval}.",
            f"We sought the smallest size at and above which {self.requirement()}.",
        ]

    def delivers(self, plan: Plan, answer: Answer) -> str:
        return (
            "with which the probability of reaching both the width and the coverage is "
            f"{percent(answer.assurance or 0)}"
        )

    def classical_basis(self, prevalence: float) -> str:
        return (
            "The classical size is that of Epitools and epiR (Humphry and others, 2004), for "
            f"single, independent samples at a prevalence of {percent(prevalence)}."
        )

    def misreading(self, plan: Plan, naive: Posterior, sound: Posterior) -> str:
        interval = naive.interval(coverage=self.target.coverage)
        held = float(sound.cdf(interval.upper) - sound.cdf(interval.lower))
        return (
            f"a “{percent(interval.coverage)}” interval holds the truth with {percent(held)} "
            "probability"
        )

    def json_entries(self, plan: Plan) -> dict[str, Any]:
        return {}


class AverageCoverageWords(PrecisionWords):
    name = "Average coverage (ACC)"
    quantity = "Average coverage"
    best = "Highest coverage"
    fixes = "width"

    def outcome(self, value: float) -> str:
        return (
            f"an interval {self.wide} wide holds the true prevalence with "
            f"{percent(value)} probability, on average"
        )

    def requirement(self) -> str:
        return (
            f"intervals {self.wide} wide have an average coverage of at least {self.sure} "
            "(average coverage criterion)"
        )

    def meaning(self) -> str:
        return (
            f"ACC: the probability that an interval {self.wide} wide holds the true prevalence, "
            "averaged over the possible results."
        )


class AverageLengthWords(PrecisionWords):
    name = "Average width (ALC)"
    quantity = "Average width"
    best = "Narrowest interval"
    fixes = "coverage"
    is_width = True

    def outcome(self, value: float) -> str:
        return (
            f"an interval that holds the true prevalence with {self.sure} probability is "
            f"{width(value)} wide, on average"
        )

    def requirement(self) -> str:
        return (
            f"{self.sure} intervals have an average width of at most {self.wide} "
            "(average length criterion)"
        )

    def meaning(self) -> str:
        return (
            f"ALC: the width of an interval that holds the true prevalence with {self.sure} "
            "probability, averaged over the possible results."
        )


class AssuranceWords(PrecisionWords):
    name = "Chance of success (assurance)"
    quantity = "Chance of success"
    best = "Best chance"
    fixes = "width and coverage"

    def outcome(self, value: float) -> str:
        chance = "whatever the result," if value >= 1 else f"the chance is {percent(value)} that"
        return (
            f"{chance} an interval {self.wide} wide holds the true prevalence with "
            f"at least {self.sure} probability"
        )

    def requirement(self) -> str:
        chance = "whatever the result"
        if self.target.probability < 1:
            chance = f"with a probability of at least {percent(self.target.probability)}"
        return (
            f"an interval {self.wide} wide has a coverage of at least {self.sure}, {chance} "
            "(assurance)"
        )

    def meaning(self) -> str:
        return (
            f"Assurance: the chance of a result whose interval is {self.wide} wide and holds "
            f"the true prevalence with at least {self.sure} probability. It rises in a fine "
            "sawtooth."
        )

    def judged_by(self) -> str:
        return f"{self.name}: {percent(self.target.probability)}"

    def details(self, answer: Answer) -> list[str]:
        return []  # The sentence is that chance.


WORDS: dict[Criterion, type[PrecisionWords]] = {
    "acc": AverageCoverageWords,
    "alc": AverageLengthWords,
    "assurance": AssuranceWords,
}
