"""Many strata at once: each one's result, and the size of its next round."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bayesss.inputs.beliefs import resolve
from bayesss.inputs.design import Costs
from bayesss.inputs.distributions import Beta
from bayesss.inputs.ranges import PROPORTION, CalculationError, InputError, check_choice
from bayesss.inputs.survey import Survey
from bayesss.monitoring.analysis import USES, Analysis, analyse
from bayesss.monitoring.stratum import Overlap, Stratum, own_plan
from bayesss.planning.misclassification import kind_of_test
from bayesss.planning.plan import Plan, Use
from bayesss.study.results import SampleSize

# Surveys computed together: enough to share the work, few enough to bound memory and waiting.
CHUNK = 256
SLOW_CHUNK = 32

T = TypeVar("T")


@dataclass(frozen=True)
class RowResult:
    """`problem` says why there is no `analysis`, or no `size`."""

    stratum: Stratum
    analysis: Analysis | None = None
    size: SampleSize | None = None
    problem: str | None = None

    @property
    def next_n(self) -> int | None:
        return self.size.n if self.size else None

    @property
    def in_total(self) -> bool:
        return self.next_n is not None and self.stratum.overlap != Overlap("total")


@dataclass(frozen=True)
class Total:
    """The next round's `tests` over the `rows` that have a size, rows labelled as totals aside.

    Of those, `repeated_rows` with `repeated_tests` may overlap others.
    """

    rows: int
    tests: int
    repeated_rows: int
    repeated_tests: int


@dataclass(frozen=True, eq=False)
class AnalysedRows:
    """The results in the order of the strata, and what they were computed under."""

    plan: Plan
    use: Use
    weight: float
    results: tuple[RowResult, ...]

    @property
    def total(self) -> Total:
        sized = [
            (result.next_n or 0, result.stratum.overlap)
            for result in self.results
            if result.in_total
        ]
        repeated = [n for n, overlap in sized if overlap]
        return Total(len(sized), sum(n for n, _ in sized), len(repeated), sum(repeated))


def row_plan(plan: Plan) -> Plan:
    """What rows take from a plan. Its forecast and earlier survey describe one stratum only."""
    return replace(plan, expect=None, earlier=None, costs=Costs())


def analyse_rows(
    plan: Plan,
    strata: Sequence[Stratum],
    *,
    use: Use = "forecast",
    weight: float = 1.0,
    progress: Callable[[float], object] | None = None,
) -> AnalysedRows:
    """Analyse every stratum, and size its next round from its own result.

    `weight` discounts results used as evidence. `progress` is called with the share of rows done.
    """
    check_choice("use", use, USES)
    weight = PROPORTION.check("weight", weight)
    plan = row_plan(plan)
    results = [RowResult(stratum, problem=stratum.problem) for stratum in strata]
    groups: dict[object, dict[Survey, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position, stratum in enumerate(strata):
        if stratum.survey:
            own = (stratum.sensitivity, stratum.specificity, stratum.population, stratum.pool_size)
            groups[own][stratum.survey].append(position)

    done = sum(stratum.survey is None for stratum in strata)
    for positions in groups.values():
        # Surveys of like prevalence share a chunk, because their searches look at like sizes.
        surveys = sorted(positions, key=lambda survey: (survey.x / max(survey.n, 1), survey.n))
        example = strata[positions[surveys[0]][0]]
        step = CHUNK if _in_closed_form(plan, example) else SLOW_CHUNK
        for start in range(0, len(surveys), step):
            chunk = surveys[start : start + step]
            answers = _answer(plan, example, chunk, use, weight)
            for survey, answer in zip(chunk, answers, strict=True):
                for position in positions[survey]:
                    results[position] = replace(answer, stratum=strata[position])
                done += len(positions[survey])
            if progress:
                progress(done / len(strata))
    return AnalysedRows(plan, use, weight, tuple(results))


def _in_closed_form(plan: Plan, stratum: Stratum) -> bool:
    """Whether the posteriors are plain Betas, which are many times quicker than any other."""
    own = (stratum.sensitivity, stratum.specificity, stratum.population)
    design = plan.design
    simple = (stratum.pool_size or design.pool_size) == 1 and not (
        design.population or design.herds
    )
    perfect = kind_of_test(plan) == "perfect" and own == (None, None, None)
    return simple and perfect and isinstance(resolve(plan.prior), Beta)


def _answer(
    plan: Plan, example: Stratum, surveys: list[Survey], use: Use, weight: float
) -> list[RowResult]:
    try:
        plan = own_plan(plan, example)
    except InputError as error:
        return [RowResult(example, problem=str(error))] * len(surveys)
    analyses = _isolating(partial(analyse, plan), surveys)
    sizes = _isolating(partial(_next_sizes, plan, use, weight), surveys)

    def result(analysis: Analysis | str, size: SampleSize | str) -> RowResult:
        if isinstance(analysis, str):
            return RowResult(example, problem=analysis)
        if isinstance(size, str):
            return RowResult(example, analysis, problem=size)
        return RowResult(example, analysis, size)

    return list(map(result, analyses, sizes))


def _next_sizes(plan: Plan, use: Use, weight: float, surveys: list[Survey]) -> list[SampleSize]:
    if use == "evidence":
        surveys = [replace(survey, weight=weight) for survey in surveys]
    return plan.next_sizes(surveys, use)


def _isolating(compute: Callable[[list[Survey]], list[T]], surveys: list[Survey]) -> list[T | str]:
    """Compute all together, and where that is refused or fails, narrow it to its surveys."""
    try:
        return list(compute(surveys))
    except (InputError, CalculationError) as error:
        if len(surveys) == 1:
            return [str(error)]
    half = len(surveys) // 2
    return _isolating(compute, surveys[:half]) + _isolating(compute, surveys[half:])
