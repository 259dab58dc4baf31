"""How the samples are taken, and what they cost."""

import math
from dataclasses import dataclass

from bayesss.inputs import ranges
from bayesss.inputs.ranges import InputError, check_fields

# Where the page starts the ICC. Python asks for it.
TYPICAL_ICC = 0.1


@dataclass(frozen=True, kw_only=True)
class Design:
    """A sampling design. Throughout, n counts tests with a result.

    cluster_size, icc
        Tests per cluster, and the correlation of test results within one. Clusters need both.
    pool_size
        Subjects per test. Sensitivity and specificity are then the pool's.
    population
        Subjects that exist. The quantity estimated becomes their own share of positives.
    dropout
        The share of collected samples that gives no result.
    """

    cluster_size: int = 1
    icc: float | None = None
    pool_size: int = 1
    population: int | None = None
    dropout: float = 0.0

    def __post_init__(self) -> None:
        check_fields(
            self,
            cluster_size=ranges.CLUSTER_SIZE,
            pool_size=ranges.POOL_SIZE,
            dropout=ranges.DROPOUT,
        )
        if self.icc is not None:
            check_fields(self, icc=ranges.ICC)
        elif self.cluster_size > 1:
            raise InputError(
                "icc",
                "Clusters need a stated icc, the correlation of test results within a cluster. "
                f"It is often near {TYPICAL_ICC} for an infection; "
                "0 means that clustering costs nothing.",
            )
        if self.pool_size > 1 and self.effect > 1:
            raise InputError(
                "pool_size",
                "Pools cannot be combined with correlated clusters: a pool from one cluster is "
                "positive less often than one of independent subjects, which biases the estimate.",
            )
        if self.population is None:
            return
        check_fields(self, population=ranges.POPULATION)
        if self.cluster_size > 1:
            raise InputError(
                "population",
                "A finite population cannot be combined with clusters: one population size does "
                "not say how many clusters exist, nor how much of each is sampled.",
            )
        if self.pool_size > 1:
            raise InputError(
                "population",
                "A finite population cannot be combined with pools: the chance of a positive "
                "pool assumes independent subjects, which draws without replacement are not.",
            )

    @property
    def effect(self) -> float:
        """The design effect 1 + (m - 1) ICC."""
        return 1 + (self.cluster_size - 1) * (self.icc or 0)

    @property
    def sizes(self) -> ranges.Range:
        """The numbers of results that can be analysed."""
        return ranges.Range(0, min(self.population or ranges.MAX_SIZE, ranges.MAX_SIZE), whole=True)

    @property
    def largest_size(self) -> int:
        """The most results that can be planned for: those left of a census after dropout."""
        if self.population is None:
            return ranges.MAX_SIZE
        return min(math.floor(round(self.population * (1 - self.dropout), 8)), ranges.MAX_SIZE)

    @property
    def starting_icc(self) -> float:
        """The ICC of the clusters in use, or the one to try clusters with."""
        return self.icc or (0.0 if self.cluster_size > 1 else TYPICAL_ICC)

    def clusters(self, n: int) -> int:
        return -(-n // self.cluster_size)

    def subjects(self, n: int) -> int:
        """Subjects behind n tests with a result."""
        return n * self.pool_size

    def to_collect(self, n: int) -> int:
        """Samples (pools, where pooled) to collect so that n are left after dropout."""
        return math.ceil(round(n / (1 - self.dropout), 6))

    def allocation(self, n: int) -> dict[int, int]:
        """How many clusters give each number of samples, to collect exactly `to_collect(n)`.

        >>> Design(cluster_size=20, icc=0.1, dropout=0.1).allocation(580)
        {22: 22, 23: 7}
        """
        clusters = self.clusters(n)
        each, fuller = divmod(self.to_collect(n), clusters or 1)
        shares = {each: clusters - fuller, each + 1: fuller}
        return {samples: number for samples, number in shares.items() if number}


@dataclass(frozen=True, kw_only=True)
class Costs:
    """Unit costs and an optional budget, all in one currency."""

    per_subject: float = 0.0
    per_test: float = 0.0
    per_cluster: float = 0.0
    budget: float | None = None

    def __post_init__(self) -> None:
        money = ranges.MONEY
        check_fields(self, per_subject=money, per_test=money, per_cluster=money)
        if self.budget is not None:
            check_fields(self, budget=money)
