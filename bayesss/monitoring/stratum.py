"""One row of a table of results."""

from dataclasses import dataclass, replace
from typing import Literal

from bayesss.inputs.beliefs import Belief
from bayesss.inputs.survey import Survey
from bayesss.planning.plan import Plan


@dataclass(frozen=True)
class Overlap:
    """Why a row may count subjects that other rows count too.

    It is labelled as a "total", equals the "sum" of the others, or has the "label" of `row`.
    """

    kind: Literal["total", "sum", "label"]
    row: int | None = None


@dataclass(frozen=True)
class Stratum:
    """One region, herd or species. Its own test, population and pool size replace the plan's.

    A row that could not be read has a `problem` and no `survey`. `remarks` say what a user
    should know of how it was read.
    """

    row: int
    label: str
    survey: Survey | None
    sensitivity: Belief | None = None
    specificity: Belief | None = None
    population: int | None = None
    problem: str | None = None
    overlap: Overlap | None = None
    pool_size: int | None = None
    remarks: tuple[str, ...] = ()


def own_plan(plan: Plan, stratum: Stratum) -> Plan:
    """The plan with the stratum's own test, population and pool size."""
    design = replace(
        plan.design,
        population=plan.design.population if stratum.population is None else stratum.population,
        pool_size=plan.design.pool_size if stratum.pool_size is None else stratum.pool_size,
    )
    return replace(
        plan,
        sensitivity=plan.sensitivity if stratum.sensitivity is None else stratum.sensitivity,
        specificity=plan.specificity if stratum.specificity is None else stratum.specificity,
        design=design,
    )
