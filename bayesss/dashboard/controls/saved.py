"""Controls that keep plans: pinning them, and saving and opening the plan file."""

import streamlit as st

from bayesss.dashboard.runtime.state import current_plan, load_plan, pinned_plans
from bayesss.dashboard.widgets import show_problem
from bayesss.files.plan_file import read_plan_file, write_plan_file
from bayesss.inputs.ranges import InputError
from bayesss.planning.scenarios import MAX_NAME_LENGTH, Scenarios, free_name, pin
from bayesss.present.common.numbers import count


def pin_controls() -> None:
    """Pin the current plan, and load or unpin a pinned one."""
    pinned = pinned_plans()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        with (
            st.form("pin", border=False, width=400),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            st.text_input(
                "Name for the current plan",
                key="scenario_name",
                max_chars=MAX_NAME_LENGTH,
                placeholder=free_name(pinned),
            )
            st.form_submit_button("Pin", type="primary", on_click=_pin)
        if pinned:
            with st.container(horizontal=True, vertical_alignment="bottom", width=440):
                # A button's label would be read as Markdown, and an option is not.
                name = st.selectbox("Pinned scenario", list(pinned))
                st.button("Load", on_click=load_plan, args=(pinned[name],))
                st.button("Unpin", on_click=_unpin, args=(name,))
    if problem := st.session_state.pop("pin_problem", None):
        show_problem(problem)


def _pin() -> None:
    pinned = pinned_plans()
    name = st.session_state["scenario_name"] or free_name(pinned)
    try:
        _keep_pinned(pin(pinned, name, current_plan()))
        st.session_state["scenario_name"] = ""
    except InputError as error:
        st.session_state["pin_problem"] = str(error)


def _unpin(name: str) -> None:
    pinned_plans().pop(name, None)


def save_button() -> None:
    plan, pinned = current_plan(), dict(pinned_plans())
    st.download_button(
        "Save plan file",
        lambda: write_plan_file(plan, pinned),
        "plan.json",
        "application/json",
        on_click="ignore",
    )


def open_controls() -> None:
    """Open a plan file. One that is refused changes nothing."""
    # A new key empties the control, so that the same file can be opened again.
    key = f"plan_file_{st.session_state.get('files_opened', 0)}"
    st.file_uploader(
        "Open a plan file, in place of the current plan and pinned scenarios",
        key=key,
        on_change=_open,
        args=(key,),
        max_upload_size=1,
    )
    match st.session_state.pop("opened", None):
        case InputError() as error:
            show_problem(f"The file was not opened, and your plan is unchanged. {error}")
        case str() as said:
            show_problem(said, "note")


def _open(key: str) -> None:
    file = st.session_state[key]
    if file is None:
        return
    st.session_state["files_opened"] = st.session_state.get("files_opened", 0) + 1
    try:
        plan, scenarios = read_plan_file(file.getvalue())
    except InputError as error:
        st.session_state["opened"] = error
        return
    load_plan(plan)
    _keep_pinned(scenarios)
    pins = count(len(scenarios), "pinned scenario")
    st.session_state["opened"] = f"Opened {file.name}, with {pins}."


def _keep_pinned(scenarios: Scenarios) -> None:
    pinned_plans().clear()
    pinned_plans().update(scenarios)
