"""A loss in plain words."""

from bayesss.inputs.loss import Loss, LossKind
from bayesss.present.common.numbers import percent

KIND_NAMES: dict[LossKind, str] = {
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


def describe_loss(loss: Loss) -> str:
    return f"{KIND_NAMES[loss.kind]}. {describe_ratio(loss.ratio)}."


def tail_note(loss: Loss, coverage: float, hpd_coverage: float) -> str:
    """Why an interval holds under half of what the HPD interval of its width does, if it does."""
    if loss.kind != "constant" or coverage >= hpd_coverage / 2:
        return ""
    tail, costly = ("upper", "under") if loss.ratio > 1 else ("lower", "over")
    return (
        f"the best interval sits in the {tail} tail and holds the true prevalence with only "
        f"{percent(coverage)} probability, where {percent(hpd_coverage)} is possible. That is "
        "no fault: constant loss charges a far miss no more than a near one, so it pays to "
        f"miss almost surely on the cheap side rather than risk {costly}estimating. More "
        "samples, a wider interval, or linear or quadratic loss bring it back."
    )
