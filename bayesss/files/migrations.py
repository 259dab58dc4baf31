"""The formats of saved plans, and the step from each to the next.

A step takes a plan's nested values, from a file or a link, before they are checked. It keeps what
they meant, and leaves anything malformed for the reader to refuse by name.
"""

from collections.abc import Callable
from typing import Any

from bayesss.inputs.ranges import InputError

Values = dict[str, Any]


def _from_first(plan: Values) -> Values:
    """Format 1 had no herds, and judged a threshold by the posterior alone."""
    plan = dict(plan)
    if isinstance(design := plan.get("design"), dict):
        # It had to hold an icc, and held 0 where there were no clusters to state one for.
        unstated = design.get("cluster_size") == 1 and design.get("icc") == 0
        plan["design"] = {"herds": None, **design} | ({"icc": None} if unstated else {})
    if isinstance(decision := plan.get("decision"), dict):
        plan["decision"] = {"basis": "posterior", **decision}
    return plan


# The step that leads on from each old format.
MIGRATIONS: dict[int, Callable[[Values], Values]] = {1: _from_first}
VERSION = max(MIGRATIONS) + 1


def migrate(plan: Values, version: int) -> Values:
    """The values of a plan saved in format `version`, as the present format holds them."""
    for old in range(version, VERSION):
        plan = MIGRATIONS[old](plan)
    return plan


def check_version(version: object) -> int:
    """The number of a format that this release reads."""
    if isinstance(version, float) and version.is_integer():
        version = int(version)
    if type(version) is not int or version < 1:
        raise InputError("version", f"version must be 1 to {VERSION}, not {repr(version)[:60]}.")
    if version > VERSION:
        raise InputError(
            "version",
            f"version: this plan was written by a newer bayesss, in format {str(version)[:20]}. "
            f"This one reads up to format {VERSION}: update bayesss to open it.",
        )
    return version
