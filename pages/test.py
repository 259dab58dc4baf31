"""What the test's errors cost, and what ignoring them would conclude."""

import streamlit as st

from bayesss.dashboard.controls.scales import PROPORTION
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.widgets import show_answer, show_chart, slider, tiles
from bayesss.inputs.belief_forms import round_mean
from bayesss.planning.misclassification import FIXED_VALUES, by_kind, kind_of_test
from bayesss.present.test.misclassification import (
    cost_headline,
    cost_sentence,
    example_note,
    fixed_values_chart,
    ignoring_chart,
    kinds_chart,
    shared_sizes,
)

plan = current_plan()
plans = by_kind(plan)
erring = plans["fixed"] if kind_of_test(plan) == "perfect" else plan

show_answer(cost_headline(plan, plans), cost_sentence(plan, plans), example_note(plan))

with tiles():
    show_chart(kinds_chart(plan, plans), key="kinds_of_test")
    with st.container(gap="xsmall"):
        place = st.container()
        likely = plan.question.planning_prevalence(round_mean(plan.prior))
        truth = slider("If the true prevalence is", likely, PROPORTION, key="truth")
        with place:
            show_chart(ignoring_chart(plans, erring, truth), key="errors_ignored")
    for accuracy in FIXED_VALUES:
        figure = fixed_values_chart(plan, accuracy, shared_sizes(plan, plans))
        show_chart(figure, key=f"by_{accuracy}")
