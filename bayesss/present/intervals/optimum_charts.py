"""How the place of the loss-optimal interval is found."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bayesss.inputs.loss import LOSS_KINDS, Loss
from bayesss.monitoring.outcome import Outcome
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.density import possible_shares
from bayesss.present.common.numbers import percent, span, width

Floats = NDArray[np.float64]

_PLACES = 81


def balance_chart(outcome: Outcome) -> Chart:
    """The two sides of the paper's optimality condition, as the interval slides up."""
    loss, optimal = outcome.plan.loss, outcome.optimal
    lower = _lower_ends(outcome)
    added, saved = _slopes(outcome, np.r_[lower, optimal.lower])
    balanced = added[-1] > 0 and np.isclose(added[-1], saved[-1], rtol=0.01, atol=0)
    highest = max(added.max(), saved.max()) or 1.0
    scale = added[-1] if balanced else highest
    added, saved = added[:-1] / scale, saved[:-1] / scale
    traces = [
        chart.line(100 * lower, added, "Added", chart.GREEN),
        chart.line(100 * lower, saved, "Saved", chart.PURPLE),
    ]
    if loss.ratio != 1:
        even, name = saved / loss.ratio, "Saved at cost ratio 1"
        traces.append(chart.line(100 * lower, even, name, chart.BASELINE, width=2, dash="dot"))
    place = span(optimal.lower, optimal.upper)
    title = f"Added and saved cost balance at {place}" if balanced else f"The best place is {place}"
    top = min(4, 1.05 * highest / scale)
    caption = (
        f"Slide an interval {width(optimal.length)} wide upwards. Each step adds to the expected "
        "cost of overestimating and saves on that of underestimating. It pays to go on until "
        "the two are equal, or until the interval can go no further."
    )
    return Chart(title, _figure(outcome, traces, "Cost per step (relative)", top), caption)


def cost_chart(outcome: Outcome) -> Chart:
    """The expected loss of each place of the interval, over that of the best."""
    optimal, lower = outcome.optimal, _lower_ends(outcome)
    cost = outcome.posterior.expected_loss(lower, _upper_ends(outcome, lower))
    least = optimal.expected_loss
    scale = least if least > 1e-9 * cost.max() else cost.max() or 1.0
    traces = [
        chart.line(100 * lower, cost / scale, "Expected cost", showlegend=False),
        chart.dots(100 * optimal.lower, least / scale, "Your interval", showlegend=False),
    ]
    title = f"The cost is least if the interval starts at {percent(optimal.lower)}"
    caption = (
        "The cost of a miss, averaged over the posterior, for each place of the same interval. "
        "The lowest point of the whole curve wins, also where it lies at an end."
    )
    top = min(10, 1.05 * cost.max() / scale) or 1.0
    return Chart(title, _figure(outcome, traces, "Expected cost (relative)", top), caption)


def _lower_ends(outcome: Outcome) -> Floats:
    """Places around the optimum, over which the interval passes the bulk of the posterior."""
    optimal = outcome.optimal
    reach = 2 * outcome.posterior.std() or 0.01
    centred = min(max(outcome.posterior.mean() - optimal.length / 2, 0), 1 - optimal.length)
    first = max(min(optimal.lower, centred) - reach, 0)
    last = min(max(optimal.lower, centred) + reach, 1 - optimal.length)
    return np.unique(possible_shares(np.linspace(first, last, _PLACES), outcome.plan.design))


def _upper_ends(outcome: Outcome, lower: Floats) -> Floats:
    return possible_shares(np.minimum(lower + outcome.optimal.length, 1), outcome.plan.design)


def _slopes(outcome: Outcome, lower: Floats) -> tuple[Floats, Floats]:
    """The slopes of the two parts of the expected loss. Each is the next lower loss's part."""
    loss, upper = outcome.plan.loss, _upper_ends(outcome, lower)
    if loss.power == 0:
        below, above = outcome.posterior.pdf([lower.clip(1e-9), upper.clip(max=1 - 1e-9)])
        return below, loss.ratio * above
    study = replace(outcome.plan.study, loss=Loss(LOSS_KINDS[loss.power - 1], loss.ratio))
    posterior = study.posterior(n=outcome.n, x=outcome.x)
    return posterior.expected_loss(lower, 1.0), posterior.expected_loss(0.0, upper)


def _figure(outcome: Outcome, traces: list[Spec], title: str, top: float) -> Spec:
    return chart.figure(
        traces,
        x=chart.percent_axis("Lower end of the interval"),
        y=chart.axis(title, hoverformat=".3~g", range=[0, top]),
        shapes=[chart.rule(x=100 * outcome.optimal.lower, colour=chart.PLAN)],
    )
