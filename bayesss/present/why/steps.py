"""The way from the classical size to a plan's, in words and as a chart."""

from itertools import pairwise

from bayesss.planning.answer import answer
from bayesss.planning.plan import Plan
from bayesss.planning.steps import Cause, Step, classical, steps
from bayesss.present.common.chart import (
    BASELINE,
    GREEN,
    GREY,
    LIMIT,
    PLAN,
    Chart,
    count_axis,
    figure,
)
from bayesss.present.common.numbers import count
from bayesss.present.plan.answer import short_size
from bayesss.present.questions.words import plan_words

_CAUSES: dict[Cause, str] = {
    "classical": "classical formula",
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


def classical_headline(plan: Plan) -> str:
    ours = answer(plan)
    return (
        f"Classical formula: {count(classical(plan).imperfect)}. "
        f"This plan: {short_size(ours.n, ours.obstacle)}."
    )


def classical_basis(plan: Plan) -> str:
    """What the classical size was computed from."""
    size = classical(plan)
    said = plan_words(plan).classical_basis(size.prevalence)
    if size.imperfect == size.perfect:
        return said
    return f"{said} It allows for the test's average errors, without which it is {size.perfect:,}."


def difference(plan: Plan) -> str:
    """One sentence on the largest saving and addition that the classical formula leaves out."""
    moves = [pair for pair in pairwise(steps(plan)) if pair[1].cause != "errors"]
    opening, causes = f"The classical formula {plan_words(plan).classical_flaw}", _causes(plan)
    if moves[-1][1].n is None:
        last = [after for before, after in moves if before.n is not None][-1]
        return f"{opening}; allowing for {causes[last.cause]} puts the target out of reach."
    changes = sorted((_change(*pair) or 0, causes[pair[1].cause]) for pair in moves)
    (saved, saver), (added, adder) = changes[0], changes[-1]
    effects = [f"{saver} saves {count(-saved, 'test')}"] if saved < 0 else []
    effects += [f"{adder} adds {count(added, 'test')}"] if added > 0 else []
    if not effects:
        return f"{opening}; this plan weighs all that is plausible, and arrives at the same."
    chiefly = "chiefly, " if sum(change != 0 for change, _ in changes) > len(effects) else ""
    return f"{opening}; this plan weighs all that is plausible: {chiefly}{' and '.join(effects)}."


def steps_chart(plan: Plan) -> Chart:
    taken, causes = steps(plan), _causes(plan)
    first, last = taken[0], taken[-1]
    longest = max(step.n or 0 for step in taken) or 1
    rows = [("Classical, perfect test", 0, first.n, BASELINE, count(first.n or 0))]
    for before, after in pairwise(taken):
        cause, change = causes[after.cause], _change(before, after)
        label = cause[0].upper() + cause[1:]
        if change is None:
            rows.append((label, 0, after.n, GREY, short_size(after.n, after.obstacle)))
        else:
            text = f"{change:+,}".replace("-", "−") + f" → {after.n:,}" if change else "no change"
            rows.append((label, before.n or 0, change, LIMIT if change > 0 else GREEN, text))
    rows.append(("This plan", 0, last.n, PLAN, short_size(last.n, last.obstacle)))
    labels, starts, lengths, colours, texts = map(list, zip(*rows, strict=True))
    lengths = [length or 0 for length in lengths]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": labels,
        "x": [abs(length) for length in lengths],
        "base": [start + min(length, 0) for start, length in zip(starts, lengths, strict=True)],
        "marker": {"color": colours},
        "text": texts,
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    return Chart(
        _finding(taken, causes),
        figure(
            [bars],
            x=count_axis("Tests needed", range=[0, 1.05 * longest]),
            y={"autorange": "reversed", "automargin": True, "ticksuffix": "  "},
            height=80 + 36 * len(rows),
            margin={"l": 170, "r": 130, "t": 8, "b": 48},
        ),
        "Each step adds one assumption to those above it. In another order the steps would "
        "differ, but not the total.",
        {
            "Step": labels[:-1],
            "Tests needed": [short_size(s.n, s.obstacle).replace(",", "") for s in taken],
        },
    )


def _causes(plan: Plan) -> dict[Cause, str]:
    return {**_CAUSES, "prior": plan_words(plan).bayesian_step}


def _finding(taken: list[Step], causes: dict[Cause, str]) -> str:
    if taken[-1].n is None:
        return (
            f"From {count(taken[0].n or 0)} to {short_size(None, taken[-1].obstacle)}, step by step"
        )
    _, after = max(pairwise(taken), key=lambda pair: abs(_change(*pair) or 0))
    return (
        f"From {count(taken[0].n or 0)} to {count(taken[-1].n)}: "
        f"the largest step is {causes[after.cause]}"
    )


def _change(before: Step, after: Step) -> int | None:
    return None if before.n is None or after.n is None else after.n - before.n
