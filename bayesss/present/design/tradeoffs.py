"""What clusters, pools, a small population and dropout cost and save."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bayesss.inputs.distributions import Neutral
from bayesss.planning.costs import priced
from bayesss.planning.groupings import redesigned
from bayesss.planning.options import (
    Option,
    cluster_options,
    fewest,
    option,
    pool_options,
    population_options,
)
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.assumptions import stated
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.herds import herd_offers
from bayesss.present.common.numbers import count, money, percent
from bayesss.present.common.sizes import collection, of_units, result, sample, short_size, unit
from bayesss.present.common.view import Advice, Exhibit, Offer, Table, View
from bayesss.present.plan.answer import answer_view

Counters = Mapping[str, Callable[[Option], float | None]]

_SIZE_NAMES = {
    "cluster_size": "Tests per cluster",
    "pool_size": "Subjects per pool",
    "sampled": "Animals per herd",
    "population": "Population",
}
POOL_ASSUMPTION = (
    "Sensitivity and specificity are those of a whole pool, taken to be the same at every pool "
    "size. If dilution hides positives, enter the sensitivity measured on pools of your size."
)
_LOG_TICKS = [m * 10**power for power in range(9) for m in (1, 3)]
# Short, so that they leave room for the axis's title.
_LOG_TEXTS = [
    f"{m * 10**power}{prefix}" for prefix in ("", "k", "M") for power in range(3) for m in (1, 3)
]


def cluster_view(plan: Plan) -> View:
    view, icc = answer_view(plan), plan.design.starting_icc
    plan = redesigned(plan, icc=icc)
    redesigned(plan, cluster_size=2)  # Refuses at once a design that allows no clusters.
    said = (
        "The plan has no clusters. Picking several subjects in each herd, village or school takes "
        "fewer visits. For scale: brucellosis in cattle herds has an ICC of about 0.09."
    )
    if plan.design.cluster_size > 1:
        said = (
            f"Clustering multiplies the variance by {plan.design.effect:,.3g} (the design effect)."
        )
    counters: Counters = {
        "Clusters": lambda each: each.n and each.design.clusters(each.n),
        "Tests": lambda each: each.n,
    }
    later = option_exhibits(plan, cluster_options, "cluster_size", counters, _cluster_finding)
    return replace(view, details=[said], offers=herd_offers(plan), later=later)


def _cluster_finding(plan: Plan, options: Sequence[Option]) -> tuple[str, str]:
    design, icc = plan.design, plan.design.starting_icc
    caption = f"Every point meets the target at an ICC of {icc:g}."
    worse = min(2 * icc, 1)
    if design.cluster_size > 1 and worse > icc and (n := option(plan, icc=worse).n):
        caption += f" At {worse:g}, yours would take {count(design.clusters(n), 'cluster')}."
    return (
        f"Larger clusters take fewer visits{' but more tests' if icc else ', free at an ICC of 0'}",
        caption,
    )


def pool_view(plan: Plan) -> View:
    other = 3 if plan.design.pool_size == 2 else 2
    redesigned(plan, pool_size=other)  # Refuses at once a plan that allows no other size.
    details = [POOL_ASSUMPTION]
    if isinstance(plan.prior, Neutral):
        details.append(
            f"At every size the prior is held at {stated(plan.with_prior_held().prior)}."
        )
    counters: Counters = {
        "Tests": lambda each: each.n,
        "Subjects": lambda each: each.n and each.design.subjects(each.n),
    }
    return replace(
        answer_view(plan),
        details=details,
        advice=partial(_pool_saving, plan),
        later=option_exhibits(plan, pool_options, "pool_size", counters, _pool_finding),
    )


def _pool_finding(plan: Plan, options: Sequence[Option]) -> tuple[str, str]:
    size = fewest(options).design.pool_size
    return (
        f"Of these, pools of {size:,} need the fewest tests" if size > 1 else "Pools save no tests",
        "Every point meets the target. Mixing samples into one test saves tests where positives "
        "are rare, but needs more subjects. A pool that is nearly always positive tells little.",
    )


def _pool_saving(plan: Plan) -> Advice | None:
    best, own = fewest(pool_options(plan)), plan.sample_size().n
    if not best.n or best.n == own:
        return None
    size = best.design.pool_size
    way = f"pools of {size:,}" if size > 1 else "single samples"
    gain = "reach the target" if own is None else f"save {own - best.n:,} of {count(own, 'test')}"
    offer = Offer(f"Use {way}", best.plan, f"Then test {sample(best.design, best.n)}.")
    return Advice(f"{way.capitalize()} would {gain}.", [offer])


def population_view(plan: Plan) -> View:
    redesigned(plan, population=plan.design.population or 1000)  # Refuses at once, likewise.
    meaning = (
        "In a small population the survey estimates that population's own share of positives, "
        f"which moves in steps of one {unit(plan.design)}. With an imperfect test even a census "
        "leaves error."
    )
    counters: Counters = {f"{result(plan.design).title()}s": lambda each: each.n}
    later = option_exhibits(plan, population_options, "population", counters, _population_finding)
    return replace(answer_view(plan), details=[meaning], later=later)


def _population_finding(plan: Plan, options: Sequence[Option]) -> tuple[str, str]:
    return (
        f"{result(plan.design).title()}s for an endless population: "
        f"{short_size(options[-1].n, options[-1].obstacle)}",
        "The saving matters once the sample is a tenth of the population.",
    )


def dropout_view(plan: Plan) -> View:
    design, n = plan.design, plan.sample_size().n
    if not n:
        return answer_view(plan)
    return View(
        f"Collect {collection(design, n)}",
        f"If {percent(design.dropout)}{of_units(design)} give no result, {count(n, 'result')} are "
        "left on average.",
        ["Losses are taken to be unrelated to being positive: no extra makes up for any that are."],
    )


def options_figure(
    plan: Plan, options: Sequence[Option], field: str, counters: Counters, y: Spec
) -> Spec:
    """What `counters` count at each value of the design's `field`."""
    own = getattr(plan.design, field)
    drawn = {size: each for each in options if each.n and (size := getattr(each.design, field))}
    sizes = sorted(drawn)
    traces = [
        chart.line(
            sizes, [number(drawn[size]) or 0 for size in sizes], name, colour, mode="lines+markers"
        )
        for (name, number), colour in zip(counters.items(), (chart.PLAN, chart.GREEN), strict=False)
    ]
    # The label of a round size right beside the plan's own would overprint it.
    ticks = [size for size in sizes if size == own or not 0.85 < (own or 0) / size < 1.18]
    x = chart.count_axis(_SIZE_NAMES[field], type="log", tickvals=ticks)
    shapes = [chart.rule(x=own, label="Yours")] if own in drawn else []
    return chart.figure(traces, x=x, y=y, height=290, shapes=shapes)


def option_exhibits(
    plan: Plan,
    options_of: Callable[[Plan], Sequence[Option]],
    field: str,
    counters: Counters,
    finding: Callable[[Plan, Sequence[Option]], tuple[str, str]],
) -> dict[str, Callable[[], Exhibit]]:
    """A chart and a table of the options. Each takes a search per option, so both come later."""

    def drawn() -> Exhibit:
        options = options_of(plan)
        if not any(each.n and getattr(each.design, field) for each in options):
            return Table("None of these has a size to draw", {})
        y = chart.count_axis(
            f"Number needed{chart.LOG_SCALE}", type="log", tickvals=_LOG_TICKS, ticktext=_LOG_TEXTS
        )
        title, caption = finding(plan, options)
        return Chart(title, options_figure(plan, options, field, counters, y), caption)

    return {f"by_{field}": drawn, "table": lambda: _table(plan, options_of(plan), field, counters)}


def _table(plan: Plan, options: Sequence[Option], field: str, counters: Counters) -> Table:
    own, sizes = getattr(plan.design, field), [getattr(each.design, field) for each in options]
    names = [(count(size) if size else "Endless") + " (yours)" * (size == own) for size in sizes]
    columns = {_SIZE_NAMES[field]: names} | {
        name: [short_size(number(each), each.obstacle) for each in options]
        for name, number in counters.items()
    }
    if priced(plan.costs):
        columns["Cost"] = [money(each.bill.total) if each.bill else "" for each in options]
    lost = "The counts are of results. Dropout comes on top." if plan.design.dropout else ""
    return Table("Ways to meet the target", columns, lost)
