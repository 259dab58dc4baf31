"""A plan's answer in plain words, and the first screen."""

from dataclasses import replace

from bayesss.inputs.distributions import Neutral
from bayesss.planning.curves import finest_resolution
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count, percent
from bayesss.present.common.sizes import OBSTACLES, collection, sample
from bayesss.present.common.view import Table, View
from bayesss.present.questions.words import plan_words
from bayesss.study.results import SampleSize

_FEW_CLUSTERS = 20
# Below this, simulated surveys can miss the stated coverage by a point: see docs/designs.md.
_FEW_POSITIVES = 10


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
    return View(headline(plan, size), _sentence(plan), _details(plan), _cluster_warnings(plan))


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
    if design.dropout:
        said.append(
            f"Collect {collection(design, n)}, since {percent(design.dropout)} will give no result."
        )
    return said


def _cluster_warnings(plan: Plan) -> list[str]:
    """Where a clustered plan leans hardest on its ICC, or is least exact."""
    design, words, n = plan.design, plan_words(plan), plan.sample_size().n
    if design.cluster_size == 1 or not n:
        return []
    if not design.icc:
        return [
            "An ICC of 0 says that subjects in one cluster are no more alike than any others. "
            "That is rare for an infection, and makes the survey too small if it is wrong."
        ]
    said, share = [], words.expected_share()
    if design.clusters(n) < _FEW_CLUSTERS:
        said.append(
            f"With only {count(design.clusters(n), 'cluster')} the results cannot check the ICC. "
            f"The answer holds only if it is really no higher than {design.icc:g}."
        )
    if n * min(share, 1 - share) / design.effect < _FEW_POSITIVES:
        said.append(
            f"So few independent positives (or negatives) are expected that {words.cluster_caveat}."
        )
    return said
