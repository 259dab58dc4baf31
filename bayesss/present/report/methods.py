"""A plan as the methods paragraph of a study protocol."""

from bayesss import __version__
from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief, Statement
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Beta, Neutral
from bayesss.inputs.survey import Survey
from bayesss.planning.answer import answer
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import stated
from bayesss.present.common.numbers import count, percent
from bayesss.present.plan.answer import collection, met_by_default, sample, unit
from bayesss.present.questions.words import plan_words


def methods_paragraph(plan: Plan) -> str:
    words = plan_words(plan)
    said = [
        f"The sample size was determined with bayesss {__version__}, {words.source}.",
        f"The prior for the prevalence was {_belief(plan.prior)}.",
        _test(plan),
        *_rounds(plan),
        *_design(plan.design),
        *words.method(plan),
        *_result(plan),
    ]
    return " ".join(said)


def _belief(belief: Belief) -> str:
    known = distribution(belief)
    if not known.width:
        return f"fixed at {percent(known.low)}"
    if isinstance(belief, Statement):
        return f"Beta({known.a:.5g}, {known.b:.5g}), from “{_lowered(stated(belief))}”"
    by_shapes = isinstance(belief, Beta) and not isinstance(belief, Neutral)
    return stated(belief) if by_shapes else _lowered(stated(belief))


def _test(plan: Plan) -> str:
    if distribution(plan.sensitivity).low == distribution(plan.specificity).low == 1:
        return "The diagnostic test was taken to be perfect."
    return (
        f"The test's sensitivity was {_belief(plan.sensitivity)}; "
        f"its specificity was {_belief(plan.specificity)}."
    )


def _rounds(plan: Plan) -> list[str]:
    said = []
    if plan.earlier:
        said.append(
            f"An earlier survey with the same test ({stated(plan.earlier)}) was counted as "
            "evidence on the same prevalence."
        )
    if plan.expect is not None and "expect" not in plan.question.ignores:
        expect = plan.expect
        forecast = stated(expect) if isinstance(expect, Survey) else _belief(expect)
        said.append(
            f"The possible results were weighted by a forecast ({forecast}), which does not "
            "enter the analysis."
        )
    return said


def _design(design: Design) -> list[str]:
    said = []
    if design.pool_size > 1:
        said.append(
            f"Samples will be tested in pools of {design.pool_size:,}; the sensitivity and "
            "specificity are those of a pool."
        )
    if design.cluster_size > 1:
        said.append(
            f"With clusters of {count(design.cluster_size, unit(design))} and an intracluster "
            f"correlation of {design.icc:g}, counts were divided by a design effect of "
            f"{design.effect:.4g}, which is an approximation."
        )
    if design.population:
        said.append(
            f"Subjects will be drawn without replacement from a population of "
            f"{design.population:,}, whose own share of positives is the quantity estimated."
        )
    return said or ["Subjects were taken to be an independent random sample."]


def _result(plan: Plan) -> list[str]:
    found, design, words = answer(plan), plan.design, plan_words(plan)
    if found.n is None:
        reason, best = {
            "limit": ("No sample size meets this criterion", found.limit),
            "maximum": ("This takes more tests than the software covers", found.achieved),
            "population": ("Even a census does not meet this criterion", found.achieved),
        }[found.obstacle or "limit"]
        return [f"{reason}: the best value attainable is {words.value(best)}."]
    if met_by_default(plan):
        return ["The neutral prior alone meets this criterion, so it sets no usable size."]
    if found.n == 0:
        return ["The existing knowledge meets this criterion without any new sample."]
    said = [f"This requires {sample(design, found.n)}, {words.delivers(plan, found)}."]
    if design.dropout:
        said.append(
            f"To allow for {percent(design.dropout)} without a result, "
            f"{collection(design, found.n)} are to be collected."
        )
    return said


def _lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
