"""The way from the classical size to a plan's, and what a wrong prior would do."""

from itertools import pairwise

from bayesss.planning.plan import Plan
from bayesss.planning.steps import Step, classical, steps
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.numbers import count, percent
from bayesss.present.common.sizes import of_units, result, sample, short_size
from bayesss.present.common.view import View
from bayesss.present.questions.words import plan_words
from bayesss.present.why.advice import remedies

_CAUSES = {
    "errors": "the test's errors",
    "criterion": "the criterion",
    "loss": "the cost of a miss",
    "pools": "pooling",
    "forecast": "the forecast",
    "earlier": "the earlier survey",
    "clusters": "clustering",
    "population": "the finite population",
    "dropout": "dropout",
    "uncertainty": "doubt about the test",
}


def why_view(plan: Plan) -> View:
    words, textbook, taken = plan_words(plan), classical(plan), steps(plan)
    causes = {**_CAUSES, "prior": words.bayesian_step}
    counted = result(plan.design)
    units, errors = "single, independent samples", "the test's average errors"
    if plan.design.herds:
        units, errors = "herds", "the average herd sensitivity and specificity"
        causes["errors"] = "misjudged herds"
    ours = short_size(taken[-1].n, taken[-1].obstacle)
    return View(
        f"Classical formula: {count(textbook.imperfect)}. This plan: {ours}.",
        _difference(taken, causes, counted),
        [
            f"The classical size is that of {words.classical_basis()}, for {units} at a prevalence "
            f"of {percent(textbook.prevalence)}{of_units(plan.design)}. It allows for {errors}."
        ],
        exhibits={"steps": _steps_chart(taken, causes, f"{counted.title()}s needed")},
        advice=lambda: remedies(plan),
    )


def robustness_view(plan: Plan) -> View:
    words, n = plan_words(plan), plan.sample_size().n
    if not n:
        return View(
            words.robustness_heading, "This plan has no sample whose results could show it."
        )
    return View(
        words.robustness_heading,
        f"This is what {sample(plan.design, n)} would deliver at each true prevalence.",
        later=words.robustness_charts(n),
    )


def _difference(taken: list[Step], causes: dict[str, str], counted: str) -> str:
    """The largest saving and addition that the classical formula leaves out."""
    moves = [pair for pair in pairwise(taken) if pair[1].cause != "errors"]
    if taken[-1].n is None:
        last = [after for before, after in moves if before.n is not None][-1]
        return f"Allowing for {causes[last.cause]} puts the target out of reach."
    changes = sorted((_change(*pair) or 0, causes[pair[1].cause]) for pair in moves)
    (saved, saver), (added, adder) = changes[0], changes[-1]
    effects = [f"{saver} saves {count(-saved, counted)}"] if saved < 0 else []
    effects += [f"{adder} adds {count(added, counted)}"] if added > 0 else []
    chiefly = "chiefly, " if sum(change != 0 for change, _ in changes) > len(effects) else ""
    result = f": {chiefly}{' and '.join(effects)}" if effects else ", and arrives at the same"
    return f"Unlike the classical formula, this plan weighs all that is plausible{result}."


def _steps_chart(taken: list[Step], causes: dict[str, str], needed: str) -> Chart:
    sizes = [short_size(step.n, step.obstacle) for step in taken]
    rows = [("Classical, perfect test", 0, taken[0].n or 0, chart.BASELINE, sizes[0])]
    for (before, after), size in zip(pairwise(taken), sizes[1:], strict=True):
        label, change = (
            causes[after.cause][0].upper() + causes[after.cause][1:],
            _change(before, after),
        )
        if change is None:
            rows.append((label, 0, after.n or 0, chart.GREY, size))
        else:
            text = f"{change:+,} → {size}".replace("-", "−") if change else "no change"
            colour = chart.LIMIT if change > 0 else chart.GREEN
            rows.append((label, min(before.n or 0, after.n or 0), abs(change), colour, text))
    rows.append(("This plan", 0, taken[-1].n or 0, chart.PLAN, sizes[-1]))
    labels, starts, lengths, colours, texts = map(list, zip(*rows, strict=True))
    bars = {"type": "bar", "orientation": "h", "y": labels, "x": lengths, "base": starts}
    text_style = {"textposition": "outside", "cliponaxis": False, "hoverinfo": "skip"}
    longest = max(step.n or 0 for step in taken) or 1
    return Chart(
        f"From {sizes[0]} to {sizes[-1]}, step by step",
        chart.figure(
            [{**bars, "marker": {"color": colours}, "text": texts, **text_style}],
            x=chart.count_axis(needed, range=[0, 1.05 * longest]),
            y={"autorange": "reversed", "automargin": True, "ticksuffix": "  "},
            height=80 + 36 * len(rows),
            margin={"l": 170, "r": 130, "t": 8, "b": 48},
        ),
        "Each step adds one assumption to those above it. In another order the steps would "
        "differ, but not the total.",
        {"Step": labels[:-1], needed: [size.replace(",", "") for size in sizes]},
    )


def _change(before: Step, after: Step) -> int | None:
    return None if before.n is None or after.n is None else after.n - before.n
