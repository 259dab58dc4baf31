"""Bringing a table by pasting, typing or as an example, and questions about any table."""

from dataclasses import replace

import streamlit as st

from bayesss.dashboard.document.table import Source
from bayesss.dashboard.results.elements import show_problem
from bayesss.dashboard.results.session_table import session_table
from bayesss.files.table import Ambiguous
from bayesss.files.table.columns import MEANINGS
from bayesss.files.table.samples import BLANK, EXAMPLE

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


def table_input() -> None:
    session, paste = session_table(), "table.paste"

    def take_pasted() -> None:
        session.load(Source("the pasted table", st.session_state[paste]))
        st.session_state[paste] = ""

    def start_typing() -> None:
        session.load(Source("a blank table", BLANK))
        st.session_state["table.view"] = "edit"

    with st.popover("Paste", key=session.key("popover")), st.form("paste", border=False):
        st.text_area("Cells copied from a spreadsheet, with their header", key=paste, width=420)
        st.form_submit_button("Use this table", on_click=take_pasted)
    if not session.loaded:  # No single slip of the mouse then replaces a user's table.
        st.button("Type in", on_click=start_typing)
        st.button("Example", on_click=session.load, args=(Source("an invented example", EXAMPLE),))


def explain_refusal() -> None:
    """The question or refusal that the last table raised, if any."""
    session = session_table()
    if not session.refused:
        return
    source, error = session.refused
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
