"""How the samples are taken, and what they cost."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, Self

from bayesss.inputs import ranges
from bayesss.inputs.fields import Form, Nested, Number, check_fields
from bayesss.inputs.ranges import InputError
from bayesss.inputs.scales import Scale, percentage

# Where the page starts the ICC. Python asks for it.
TYPICAL_ICC = 0.1
# Likewise for the share of infected animals in an infected herd.
TYPICAL_WITHIN = 0.1


@dataclass(frozen=True)
class Herds:
    """Two stages: herds are drawn, and then animals within each. The herd becomes the unit.

    Parameters
    ----------
    sampled : int
        Animals tested in each herd.
    within : float
        The share of infected animals in an infected herd.
    size : int, optional
        Animals in a herd. Without it, herds are taken as large.
    reactors : int
        The positive animals that make a herd positive.

    Examples
    --------
    >>> from bayesss import Study
    >>> study = Study(sensitivity=0.95, design=Design(herds=Herds(sampled=31, within=0.1)))
    >>> study.threshold_size(0.01, assumed=0).n
    313
    """

    sampled: Annotated[int, Number("Animals tested per herd", Scale(ranges.SAMPLED))]
    within: Annotated[
        float, Number("Infected animals in an infected herd", percentage(ranges.WITHIN))
    ]
    size: Annotated[
        int | None,
        Number(
            "Animals in a herd",
            Scale(ranges.HERD_SIZE),
            switch="Herds are of a known size",
            absent="Large",
            start=100,
        ),
    ] = None
    reactors: Annotated[
        int, Number("Positives that flag a herd (reactors)", Scale(ranges.REACTORS))
    ] = 1

    def __post_init__(self) -> None:
        check_fields(self)
        if self.size is not None and self.sampled > self.size:
            raise InputError(
                "sampled", f"sampled ({self.sampled:,}) is above the herd's size ({self.size:,})."
            )
        if self.reactors > self.sampled:
            raise InputError(
                "reactors", f"reactors ({self.reactors}) is above sampled ({self.sampled:,})."
            )

    @property
    def infected(self) -> int:
        """The infected animals in an infected herd of known `size`."""
        return max(math.ceil(round((self.size or 0) * self.within, 8)), 1)


@dataclass(frozen=True, kw_only=True)
class Design:
    """A sampling design. Throughout, n counts results: of tests, or of herds.

    Parameters
    ----------
    cluster_size : int
        Tests per cluster.
    icc : float, optional
        The correlation of test results within a cluster. Clusters need it.
    pool_size : int
        Subjects per test. Sensitivity and specificity are then the pool's.
    dropout : float
        The share of collected samples that gives no result.
    population : int, optional
        Subjects that exist. The quantity estimated becomes their own share of positives.
    herds : Herds, optional
        Makes the herd the unit: the prevalence, n and `population` are then those of herds.

    Examples
    --------
    >>> Design(cluster_size=11, icc=0.1).effect
    2.0
    """

    cluster_size: Annotated[
        int,
        Number(
            "Tests per cluster",
            Scale(ranges.CLUSTER_SIZE),
            note=lambda size: (
                "A cluster is a herd, village or school" if size > 1 else "No clusters"
            ),
            when=lambda design: not design.herds,
        ),
    ] = 1
    icc: Annotated[
        float | None,
        Number(
            "Likeness within a cluster (ICC)",
            Scale(ranges.ICC),
            note=lambda icc: (
                "Started at a typical value: enter yours if you know it"
                if icc == TYPICAL_ICC
                else "The correlation of test results: 0 is none, 1 is all alike"
            ),
            when=lambda design: design.cluster_size > 1,
            start=TYPICAL_ICC,
        ),
    ] = None
    pool_size: Annotated[
        int,
        Number(
            "Subjects per pool",
            Scale(ranges.POOL_SIZE),
            note=lambda size: (
                "Sensitivity and specificity are the pool's" if size > 1 else "No pools"
            ),
            when=lambda design: not design.herds,
        ),
    ] = 1
    population: Annotated[
        int | None,
        Number(
            "Population size",
            Scale(ranges.POPULATION),
            note="In herds, if herds are what is counted",
            switch="The population is small",
            absent="Unlimited",
            start=1000,
        ),
    ] = None
    dropout: Annotated[float, Number("Samples lost (dropout)", percentage(ranges.DROPOUT))] = 0.0
    herds: Annotated[
        Herds | None,
        Nested(
            "Herds as the unit",
            {"herds": Form("Herds", Herds)},
            switch="Count infected herds, not animals",
            start=lambda *_: Herds(sampled=30, within=TYPICAL_WITHIN),
            help="The prior, the target and the threshold are then shares of herds. The "
            "sensitivity and specificity stay those of one animal's test.",
        ),
    ] = None

    def __post_init__(self) -> None:
        check_fields(self)
        if self.icc is None and self.cluster_size > 1:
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
        if self.herds and (self.pool_size > 1 or self.cluster_size > 1):
            raise InputError(
                "herds",
                "Counting herds cannot be combined with pools or clusters: each herd is "
                "already a group, with one result.",
            )
        if self.population is None:
            return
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

    @classmethod
    def from_effect(cls, effect: float, *, cluster_size: int, **others: Any) -> Self:
        """Clusters with a stated design effect, in place of an ICC.

        The ICC that it implies is what is kept, so another cluster size has another effect.

        Parameters
        ----------
        effect : float
            From 1 to `cluster_size`.
        cluster_size : int
            The tests per cluster for which the effect was stated.
        **others
            The design's other fields.

        Examples
        --------
        >>> Design.from_effect(1.5, cluster_size=11).icc
        0.05
        """
        size = int(ranges.CLUSTER_SIZE.check("cluster_size", cluster_size))
        if ranges.DESIGN_EFFECT.check("effect", effect) > size:
            raise InputError(
                "effect",
                f"A design effect ({effect:g}) cannot be above the cluster size ({size:,}): "
                "a cluster is worth at least one test.",
            )
        icc = float(f"{(effect - 1) / max(size - 1, 1):.12g}")
        return cls(cluster_size=size, icc=icc, **others)

    @property
    def sampled(self) -> int:
        """The tests behind one result: a herd's animals, and otherwise 1."""
        return self.herds.sampled if self.herds else 1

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

    def tests(self, n: int) -> int:
        """Tests behind n results."""
        return n * self.sampled

    def subjects(self, n: int) -> int:
        """Subjects behind n results."""
        return self.tests(n) * self.pool_size

    def to_collect(self, n: int) -> int:
        """Samples (or pools, or herds) to collect so that n are left after dropout."""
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


_PRICE = Scale(ranges.MONEY, reach=10_000)


@dataclass(frozen=True, kw_only=True)
class Costs:
    """Unit costs and an optional budget, all in one currency.

    Parameters
    ----------
    per_subject, per_test, per_cluster : float
        The cost of sampling one subject, of one test, and of visiting one cluster or herd.
    budget : float, optional
        The most that the survey may cost.

    Examples
    --------
    >>> from bayesss import Plan, bill
    >>> bill(Plan(costs=Costs(per_subject=2, per_test=5)), 100).total
    700.0
    """

    per_subject: Annotated[float, Number("Cost per subject", _PRICE, note="To sample one")] = 0.0
    per_test: Annotated[float, Number("Cost per test", _PRICE, note="Of a sample or a pool")] = 0.0
    per_cluster: Annotated[
        float, Number("Cost per cluster", _PRICE, note="To visit one, or one herd")
    ] = 0.0
    budget: Annotated[
        float | None,
        Number(
            "Budget",
            Scale(ranges.MONEY, reach=100_000_000),
            note=lambda budget: "In the same currency" if budget else "0 is no limit",
            zero_is_absent=True,
        ),
    ] = None

    def __post_init__(self) -> None:
        check_fields(self)
