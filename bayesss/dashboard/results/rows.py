"""The results of the tab's table: computed once, then drawn or listed."""

import streamlit as st

from bayesss.dashboard.results.elements import show_chart, show_problem
from bayesss.dashboard.results.session_table import session_table
from bayesss.dashboard.runtime.progress import progress_bar
from bayesss.dashboard.runtime.tables import Loaded, analysed
from bayesss.files.table import Table
from bayesss.monitoring.rows import AnalysedRows
from bayesss.present.common.numbers import count
from bayesss.present.rows.forest import (
    ROWS_PER_FOREST,
    forest_chart,
    forest_entries,
    overview_chart,
)
from bayesss.present.rows.tables import reading_table
from bayesss.present.rows.words import row_notes
from bayesss.present.screens import Work

_MOST_NOTES = 3


def computed(loaded: Loaded, work: Work) -> AnalysedRows:
    with progress_bar(f"Computing {count(len(loaded.table.strata), 'row')}") as progress:
        return analysed(loaded, work, session_table().owner, progress)


def show_notes(table: Table, analysed: AnalysedRows) -> None:
    notes = row_notes(analysed)
    if len(notes) > _MOST_NOTES:
        more = count(len(notes) - _MOST_NOTES, "more row")
        notes = [*notes[:_MOST_NOTES], f"Notes on {more} are under Table, and in the downloads."]
    if said := [*table.notes, *notes]:
        show_problem("\n".join(said), "warning")


def show_forest(analysed: AnalysedRows) -> None:
    """The forest plot. A long table gets an overview first, and is then drawn page by page."""
    long = len(forest_entries(analysed)) > ROWS_PER_FOREST
    if long:
        show_chart(overview_chart(analysed), key="overview")
    plot = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        highest_first = st.toggle("Highest first", key="forest.sorted", persist_state="session")
        shown = forest_entries(analysed, highest_first=highest_first)
        if long:
            wanted = st.text_input(
                "Find a label", placeholder="Find a label", label_visibility="collapsed", width=220
            )
            shown = [entry for entry in shown if wanted.casefold() in entry.label.casefold()]
        pages = {
            start: f"{start + 1:,} to {min(start + ROWS_PER_FOREST, len(shown)):,} "
            f"of {len(shown):,}"
            for start in range(0, len(shown), ROWS_PER_FOREST)
        }
        start = 0
        if len(pages) > 1:
            start = st.selectbox(
                "Rows",
                pages,
                format_func=pages.__getitem__,
                label_visibility="collapsed",
                width=240,
            )
    with st.container() if long else plot:
        if shown:
            show_chart(forest_chart(analysed, shown[start : start + ROWS_PER_FOREST]), key="forest")
        else:
            st.text("No row to draw.")


def show_rows(analysed: AnalysedRows) -> None:
    wide = {"Note": st.column_config.TextColumn(width=1100)}
    st.dataframe(reading_table(analysed, notes=True), hide_index=True, column_config=wide)
