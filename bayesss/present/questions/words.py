"""What must be said of a question, and who says it for each."""

from collections.abc import Callable
from typing import Any, Protocol

from bayesss.inputs.target import Goal
from bayesss.planning.answer import Answer
from bayesss.planning.plan import Plan
from bayesss.present.questions.precision_words import WORDS
from bayesss.present.questions.threshold_words import ThresholdWords
from bayesss.questions import question_of
from bayesss.questions.threshold import Threshold
from bayesss.study.posterior import Posterior


class Words(Protocol):
    """All text is plain.

    quantity, best, fixes
        The criterion as an axis names it, its best value, and what it depends on.
    is_width
        Whether it is a width, which falls as n grows. If not, it is a chance.
    source
        How a protocol credits the method.
    classical_flaw, bayesian_step
        What the classical formula leaves out, and the first step away from it.
    """

    quantity: str
    best: str
    fixes: str
    is_width: bool
    source: str
    classical_flaw: str
    bayesian_step: str

    def value(self, value: float) -> str:
        """A value of the criterion, in its unit."""

    def resolution(self, resolution: float) -> str:
        """Such as "a width of 10 points (±5)"."""

    def outcome(self, value: float) -> str:
        """The clause that says that the criterion has `value`."""

    def without_testing(self, value: float) -> str:
        """The same clause, where the goal is met with no test."""

    def sentence(self, plan: Plan, answer: Answer) -> str:
        """What a size of at least 1 buys."""

    def details(self, answer: Answer) -> list[str]:
        """What qualifies that sentence."""

    def cluster_caveats(self, plan: Plan, n: int) -> list[str]:
        """Where dividing by the design effect is least exact."""

    def assumptions(self, plan: Plan) -> dict[str, str]:
        """The question as rows of a table. Each question has the same rows."""

    def method(self, plan: Plan) -> list[str]:
        """For a protocol: how the result will be read, and what the size must achieve."""

    def delivers(self, plan: Plan, answer: Answer) -> str:
        """For a protocol: what follows "This requires 211 subjects"."""

    def classical_basis(self, prevalence: float) -> str:
        """What the classical size is."""

    def misreading(self, plan: Plan, naive: Posterior, sound: Posterior) -> str:
        """The clause on a result that is read as if the test were perfect."""

    def json_entries(self, plan: Plan) -> dict[str, Any]:
        """What `bayesss plan --json` prints for this question only."""


_WORDS: dict[str, Callable[[Any], Words]] = dict([*WORDS.items(), (Threshold.name, ThresholdWords)])


def words_for(goal: Goal) -> Words:
    return _WORDS[question_of(goal).name](goal)


def plan_words(plan: Plan) -> Words:
    return words_for(plan.question.stated)
