"""How to test each herd: how many reactors flag it, and how many animals in herds of each size."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bayesss.inputs.design import TYPICAL_WITHIN, Herds
from bayesss.inputs.ranges import REACTORS, SAMPLED, InputError
from bayesss.planning.groupings import retested, uses_old_counts
from bayesss.planning.options import Option, fewest, option
from bayesss.planning.plan import Plan
from bayesss.planning.steps import classical, known_exactly
from bayesss.study.results import HerdAccuracy
from bayesss.study.study import Study

# False positives sink a survey once they multiply its size by this much.
_SINKING = 2
# The largest herd of each row of the lookup table.
_BANDS = (10, 20, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)
# The need peaks at each size after which one more animal counts as infected, and the peaks rise
# with the size. So many of a row's last ones are tried.
_PEAKS = 20


class HerdSample(NamedTuple):
    """In herds of `smallest` to `largest` animals test `sampled`, or all if there are fewer.

    `sensitivity` and `specificity` are the least that such a herd then has.
    """

    smallest: int
    largest: int | None
    sampled: int
    sensitivity: float
    specificity: float


def _classical_size(plan: Plan, accuracy: HerdAccuracy) -> float:
    """A quick guide to what an accuracy is worth for the plan's question."""
    if sum(accuracy) <= 1 + 1e-9:
        return math.inf
    return plan.question.classical_size(classical(plan).prevalence, *accuracy)


def sunk_by_false_positives(plan: Plan) -> bool:
    own = plan.herd_accuracy()
    if plan.design.herds is None or own.specificity == 1:
        return False
    without = _classical_size(plan, own._replace(specificity=1.0))
    return _classical_size(plan, own) > _SINKING * without


@lru_cache(maxsize=64)
def more_reactors(plan: Plan) -> Option | None:
    """The plan with the higher number of reactors that needs fewest herds, if any needs fewer."""
    herds = plan.design.herds
    if herds is None or plan.herd_accuracy().specificity == 1 or uses_old_counts(plan):
        return None
    higher = range(herds.reactors + 1, min(herds.sampled, int(REACTORS.high)) + 1)
    known = Study(
        sensitivity=known_exactly(plan.sensitivity), specificity=known_exactly(plan.specificity)
    )
    guide = {
        each: _classical_size(plan, known.herd_accuracy(replace(herds, reactors=each)))
        for each in higher
    }
    # The guide ignores doubt about the test and whole cutoffs, so its best few are tried.
    likely = sorted(sorted(higher, key=guide.__getitem__)[:3])
    tried = [option(other) for each in likely if (other := retested(plan, reactors=each))]
    own = option(plan)
    best = fewest([own, *tried])
    return None if best is own else best


def counting_herds(plan: Plan) -> Plan | None:
    """The plan with each cluster as a herd. Its old counts, being of animals, are dropped."""
    herds = Herds(sampled=plan.design.cluster_size, within=TYPICAL_WITHIN)
    design = replace(plan.design, cluster_size=1, icc=None, pool_size=1, herds=herds)
    try:
        return replace(plan, design=design, expect=None, earlier=None)
    except InputError:  # Every herd would be flagged.
        return None


@lru_cache(maxsize=64)
def animals_to_test(plan: Plan) -> tuple[HerdSample, ...]:
    """For herds of each size, the fewest animals that give the plan's herd sensitivity.

    Parameters
    ----------
    plan : Plan
        With herds as the unit.

    Returns
    -------
    tuple of HerdSample
        By herd size. A small herd can fall short of that sensitivity even if all of it is tested.

    Examples
    --------
    >>> from bayesss import Design
    >>> rows = animals_to_test(Plan(design=Design(herds=Herds(sampled=29, within=0.1))))
    >>> [(row.smallest, row.largest, row.sampled) for row in (rows[0], rows[4], rows[-1])]
    [(1, 10, 10), (41, 50, 22), (1001, None, 29)]
    """
    herds = plan.design.herds
    if herds is None:
        raise InputError("herds", "herds must be set in the plan's design.")
    tops = [top for top in _BANDS if top >= herds.reactors]
    lows = [herds.reactors, *(top + 1 for top in tops)]
    return tuple(_row(plan, herds, *band) for band in zip(lows, [*tops, None], strict=True))


def _row(plan: Plan, herds: Herds, smallest: int, largest: int | None) -> HerdSample:
    wanted, most = plan.herd_accuracy().sensitivity - 1e-12, largest or int(SAMPLED.high)
    sizes: Sequence[int | None] = [None]
    if largest:
        infected = range(1, replace(herds, sampled=herds.reactors, size=largest).infected)
        peaks = (math.floor(round(each / herds.within, 8)) for each in infected[-_PEAKS:])
        sizes = sorted({smallest, largest, *(at for at in peaks if at >= smallest)})[::-1]

    def accuracy(size: int | None, sampled: int) -> HerdAccuracy:
        return plan.herd_accuracy(replace(herds, sampled=min(sampled, size or most), size=size))

    def needed(size: int | None, least: int) -> int:
        if accuracy(size, least).sensitivity >= wanted:
            return least
        tried = range(least, max(size or most, least))
        return least + bisect_left(tried, wanted, key=lambda k: accuracy(size, k).sensitivity)

    sampled = herds.reactors
    for size in sizes:
        sampled = needed(size, sampled)
    least = map(min, zip(*(accuracy(size, sampled) for size in sizes), strict=True))
    return HerdSample(smallest, largest, sampled, *least)
