"""What a given sample allows."""

from functools import lru_cache

from bayesss.inputs.target import Target
from bayesss.questions import Question, question_of
from bayesss.study.study import Study


@lru_cache(maxsize=256)
def finest_resolution(study: Study, question: Question, n: int | None = None) -> float:
    return question.finest_resolution(study, n)


def narrowest_length(study: Study, target: Target, n: int | None = None) -> float:
    """The least length that meets the target's criterion at `n`, or in the limit."""
    return finest_resolution(study, question_of(target), n)
