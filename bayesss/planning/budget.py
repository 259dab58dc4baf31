"""The most that a budget buys."""

import math
from dataclasses import dataclass
from functools import lru_cache

from bayesss.inputs.ranges import InputError
from bayesss.planning.costs import Bill, affordable_size, bill
from bayesss.planning.curves import finest_resolution
from bayesss.planning.groupings import Grouping, check_search, rivals
from bayesss.planning.options import Option
from bayesss.planning.plan import Plan
from bayesss.questions import Question, question_of
from bayesss.questions.resolution import TOLERANCE


@dataclass(frozen=True)
class Purchase(Option):
    """An option that a budget pays for, with the finest `resolution` of the plan's question.

    That is the least length of an interval, or the distance from the assumed truth to a threshold.
    """

    n: int
    bill: Bill
    resolution: float

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, resolution={self.resolution:.4g})"

    @property
    def length(self) -> float:
        """The least length that meets the criterion of the plan's target."""
        return finest_resolution(self.plan.study, question_of(self.plan.target), self.n)


@lru_cache(maxsize=64)
def best_for_budget(plan: Plan, vary: Grouping | None = None) -> Purchase:
    """The largest survey within the plan's budget, and the most that it can be asked.

    Parameters
    ----------
    plan : Plan
        With prices and a budget.
    vary : {"cluster_size", "pool_size", "sampled"}, optional
        Choose the best of all such sizes too.

    Returns
    -------
    Purchase

    Examples
    --------
    >>> from bayesss import Costs
    >>> best_for_budget(Plan(costs=Costs(per_test=4, budget=1000)))
    Purchase(n=250, cluster_size=1, pool_size=1, cost=1000, resolution=0.10...)
    """
    check_search(plan, vary)
    budget, question = plan.costs.budget, plan.question
    if budget is None:
        raise InputError("budget", "budget must be set in the plan's costs.")
    best, finest = _purchase(plan, budget), question.resolutions.low
    if vary is None or best.resolution <= finest:
        return best

    def to_beat() -> tuple[Question, float]:
        # Thousands of sizes can tie, so a rival must win by more than the search can tell.
        return question.at_resolution(max(best.resolution * (1 - TOLERANCE), finest)), budget

    for rival in rivals(plan, vary, to_beat):
        best = min(best, _purchase(rival, budget), key=lambda each: each.resolution)
        if best.resolution <= finest:
            break
    return best


def _purchase(plan: Plan, budget: float) -> Purchase:
    n = affordable_size(plan.design, plan.costs, budget)
    resolution = finest_resolution(plan.study, plan.question, n)
    return Purchase(plan.design, n, None, bill(plan, n), plan, resolution)


def within_budget(purchase: Purchase) -> Plan:
    """The purchase's plan, asking for a round resolution that its size meets."""
    question = purchase.plan.question
    wanted, coarsest = max(purchase.resolution, question.resolutions.low), question.resolutions.high
    step = 10.0 ** (math.floor(math.log10(wanted)) - 2)
    steps = math.ceil(wanted / step)
    while True:
        resolution = min(round(steps * step, 10), coarsest)
        eased = purchase.plan.asking(question.at_resolution(resolution))
        # A sawtooth can be met at one size and missed at the next, and a plan needs it to hold.
        n = eased.sample_size().n
        if (n is not None and n <= purchase.n) or resolution == coarsest:
            return eased
        steps = math.ceil(1.005 * steps)
