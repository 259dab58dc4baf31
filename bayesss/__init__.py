"""Bayesian sample sizes for prevalence surveys."""

from bayesss.inputs.design import Costs, Design
from bayesss.inputs.distributions import Beta, Pert, Uniform
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import CalculationError, InputError
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision, Target
from bayesss.planning.budget import best_for_budget
from bayesss.planning.costs import bill
from bayesss.planning.options import cheapest, cluster_options, pool_options
from bayesss.planning.plan import Plan
from bayesss.study.classical import classical_sample_size
from bayesss.study.study import Study

__version__ = "0.2.0"

__all__ = [
    "Beta",
    "CalculationError",
    "Costs",
    "Decision",
    "Design",
    "InputError",
    "Loss",
    "Pert",
    "Plan",
    "Study",
    "Survey",
    "Target",
    "Uniform",
    "best_for_budget",
    "bill",
    "cheapest",
    "classical_sample_size",
    "cluster_options",
    "pool_options",
]
