"""How a field is declared, once, on its dataclass.

    dropout: Annotated[float, Number("Samples lost", percentage(DROPOUT))] = 0.0

Its check, control, link parameter, file entry and line in the report all follow from that.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, fields, is_dataclass
from functools import cache
from types import NoneType
from typing import Any, NamedTuple, get_args, get_type_hints

from bayesss.inputs.ranges import InputError, check_choice
from bayesss.inputs.scales import Scale

# The text that stands for None, in links and from controls.
NONE = "none"


@dataclass(frozen=True)
class Field:
    """What every kind of field states.

    label, help
        Its name in plain words, and what a user may need to know beyond that.
    when
        Whether it applies, given its record. If not, it has no control and no value in the report.
    absent
        What None means, in words. It is for fields whose type allows None.
    switch
        The label of a switch that chooses between None and a value.
    """

    label: str
    _: KW_ONLY
    help: str = ""
    when: Callable[[Any], bool] = lambda record: True
    absent: str = "None"
    switch: str = ""


@dataclass(frozen=True)
class Number(Field):
    """A number on a `scale`, which holds its range and unit.

    note, words
        The line below its control. `words` also takes the place of the bare value in the report.
    start
        The value that it begins with, once it applies or is switched on.
    zero_is_absent
        Whether typing 0 means None.
    """

    scale: Scale
    _: KW_ONLY
    note: str | Callable[[float], str] = ""
    words: Callable[[float], str] | None = None
    start: float | None = None
    zero_is_absent: bool = False

    def check(self, name: str, value: object) -> float:
        return self.scale.allowed.check(name, value)


@dataclass(frozen=True)
class Choice(Field):
    """One of several `options`, each with its name in plain words."""

    options: Mapping[str, str]

    def check(self, name: str, value: object) -> object:
        check_choice(name, value, self.options)
        return value


class Form(NamedTuple):
    """One class that a nested field can hold. `float` is a plain proportion.

    One that is not `offered` in the menu can still come from a file or from Python.
    """

    label: str
    kind: type[Any]
    offered: bool = True


@dataclass(frozen=True)
class Nested(Field):
    """A record in one of several `forms`, keyed by the name that files and links give them.

    start
        Makes the first value of a form from (its class, the present value, the enclosing record).
    caveat
        What the report says after each of its values, given the enclosing record.
    """

    forms: Mapping[str, Form]
    _: KW_ONLY
    start: Callable[[type[Any], Any, Any], Any] = lambda kind, present, record: kind()
    caveat: Callable[[Any], str] = lambda record: ""

    def form_of(self, value: object) -> str:
        """The name of the first form that fits, so a subclass is listed before its base."""
        kind = float if isinstance(value, int) else type(value)
        return next(
            (name for name, form in self.forms.items() if issubclass(kind, form.kind)), NONE
        )

    def check(self, name: str, value: object) -> object:
        if self.form_of(value) == NONE:
            kinds = " or ".join(form.kind.__name__ for form in self.forms.values())
            raise InputError(name, f"{name} must be a {kinds}, not {repr(value)[:60]}.")
        return value


Declaration = Number | Choice | Nested


@cache
def _hints(kind: type) -> dict[str, Any]:
    """In the dataclass's own order, which a plain base class does not disturb."""
    hints = get_type_hints(kind, include_extras=True)
    members = fields(kind) if is_dataclass(kind) else ()
    return {member.name: hints[member.name] for member in members}


def declared(kind: type) -> dict[str, Declaration]:
    """The declared fields of a class, in their order."""
    hints = _hints(kind).items()
    return {name: hint.__metadata__[0] for name, hint in hints if hasattr(hint, "__metadata__")}


def optional(kind: type, name: str) -> bool:
    """Whether the field's type allows None."""
    hint = _hints(kind)[name]
    return NoneType in get_args(getattr(hint, "__origin__", hint)) + get_args(hint)


def check_fields(record: object) -> None:
    """Check a frozen dataclass against its declarations, and store plain Python numbers."""
    for name, field in declared(type(record)).items():
        value = getattr(record, name)
        if value is not None or not optional(type(record), name):
            object.__setattr__(record, name, field.check(name, value))
