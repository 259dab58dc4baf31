"""What a survey is sized for: one module for each question, behind one protocol."""

from bayesss.inputs.target import Decision, Goal
from bayesss.questions.precision import precision
from bayesss.questions.protocol import Question
from bayesss.questions.threshold import Threshold

__all__ = ["Question", "question_of"]


def question_of(goal: Goal) -> Question:
    """The question that a user asks by stating `goal`."""
    return Threshold(goal) if isinstance(goal, Decision) else precision(goal)
