"""Beliefs kept in the words they were stated in, so that a saved plan reopens as typed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from bayesss.inputs.distributions import Beta, Distribution, High, Low, Mode
from bayesss.inputs.fields import Choice, Number, check_fields
from bayesss.inputs.ranges import VALIDATION_SIZE
from bayesss.inputs.scales import CONFIDENCE, PROPORTION, Scale

_Sure = Annotated[float, Number("How sure", CONFIDENCE)]
_SIDES = {"above": "Surely above the bound", "below": "Surely below the bound"}


class Statement:
    """Words that amount to a Beta."""

    beta: Beta

    def __post_init__(self) -> None:
        check_fields(self)
        _ = self.beta  # Refuse at once what no Beta can meet.


@dataclass(frozen=True)
class MostLikely(Statement):
    """Most likely `mode`, and `confidence` sure that it lies on `side` of `bound`."""

    mode: Mode
    side: Annotated[Literal["above", "below"], Choice("Side", _SIDES)]
    bound: Annotated[float, Number("Bound", PROPORTION)]
    confidence: _Sure = 0.95

    @cached_property
    def beta(self) -> Beta:  # type: ignore[override]
        return Beta.from_mode(self.mode, confidence=self.confidence, **{self.side: self.bound})


@dataclass(frozen=True)
class PlausibleRange(Statement):
    """Between `low` and `high` with `probability`."""

    low: Low
    high: High
    probability: _Sure = 0.95

    @cached_property
    def beta(self) -> Beta:  # type: ignore[override]
        return Beta.from_range(self.low, self.high, probability=self.probability)


@dataclass(frozen=True)
class Counts(Statement):
    """A study found `correct` of `total`."""

    correct: Annotated[int, Number("Found", Scale(VALIDATION_SIZE))]
    total: Annotated[int, Number("Out of", Scale(VALIDATION_SIZE))]

    @cached_property
    def beta(self) -> Beta:  # type: ignore[override]
        return Beta.from_counts(self.correct, self.total)


Belief = float | Distribution | Statement


def resolve(belief: Belief) -> float | Distribution:
    """The number or distribution that a belief amounts to."""
    return belief.beta if isinstance(belief, Statement) else belief
