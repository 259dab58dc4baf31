"""What would help when a target is out of reach, or doubt about the test drives the size."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief, Counts
from bayesss.inputs.distributions import Beta
from bayesss.inputs.ranges import SHAPE
from bayesss.planning.curves import finest_resolution
from bayesss.planning.plan import Plan
from bayesss.planning.steps import with_known_test
from bayesss.questions.resolution import surplus

Culprit = Literal["sensitivity", "specificity", "both"]

# Doubt about the test drives the size once it multiplies it by this much.
_DRIVING = 1.5
_ROUND_COUNTS = [m * 10**e for e in range(5) for m in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)]


@dataclass(frozen=True)
class Remedy:
    """A changed plan and its size. The counts are further samples of known status."""

    plan: Plan
    n: int
    positives: int = 0
    negatives: int = 0


@dataclass(frozen=True)
class Advice:
    """`narrowest` is the finest resolution, `known_n` the size for an exactly known test."""

    narrowest: float
    known_n: int | None
    culprit: Culprit | None
    wider: Remedy | None
    validations: tuple[Remedy, ...]


@lru_cache(maxsize=64)
def advice(plan: Plan) -> Advice | None:
    """None where the target is within reach and doubt about the test adds little."""
    found, known_n = plan.sample_size(), with_known_test(plan).sample_size().n
    if found.n is not None and (known_n is None or found.n <= _DRIVING * known_n):
        return None
    largest = None if found.obstacle in (None, "limit") else plan.design.largest_size
    narrowest = finest_resolution(plan.study, plan.question, largest)
    wider = _wider(plan, narrowest) if found.n is None else None
    if known_n is None:
        return Advice(narrowest, None, None, wider, ())
    # The known-test size itself would take endless validation, so aim part of the way.
    aim = min(2 * known_n, (known_n + (found.n or 3 * known_n)) // 2)
    aim = min(aim, plan.design.largest_size)
    validations = _validations(plan, aim)
    return Advice(narrowest, known_n, _culprit(plan, validations), wider, validations)


def validated(belief: Belief, more: int) -> Belief:
    """The belief after `more` samples of known status that bear out its mean.

    It counts as the Beta with its mean and variance, which is itself if it is a Beta. The result
    is put so that it can be typed: as a study's counts, or else as round shapes.
    """
    known = distribution(belief)
    if not (more and known.width):
        return belief
    mean = known.mean()
    strength = mean * (1 - mean) / known.std() ** 2 - 1 + more
    strength = min(strength, SHAPE.high)
    a, b = mean * strength, (1 - mean) * strength
    if min(a, b) >= 1:
        return Counts(round(a - 1), round(strength - 2))
    return Beta(*(max(float(f"{shape:.4g}"), SHAPE.low) for shape in (a, b)))


def _wider(plan: Plan, narrowest: float) -> Remedy | None:
    """A round resolution far enough from the narrowest for the size to be practical."""
    question = plan.question
    roomy = 1.2 * max(narrowest, question.resolution)
    decimals = 1 - math.floor(math.log10(roomy))
    resolution = min(math.ceil(roomy * 10**decimals) / 10**decimals, question.resolutions.high)
    wider = plan.asking(question.at_resolution(resolution))
    n = wider.sample_size().n
    return None if n is None else Remedy(wider, n)


def _culprit(plan: Plan, validations: tuple[Remedy, ...]) -> Culprit:
    """What the smallest validation that would do has to pin down."""
    sensitivity, specificity = _uncertain(plan)
    if validations:
        sensitivity, specificity = validations[0].positives > 0, validations[0].negatives > 0
    if sensitivity and specificity:
        return "both"
    return "sensitivity" if sensitivity else "specificity"


def _uncertain(plan: Plan) -> tuple[bool, bool]:
    return distribution(plan.sensitivity).width > 0, distribution(plan.specificity).width > 0


def _validations(plan: Plan, aim: int) -> tuple[Remedy, ...]:
    """Known positives, known negatives, and as many of each where that takes fewer in all."""
    positives, negatives = _uncertain(plan)
    single = [
        remedy
        for uncertain, shares in [(positives, (1, 0)), (negatives, (0, 1))]
        if uncertain and (remedy := _validation(plan, aim, *shares, fewer_than=math.inf))
    ]
    fewest = min((one.positives + one.negatives for one in single), default=math.inf)
    both = _validation(plan, aim, 1, 1, fewer_than=fewest / 2) if positives and negatives else None
    found = [*single, both] if both else single
    return tuple(sorted(found, key=lambda remedy: remedy.positives + remedy.negatives))


def _validation(
    plan: Plan, aim: int, positives: int, negatives: int, fewer_than: float
) -> Remedy | None:
    """The least round multiple of these counts with which `aim` tests meet the target."""

    def after(multiple: int) -> Plan:
        return replace(
            plan,
            sensitivity=validated(plan.sensitivity, multiple * positives),
            specificity=validated(plan.specificity, multiple * negatives),
        )

    def suffices(multiple: int) -> bool:
        return surplus(after(multiple).study, plan.question, aim) >= 0

    counts = [count for count in _ROUND_COUNTS if count < fewer_than]
    if not counts or not suffices(counts[-1]):
        return None
    multiple = counts[bisect_left(counts, True, hi=len(counts) - 1, key=suffices)]
    n = after(multiple).sample_size().n
    if n is None:
        return None
    return Remedy(after(multiple), n, multiple * positives, multiple * negatives)
