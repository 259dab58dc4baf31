"""A threshold decision: its rule in words, and its risks drawn."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

import numpy as np

from bayesss.monitoring.analysis import Analysis
from bayesss.planning.curves import finest_resolution
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.numbers import count, percent
from bayesss.present.questions.base import Words
from bayesss.questions.threshold import Threshold
from bayesss.study.posterior import Posterior
from bayesss.study.results import ThresholdSize


class ThresholdWords(Words[Threshold]):
    quantity = "Power"
    source = "for a Bayesian decision about a threshold"
    bayesian_step = "the Bayesian rule"
    cluster_caveat = (
        "dividing by the design effect is rough. For freedom from disease it asks for more "
        "clusters than are needed"
    )
    robustness_heading = "What if the truth is not as assumed?"

    @property
    def conclusion(self) -> str:
        return f"{self.question.stated.side} {percent(self.question.stated.threshold)}"

    @property
    def sure(self) -> str:
        return percent(self.question.stated.confidence)

    @property
    def if_assumed(self) -> str:
        return f"if the truth is {percent(self.question.stated.assumed)}"

    def outcome(self, value: float) -> str:
        return f"the chance of concluding “{self.conclusion}” {self.if_assumed} is {percent(value)}"

    def resolution(self, resolution: float) -> str:
        return f"a threshold of {percent(self.question.at_resolution(resolution).stated.threshold)}"

    def without_testing(self) -> str:
        return f"the prevalence is {self.conclusion} with at least {self.sure} probability"

    def sentence(self) -> str:
        size = cast(ThresholdSize, self.plan.sample_size())
        bound = "at most" if size.side == "below" else "at least"
        trigger = f"{bound} {size.cutoff:,} {'is' if size.cutoff == 1 else 'are'}"
        if size.side == "below" and size.cutoff == 0:
            trigger = "none is"
        return f"Conclude “{self.conclusion}” if {trigger} positive."

    def details(self) -> list[str]:
        return [
            f"Such a result is at least {self.sure} sure, given the prior. The chance of getting "
            f"one is {percent(self.plan.sample_size().achieved)} {self.if_assumed}."
        ]

    def reporting(self) -> str:
        return (
            f"The survey will conclude that the prevalence is {self.conclusion} if the posterior "
            f"probability of that is at least {self.sure}."
        )

    def classical_basis(self) -> str:
        return "a one-sided test (exact where all tests must agree, else by normal approximation)"

    def expected_share(self) -> float:
        return float(self.plan.positive_chance(self.question.stated.assumed))

    def misreading(self, naive: Posterior, sound: Posterior) -> str:
        decision = self.question.stated
        side = Posterior.cdf if decision.side == "below" else Posterior.sf
        seems, real = (percent(float(side(each, decision.threshold))) for each in (naive, sound))
        return f"“{self.conclusion}” seems {seems} sure, where it is {real}"

    def verdict(self, found: Analysis) -> str:
        threshold = percent(self.question.stated.threshold)
        own, alone = (
            "undecided" if each.conclusion == "undecided" else f"{each.conclusion} {threshold}"
            for each in (found, found.alone or found)
        )
        return own if own == alone else f"{own} (data alone: {alone})"

    def verdict_sentence(self, found: Analysis) -> str:
        threshold = percent(self.question.stated.threshold)
        side = "That side" if found.precise else f"Neither side of {threshold}"
        return f"{super().verdict_sentence(found)} {side} has the {self.sure} probability required."

    def verdict_summary(self, rows: Sequence[Analysis]) -> str:
        sides = Counter(found.conclusion for found in rows)
        return (
            f"of {count(len(rows), 'row')}, {sides['below']:,} came out below "
            f"{percent(self.question.stated.threshold)}, {sides['above']:,} above and "
            f"{sides['undecided']:,} undecided, at {self.sure} confidence"
        )

    def marks(self) -> dict[str, float]:
        return {"Threshold": self.question.stated.threshold}

    def notes(self) -> list[str]:
        return [
            "This plan is sized for its threshold decision. The "
            "interval's width and the cost of a miss only shape how results are reported."
        ]

    def at_size(self, n: int) -> dict[str, str]:
        nearest = self.resolution(finest_resolution(self.plan.study, self.question, n))
        return super().at_size(n) | {f"With a power of {percent(self.question.goal)}": nearest}

    def axis(self, shown: Sequence[float]) -> Spec:
        return chart.percent_axis(self.quantity, range=[0, 108])

    def charts(self) -> dict[str, Chart]:
        n = self.plan.sample_size().n
        return super().charts() | ({"power_by_prevalence": self._risks(n)} if n else {})

    def robustness_charts(self, n: int) -> dict[str, Callable[[], Chart]]:
        return {"power_by_prevalence": partial(self._risks, n)}

    def _risks(self, n: int) -> Chart:
        decision, margin = self.question.stated, self.question.resolution / 2
        ends = decision.threshold, decision.assumed
        spread = np.linspace(max(min(ends) - margin, 0), min(max(ends) + margin, 1), 40)
        truths = np.union1d(spread, ends)
        chances = self.question.values(self.plan.study, n, truths)
        wrong, right = chances[np.searchsorted(truths, ends)]
        figure = chart.figure(
            [
                chart.line(100 * truths, 100 * chances, f"Concludes {self.conclusion}"),
                chart.dots(100 * decision.assumed, 100 * right, "Assumed"),
            ],
            x=chart.percent_axis("True prevalence"),
            y=chart.percent_axis(f"Concludes “{decision.side}”", range=[0, 104]),
            shapes=[chart.rule(x=100 * decision.threshold, label="Threshold", colour=chart.LIMIT)],
            showlegend=False,
        )
        title = f"The chance of wrongly concluding “{self.conclusion}” is at most {percent(wrong)}"
        caption = "That risk is greatest at the threshold, and grows if the prior leans that way."
        return Chart(title, figure, caption)
