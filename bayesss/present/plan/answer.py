"""A plan's answer in plain words, and the first screen."""

from dataclasses import replace

from bayesss.inputs.distributions import Neutral
from bayesss.planning.curves import finest_resolution
from bayesss.planning.plan import Plan
from bayesss.present.common.herds import herd_details, herd_warnings
from bayesss.present.common.numbers import count, percent
from bayesss.present.common.sizes import OBSTACLES, collection, sample
from bayesss.present.common.view import Table, View
from bayesss.present.questions.words import plan_words
from bayesss.study.results import SampleSize

_FEW_CLUSTERS = 20


def plan_view(plan: Plan) -> View:
    words = plan_words(plan)
    return replace(
        answer_view(plan), exhibits=words.charts(), later=words.tables(), notes=words.notes()
    )


def size_table(plan: Plan, asked: int) -> Table:
    """What about `asked` tests give, in whole clusters."""
    n = asked - asked % plan.design.cluster_size
    rows = plan_words(plan).at_size(n)
    return Table(f"With {sample(plan.design, n)}", {"Measure": [*rows], "Value": [*rows.values()]})


def answer_view(plan: Plan) -> View:
    """The answer without its charts."""
    size = plan.sample_size()
    details = [*_details(plan), *herd_details(plan)]
    warnings = [*plan_words(plan).cautions(), *herd_warnings(plan), *_cluster_warnings(plan)]
    return View(headline(plan, size), _sentence(plan), details, warnings)


def headline(plan: Plan, size: SampleSize) -> str:
    if size.n is None:
        return OBSTACLES[size.obstacle].headline
    if size.n:
        return f"Test {sample(plan.design, size.n)}"
    return "State a prior, or ask for more" if met_by_default(plan) else "No testing is needed"


def met_by_default(plan: Plan) -> bool:
    """Whether the neutral prior alone meets the goal. It is a convention, and no knowledge."""
    return isinstance(plan.prior, Neutral) and replace(plan, earlier=None).sample_size().n == 0


def _sentence(plan: Plan) -> str:
    """What the size buys, or how far short the target stays."""
    words, size = plan_words(plan), plan.sample_size()
    if size.n is None:
        return _shortfall(plan, size)
    if size.n:
        return words.sentence()
    if met_by_default(plan):
        return (
            "The target asks no more than the neutral prior assumes, which is a default and not "
            f"knowledge. On that assumption alone, {words.without_testing()}."
        )
    return f"What is known already meets the target: {words.without_testing()}."


def _shortfall(plan: Plan, size: SampleSize) -> str:
    words, design, obstacle = plan_words(plan), plan.design, OBSTACLES[size.obstacle]
    goal, cause = words.value(plan.question.goal), obstacle.cause
    best = size.limit if size.obstacle == "limit" else size.achieved
    close = words.value(best) == goal
    wanted = "Before rounding, that just misses the target." if close else f"The target is {goal}."
    if size.obstacle == "population" and design.dropout:
        cause = f"Of all {design.population:,}, only {design.largest_size:,} will give a result."
    return f"{cause} {obstacle.utmost}, {words.outcome(best)}. {wanted}"


def _details(plan: Plan) -> list[str]:
    """Further sentences on a size: the chance of success, totals, and what to collect."""
    design, words, size = plan.design, plan_words(plan), plan.sample_size()
    if size.obstacle == "population":
        best = finest_resolution(plan.study, plan.question, design.largest_size)
        return [f"The best that can be had is {words.resolution(best)}."]
    if not (n := size.n):
        return []
    said = words.details()
    if design.pool_size > 1 or design.cluster_size > 1:
        said.append(f"In all, {count(n, 'test')} on {count(design.subjects(n), 'subject')}.")
    if design.herds:
        said.append(f"In all, {count(design.subjects(n), 'animal')}.")
    if design.dropout:
        said.append(
            f"Collect {collection(design, n)}, since {percent(design.dropout)} will give no result."
        )
    return said


def _cluster_warnings(plan: Plan) -> list[str]:
    """Where a clustered plan leans hardest on its ICC."""
    design, n = plan.design, plan.sample_size().n
    if design.cluster_size == 1 or not n:
        return []
    if not design.icc:
        return [
            "An ICC of 0 says that subjects in one cluster are no more alike than any others. "
            "That is rare for an infection, and makes the survey too small if it is wrong."
        ]
    if design.clusters(n) < _FEW_CLUSTERS:
        return [
            f"With only {count(design.clusters(n), 'cluster')} the results cannot check the ICC. "
            f"The answer holds only if it is really no higher than {design.icc:g}."
        ]
    return []
