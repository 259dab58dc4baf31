"""One finished survey, drawn: the true prevalence beside the apparent one and a threshold."""

from typing import Any

from bayesss.monitoring.analysis import Analysis
from bayesss.monitoring.outcome import Outcome
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.density import bar, density, density_figure, window
from bayesss.present.common.numbers import percent
from bayesss.present.questions.words import plan_words
from bayesss.present.results.words import ALONE, ALONE_COLOUR, ALONE_MEANING


def result_chart(plan: Plan, analysis: Analysis, threshold: float) -> Chart:
    outcome, alone = Outcome(plan, analysis.survey.n, analysis.survey.x), analysis.alone
    # The share of positive pools is on another scale.
    apparent = [analysis.apparent] if plan.design.pool_size == 1 else []
    ends = [end for each in (analysis, alone) if each for end in (each.lower, each.upper)]
    low, high = window([outcome.posterior], [*ends, *apparent])
    belief = density(outcome.posterior, low, high, plan.design)
    top = float(belief.heights.max())
    words = plan_words(plan)
    interval = f"{percent(plan.target.coverage)} interval"

    def point(share: float, row: int, name: str, colour: str, **style: Any) -> Spec:
        return chart.listed_as(
            chart.dots(100 * share, -0.06 * row * top, name, colour, **style), name
        )

    traces = [
        belief.shade(analysis, chart.PLAN),
        belief.line(f"True {words.prevalence}", chart.PLAN, showlegend=False),
        bar(analysis, 1, top, interval, chart.tint(chart.PLAN, 0.6)),
        point(analysis.estimate, 1, "Estimate", chart.PLAN, size=14),
        *([bar(alone, 2, top, ALONE, ALONE_COLOUR)] if alone else []),
        *(point(share, 2, "Apparent", chart.BASELINE, symbol="diamond") for share in apparent),
    ]
    mark = chart.rule(x=100 * threshold, label="Threshold") if low < threshold < high else None
    readings = [outcome, outcome.alone] if outcome.alone else [outcome]
    above, *others = (percent(float(each.posterior.sf(threshold))) for each in readings)
    return Chart(
        f"The probability that it exceeds {words.share(threshold)} is {above}"
        + (f" (from the data alone, {others[0]})" if others else ""),
        density_figure(traces, low, high, top, mark, design=plan.design),
        f"The higher the curve, the more likely that true {words.prevalence}."
        + (f" {ALONE_MEANING}" if outcome.alone else ""),
    )
