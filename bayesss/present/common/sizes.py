"""A sample size in words, and why there is none."""

from typing import NamedTuple

from bayesss.inputs.design import Design
from bayesss.inputs.ranges import MAX_SIZE
from bayesss.present.common.numbers import count

_MAXIMUM = f"{MAX_SIZE // 1_000_000} million"


class ObstacleWords(NamedTuple):
    """`utmost` opens a sentence on what the most testing gives."""

    cell: str
    headline: str
    cause: str
    utmost: str


OBSTACLES: dict[str | None, ObstacleWords] = {
    "limit": ObstacleWords(
        "out of reach",
        "No sample size is enough",
        "More samples cannot remove the doubt about the test's accuracy.",
        "With endless testing",
    ),
    "maximum": ObstacleWords(
        f"over {_MAXIMUM}",
        f"Needs more than {_MAXIMUM} tests",
        "The target can be reached, but not within the sizes that this planner covers.",
        f"With {_MAXIMUM} tests",
    ),
    "population": ObstacleWords(
        "out of reach",
        "Even testing the whole population is not enough",
        "The test's errors remain after a census.",
        "With the whole population tested",
    ),
}


def short_size(n: float | None, obstacle: str | None) -> str:
    """A size, or why there is none, for a table's cell."""
    return OBSTACLES[obstacle or "limit"].cell if n is None else count(n)


def unit(design: Design) -> str:
    """What n counts."""
    return "herd" if design.herds else "pool" if design.pool_size > 1 else "subject"


def result(design: Design) -> str:
    """What n counts, where a pool and a single sample are both just a test."""
    return "herd" if design.herds else "test"


def of_units(design: Design) -> str:
    """What follows a prevalence, where it could be mistaken for one of animals."""
    return " of herds" if design.herds else ""


def sample(design: Design, n: int) -> str:
    """What to test so as to have n results.

    >>> sample(Design(cluster_size=20, icc=0.1), 420), sample(Design(pool_size=5), 60)
    ('21 clusters × 20 subjects', '60 pools of 5 subjects')
    """
    if design.herds:
        return f"{count(n, 'herd')} × {count(design.sampled, 'animal')}"
    pooled = f" of {count(design.pool_size, 'subject')}" if design.pool_size > 1 else ""
    if design.cluster_size == 1:
        return count(n, unit(design)) + pooled
    each = count(design.cluster_size, unit(design))
    return f"{count(design.clusters(n), 'cluster')} × {each}{pooled}"


def collection(design: Design, n: int) -> str:
    """What to collect for n results, which is what the bill counts.

    >>> collection(Design(cluster_size=20, icc=0.1, dropout=0.1), 580)
    '645 samples (22 clusters × 22 and 7 clusters × 23)'
    """
    if design.herds:
        return f"samples from {sample(design, design.to_collect(n))}"
    total = count(design.to_collect(n), "pool" if design.pool_size > 1 else "sample")
    if design.cluster_size == 1:
        return total
    shares = (f"{count(k, 'cluster')} × {each:,}" for each, k in design.allocation(n).items())
    return f"{total} ({' and '.join(shares)})"
