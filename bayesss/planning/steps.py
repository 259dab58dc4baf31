"""From the classical sample size to a plan's, one assumption at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bayesss.inputs.belief_forms import distribution
from bayesss.inputs.beliefs import Belief, MostLikely
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Pert
from bayesss.planning.plan import Plan


@dataclass(frozen=True)
class Classical:
    """The classical sizes at a guessed prevalence, with a perfect test and with the plan's."""

    prevalence: float
    perfect: int
    imperfect: int


@dataclass(frozen=True)
class Step:
    """The size once `cause` and all causes before it are taken into account."""

    cause: str
    n: int | None
    obstacle: str | None = None


def known_exactly(belief: Belief) -> float:
    """The belief without its uncertainty."""
    return distribution(belief).mean()


def with_known_test(plan: Plan) -> Plan:
    """The plan if the test's sensitivity and specificity were known to be their means."""
    if not (distribution(plan.sensitivity).width or distribution(plan.specificity).width):
        return plan
    sensitivity, specificity = known_exactly(plan.sensitivity), known_exactly(plan.specificity)
    return replace(plan, sensitivity=sensitivity, specificity=specificity)


def classical(plan: Plan) -> Classical:
    """The guess is the most likely prevalence where one was stated, else the prior's mean."""
    prior = plan.prior
    stated = prior.mode if isinstance(prior, MostLikely | Pert) else 0
    question = plan.question
    guess = question.planning_prevalence(stated if 0 < stated < 1 else known_exactly(prior))
    size = question.classical_size
    return Classical(guess, size(guess, 1.0, 1.0), size(guess, *plan.herd_accuracy()))


def steps(plan: Plan) -> list[Step]:
    """Only the causes that the plan has. The last step is the plan's own size."""
    size, before = classical(plan), None
    taken = [Step("classical", size.perfect)]
    if size.imperfect != size.perfect:  # The classical formula allows for these too.
        taken.append(Step("errors", size.imperfect))
    for cause, partial in _partial_plans(plan):
        if partial != before:
            found = partial.sample_size()
            taken.append(Step(cause, found.n, found.obstacle))
        before = partial
    return taken


def _partial_plans(plan: Plan) -> Iterator[tuple[str, Plan]]:
    design = replace(plan.design, dropout=0.0)
    pools = Design(pool_size=design.pool_size, herds=design.herds)
    clusters = replace(design, population=None) if design.cluster_size > 1 else pools
    question, known = plan.question, with_known_test(plan)
    runs_out = plan.design.dropout > 0 and plan.sample_size().obstacle == "population"
    # Uncertainty comes last because it alone can put the target out of every size's reach.
    changes: dict[str, dict[str, Any]] = {
        "prior": {},
        "criterion": {question.field: question.stated},
        "loss": {"loss": plan.loss},
        "pools": {"design": pools},
        "forecast": {"expect": plan.expect},
        "earlier": {"earlier": plan.earlier},
        "clusters": {"design": clusters},
        "population": {"design": design} if design.population else {},
        # Dropout leaves n as it is, unless the population runs out.
        "dropout": {"design": plan.design} if runs_out else {},
        "uncertainty": {"sensitivity": plan.sensitivity, "specificity": plan.specificity},
    }
    partial = Plan(
        prior=plan.with_prior_held().prior,
        sensitivity=known.sensitivity,
        specificity=known.specificity,
        design=Design(herds=design.herds),
    ).asking(question.as_classical())
    for cause, change in changes.items():
        if change.keys().isdisjoint(question.ignores):
            partial = replace(partial, **change)
            yield cause, partial
