"""A document after a text is entered for one of its fields."""

from dataclasses import replace

from bayesss.dashboard.document.document import Document, Refusal
from bayesss.inputs.editing import edit, field_at, texts_of
from bayesss.inputs.fields import NONE, Nested, Number, declared
from bayesss.inputs.parts import PARTS
from bayesss.inputs.ranges import InputError, check_choice
from bayesss.inputs.scales import OffScale
from bayesss.present.common.numbers import percent
from bayesss.present.common.view import INPUTS
from bayesss.present.screens import PageInputs

MAX_TYPED = 100


def enter(document: Document, path: str, text: str) -> Document:
    """Apply `text`, or keep it with the reason why not. Earlier refusals are tried again."""
    text = text[:MAX_TYPED]
    if path.startswith(INPUTS):
        return _enter_input(document, path, text)
    part = path.partition(".")[0]
    check_choice("field", part, PARTS)
    of_inputs = {each: old for each, old in document.refused.items() if each.startswith(INPUTS)}
    typed = {each: old.text for each, old in document.refused.items() if each not in of_inputs}
    converted = set(document.converted) - {part}
    put_aside, plan = dict(document.put_aside), document.work.plan
    field = PARTS[part]
    if path.endswith(".type"):  # Entries for the old form mean nothing in the new one.
        inside = path.removesuffix("type")
        typed = {each: old for each, old in typed.items() if not each.startswith(inside)}
    if path == f"{part}.type" and isinstance(field, Nested):
        if part not in document.converted:
            put_aside[f"{path}={field.form_of(getattr(plan, part))}"] = texts_of(plan, part)
        if earlier := put_aside.get(f"{path}={text}"):
            typed |= earlier
        else:
            converted.add(part)
    elif text == NONE and (used := texts_of(plan, part).get(path, NONE)) != NONE:
        put_aside[path] = {path: used}
    typed[path] = text
    plan, errors = edit(plan, typed)
    refused = {each: _refusal(typed[each], error) for each, error in errors.items()}
    work = replace(document.work, plan=plan)
    return Document(work, of_inputs | refused, put_aside, tuple(sorted(converted)))


def conflicts(document: Document, part: str = "") -> list[str]:
    """Why entries do not go together, each under the name of its input."""
    said: dict[str, str] = {}
    for path, refusal in document.refused.items():
        if path.startswith(part) and not refusal.off_scale:
            label = field_at(document.work.plan, path).label
            said[refusal.message] = f"{label}: {refusal.message}"
    return list(said.values())


def _enter_input(document: Document, path: str, text: str) -> Document:
    """An empty box returns a page input to its default."""
    name, known = path.removeprefix(INPUTS), declared(PageInputs)
    check_choice("field", name, known)
    field, refused = known[name], dict(document.refused)
    refused.pop(path, None)
    try:
        if not text.strip():
            value = getattr(PageInputs(), name)
        else:
            value = field.scale.read(text) if isinstance(field, Number) else text
    except OffScale as error:
        return replace(document, refused=refused | {path: _refusal(text, error)})
    return replace(document, work=document.work.entering(**{name: value}), refused=refused)


def _refusal(text: str, error: InputError) -> Refusal:
    return Refusal(text, error.worded(percent), isinstance(error, OffScale))
