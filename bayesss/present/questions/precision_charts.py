"""The curves and tables behind the answer to a precision target."""

from collections.abc import Collection

from bayesss.inputs.loss import Loss
from bayesss.inputs.target import CRITERIA
from bayesss.planning.answer import answer
from bayesss.planning.curves import (
    PAPER_RATIOS,
    criterion_curve,
    horizon,
    size_grid,
    sizes_by_ratio,
)
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.criterion_chart import Curve, criterion_figure
from bayesss.present.common.finding import SlowTable
from bayesss.present.common.loss import tail_note
from bayesss.present.common.numbers import count, percent, width
from bayesss.present.plan.answer import short_size, unit
from bayesss.present.questions.precision_words import WORDS, PrecisionWords
from bayesss.present.questions.real_precision import robustness_charts as robustness_charts
from bayesss.questions import Question
from bayesss.questions.precision import Precision, precision

CURVES_HEADING = "Precision by sample size"
ROBUSTNESS_HEADING = "What if the prior is wrong?"

_ALWAYS_SHOWN = ("acc", "alc")
RATIO_COLOURS = dict(
    zip(PAPER_RATIOS, (chart.GREEN, chart.BASELINE, chart.SKY, chart.PURPLE), strict=True)
)


def curves(plan: Plan) -> dict[str, Chart]:
    return {f"{question.name}_curve": _curve(plan, question) for question in _shown(plan)}


def tables(plan: Plan) -> dict[str, SlowTable]:
    by_ratio = SlowTable(
        f"{unit(plan.design).title()}s to test at each cost ratio",
        lambda: _ratio_table(plan),
        "In brackets: the chance that a survey of that size reaches both the width and the "
        "coverage. A ratio above 1 makes underestimating the costlier error.",
    )
    return {"ratios": by_ratio}


def compared(plan: Plan, asked: Collection[str]) -> list[Question]:
    return [each for each in _criteria(plan) if each.name in {*_ALWAYS_SHOWN, *asked}]


def _criteria(plan: Plan) -> list[Precision]:
    return [precision(plan.target).judged_by(criterion) for criterion in CRITERIA]


def _shown(plan: Plan) -> list[Precision]:
    """ACC and ALC, after the plan's own criterion if that is another."""
    usual = [each for each in _criteria(plan) if each.name in _ALWAYS_SHOWN]
    return usual if plan.question in usual else [precision(plan.target), *usual]


def _words(question: Precision) -> PrecisionWords:
    return WORDS[question.stated.criterion](question.stated)


def _curve(plan: Plan, question: Precision) -> Chart:
    """One criterion against n, for the plan's cost ratio beside the paper's."""
    words, found, ratio = _words(question), answer(plan), plan.loss.ratio
    sizes = size_grid(plan.design, horizon(plan))
    n = sizes[-1] if found.n is None else found.n
    if question.sawtooth:  # Its corners would leave the marked size off the curve.
        sizes = tuple(sorted({*sizes, n}))
    others = tuple(other for other in PAPER_RATIOS if other != ratio)
    *rest, own = question.values_by_ratio(plan.study, (*sizes, n), (*others, ratio))
    lines = [
        Curve(f"{other:g}", values[:-1], RATIO_COLOURS[other])
        for other, values in zip(others, rest, strict=True)
    ]
    lines.append(Curve(f"{ratio:.4g} (yours)", own[:-1], chart.PLAN, bold=True))
    levels_off = found.obstacle == "limit" and question == plan.question
    if levels_off:
        title = f"{words.quantity} levels off at {words.value(found.limit)}"
    else:
        title = f"{words.quantity} is {words.value(own[-1])} with {count(n, unit(plan.design))}"
    figure = criterion_figure(
        question.stated,
        plan.design,
        sizes,
        lines,
        chosen=None if found.n is None else (n, own[-1]),
        limit=found.limit if levels_off else None,
        legend_title="Cost ratio",
    )
    return Chart(title, figure, words.meaning())


def _ratio_table(plan: Plan) -> dict[str, list[str]]:
    """Each criterion's size at each cost ratio, with the chance of reaching the target."""
    columns = {}
    for question in _shown(plan):
        answers = sizes_by_ratio(plan.study, question.stated)
        columns[_words(question).name] = [
            short_size(found.n, found.obstacle)
            + ("" if found.assurance is None else f" ({found.assurance:.0%})")
            for found in answers.values()
        ]
    ratios = [f"{r:.4g} (yours)" if r == plan.loss.ratio else f"{r:g}" for r in answers]
    return {"Cost ratio": ratios} | columns


def at_size(plan: Plan, n: int) -> dict[str, list[str]]:
    """What each criterion comes to with `n` tests."""
    wide, sure = width(plan.target.length), percent(plan.target.coverage)
    return {
        "Measure": [
            f"Average coverage at a width of {wide}",
            f"Average width at {sure} coverage",
            "Chance of reaching both",
        ],
        "Value": [
            _words(each).value(criterion_curve(plan.study, each.stated, (n,))[0])
            for each in _criteria(plan)
        ],
    }


def note(plan: Plan) -> str:
    """Why the curves start so low, if constant loss parks the prior's interval in a tail."""
    if plan.loss.kind != "constant" or plan.loss.ratio == 1:
        return ""
    prior, length = plan.study.posterior(n=0, x=0), plan.target.length
    own, hpd = prior.interval(length=length), prior.interval(length=length, loss=Loss())
    why = tail_note(plan.loss, float(own.coverage), float(hpd.coverage))
    return why and f"With few samples {why}"
