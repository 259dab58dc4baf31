"""The criterion and the designs by their cost, under the sentences that say it."""

from bayesss.planning.answer import answer
from bayesss.planning.budget import best_for_budget
from bayesss.planning.costs import bill, priced
from bayesss.planning.curves import criterion_curve, curve_sizes, horizon
from bayesss.planning.groupings import Grouping, grouping
from bayesss.planning.options import Option, cheapest, options
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.criterion_chart import Curve, criterion_figure
from bayesss.present.common.finding import Finding
from bayesss.present.common.money import money
from bayesss.present.common.numbers import count
from bayesss.present.design.costs import cost_sentences
from bayesss.present.design.tradeoffs import POOL_ASSUMPTION, size_axis
from bayesss.present.questions.words import plan_words

_HEIGHT = 280


def cost_finding(plan: Plan) -> Finding:
    if not priced(plan.costs):
        return Finding(
            "No prices yet",
            "Enter what a subject, a test or a cluster costs, in any one currency. You get the "
            "survey's cost, what a budget buys, and the cheapest cluster or pool size.",
        )
    exhibits = {"by_cost": _criterion_chart(plan)}
    vary = grouping(plan)
    if vary and (best := cheapest(plan, vary)) and best.n:
        exhibits[f"cost_by_{vary}"] = _cheapest_chart(plan, vary, best)
    title, said, *details = cost_sentences(plan)
    return Finding(title.removesuffix("."), said, details, exhibits=exhibits)


def _criterion_chart(plan: Plan) -> Chart:
    goal, words, found = plan.question.stated, plan_words(plan), answer(plan)
    bought = None if plan.costs.budget is None else best_for_budget(plan).n
    sizes = curve_sizes(plan, max(horizon(plan), 1.1 * (bought or 0)))
    marked = bought if bought is not None else found.n or sizes[-1]
    sizes = tuple(sorted({*sizes, marked}))
    values = criterion_curve(plan.study, goal, sizes)
    value = values[sizes.index(marked)]
    totals = [bill(plan, n).total for n in sizes]
    quantity = words.quantity
    curve = Curve(quantity, values, chart.PLAN, bold=True)
    figure = criterion_figure(
        goal, plan.design, sizes, [curve], chosen=(marked, value), height=_HEIGHT
    )
    spent = bill(plan, marked).total
    # The figure against n, with each n replaced by its cost.
    line, dot = figure["data"]
    line["x"], dot["x"] = totals, [spent]
    level, _ = figure["layout"]["shapes"]
    budget = [] if plan.costs.budget is None else [_budget_rule(x=plan.costs.budget)]
    figure["layout"]["shapes"] = [level, *budget]
    figure["layout"] |= {"xaxis": _cost_axis(range=[0, totals[-1]]), "showlegend": False}
    title = f"{quantity} is {words.value(value)} at a cost of {money(spent)}"
    data = {"Tests (n)": sizes, "Cost": totals, f"{quantity} (%)": 100 * values}
    return Chart(title, figure, "What each sum buys with your design.", data)


def _cheapest_chart(plan: Plan, vary: Grouping, best: Option) -> Chart:
    shown = options(plan, vary)
    costs = {getattr(each.design, vary): each.cost for each in (*shown, best) if each.bill}
    sizes, size = sorted(costs), getattr(best.design, vary)
    shapes = [chart.rule(x=getattr(plan.design, vary), label="Yours")]
    if plan.costs.budget is not None:
        shapes.append(_budget_rule(y=plan.costs.budget))
    label: Spec = {"mode": "markers+text", "text": "Cheapest", "textposition": "top center"}
    # Costs far above the cheapest would flatten the part that matters.
    top = max(min(1.05 * max(costs.values()), 3 * best.cost), 1.2 * best.cost)
    figure = chart.figure(
        [
            chart.line(sizes, [costs[each] for each in sizes], "Cost", mode="lines+markers"),
            chart.dots(size, best.cost, "Cheapest", chart.GREEN, **label),
        ],
        x=size_axis(vary, [getattr(each.design, vary) for each in shown]),
        y=_cost_axis(range=[0, top]),
        shapes=shapes,
        height=_HEIGHT,
        showlegend=False,
    )
    if vary == "pool_size":
        way, caption = f"pools of {count(size)}" if size > 1 else "no pools", POOL_ASSUMPTION
    else:
        way, caption = (
            f"{count(size)} per cluster",
            "Herds or villages must be at least that large.",
        )
    return Chart(f"The target is cheapest with {way}: {money(best.cost)}", figure, caption)


def _budget_rule(**place: float) -> Spec:
    return chart.rule(label="Budget", colour=chart.LIMIT, **place)


def _cost_axis(**more: object) -> Spec:
    return chart.count_axis("Cost (your currency)", **more)
