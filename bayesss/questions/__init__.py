"""What a survey is sized for: one module for each question, behind one protocol."""

from functools import lru_cache

from bayesss.inputs.target import Decision, Goal
from bayesss.questions.precision import Precision
from bayesss.questions.protocol import Question
from bayesss.questions.threshold import Threshold
from bayesss.study.results import SampleSize
from bayesss.study.study import Study

__all__ = ["Question", "question_of", "sample_size"]


def question_of(goal: Goal) -> Question:
    """The question that a user asks by stating `goal`."""
    return Threshold(goal) if isinstance(goal, Decision) else Precision(goal)


@lru_cache(maxsize=512)
def sample_size(study: Study, question: Question) -> SampleSize:
    """The question's answer, remembered: one page asks for it many times."""
    return question.sample_size(study)
