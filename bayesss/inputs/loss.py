"""What it costs to miss the true prevalence."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from bayesss.inputs.fields import Choice, Number, check_fields
from bayesss.inputs.ranges import RATIO
from bayesss.inputs.scales import Scale

LossKind = Literal["constant", "linear", "quadratic"]
LOSS_KINDS: tuple[LossKind, ...] = get_args(LossKind)
KIND_NAMES: dict[str, str] = {
    "constant": "Any miss costs the same (constant)",
    "linear": "Cost grows with the miss (linear)",
    "quadratic": "Big misses cost most (quadratic)",
}


def describe_ratio(ratio: float) -> str:
    """
    >>> describe_ratio(0.2)
    'Overestimating is 5× as costly as underestimating'
    """
    if ratio == 1:
        return "Under- and overestimating are equally costly"
    if ratio > 1:
        return f"Underestimating is {ratio:.4g}× as costly as overestimating"
    return f"Overestimating is {1 / ratio:.3g}× as costly as underestimating"


@dataclass(frozen=True)
class Loss:
    """The loss E[(l - p)^r; p < l] + ratio * E[(p - u)^r; p > u] of an interval [l, u].

    The default gives the highest posterior density (HPD) interval.

    Parameters
    ----------
    kind : {"constant", "linear", "quadratic"}
        Sets r to 0, 1 or 2.
    ratio : float
        The cost of underestimating over that of overestimating, from 0.01 to 100 (Stüger's
        s_o/s_u). Above 1 it moves intervals up.

    References
    ----------
    H. P. Stüger, Asymmetric Loss Functions and Sample Size Determination: A Bayesian Approach.

    Examples
    --------
    >>> Loss("quadratic", ratio=2).power
    2
    """

    kind: Annotated[
        LossKind,
        Choice(
            "Cost of missing the truth (loss)",
            KIND_NAMES,
            help="The interval is placed where a miss costs least. Constant loss with a ratio of "
            "1 gives the usual shortest (HPD) interval.",
        ),
    ] = "constant"
    ratio: Annotated[
        float, Number("Cost ratio (s_o/s_u)", Scale(RATIO, unit="×"), words=describe_ratio)
    ] = 1.0

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def power(self) -> int:
        return LOSS_KINDS.index(self.kind)
