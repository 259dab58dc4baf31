"""A precision target in words, with a class for each criterion."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from bayesss.inputs.loss import Loss, describe_ratio
from bayesss.inputs.target import Criterion
from bayesss.monitoring.analysis import Analysis
from bayesss.present.common.chart import Chart
from bayesss.present.common.density import tail_note
from bayesss.present.common.numbers import count, percent, width
from bayesss.present.common.view import Table
from bayesss.present.questions.base import Words
from bayesss.present.questions.precision_charts import (
    ratio_chart,
    ratio_table,
    real_coverage_chart,
    real_width_chart,
)
from bayesss.questions.precision import Precision


class PrecisionWords(Words[Precision]):
    name: ClassVar[str]
    source = (
        "by the Bayesian method of Stüger (Asymmetric Loss Functions and Sample Size "
        "Determination: A Bayesian Approach)"
    )
    verdict_heading = "Precise enough"

    @property
    def wide(self) -> str:
        return width(self.question.stated.length)

    @property
    def sure(self) -> str:
        return percent(self.question.stated.coverage)

    def requirement(self) -> str:
        return f"{super().requirement()}; the criterion is {self.name[0].lower()}{self.name[1:]}"

    def resolution(self, resolution: float) -> str:
        return f"a width of {width(resolution)}"

    def details(self) -> list[str]:
        chance = self.question.chance_of_success(self.plan.study, self.plan.sample_size().n or 0)
        return [
            "That is an average over the possible results: the chance that the survey "
            f"reaches the target is {percent(chance)}."
        ]

    def reporting(self) -> str:
        loss = self.plan.loss
        return (
            "The result will be reported as the credible interval that minimises the expected "
            f"{loss.kind} loss, where {describe_ratio(loss.ratio).lower()}"
            + (" (the highest posterior density interval)." if loss == Loss() else ".")
        )

    def classical_basis(self) -> str:
        return "Epitools and epiR (Humphry and others, 2004)"

    def verdict(self, found: Analysis) -> str:
        return "yes" if found.precise else "no"

    def verdict_sentence(self, found: Analysis) -> str:
        return (
            f"The planned precision was {'reached' if found.precise else 'not reached'}: the "
            f"interval is {width(found.length)} wide, and the plan asks for {self.wide}."
        )

    def verdict_summary(self, rows: Sequence[Analysis]) -> str:
        return (
            f"{sum(found.precise for found in rows):,} of {count(len(rows), 'row')} had a "
            f"{self.sure} interval no wider than the planned {self.wide}"
        )

    def judged_by(self, criterion: Criterion) -> "PrecisionWords":
        return CRITERION_WORDS[criterion](self.plan, self.question.judged_by(criterion))

    def related(self) -> list["PrecisionWords"]:
        usual = [self.judged_by("acc"), self.judged_by("alc")]
        return usual if self in usual else [self, *usual]

    def charts(self) -> dict[str, Chart]:
        return {f"{each.question.name}_curve": ratio_chart(each) for each in self.related()}

    def tables(self) -> dict[str, Callable[[], Table]]:
        criteria = {each.name: each.question for each in self.related()}
        return {"ratios": lambda: ratio_table(self.plan, criteria)}

    def at_size(self, n: int) -> dict[str, str]:
        chance = self.question.chance_of_success(self.plan.study, n)
        return super().at_size(n) | {AssuranceWords.quantity: percent(chance)}

    def robustness_charts(self, n: int) -> dict[str, Callable[[], Chart]]:
        charts = {"real_coverage": real_coverage_chart, "real_width": real_width_chart}
        return {
            key: partial(draw, self.plan.study, self.question, n) for key, draw in charts.items()
        }

    def notes(self) -> list[str]:
        """Why the curves start so low, if constant loss parks the prior's interval in a tail."""
        loss, length = self.plan.loss, self.question.stated.length
        if loss.kind != "constant" or loss.ratio == 1:
            return []
        prior = self.plan.study.posterior(n=0, x=0)
        own, hpd = prior.interval(length=length), prior.interval(length=length, loss=Loss())
        why = tail_note(loss, float(own.coverage), float(hpd.coverage))
        return [f"With few samples {why}"] if why else []


class AverageCoverageWords(PrecisionWords):
    name = "Average coverage (ACC)"
    quantity = "Average coverage"

    def outcome(self, value: float) -> str:
        return (
            f"an interval {self.wide} wide holds the true {self.prevalence} with "
            f"{percent(value)} probability, on average"
        )


class AverageLengthWords(PrecisionWords):
    name = "Average width (ALC)"
    quantity = "Average width"
    is_width = True

    def outcome(self, value: float) -> str:
        return (
            f"an interval that holds the true {self.prevalence} with {self.sure} probability is "
            f"{width(value)} wide, on average"
        )


class AssuranceWords(PrecisionWords):
    name = "Chance of success (assurance)"
    quantity = "Chance of success"

    def outcome(self, value: float) -> str:
        chance = "whatever the result," if value >= 1 else f"the chance is {percent(value)} that"
        return (
            f"{chance} an interval {self.wide} wide holds the true {self.prevalence} with "
            f"at least {self.sure} probability"
        )

    def details(self) -> list[str]:
        return []  # The sentence is that chance.


CRITERION_WORDS: dict[Criterion, type[PrecisionWords]] = {
    "acc": AverageCoverageWords,
    "alc": AverageLengthWords,
    "assurance": AssuranceWords,
}
