"""A plan as the methods paragraph of a study protocol, and as lines of Python."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from bayesss import __version__
from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief, Statement
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Beta, Neutral
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import stated
from bayesss.present.common.numbers import count, percent
from bayesss.present.common.sizes import sample, unit
from bayesss.present.common.view import View
from bayesss.present.plan.answer import answer_view
from bayesss.present.questions.words import plan_words


def methods_view(plan: Plan) -> View:
    words, answer = plan_words(plan), answer_view(plan)
    n = plan.sample_size().n
    said = [
        f"The sample size was determined with bayesss {__version__}, {words.source}.",
        f"The prior for the {words.prevalence} was {_belief(plan.prior)}.",
        f"The test's sensitivity was {_belief(plan.sensitivity)};",
        f"its specificity was {_belief(plan.specificity)}.",
        *_rounds(plan),
        *_design(plan.design),
        f"We sought the smallest size at and above which {words.requirement()}.",
        f"This requires {sample(plan.design, n)}." if n else f"{answer.headline}.",
        words.reporting(),
        answer.text,
    ]
    return View("Methods paragraph for the protocol", " ".join(filter(None, said)))


def python_view(plan: Plan) -> View:
    """A script that leaves the plan's answer in `size`."""
    study, goal = plan.study, plan.question.stated
    changed = {"prior": study.prior, **_changed(study), plan.question.field: goal}
    if isinstance(study.prior, Neutral):  # It follows the pool size by itself.
        del changed["prior"]
    classes = sorted({"Plan", *_classes(changed.values())})
    lines = "".join(f"    {name}={_source(value)},\n" for name, value in changed.items())
    code = f"plan = Plan(\n{lines})\nsize = plan.sample_size()\nprint(size)"
    imports = f"from bayesss import {', '.join(classes)}"
    return View("The same result in Python", code=f"{imports}\n\n{code}")


def _classes(values: Iterable[object]) -> Iterator[str]:
    for value in filter(is_dataclass, values):
        yield type(value).__name__
        yield from _classes(_changed(value).values())


def _changed(record: Any) -> dict[str, object]:
    values = {member: getattr(record, member.name) for member in fields(record)}
    return {member.name: value for member, value in values.items() if value != member.default}


def _source(value: object) -> str:
    if not is_dataclass(value):
        return repr(value) if isinstance(value, str) else str(value)
    # The basis is spelled out even at its default: it says what the confidence means.
    stated = _changed(value) | ({"basis": value.basis} if isinstance(value, Decision) else {})
    arguments = ", ".join(f"{name}={_source(each)}" for name, each in stated.items())
    return f"{type(value).__name__}({arguments})"


def _belief(belief: Belief) -> str:
    known = distribution(belief)
    if not known.width:
        return f"fixed at {percent(known.low)}"
    said = stated(belief)[0].lower() + stated(belief)[1:]
    if isinstance(belief, Statement):
        return f"Beta({known.a:.5g}, {known.b:.5g}), from “{said}”"
    by_shapes = isinstance(belief, Beta) and not isinstance(belief, Neutral)
    return stated(belief) if by_shapes else said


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
            f"correlation of {design.icc:g} (a design effect of {design.effect:.4g}), each "
            "cluster's count was taken to be beta-binomial."
        )
    if herds := design.herds:
        size = f"herds of {count(herds.size, 'animal')}" if herds.size else "large herds"
        said.append(
            f"Sampling has two stages: herds, and then {count(herds.sampled, 'animal')} in each. "
            f"We assumed {size}. The stated sensitivity and specificity are those of one animal's "
            "test."
        )
    if design.population:
        said.append(
            f"{unit(design).title()}s will be drawn without replacement from a population of "
            f"{design.population:,}, whose own share of positives is the quantity estimated."
        )
    return said or ["Subjects were taken to be an independent random sample."]
