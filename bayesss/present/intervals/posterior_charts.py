"""What one result says: in words, as a posterior, and as coverage against width."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import LENGTH
from bayesss.monitoring.outcome import Outcome, positives_at
from bayesss.planning.curves import round_up
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.density import (
    bar,
    density,
    density_figure,
    possible_shares,
    tail_note,
    window,
)
from bayesss.present.common.numbers import count, percent, points, span, width
from bayesss.present.common.sizes import unit
from bayesss.present.common.view import View
from bayesss.present.intervals.optimum_charts import balance_chart, cost_chart
from bayesss.present.intervals.outcomes import outcome_table, outcomes_download
from bayesss.present.questions.words import plan_words
from bayesss.present.results.words import ALONE, ALONE_COLOUR, ALONE_MEANING, alone_sentence

_WIDTHS = np.linspace(0, 1, 17)[1:]


def outcome_view(outcome: Outcome) -> View:
    note, prevalence = outcome_tail_note(outcome), plan_words(outcome.plan).prevalence.capitalize()
    return View(
        f"{prevalence} {span(outcome.optimal.lower, outcome.optimal.upper)}",
        outcome_sentence(outcome),
        warnings=[note] if note else [],
        exhibits={
            "posterior": posterior_chart(outcome),
            "coverage_by_width": coverage_chart(outcome),
            "balance": balance_chart(outcome),
            "expected_cost": cost_chart(outcome),
        },
        later={"outcomes": partial(outcome_table, outcome)},
        downloads=[outcomes_download(outcome)],
    )


def outcome_sentence(outcome: Outcome) -> str:
    tested, optimal = count(outcome.n, unit(outcome.plan.design)), outcome.optimal
    prevalence = plan_words(outcome.plan).prevalence
    given = f"If {outcome.x:,} of {tested} test positive" if outcome.n else "Before any test"
    said = (
        f"{given}, this interval holds the true {prevalence} "
        f"with {percent(optimal.coverage)} probability. It is {width(optimal.length)} wide. "
        f"The best single estimate is {percent(outcome.estimate)}."
    )
    if alone := outcome.alone:
        ends = alone.optimal.lower, alone.optimal.upper
        said += " " + alone_sentence(outcome.plan, alone.estimate, *ends)
    return said


def outcome_tail_note(outcome: Outcome) -> str:
    """Why the interval misses the bulk of the posterior, if it does."""
    if outcome.plan.loss.kind != "constant" or outcome.plan.loss.ratio == 1:
        return ""
    best = outcome.posterior.interval(length=max(outcome.optimal.length, LENGTH.low), loss=Loss())
    note = tail_note(outcome.plan.loss, outcome.optimal.coverage, best.coverage)
    return note and f"Here {note}"


def posterior_chart(outcome: Outcome) -> Chart:
    plan, optimal, hpd = outcome.plan, outcome.optimal, outcome.hpd
    alone = [outcome.alone.optimal] if outcome.alone else []
    ends = [end for each in (optimal, *alone) for end in (each.lower, each.upper)]
    low, high = window([outcome.posterior], ends)
    before = density(plan.study.posterior(n=0, x=0), low, high, plan.design)
    after = density(outcome.posterior, low, high, plan.design)
    top, estimate = float(after.heights.max()), 100 * outcome.estimate
    traces = [
        after.shade(optimal, chart.PLAN),
        before.line("Prior", chart.PRIOR, width=2, dash="dot"),
        after.line("Posterior", chart.PLAN),
        bar(optimal, 1, top, "Yours", chart.PLAN, "Your interval"),
        bar(hpd, 2, top, "HPD", chart.BASELINE, "HPD interval"),
        *(bar(interval, 3, top, ALONE, ALONE_COLOUR) for interval in alone),
        chart.listed_as(
            chart.dots(estimate, -0.06 * top, "Estimate", size=14, showlegend=False), "Estimate"
        ),
    ]
    shift = (optimal.lower + optimal.upper - hpd.lower - hpd.upper) / 2
    title = "Your interval is the usual (HPD) interval"
    if abs(shift) > 0.002 * hpd.length:
        side = "above" if shift > 0 else "below"
        distance = points(float(f"{abs(shift):.2g}"))
        title = f"Your interval sits {distance} points {side} the usual (HPD) interval"
    caption = (
        "Prior and posterior are the belief before and after the result. The HPD interval holds "
        f"the most likely values, whatever a miss costs: {span(hpd.lower, hpd.upper)}, with "
        f"{percent(hpd.coverage)} probability."
    )
    mark = chart.rule(x=estimate, label="Estimate", colour=chart.PLAN)
    figure = density_figure(
        traces, low, high, top, mark, bars=2 + len(alone), design=outcome.plan.design
    )
    return Chart(title, figure, f"{caption} {ALONE_MEANING}" if alone else caption)


def coverage_chart(outcome: Outcome) -> Chart:
    """Coverage against width for the result, for a low and a high one, and for the prior."""
    plan, n, optimal = outcome.plan, outcome.n, outcome.optimal
    widest = round_up(max(2 * optimal.length, 1.1 * plan.target.length), (1, 1.5, 2, 3, 4, 6, 8))
    lengths = np.unique(possible_shares(min(widest, 1) * _WIDTHS, plan.design).clip(LENGTH.low))
    few, many = positives_at(plan, n, (0.05, 0.95))
    series = {(0, 0): ("Prior", chart.PRIOR)} | {
        (n, x): (f"{x:,} positive" if n else "Prior", colour)
        for x, colour in ((few, chart.GREEN), (many, chart.SKY), (outcome.x, chart.PLAN))
    }
    tested, positive = np.array(list(series)).T[..., None]
    coverages = plan.study.posterior(n=tested, x=positive).interval(length=lengths).coverage
    curves = [
        chart.line(
            100 * lengths,
            100 * values,
            name,
            colour,
            width=4 if colour == chart.PLAN else 2,
            smooth=True,
        )
        for (name, colour), values in zip(series.values(), coverages, strict=True)
    ]
    figure = coverage_figure(curves, lengths)
    at = 100 * optimal.length, 100 * optimal.coverage
    figure["data"].append(chart.dots(*at, "Your interval", showlegend=False))
    figure["layout"]["shapes"] = [
        chart.rule(x=100 * plan.target.length),
        chart.rule(y=100 * plan.target.coverage),
    ]
    title = f"A width of {width(optimal.length)} buys {percent(optimal.coverage)} coverage"
    caption = (
        "A wider interval is more likely to hold the true prevalence. Thin curves are for a low "
        "and a high result, and for no data. A curve that passes above the crossing of the "
        "dashed lines meets your target."
    )
    return Chart(title, figure, caption)


def coverage_figure(curves: Sequence[Spec], lengths: NDArray[np.float64]) -> Spec:
    """Curves of coverage over `lengths`."""
    return chart.figure(
        [curve | {"x": [0, *curve["x"]], "y": [0, *curve["y"]]} for curve in curves],
        x=chart.width_axis("Interval width", float(lengths[-1])),
        y=chart.percent_axis("Coverage", range=[0, 104]),
    )
