"""One finished survey, drawn: the true prevalence beside the apparent one and a threshold."""

from bayesss.monitoring.analysis import Analysis
from bayesss.monitoring.outcome import Outcome
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.density import bar, density, density_figure, window
from bayesss.present.common.numbers import percent
from bayesss.present.results.words import ALONE, ALONE_COLOUR, ALONE_MEANING


def result_chart(plan: Plan, analysis: Analysis, threshold: float) -> Chart:
    outcome = Outcome(plan, analysis.survey.n, analysis.survey.x)
    # The share of positive pools is on another scale.
    apparent = [analysis.apparent] if plan.design.pool_size == 1 else []
    readings = [outcome, outcome.alone] if outcome.alone else [outcome]
    ends = [end for each in readings for end in (each.optimal.lower, each.optimal.upper)]
    low, high = window([outcome.posterior], [*ends, *apparent])
    belief = density(outcome.posterior, low, high, plan.design)
    top = float(belief.heights.max())
    interval = f"{percent(plan.target.coverage)} interval"
    traces = [
        belief.shade(outcome.optimal, "Inside the interval", chart.PLAN, showlegend=False),
        belief.line("True prevalence", chart.PLAN, showlegend=False),
        bar(outcome.optimal, 1, top, interval, chart.tint(chart.PLAN, 0.6)),
        chart.dots(100 * analysis.estimate, -0.06 * top, "Estimate", size=14),
        *([bar(outcome.alone.optimal, 2, top, ALONE, ALONE_COLOUR)] if outcome.alone else []),
        *(
            chart.dots(100 * share, -0.12 * top, "Apparent", chart.BASELINE, symbol="diamond")
            for share in apparent
        ),
    ]
    figure = density_figure(traces, low, high, top)
    if low < threshold < high:
        figure["layout"]["shapes"] = [chart.rule(x=100 * threshold, label=" Threshold")]
    above, *alone = (percent(float(each.posterior.sf(threshold))) for each in readings)
    return Chart(
        f"The probability that it exceeds {percent(threshold)} is {above}"
        + (f" (from the data alone, {alone[0]})" if alone else ""),
        figure,
        "The higher the curve, the more likely that true prevalence."
        + (f" {ALONE_MEANING}" if outcome.alone else ""),
    )
