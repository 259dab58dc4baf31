"""One row of a table of results."""

from dataclasses import dataclass, replace
from typing import Literal

from bayesss.inputs.beliefs import Belief
from bayesss.inputs.survey import Survey
from bayesss.planning.plan import Plan


@dataclass(frozen=True)
class Overlap:
    """Why a row may count subjects that other rows count too.

    It is labelled as a "total", equals the "sum" of the others, has the "label" of `row`, or
    repeats the "counts" of `row` under a shared label.
    """

    kind: Literal["total", "sum", "label", "counts"]
    row: int | None = None


@dataclass(frozen=True)
class Stratum:
    """One region, herd or species. Its own test and population replace the plan's.

    A row that could not be read has a `problem` and no `survey`.
    """

    row: int
    label: str
    survey: Survey | None
    sensitivity: Belief | None = None
    specificity: Belief | None = None
    population: int | None = None
    problem: str | None = None
    overlap: Overlap | None = None


def own_plan(plan: Plan, stratum: Stratum) -> Plan:
    """The plan with the stratum's own test and population."""
    design = plan.design
    if stratum.population is not None:
        design = replace(design, population=stratum.population)
    return replace(
        plan,
        sensitivity=plan.sensitivity if stratum.sensitivity is None else stratum.sensitivity,
        specificity=plan.specificity if stratum.specificity is None else stratum.specificity,
        design=design,
    )
