"""What would help, in words."""

from bayesss.planning.advice import Advice, Remedy
from bayesss.planning.answer import answer
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count
from bayesss.present.plan.answer import sample
from bayesss.present.questions.words import plan_words

_CULPRITS = {
    "sensitivity": "The main cause is doubt about the sensitivity: how many true positives the "
    "test finds.",
    "specificity": "The main cause is doubt about the specificity: how many true negatives the "
    "test clears.",
    "both": "The cause is doubt about the test: its sensitivity and specificity both matter.",
}
_ASSUMPTION = (
    "The validation counts assume that the new samples bear out the present average sensitivity "
    "and specificity, and that they resemble the survey's subjects. A stated range counts as a "
    "validation study that leaves the same doubt."
)


def diagnosis(plan: Plan, advice: Advice) -> str:
    """The most that can be asked, and what stands in the way."""
    effort = {
        "maximum": "With the largest sample that this planner covers",
        "population": "With the whole population tested",
    }.get(answer(plan).obstacle or "", "However many are tested")
    best = plan_words(plan).resolution(advice.narrowest)
    said = [f"{effort}, the best that can be had is {best}."]
    if advice.culprit and advice.known_n is not None:
        said += [
            _CULPRITS[advice.culprit],
            f"If the test's accuracy were known exactly, {sample(plan.design, advice.known_n)} "
            "would do.",
        ]
    # Where the target is within reach, the cause matters more than the limit.
    return " ".join(said if answer(plan).n is None else [*said[1:], said[0]])


def remedies(advice: Advice) -> dict[str, list[str]]:
    """A table of what to do and the sample that is then enough."""
    options = [*advice.validations, *([advice.wider] if advice.wider else [])]
    return {
        "Do one of these": [_action(remedy) for remedy in options],
        "Then test": [sample(remedy.plan.design, remedy.n) for remedy in options],
    }


def assumption(advice: Advice) -> str:
    return _ASSUMPTION if advice.validations else ""


def _action(remedy: Remedy) -> str:
    samples = [
        f"{count(number)} more known {status}"
        for number, status in [(remedy.positives, "positives"), (remedy.negatives, "negatives")]
        if number
    ]
    if not samples:
        return f"Accept {plan_words(remedy.plan).resolution(remedy.plan.question.resolution)}"
    return f"Validate the test on about {' and '.join(samples)}"
