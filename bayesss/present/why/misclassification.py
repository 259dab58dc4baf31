"""What a test's errors cost, and what ignoring them would conclude."""

from collections.abc import Mapping
from functools import partial

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief
from bayesss.planning.curves import curve_sizes, horizon
from bayesss.planning.misclassification import (
    FIXED_VALUES,
    VALIDATED_ON,
    Accuracy,
    Kind,
    by_fixed_value,
    by_kind,
    kind_of_test,
    typical_survey,
)
from bayesss.planning.plan import Plan
from bayesss.planning.steps import known_exactly
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.density import bar, density, density_figure, window
from bayesss.present.common.numbers import count, percent, span
from bayesss.present.common.sizes import of_units, sample, short_size, unit
from bayesss.present.common.view import View
from bayesss.present.questions.words import plan_words

_KINDS = {"perfect": "Perfect", "fixed": "Errors known", "uncertain": "Uncertain"}
_EXAMPLE = "Your plan assumes a perfect test, so this one is an example. Set yours in the sidebar."
_PER_ANIMAL = (
    " These figures are for one animal. Even a perfect test misses a herd whose infected animals "
    "are not in the sample."
)


def errors_view(plan: Plan, prevalence: float) -> View:
    """`prevalence` is the truth at which one typical result is misread."""
    plans, own = by_kind(plan), kind_of_test(plan)
    perfect, known = plans["perfect"], plans["fixed"]
    erring = known if own == "perfect" else plan
    # The sizes show a fixed test reach the target, and the plan's if it does so soon.
    sizes = curve_sizes(plan, max(1.3 * horizon(known), min(horizon(plan), 4 * horizon(known))))
    least, needed = perfect.sample_size().n, erring.sample_size().n
    subject = "A test with errors would" if own == "perfect" else "The test's errors"
    if least is None:
        headline = "Even a perfect test falls short"
    elif needed is None:
        headline = f"{subject} put the target out of reach"
    else:
        added = count(needed - least, unit(plan.design)) if needed > least else "nothing"
        headline = f"{subject} add {added}"
    said = (
        f"A perfect test {_need(perfect)}. One that finds {_likely(known.sensitivity)} of true "
        f"positives and clears {_likely(known.specificity)} of true negatives {_need(known)}."
    )
    if own == "uncertain":
        said += f" With your doubt about those two figures, it {_need(plan)}."
    if plan.design.herds:
        said += _PER_ANIMAL
    return View(
        headline,
        said,
        [_EXAMPLE] if own == "perfect" else [],
        exhibits={
            "errors_ignored": _ignoring_chart(perfect, erring, least or sizes[-1], prevalence)
        },
        later={
            "kinds_of_test": partial(_kinds_chart, plan, plans, sizes),
            **{
                f"by_{each}": partial(fixed_values_chart, plan, each, sizes)
                for each in FIXED_VALUES
            },
        },
    )


def _kinds_chart(plan: Plan, plans: Mapping[Kind, Plan], sizes: tuple[int, ...]) -> Chart:
    """The criterion for a perfect, a fixed and an uncertain test, with the last one's limit."""
    words, found, own = plan_words(plan), plan.sample_size(), kind_of_test(plan)
    curves = [
        words.curve(other, sizes, f"{_KINDS[kind]} (yours)", width=4)
        if kind == own
        else words.curve(other, sizes, _KINDS[kind], colour, width=2)
        for (kind, other), colour in zip(plans.items(), chart.OTHERS, strict=False)
    ]
    doubted = plans["uncertain"]
    limit = found.limit if own == "uncertain" else plan.question.limit(doubted.study)
    chosen = (found.n, found.achieved) if found.n is not None and found.n <= sizes[-1] else None
    reaches = "in a census is" if plan.design.population else "levels off at"
    source = f", as if each was measured on {VALIDATED_ON} samples" if own == "fixed" else ""
    return Chart(
        f"With uncertain errors, {words.quantity.lower()} {reaches} {words.value(limit)}",
        words.figure(curves, chosen=chosen, limit=limit),
        f"Uncertain here: sensitivity {_likely(doubted.sensitivity)} and specificity "
        f"{_likely(doubted.specificity)} (95% ranges{source}). More samples make up for known "
        "errors, but not for doubt about them.",
    )


def fixed_values_chart(plan: Plan, accuracy: Accuracy, sizes: tuple[int, ...]) -> Chart:
    """The criterion at several exactly known values of sensitivity or of specificity."""
    words, plans = plan_words(plan), by_fixed_value(plan, accuracy)
    curves = [
        words.curve(other, sizes, percent(value), colour, width=2)
        for (value, other), colour in zip(plans.items(), chart.OTHERS, strict=False)
    ]
    best, worst = (words.value(curves[i]["y"][len(sizes) // 2] / 100) for i in (0, -1))
    tested = count(sizes[len(sizes) // 2], unit(plan.design))
    held = "sensitivity" if accuracy == "specificity" else "specificity"
    return Chart(
        f"With {tested}, a {accuracy} of {percent(min(plans))} takes "
        f"{words.quantity.lower()} from {best} to {worst}",
        words.figure(curves, legend=accuracy.title()),
        f"Each curve is a test whose errors are known exactly. Its {held} is held at "
        f"{percent(known_exactly(getattr(plan, held)))}.",
    )


def _ignoring_chart(perfect: Plan, erring: Plan, n: int, prevalence: float) -> Chart:
    """One typical result of the `erring` test, read as if it were perfect and read rightly."""
    x, design = typical_survey(erring, n, prevalence).x, erring.design
    posteriors = [plan.study.posterior(n=n, x=x) for plan in (perfect, erring)]
    naive, sound = (each.interval(coverage=erring.target.coverage) for each in posteriors)
    low, high = window(posteriors, [prevalence])
    wrong, right = (density(each, low, high, design) for each in posteriors)
    top = float(max(wrong.heights.max(), right.heights.max()))
    traces = [
        wrong.line("Errors ignored", chart.BASELINE),
        right.line("Errors allowed for", chart.PLAN),
        bar(sound, 1, top, "Interval with errors allowed for", chart.PLAN) | {"showlegend": False},
        bar(naive, 2, top, "Interval with errors ignored", chart.BASELINE) | {"showlegend": False},
    ]
    truth = chart.rule(x=100 * prevalence, label="Truth")
    figure = density_figure(traces, low, high, top, truth, design=design)
    return Chart(
        f"Ignore the errors, and {plan_words(erring).misreading(*posteriors)}",
        figure,
        f"At a true prevalence of {percent(prevalence)}{of_units(design)}, about {x:,} of "
        f"{count(n, unit(design))} test positive. Taken at face value, that gives "
        f"{span(naive.lower, naive.upper)}. Allowing for the errors gives "
        f"{span(sound.lower, sound.upper)}.",
    )


def _need(plan: Plan) -> str:
    size = plan.sample_size()
    if size.n is None:
        return f"falls short ({short_size(None, size.obstacle)})"
    return f"needs {sample(plan.design, size.n)}"


def _likely(belief: Belief) -> str:
    known = distribution(belief)
    return span(*known.ppf([0.025, 0.975])) if known.width else percent(known.low)
