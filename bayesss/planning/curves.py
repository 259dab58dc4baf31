"""A question's criterion as a function of the sample size, and the sizes by cost ratio."""

from dataclasses import asdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bayesss.inputs.design import Design
from bayesss.inputs.target import Goal, Target
from bayesss.planning.answer import Answer, study_answer
from bayesss.planning.plan import Plan
from bayesss.planning.rounding import round_up
from bayesss.questions import question_of
from bayesss.questions.precision import Assurance, without_ratio
from bayesss.study.study import Study

PAPER_RATIOS = (0.2, 1.0, 2.0, 5.0)

# Denser where the curves bend most.
_FRACTIONS = np.array([0, 0.025, 0.07, 0.13, 0.21, 0.32, 0.45, 0.6, 0.8, 1])


def horizon(plan: Plan) -> float:
    """A size that shows the goal being reached, or the curve levelling off short of it."""
    found = plan.sample_size()
    if found.n is not None:
        return 1.3 * found.n
    if found.obstacle == "limit":
        return plan.question.levelling_size(plan.study)
    return plan.design.largest_size


def size_grid(design: Design, reach: float) -> tuple[int, ...]:
    """Sizes that the design allows, from 0 to a round number of at least `reach`.

    The round end keeps the axis still during a drag, and lets unchanged curves be reused.
    """
    step = design.cluster_size
    last = min(round_up(max(reach, 20, 5 * step), (1, 1.5, 2, 3, 4, 6, 8)), design.largest_size)
    return tuple(np.unique(np.round(_FRACTIONS * (last // step)).astype(int) * step).tolist())


def curve_sizes(plan: Plan, reach: float, steps: int = 40) -> tuple[int, ...]:
    """`size_grid`, or for a sawtooth that many even steps and the jump at the plan's size."""
    grid, step = size_grid(plan.design, reach), plan.design.cluster_size
    if not plan.question.sawtooth:
        return grid
    sizes = {step * round(share * (grid[-1] // step)) for share in np.linspace(0, 1, steps + 1)}
    if (n := plan.sample_size().n) and n <= grid[-1]:
        sizes |= {n - step, n}
    return tuple(sorted(sizes))


@lru_cache(maxsize=512)
def criterion_curve(study: Study, goal: Goal, sizes: tuple[int, ...]) -> NDArray[np.float64]:
    """The goal's criterion at each size."""
    values = question_of(goal).values(study, sizes)
    values.flags.writeable = False
    return values


def sizes_by_ratio(study: Study, target: Target) -> dict[float, Answer]:
    """The answers for the paper's ratios and the study's own, in order."""
    answers = dict(zip(PAPER_RATIOS, _paper_answers(without_ratio(study), target), strict=True))
    if study.loss.ratio not in answers:
        answers[study.loss.ratio] = study_answer(study, question_of(target))
    return dict(sorted(answers.items()))


@lru_cache(maxsize=256)
def _paper_answers(study: Study, target: Target) -> tuple[Answer, ...]:
    sizes = study.sample_sizes(**asdict(target), ratios=PAPER_RATIOS)
    chances = Assurance(target).criterion(study, [size.n or 0 for size in sizes], PAPER_RATIOS)
    return tuple(
        Answer(s.n, s.achieved, s.limit, s.obstacle, None if s.n is None else float(chance))
        for s, chance in zip(sizes, chances, strict=True)
    )
