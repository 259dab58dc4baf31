"""Scenarios side by side: what each needs, what differs, and their curves."""

from bayesss.planning.answer import answer
from bayesss.planning.costs import bill, priced
from bayesss.planning.curves import criterion_curve, curve_sizes, horizon, size_grid
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import Scenarios
from bayesss.present.common import chart
from bayesss.present.common.assumptions import assumptions
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.money import money
from bayesss.present.common.numbers import count, percent
from bayesss.present.plan.answer import headline, unit
from bayesss.present.plan.charts import charts_for
from bayesss.present.questions.words import Words, words_for
from bayesss.questions import Question

# With a no-break space, which no pinned name can hold.
CURRENT = "Current\N{NO-BREAK SPACE}plan"

_DASHES = ("solid", "solid", "solid", "dash", "dash", "dash")


def with_current(scenarios: Scenarios, plan: Plan) -> Scenarios:
    """The scenarios, and the current plan too unless it is one of them."""
    return scenarios if plan in scenarios.values() else {**scenarios, CURRENT: plan}


def compare_headline(scenarios: Scenarios) -> str:
    sizes = [answer(plan).n for plan in scenarios.values()]
    reached = sorted({n for n in sizes if n is not None})
    if not reached:
        return "No scenario reaches its target"
    fewest = f"{count(reached[0])} to " if len(reached) > 1 else ""
    missed = f"; {sizes.count(None)} out of reach" if None in sizes else ""
    return f"Scenarios need {fewest}{count(reached[-1], 'test')}{missed}"


def compare_table(scenarios: Scenarios) -> dict[str, list[str]]:
    """A column for each scenario: what it needs, then each assumption that is not shared."""
    needs = {name: _needs(plan) for name, plan in scenarios.items()}
    given = {name: assumptions(plan) for name, plan in scenarios.items()}
    columns = {name: needs[name] | given[name] for name in scenarios}
    rows = [
        row
        for row in next(iter(columns.values()))
        if row == "Answer" or len({column[row] for column in columns.values()}) > 1
    ]
    return {"": rows} | {name: [column[row] for row in rows] for name, column in columns.items()}


def _needs(plan: Plan) -> dict[str, str]:
    found, design = answer(plan), plan.design
    n = found.n
    return {
        "Answer": headline(plan, found),
        "Chance of success": "–" if found.assurance is None else percent(found.assurance),
        "To collect": count(design.to_collect(n), unit(design)) if n and design.dropout else "–",
        "Cost": money(bill(plan, n).total) if n and priced(plan.costs) else "–",
    }


def compare_charts(scenarios: Scenarios) -> dict[str, Chart]:
    """A chart for each criterion, with the scenarios whose question it belongs to."""
    asked = {plan.question.name for plan in scenarios.values()}
    by_criterion: dict[str, dict[str, Question]] = {}
    for name, plan in scenarios.items():
        for question in charts_for(plan).compared(plan, asked):
            by_criterion.setdefault(question.name, {})[name] = question
    return {criterion: _overlay(scenarios, each) for criterion, each in by_criterion.items()}


def _overlay(every: Scenarios, questions: dict[str, Question]) -> Chart:
    scenarios = {name: every[name] for name in questions}
    reach, words = _reach(scenarios), words_for(next(iter(questions.values())).stated)
    traces, marks, ends, goals = [], [], [], set()
    for name, plan in scenarios.items():
        question, n, index = questions[name], answer(plan).n, list(every).index(name)
        own = curve_sizes(plan, min(horizon(plan), reach))
        sizes = tuple(sorted({*own, *size_grid(plan.design, reach), n or 0}))
        values = criterion_curve(plan.study, question.stated, sizes)
        colour, dash = (
            (chart.GREY, "dot") if name == CURRENT else (chart.SERIES[index], _DASHES[index])
        )
        group: Spec = {"legendgroup": str(index)}
        style: Spec = {"dash": dash, "smooth": not question.sawtooth}
        traces.append(chart.line(sizes, 100 * values, name, colour, **style, **group))
        if n is None:
            ends.append(values[-1])
        else:
            marks.append(values[sizes.index(n)])
            traces.append(chart.dots(n, 100 * marks[-1], name, colour, showlegend=False, **group))
        goals.add(question.goal)
    label = "Target" if len(goals) == 1 else ""
    return Chart(
        _finding(scenarios, questions, words),
        chart.figure(
            traces,
            x=chart.count_axis("Tests (n)", range=[0, reach]),
            y=_value_axis(words, [*(marks or ends), *goals]),
            shapes=[chart.rule(y=100 * goal, label=label) for goal in sorted(goals)],
            height=280 + 24 * len(scenarios),  # Long names take a line of the legend each.
        ),
        f"Each scenario at its own {words.fixes}. Dots mark the sizes needed, and the "
        "dashed grey lines the targets."
        + (" A scenario that is out of reach may lie off the chart." if ends and marks else ""),
    )


def _reach(scenarios: Scenarios) -> float:
    """The end of the axis, which a scenario that no size satisfies does not stretch."""
    reached = [plan for plan in scenarios.values() if answer(plan).n is not None]
    plans = reached or scenarios.values()
    return max(size_grid(plan.design, horizon(plan))[-1] for plan in plans)


def _value_axis(words: Words, marks: list[float]) -> Spec:
    if words.is_width:
        return chart.width_axis(words.quantity, min(1.6 * max(marks), 1))
    depth = min(max(1 - min(marks) + 0.05, 3 * (1 - max(marks))), 1)
    return chart.percent_axis(words.quantity, range=[100 * (1 - depth), 100 + 8 * depth])


def _finding(scenarios: Scenarios, questions: dict[str, Question], words: Words) -> str:
    """Which scenario does best with the fewest tests that any of them needs."""
    plans = scenarios.values()
    sizes = [answer(plan).n or _reach(scenarios) for plan in plans]
    n = int(min(*sizes, *(plan.design.largest_size for plan in plans)))
    values = [
        criterion_curve(plan.study, questions[name].stated, (n,))[0]
        for name, plan in scenarios.items()
    ]
    best = words.value(min(values) if words.is_width else max(values))
    leaders = [
        f"“{name}”"
        for name, value in zip(scenarios, values, strict=True)
        if words.value(value) == best
    ]
    where = "every scenario" if len(leaders) == len(scenarios) > 1 else " and ".join(leaders)
    return f"{words.best} with {count(n, 'test')}: {best}, in {where}"
