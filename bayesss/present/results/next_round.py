"""From one result to the next round's plan: as a forecast, or as evidence."""

from dataclasses import replace

from bayesss.inputs.ranges import InputError
from bayesss.inputs.survey import Survey
from bayesss.monitoring.analysis import next_round
from bayesss.planning.plan import Plan, Use
from bayesss.present.common.assumptions import stated
from bayesss.present.common.view import Advice, Offer
from bayesss.present.plan.answer import headline
from bayesss.present.results.words import tests_saved, use_meaning

# Left in their boxes, the counts would be analysed on top of themselves.
_EMPTIED = {"tested": None, "positive": None}


def next_round_advice(plan: Plan, survey: Survey, weight: float) -> Advice:
    forecast = next_round(plan, survey)
    size = _size(forecast)
    finding = f"Next round: {size[0].lower()}{size[1:]}"
    offers = [_offer("Plan the next round from this result", forecast, plan, "forecast")]
    try:
        evidence = next_round(plan, replace(survey, weight=weight), "evidence")
    except InputError as error:
        return Advice(finding, offers, str(error))
    said = _size(evidence)
    alone, helped = forecast.sample_size().n, evidence.sample_size().n
    if alone and helped is not None:
        said = f"{said.removesuffix('.')}, which saves {tests_saved(plan, alone - helped)}."
    offers.append(_offer("Plan with it as evidence", evidence, plan, "evidence", said))
    return Advice(finding, offers)


def _offer(label: str, after: Plan, before: Plan, use: Use, size: str = "") -> Offer:
    said = [size, use_meaning(before, use), *_fate_of_old_rounds(before, use)]
    return Offer(label, after, " ".join(said).strip(), _EMPTIED, "plan")


def _size(plan: Plan) -> str:
    return f"{headline(plan, plan.sample_size())}."


def _fate_of_old_rounds(plan: Plan, use: Use) -> list[str]:
    """What becomes of the evidence and the forecast that the plan holds now."""
    said = []
    if plan.earlier:
        fate = "is dropped"
        if use == "evidence":
            whole = plan.earlier.weight == 1
            fate = "is added to it" if whole else "is dropped, as it was discounted already"
        said.append(f"The plan's earlier evidence ({stated(plan.earlier)}) {fate}.")
    if plan.expect is not None:
        fate = "replaced" if use == "forecast" else "dropped"
        said.append(f"The plan's forecast ({stated(plan.expect)}) is {fate}.")
    return said
