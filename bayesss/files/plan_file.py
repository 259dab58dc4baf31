"""A plan and its pinned scenarios as a JSON file."""

import json
from typing import Any, NamedTuple

from bayesss.files.mapping import exactly, located, plan_from_mapping, plan_to_mapping
from bayesss.files.migrations import VERSION, check_version
from bayesss.inputs.ranges import InputError
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import Scenarios, pin

FORMAT = "bayesss plan"
MAX_BYTES = 100_000


class PlanFile(NamedTuple):
    plan: Plan
    scenarios: dict[str, Plan]


def write_plan_file(plan: Plan, scenarios: Scenarios | None = None) -> bytes:
    """The file's content, with every value explicit."""
    content = {
        "format": FORMAT,
        "version": VERSION,
        "plan": plan_to_mapping(plan),
        "scenarios": [
            {"name": name, "plan": plan_to_mapping(pinned)}
            for name, pinned in (scenarios or {}).items()
        ],
    }
    return (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode()


def read_plan_file(data: bytes) -> PlanFile:
    """What was saved, or an `InputError` that names the field at fault.

    >>> read_plan_file(write_plan_file(Plan())).plan == Plan()
    True
    """
    content = _parse(data)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError("format", f'This is not a saved plan: it lacks "format": "{FORMAT}".')
    # First, because a newer file may differ in anything else. A missing one is refused next.
    version = check_version(content.get("version", VERSION))
    exactly(content, ["format", "version", "plan", "scenarios"], "")
    plan = plan_from_mapping(content["plan"], version, "plan")
    return PlanFile(plan, _scenarios(content["scenarios"], version))


def _scenarios(entries: object, version: int) -> dict[str, Plan]:
    if not isinstance(entries, list):
        raise InputError("scenarios", "scenarios must be a list, which may be empty.")
    scenarios: dict[str, Plan] = {}
    for number, entry in enumerate(entries, start=1):
        path = f"scenarios.{number}"
        exactly(entry, ["name", "plan"], path)
        plan = plan_from_mapping(entry["plan"], version, f"{path}.plan")
        with located(path, ["name"]):
            if not isinstance(entry["name"], str):
                raise InputError("name", "A name must be text in double quotes.")
            scenarios = pin(scenarios, entry["name"], plan)
    return scenarios


def _parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise InputError("file", f"A plan file has at most {MAX_BYTES // 1000} kB; this has more.")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        lines = error.doc.split("\n")
        cause = f"{error.msg} at line {error.lineno}, {lines[error.lineno - 1].strip()[:60]!r}"
    except UnicodeDecodeError:
        cause = "it is not UTF-8 text"
    except (ValueError, RecursionError):
        cause = "it holds an endless number or nesting"
    raise InputError("file", f"The file is damaged, cut short or not a saved plan: {cause}.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = {}
    for name, value in pairs:
        if name in mapping:
            raise InputError(name[:60], f"{name[:60]!r} is given twice.")
        mapping[name] = value
    return mapping
