"""The paper's tables recomputed, with the printed values beside them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bayesss.inputs.loss import Loss, LossKind
from bayesss.inputs.target import Criterion
from bayesss.planning import paper
from bayesss.planning.curves import PAPER_RATIOS, sizes_by_ratio
from bayesss.present.common.numbers import width


class Comparison(NamedTuple):
    title: str
    columns: dict[str, list[str]]
    explanation: str


@lru_cache(maxsize=1)
def table_1() -> Comparison:
    study, target, n = paper.TABLE_1.study, paper.TABLE_1.target, paper.TABLE_1_SIZE
    rows = study.outcomes(n=n, length=target.length, coverage=target.coverage)
    chances = rows["probability"].to_numpy()
    coverages, lengths = (
        np.r_[rows[name], rows[name] @ chances] for name in ("coverage", "length")
    )
    lines = {
        f"Coverage at d = {target.length:g}": _beside(coverages, paper.PRINTED_COVERAGES, ".3f"),
        f"Length at {target.coverage:g} coverage": _beside(lengths, paper.PRINTED_LENGTHS, ".3f"),
        "Chance m(x), %": [*_beside(100 * chances, paper.PRINTED_CHANCES, ".2f"), ""],
    }
    none_positive = study.posterior(n=n, x=0)
    best = none_positive.interval(length=target.length)
    gaps = np.r_[(coverages - paper.PRINTED_COVERAGES)[1:-1], lengths - paper.PRINTED_LENGTHS]
    return Comparison(
        f"Table 1: every result of {n} tests (prior Beta(2, 10), HPD intervals)",
        {"Positives x": [*map(str, range(n + 1)), "Average"]} | lines,
        f"The coverage printed for x = 0 is that of [0, {target.length:g}], which we compute as "
        f"{none_positive.cdf(target.length):.3f}. That interval is not the best: "
        f"[{best.lower:.3f}, {best.upper:.3f}] covers {best.coverage:.3f}. Since x = 0 is the "
        "likeliest result, the slip drags the printed average down. The other coverages and the "
        f"lengths agree within {np.abs(gaps).max():.3f}. The printed m(x) are slightly off: "
        f"m(0) is exactly 11/24. Lengths are full widths: {target.length:g} is "
        f"{width(target.length)}.",
    )


@lru_cache(maxsize=1)
def table_2() -> Comparison:
    def sizes(criterion: Criterion, kind: LossKind) -> list[str]:
        plan = replace(paper.EXAMPLE, loss=Loss(kind))
        found = sizes_by_ratio(plan.study, replace(plan.target, criterion=criterion))
        ours = [found[ratio].n or 0 for ratio in PAPER_RATIOS]
        return _beside(ours, paper.PRINTED_SIZES[criterion], "d")

    return Comparison(
        f"Table 2: sample sizes (prior Beta(2, 10), {width(paper.EXAMPLE.target.length)}, 95%)",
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


@lru_cache(maxsize=1)
def figure_2_table() -> Comparison:
    found = [outcome.optimal for outcome in paper.FIGURE_2]
    lower, upper, coverage = zip(*paper.PRINTED_INTERVALS, strict=True)
    return Comparison(
        "The intervals of Figure 2 (linear loss)",
        {
            "Cost ratio": [f"{outcome.plan.loss.ratio:g}" for outcome in paper.FIGURE_2],
            "Lower end": _beside((one.lower for one in found), lower, ".3f"),
            "Upper end": _beside((one.upper for one in found), upper, ".3f"),
            "Coverage": _beside((one.coverage for one in found), coverage, ".3f"),
        },
        "The paper does not name the distribution. Beta(9, 9) reproduces its numbers.",
    )


def _beside(ours: Iterable[float], printed: Sequence[float], digits: str) -> list[str]:
    """Our values, each with the printed one, and a tick where the two read the same."""
    pairs = ((format(a, digits), format(b, digits)) for a, b in zip(ours, printed, strict=True))
    return [f"{a} ✓" if a == b else f"{a} (printed {b})" for a, b in pairs]
