"""With the number of clusters given, how many tests each needs."""

from bisect import bisect_left
from functools import cache, lru_cache

from bayesss.inputs.ranges import CLUSTERS, MAX_SIZE
from bayesss.planning.costs import bill
from bayesss.planning.groupings import ROUND_SIZES, redesigned
from bayesss.planning.options import Option
from bayesss.planning.plan import Plan
from bayesss.questions.resolution import surplus

# A sawtooth is met at some sizes and missed at the next. So many misses in a row end the search.
_MISSES = 15


@lru_cache(maxsize=64)
def best_for_clusters(plan: Plan, clusters: int) -> Option:
    """The least cluster size with which so many clusters answer the plan's question.

    Parameters
    ----------
    plan : Plan
        With an ICC. Its own cluster size plays no part.
    clusters : int
        The sites that can be visited.

    Returns
    -------
    Option
        If no cluster size is enough, its `n` is None and its `obstacle` is "clusters".

    Examples
    --------
    >>> from bayesss import Decision, Design
    >>> plan = Plan(design=Design(icc=0.1), decision=Decision(0.01, assumed=0))
    >>> best_for_clusters(plan, 22).design.cluster_size
    30
    >>> best_for_clusters(plan, 3).obstacle
    'clusters'
    """
    clusters = int(CLUSTERS.check("clusters", clusters))
    redesigned(plan, cluster_size=2)  # Refuses at once a design that allows no clusters.

    @cache
    def enough(size: int) -> bool:
        sized, n = redesigned(plan, cluster_size=size), clusters * size
        if surplus(sized.study, sized.question, n) < 0:
            return False
        # The goal must also stay met with more clusters, as for any size.
        needed = sized.sample_size().n
        return needed is not None and needed <= n

    sizes = [each for each in ROUND_SIZES["cluster_size"] if each * clusters <= MAX_SIZE]
    size = next(filter(enough, sizes), None)
    if size is None:
        return Option(plan.design, None, "clusters", None, plan)
    low = max((each + 1 for each in sizes if each < size), default=1)
    size = low + bisect_left(range(low, size), True, key=enough)
    while plan.question.sawtooth and (
        smaller := next(filter(enough, range(max(size - _MISSES, 1), size)), None)
    ):
        size = smaller
    best, n = redesigned(plan, cluster_size=size), clusters * size
    return Option(best.design, n, None, bill(best, n), best)
