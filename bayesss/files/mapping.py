"""A plan as nested plain values: the one layout behind both the plan file and the link."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from bayesss.files.migrations import migrate
from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.inputs.design import Costs, Design
from bayesss.inputs.distributions import Beta, Neutral, Pert, Uniform
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import PROPORTION, InputError, check_choice
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision, Target
from bayesss.planning.plan import Plan


@dataclass(frozen=True)
class _Part:
    """What one part of a plan holds: a `record`, or else a number or one of several `types`."""

    record: type | None = None
    types: dict[str, type] = field(default_factory=dict)
    optional: bool = False


_BELIEFS: dict[str, type] = {
    "beta": Beta,
    "uniform": Uniform,
    "pert": Pert,
    "most_likely": MostLikely,
    "plausible_range": PlausibleRange,
    "counts": Counts,
}
PARTS = {
    "prior": _Part(types={"neutral": Neutral, **_BELIEFS}),
    "sensitivity": _Part(types=_BELIEFS),
    "specificity": _Part(types=_BELIEFS),
    "loss": _Part(Loss),
    "target": _Part(Target),
    "design": _Part(Design),
    "costs": _Part(Costs),
    "decision": _Part(Decision, optional=True),
    "expect": _Part(types={**_BELIEFS, "survey": Survey}, optional=True),
    "earlier": _Part(Survey, optional=True),
}


def plan_to_mapping(plan: Plan) -> dict[str, Any]:
    """Every value of the plan, defaults included."""
    return {name: _write_part(getattr(plan, name), PARTS[name]) for name in _names(Plan)}


def plan_from_mapping(mapping: object, version: int, path: str = "") -> Plan:
    """The plan written in format `version`, or an error whose `field` is a path like `prior.a`."""
    if isinstance(mapping, dict):
        mapping = migrate(mapping, version)
    given = exactly(mapping, list(PARTS), path)
    parts = {name: _read_part(given[name], PARTS[name], _join(path, name)) for name in PARTS}
    with located(path, list(PARTS)):
        return Plan(**parts)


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


def _write_part(value: object, part: _Part) -> object:
    if not is_dataclass(value):
        return _plain(value)
    for name, record in part.types.items():
        if isinstance(value, record):
            return {"type": name} | _write_record(record, value)
    return _write_record(type(value), value)


def _write_record(record: type, value: object) -> dict[str, object]:
    return {name: _plain(getattr(value, name)) for name in _names(record)}


def _read_part(value: object, part: _Part, path: str) -> Any:
    if value is None and part.optional:
        return None
    if part.record:
        return _read_record(part.record, value, path)
    if not isinstance(value, dict):
        return PROPORTION.check(path, value)
    if "type" not in value:
        raise InputError(f"{path}.type", f"{path}.type is missing.")
    kind = _typed(value["type"])
    check_choice(f"{path}.type", kind, part.types)
    rest = {name: item for name, item in value.items() if name != "type"}
    return _read_record(part.types[kind], rest, path)


def _read_record(record: type, mapping: object, path: str) -> Any:
    given = exactly(mapping, _names(record), path)
    with located(path, _names(record)):
        return record(**{name: _typed(value) for name, value in given.items()})


def _names(record: type) -> list[str]:
    """What is stated of a record. The neutral prior's shapes follow from the design."""
    return [] if record is Neutral else [member.name for member in fields(record)]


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
