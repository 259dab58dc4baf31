"""What a survey must achieve: a precision, or a decision about a threshold."""

from dataclasses import dataclass
from typing import Literal, get_args

from bayesss.inputs import ranges
from bayesss.inputs.ranges import InputError, check_choice, check_fields

Criterion = Literal["acc", "alc", "assurance"]
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)


@dataclass(frozen=True)
class Target:
    """Intervals of full width `length` and probability `coverage`, judged by `criterion`.

    Only "assurance" uses `probability`.
    """

    criterion: Criterion = "acc"
    length: float = 0.1
    coverage: float = 0.95
    probability: float = 0.8

    def __post_init__(self) -> None:
        check_choice("criterion", self.criterion, CRITERIA)
        check_fields(
            self, length=ranges.LENGTH, coverage=ranges.COVERAGE, probability=ranges.ASSURANCE
        )

    @property
    def goal(self) -> float:
        """The value that the criterion must reach."""
        goals = {"acc": self.coverage, "alc": self.length, "assurance": self.probability}
        return goals[self.criterion]


@dataclass(frozen=True)
class Decision:
    """Tell on which side of `threshold` the prevalence lies, when it truly is `assumed`."""

    threshold: float
    assumed: float
    confidence: float = 0.95
    power: float = 0.8

    def __post_init__(self) -> None:
        check_fields(
            self,
            threshold=ranges.THRESHOLD,
            assumed=ranges.PROPORTION,
            confidence=ranges.CONFIDENCE,
            power=ranges.POWER,
        )
        if self.assumed == self.threshold:
            raise InputError(
                "assumed",
                f"assumed must differ from the threshold ({self.threshold:g}): "
                "on the threshold itself neither conclusion is right.",
            )

    @property
    def side(self) -> Literal["below", "above"]:
        """The right conclusion."""
        return "below" if self.assumed < self.threshold else "above"


# What a user can ask of a survey.
Goal = Target | Decision
