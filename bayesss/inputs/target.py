"""What a survey must achieve: a precision, or a decision about a threshold."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from bayesss.inputs import ranges
from bayesss.inputs.fields import Choice, Number, check_fields
from bayesss.inputs.ranges import InputError
from bayesss.inputs.scales import CONFIDENCE, PROPORTION, Scale, percentage

Criterion = Literal["acc", "alc", "assurance"]
CRITERIA: tuple[Criterion, ...] = get_args(Criterion)
Basis = Literal["both", "error_rate", "posterior"]
BASIS_NAMES = {
    "both": "Error rate and posterior",
    "error_rate": "Error rate, as in regulations",
    "posterior": "Posterior probability",
}
CRITERION_NAMES = {
    "acc": "Average coverage (ACC)",
    "alc": "Average width (ALC)",
    "assurance": "Chance of success (assurance)",
}


@dataclass(frozen=True)
class Target:
    """The precision that a survey's interval must reach.

    Parameters
    ----------
    criterion : {"acc", "alc", "assurance"}
        Ask for the coverage on average, for the length on average, or for both with `probability`.
    length : float
        The full width of the interval: 0.1 is ±5 points.
    coverage : float
        The posterior probability inside the interval.
    probability : float
        The chance of reaching both. Only "assurance" uses it, and 1 is the worst outcome.

    Examples
    --------
    >>> from bayesss import Plan
    >>> Plan(target=Target("acc", length=0.1, coverage=0.95)).sample_size().n
    274
    """

    criterion: Annotated[
        Criterion,
        Choice(
            "Target, judged by",
            CRITERION_NAMES,
            help="Coverage is the probability that the interval holds the true prevalence. It and "
            "the width depend on the result, which is not known yet. ACC fixes the width and asks "
            "for the coverage on average. ALC fixes the coverage and asks for the width on "
            "average. Assurance asks for both, with a chance that you choose.",
        ),
    ] = "acc"
    length: Annotated[float, Number("Interval width (d)", Scale(ranges.LENGTH, unit="points"))] = (
        0.1
    )
    coverage: Annotated[float, Number("Certainty (coverage)", percentage(ranges.COVERAGE))] = 0.95
    probability: Annotated[
        float,
        Number(
            "Chance of reaching both",
            percentage(ranges.ASSURANCE),
            note=lambda chance: "Even with the worst outcome" if chance == 1 else "",
            when=lambda target: target.criterion == "assurance",
        ),
    ] = 0.8

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def goal(self) -> float:
        """The value that the criterion must reach."""
        goals = {"acc": self.coverage, "alc": self.length, "assurance": self.probability}
        return goals[self.criterion]


@dataclass(frozen=True)
class Decision:
    """Tell on which side of a threshold the prevalence lies.

    Parameters
    ----------
    threshold : float
        The prevalence that matters.
    assumed : float
        The true prevalence to plan for: 0 for freedom from disease.
    confidence : float
        How sure a conclusion must be.
    power : float
        The chance of the right conclusion, if the truth is `assumed`.
    basis : {"both", "error_rate", "posterior"}
        A conclusion needs a chance of at most 1 - `confidence` if the prevalence is exactly the
        threshold, a posterior probability above `confidence`, or both.

    Examples
    --------
    >>> Decision(0.01, assumed=0).side
    'below'
    """

    threshold: Annotated[
        float, Number("Threshold", percentage(ranges.THRESHOLD), note="The limit that matters")
    ]
    assumed: Annotated[
        float, Number("Assumed truth", PROPORTION, note="0 for freedom from disease")
    ]
    confidence: Annotated[float, Number("Confidence", CONFIDENCE, note="How sure, to conclude")] = (
        0.95
    )
    power: Annotated[
        float, Number("Power", percentage(ranges.POWER), note="Chance of concluding right")
    ] = 0.8
    basis: Annotated[
        Basis,
        Choice(
            "A conclusion must meet",
            BASIS_NAMES,
            help="Regulations limit the chance of a wrong conclusion when the prevalence is "
            "exactly the threshold; no prior or earlier round can lower it. The posterior "
            "probability also weighs what was known before.",
        ),
    ] = "both"

    def __post_init__(self) -> None:
        check_fields(self)
        if self.assumed == self.threshold:
            raise InputError(
                "assumed",
                "assumed must differ from the threshold ({threshold}): "
                "on the threshold itself neither conclusion is right.",
                threshold=self.threshold,
            )

    @property
    def side(self) -> Literal["below", "above"]:
        """The right conclusion."""
        return "below" if self.assumed < self.threshold else "above"


# What a user can ask of a survey.
Goal = Target | Decision
