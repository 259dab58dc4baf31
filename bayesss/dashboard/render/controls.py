"""The control of any field, drawn from its declaration."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from markupsafe import Markup

from bayesss.dashboard.document.document import Document
from bayesss.dashboard.render.html import parts
from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief
from bayesss.inputs.editing import field_at, in_chosen_form
from bayesss.inputs.fields import NONE, Choice, Declaration, Nested, Number, declared, optional
from bayesss.inputs.ranges import InputError
from bayesss.inputs.scales import PROPORTION, OffScale, stops
from bayesss.present.common.beliefs import describe, outline
from bayesss.present.common.html import render
from bayesss.present.common.numbers import percent, points
from bayesss.present.common.view import INPUTS, Control
from bayesss.present.screens import PageInputs

# The choice of the `decision` part is the plan's question. Other forms go by their labels.
_QUESTIONS = {NONE: "How common is it?", "threshold": "Is it below or above a limit?"}
_ACCURACIES = ("sensitivity", "specificity")


def plan_controls(document: Document, path: str) -> list[Markup]:
    """The controls of one part of the plan, or of one of its fields, such as `design.icc`."""
    plan, (part, _, name) = document.work.plan, path.partition(".")
    record, field = getattr(plan, part) if name else plan, field_at(plan, path)
    return list(_controls(document, record, path, field)) if field.when(record) else []


def page_controls(document: Document, control: Control) -> list[Markup]:
    if not control.path.startswith(INPUTS):
        return plan_controls(document, control.path)
    field = declared(PageInputs)[control.path.removeprefix(INPUTS)]
    label = control.label or field.label
    if isinstance(field, Choice):
        return [parts.menu(control.path, label, field.options, control.value, field.help)]
    assert isinstance(field, Number) and not isinstance(control.value, str)
    scale = field.scale if control.reach is None else replace(field.scale, reach=control.reach)
    field = replace(field, label=label, note=control.note or field.note, scale=scale)
    return [_number(document, control.path, field, control.value, slider=not control.box)]


def _controls(
    document: Document, record: Any, path: str, field: Declaration, group: str = ""
) -> Iterator[Markup]:
    if isinstance(field, Nested):
        yield from _nested(document, record, path, field)
        return
    value, typed = getattr(record, path.rpartition(".")[2]), _typed(document, path)
    if isinstance(field, Choice):
        yield parts.menu(path, field.label, field.options, typed or value, field.help)
        return
    if field.switch:
        used = value is not None or typed is not None
        first = document.put_aside.get(path, {}).get(path) or field.scale.text(field.start or 0)
        yield parts.switch(path, field.switch, used, first)
        if not used:
            return
    yield _number(document, path, field, (field.start or 0) if value is None else value, group)


def _nested(document: Document, record: Any, path: str, field: Nested) -> Iterator[Markup]:
    name, form_path = path.rpartition(".")[2], f"{path}.type"
    form = _typed(document, form_path) or field.form_of(getattr(record, name))
    forms = {each: kind.label for each, kind in field.forms.items() if kind.offered or each == form}
    group = field.label if len(forms) > 1 or field.switch else ""
    if path == "decision":
        questions = {each: _QUESTIONS.get(each) or forms[each] for each in (NONE, *forms)}
        yield parts.menu(form_path, "Question", questions, form, field.help)
    elif field.switch:
        yield parts.switch(form_path, field.switch, form != NONE, next(iter(forms)), field.help)
    elif optional(type(record), name):
        yield parts.menu(form_path, field.label, {NONE: field.absent} | forms, form, field.help)
    elif len(forms) > 1:
        yield parts.menu(form_path, field.label, forms, form, field.help)
    value = in_chosen_form(record, name, field, form)
    if isinstance(value, int | float):
        yield _number(document, path, Number(field.label, PROPORTION), value)
    elif value is not None:
        members = declared(type(value))
        shown = SimpleNamespace(**vars(value))
        for member, inner in members.items():
            if inner.when(shown):
                yield from _controls(document, value, f"{path}.{member}", inner, group)
            # An entry that waits for another must bring that one into sight.
            if (typed := _typed(document, f"{path}.{member}")) and isinstance(inner, Number):
                with suppress(InputError):
                    setattr(shown, member, inner.scale.read(typed))
        if isinstance(value, Belief):
            yield _sketch(value)


def _typed(document: Document, path: str) -> str | None:
    return document.refused[path].text if path in document.refused else None


def _number(
    document: Document,
    path: str,
    field: Number,
    value: float | None,
    group: str = "",
    *,
    slider: bool = True,
) -> Markup:
    """A box and a slider. They show what was typed, even where that is not applied."""
    scale, typed, problem = field.scale, _typed(document, path), ""
    text = applied = "" if value is None else scale.text(value)
    if typed is not None:
        text = typed
        try:
            value = scale.read(typed)
        except OffScale as error:
            problem = f"{field.label}: {error}" + (f" Still using {applied}." if applied else "")
    unit, note, marks = scale.unit, field.words or field.note, stops(scale) if slider else ""
    if value is not None and unit == "points":
        unit = f"points (±{points(value / 2)})"
    if value and value <= 0.01 and unit == "%" and path.startswith(_ACCURACIES) and not problem:
        meant = scale.text(float(scale.text(value)))
        problem = f"{group or field.label}: that is {percent(value)}. For {meant}%, type {meant}."
    shown, places = float(scale.text(value or 0)), [float(mark) for mark in marks.split()]
    html: Markup = parts.number(
        path=path,
        label=field.label,
        name=f"{group}: {field.label}" if group else field.label,
        text=text,
        unit=unit,
        plain_unit=scale.unit,
        stops=marks,
        last=len(places) - 1,
        place=min(sum(place < shown for place in places), len(places) - 1),
        note=note if isinstance(note, str) else "" if value is None else note(value),
        problem=problem,
    )
    return html


@lru_cache(maxsize=256)
def _sketch(belief: Belief) -> Markup:
    drawn: dict[str, object] = {}
    if distribution(belief).width:
        low, high, heights = outline(belief)
        drawn = {"ends": map(percent, (low, high)), "heights": heights}
    return Markup(render("sketch.html", words=describe(belief), **drawn))
