"""What clusters, pools, a small population and dropout cost and save."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from bayesss.inputs.distributions import Neutral
from bayesss.planning.costs import priced
from bayesss.planning.groupings import redesigned
from bayesss.planning.options import (
    Option,
    cluster_options,
    option,
    pool_options,
    population_options,
)
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.assumptions import stated
from bayesss.present.common.chart import Chart
from bayesss.present.common.numbers import count, money, percent
from bayesss.present.common.sizes import collection, short_size, unit
from bayesss.present.common.view import Table, View
from bayesss.present.plan.answer import answer_view

SIZE_NAMES = {
    "cluster_size": "Tests per cluster",
    "pool_size": "Subjects per pool",
    "population": "Population",
}
POOL_ASSUMPTION = (
    "Sensitivity and specificity are those of a whole pool, taken to be the same at every pool "
    "size. If dilution hides positives, enter the sensitivity measured on pools of your size."
)
_LOG_TICKS = [m * 10**power for power in range(10) for m in (1, 3)]


def cluster_view(plan: Plan) -> View:
    view, n = answer_view(plan), plan.sample_size().n
    plan = redesigned(plan, icc=plan.design.starting_icc)
    design, options, icc = plan.design, cluster_options(plan), plan.design.starting_icc
    if not (single := options[0].n):
        return view
    said, details = view.sentence, []
    if design.cluster_size == 1:
        said = (
            f"The plan has no clusters: each {unit(design)} is picked on its own from the whole "
            "population. Picking several in each herd, village or school takes fewer visits."
        )
        details = ["For scale: brucellosis in cattle herds has an ICC of about 0.09."]
    elif n is not None:
        said = (
            f"That is {count(n, unit(design))} in place of {count(single)} picked one by one. "
            f"Likeness within clusters multiplies the need by {design.effect:,.3g} "
            "(the design effect)."
        )
        if (worse := min(2 * icc, 1)) > icc and (more := option(plan, icc=worse).n):
            clusters = count(design.clusters(more), "cluster")
            details = [f"If the ICC is really {worse:g}, it takes {clusters}."]
    exhibits = _exhibits(
        plan,
        options,
        "cluster_size",
        {"Clusters": lambda each, n: each.design.clusters(n), "Tests": lambda _, n: n},
        "Larger clusters take fewer visits but more tests"
        if icc
        else "At an ICC of 0, clusters are free",
        f"Every point meets the target at an ICC of {icc:g}. Results with clusters are "
        "approximate: the counts are divided by the design effect.",
    )
    return replace(view, sentence=said, details=details, exhibits=exhibits)


def pool_view(plan: Plan) -> View:
    view, n, options = answer_view(plan), plan.sample_size().n, pool_options(plan)
    if not any(each.n for each in options):
        return view
    said = view.sentence
    if n and plan.design.pool_size == 1:
        said = (
            "The plan has no pools: each subject is tested on its own. Mixing several samples "
            "into one test saves tests where positives are rare, but needs more subjects."
        )
    elif n and (single := options[0].n):
        said = (
            f"That is {count(n, 'test')} on {count(plan.design.subjects(n), 'subject')}, "
            f"in place of {count(single)} tested one by one."
        )
    tests, size = min((each.n, each.design.pool_size) for each in options if each.n)
    exhibits = _exhibits(
        plan,
        options,
        "pool_size",
        {"Tests": lambda _, n: n, "Subjects": lambda each, n: each.design.subjects(n)},
        f"Pools of {count(size)} need the fewest tests of those shown: {count(tests)}"
        if size > 1
        else "Pools save no tests at this prevalence",
        "Every point meets the target. A pool that is nearly always positive tells little.",
    )
    held = f"At every size the prior is held at {stated(plan.with_prior_held().prior)}."
    details = [POOL_ASSUMPTION, *([held] if isinstance(plan.prior, Neutral) else [])]
    return replace(view, sentence=said, details=details, exhibits=exhibits)


def population_view(plan: Plan) -> View:
    view, n, options = answer_view(plan), plan.sample_size().n, population_options(plan)
    said, population = view.sentence, plan.design.population
    if n and population:
        said = f"That is {percent(round(n / population, 3))} of the {count(population)} there are."
    elif n:
        said = "The plan takes the population to be endless. A small one needs fewer tests."
    meaning = (
        "In a small population the survey estimates that population's own share of positives, "
        "which moves in steps of one subject. With an imperfect test even a census leaves error."
    )
    exhibits = _exhibits(
        plan,
        options,
        "population",
        {"Tests": lambda _, n: n},
        f"Tests for an endless population: {short_size(options[-1].n, options[-1].obstacle)}",
        "The saving matters once the sample is a tenth of the population.",
    )
    return replace(view, sentence=said, details=[meaning], exhibits=exhibits)


def dropout_view(plan: Plan) -> View:
    design, n = plan.design, plan.sample_size().n
    if not n:
        return answer_view(plan)
    rates = sorted({0, 0.05, 0.1, 0.2, 0.3, 0.5, design.dropout})
    columns = {
        "Dropout": [percent(rate) + " (yours)" * (rate == design.dropout) for rate in rates],
        "To collect": [
            collection(other, n) if n <= other.largest_size else "more than there are"
            for other in (replace(design, dropout=rate) for rate in rates)
        ],
    }
    return View(
        f"Collect {collection(design, n)}",
        f"If {percent(design.dropout)} give no result, {count(n, 'result')} are left on average.",
        ["Losses are taken to be unrelated to being positive: no extra makes up for any that are."],
        exhibits={"table": Table("What to collect at other rates", columns)},
    )


def _exhibits(
    plan: Plan,
    options: Sequence[Option],
    field: str,
    counters: Mapping[str, Callable[[Option, int], int]],
    title: str,
    caption: str,
) -> dict[str, Chart | Table]:
    """What `counters` count at each value of the design's `field`, as a chart and as a table."""
    own, sizes = getattr(plan.design, field), [getattr(each.design, field) for each in options]
    names = [(count(size) if size else "Endless") + " (yours)" * (size == own) for size in sizes]
    columns = {SIZE_NAMES[field]: names} | {
        name: [short_size(each.n and number(each, each.n), each.obstacle) for each in options]
        for name, number in counters.items()
    }
    if priced(plan.costs):
        columns["Cost"] = [money(each.bill.total) if each.bill else "" for each in options]
    lost = "The counts are of results. Dropout comes on top." if plan.design.dropout else ""
    table = Table("Ways to meet the target", columns, lost)
    drawn = {
        size: (each, each.n) for size, each in zip(sizes, options, strict=True) if size and each.n
    }
    if not drawn:
        return {"table": table}
    figure = chart.figure(
        [
            chart.line(
                [*drawn],
                [number(*each) for each in drawn.values()],
                name,
                colour,
                mode="lines+markers",
            )
            for (name, number), colour in zip(
                counters.items(), (chart.PLAN, chart.GREEN), strict=False
            )
        ],
        x=chart.count_axis(SIZE_NAMES[field], type="log", tickvals=[*drawn]),
        y=chart.count_axis("Needed (log scale)", type="log", tickvals=_LOG_TICKS, tickformat="~s"),
        height=290,
        shapes=[chart.rule(x=own, label="Yours")] if own else [],
    )
    return {f"by_{field}": Chart(title, figure, caption), "table": table}
