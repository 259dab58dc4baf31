"""What clusters and pools cost and save."""

from collections.abc import Callable, Sequence

from bayesss.inputs.distributions import Neutral
from bayesss.planning.answer import answer
from bayesss.planning.costs import priced
from bayesss.planning.groupings import Grouping, redesigned, uses_old_counts
from bayesss.planning.options import Option, cluster_options, option, pool_options
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.assumptions import stated
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.finding import Finding, Table
from bayesss.present.common.money import money
from bayesss.present.common.numbers import count
from bayesss.present.plan.answer import headline, sentence, short_size, unit
from bayesss.present.plan.cluster_warnings import cluster_warnings

SIZE_NAMES: dict[Grouping, str] = {
    "cluster_size": "Tests per cluster",
    "pool_size": "Subjects per pool",
}
POOL_ASSUMPTION = (
    "Sensitivity and specificity are those of a whole pool, taken to be the same at every pool "
    "size. If dilution hides positives, enter the sensitivity measured on pools of your size."
)
_OLD_COUNTS = (
    "The last round's counts are read as pools of each size compared, so only your own size is "
    "reliable. To compare sizes, state what that round showed as the prior or as a belief."
)
_LOG_TICKS = {
    "tickvals": [m * 10**power for power in range(10) for m in (1, 3)],
    "tickformat": "~s",
}

# What each column counts, for an option with its size.
Counters = dict[str, Callable[[Option, int], int]]


def cluster_finding(plan: Plan) -> Finding:
    found, plan = answer(plan), redesigned(plan, icc=plan.design.starting_icc)
    design, options = plan.design, cluster_options(plan)
    noun, single = unit(design), options[0].n
    if not single:
        return Finding(headline(plan, found), sentence(plan, found))
    details = []
    if design.cluster_size == 1:
        said = (
            f"The plan has no clusters: each {noun} is picked on its own from the whole "
            "population. Picking several in each herd, village or school takes fewer visits."
        )
        details = [
            f"The sizes below take an ICC of {design.icc:g}. "
            "For scale: brucellosis in cattle herds has about 0.09."
        ]
    elif found.n is None:
        said = sentence(plan, found)
    else:
        said = (
            f"That is {count(found.n, noun)} in place of {count(single)} picked one by one. "
            f"Likeness within clusters multiplies the need by {design.effect:,.3g} "
            "(the design effect)."
        )
        details = _if_more_alike(plan)
    counters: Counters = {
        "Clusters": lambda each, n: each.design.clusters(n),
        f"{noun.title()}s in all": lambda _, n: n,
    }
    caption = (
        f"Every point meets the target at an ICC of {design.icc:g}. Results with clusters are "
        "approximate: the counts are divided by the design effect."
    )
    title = _cluster_title(plan, options)
    exhibits = _exhibits(plan, options, "cluster_size", counters, title, caption)
    return Finding(headline(plan, found), said, details, cluster_warnings(plan), exhibits)


def pool_finding(plan: Plan) -> Finding:
    design, found, options = plan.design, answer(plan), pool_options(plan)
    single = options[0].n
    if design.pool_size == 1 and found.n:
        said = (
            "The plan has no pools: each subject is tested on its own. Mixing several samples "
            "into one test saves tests where positives are rare, but needs more subjects."
        )
    elif found.n and single:
        said = (
            f"That is {count(found.n, 'test')} on {count(design.subjects(found.n), 'subject')}, "
            f"in place of {count(single)} tested one by one."
        )
    else:
        said = sentence(plan, found)
    if not any(each.n for each in options):
        return Finding(headline(plan, found), said)
    counters: Counters = {"Tests": lambda _, n: n, "Subjects": lambda o, n: o.design.subjects(n)}
    caption = "Every point meets the target. A pool that is nearly always positive tells little."
    exhibits = _exhibits(plan, options, "pool_size", counters, _pool_title(options), caption)
    held = f"At every size the prior is held at {stated(plan.with_prior_held().prior)}."
    notes = [POOL_ASSUMPTION, *([held] if isinstance(plan.prior, Neutral) else [])]
    warnings = [_OLD_COUNTS] if uses_old_counts(plan) else []
    return Finding(headline(plan, found), said, notes, warnings, exhibits)


def size_axis(vary: Grouping, sizes: Sequence[int]) -> Spec:
    return chart.count_axis(SIZE_NAMES[vary], type="log", tickvals=list(sizes))


def _if_more_alike(plan: Plan) -> list[str]:
    own = plan.design.starting_icc
    icc = min(2 * own, 1)
    n = option(plan, icc=icc).n if icc > own else None
    if n is None:
        return []
    return [f"If the ICC is really {icc:g}, it takes {count(plan.design.clusters(n), 'cluster')}."]


def _cluster_title(plan: Plan, options: Sequence[Option]) -> str:
    """The trade at the next size worth comparing with."""
    if not plan.design.icc:
        return "At an ICC of 0 clusters look free: raise it to see the real trade"
    sizes = {each.design.cluster_size: each.n for each in options if each.n}
    own, noun = plan.design.cluster_size, unit(plan.design)
    other = next((size for size in sizes if size >= max(2 * own, 10)), None)
    if other is None or own not in sizes:
        return f"Larger clusters take fewer visits but more {noun}s"
    saved, added = sizes[own] // own - sizes[other] // other, sizes[other] - sizes[own]
    visits = f"saves {count(saved, 'visit')}" if saved > 0 else "saves no visit"
    price = f"takes {count(added, f'more {noun}')}" if added > 0 else f"takes no more {noun}s"
    return f"Testing {count(other)} per cluster {visits} and {price}"


def _pool_title(options: Sequence[Option]) -> str:
    tests, size = min((each.n, each.design.pool_size) for each in options if each.n)
    if size == 1:
        return "Pools save no tests at this prevalence"
    return f"Pools of {count(size)} need the fewest tests of those shown: {count(tests)}"


def _exhibits(
    plan: Plan,
    options: Sequence[Option],
    vary: Grouping,
    counters: Counters,
    title: str,
    caption: str,
) -> dict[str, Chart | Table]:
    """The counts by size as a chart, and as a table with their cost."""
    own = getattr(plan.design, vary)
    drawn = [(each, each.n) for each in options if each.n]
    sizes = [getattr(each.design, vary) for each, _ in drawn]
    traces = [
        chart.line(sizes, [number(*each) for each in drawn], name, colour, mode="lines+markers")
        for (name, number), colour in zip(counters.items(), (chart.PLAN, chart.GREEN), strict=True)
    ]
    figure = chart.figure(
        traces,
        x=size_axis(vary, sizes),
        y=chart.count_axis("Number needed (log scale)", type="log", **_LOG_TICKS),
        height=290,
        shapes=[chart.rule(x=own, label="Yours")],
    )
    columns = {
        SIZE_NAMES[vary]: [
            count(getattr(each.design, vary)) + (" (yours)" if each.design == plan.design else "")
            for each in options
        ]
    }
    for name, number in counters.items():
        columns[name] = [
            short_size(each.n and number(each, each.n), each.obstacle) for each in options
        ]
    if priced(plan.costs):
        columns["Cost"] = [money(each.bill.total) if each.bill else "" for each in options]
    lost = "The counts are of results. Dropout comes on top." if plan.design.dropout else ""
    return {
        f"by_{vary}": Chart(title, figure, caption),
        "table": Table("Ways to meet the target", columns, lost),
    }
