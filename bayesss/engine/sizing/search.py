"""The one search for the smallest size from which on a criterion stays met.

It probes a ladder of sizes, finds the last failure, and then closes every gap above it that
could hide another. Many searches share each round of probes.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple


class Probe(NamedTuple):
    """A criterion at one size.

    `margin` is smooth, nearly linear in the size, and not above 0 where the criterion fails.
    Between two probes of one `tooth` the criterion is smooth too.
    """

    size: int
    value: float
    met: bool
    margin: float
    tooth: float


@dataclass(frozen=True)
class Search:
    """Below a margin of `ripple`, small jumps may undo a success. Sizes within the share
    `resolution` of each other are not told apart."""

    guess: float
    largest: int
    resolution: float
    ripple: float


# Multiples of the guess to begin with, and of the highest failure to go on with.
_LADDER = (0.4, 0.8, 1.25, 2.2)
_CLIMB = (2, 4, 8, 16)
# Neighbouring successes may differ by this factor. A criterion that dips does so more slowly.
_WIDEST_STEP = 2.3
# A round costs about as much as seven more sizes in it, so gaps are cut into eight at once.
_PIECES = 8
# The highest failure ends the search below it, so doubtful sizes are not all probed at once.
_MOST_PER_ROUND = 24
# A margin this large is safe even if it has stopped growing.
_SAFE_MARGIN = 3


def find_sizes(
    searches: Sequence[Search], probe: Callable[[list[int], list[int]], list[Probe]]
) -> list[Probe]:
    """Each search's answer, or its failed probe at the largest size.

    `probe(searches, sizes)` takes pairs of a search's index and a size.
    """
    running = {index: _run(search) for index, search in enumerate(searches)}
    wanted = {index: next(run) for index, run in running.items()}
    answers = {}
    while wanted:
        owners = [index for index, sizes in wanted.items() for _ in sizes]
        probes = iter(probe(owners, [size for sizes in wanted.values() for size in sizes]))
        asked, wanted = wanted, {}
        for index, sizes in asked.items():
            try:
                wanted[index] = running[index].send([next(probes) for _ in sizes])
            except StopIteration as finished:
                answers[index] = finished.value
    return [answers[index] for index in running]


def _run(search: Search) -> Generator[list[int], list[Probe], Probe]:
    """Yields the sizes to probe, and is sent their probes. It ends when it wants no new size."""
    probes: list[Probe] = []
    wanted = [search.guess * factor for factor in _LADDER]
    bracket = float("inf")
    while True:
        sizes = {min(round(size), search.largest) for size in wanted}
        sizes -= {each.size for each in probes}
        if not sizes:
            break
        probes = sorted(probes + (yield sorted(sizes)))
        failure = max((index for index, each in enumerate(probes) if not each.met), default=-1)
        wanted = _higher(probes, failure, search) + _in_doubt(probes, failure, search)
        if failure < 0:
            wanted += [0]
        elif failure + 1 < len(probes):
            before, bracket = bracket, probes[failure + 1].size - probes[failure].size
            wanted += _crossing(probes, failure, search, stalled=bracket > before / 2)
    return probes[min(failure + 1, len(probes) - 1)]


def _higher(probes: list[Probe], failure: int, search: Search) -> list[float]:
    """Climb until the criterion is met well past the last failure, and is not falling."""
    top = probes[-1]
    if not top.met:
        return [max(top.size, 1) * factor for factor in _CLIMB]
    falling = len(probes) < 2 or top.margin < min(probes[-2].margin, _SAFE_MARGIN)
    close = top.margin < search.ripple or (failure >= 0 and top.size < 1.5 * probes[failure].size)
    return [2 * top.size + 1] if falling or close else []


def _in_doubt(probes: list[Probe], failure: int, search: Search) -> list[float]:
    """Sizes between successes that could hide a failure, the highest first."""
    wanted: list[float] = []
    successes = probes[failure + 1 :]
    failed_at = probes[failure].size if failure >= 0 else 0
    dips = {
        middle.size
        for before, middle, after in zip(probes, probes[1:], probes[2:], strict=False)
        if middle.margin < min(before.margin, after.margin)
        and 0 <= 2 * middle.margin < max(before.margin, after.margin)
    }
    for low, high in reversed(list(pairwise(successes))):
        width, margin = high.size - low.size, min(low.margin, high.margin)
        if _adjacent(low, high, search) or len(wanted) > _MOST_PER_ROUND:
            continue
        if margin < 0 and low.tooth != high.tooth:  # A tooth between them may fail.
            wanted += _evenly(low, high, _PIECES)
        elif high.size > _WIDEST_STEP * low.size + 1:
            wanted += [high.size / 2**k for k in range(1, 25) if high.size / 2**k > low.size]
        elif dips & {low.size, high.size}:
            wanted += _evenly(low, high, 3)
        elif margin < search.ripple and width > (near := low.size - failed_at) / 2:
            # Ripples matter most just above the failure, so the steps grow from there.
            steps = (max(k, near * (1.4**k - 1)) for k in range(1, 7))
            wanted += [low.size + step for step in steps if step < width]
    return wanted


def _crossing(probes: list[Probe], failure: int, search: Search, stalled: bool) -> list[float]:
    """Sizes between the last failure and the success that follows it."""
    low, high = probes[failure : failure + 2]
    if _adjacent(low, high, search):
        return []
    if stalled or not low.margin < 0 <= high.margin or low.tooth or high.tooth:
        return _evenly(low, high, _PIECES)
    linear = low.size + (high.size - low.size) * low.margin / (low.margin - high.margin)
    others = probes[max(failure - 1, 0) : failure] + probes[failure + 2 : failure + 3]
    root = linear
    if others:
        root = _rational_root(low, high, min(others, key=lambda other: abs(other.size - linear)))
    doubt = max(abs(root - linear) / 4, 0.4 * search.resolution * root)
    near = [root - doubt, root + doubt] if doubt > 1 else [root // 1, root // 1 + 1]
    return [min(max(size, low.size + 1), high.size - 1) for size in near]


def _rational_root(low: Probe, high: Probe, third: Probe) -> float:
    """Where a ratio of two lines through the probes is 0, as suits a margin that levels off.

    It halves the time that a straight line would take.
    """
    to_low, to_high = third.margin - low.margin, third.margin - high.margin
    weight = to_high * (third.size - low.size) * -low.margin
    counterweight = to_low * (third.size - high.size) * high.margin
    if not weight * counterweight > 0:
        weight, counterweight = -low.margin, high.margin
    return low.size + (high.size - low.size) * weight / (weight + counterweight)


def _adjacent(low: Probe, high: Probe, search: Search) -> bool:
    return high.size - low.size <= max(1, search.resolution * high.size)


def _evenly(low: Probe, high: Probe, pieces: int) -> list[float]:
    return [low.size + (high.size - low.size) * k / pieces for k in range(1, pieces)]
