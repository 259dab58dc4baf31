"""A loss in plain words."""

from bayesss.inputs.loss import Loss
from bayesss.present.common.numbers import percent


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
