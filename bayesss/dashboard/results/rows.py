"""The results of the session's table: computed once, then drawn, listed or downloaded."""

import streamlit as st

from bayesss.dashboard.results.session_table import Loaded, session_table
from bayesss.dashboard.runtime.progress import progress_bar
from bayesss.dashboard.runtime.state import entries
from bayesss.dashboard.widgets import choice, show_chart, show_problem, switch
from bayesss.files.csv_out import EXCEL_MIME, csv_bytes
from bayesss.files.table import Table
from bayesss.monitoring.rows import AnalysedRows, analyse_rows, row_plan
from bayesss.planning.plan import Plan, Use
from bayesss.present.common.numbers import count
from bayesss.present.common.view import View
from bayesss.present.results.words import USE_NAMES
from bayesss.present.rows.forest import (
    ROWS_PER_FOREST,
    forest_chart,
    forest_entries,
    overview_chart,
)
from bayesss.present.rows.report import report_views, rows_report
from bayesss.present.rows.tables import reading_table, results_table, results_workbook
from bayesss.present.rows.words import row_notes

_MOST_NOTES = 3
_FIRST_USE: Use = "forecast"


def choose_use() -> Use:
    """How each row's result guides its next round."""
    names = {use: f"Use results {name.lower()}" for use, name in USE_NAMES.items()}
    label = "How results guide the next round"
    return choice(
        label, _FIRST_USE, names, key="strata.use", label_visibility="collapsed", width=260
    )


def computed(loaded: Loaded, plan: Plan, use: Use, weight: float = 1.0) -> AnalysedRows:
    plan, analysed, strata = row_plan(plan), loaded.analysed.get(use), loaded.table.strata
    with progress_bar(f"Computing {count(len(strata), 'row')}") as progress:
        if analysed is None or (analysed.plan, analysed.weight) != (plan, weight):
            analysed = analyse_rows(plan, strata, use=use, weight=weight, progress=progress)
            loaded.analysed[use] = analysed
    return analysed


def strata_sections(plan: Plan) -> list[View]:
    """The session's table for the report, if there is one, used as last chosen."""
    loaded, use = session_table().loaded, entries().get("strata.use", _FIRST_USE)
    if loaded is None:
        return []
    weight = loaded.analysed[use].weight if use in loaded.analysed else 1.0
    return report_views(loaded.table, computed(loaded, plan, use, weight))


def show_notes(table: Table, analysed: AnalysedRows) -> None:
    notes = row_notes(analysed)
    if len(notes) > _MOST_NOTES:
        more = count(len(notes) - _MOST_NOTES, "more row")
        notes = [*notes[:_MOST_NOTES], f"Notes on {more} are under Table, and in the downloads."]
    if said := [*table.notes, *notes]:
        show_problem("\n".join(said), "warning")


def offer_downloads(table: Table, analysed: AnalysedRows) -> None:
    files = (
        ("CSV", "results.csv", "text/csv", lambda: csv_bytes(results_table(table, analysed))),
        ("Excel", "results.xlsx", EXCEL_MIME, lambda: results_workbook(table, analysed)),
        ("Report", "results.html", "text/html", lambda: rows_report(table, analysed)),
    )
    for name, file_name, mime, make in files:
        st.download_button(
            name, make, file_name, mime, on_click="ignore", icon=":material/download:"
        )


def show_forest(analysed: AnalysedRows) -> None:
    """The forest plot. A long table gets an overview first, and is then drawn page by page."""
    long = len(forest_entries(analysed)) > ROWS_PER_FOREST
    if long:
        show_chart(overview_chart(analysed), key="overview")
    plot = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        highest_first = switch("Highest first", False, key="forest.sorted")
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
            key = f"forest.start.{len(shown)}"
            start = choice("Rows", 0, pages, key=key, label_visibility="collapsed", width=240)
    with st.container() if long else plot:
        if shown:
            show_chart(forest_chart(analysed, shown[start : start + ROWS_PER_FOREST]), key="forest")
        else:
            st.text("No row to draw.")


def show_rows(analysed: AnalysedRows) -> None:
    wide = {"Note": st.column_config.TextColumn(width=1100)}
    st.dataframe(reading_table(analysed, notes=True), hide_index=True, column_config=wide)
