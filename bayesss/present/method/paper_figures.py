"""The paper's six figures, drawn by the builders of the other pages."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.distributions import Pert
from bayesss.inputs.target import Criterion
from bayesss.planning import paper
from bayesss.planning.answer import answer
from bayesss.planning.curves import criterion_curve, size_grid
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.criterion_chart import Curve, criterion_figure
from bayesss.present.common.numbers import percent, span, width
from bayesss.present.intervals.optimum_charts import balance_chart
from bayesss.present.intervals.posterior_charts import coverage_figure
from bayesss.present.plan.charts import plan_chart
from bayesss.present.test.misclassification import fixed_values_chart

_COLOURS = (chart.BASELINE, chart.GREEN, chart.SKY, chart.PURPLE)
_WIDE = width(paper.EXAMPLE.target.length)


@lru_cache(maxsize=1)
def paper_figures() -> tuple[Chart, ...]:
    charts = (_coverage(), _balance(), _by_ratio("acc"), _by_ratio("alc"), _specificity(), _doubt())
    return tuple(
        replace(drawn, title=f"Figure {number}. {drawn.title}")
        for number, drawn in enumerate(charts, start=1)
    )


def _coverage() -> Chart:
    lengths = np.linspace(0, 0.8, 41)[1:]
    curves = []
    for case, colour in zip(paper.FIGURE_1, _COLOURS, strict=True):
        prior = distribution(case.plan.prior)
        name = f"Beta({prior.a:g}, {prior.b:g}), {case.x} of {case.n}"
        curves.append(Curve(name, case.posterior.interval(length=lengths).coverage, colour))
    widths = [case.optimal.length for case in paper.FIGURE_1]
    return Chart(
        f"More knowledge narrows a 95% interval from {width(max(widths))} to {width(min(widths))}",
        coverage_figure(curves, lengths),
        "Coverage against width of the HPD interval, for two priors and two results.",
    )


def _balance() -> Chart:
    even, uneven = paper.FIGURE_2
    return replace(
        balance_chart(uneven),
        caption=f"Linear loss, ratio {uneven.plan.loss.ratio:g}, {width(uneven.optimal.length)} "
        "wide. The best interval starts where the curves cross. At equal costs (dotted) it is "
        f"{span(even.optimal.lower, even.optimal.upper)}.",
    )


def _by_ratio(criterion: Criterion) -> Chart:
    plan = replace(paper.EXAMPLE, target=replace(paper.EXAMPLE.target, criterion=criterion))
    drawn = plan_chart(plan, criterion)
    for trace in drawn.figure["data"]:
        trace["name"] = trace["name"].removesuffix(" (yours)")
    fixed = f"a width of {_WIDE}" if criterion == "acc" else "95% coverage"
    return replace(
        drawn,
        caption=f"{criterion.upper()} at {fixed}, with prior Beta(2, 10) and quadratic loss. "
        "The curves meet the target at the sizes of Table 2; ratio 2 is marked.",
    )


def _specificity() -> Chart:
    plan = paper.FIGURE_5
    return replace(
        fixed_values_chart(plan, "specificity", size_grid(plan.design, 400)),
        caption=f"Prior Beta(5, 50), quadratic loss, ratio 2, {_WIDE}, sensitivity 100%. The "
        "paper's text gives only the range of specificities; the values between are ours.",
    )


def _doubt() -> Chart:
    plans = paper.figure_6_plans()
    target, design = paper.EXAMPLE.target, paper.EXAMPLE.design
    sizes = size_grid(design, 1500)
    curves = [
        Curve(name, criterion_curve(plan.study, target, sizes), colour)
        for (name, plan), colour in zip(plans.items(), _COLOURS, strict=False)
    ]
    needs = ", ".join(f"{name} {answer(plan).n:,}" for name, plan in plans.items())
    return Chart(
        f"Doubt about the test raises the size: {needs}",
        criterion_figure(target, design, sizes, curves, legend_title="Test"),
        f"Prior Beta(2, 10), constant loss, ratio 2, {_WIDE}. The paper gives no values for the "
        f"test, so these are ours: sensitivity {_stated(paper.FIGURE_6_SENSITIVITY)}, specificity "
        f"{_stated(paper.FIGURE_6_SPECIFICITY)}.",
    )


def _stated(belief: Pert) -> str:
    return f"{percent(belief.mode)} ({span(belief.low, belief.high)})"
