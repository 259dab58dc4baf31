"""What a test's errors cost, and what ignoring them would conclude."""

from collections.abc import Mapping

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief
from bayesss.monitoring.outcome import Outcome
from bayesss.planning.answer import answer
from bayesss.planning.curves import criterion_curve, curve_sizes, horizon
from bayesss.planning.misclassification import (
    VALIDATED_ON,
    Accuracy,
    Kind,
    by_fixed_value,
    kind_of_test,
    typical_survey,
)
from bayesss.planning.plan import Plan
from bayesss.planning.steps import known_exactly
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.criterion_chart import Curve, criterion_figure
from bayesss.present.common.density import bar, density, density_figure, window
from bayesss.present.common.numbers import count, percent, span
from bayesss.present.plan.answer import sample, short_size, unit
from bayesss.present.questions.words import plan_words

Plans = Mapping[Kind, Plan]

_KINDS: dict[Kind, tuple[str, str]] = {
    "perfect": ("Perfect", chart.BASELINE),
    "fixed": ("Errors known", chart.GREEN),
    "uncertain": ("Errors uncertain", chart.SKY),
}
_VALUE_COLOURS = (chart.BASELINE, chart.GREEN, chart.SKY, chart.PURPLE)


def cost_headline(plan: Plan, plans: Plans) -> str:
    own = kind_of_test(plan)
    perfect, erring = answer(plans["perfect"]), answer(plans["fixed"] if own == "perfect" else plan)
    subject = "A test with errors would" if own == "perfect" else "The test's errors"
    if perfect.n is None:
        return "Even a perfect test falls short"
    if erring.n is None:
        return f"{subject} put the target out of reach"
    if erring.n <= perfect.n:
        return f"{subject} add nothing to the size"
    return f"{subject} add {count(erring.n - perfect.n, unit(plan.design))}"


def cost_sentence(plan: Plan, plans: Plans) -> str:
    known = plans["fixed"]
    said = (
        f"A perfect test {_need(plans['perfect'])}. One that finds "
        f"{percent(known_exactly(known.sensitivity))} of true positives and clears "
        f"{percent(known_exactly(known.specificity))} of true negatives {_need(known)}."
    )
    if kind_of_test(plan) == "uncertain":
        said += f" With your doubt about those two figures, it {_need(plan)}."
    return said


def example_note(plan: Plan) -> str:
    if kind_of_test(plan) != "perfect":
        return ""
    return "Your plan assumes a perfect test, so this one is an example. Set yours in the sidebar."


def kinds_chart(plan: Plan, plans: Plans) -> Chart:
    """The criterion for a perfect, a fixed and an uncertain test, with the last one's limit."""
    goal, words = plan.question.stated, plan_words(plan)
    found, doubted = answer(plan), plans["uncertain"]
    sizes, own = shared_sizes(plan, plans), kind_of_test(plan)
    curves = [
        Curve(
            f"{name} (yours)" if kind == own else name,
            criterion_curve(plans[kind].study, goal, sizes),
            chart.PLAN if kind == own else colour,
            bold=kind == own,
        )
        for kind, (name, colour) in _KINDS.items()
    ]
    limit = found.limit if own == "uncertain" else plan.question.limit(doubted.study)
    chosen = (found.n, found.achieved) if found.n is not None and found.n <= sizes[-1] else None
    figure = criterion_figure(goal, plan.design, sizes, curves, chosen=chosen, limit=limit)
    reaches = "in a census is" if plan.design.population else "levels off at"
    title = f"With uncertain errors, {words.quantity.lower()} {reaches} {words.value(limit)}"
    source = f", as if each was measured on {VALIDATED_ON} samples" if own == "fixed" else ""
    caption = (
        f"Uncertain here: sensitivity {_likely(doubted.sensitivity)} and specificity "
        f"{_likely(doubted.specificity)} (95% ranges{source}). More samples make up for known "
        "errors, but not for doubt about them."
    )
    return Chart(title, figure, caption)


def fixed_values_chart(plan: Plan, accuracy: Accuracy, sizes: tuple[int, ...]) -> Chart:
    """The criterion at several exactly known values of sensitivity or of specificity."""
    question, words, plans = plan.question, plan_words(plan), by_fixed_value(plan, accuracy)
    goal = question.stated
    curves = [
        Curve(percent(value), criterion_curve(other.study, goal, sizes), colour)
        for (value, other), colour in zip(plans.items(), _VALUE_COLOURS, strict=False)
    ]
    figure = criterion_figure(goal, plan.design, sizes, curves, legend_title=accuracy.title())
    met = (i for i, value in enumerate(curves[0].values) if i and question.surplus(value) >= 0)
    at = next(met, len(sizes) - 1)
    best, worst = (words.value(curves[i].values[at]) for i in (0, -1))
    title = (
        f"With {count(sizes[at], unit(plan.design))}, a {accuracy} of {curves[-1].name} takes "
        f"{words.quantity.lower()} from {best} to {worst}"
    )
    held: Accuracy = "sensitivity" if accuracy == "specificity" else "specificity"
    caption = (
        f"Each curve is a test whose errors are known exactly. Its {held} is held at "
        f"{percent(known_exactly(getattr(plan, held)))}."
    )
    return Chart(title, figure, caption)


def ignoring_chart(plans: Plans, erring: Plan, prevalence: float) -> Chart:
    """One typical result of the `erring` test, read as if it were perfect and read rightly."""
    design = erring.design
    n = answer(plans["perfect"]).n or shared_sizes(erring, plans)[-1]
    survey = typical_survey(erring, n, prevalence)
    naive, sound = (Outcome(plan, n, survey.x) for plan in (plans["perfect"], erring))
    low, high = window([naive.posterior, sound.posterior], [prevalence])
    wrong, right = (density(outcome.posterior, low, high, design) for outcome in (naive, sound))
    top = float(max(wrong.heights.max(), right.heights.max()))
    traces = [
        wrong.line("Errors ignored", chart.BASELINE),
        right.line("Errors allowed for", chart.PLAN),
        bar(sound.optimal, 1, top, "Sound interval", chart.PLAN) | {"showlegend": False},
        bar(naive.optimal, 2, top, "Naive interval", chart.BASELINE) | {"showlegend": False},
    ]
    figure = density_figure(traces, low, high, top)
    figure["layout"]["shapes"] = [chart.rule(x=100 * prevalence, label=" Truth")]
    lower, upper = naive.optimal.lower, naive.optimal.upper
    misread = plan_words(erring).misreading(erring, naive.posterior, sound.posterior)
    title = f"Ignore the errors, and {misread}"
    caption = (
        f"At a true prevalence of {percent(prevalence)}, about {survey.x:,} of "
        f"{count(n, unit(design))} test positive. Taken at face value, that gives "
        f"{span(lower, upper)}. Allowing for the errors gives "
        f"{span(sound.optimal.lower, sound.optimal.upper)}."
    )
    return Chart(title, figure, caption)


def shared_sizes(plan: Plan, plans: Plans) -> tuple[int, ...]:
    """Sizes that show a fixed test reach the target, and the plan's if it does so soon."""
    fixed, own = (horizon(each) for each in (plans["fixed"], plan))
    return curve_sizes(plan, max(1.3 * fixed, min(own, 4 * fixed)))


def _need(plan: Plan) -> str:
    found = answer(plan)
    if found.n is not None:
        return f"needs {sample(plan.design, found.n)}"
    if found.obstacle == "maximum":
        return f"needs {short_size(found.n, found.obstacle)} tests"
    return "cannot reach the target"


def _likely(belief: Belief) -> str:
    known = distribution(belief)
    return span(*known.ppf([0.025, 0.975])) if known.width else percent(known.low)
