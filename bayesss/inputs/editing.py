"""A plan, changed by the text that was typed for its fields.

A path names a field as a link does: `design.icc`, or `prior.type` for the form of a part. Numbers
are typed in the unit of their control, so 5 is 5% where that shows percentages.
"""

from collections.abc import Mapping
from dataclasses import fields
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple, TypeVar

from bayesss.inputs.distributions import Beta, Neutral
from bayesss.inputs.fields import NONE, Choice, Declaration, Nested, Number, declared, optional
from bayesss.inputs.parts import PARTS
from bayesss.inputs.ranges import InputError, check_choice
from bayesss.inputs.scales import PROPORTION, OffScale

Record = TypeVar("Record")
Typed = Mapping[str, str]


class Edited(NamedTuple, Generic[Record]):
    """The `plan` with all that could be applied, and why each other path was `refused`."""

    plan: Record
    refused: dict[str, InputError]


def edit(plan: Record, typed: Typed) -> Edited[Record]:
    """Apply what can be applied, so that one bad entry blocks no other.

    >>> from bayesss import Plan
    >>> plan, refused = edit(Plan(), {"design.dropout": "5", "target.coverage": "0.9"})
    >>> plan.design.dropout, str(refused["target.coverage"])
    (0.05, 'Type a number from 50 to 99.99. For 90%, type 90.')
    """
    # Entries may hold only together, as a new low and high do: try all, each part's, each alone.
    waiting = dict(typed)
    refused: dict[str, InputError] = {}
    parts = dict.fromkeys(path.partition(".")[0] for path in typed)
    by_part = [[path for path in typed if path.partition(".")[0] == part] for part in parts]
    for group in [list(typed), *by_part, *([path] for path in typed)]:
        if entries := {path: waiting[path] for path in group if path in waiting}:
            try:
                plan = _changed(plan, PARTS, entries)
                waiting = {path: text for path, text in waiting.items() if path not in entries}
            except InputError as error:
                refused |= dict.fromkeys(entries, error)
    # No other entry can mend a number that is off its scale, so the rest may do without it.
    off_scale = {path: refused[path] for path in waiting if isinstance(refused[path], OffScale)}
    if off_scale:
        plan, rest = edit(plan, {path: waiting[path] for path in waiting if path not in off_scale})
        return Edited(plan, off_scale | rest)
    return Edited(plan, {path: refused[path] for path in waiting})


def field_at(plan: Any, path: str) -> Declaration:
    """The declaration of a field, or of its part where the present form has no such field."""
    part, *names = path.split(".")
    check_choice("field", part, PARTS)
    record, field = getattr(plan, part), PARTS[part]
    for name in names:
        if name not in declared(type(record)):
            break
        record, field = getattr(record, name), declared(type(record))[name]
    return field


def texts_of(plan: Any, part: str) -> dict[str, str]:
    """What would be typed to give a part its present value, once its form is chosen.

    >>> from bayesss import Plan, Uniform
    >>> texts_of(Plan(prior=Uniform(0.1, 0.25)), "prior")
    {'prior.low': '10', 'prior.high': '25'}
    """
    record = getattr(plan, part)
    if isinstance(record, int | float):
        return {part: PROPORTION.text(record)}
    texts = {}
    for name, field in ({} if isinstance(record, Neutral) else declared(type(record))).items():
        value = getattr(record, name)
        if isinstance(field, Number) and value is not None:
            value = field.scale.text(value)
        texts[f"{part}.{name}"] = NONE if value is None else str(value)
    return texts


def in_chosen_form(record: Any, name: str, field: Nested, form: str) -> Any:
    """The value of a nested field once `form` is chosen for it."""
    present = getattr(record, name)
    if form == field.form_of(present):
        return present
    if form == NONE and optional(type(record), name):
        return None
    check_choice("type", form, field.forms)
    return field.start(field.forms[form].kind, present, record)


def _changed(record: Any, known: Mapping[str, Declaration], typed: Typed) -> Any:
    below: dict[str, dict[str, str]] = {}
    for path, text in typed.items():
        name, _, rest = path.partition(".")
        check_choice("field", name, known)
        below.setdefault(name, {})[rest] = text
    values = {member.name: getattr(record, member.name) for member in fields(record)}
    values |= {name: _value(record, name, known[name], texts) for name, texts in below.items()}
    for name, field in known.items():
        unstated = values[name] is None and not field.switch
        if isinstance(field, Number) and unstated and field.when(SimpleNamespace(**values)):
            values[name] = field.start
    # Once its shapes are typed, the neutral prior is a stated one.
    return (Beta if isinstance(record, Neutral) else type(record))(**values)


def _value(record: Any, name: str, field: Declaration, typed: dict[str, str]) -> Any:
    """One field's new value. `typed` has its own text under "", and its members' by path."""
    if isinstance(field, Nested):
        form = typed.pop("type", field.form_of(getattr(record, name)))
        value = in_chosen_form(record, name, field, form)
        if not typed:
            return value
        if isinstance(value, int | float) and list(typed) == [""]:
            return PROPORTION.read(typed[""])
        return _changed(value, declared(type(value)), typed)
    if list(typed) != [""]:
        raise InputError(name, f"{name} has no fields of its own.")
    text = typed[""]
    if text == NONE and optional(type(record), name):
        return None
    if isinstance(field, Choice):
        return text
    number = field.scale.read(text)
    return None if field.zero_is_absent and not number else number
