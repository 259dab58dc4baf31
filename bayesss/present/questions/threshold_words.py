"""A threshold decision and its rule in words."""

from dataclasses import asdict
from typing import Any, cast

from bayesss.inputs.target import Decision
from bayesss.planning.answer import Answer
from bayesss.planning.misclassification import positive_rate
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count, percent, width
from bayesss.questions.threshold import Threshold
from bayesss.study.posterior import Posterior
from bayesss.study.results import ThresholdSize

# With fewer independent positives than this, the counts are far from their normal approximation.
_FEW_POSITIVES = 10


class ThresholdWords:
    quantity = "Power"
    best = "Highest power"
    fixes = "threshold and assumed truth"
    is_width = False
    source = "for a Bayesian decision about a threshold"
    classical_flaw = "knows only the threshold and the assumed truth"
    bayesian_step = "the Bayesian rule"

    def __init__(self, decision: Decision) -> None:
        self.decision = decision
        self.conclusion = f"{decision.side} {percent(decision.threshold)}"
        self.sure, self.truth = percent(decision.confidence), percent(decision.assumed)

    def value(self, value: float) -> str:
        return percent(value)

    def resolution(self, resolution: float) -> str:
        moved = Threshold(self.decision).at_resolution(resolution).stated
        return f"a threshold of {percent(moved.threshold)}"

    def outcome(self, value: float) -> str:
        return f"the chance of concluding “{self.conclusion}” is {percent(value)}"

    def without_testing(self, value: float) -> str:
        return f"the prevalence is {self.conclusion} with at least {self.sure} probability"

    def sentence(self, plan: Plan, answer: Answer) -> str:
        return f"Conclude “{self.conclusion}” if {self._trigger(plan)}."

    def details(self, answer: Answer) -> list[str]:
        return [
            f"Such a result makes you at least {self.sure} sure, given the prior. "
            f"If the truth is {self.truth}, the chance of getting one is "
            f"{percent(answer.achieved)}."
        ]

    def cluster_caveats(self, plan: Plan, n: int) -> list[str]:
        rate = positive_rate(plan, self.decision.assumed)
        if n * min(rate, 1 - rate) / plan.design.effect >= _FEW_POSITIVES:
            return []
        return [
            "So few independent positives (or negatives) are expected that dividing by the design "
            "effect is rough. For freedom from disease it asks for more clusters than are needed."
        ]

    def assumptions(self, plan: Plan) -> dict[str, str]:
        return {
            "Question": f"Conclude {self.conclusion} when {self.sure} sure",
            "Judged by": f"Power: {percent(self.decision.power)} if the truth is {self.truth}",
            "Interval width": f"{width(plan.target.length)}, for reporting only",
            "Coverage": f"{percent(plan.target.coverage)}, for reporting only",
        }

    def method(self, plan: Plan) -> list[str]:
        return [
            f"The survey will conclude that the prevalence is {self.conclusion} if the posterior "
            f"probability of that is at least {self.sure}.",
            "We sought the smallest size at and above which it does so with a power of at least "
            f"{percent(self.decision.power)} at a true prevalence of {self.truth}.",
        ]

    def delivers(self, plan: Plan, answer: Answer) -> str:
        return (
            f"with which the conclusion is drawn if {self._trigger(plan)}, and the power is "
            f"{percent(answer.achieved)}"
        )

    def classical_basis(self, prevalence: float) -> str:
        return (
            f"The classical size is that of a one-sided test of {percent(self.decision.threshold)} "
            f"against {percent(prevalence)}, for single, independent samples: exact where all "
            "tests must agree, and otherwise by the normal approximation."
        )

    def misreading(self, plan: Plan, naive: Posterior, sound: Posterior) -> str:
        side = Posterior.cdf if self.decision.side == "below" else Posterior.sf
        seems, real = (float(side(each, self.decision.threshold)) for each in (naive, sound))
        return f"“{self.conclusion}” seems {percent(seems)} sure, where it is {percent(real)}"

    def json_entries(self, plan: Plan) -> dict[str, Any]:
        return {"decision": asdict(plan.sample_size())}

    def _trigger(self, plan: Plan) -> str:
        cutoff = cast(ThresholdSize, plan.sample_size()).cutoff or 0
        if self.decision.side == "below" and cutoff == 0:
            return "none is positive"
        bound = "at most" if self.decision.side == "below" else "at least"
        return f"{bound} {count(cutoff)} {'is' if cutoff == 1 else 'are'} positive"
