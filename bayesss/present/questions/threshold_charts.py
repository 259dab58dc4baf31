"""The power of a threshold decision, by sample size and by true prevalence."""

from collections.abc import Collection
from typing import cast

import numpy as np

from bayesss.planning.answer import answer
from bayesss.planning.curves import criterion_curve, curve_sizes, horizon
from bayesss.planning.plan import Plan
from bayesss.planning.precision import finest_resolution
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.criterion_chart import Curve, criterion_figure
from bayesss.present.common.finding import Finding, SlowTable
from bayesss.present.common.numbers import count, percent
from bayesss.present.plan.answer import details, headline, sentence, unit
from bayesss.present.questions.threshold_words import ThresholdWords
from bayesss.questions import Question
from bayesss.questions.threshold import Threshold

CURVES_HEADING = "Power of the decision"
ROBUSTNESS_HEADING = "What if the truth is not as assumed?"

_SIZES, _PREVALENCES = 100, 40


def is_asked(plan: Plan) -> bool:
    return plan.decision is not None


def threshold_finding(plan: Plan) -> Finding:
    if not is_asked(plan):
        return Finding(
            "No threshold yet",
            "Some surveys must give a yes or no: is the region free of the disease, or is it "
            "above the level that calls for action? Turn the switch on to size the plan for that.",
        )
    found = answer(plan)
    said = headline(plan, found), sentence(plan, found), details(plan, found)
    return Finding(*said, exhibits=curves(plan))


def curves(plan: Plan) -> dict[str, Chart]:
    n = answer(plan).n
    return {"power_by_size": _size_chart(plan)} | (robustness_charts(plan, n) if n else {})


def at_size(plan: Plan, n: int) -> dict[str, list[str]]:
    question = _question(plan)
    words = ThresholdWords(question.stated)
    nearest = question.at_resolution(finest_resolution(plan.study, question, n)).stated
    return {
        "Measure": [
            f"Chance of concluding “{words.conclusion}” if the truth is {words.truth}",
            f"Nearest threshold with a power of {percent(question.goal)}",
        ],
        "Value": [percent(float(question.values(plan.study, n))), percent(nearest.threshold)],
    }


def tables(plan: Plan) -> dict[str, SlowTable]:
    return {}


def note(plan: Plan) -> str:
    return (
        "This plan is sized for its threshold decision, which is set on the Design page. The "
        "interval's width and the cost of a miss only shape how results are reported."
    )


def compared(plan: Plan, asked: Collection[str]) -> list[Question]:
    return [plan.question]


def robustness_charts(plan: Plan, n: int) -> dict[str, Chart]:
    question = _question(plan)
    decision, margin = question.stated, question.resolution / 2
    ends, conclusion = (decision.threshold, decision.assumed), ThresholdWords(decision).conclusion
    spread = np.linspace(max(min(ends) - margin, 0), min(max(ends) + margin, 1), _PREVALENCES)
    prevalences = np.union1d(spread, ends)
    chances = question.values(plan.study, n, prevalences)
    chance_at = dict(zip(prevalences, chances, strict=True))
    figure = chart.figure(
        [
            chart.line(100 * prevalences, 100 * chances, f"Concludes {conclusion}"),
            chart.dots(100 * decision.assumed, 100 * chance_at[decision.assumed], "Assumed"),
        ],
        x=chart.percent_axis("True prevalence"),
        y=chart.percent_axis(f"Concludes “{decision.side}”", range=[0, 104]),
        shapes=[chart.rule(x=100 * decision.threshold, label="Threshold", colour=chart.LIMIT)],
        showlegend=False,
    )
    wrong = percent(chance_at[decision.threshold])
    title = f"The chance of wrongly concluding “{conclusion}” is at most {wrong}"
    caption = "That risk is greatest at the threshold, and grows if the prior leans that way."
    return {"power_by_prevalence": Chart(title, figure, caption)}


def _question(plan: Plan) -> Threshold:
    return cast(Threshold, plan.question)


def _size_chart(plan: Plan) -> Chart:
    decision, found = _question(plan).stated, answer(plan)
    sizes = curve_sizes(plan, horizon(plan), _SIZES)
    power = Curve("Power", criterion_curve(plan.study, decision, sizes), chart.PLAN)
    chosen = None if found.n is None else (found.n, found.achieved)
    figure = criterion_figure(decision, plan.design, sizes, [power], chosen=chosen)
    figure["layout"]["yaxis"]["range"] = [0, 104]
    figure["layout"]["showlegend"] = False
    if found.n is None:
        title = f"The power stays short of {percent(decision.power)}"
    else:
        tested = count(found.n, unit(plan.design))
        title = f"The power stays at {percent(decision.power)} or more from {tested} on"
    caption = (
        f"Power: the chance of the right conclusion if the truth is {percent(decision.assumed)}. "
        "It moves in jumps, because the rule counts whole positives."
    )
    return Chart(title, figure, caption)
