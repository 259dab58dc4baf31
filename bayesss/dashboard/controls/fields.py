"""The control of any field of the plan, drawn from its declaration."""

from collections.abc import Mapping
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any

import streamlit as st

from bayesss.dashboard.runtime.state import current_plan, enter, refusals
from bayesss.dashboard.widgets import bound, bound_slider, show_details, show_problem
from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief
from bayesss.inputs.editing import in_chosen_form
from bayesss.inputs.fields import NONE, Choice, Declaration, Nested, Number, declared, optional
from bayesss.inputs.parts import PARTS
from bayesss.inputs.scales import PROPORTION, OffScale
from bayesss.present.common.beliefs import describe, outline
from bayesss.present.common.html import render
from bayesss.present.common.numbers import percent


def sidebar_controls(part: str) -> None:
    """All controls of one part of the plan, and below them why a change is not applied."""
    with st.container(key=part, gap="xxsmall"):
        _control(current_plan(), part, PARTS[part], "plan")
        for problem in problems(part):
            show_problem(problem)


def page_controls(*paths: str) -> None:
    """A row with the controls of some parts, or of some of their fields, such as `design.icc`."""
    plan = current_plan()
    with st.container(horizontal=True, gap="medium", key="design-controls"):
        for path in paths:
            part, _, name = path.partition(".")
            record = getattr(plan, part) if name else plan
            _control(record, path, declared(type(record))[name] if name else PARTS[part], "page")


def problems(part: str = "") -> list[str]:
    """Why entries do not go together. A number off its scale is refused at its own slider."""
    errors = (refusal.error for path, refusal in refusals().items() if path.startswith(part))
    return list(dict.fromkeys(e.worded(percent) for e in errors if not isinstance(e, OffScale)))


def _control(record: Any, path: str, field: Declaration, place: str, group: str = "") -> Any:
    """Draw one field of `record`, and return what it shows. `place` keeps widget keys apart."""
    if isinstance(field, Nested):
        return _nested(record, path, field, place)
    value, typed = getattr(record, path.rpartition(".")[2]), _typed(path)
    if isinstance(field, Choice):
        return _menu(field, field.options, typed or value, path, place)
    if field.switch:
        first = field.scale.text(field.start or 0)
        if not _switch(field, value is not None or typed is not None, first, path, place):
            return None
    return _slider(field, (field.start or 0) if value is None else value, path, place, group)


def _nested(record: Any, path: str, field: Nested, place: str) -> Any:
    name, form_path = path.rpartition(".")[2], f"{path}.type"
    form = _typed(form_path) or field.form_of(getattr(record, name))
    forms = {each: kind.label for each, kind in field.forms.items() if kind.offered or each == form}
    if field.switch:
        if not _switch(field, form != NONE, next(iter(forms)), form_path, place):
            return None
        if field.help:
            show_details(field.help)
    elif optional(type(record), name):
        forms = {NONE: field.absent} | forms
    if len(forms) > 1:
        _menu(field, forms, form, form_path, place)
    value = in_chosen_form(record, name, field, form)
    if isinstance(value, int | float):
        _slider(Number(field.label, PROPORTION), value, path, place)
    elif value is not None:
        shown = SimpleNamespace(**vars(value))
        group = field.label if len(forms) > 1 or field.switch else ""
        for member, inner in declared(type(value)).items():
            if inner.when(shown):
                setattr(shown, member, _control(value, f"{path}.{member}", inner, place, group))
        if isinstance(value, Belief):
            st.html(_sketch(value))
    return value


def _typed(path: str) -> str | None:
    return refusals()[path].text if path in refusals() else None


def _slider(field: Number, value: float, path: str, place: str, group: str = "") -> float:
    return bound_slider(
        field.label,
        value,
        field.scale,
        key=f"{place}.{path}",
        typed=_typed(path),
        receive=partial(enter, path),
        note=field.words or field.note,
        group=group,
    )


def _menu(field: Declaration, names: Mapping[str, str], value: str, path: str, place: str) -> Any:
    return bound(
        st.selectbox,
        field.label,
        value,
        key=f"{place}.{path}",
        receive=partial(enter, path),
        options=list(names),
        format_func=names.get,
        help=field.help or None,
    )


def _switch(field: Declaration, used: bool, first: str, path: str, place: str) -> bool:
    """Switching on enters the text `first`."""

    def receive(on: bool) -> None:
        enter(path, first if on else NONE)

    return bound(st.toggle, field.switch, used, key=f"{place}.{path}.used", receive=receive)


@lru_cache(maxsize=256)
def _sketch(belief: Belief) -> str:
    if not distribution(belief).width:
        return render("sketch.html", words=describe(belief))
    low, high, heights = outline(belief)
    return render(
        "sketch.html", words=describe(belief), ends=map(percent, (low, high)), heights=heights
    )
