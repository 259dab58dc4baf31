"""A plan as the query parameters of a link."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bayesss.files.mapping import plan_from_mapping, plan_to_mapping
from bayesss.files.migrations import VERSION, check_version
from bayesss.inputs.fields import NONE
from bayesss.inputs.parts import PARTS
from bayesss.inputs.ranges import InputError
from bayesss.planning.plan import Plan

MAX_CHARACTERS = 4_000
_MOST_DOTS = 8  # Deeper than any plan, and far short of what would exhaust the stack.


def plan_to_query(plan: Plan) -> dict[str, str]:
    """One parameter for each value.

    >>> plan_to_query(Plan())["target.length"]
    '0.1'
    """
    # Last, so that a link cut inside its final number cannot pass for a whole one.
    return _flat(plan_to_mapping(plan)) | {"version": str(VERSION)}


def plan_from_query(query: Mapping[str, str]) -> Plan | None:
    """The plan in a link, None if it has none, or an `InputError` naming the field at fault.

    Parameters that others add, such as a mail program's tracking, are ignored.
    """
    ours = {key: text for key, text in query.items() if _is_ours(key)}
    if not ours:
        return None
    if sum(len(key) + len(text) for key, text in ours.items()) > MAX_CHARACTERS:
        raise InputError("link", f"A plan's link has at most {MAX_CHARACTERS:,} characters.")
    version = ours.pop("version", None)
    if version is None:
        last = repr(list(ours)[-1][:60])
        raise InputError("version", f"The link is cut short: it ends at {last}, before version.")
    number = check_version(
        read_value(version)
    )  # First, because a newer link may differ in anything.
    return plan_from_mapping(_nested(ours), number)


def _is_ours(key: str) -> bool:
    return key == "version" or key.partition(".")[0] in PARTS


def _flat(mapping: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    query: dict[str, str] = {}
    for name, value in mapping.items():
        if isinstance(value, dict):
            query |= _flat(value, f"{prefix}{name}.")
        else:
            query[prefix + name] = NONE if value is None else str(value)
    return query


def _nested(query: Mapping[str, str]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, text in query.items():
        *outer, name = key.split(".", _MOST_DOTS)
        record = mapping
        for depth, step in enumerate(outer, start=1):
            if (whole := ".".join(outer[:depth])) in query:
                twice = f"{whole[:60]} is given twice: as a whole and as {key[:60]!r}."
                raise InputError(whole[:60], twice)
            record = record.setdefault(step, {})
        record[name] = read_value(text)
    return mapping


def read_value(text: str) -> object:
    """A parameter as a number, as None or as text."""
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return None if text == NONE else text
