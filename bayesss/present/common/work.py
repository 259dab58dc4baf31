"""All that the screens are drawn from, as one frozen value."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from bayesss.inputs import ranges
from bayesss.inputs.fields import Choice, Number, check_fields
from bayesss.inputs.scales import PROPORTION, Scale, percentage
from bayesss.monitoring.outcome import Fixed
from bayesss.planning.plan import Plan, Use
from bayesss.planning.scenarios import Scenarios

_COUNT = Scale(ranges.SIZE)
_FIXED = {"coverage": "Certainty (the width follows)", "length": "Width (the certainty follows)"}
_USES = {"forecast": "Use results as a forecast", "evidence": "Use results as evidence"}


def _topics(**titles: str) -> Choice:
    return Choice("Topic", titles)


_WHY = _topics(
    steps="Beside the classical size", test="The test's errors", truth="If the truth differs"
)
_DESIGN = _topics(
    clusters="Clusters",
    herds="Herds",
    pools="Pools",
    population="Small population",
    dropout="Dropout",
    costs="Cost and budget",
)
_RESULTS = _topics(count="One count", table="A table")
_REPORT = _topics(report="Report", compare="Compare scenarios")
_METHOD = _topics(
    formulas="The formulas", tables="The paper's tables", figures="The paper's figures"
)


@dataclass(frozen=True, kw_only=True)
class PageInputs:
    """What is entered on a screen and is no part of the plan. None follows the plan."""

    tried_size: Annotated[int | None, Number("What do I get for this many?", _COUNT)] = None
    tried_cutoff: Annotated[int | None, Number("A protocol's cutoff", _COUNT, absent="")] = None
    outcome_n: Annotated[int | None, Number("Tested (n)", _COUNT)] = None
    outcome_x: Annotated[int | None, Number("Positive (x)", _COUNT)] = None
    fixed: Annotated[Fixed, Choice("Take from the target", _FIXED)] = "coverage"
    truth: Annotated[float | None, Number("If the true prevalence is", PROPORTION)] = None

    design_effect: Annotated[
        float | None, Number("Or state a design effect", Scale(ranges.DESIGN_EFFECT), absent="")
    ] = None
    clusters: Annotated[
        int | None, Number("With only this many clusters", Scale(ranges.CLUSTERS), absent="")
    ] = None

    # A real result follows nothing: until both are entered, there is none.
    tested: Annotated[
        int | None, Number("Tested", Scale(replace(ranges.SIZE, low=1)), absent="")
    ] = None
    positive: Annotated[int | None, Number("Positive", _COUNT, absent="")] = None
    concern: Annotated[
        float | None, Number("Threshold of concern", percentage(ranges.THRESHOLD))
    ] = None
    use: Annotated[Use, Choice("How results guide the next round", _USES)] = "forecast"
    weight: Annotated[
        float, Number("Weight as evidence", Scale(ranges.PROPORTION, "linear", "%"))
    ] = 1.0

    why_topic: Annotated[str | None, _WHY] = None
    design_topic: Annotated[str | None, _DESIGN] = None
    results_topic: Annotated[str | None, _RESULTS] = None
    report_topic: Annotated[str | None, _REPORT] = None
    method_topic: Annotated[str | None, _METHOD] = None

    def __post_init__(self) -> None:
        check_fields(self)


@dataclass(frozen=True)
class Work:
    """The plan, the pinned scenarios as pairs of name and plan, and the screens' own inputs."""

    plan: Plan = Plan()
    pinned: tuple[tuple[str, Plan], ...] = ()
    inputs: PageInputs = PageInputs()

    @property
    def scenarios(self) -> Scenarios:
        return dict(self.pinned)

    def entering(self, **inputs: Any) -> "Work":
        return replace(self, inputs=replace(self.inputs, **inputs))
