"""The screen on what one result would say, and how its interval is found."""

from dataclasses import replace

from bayesss.monitoring.outcome import Outcome, positives_at
from bayesss.present.common.controls import size_control
from bayesss.present.common.numbers import count
from bayesss.present.common.sizes import result
from bayesss.present.common.view import INPUTS, Control, Offer, View
from bayesss.present.common.work import Work
from bayesss.present.intervals.posterior_charts import outcome_view

_FOLLOW = Offer("Back to the plan's size", inputs={"outcome_n": None, "outcome_x": None})


def view(work: Work) -> View:
    plan, inputs = work.plan, work.inputs
    n, size = size_control(plan, "outcome_n", inputs.outcome_n)
    x = positives_at(plan, n, (0.5,))[0] if inputs.outcome_x is None else inputs.outcome_x
    shown = outcome_view(Outcome(plan, n, min(x, n), inputs.fixed))
    excess = (
        f"{count(x, 'positive')} cannot come from {count(n, result(plan.design))}. "
        f"Showing {n:,} of {n:,} until you change one of them."
    )
    return replace(
        shown,
        warnings=[excess, *shown.warnings] if x > n else shown.warnings,
        controls=[
            size,
            Control(INPUTS + "outcome_x", x, reach=n),
            Control(INPUTS + "fixed", inputs.fixed),
        ],
        offers=[] if _FOLLOW.applied(work) == work else [_FOLLOW],
    )
