"""The paper's six figures, drawn by the builders of the other pages."""

from dataclasses import replace
from functools import cache

import numpy as np

from bayesss.inputs.beliefs import Belief
from bayesss.inputs.distributions import Beta, Pert, Uniform
from bayesss.inputs.loss import Loss
from bayesss.inputs.target import Criterion, Target
from bayesss.monitoring.outcome import Outcome
from bayesss.planning.curves import size_grid
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.numbers import width
from bayesss.present.intervals.optimum_charts import balance_chart
from bayesss.present.intervals.posterior_charts import coverage_figure
from bayesss.present.questions.words import plan_words
from bayesss.present.why.misclassification import fixed_values_chart


@cache
def paper_figures() -> dict[str, Chart]:
    linear = Plan(prior=Beta(9, 9), loss=Loss("linear", 2), target=Target(length=0.05))
    rare = replace(PAPER, prior=Beta(5, 50))
    charts = [
        _coverage(),
        replace(
            balance_chart(Outcome(linear, 0, 0, "length")),
            caption="Linear loss, ratio 2, 5 points (±2.5) wide. The best interval starts where "
            "the curves cross, or at equal costs where the dotted one does.",
        ),
        _by_ratio("acc"),
        _by_ratio("alc"),
        replace(
            fixed_values_chart(rare, "specificity", size_grid(rare.design, 400)),
            caption="Prior Beta(5, 50), quadratic loss, ratio 2, 10 points (±5), sensitivity 100%. "
            "The paper's text gives only the range of specificities; the values between are ours.",
        ),
        _doubt(),
    ]
    return {
        f"figure_{number}": replace(drawn, title=f"Figure {number}. {drawn.title}")
        for number, drawn in enumerate(charts, start=1)
    }


def _coverage() -> Chart:
    lengths, curves, widths = np.linspace(0, 0.8, 41)[1:], [], []
    cases = [(1, 1, 5, 2), (1, 1, 50, 20), (2, 10, 5, 2), (2, 10, 50, 20)]
    for (a, b, n, x), colour in zip(cases, chart.OTHERS, strict=True):
        posterior = Plan(prior=Beta(a, b)).posterior(n=n, x=x)
        coverages = posterior.interval(length=lengths).coverage
        name = f"Beta({a}, {b}), {x} of {n}"
        curves.append(chart.line(100 * lengths, 100 * coverages, name, colour, smooth=True))
        widths.append(posterior.interval(coverage=0.95).length)
    return Chart(
        f"More knowledge narrows a 95% interval from {width(max(widths))} to {width(min(widths))}",
        coverage_figure(curves, lengths),
        "Coverage against width of the HPD interval, for two priors and two results.",
    )


def _by_ratio(criterion: Criterion) -> Chart:
    drawn = plan_words(replace(PAPER, target=Target(criterion))).charts()[f"{criterion}_curve"]
    for trace in drawn.figure["data"]:
        trace["name"] = trace["name"].removesuffix(" (yours)")
    sizes = "Prior Beta(2, 10), quadratic loss: the sizes of Table 2, with ratio 2 marked."
    return replace(drawn, caption=f"{sizes} {drawn.caption}")


def _doubt() -> Chart:
    tests: dict[str, tuple[Belief, Belief]] = {
        "Fixed": (0.9, 0.95),
        "Uniform": (Uniform(0.85, 0.95), Uniform(0.92, 0.98)),
        "PERT": (Pert(0.85, 0.9, 0.95), Pert(0.92, 0.95, 0.98)),
    }
    words, sizes, curves, needs = plan_words(PAPER), size_grid(PAPER.design, 1500), [], []
    for (name, (se, sp)), colour in zip(tests.items(), chart.OTHERS, strict=False):
        plan = replace(PAPER, loss=Loss("constant", 2), sensitivity=se, specificity=sp)
        curves.append(words.curve(plan, sizes, name, colour, width=2))
        needs.append(f"{name} {plan.sample_size().n:,}")
    return Chart(
        f"Doubt about the test raises the size: {', '.join(needs)}",
        words.figure(curves, legend="Test"),
        "Prior Beta(2, 10), constant loss, ratio 2, 10 points (±5). The paper gives no values for "
        "the test, so these are ours: sensitivity 90% (85% to 95%), specificity 95% (92% to 98%).",
    )
