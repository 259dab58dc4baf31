"""Charts of what happens if the prior is wrong."""

from bayesss.planning.plan import Plan
from bayesss.planning.robustness import robustness
from bayesss.present.common.chart import (
    PRIOR,
    Chart,
    figure,
    line,
    percent_axis,
    rule,
    tint,
    width_axis,
)
from bayesss.present.common.numbers import percent, span, width


def robustness_charts(plan: Plan, n: int) -> dict[str, Chart]:
    """Real coverage and real width of a survey of `n`, by true prevalence."""
    real, target = robustness(plan, n), plan.target
    low, high = real.plausible
    x = percent_axis("True prevalence")
    shading = {
        "type": "rect",
        "x0": 100 * low,
        "x1": 100 * high,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "fillcolor": tint(PRIOR, 0.15),
        "line": {"width": 0},
        "layer": "below",
    }
    promised = rule(y=100 * target.coverage, label="Target")
    promised["label"] |= {"textposition": "end", "xanchor": "right"}  # Clear of the curve.
    inside = (low <= real.prevalence) & (real.prevalence <= high)
    least, lowest = percent(real.coverage[inside].min()), percent(real.coverage.min())
    most, widest = width(real.length[inside].max()), width(real.length.max())
    return {
        "real_coverage": Chart(
            f"Real coverage dips to about {least} in the prior's range"
            + ("" if lowest == least else f", and to {lowest} outside"),
            figure(
                [line(100 * real.prevalence, 100 * real.coverage, "Real coverage")],
                x=x,
                y=percent_axis("Real coverage"),
                shapes=[shading, promised],
            ),
            "The share of surveys whose interval holds the true prevalence. "
            f"Shaded: the prior's 95% range, {span(low, high)}. Further out it can fall lower.",
        ),
        "real_width": Chart(
            f"The width reaches {most} in the prior's range"
            + ("" if widest == most else f", and {widest} outside"),
            figure(
                [line(100 * real.prevalence, 100 * real.length, "Average width")],
                x=x,
                y=width_axis("Average width", 1.15 * max(real.length.max(), target.length)),
                shapes=[shading, rule(y=100 * target.length, label="Target")],
            ),
            f"The average width of the {percent(target.coverage)} interval, were that the true "
            "prevalence.",
        ),
    }
