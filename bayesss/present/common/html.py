"""All HTML, from the templates in present/templates. Whatever is put into them is escaped."""

import base64
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader

from bayesss import __version__
from bayesss.files.csv_out import csv_bytes
from bayesss.present.common.view import View

_TEMPLATES = Environment(loader=PackageLoader("bayesss.present"), autoescape=True, trim_blocks=True)
_TEMPLATES.globals |= {
    "rows_of": lambda columns: zip(*columns.values(), strict=True),
    "csv_of": lambda chart: base64.b64encode(csv_bytes(chart.table())).decode(),
}

# The macros of macros.html as functions, such as `macros.note("Too few", "warning")`.
macros: Any = _TEMPLATES.get_template("macros.html").module


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def html_report(title: str, views: Iterable[View]) -> str:
    """A page that needs nothing else to open or print: Plotly and all data are inside it."""
    plotly = (files("plotly") / "package_data/plotly.min.js").read_text(encoding="utf-8")
    return render("report.html", title=title, views=views, version=__version__, plotly=plotly)
