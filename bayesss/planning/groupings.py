"""The search over every size of a cluster, a pool or a herd's sample, by branch and bound."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any, Literal, get_args

from bayesss.inputs.ranges import InputError, check_choice
from bayesss.inputs.survey import Survey
from bayesss.planning.costs import affordable_size, priced
from bayesss.planning.plan import Plan
from bayesss.planning.steps import known_exactly
from bayesss.questions import Question
from bayesss.questions.resolution import surplus

Grouping = Literal["cluster_size", "pool_size", "sampled"]

# From the smallest size allowed to the largest.
ROUND_SIZES: dict[Grouping, tuple[int, ...]] = {
    "cluster_size": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000),
    "pool_size": (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000),
    "sampled": (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000),
}
# So short a range is tried size by size sooner than it is ruled out.
_FEW_SIZES = 4


def grouping(plan: Plan) -> Grouping | None:
    """The size that is worth varying: that of the herds or clusters in use, or else of pools."""
    design = plan.design
    if design.herds:
        return None if uses_old_counts(plan) else "sampled"
    if design.cluster_size > 1 and design.pool_size == 1:
        return "cluster_size"
    return None if design.population or uses_old_counts(plan) else "pool_size"


def round_sizes(plan: Plan, vary: Grouping) -> tuple[int, ...]:
    """From the smallest that the plan allows to the largest."""
    sizes, herds = ROUND_SIZES[vary], plan.design.herds
    if vary != "sampled" or herds is None:
        return sizes
    largest = min(herds.size or sizes[-1], sizes[-1])
    return tuple(sorted({min(max(size, herds.reactors), largest) for size in sizes}))


def uses_old_counts(plan: Plan) -> bool:
    """An old survey is read under the plan's pools or herds, so means something else in others."""
    forecast = isinstance(plan.expect, Survey) and "expect" not in plan.question.ignores
    return forecast or plan.earlier is not None


def redesigned(plan: Plan, **changes: Any) -> Plan:
    """The plan with `changes` to its design, and to nothing that it believes."""
    design = replace(plan.design, **changes)
    if design.pool_size == plan.design.pool_size:
        return replace(plan, design=design)
    if uses_old_counts(plan):
        raise InputError(
            "pool_size",
            "The last round's counts are of pools of the plan's size, and do not carry over to "
            "another. To compare pool sizes, state what that round showed as a belief.",
        )
    return replace(plan.with_prior_held(), design=design)


def resized(plan: Plan, vary: Grouping, size: int) -> Plan | None:
    """None for a sample of each herd that could not tell infected herds from free ones."""
    return retested(plan, sampled=size) if vary == "sampled" else redesigned(plan, **{vary: size})


def retested(plan: Plan, **changes: Any) -> Plan | None:
    """The plan with `changes` to how its herds are tested, unless that would tell nothing."""
    if plan.design.herds is None:
        raise InputError("herds", "herds must be set in the plan's design.")
    herds = replace(plan.design.herds, **changes)
    if herds != plan.design.herds and uses_old_counts(plan):
        raise InputError(
            "herds",
            "The last round's counts are of herds tested as the plan says, and do not carry over "
            "to another way. To compare ways, state what that round showed as a belief.",
        )
    try:
        return redesigned(plan, herds=herds)
    except InputError:
        return None


def check_search(plan: Plan, vary: Grouping | None) -> None:
    if vary is not None:
        check_choice("vary", vary, get_args(Grouping))
    if not priced(plan.costs):
        raise InputError("costs", "costs must give a price per subject, per test or per cluster.")


def rivals(
    plan: Plan, vary: Grouping, to_beat: Callable[[], tuple[Question, float]]
) -> Iterator[Plan]:
    """The plan at every size that meets a question within a sum, both of which `to_beat` gives.

    It is asked afresh at each step, so a caller that raises the bar shortens the search.

    Larger groups cost more, so no size in a range affords more groups than its smallest. The
    range is ruled out if, with that many, both its ends fall short even of an easier question.
    """

    @cache
    def sized(size: int) -> list[Plan]:
        return [found] if (found := resized(plan, vary, size)) else []

    def tried(sizes: Iterable[int]) -> Iterator[Plan]:
        return (each for size in sizes if hopeful(size, size) for each in sized(size))

    def hopeful(low: int, high: int) -> bool:
        question, money = to_beat()
        ends = sized(high) + sized(low) if low < high else sized(low)
        affordable = affordable_size(ends[-1].design, plan.costs, money) if ends else 0
        if not affordable:
            return False
        groups = ends[-1].design.clusters(affordable)
        if low < high:
            tooth = max(_tooth(end, question, affordable) for end in ends)
            question = _eased(question, math.log(high / low), tooth)
        return any(_meets(end, question, groups) for end in ends)

    yield from tried(round_sizes(plan, vary))
    ranges = deque(pairwise(round_sizes(plan, vary)))
    while ranges:
        low, high = ranges.popleft()
        if high - low <= _FEW_SIZES:
            yield from tried(range(low + 1, high))
        elif hopeful(low, high):
            middle = (low + high) // 2
            yield from tried([middle])
            ranges += [(low, middle), (middle, high)]


def _meets(plan: Plan, question: Question, groups: int) -> bool:
    design = plan.design
    n = min(groups, design.largest_size // design.cluster_size) * design.cluster_size
    return surplus(plan.study, question, n) >= 0


def _tooth(plan: Plan, question: Question, n: int) -> float:
    """The share of the resolution that one positive in n tests is worth, in a sawtooth."""
    prevalence = question.planning_prevalence(known_exactly(plan.prior))
    if not (question.sawtooth and plan.positive_chance(prevalence)):
        return 0.0
    start = min(prevalence, 1 - question.resolution)
    positives = n * (
        plan.positive_chance(start + question.resolution) - plan.positive_chance(start)
    )
    return 1.5 / max(positives, 1.5)  # Half as much again, and at most the whole resolution.


def _eased(question: Question, width: float, tooth: float) -> Question:
    """Easier by as much as a size inside a range, `width` wide in log size, can beat both ends.

    Pools needed go as (e^x - 1) / x², with x = size × prevalence, which dips by 0.15 width²:
    twice that is allowed.
    """
    resolution = question.resolution * (1 + 0.3 * width**2 + tooth)
    return question.at_resolution(min(resolution, question.resolutions.high))
