"""The first screen: how many to test, and what that buys."""

from dataclasses import replace
from functools import partial

from bayesss.inputs.survey import Survey
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import stated
from bayesss.present.common.controls import size_control
from bayesss.present.common.herds import herd_offers
from bayesss.present.common.sizes import unit
from bayesss.present.common.view import Offer, View
from bayesss.present.common.work import Work
from bayesss.present.plan.answer import plan_view, size_table
from bayesss.present.questions.words import plan_words
from bayesss.present.why.advice import remedies


def view(work: Work) -> View:
    plan, shown = work.plan, plan_view(work.plan)
    label = f"What do I get for this many {unit(plan.design)}s?"
    n, control = size_control(
        plan, "tried_size", work.inputs.tried_size, label=label, beside="tried_size"
    )
    protocol = plan_words(plan).prescribed(n, work.inputs.tried_cutoff)
    return replace(
        shown,
        later={**shown.later, "tried_size": partial(size_table, plan, n), **protocol.later},
        advice=partial(remedies, plan) if plan.sample_size().n is None else None,
        controls=[control, *protocol.controls],
        offers=[*herd_offers(plan), *_old_rounds(plan)],
    )


def _old_rounds(plan: Plan) -> list[Offer]:
    """What the plan carries over from the last round, each with the way to drop it."""
    offers = []
    if plan.earlier:
        said = f"An earlier round is counted as evidence: {stated(plan.earlier)}."
        said = f"{said} {plan_words(plan).on_evidence()}".strip()
        offers.append(Offer("Drop the evidence", replace(plan, earlier=None), said))
    if plan.expect is not None:
        source = "An earlier round" if isinstance(plan.expect, Survey) else "A stated belief"
        said = f"{source} is the forecast: {stated(plan.expect)}."
        if "expect" in plan.question.ignores:
            said += " It does not change this size."
        offers.append(Offer("Drop the forecast", replace(plan, expect=None), said))
    return offers
