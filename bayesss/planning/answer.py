"""The sample size of a plan, and how likely a survey of that size is to deliver."""

from dataclasses import dataclass
from functools import lru_cache

from bayesss.planning.plan import Plan
from bayesss.questions import Question, sample_size
from bayesss.study.results import SampleSize
from bayesss.study.study import Study


@dataclass(frozen=True)
class Answer(SampleSize):
    """A size, and the `assurance` that one survey of that size delivers what is asked."""

    assurance: float | None


def answer(plan: Plan) -> Answer:
    return study_answer(plan.study, plan.question)


@lru_cache(maxsize=512)
def study_answer(study: Study, question: Question) -> Answer:
    size = sample_size(study, question)
    chance = None if size.n is None else question.chance_of_success(study, size.n)
    return Answer(size.n, size.achieved, size.limit, size.obstacle, chance)
