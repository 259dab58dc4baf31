"""A table of results in, each row's estimate and next round out."""

import streamlit as st

from bayesss.dashboard.results import rows as strata
from bayesss.dashboard.results.next_round import weight_slider
from bayesss.dashboard.results.table_editor import table_editor
from bayesss.dashboard.results.table_input import table_input
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.widgets import choice, show_answer, show_details
from bayesss.present.results.words import use_meaning
from bayesss.present.rows import words
from bayesss.present.rows.report import rows_view

VIEWS = {"forest": "Forest plot", "table": "Table", "edit": "Edit"}

plan = current_plan()
loaded = table_input()

if loaded is None:
    show_answer("What did each region find?", words.INVITATION, words.LIMITS)
else:
    answer = st.container(gap="xsmall")
    toolbar = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
    with toolbar:
        view = choice(
            "Show",
            "forest",
            VIEWS,
            key="strata.view",
            widget=st.segmented_control,
            required=True,
            label_visibility="collapsed",
        )
        use = strata.choose_use()
    with st.container(gap="xsmall"):
        weight = weight_slider("strata.weight") if use == "evidence" else 1.0
        show_details(use_meaning(plan, use))

    with answer:
        table, analysed = loaded.table, strata.computed(loaded, plan, use, weight)
        said = rows_view(analysed)
        details = [*said.details, *words.left_out_sentences(plan)]
        if use == "evidence":
            details.append(words.rows_saving(strata.computed(loaded, plan, "forecast"), analysed))
        show_answer(said.headline, said.sentence, *details)
        strata.show_notes(table, analysed)
    with toolbar:
        st.space("stretch")
        strata.offer_downloads(table, analysed)

    if view == "forest":
        strata.show_forest(analysed)
    elif view == "table":
        strata.show_rows(analysed)
    else:
        table_editor(loaded)
    show_details(f"From {loaded.name}. {words.columns_sentence(table)}")
