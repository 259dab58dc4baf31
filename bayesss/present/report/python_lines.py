"""The lines of Python that reproduce a plan's answer."""

import re
from dataclasses import asdict, fields

from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.inputs.distributions import Beta, Distribution, Neutral
from bayesss.inputs.loss import Loss
from bayesss.planning.plan import Plan
from bayesss.study.study import Study


def python_lines(plan: Plan) -> str:
    """A script that leaves the answer in `size`."""
    question = plan.question
    stated = {member.name: getattr(plan, member.name) for member in fields(Study)}
    unstated = {member.name: member.default for member in fields(Study)} | {
        "prior": Neutral(b=plan.design.pool_size)
    }
    arguments = "".join(
        f"    {name}={_source(value)},\n"
        for name, value in stated.items()
        if value != unstated[name]
    )
    goal = _keywords(question.stated, *asdict(question.stated))
    arguments += f"    {question.field}={type(question.stated).__name__}({goal}),\n"
    classes = sorted({"Plan", *re.findall(r"=([A-Z][a-z]+)[(.]", arguments)})
    return (
        f"from bayesss import {', '.join(classes)}\n\n"
        f"plan = Plan(\n{arguments})\nsize = plan.sample_size()\nprint(size)"
    )


def _source(value: object) -> str:
    match value:
        case MostLikely(mode, side, bound):
            rest = f"{side}={_source(bound)}, {_keywords(value, 'confidence')}"
            return f"Beta.from_mode({_source(mode)}, {rest})"
        case PlausibleRange(low, high):
            ends = f"{_source(low)}, {_source(high)}"
            return f"Beta.from_range({ends}, {_keywords(value, 'probability')})"
        case Counts(correct, total):
            return f"Beta.from_counts({_source(correct)}, {_source(total)})"
        case Neutral(a, b):
            return _source(Beta(a, b))
        case Loss(kind):
            return f'Loss("{kind}", {_keywords(value, "ratio")})'
        case str():
            return f'"{value}"'
        case int() | float():
            return str(value).removesuffix(".0")
    members = fields(value)  # type: ignore[arg-type]
    if isinstance(value, Distribution):
        arguments = ", ".join(_source(getattr(value, member.name)) for member in members)
    else:
        changed = [m.name for m in members if getattr(value, m.name) != m.default]
        arguments = _keywords(value, *changed)
    return f"{type(value).__name__}({arguments})"


def _keywords(record: object, *names: str) -> str:
    return ", ".join(f"{name}={_source(getattr(record, name))}" for name in names)
