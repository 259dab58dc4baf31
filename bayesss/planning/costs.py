"""What a survey costs, and how large a survey a sum pays for."""

from bisect import bisect_right
from dataclasses import dataclass

from bayesss.inputs.design import Costs, Design
from bayesss.planning.plan import Plan


@dataclass(frozen=True)
class Bill:
    """How many subjects, tests and clusters are paid for, and their `total` cost."""

    subjects: int
    tests: int
    clusters: int
    total: float


def bill(plan: Plan, n: int) -> Bill:
    """The cost of n results under the plan's design and unit costs.

    Samples that drop out are paid in full, and come from the same clusters. Without clustering
    each sample is a cluster of its own. Where herds are the unit, each herd is one.

    Parameters
    ----------
    plan : Plan
        Gives the design and the prices.
    n : int
        Tests, or herds, with a result.

    Returns
    -------
    Bill

    Examples
    --------
    >>> sites = Design(cluster_size=20, icc=0.1, dropout=0.2)
    >>> bill(Plan(design=sites, costs=Costs(per_subject=2, per_test=5, per_cluster=100)), 400)
    Bill(subjects=500, tests=500, clusters=20, total=5500.0)
    """
    return _bill(plan.design, plan.costs, n)


def _bill(design: Design, costs: Costs, n: int) -> Bill:
    collected = design.to_collect(n)
    tests, subjects = design.tests(collected), design.subjects(collected)
    clusters = design.clusters(n) if design.cluster_size > 1 else collected
    total = subjects * costs.per_subject + tests * costs.per_test + clusters * costs.per_cluster
    return Bill(subjects, tests, clusters, round(total, 6))


def priced(costs: Costs) -> bool:
    """Whether anything has a price."""
    return bool(costs.per_subject or costs.per_test or costs.per_cluster)


def affordable_size(design: Design, costs: Costs, budget: float) -> int:
    """The most results that `budget` pays for, in whole clusters and within the population."""
    sizes = range(0, design.largest_size + 1, design.cluster_size)
    return sizes[bisect_right(sizes, budget, key=lambda n: _bill(design, costs, n).total) - 1]
