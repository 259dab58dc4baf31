"""The dashboard's own templates. Whatever is put into them is escaped."""

from typing import Any

from jinja2 import Environment, PackageLoader

from bayesss.present.common.html import macros

_TEMPLATES = Environment(
    loader=PackageLoader("bayesss.dashboard"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals["shared"] = macros

# The macros of parts.html as functions.
parts: Any = _TEMPLATES.get_template("parts.html").module


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values, parts=parts)
