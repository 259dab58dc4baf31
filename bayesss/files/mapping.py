"""A plan as nested plain values: the one layout behind both the plan file and the link."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from bayesss.files.migrations import migrate
from bayesss.inputs.distributions import Neutral
from bayesss.inputs.fields import Declaration, Nested, declared, optional
from bayesss.inputs.parts import PARTS
from bayesss.inputs.ranges import PROPORTION, InputError, check_choice
from bayesss.planning.plan import Plan


def plan_to_mapping(plan: Plan) -> dict[str, Any]:
    """Every value of the plan, defaults included."""
    return _write_record(plan)


def plan_from_mapping(mapping: object, version: int, path: str = "") -> Plan:
    """The plan written in format `version`, or an error whose `field` is a path like `prior.a`."""
    if isinstance(mapping, dict):
        mapping = migrate(mapping, version)
    return _read_record(Plan, mapping, path)


def exactly(mapping: object, names: Sequence[str], path: str) -> dict[str, Any]:
    """The mapping, once it is known to have all of these names and no other."""
    expected = ", ".join(names) or "no field"
    if not isinstance(mapping, dict):
        raise InputError(path, f"{path} must hold {expected}, not {repr(mapping)[:60]}.")
    for name in names:
        if name not in mapping:
            raise InputError(_join(path, name), f"{_join(path, name)} is missing.")
    for name in mapping:
        if name not in names:
            stray = _join(path, name[:60])
            raise InputError(stray, f"{stray!r} is not a known field. Expected: {expected}.")
    return mapping


@contextmanager
def located(path: str, names: Sequence[str]) -> Iterator[None]:
    """Put the path of the field at fault in front of any refusal."""
    try:
        yield
    except InputError as error:
        where = _join(path, error.field) if error.field in names or not path else path
        raise InputError(where, f"{where}: {error}") from None


def _write_record(record: object) -> dict[str, Any]:
    written = {}
    for name, field in _saved_fields(type(record)).items():
        value = getattr(record, name)
        if isinstance(field, Nested) and not isinstance(value, int | float | None):
            form = {"type": field.form_of(value)} if len(field.forms) > 1 else {}
            value = form | _write_record(value)
        written[name] = _plain(value)
    return written


def _read_record(kind: type, mapping: object, path: str) -> Any:
    known = _saved_fields(kind)
    values = {name: _typed(value) for name, value in exactly(mapping, list(known), path).items()}
    for name, field in known.items():
        if isinstance(field, Nested) and not (values[name] is None and optional(kind, name)):
            values[name] = _read_nested(field, values[name], _join(path, name))
    with located(path, list(known)):
        return kind(**values)


def _read_nested(field: Nested, value: object, path: str) -> Any:
    """Where there are several forms, `type` names the one in use. A number stands alone."""
    records = {name: form.kind for name, form in field.forms.items() if form.kind is not float}
    if len(field.forms) == 1:
        return _read_record(next(iter(records.values())), value, path)
    if not isinstance(value, dict) and len(records) < len(field.forms):
        return PROPORTION.check(path, value)
    if not isinstance(value, dict) or "type" not in value:
        raise InputError(f"{path}.type", f"{path}.type is missing.")
    form = _typed(value["type"])
    check_choice(f"{path}.type", form, records)
    rest = {name: item for name, item in value.items() if name != "type"}
    return _read_record(records[form], rest, path)


def _saved_fields(kind: type) -> Mapping[str, Declaration]:
    """The neutral prior has none, since its shapes follow from the design."""
    return PARTS if kind is Plan else {} if kind is Neutral else declared(kind)


def _typed(value: object) -> Any:
    """A value as a hand may have typed it, in its plain form."""
    return value.strip().lower() if isinstance(value, str) else _plain(value)


def _plain(value: object) -> object:
    """2 for 2.0, and a Python float for a NumPy one."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    return value


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
