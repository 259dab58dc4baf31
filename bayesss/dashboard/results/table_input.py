"""Getting a table into the session: upload, paste, example, and questions about it."""

from dataclasses import replace

import streamlit as st

from bayesss.dashboard.results.session_table import Loaded, SessionTable, Source, session_table
from bayesss.dashboard.runtime.state import entries
from bayesss.dashboard.widgets import show_problem
from bayesss.files.table import Ambiguous
from bayesss.files.table.columns import MEANINGS
from bayesss.files.table.grid import MAX_MEGABYTES
from bayesss.files.table.options import quoted
from bayesss.files.table.samples import EXAMPLE, TEMPLATE
from bayesss.inputs.ranges import InputError

_QUESTIONS = {role: f"Which column is {meaning}?" for role, meaning in MEANINGS.items()} | {
    "label": "Which column names the rows?",
    "decimal": "Which is the decimal mark?",
    "scale": "How are values without a % sign meant?",
    "sheet": "Which sheet holds the results?",
    "encoding": "Which encoding does the file have?",
}
_ANSWERS = {
    "decimal": {"point": "Point: 1,000 is a thousand", "comma": "Comma: 1.000 is a thousand"},
    "scale": {
        "proportion": "All are proportions",
        "percent": "All are percentages",
        "mixed": "Proportions up to 1, percentages above",
    },
}


def table_input() -> Loaded | None:
    """The ways to bring a table, and any question or refusal that the last one raised."""
    session = session_table()
    upload, paste = session.key("upload"), "table.paste"

    def receive_upload() -> None:
        if file := st.session_state[upload]:
            session.load(Source(quoted(file.name), file.getvalue()))

    def start_typing() -> None:
        session.load(Source("the template", TEMPLATE))
        entries()["strata.view"] = "edit"

    with st.container(horizontal=True, vertical_alignment="center"):
        st.file_uploader(
            "Table of results (CSV or Excel)",
            key=upload,
            on_change=receive_upload,
            max_upload_size=MAX_MEGABYTES,
            label_visibility="collapsed",
        )
        with st.popover("Paste", key=session.key("popover")), st.form("paste", border=False):
            st.text_area("Cells copied from a spreadsheet, with their header", key=paste, width=420)
            st.form_submit_button(
                "Use this table",
                on_click=lambda: session.load(Source("the pasted table", st.session_state[paste])),
            )
        if session.loaded:  # No single slip of the mouse then replaces a user's table.
            st.button("Remove table", on_click=session.clear)
        else:
            st.button("Type in", on_click=start_typing)
            st.button(
                "Example", on_click=session.load, args=(Source("an invented example", EXAMPLE),)
            )
        st.download_button("Template", TEMPLATE, "template.csv", "text/csv", on_click="ignore")
    with st.container(key="table_question"):
        if session.refused:
            _explain(session, *session.refused)
    return session.loaded


def _explain(session: SessionTable, source: Source, error: InputError) -> None:
    kept = f" Still showing {session.loaded.name}." if session.loaded else ""
    if not isinstance(error, Ambiguous) or not error.choices:
        show_problem(f"Cannot use {source.name}. {error}{kept}")
        return
    show_problem(f"A question on {source.name}. {error}{kept}", "warning")
    key, names = session.key("answer"), _ANSWERS.get(error.field, {})

    def answer() -> None:
        given = {error.field: st.session_state[key]}
        session.load(replace(source, options=replace(source.options, **given)))

    st.selectbox(
        _QUESTIONS[error.field],
        error.choices,
        index=None,
        format_func=lambda choice: names.get(choice, choice),
        key=key,
        on_change=answer,
        width=420,
    )
