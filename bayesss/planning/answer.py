"""The sample size of a plan, and how likely a survey of that size is to deliver."""

from dataclasses import dataclass
from functools import lru_cache

from bayesss.planning.plan import Plan
from bayesss.study.results import SampleSize


@dataclass(frozen=True)
class Answer(SampleSize):
    """A size, and the `assurance` that one survey of that size delivers what is asked."""

    assurance: float | None


@lru_cache(maxsize=512)
def answer(plan: Plan) -> Answer:
    size = plan.sample_size()
    chance = None if size.n is None else plan.question.chance_of_success(plan.study, size.n)
    return Answer(size.n, size.achieved, size.limit, size.obstacle, chance)


def study_answer(study, target):  # type: ignore[no-untyped-def]
    fields = {name: getattr(study, name) for name in study.__dataclass_fields__}
    return answer(Plan(**fields, target=target))
