"""The examples of Stüger's paper as plans, and the numbers that it prints.

The printed numbers are only ever shown beside computed ones.
"""

from dataclasses import replace

from bayesss.inputs.beliefs import Belief
from bayesss.inputs.distributions import Beta, Pert, Uniform
from bayesss.inputs.loss import Loss
from bayesss.monitoring.outcome import Outcome
from bayesss.planning.plan import Plan

EXAMPLE = Plan(prior=Beta(2, 10), loss=Loss("quadratic", ratio=2))

TABLE_1 = replace(EXAMPLE, loss=Loss())
TABLE_1_SIZE = 5
# For x = 0 to 5, and then the average.
PRINTED_COVERAGES = (0.485, 0.437, 0.385, 0.353, 0.333, 0.322, 0.446)
PRINTED_LENGTHS = (0.264, 0.326, 0.374, 0.407, 0.433, 0.447, 0.310)
PRINTED_CHANCES = (45.99, 32.66, 15.06, 5.02, 1.14, 0.14)

# Table 2, for the ratios 0.2, 1, 2 and 5.
PRINTED_SIZES = {"acc": (205, 201, 211, 235), "alc": (180, 178, 181, 204)}

FIGURE_1 = [
    Outcome(replace(TABLE_1, prior=prior), n, x)
    for prior in (Beta(1, 1), Beta(2, 10))
    for n, x in ((5, 2), (50, 20))
]

_FIGURE_2 = Plan(prior=Beta(9, 9), target=replace(EXAMPLE.target, length=0.05))
FIGURE_2 = [
    Outcome(replace(_FIGURE_2, loss=Loss("linear", ratio)), 0, 0, "length") for ratio in (1, 2)
]
PRINTED_INTERVALS = ((0.475, 0.525, 0.166), (0.519, 0.569, 0.156))

FIGURE_5 = replace(EXAMPLE, prior=Beta(5, 50))

# The paper names the kinds of prior but gives no values, so these are ours.
FIGURE_6_SENSITIVITY = Pert(0.85, 0.9, 0.95)
FIGURE_6_SPECIFICITY = Pert(0.92, 0.95, 0.98)


def figure_6_plans() -> dict[str, Plan]:
    """One test, first known exactly and then doubted in the paper's two ways."""
    se, sp = FIGURE_6_SENSITIVITY, FIGURE_6_SPECIFICITY
    tests: dict[str, tuple[Belief, Belief]] = {
        "Fixed": (se.mode, sp.mode),
        "Uniform": (Uniform(se.low, se.high), Uniform(sp.low, sp.high)),
        "PERT": (se, sp),
    }
    plan = replace(EXAMPLE, loss=Loss("constant", 2))
    return {name: replace(plan, sensitivity=a, specificity=b) for name, (a, b) in tests.items()}
