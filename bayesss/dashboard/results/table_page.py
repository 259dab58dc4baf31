"""A table of results in, each row's estimate and next round out."""

from contextlib import suppress

import streamlit as st

from bayesss.dashboard.render.html import parts
from bayesss.dashboard.render.views import worded
from bayesss.dashboard.results import rows
from bayesss.dashboard.results.elements import show_answer, show_details, show_problem
from bayesss.dashboard.results.session_table import join_tab, session_table
from bayesss.dashboard.results.table_editor import table_editor
from bayesss.dashboard.results.table_input import explain_refusal, table_input
from bayesss.dashboard.runtime.component import mount
from bayesss.dashboard.runtime.tables import Loaded
from bayesss.dashboard.runtime.workers import Superseded
from bayesss.inputs.ranges import CalculationError, InputError
from bayesss.present.results.words import use_meaning
from bayesss.present.rows import words
from bayesss.present.rows.report import rows_view
from bayesss.present.screens import Work

_VIEWS = {"forest": "Forest plot", "table": "Table", "edit": "Edit"}


def show_table_of_results() -> None:
    try:
        with suppress(Superseded):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                work = join_tab()
                table_input()
            with st.container(key="table_question"):
                explain_refusal()
            if work and (loaded := session_table().loaded):
                _show_results(loaded, work)
    except (InputError, CalculationError) as error:
        show_problem(worded(error))


def _show_results(loaded: Loaded, work: Work) -> None:
    answer = st.container(gap="xsmall")
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.session_state.setdefault("table.view", "forest")
        view = st.segmented_control(
            "Show",
            _VIEWS,
            format_func=_VIEWS.__getitem__,
            key="table.view",
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.space("stretch")
        mount("drawn", {"html": parts.table_downloads()}, key="downloads", width="content")
    with answer:
        analysed = rows.computed(loaded, work)
        said = rows_view(analysed)
        details = [*said.details, *words.left_out_sentences(work.plan)]
        if work.inputs.use == "evidence":
            forecast = rows.computed(loaded, work.entering(use="forecast"))
            details.append(words.rows_saving(forecast, analysed))
        show_answer(said.headline, said.sentence, *details)
        rows.show_notes(loaded.table, analysed)
    if view == "forest":
        rows.show_forest(analysed)
    elif view == "table":
        rows.show_rows(analysed)
    else:
        table_editor(loaded)
    meaning = use_meaning(work.plan, work.inputs.use)
    show_details(f"{meaning} From {loaded.name}. {words.columns_sentence(loaded.table)}")
