"""The paper's tables recomputed. The printed values are only ever shown beside computed ones."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from bayesss.inputs.distributions import Beta
from bayesss.inputs.loss import Loss, LossKind
from bayesss.inputs.target import Criterion
from bayesss.present.common.view import Table
from bayesss.present.questions.precision_charts import PAPER_RATIOS
from bayesss.study.study import Study

_STUDY = Study(prior=Beta(2, 10))
# Table 1, for x = 0 to 5 and then the average.
_COVERAGES = (0.485, 0.437, 0.385, 0.353, 0.333, 0.322, 0.446)
_LENGTHS = (0.264, 0.326, 0.374, 0.407, 0.433, 0.447, 0.310)
_CHANCES = (45.99, 32.66, 15.06, 5.02, 1.14, 0.14)
_SIZES = {"acc": (205, 201, 211, 235), "alc": (180, 178, 181, 204)}


@cache
def paper_tables() -> tuple[Table, ...]:
    return _table_1(), _table_2(), _figure_2()


def _table_1() -> Table:
    rows = _STUDY.outcomes(n=5, length=0.1, coverage=0.95)
    chances = rows["probability"].to_numpy()
    coverages, lengths = (np.r_[rows[key], rows[key] @ chances] for key in ("coverage", "length"))
    none_positive = _STUDY.posterior(n=5, x=0)
    best = none_positive.interval(length=0.1)
    differences = np.r_[(coverages - _COVERAGES)[1:-1], lengths - _LENGTHS]
    return Table(
        "Table 1: every result of 5 tests (prior Beta(2, 10), HPD intervals)",
        {
            "Positives x": [*"012345", "Average"],
            "Coverage at d = 0.1": _beside(coverages, _COVERAGES, ".3f"),
            "Length at 0.95 coverage": _beside(lengths, _LENGTHS, ".3f"),
            "Chance m(x), %": [*_beside(100 * chances, _CHANCES, ".2f"), ""],
        },
        "The coverage printed for x = 0 is that of [0, 0.1], which we compute as "
        f"{none_positive.cdf(0.1):.3f}. That interval is not the best: "
        f"[{best.lower:.3f}, {best.upper:.3f}] covers {best.coverage:.3f}. Since x = 0 is the "
        "likeliest result, the slip drags the printed average down. The other coverages and the "
        f"lengths agree within {np.abs(differences).max():.3f}. The printed m(x) are slightly off: "
        "m(0) is exactly 11/24. Lengths are full widths: 0.1 is 10 points (±5).",
    )


def _table_2() -> Table:
    def sizes(criterion: Criterion, kind: LossKind) -> list[str]:
        study = replace(_STUDY, loss=Loss(kind))
        found = study.sample_sizes(criterion, length=0.1, coverage=0.95, ratios=PAPER_RATIOS)
        return _beside([size.n or 0 for size in found], _SIZES[criterion], "d")

    return Table(
        "Table 2: sample sizes (prior Beta(2, 10), 10 points (±5), 95%)",
        {
            "Cost ratio": [f"{ratio:g}" for ratio in PAPER_RATIOS],
            "ACC, quadratic loss": sizes("acc", "quadratic"),
            "ALC, quadratic loss": sizes("alc", "quadratic"),
            "ALC, linear loss": sizes("alc", "linear"),
        },
        "The ACC sizes reproduce exactly. The paper prints one ALC row, for quadratic loss by its "
        "Figure 4. That row matches quadratic loss in one cell and linear loss in the other three, "
        "so it seems to mix the two. For quadratic loss, use our column.",
    )


def _figure_2() -> Table:
    belief = Study(prior=Beta(9, 9)).posterior(n=0, x=0)
    found = [belief.interval(length=0.05, loss=Loss("linear", ratio)) for ratio in (1, 2)]
    return Table(
        "The intervals of Figure 2 (linear loss)",
        {
            "Cost ratio": ["1", "2"],
            "Lower end": _beside((one.lower for one in found), (0.475, 0.519), ".3f"),
            "Upper end": _beside((one.upper for one in found), (0.525, 0.569), ".3f"),
            "Coverage": _beside((one.coverage for one in found), (0.166, 0.156), ".3f"),
        },
        "The paper does not name the distribution. Beta(9, 9) reproduces its numbers.",
    )


def _beside(ours: Iterable[float], printed: Sequence[float], digits: str) -> list[str]:
    """Our values, each with the printed one, and a tick where the two read the same."""
    pairs = ((format(a, digits), format(b, digits)) for a, b in zip(ours, printed, strict=True))
    return [f"{a} ✓" if a == b else f"{a} (printed {b})" for a, b in pairs]
