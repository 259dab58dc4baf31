"""One finished survey in plain words."""

from dataclasses import replace

from bayesss.inputs.distributions import Neutral
from bayesss.inputs.loss import Loss
from bayesss.monitoring.analysis import Analysis
from bayesss.monitoring.conflict import Conflict
from bayesss.planning.plan import Plan, Use
from bayesss.present.common.chart import GREEN
from bayesss.present.common.herds import herd_details
from bayesss.present.common.numbers import count, percent, span
from bayesss.present.common.sizes import result, unit
from bayesss.present.common.view import View
from bayesss.present.questions.words import plan_words

ALONE, ALONE_COLOUR = "Data alone", GREEN
ALONE_MEANING = (
    "“Data alone” keeps the plan's test and design, and leaves out its prior, its loss and any "
    "earlier round."
)
INVITATION = (
    "Enter how many were tested and how many were positive. You get the true prevalence under "
    "the plan in the sidebar, and the size of the next round."
)
USE_NAMES: dict[Use, str] = {"forecast": "As a forecast", "evidence": "As evidence"}


def use_meaning(plan: Plan, use: Use) -> str:
    if use == "evidence":
        return (
            "The last result is counted again with the next round's data. That assumes the same "
            "test and the same prevalence in both rounds: a real change is partly hidden. "
            f"A weight below 100% discounts the old data. {plan_words(plan).on_evidence()}"
        ).strip()
    ignored = "expect" in plan.question.ignores
    role = "does not change the size" if ignored else "only says which outcomes to plan for"
    return f"The last result {role}. The next round answers the plan's question on its own data."


def result_view(plan: Plan, analysis: Analysis) -> View:
    words, warnings = plan_words(plan), result_warnings(plan, analysis)
    estimate = f"True {words.prevalence}: about {percent(analysis.estimate)}"
    interval, (verdict, *more) = result_sentence(plan, analysis), result_details(plan, analysis)
    if headline := words.verdict_headline(analysis):
        return View(headline, verdict, [f"{estimate}. {interval}", *more], warnings)
    return View(estimate, interval, [verdict, *more], warnings)


def result_sentence(plan: Plan, analysis: Analysis) -> str:
    survey, prevalence = analysis.survey, plan_words(plan).prevalence
    least = "at least " if plan.design.population else ""  # Whole counts cannot hit it exactly.
    said = (
        f"It lies from {span(analysis.lower, analysis.upper)} with {least}"
        f"{percent(plan.target.coverage)} probability. The apparent {prevalence} is "
        f"{percent(analysis.apparent)}: {survey.x:,} of {count(survey.n, unit(plan.design))} "
        "tested positive."
    )
    if alone := analysis.alone:
        said += " " + alone_sentence(plan, alone.estimate, alone.lower, alone.upper)
    return said


def alone_sentence(plan: Plan, estimate: float, lower: float, upper: float) -> str:
    """The reading from the data alone, and what of the plan it does without."""
    opinions = {
        "prior": plan.study.prior != Neutral(b=plan.design.pool_size),
        "loss": plan.loss != Loss(),
        "earlier round": plan.earlier,
    }
    without = " or ".join(name for name, stated in opinions.items() if stated)
    return (
        f"From the data alone, without the plan's {without}: about {percent(estimate)}, "
        f"from {span(lower, upper)}."
    )


def result_details(plan: Plan, analysis: Analysis) -> list[str]:
    """Whether the plan's question was answered, and what else went into the estimate."""
    said = [plan_words(plan).verdict_sentence(analysis), *herd_details(plan)]
    if plan.loss.ratio != 1:
        lean, error = ("high", "under") if plan.loss.ratio > 1 else ("low", "over")
        said.append(f"The estimate leans {lean}, since {error}estimating costs more.")
    if earlier := plan.earlier:
        said.append(
            f"It includes the plan's earlier survey ({earlier.x:,} of {earlier.n:,}, "
            f"weight {percent(earlier.weight)})."
        )
    return said


def result_warnings(plan: Plan, analysis: Analysis) -> list[str]:
    said = [conflict_sentence(conflict) for conflict in analysis.conflicts]
    if plan.earlier and replace(plan.earlier, weight=1) == analysis.survey:
        said.append(
            "The plan's earlier survey has these same counts. If it is the same survey, it is "
            "counted twice: switch it off in the sidebar under Last round."
        )
    return said


def conflict_sentence(conflict: Conflict) -> str:
    chance = percent(max(conflict.chance, 1e-9))  # Never a flat 0%, which is only underflow.
    return {
        "specificity": "Fewer positives than false positives alone would give: even with no true "
        f"case, the chance of so few is {chance}. The stated specificity may be too low, which "
        "pulls the estimate towards 0.",
        "sensitivity": "More positives than this test would find: even if everyone were a true "
        f"case, the chance of so many is {chance}. The stated sensitivity may be too low, which "
        "pushes the estimate up.",
        "prior": f"Conflicts with the prior, which gave so extreme a result a {chance} chance. "
        "Try a vaguer prior.",
        "earlier": f"The earlier survey and the prior gave so extreme a result a {chance} chance. "
        "The prevalence may have moved: lower that survey's weight, or use it as a forecast.",
    }[conflict.cause]


def tests_saved(plan: Plan, number: int) -> str:
    return count(number, result(plan.design)) if number > 0 else "nothing"
