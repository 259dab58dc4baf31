"""The address bar, which holds the whole plan."""

from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st

from bayesss.dashboard.runtime.state import current_plan, load_plan
from bayesss.dashboard.widgets import component, show_problem
from bayesss.files.link import plan_from_query, plan_to_query
from bayesss.inputs.ranges import InputError

_address = component("address")


def open_link() -> None:
    """Start a new session from the plan in its link."""
    if "session" in st.session_state:
        return
    st.session_state["session"] = uuid4().hex
    st.session_state["link_problem"] = None
    try:
        if plan := plan_from_query(st.query_params.to_dict()):
            load_plan(plan)
    except InputError as error:
        st.session_state["link_problem"] = (str(error), current_plan())


def show_link_problem() -> None:
    if problem := _link_problem():
        show_problem(f"This link could not be opened. {problem} The neutral start is shown.")


def write_address(page: str) -> None:
    """Put the current plan in the address. A damaged link stays there, to be mended."""
    if not _link_problem():
        # Going to another page empties the query, so the page is part of what has changed.
        query = urlencode(plan_to_query(current_plan()))
        session = st.session_state["session"]
        _address(key="address", data={"query": query, "page": page, "session": session})


def _link_problem() -> str | None:
    """Why the session's link was refused, until the user moves on to a plan of their own."""
    message, shown = st.session_state["link_problem"] or (None, None)
    if shown != current_plan():
        message = st.session_state["link_problem"] = None
    return message
