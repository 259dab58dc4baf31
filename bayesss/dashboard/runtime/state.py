"""What one browser session remembers. Nothing here outlives it or reaches another."""

from typing import Any, NamedTuple

import streamlit as st

from bayesss.inputs.editing import edit
from bayesss.inputs.ranges import InputError
from bayesss.planning.plan import Plan

_DEFAULT = Plan()


class Refusal(NamedTuple):
    text: str
    error: InputError


def current_plan() -> Plan:
    plan: Plan = st.session_state.get("plan", _DEFAULT)
    return plan


def load_plan(plan: Plan) -> None:
    """Make `plan` the current one. The sidebar is drawn first, so call this from a callback."""
    st.session_state.update(plan=plan, refusals={})


def refusals() -> dict[str, Refusal]:
    """What was typed for the plan but could not be applied, by the path of its field."""
    return st.session_state.get("refusals", {})


def enter(path: str, text: str) -> None:
    """Apply what was typed for a field, and try again whatever was refused before."""
    typed = {each: refusal.text for each, refusal in refusals().items()}
    if path.endswith(".type"):  # Entries for the old form mean nothing in the new one.
        part = path.removesuffix("type")
        typed = {each: old for each, old in typed.items() if not f"{each}.".startswith(part)}
    typed[path] = text
    plan, refused = edit(current_plan(), typed)
    waiting = {each: Refusal(typed[each], error) for each, error in refused.items()}
    st.session_state.update(plan=plan, refusals=waiting)


def pinned_plans() -> dict[str, Plan]:
    """The pinned scenarios by name. Change the dict to pin or unpin."""
    pinned: dict[str, Plan] = st.session_state.setdefault("pinned", {})
    return pinned


def entries() -> dict[str, Any]:
    """What each control outside the plan is set to. Unlike widget state, it survives pages."""
    entered: dict[str, Any] = st.session_state.setdefault("entries", {})
    return entered


def forget(prefix: str) -> None:
    """Return the controls whose keys start with `prefix` to the values they are given."""
    entered = entries()
    for key in [key for key in entered if key.startswith(prefix)]:
        del entered[key]
