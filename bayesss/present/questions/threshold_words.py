"""A threshold decision: its rule in words, and its risks drawn."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from bayesss.monitoring.analysis import Analysis, Reading
from bayesss.planning.curves import finest_resolution
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.numbers import count, percent
from bayesss.present.common.sizes import unit
from bayesss.present.common.view import INPUTS, Control, Exhibit, Table, View
from bayesss.present.questions.base import Words
from bayesss.questions.threshold import Threshold
from bayesss.study.posterior import Posterior
from bayesss.study.results import ThresholdSize

# What `confidence` applies to, by the decision's basis.
_HELD = {"both": "both", "error_rate": "the confidence", "posterior": "the probability"}


class ThresholdWords(Words[Threshold]):
    quantity = "Power"
    source = "for a decision about a threshold"
    bayesian_step = "the exact rule"
    robustness_heading = "What if the truth is not as assumed?"
    verdict_heading = "Verdict"

    @property
    def size(self) -> ThresholdSize:
        return self.question.sample_size(self.plan.study)

    @property
    def threshold(self) -> str:
        return self.share(self.question.stated.threshold)

    @property
    def conclusion(self) -> str:
        return f"{self.question.stated.side} {self.threshold}"

    @property
    def sure(self) -> str:
        return percent(self.question.stated.confidence)

    @property
    def if_assumed(self) -> str:
        return f"if the truth is {self.share(self.question.stated.assumed)}"

    def outcome(self, value: float) -> str:
        return f"the chance of concluding “{self.conclusion}” {self.if_assumed} is {percent(value)}"

    def resolution(self, resolution: float) -> str:
        threshold = self.question.at_resolution(resolution).stated.threshold
        return f"a threshold of {self.share(threshold)}"

    def without_testing(self) -> str:
        return f"the prevalence is {self.conclusion} with at least {self.sure} probability"

    def condition(self, cutoff: int | None) -> str:
        """The results that pass."""
        below = self.question.stated.side == "below"
        if below and cutoff == 0:
            return "none is positive"
        bound = "at most" if below else "at least"
        return f"{bound} {cutoff:,} {'is' if cutoff == 1 else 'are'} positive"

    def sentence(self) -> str:
        condition = self.condition(self.size.cutoff)
        if self.question.stated.assumed == 0:
            return f"The region counts as free (“{self.conclusion}”) if {condition}."
        return f"Conclude “{self.conclusion}” if {condition}."

    def details(self) -> list[str]:
        size = self.size
        assert size.error_rate is not None and size.probability is not None
        confidence = self._beside_goal(1 - size.error_rate)
        return [
            f"The confidence, as regulations define it, is {confidence}. Given the prior, a pass "
            f"makes “{self.conclusion}” at least {percent(size.probability)} probable.",
            f"The chance of passing is {percent(size.achieved)} {self.if_assumed}.",
        ]

    def cautions(self) -> list[str]:
        decision, confidence = self.question.stated, 1 - (self.size.error_rate or 0)
        if decision.basis != "posterior" or not _short(confidence, decision.confidence):
            return []
        return [
            f"This rule falls short of {self.sure} confidence as regulations define it. For an "
            "official survey, let a conclusion meet the error rate too."
        ]

    def reporting(self) -> str:
        decision, size = self.question.stated, self.size
        error_rate = (
            f"the chance of doing so at exactly {self.threshold} is at most "
            f"{percent(1 - decision.confidence)}"
        )
        posterior = f"the posterior probability of that is above {self.sure}"
        both = f"{error_rate}, and {posterior}"
        needs = {"both": both, "error_rate": error_rate, "posterior": posterior}[decision.basis]
        said = f"The survey will conclude “{self.conclusion}” only where {needs}."
        if not size.n or size.error_rate is None:
            return said
        return (
            f"{said} The cutoff is {size.cutoff:,} positive of {size.n:,}. The type I error rate "
            f"(passing at the threshold) is {percent(size.error_rate)}, and the type II error rate "
            f"(not passing {self.if_assumed}) is {percent(1 - size.achieved)}."
        )

    def on_evidence(self) -> str:
        if self.question.stated.basis == "posterior":
            return ""
        return "Each round must keep the error rate on its own data, whatever came before."

    def classical_basis(self) -> str:
        return "a one-sided test (exact where all tests must agree, else by normal approximation)"

    def misreading(self, naive: Posterior, sound: Posterior) -> str:
        seems, real = (
            percent(float(self.question.probability(self.plan.study, each)))
            for each in (naive, sound)
        )
        return f"“{self.conclusion}” seems {seems} sure, where it is {real}"

    def verdict(self, found: Analysis) -> str:
        own, alone = map(self._verdict, (found, found.alone or found))
        return own if own == alone else f"{own} (data alone: {alone})"

    def verdict_headline(self, found: Analysis) -> str:
        said = self._verdict(found)
        return said[0].upper() + said[1:]

    def verdict_sentence(self, found: Analysis) -> str:
        assert found.confidence is not None and found.probability is not None
        said = (
            f"For “{self.conclusion}”, the confidence as regulations define it is "
            f"{self._beside_goal(found.confidence)}, and the probability given the prior is "
            f"{self._beside_goal(found.probability)}. The plan asks {self.sure} of "
            f"{_HELD[self.question.stated.basis]}."
        )
        if found.conclusion == "undecided" and (n := self.size.n):
            said += f" Its rule: of {n:,} tested, {self.condition(self.size.cutoff)}."
        if found.alone and found.alone.verdict != found.verdict:
            said += f" From the data alone, the verdict is “{self._verdict(found.alone)}”."
        return said

    def _verdict(self, found: Reading) -> str:
        if found.more_needed:
            more = count(found.more_needed, f"more {unit(self.plan.design)}")
            return f"too few tested: {more} needed"
        if found.conclusion == "undecided":
            return f"failed: not shown to be {self.conclusion}"
        return f"{found.verdict}: {found.conclusion} {self.threshold}"

    def verdict_summary(self, rows: Sequence[Analysis]) -> str:
        verdicts = Counter(found.verdict for found in rows)
        more = sum(found.more_needed or 0 for found in rows)
        return (
            f"of {count(len(rows), 'row')}, {verdicts['passed']:,} passed as “{self.conclusion}” "
            f"at {self.sure} confidence, {verdicts['failed']:,} failed and "
            f"{verdicts['too few']:,} tested too few" + (f" ({more:,} more needed)" if more else "")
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
        n = self.size.n
        return ({"power_by_prevalence": self._risks(n)} if n else {}) | super().charts()

    def robustness_charts(self, n: int) -> dict[str, Callable[[], Chart]]:
        return {"power_by_prevalence": partial(self._risks, n)}

    def prescribed(self, n: int, cutoff: int | None) -> View:
        bound = "most" if self.question.stated.side == "below" else "fewest"
        note = f"The {bound} positives that pass"
        if excess := cutoff is not None and cutoff > n:
            note = f"Not used: it is above the {n:,} tested"
        box = Control(INPUTS + "tried_cutoff", cutoff, note=note, box=True, beside="tried_size")
        if cutoff is None or excess:
            return View("", controls=[box])
        later: dict[str, Callable[[], Exhibit]] = {
            "tried_size": partial(self._rule_table, n, cutoff),
            "protocol_by_prevalence": partial(self._risks, n, cutoff),
        }
        return View("", controls=[box], later=later)

    def _beside_goal(self, value: float, goal: float | None = None) -> str:
        """A percentage that rounding never lifts to a goal it misses: by default the confidence."""
        goal = goal or self.question.stated.confidence
        lifted = _short(value, goal) and percent(value) == percent(goal)
        return f"just under {percent(goal)}" if lifted else percent(value)

    def _rule_table(self, n: int, cutoff: int) -> Table:
        study, decision = self.plan.study, self.question.stated
        error_rate = float(study.error_rate(decision, n=n, cutoff=cutoff))
        probability = self.question.probability(study, study.posterior(n=n, x=cutoff))
        power = float(self.question.values(study, n, cutoff=cutoff))
        rows = {
            "Confidence, as regulations define it": self._beside_goal(1 - error_rate),
            f"Probability of “{self.conclusion}” at the cutoff": self._beside_goal(probability),
            f"Chance of passing {self.if_assumed} (power)": self._beside_goal(
                power, decision.power
            ),
        }
        met = {
            f"{self.sure} confidence": study.concludes(decision, n=n, x=cutoff),
            f"{percent(decision.power)} power": self.question.surplus(power) >= 0,
        }
        missed = " and ".join(goal for goal, reached in met.items() if not reached)
        judged = f"misses your {missed}" if missed else f"gives your {' and '.join(met)}"
        return Table(
            f"This protocol {judged}",
            {"Measure": [*rows], "Value": [*rows.values()]},
            f"Of {count(n, unit(self.plan.design))}, it passes if {self.condition(cutoff)}. "
            "The test and the design are your plan's.",
        )

    def _risks(self, n: int, cutoff: int | None = None) -> Chart:
        """Of the plan's own rule, or of one with a prescribed `cutoff`."""
        decision, margin = self.question.stated, self.question.resolution / 2
        ends = decision.threshold, decision.assumed
        spread = np.linspace(max(min(ends) - margin, 0), min(max(ends) + margin, 1), 40)
        truths = np.union1d(spread, ends)
        chances = self.question.values(self.plan.study, n, truths, cutoff)
        right = chances[np.searchsorted(truths, decision.assumed)]
        # Not read off the curve: a finite population may have no count on the threshold itself.
        wrong = self.size.error_rate or 0
        if cutoff is not None:
            wrong = self.plan.study.error_rate(decision, n=n, cutoff=cutoff)
        figure = chart.figure(
            [
                chart.line(100 * truths, 100 * chances, f"Concludes {self.conclusion}"),
                chart.dots(100 * decision.assumed, 100 * right, "Assumed"),
            ],
            x=chart.percent_axis(f"True {self.prevalence}"),
            y=chart.percent_axis("Chance of passing", range=[0, 104]),
            shapes=[chart.rule(x=100 * decision.threshold, label="Threshold", colour=chart.LIMIT)],
            showlegend=False,
        )
        rule = "The survey" if cutoff is None else "This protocol"
        title = f"{rule} wrongly passes with a chance of at most {percent(wrong)}"
        caption = (
            f"To pass is to conclude “{self.conclusion}”. The risk is greatest at the threshold. "
            "Regulations call 100% minus that risk the confidence."
        )
        return Chart(title, figure, caption)


def _short(value: float, goal: float) -> bool:
    return value < goal - 1e-9
