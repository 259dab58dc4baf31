"""Scenarios side by side: what each needs, what differs, and their curves."""

from collections.abc import Iterable
from typing import Any

from bayesss.planning.costs import bill, priced
from bayesss.planning.curves import curve_sizes, horizon, size_grid
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import MAX_SCENARIOS, Scenarios
from bayesss.present.common import chart
from bayesss.present.common.assumptions import assumptions
from bayesss.present.common.chart import Chart
from bayesss.present.common.numbers import count, money, percent
from bayesss.present.common.sizes import collection, result
from bayesss.present.common.view import Table, View
from bayesss.present.plan.answer import headline
from bayesss.present.questions.base import Words
from bayesss.present.questions.words import plan_words

# With a no-break space, which no pinned name can hold.
CURRENT = "Current\N{NO-BREAK SPACE}plan"


def compare_view(plan: Plan, pinned: Scenarios) -> View:
    """The pinned scenarios, and the current plan too unless it is one of them."""
    scenarios = pinned if plan in pinned.values() else {**pinned, CURRENT: plan}
    if len(scenarios) == 1:
        how = f"Pin the plan, change it and pin it again, up to {MAX_SCENARIOS} times."
        return View("Compare scenarios", how)
    by_criterion: dict[str, dict[str, Words[Any]]] = {}
    for name, each in scenarios.items():
        for words in plan_words(each).related():
            by_criterion.setdefault(words.question.name, {})[name] = words
    charts = {f"compare_{key}": _overlay(each, [*scenarios]) for key, each in by_criterion.items()}
    return View(_headline(scenarios), exhibits={"table": _table(scenarios), **charts})


def _headline(scenarios: Scenarios) -> str:
    sizes = [plan.sample_size().n for plan in scenarios.values()]
    reached = sorted({n for n in sizes if n is not None})
    if not reached:
        return "No scenario reaches its target"
    fewest = f"{count(reached[0])} to " if len(reached) > 1 else ""
    missed = f"; {sizes.count(None)} out of reach" if None in sizes else ""
    return f"Scenarios need {fewest}{count(reached[-1])} {_counted(scenarios.values())}{missed}"


def _counted(plans: Iterable[Plan]) -> str:
    return " or ".join(sorted({f"{result(plan.design)}s" for plan in plans}))


def _table(scenarios: Scenarios) -> Table:
    """A column for each scenario: its answer, then each row that is not the same in all."""
    cells = {name: _needs(plan) | assumptions(plan) for name, plan in scenarios.items()}
    first, *rest = dict.fromkeys(row for column in cells.values() for row in column)
    rows = [first, *(row for row in rest if len({each.get(row) for each in cells.values()}) > 1)]
    columns = {name: [column.get(row, "–") for row in rows] for name, column in cells.items()}
    return Table("What each needs, and what differs", {"": rows} | columns)


def _needs(plan: Plan) -> dict[str, str]:
    size, design = plan.sample_size(), plan.design
    n = size.n
    chance = "–" if n is None else percent(plan.question.chance_of_success(plan.study, n))
    return {
        "Answer": headline(plan, size),
        "Chance of success": chance,
        "To collect": collection(design, n) if n and design.dropout else "–",
        "Cost": money(bill(plan, n).total) if n and priced(plan.costs) else "–",
    }


def _overlay(scenarios: dict[str, Words[Any]], order: list[str]) -> Chart:
    """One criterion under each scenario. Its place in `order` gives each its colour."""
    plans, first = [words.plan for words in scenarios.values()], next(iter(scenarios.values()))
    # A scenario that no size satisfies does not stretch the axis.
    reached = [plan for plan in plans if plan.sample_size().n is not None]
    reach = max(size_grid(plan.design, horizon(plan))[-1] for plan in reached or plans)
    traces, shown = [], []
    for name, words in scenarios.items():
        plan, n, index = words.plan, words.plan.sample_size().n, order.index(name)
        own = curve_sizes(plan, min(horizon(plan), reach))
        sizes = tuple(sorted({*own, *size_grid(plan.design, reach), n or 0}))
        colour = chart.GREY if name == CURRENT else chart.SERIES[index]
        dash = "dot" if name == CURRENT else "solid" if index < 3 else "dash"
        curve = words.curve(plan, sizes, name, colour, dash=dash, legendgroup=str(index))
        traces.append(curve)
        if n is not None:
            y = curve["y"][sizes.index(n)]
            dot = chart.dots(n, y, name, colour, showlegend=False, legendgroup=str(index))
            traces.append(chart.listed_as(dot, f"{name}: size needed"))
        if n is not None or not reached:
            shown.append(traces[-1]["y"][-1] / 100)
    goals = sorted({words.question.goal for words in scenarios.values()})
    return Chart(
        f"{first.quantity} by sample size, in each scenario",
        chart.figure(
            traces,
            x=chart.count_axis(f"{_counted(plans).capitalize()} (n)", range=[0, reach]),
            y=first.axis([*shown, *goals]),
            shapes=[chart.rule(y=100 * goal) for goal in goals],
            height=280 + 24 * len(scenarios),  # Long names take a line of the legend each.
        ),
        "Each scenario is judged by its own target (dashed, grey). Dots mark the sizes needed. "
        "One that is out of reach may lie off the chart.",
    )
