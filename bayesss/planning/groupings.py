"""The search over every cluster size or pool size, by branch and bound."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any, Literal, get_args

from bayesss.inputs.design import Design
from bayesss.inputs.ranges import InputError, check_choice
from bayesss.planning.costs import affordable_size, priced
from bayesss.planning.plan import Plan
from bayesss.questions import Question
from bayesss.questions.resolution import surplus

Grouping = Literal["cluster_size", "pool_size"]

# From the smallest size allowed to the largest.
ROUND_SIZES: dict[Grouping, tuple[int, ...]] = {
    "cluster_size": (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000),
    "pool_size": (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000),
}


def grouping(design: Design) -> Grouping | None:
    """The size that is worth varying: that of the pools or the clusters in use."""
    if design.pool_size > 1:
        return "pool_size"
    return "cluster_size" if design.cluster_size > 1 else None


def redesigned(plan: Plan, **changes: Any) -> Plan:
    """The plan with `changes` to its design, and to nothing that it believes."""
    design = replace(plan.design, **changes)
    held = plan if design.pool_size == plan.design.pool_size else plan.with_prior_held()
    return replace(held, design=design)


def check_search(plan: Plan, vary: Grouping | None) -> None:
    if vary is not None:
        check_choice("vary", vary, get_args(Grouping))
    if not priced(plan.costs):
        raise InputError("costs", "costs must give a price per subject, per test or per cluster.")


def rivals(
    plan: Plan, vary: Grouping, to_beat: Callable[[], tuple[Question, float]]
) -> Iterator[int]:
    """Every size that meets a question within a sum of money, both of which `to_beat` gives.

    It is asked afresh at each step, so a caller that raises the bar shortens the search.

    Larger groups cost more, so no size in a range affords more groups than its smallest. The
    range is ruled out if both its ends fall short with that many, and some to spare.
    """

    @cache
    def sized(size: int) -> Plan:
        return redesigned(plan, **{vary: size})

    @cache
    def meets(question: Question, size: int, groups: int) -> bool:
        design = sized(size).design
        n = min(groups, design.largest_size // design.cluster_size) * design.cluster_size
        return n > 0 and surplus(sized(size).study, question, n) >= 0

    def hopeful(low: int, high: int) -> bool:
        question, money = to_beat()
        design = sized(low).design
        groups = design.clusters(affordable_size(design, plan.costs, money))
        groups = int(groups * (1 + _dip(low, high, question.sawtooth)))
        return meets(question, high, groups) or meets(question, low, groups)

    yield from (size for size in ROUND_SIZES[vary] if hopeful(size, size))
    ranges = deque(pairwise(ROUND_SIZES[vary]))
    while ranges:
        low, high = ranges.popleft()
        if high - low > 1 and hopeful(low, high):
            middle = (low + high) // 2
            if hopeful(middle, middle):
                yield middle
            ranges += [(low, middle), (middle, high)]


def _dip(low: int, high: int, sawtooth: bool) -> float:
    """By what share the groups needed can dip, between two sizes, below the need at both.

    Pools needed go as (e^x - 1) / x², with x = size × prevalence, which dips by 0.15 w² over a
    width w in log size: three times that is allowed. A sawtooth dips by one tooth more.
    """
    width = math.log(high / low)
    return 0.45 * width**2 + sawtooth * min(3 * width, 0.25)
