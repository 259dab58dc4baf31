"""What one browser session remembers. Nothing here outlives it or reaches another."""

from typing import Any

import streamlit as st

from bayesss.planning.plan import Plan

_DEFAULT = Plan()


def current_plan() -> Plan:
    plan: Plan = st.session_state.get("plan", _DEFAULT)
    return plan


def keep_plan(plan: Plan) -> None:
    """Store the plan that the controls show."""
    st.session_state["plan"] = plan


def load_plan(plan: Plan) -> None:
    """Make `plan` the current one, and set every control whose key starts with "plan." to it.

    The sidebar is drawn before the page, so call this from a callback, or rerun afterwards, to
    change what the sidebar shows.
    """
    keep_plan(plan)
    forget("plan.")


def pinned_plans() -> dict[str, Plan]:
    """The pinned scenarios by name. Change the dict to pin or unpin."""
    pinned: dict[str, Plan] = st.session_state.setdefault("pinned", {})
    return pinned


def entries() -> dict[str, Any]:
    """What the user has set each control to, by key. Unlike widget state, it survives pages."""
    entered: dict[str, Any] = st.session_state.setdefault("entries", {})
    return entered


def forget(prefix: str) -> None:
    """Return the controls whose keys start with `prefix` to the values they are given."""
    entered = entries()
    for key in [key for key in entered if key.startswith(prefix)]:
        del entered[key]
