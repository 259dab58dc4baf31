"""From one result to the next round's plan: as a forecast, or as evidence."""

from dataclasses import replace

import streamlit as st

from bayesss.dashboard.results.result_input import clear_result
from bayesss.dashboard.runtime.state import load_plan
from bayesss.dashboard.widgets import show_details, slider
from bayesss.inputs import ranges
from bayesss.inputs.ranges import InputError
from bayesss.inputs.scales import Scale
from bayesss.inputs.survey import Survey
from bayesss.monitoring.analysis import next_round
from bayesss.planning.plan import Plan
from bayesss.present.results import words

_WEIGHT = Scale(ranges.PROPORTION, "linear", "%")


def weight_slider(key: str) -> float:
    return slider("Weight of the last round", 1.0, _WEIGHT, key=key)


def offer_forecast(plan: Plan, survey: Survey) -> None:
    forecast = next_round(plan, survey)
    st.markdown(f"**{words.next_round_sentence(forecast)}**")
    show_details(words.use_meaning(plan, "forecast"))
    _hand_over("Plan the next round from this result", forecast, primary=True)


def offer_evidence(plan: Plan, survey: Survey) -> None:
    try:
        next_round(plan, survey, "evidence")
    except InputError as error:
        show_details(str(error))
        return
    finding = st.container(gap="xsmall")
    evidence = next_round(plan, replace(survey, weight=weight_slider("result.weight")), "evidence")
    forecast = next_round(plan, survey)
    with finding:
        st.markdown(f"**{words.saving_sentence(forecast, evidence)}**")
        show_details(
            " ".join([words.use_meaning(plan, "evidence"), *words.carried_sentences(plan)])
        )
    _hand_over("Plan with it as evidence", evidence)


def _hand_over(label: str, plan: Plan, *, primary: bool = False) -> None:
    """A button that makes `plan` the current one and shows it."""

    def adopt() -> None:
        load_plan(plan)
        clear_result()  # Left in their boxes, the counts would be analysed on top of themselves.
        st.switch_page("pages/plan.py")

    st.button(label, on_click=adopt, type="primary" if primary else "secondary")
