"""What would help, in words."""

from bayesss.planning.advice import Remedy, advice
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import stated
from bayesss.present.common.numbers import count
from bayesss.present.common.sizes import OBSTACLES, sample
from bayesss.present.common.view import Advice, Offer
from bayesss.present.questions.words import plan_words

_CULPRITS = {
    "sensitivity": "the sensitivity: how many true positives the test finds",
    "specificity": "the specificity: how many true negatives the test clears",
    "both": "the test: its sensitivity and specificity both matter",
}
_ASSUMPTION = (
    "The validation counts assume that the new samples bear out the present average sensitivity "
    "and specificity, and that they resemble the survey's subjects. A stated range counts as a "
    "validation study that leaves the same doubt."
)


def remedies(plan: Plan) -> Advice | None:
    """What stands in the way, what to do, and the sample that is then enough."""
    if (advised := advice(plan)) is None:
        return None
    utmost = OBSTACLES[plan.sample_size().obstacle or "limit"].utmost
    said = (
        f"{utmost}, the best that can be had is {plan_words(plan).resolution(advised.narrowest)}."
    )
    if advised.culprit and advised.known_n is not None:
        said = (
            f"The main cause is doubt about {_CULPRITS[advised.culprit]}. Without any doubt, "
            f"{sample(plan.design, advised.known_n)} would do. {said}"
        )
    found = [*advised.validations, *([advised.wider] if advised.wider else [])]
    offers = [Offer(_action(remedy), remedy.plan, _effect(plan, remedy)) for remedy in found]
    return Advice(said, offers, _ASSUMPTION if advised.validations else "")


def _effect(plan: Plan, remedy: Remedy) -> str:
    """The size that follows, and the values of the test that give it."""
    entries = [
        f"the {name} as {stated(getattr(remedy.plan, name))}"
        for name in ("sensitivity", "specificity")
        if getattr(remedy.plan, name) != getattr(plan, name)
    ]
    then = f"Then test {sample(remedy.plan.design, remedy.n)}."
    return f"{then} Enter {' and '.join(entries)}." if entries else then


def _action(remedy: Remedy) -> str:
    samples = [
        f"{count(number)} more known {status}"
        for number, status in [(remedy.positives, "positives"), (remedy.negatives, "negatives")]
        if number
    ]
    if not samples:
        return f"Accept {plan_words(remedy.plan).resolution(remedy.plan.question.resolution)}"
    return f"Validate the test on about {' and '.join(samples)}"
