"""The same question under other cluster sizes, pool sizes, herd samples and populations."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from bayesss.inputs.design import Design
from bayesss.inputs.ranges import POPULATION
from bayesss.planning.costs import Bill, bill
from bayesss.planning.curves import round_up
from bayesss.planning.groupings import (
    ROUND_SIZES,
    Grouping,
    check_search,
    redesigned,
    resized,
    rivals,
    round_sizes,
)
from bayesss.planning.plan import Plan
from bayesss.questions import Question


@dataclass(frozen=True)
class Option:
    """The size that answers the question under `design` and its bill, or the obstacle to any.

    `plan` is the plan with this option taken.
    """

    design: Design
    n: int | None
    obstacle: str | None
    bill: Bill | None
    plan: Plan

    def __repr__(self) -> str:
        sizes = f"cluster_size={self.design.cluster_size}, pool_size={self.design.pool_size}"
        if self.design.herds:
            sizes = f"sampled={self.design.sampled}"
        outcome = f"obstacle={self.obstacle!r}" if self.n is None else f"cost={self.cost:.15g}"
        return f"{type(self).__name__}(n={self.n}, {sizes}, {outcome})"

    @property
    def cost(self) -> float:
        return math.inf if self.bill is None else self.bill.total


def option(plan: Plan, **changes: float | None) -> Option:
    """The plan with `changes` to its design."""
    changed = redesigned(plan, **changes)
    found = changed.sample_size()
    paid = None if found.n is None else bill(changed, found.n)
    return Option(changed.design, found.n, found.obstacle, paid, changed)


def fewest(options: Iterable[Option]) -> Option:
    """The first with the least n."""
    return min(options, key=lambda each: math.inf if each.n is None else each.n)


def options(plan: Plan, vary: Grouping) -> list[Option]:
    listed = {"cluster_size": cluster_options, "pool_size": pool_options, "sampled": herd_options}
    return listed[vary](plan)


def _near(own: int, sizes: Iterable[int]) -> list[int]:
    return sorted(sizes, key=lambda size: abs(math.log(size / own)))[:6]


def herd_options(plan: Plan) -> list[Option]:
    """The plan's number of animals per herd and round ones near it, with the plan's reactors.

    Returns
    -------
    list of Option
        By the number of animals.
    """
    own = plan.design.sampled
    sizes = sorted({own, *_near(own, round_sizes(plan, "sampled"))})
    return [option(other) for size in sizes if (other := resized(plan, "sampled", size))]


def cluster_options(plan: Plan) -> list[Option]:
    """Single subjects, the plan's cluster size and round ones near it, at the plan's ICC.

    Returns
    -------
    list of Option
        By cluster size.
    """
    own = plan.design.cluster_size
    near = _near(own, ROUND_SIZES["cluster_size"][1:])
    return [option(plan, cluster_size=size) for size in sorted({1, own, *near})]


def pool_options(plan: Plan) -> list[Option]:
    """Round pool sizes and the plan's, up to where larger pools stop saving tests.

    The prior is held fixed. Sensitivity and specificity are the pool's, and taken to be the same
    at every size. A plan that rests on an old survey's counts is refused, as in `cheapest`.

    Returns
    -------
    list of Option
        By pool size.
    """
    own = plan.design.pool_size
    found: list[Option] = []
    for size in sorted({own, *ROUND_SIZES["pool_size"]}):
        tests = [each.n for each in found if each.n is not None]
        past_the_best = len(found) > 3 and tests and found[-1].n != min(tests)
        if size <= own or not past_the_best:
            found.append(option(plan, pool_size=size))
    return found


def population_options(plan: Plan) -> list[Option]:
    """Populations about as large as the sample, the plan's own, and last an endless one."""
    endless = option(plan, population=None)
    scale = max(endless.n or plan.design.population or 1000, 20)
    sizes = {int(round_up(scale * factor, (1, 2, 5))) for factor in (0.2, 0.5, 1, 2, 5, 20)}
    sizes = {min(size, int(POPULATION.high)) for size in sizes | {plan.design.population or 0}}
    return [*(option(plan, population=size) for size in sorted(sizes - {0})), endless]


@lru_cache(maxsize=64)
def cheapest(plan: Plan, vary: Grouping) -> Option | None:
    """Of all cluster sizes, pool sizes or animals per herd, what answers the question for least.

    Parameters
    ----------
    plan : Plan
        With prices.
    vary : {"cluster_size", "pool_size", "sampled"}

    Returns
    -------
    Option or None
        None if no size reaches the goal.

    Raises
    ------
    InputError
        If pools or herds are varied under an old survey's counts, which hold for one size only.
    """
    check_search(plan, vary)
    best = min(options(plan, vary), key=lambda each: (each.cost, each.design != plan.design))
    if not best.n:
        return None if best.n is None else best

    def to_beat() -> tuple[Question, float]:
        return plan.question, math.nextafter(best.cost, 0)

    for rival in rivals(plan, vary, to_beat):
        best = min(best, option(rival), key=lambda each: each.cost)
    return best
