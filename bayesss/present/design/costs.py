"""What a plan costs, what its budget buys, and the cheapest way to its target."""

import math
from dataclasses import replace
from functools import partial

from bayesss.inputs.distributions import Neutral
from bayesss.planning.budget import Purchase, best_for_budget, within_budget
from bayesss.planning.costs import affordable_size, bill, priced
from bayesss.planning.curves import curve_sizes, horizon
from bayesss.planning.groupings import Grouping, grouping
from bayesss.planning.options import cheapest, option, options
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.assumptions import stated
from bayesss.present.common.chart import Chart
from bayesss.present.common.numbers import count, money
from bayesss.present.common.sizes import result, sample, unit
from bayesss.present.common.view import Advice, Exhibit, Offer, Table, View
from bayesss.present.design.tradeoffs import POOL_ASSUMPTION, options_figure
from bayesss.present.plan.answer import answer_view
from bayesss.present.questions.words import plan_words

_COST = "Cost (your currency)"
_NAMES = {
    "cluster_size": "cluster size",
    "pool_size": "pool size",
    "sampled": "number of animals per herd",
}
_PROVISOS = {
    "cluster_size": "Herds or villages must be at least that large.",
    "pool_size": POOL_ASSUMPTION,
    "sampled": "More animals in each herd save visits and cost tests. The reactors stay fixed.",
}


def cost_view(plan: Plan) -> View:
    if not priced(plan.costs):
        return View(
            "No prices yet",
            "Enter what a subject, a test or a cluster costs, in any one currency. You get the "
            "survey's cost, what a budget buys, and the cheapest cluster or pool size.",
        )
    vary = grouping(plan)
    return replace(
        bill_view(plan),
        advice=partial(cost_advice, plan),
        exhibits={"by_cost": _criterion_chart(plan)},
        later={f"cost_by_{vary}": partial(cheapest_chart, plan, vary)} if vary else {},
    )


def bill_view(plan: Plan) -> View:
    n, costs, design = plan.sample_size().n, plan.costs, plan.design
    if not n:
        return replace(answer_view(plan), details=())
    paid = bill(plan, n)
    title = f"The survey costs {money(paid.total)}"
    if costs.budget is not None:
        over = paid.total - costs.budget
        title += f" ({money(over)} over budget)" if over > 0 else " (within budget)"
    items = [
        (paid.clusters, "herd" if design.herds else "cluster", costs.per_cluster),
        (paid.subjects, "animal" if design.herds else "subject", costs.per_subject),
        (paid.tests, "test", costs.per_test),
    ]
    listed = " and ".join(
        f"{count(k, noun)} at {money(price)}" for k, noun, price in items if price
    )
    visits = f"The plan has no clusters, so each {unit(design)} is a visit of its own."
    return View(
        title,
        f"That pays for {listed} each{', dropout included' if design.dropout else ''}.",
        [visits] if costs.per_cluster and design.cluster_size == 1 and not design.herds else [],
    )


def _way(plan: Plan, other: Plan, n: int) -> str:
    """The sample under another design, and the prior if that stops following the pool size."""
    if isinstance(plan.prior, Neutral) and other.design.pool_size != plan.design.pool_size:
        return f"{sample(other.design, n)}, with the prior held at {stated(other.prior)}"
    return sample(other.design, n)


def cheapest_advice(plan: Plan) -> Advice | None:
    """Whether another size of the plan's groups would meet its target for less."""
    vary = grouping(plan)
    if not (vary and (best := cheapest(plan, vary)) and best.n):
        return None
    name, cost = _NAMES[vary], option(plan).cost
    if best.design == plan.design:
        return Advice(f"No other {name} meets the target for less.")
    gain = f"save {money(cost - best.cost)}" if cost < math.inf else "reach the target"
    offer = _offer(f"Use the cheapest {name}", plan, best.plan)
    return Advice(f"Another {name} would {gain}.", [offer])


def cost_advice(plan: Plan) -> Advice | None:
    """What the budget buys with the plan's design and, apart from that, what another would."""
    said, offers, vary = [], [], grouping(plan)
    say = plan_words(plan).resolution
    own = None if plan.costs.budget is None else best_for_budget(plan)
    if own:
        said.append(f"The budget of {money(plan.costs.budget or 0)} {_buys(plan, own)}.")
        if own.n != plan.sample_size().n:
            offers += _fitting("Fit the plan to the budget", plan, own)
    if saving := cheapest_advice(plan):
        said.append(saving.text)
        offers += saving.offers
    if (
        own
        and vary
        and say((spent := best_for_budget(plan, vary)).resolution) != say(own.resolution)
    ):
        offers += _fitting(f"Fit the budget with the best {_NAMES[vary]}", plan, spent)
    pooled = any(offer.plan and offer.plan.design.pool_size > 1 for offer in offers)
    return Advice(" ".join(said), offers, POOL_ASSUMPTION if pooled else "") if said else None


def _buys(plan: Plan, own: Purchase) -> str:
    say, wanted = plan_words(plan).resolution, plan.question.resolution
    bought = f"{say(own.resolution)}; the target is {say(wanted)}"
    if own.n == plan.sample_size().n or 0.99 * wanted < own.resolution <= wanted:
        bought = "just meets the target"
    return f"buys {sample(own.design, own.n)} and {bought}" if own.n else "pays for no result"


def _fitting(label: str, plan: Plan, bought: Purchase) -> list[Offer]:
    """None where even the easiest target needs more than the budget buys, or needs nothing."""
    if not bought.n or (fitted := within_budget(bought)) == plan:
        return []
    return [_offer(label, plan, fitted)] if 0 < (fitted.sample_size().n or 0) <= bought.n else []


def _offer(label: str, plan: Plan, other: Plan) -> Offer:
    """Promises what the changed plan itself gives."""
    n, asked = other.sample_size().n or 0, plan_words(other).resolution(other.question.resolution)
    cost = money(bill(other, n).total)
    said = f"Then test {_way(plan, other, n)}, for {asked}, at a cost of {cost}."
    return Offer(label, other, said)


def _criterion_chart(plan: Plan) -> Chart:
    words, budget, goal = plan_words(plan), plan.costs.budget, plan.question.goal
    n = plan.sample_size().n if budget is None else affordable_size(plan.design, plan.costs, budget)
    sizes = curve_sizes(plan, max(horizon(plan), 1.1 * (n or 0)))
    n = sizes[-1] if n is None else n
    sizes = tuple(sorted({*sizes, n}))
    costs, curve = [bill(plan, size).total for size in sizes], words.curve(plan, sizes, "Yours")
    spent, value = costs[sizes.index(n)], curve["y"][sizes.index(n)] / 100
    y = words.axis([goal, value])
    limit = [] if budget is None else [chart.rule(x=budget, label="Budget", colour=chart.LIMIT)]
    return Chart(
        f"{words.quantity} is {words.value(value)} at a cost of {money(spent)}",
        chart.figure(
            [curve | {"x": costs}, chart.dots(spent, 100 * value, f"n = {count(n)}")],
            x=chart.count_axis(_COST, range=[0, costs[-1]]),
            y=y,
            shapes=[words.level("Target", goal), *limit],
            height=290,
        ),
        "What each sum buys with your design.",
        {
            f"{result(plan.design).title()}s (n)": sizes,
            _COST: costs,
            y["title"]["text"]: curve["y"],
        },
    )


def cheapest_chart(plan: Plan, vary: Grouping) -> Exhibit:
    if not ((best := cheapest(plan, vary)) and best.n):
        return Table(f"No {_NAMES[vary]} has a cost to draw", {})
    # Costs far above the cheapest would flatten the part that matters.
    y, size = chart.count_axis(_COST, range=[0, 3 * best.cost]), getattr(best.design, vary)
    figure = options_figure(plan, options(plan, vary), vary, {"Cost": lambda each: each.cost}, y)
    figure["data"].append(chart.dots(size, best.cost, "Cheapest", chart.GREEN))
    return Chart(
        f"The cheapest {_NAMES[vary]} is {size:,}, at a cost of {money(best.cost)}",
        figure,
        _PROVISOS[vary],
    )
