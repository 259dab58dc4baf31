"""Controls for one belief, in the form the user prefers, with its picture."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import Any

from bayesss.dashboard.controls.scales import CONFIDENCE, PROPORTION, Scale
from bayesss.dashboard.runtime.drawing import show_html
from bayesss.dashboard.runtime.state import entries, forget
from bayesss.dashboard.widgets import choice, slider
from bayesss.inputs import ranges
from bayesss.inputs.belief_forms import distribution, restate
from bayesss.inputs.beliefs import Belief, Counts, MostLikely, PlausibleRange
from bayesss.inputs.distributions import Beta, Neutral, Pert, Uniform
from bayesss.inputs.ranges import InputError
from bayesss.present.common.beliefs import describe, outline
from bayesss.present.common.numbers import percent

_SHAPE = Scale(ranges.SHAPE)
_COUNT = Scale(ranges.VALIDATION_SIZE)
_LOW, _HIGH = ("Low", PROPORTION), ("High", PROPORTION)
_MODE = ("Most likely (mode)", PROPORTION)
_SHAPES = {"a": ("Weight towards 100% (α)", _SHAPE), "b": ("Weight towards 0% (β)", _SHAPE)}
_NEUTRAL, _BETA = "Nothing assumed (neutral)", "Beta distribution"

# Each form's name on screen, its type, and the label and scale of each of its numbers.
_FORMS: dict[str, tuple[type[Any], dict[str, tuple[str, Scale]]]] = {
    _NEUTRAL: (Neutral, _SHAPES),
    "Known exactly": (float, {}),
    "Most likely value and a bound": (
        MostLikely,
        {"mode": _MODE, "bound": ("Bound", PROPORTION), "confidence": ("How sure", CONFIDENCE)},
    ),
    "Plausible range": (
        PlausibleRange,
        {"low": _LOW, "high": _HIGH, "probability": ("How sure", CONFIDENCE)},
    ),
    "Counts from a study": (Counts, {"correct": ("Found", _COUNT), "total": ("Out of", _COUNT)}),
    "Low, most likely, high (PERT)": (Pert, {"low": _LOW, "mode": _MODE, "high": _HIGH}),
    "Anywhere in a range (Uniform)": (Uniform, {"low": _LOW, "high": _HIGH}),
    _BETA: (Beta, _SHAPES),
}
ANY = tuple(form for form in _FORMS if form != _NEUTRAL)
PRIOR = tuple(form for form, (kind, _) in _FORMS.items() if kind is not float)

_SIDES = {"above": "Surely above the bound", "below": "Surely below the bound"}
_NUMBER = re.compile(r"\d+(,\d{3})*(\.\d+)?(e-\d+)?")


def edit_belief(
    name: str, gloss: str, belief: Belief, forms: tuple[str, ...], *, key: str, help: str
) -> Belief:
    """The belief that the controls state. Raises InputError if they contradict each other."""
    entered = entries()
    shown = entered.setdefault(f"{key}.shown", _form_of(belief, forms))
    if shown == _NEUTRAL and any(f"{key}.value.{shape}" in entered for shape in _SHAPES):
        shown = entered[f"{key}.shown"] = entered[f"{key}.form"] = _BETA  # A slider has moved.
    names = dict(zip(forms, forms, strict=True))
    form = choice(f"{name} {gloss}", shown, names, key=f"{key}.form", help=help)
    kind, fields = _FORMS[form]
    if form != shown:
        entered[f"{key}.shown"] = form
        forget(f"{key}.value.")
    start: Any = entered.get(f"{key}.value.start")
    if start is None:
        start = restate(belief, kind)
        if kind is not Neutral:  # That one goes on following the plan's pool size.
            entered[f"{key}.value.start"] = start
    if kind is float:
        return slider(name, start, PROPORTION, key=f"{key}.value.fixed")
    values: dict[str, Any] = {}
    for field, (label, scale) in fields.items():
        if field == "bound":
            values["side"] = choice(
                "Side", start.side, _SIDES, key=f"{key}.value.side", label_visibility="collapsed"
            )
        values[field] = slider(
            label, getattr(start, field), scale, key=f"{key}.value.{field}", group=name
        )
    stated = _stated(form, **values)
    show_html(_sketch(stated))
    return stated


def _form_of(belief: Belief, forms: tuple[str, ...]) -> str:
    return next((form for form in forms if isinstance(belief, _FORMS[form][0])), ANY[0])


@lru_cache(maxsize=256)  # Fitting a Beta to words takes milliseconds.
def _stated(form: str, **values: Any) -> Belief:
    kind, _ = _FORMS[form]
    if kind is Counts and values["correct"] > values["total"]:
        raise InputError("correct", "The number found cannot be above the number it is out of.")
    try:
        stated: Belief = kind(**values)
    except InputError as error:
        raise InputError(error.field, _in_percent(str(error), values)) from error
    return stated


def _in_percent(message: str, values: Mapping[str, Any]) -> str:
    """A message of the package with the proportions that it quotes as the screen shows them."""
    quoted = {f"{v:g}": percent(v) for v in (0, 1, *values.values()) if not isinstance(v, str)}
    return _NUMBER.sub(lambda number: quoted.get(number[0], number[0]), message)


@lru_cache(maxsize=256)
def _sketch(belief: Belief) -> str:
    words = f'<p class="details">{escape(describe(belief))}</p>'
    if not distribution(belief).width:
        return words
    low, high, heights = outline(belief)
    last = len(heights) - 1
    corners = ",".join(f"{i / last:.1%} {1 - height:.0%}" for i, height in enumerate(heights))
    return (
        f'<div class="sketch"><div style="clip-path:polygon(0 100%,{corners},100% 100%)"></div>'
        f"<small><span>{percent(low)}</span><span>{percent(high)}</span></small></div>{words}"
    )
