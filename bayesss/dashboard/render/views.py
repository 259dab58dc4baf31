"""A screen's view as HTML and figures. The workers run these."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from markupsafe import Markup

from bayesss.dashboard.document.actions import accepting
from bayesss.dashboard.document.document import Document
from bayesss.dashboard.render.controls import page_controls
from bayesss.dashboard.render.frame import FIRST_SCREEN
from bayesss.dashboard.render.html import parts, render
from bayesss.inputs.ranges import CalculationError, InputError
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.scenarios import MAX_NAME_LENGTH, free_name
from bayesss.present.common.chart import Chart
from bayesss.present.common.html import macros
from bayesss.present.common.numbers import percent
from bayesss.present.common.view import INPUTS, Advice, Control, Exhibit, View
from bayesss.present.screens import SCREENS, Work

T = TypeVar("T")
# {"html": ..., "figures": {key: JSON}}, as static/draw.js takes it.
Drawing = dict[str, Any]


def draw_view(document: Document, path: str, has_table: bool = False) -> Drawing:
    """All but the slow parts, whose places are left empty. "later" says whether there are any."""
    work, screen = document.work, SCREENS[path]
    place = f"{path}/{screen.topic(work)}"

    def drawn(view: View) -> Drawing:
        controls: dict[str, list[Markup]] = {}
        for control in view.controls:
            controls.setdefault(control.beside, []).extend(page_controls(document, control))
        html = render(
            "view.html",
            view=view,
            place=place,
            controls=controls,
            accepting=partial(accepting, work=work),
            pinned=work.scenarios,
            free_name=free_name(work.scenarios),
            name_length=MAX_NAME_LENGTH,
            examples=[each for each in EXAMPLES if path == FIRST_SCREEN and each.plan == work.plan],
        )
        later = bool(view.later or view.advice)
        return {"html": html, "figures": _figures(**view.exhibits), "later": later}

    if has_table and place == "results/table":
        return drawn(_table_controls(work))
    return _or_message(partial(screen.view, work), drawn)


def draw_later(document: Document, path: str) -> dict[str, Drawing]:
    """The slow parts, by the key of their place. One that fails does not take the others along."""
    work = document.work
    view = SCREENS[path].view(work)

    def advised(advice: Advice | None) -> Drawing:
        return {"html": parts.advice(advice, partial(accepting, work=work)) if advice else ""}

    drawn = {key: _or_message(make, partial(draw_exhibit, key)) for key, make in view.later.items()}
    return drawn | ({"advice": _or_message(view.advice, advised)} if view.advice else {})


def draw_exhibit(key: str, exhibit: Exhibit) -> Drawing:
    return {"html": parts.exhibit(key, exhibit), "figures": _figures(**{key: exhibit})}


def worded(error: InputError | CalculationError) -> str:
    return error.worded(percent) if isinstance(error, InputError) else str(error)


def _or_message(make: Callable[[], T], draw: Callable[[T], Drawing]) -> Drawing:
    try:
        return draw(make())
    except (InputError, CalculationError) as error:
        return {"html": macros.note(worded(error), "error")}


def _figures(**exhibits: Exhibit) -> dict[str, str]:
    return {key: each.figure_json() for key, each in exhibits.items() if isinstance(each, Chart)}


def _table_controls(work: Work) -> View:
    """Streamlit draws a loaded table's answer, below these."""
    names = ["use", "weight"] if work.inputs.use == "evidence" else ["use"]
    return View("", controls=[Control(INPUTS + name, getattr(work.inputs, name)) for name in names])
