"""The screen that takes results, as one count or as a table."""

from dataclasses import replace
from functools import partial

from bayesss.inputs.ranges import InputError
from bayesss.inputs.survey import Survey
from bayesss.monitoring.analysis import analyse
from bayesss.present.common.numbers import percent
from bayesss.present.common.sizes import unit
from bayesss.present.common.view import INPUTS, Control, Offer, View
from bayesss.present.common.work import Work
from bayesss.present.questions.words import plan_words
from bayesss.present.results.charts import result_chart
from bayesss.present.results.next_round import next_round_advice
from bayesss.present.results.words import INVITATION, result_view
from bayesss.present.rows import words as rows

_EXAMPLE = Offer("Try an example", inputs={"tested": 200, "positive": 26})
_USUAL_CONCERN = 0.1


def _count(work: Work) -> View:
    plan, inputs = work.plan, work.inputs
    n, x = inputs.tested, inputs.positive
    boxes = [
        Control(INPUTS + "tested", n, f"{unit(plan.design).title()}s tested", box=True),
        Control(INPUTS + "positive", x, "Positive herds" if plan.design.herds else "", box=True),
    ]
    empty = View("What did the survey find?", INVITATION, controls=boxes)
    if n is None or x is None:
        return replace(empty, offers=[_EXAMPLE] if n is None and x is None else [])
    if x > n:
        return replace(empty, warnings=[f"Positive ({x:,}) must not be above tested ({n:,})."])
    survey = Survey(n, x)
    try:
        (found,) = analyse(plan, [survey])
    except InputError as error:  # The boxes must stay, to be corrected.
        return replace(empty, warnings=[error.worded(percent)])
    concern = inputs.concern or next(iter(plan_words(plan).marks().values()), _USUAL_CONCERN)
    return replace(
        result_view(plan, found),
        exhibits={"result": result_chart(plan, found, concern)},
        advice=partial(next_round_advice, plan, survey, inputs.weight),
        controls=[
            *boxes,
            Control(INPUTS + "concern", concern),
            Control(INPUTS + "weight", inputs.weight),
        ],
    )


def _table(work: Work) -> View:
    """Until there is a table. One that is loaded is shown by `present.rows`."""
    return View("What did each region find?", rows.INVITATION, [rows.LIMITS])


VIEWS = {"count": _count, "table": _table}
