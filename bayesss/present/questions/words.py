"""Who speaks for each question."""

from typing import Any

from bayesss.planning.plan import Plan
from bayesss.present.questions.base import Words
from bayesss.present.questions.precision_words import CRITERION_WORDS
from bayesss.present.questions.threshold_words import ThresholdWords

# By the question's `name`.
WORDS: dict[str, type[Words[Any]]] = dict([*CRITERION_WORDS.items(), ("power", ThresholdWords)])


def plan_words(plan: Plan) -> Words[Any]:
    return WORDS[plan.question.name](plan, plan.question)
