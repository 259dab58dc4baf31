"""What a plan costs, what its budget buys, and the cheapest way to its target."""

from dataclasses import replace

from bayesss.inputs.distributions import Neutral
from bayesss.planning.budget import best_for_budget
from bayesss.planning.costs import bill, priced
from bayesss.planning.curves import curve_sizes, horizon
from bayesss.planning.groupings import Grouping, grouping
from bayesss.planning.options import Option, cheapest, options
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.assumptions import stated
from bayesss.present.common.chart import Chart
from bayesss.present.common.numbers import count, money
from bayesss.present.common.sizes import sample, unit
from bayesss.present.common.view import View
from bayesss.present.design.tradeoffs import POOL_ASSUMPTION, options_figure
from bayesss.present.plan.answer import answer_view
from bayesss.present.questions.words import plan_words

_COST = "Cost (your currency)"


def cost_view(plan: Plan, *, charts: bool = True) -> View:
    if not priced(plan.costs):
        return View(
            "No prices yet",
            "Enter what a subject, a test or a cluster costs, in any one currency. You get the "
            "survey's cost, what a budget buys, and the cheapest cluster or pool size.",
        )
    view, details = _bill(plan), []
    drawn = {"by_cost": _criterion_chart(plan)} if charts else {}
    if (vary := grouping(plan)) and (best := cheapest(plan, vary)) and best.n:
        drawn |= {f"cost_by_{vary}": _cheapest_chart(plan, vary, best)} if charts else {}
        way = f"Cheapest: {_way(plan, best.plan, best.n)}, for {money(best.cost)}."
        same = f"No other {vary.replace('_', ' ')} meets the target for less."
        details.append(same if best.design == plan.design else way)
    return replace(view, details=[*view.details, *details, *_budget(plan)], exhibits=drawn)


def _bill(plan: Plan) -> View:
    n, costs, design = plan.sample_size().n, plan.costs, plan.design
    if not n:
        return replace(answer_view(plan), details=())
    paid = bill(plan, n)
    title = f"The survey costs {money(paid.total)}"
    if costs.budget is not None:
        over = paid.total - costs.budget
        title += f" ({money(over)} over budget)" if over > 0 else " (within budget)"
    items = [
        (paid.clusters, "cluster", costs.per_cluster),
        (paid.subjects, "subject", costs.per_subject),
        (paid.tests, "test", costs.per_test),
    ]
    listed = " and ".join(
        f"{count(k, noun)} at {money(price)}" for k, noun, price in items if price
    )
    visits = f"The plan has no clusters, so each {unit(design)} is a visit of its own."
    return View(
        title,
        f"That pays for {listed} each{', dropout included' if design.dropout else ''}.",
        [visits] if costs.per_cluster and design.cluster_size == 1 else [],
    )


def _way(plan: Plan, other: Plan, n: int) -> str:
    """The sample under another design, and the prior if that stops following the pool size."""
    if isinstance(plan.prior, Neutral) and other.design.pool_size != plan.design.pool_size:
        return f"{sample(other.design, n)}, with the prior held at {stated(other.prior)}"
    return sample(other.design, n)


def _budget(plan: Plan) -> list[str]:
    if plan.costs.budget is None:
        return []
    own, best = best_for_budget(plan), best_for_budget(plan, grouping(plan))
    say, wanted = plan_words(plan).resolution, plan.question.resolution
    bought = f"{say(own.resolution)}; the target is {say(wanted)}"
    if own.n == plan.sample_size().n or 0.99 * wanted < own.resolution <= wanted:
        bought = "just meets the target"
    buys = f"buys {sample(own.design, own.n)} and {bought}" if own.n else "pays for no result"
    said = [f"The budget of {money(plan.costs.budget)} {buys}."]
    if say(best.resolution) != say(own.resolution):
        said.append(f"Best spent on {_way(plan, best.plan, best.n)}: {say(best.resolution)}.")
    return said


def _criterion_chart(plan: Plan) -> Chart:
    words, budget, goal = plan_words(plan), plan.costs.budget, plan.question.goal
    n = plan.sample_size().n if budget is None else best_for_budget(plan).n
    sizes = curve_sizes(plan, max(horizon(plan), 1.1 * (n or 0)))
    n = sizes[-1] if n is None else n
    sizes = tuple(sorted({*sizes, n}))
    costs, curve = [bill(plan, size).total for size in sizes], words.curve(plan, sizes, "Yours")
    spent, value = costs[sizes.index(n)], curve["y"][sizes.index(n)] / 100
    limit = [] if budget is None else [chart.rule(x=budget, label="Budget", colour=chart.LIMIT)]
    return Chart(
        f"{words.quantity} is {words.value(value)} at a cost of {money(spent)}",
        chart.figure(
            [curve | {"x": costs}, chart.dots(spent, 100 * value, f"n = {count(n)}")],
            x=chart.count_axis(_COST, range=[0, costs[-1]]),
            y=words.axis([goal, value]),
            shapes=[words.level("Target", goal), *limit],
            height=280,
        ),
        "What each sum buys with your design.",
        {"Tests (n)": sizes, "Cost": costs, f"{words.quantity} (%)": curve["y"]},
    )


def _cheapest_chart(plan: Plan, vary: Grouping, best: Option) -> Chart:
    # Costs far above the cheapest would flatten the part that matters.
    y, size = chart.count_axis(_COST, range=[0, 3 * best.cost]), getattr(best.design, vary)
    figure = options_figure(plan, options(plan, vary), vary, {"Cost": lambda each: each.cost}, y)
    figure["data"].append(chart.dots(size, best.cost, "Cheapest", chart.GREEN))
    return Chart(
        f"The target is cheapest at a {vary.replace('_', ' ')} of {size:,}: {money(best.cost)}",
        figure,
        POOL_ASSUMPTION
        if vary == "pool_size"
        else "Herds or villages must be at least that large.",
    )
