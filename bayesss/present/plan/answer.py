"""A plan's answer in plain words."""

from dataclasses import replace

from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Neutral
from bayesss.inputs.ranges import MAX_SIZE
from bayesss.planning.answer import Answer
from bayesss.planning.plan import Plan
from bayesss.planning.precision import finest_resolution
from bayesss.present.common.numbers import count, percent
from bayesss.present.questions.precision_words import WORDS
from bayesss.present.questions.words import plan_words
from bayesss.study.results import SampleSize

CRITERION_NAMES = {criterion: words.name for criterion, words in WORDS.items()}
_MAXIMUM = f"{MAX_SIZE // 1_000_000} million"


def unit(design: Design) -> str:
    """What n counts."""
    return "pool" if design.pool_size > 1 else "subject"


def sample(design: Design, n: int) -> str:
    """What to test so as to have n results.

    >>> sample(Design(cluster_size=20, icc=0.1), 420), sample(Design(pool_size=5), 60)
    ('21 clusters × 20 subjects', '60 pools of 5 subjects')
    """
    pooled = f" of {count(design.pool_size, 'subject')}" if design.pool_size > 1 else ""
    if design.cluster_size == 1:
        return count(n, unit(design)) + pooled
    each = count(design.cluster_size, unit(design))
    return f"{count(design.clusters(n), 'cluster')} × {each}{pooled}"


def short_size(n: int | None, obstacle: str | None) -> str:
    """A size, or why there is none, for a table's cell."""
    if n is not None:
        return count(n)
    return f"over {_MAXIMUM}" if obstacle == "maximum" else "out of reach"


def headline(plan: Plan, answer: SampleSize) -> str:
    if answer.n is None:
        return {
            "limit": "No sample size is enough",
            "maximum": f"Needs more than {_MAXIMUM} tests",
            "population": "Even testing the whole population is not enough",
        }[answer.obstacle or "limit"]
    if answer.n:
        return f"Test {sample(plan.design, answer.n)}"
    return "State a prior, or ask for more" if met_by_default(plan) else "No testing is needed"


def met_by_default(plan: Plan) -> bool:
    """Whether the neutral prior alone meets the goal. It is a convention, and no knowledge."""
    return isinstance(plan.prior, Neutral) and replace(plan, earlier=None).sample_size().n == 0


def sentence(plan: Plan, answer: Answer) -> str:
    """What the size buys, or how far short the target stays."""
    words = plan_words(plan)
    if answer.n is None:
        return _shortfall(plan, answer)
    if answer.n:
        return words.sentence(plan, answer)
    outcome = words.without_testing(answer.achieved)
    if met_by_default(plan):
        return (
            "The target asks no more than the neutral prior assumes, which is a default and not "
            f"knowledge. On that assumption alone, {outcome}."
        )
    return f"What is known already meets the target: {outcome}."


def details(plan: Plan, answer: Answer) -> list[str]:
    """Further sentences on a size: the chance of success, totals, and what to collect."""
    design, words, n = plan.design, plan_words(plan), answer.n
    if answer.obstacle == "population":
        best = finest_resolution(plan.study, plan.question, design.largest_size)
        return [f"The best that can be had is {words.resolution(best)}."]
    if not n:
        return []
    said = words.details(answer)
    if design.pool_size > 1:
        said.append(f"In all, {count(n, 'test')} on {count(design.subjects(n), 'subject')}.")
    elif design.cluster_size > 1:
        said.append(f"In all, {count(n, 'subject')}.")
    if design.dropout:
        said.append(
            f"Collect {collection(design, n)}, since {percent(design.dropout)} will give no result."
        )
    return said


def collected(design: Design) -> str:
    """What the field team brings in."""
    return "pool" if design.pool_size > 1 else "sample"


def collection(design: Design, n: int) -> str:
    """What to collect for n results, which is what the bill counts.

    >>> collection(Design(cluster_size=20, icc=0.1, dropout=0.1), 580)
    '645 samples (22 clusters × 22 and 7 clusters × 23)'
    """
    total = count(design.to_collect(n), collected(design))
    if design.cluster_size == 1:
        return total
    shares = (f"{count(k, 'cluster')} × {each:,}" for each, k in design.allocation(n).items())
    return f"{total} ({' and '.join(shares)})"


def _shortfall(plan: Plan, answer: Answer) -> str:
    words, design = plan_words(plan), plan.design
    goal, everyone = words.value(plan.question.goal), count(design.population or 0)
    best = answer.limit if answer.obstacle == "limit" else answer.achieved
    close = words.value(best) == goal
    wanted = "Before rounding, that just misses the target." if close else f"The target is {goal}."
    census = f"The test's errors remain after testing all {everyone}:"
    if design.dropout:
        census = f"Of all {everyone}, only {count(design.largest_size)} will give a result. Then"
    cause = {
        "limit": "More samples cannot remove the doubt about the test's accuracy. "
        "With endless testing,",
        "maximum": f"The target can be reached, but not within the {_MAXIMUM} tests that this "
        "planner covers. With that many,",
        "population": census,
    }[answer.obstacle or "limit"]
    return f"{cause} {words.outcome(best)}. {wanted}"
