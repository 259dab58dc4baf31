"""A belief in another form, so that changing the form starts from about the same curve."""

from typing import Any

from bayesss.inputs.beliefs import Belief, Counts, MostLikely, PlausibleRange, resolve
from bayesss.inputs.distributions import Beta, Distribution, Neutral, Pert, Uniform, as_distribution
from bayesss.inputs.ranges import SHAPE, InputError

# Where a perfect test starts once it is allowed to err.
_GOOD_TEST = 0.95


def distribution(belief: Belief) -> Distribution:
    return as_distribution("belief", resolve(belief))


def in_form(belief: Belief, form: type[Any]) -> Belief:
    """About `belief`, as an instance of `form` with round numbers."""
    if type(belief) is form:
        return belief
    if isinstance(belief, Neutral) and form is Beta:
        return Beta(belief.a, belief.b)
    if form is Neutral:
        return Neutral()
    try:
        return _fitted(distribution(belief if form is float else imperfect(belief)), form)
    except InputError:  # Too vague or too sharp to be said that way.
        return _fitted(Beta(2, 10) if distribution(belief).mean() <= 0.5 else Beta(10, 2), form)


def round_mean(belief: Belief) -> float:
    return _tidy(distribution(belief).mean())


def imperfect(accuracy: Belief) -> Belief:
    return _GOOD_TEST if accuracy == 1 else accuracy


def as_if_validated(accuracy: float, samples: int) -> Beta:
    """The doubt left about an `accuracy` inside (0, 1) by `samples`, or enough to see one error."""
    strength = min(max(samples, 1 / min(accuracy, 1 - accuracy)), SHAPE.high)
    return Beta(max(accuracy * strength, 1), max((1 - accuracy) * strength, 1))


def _fitted(source: Distribution, form: type[Any]) -> Belief:
    if form is float:
        return round_mean(source)
    mean = source.mean()
    if not source.width:
        source = as_if_validated(min(max(mean, 1e-4), 1 - 1e-4), 100)
        mean = source.mean()
    strength = mean * (1 - mean) / source.std() ** 2 - 1
    a, b = mean * strength, (1 - mean) * strength
    mode = _tidy(min(max((a - 1) / (strength - 2), 0), 1) if strength > 2.01 else mean)

    def quantile(probability: float) -> float:
        return _tidy(float(source.ppf(probability)))

    if form is Beta:
        return Beta(float(f"{a:.3g}"), float(f"{b:.3g}"))
    if form is Counts:
        correct = max(round(a - 1), 0)
        return Counts(correct, correct + max(round(b - 1), 0))
    if form is MostLikely:
        if mode < 0.5:
            return MostLikely(mode, "below", quantile(0.95))
        return MostLikely(mode, "above", quantile(0.05))
    if form is Pert:
        return Pert(min(quantile(0.001), mode), mode, max(quantile(0.999), mode))
    if form is Uniform:
        return Uniform(quantile(0.05), quantile(0.95))
    return PlausibleRange(quantile(0.025), quantile(0.975))


def _tidy(proportion: float) -> float:
    """Rounded to two digits of its distance from 0 or from 1."""
    tail = round(float(f"{min(proportion, 1 - proportion):.2g}"), 6)
    return tail if proportion <= 0.5 else round(1 - tail, 6)
