"""What to tell the planner of a clustered survey."""

from bayesss.planning.answer import answer
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count
from bayesss.present.questions.words import plan_words

_FEW_CLUSTERS = 20


def cluster_warnings(plan: Plan) -> list[str]:
    """Where a clustered plan leans hardest on its ICC, or is least exact."""
    design, n = plan.design, answer(plan).n
    if design.cluster_size == 1 or not n:
        return []
    if not design.icc:
        return [
            "An ICC of 0 says that subjects in one cluster are no more alike than any others. "
            "That is rare for an infection, and makes the survey too small if it is wrong."
        ]
    said = []
    if design.clusters(n) < _FEW_CLUSTERS:
        said.append(
            f"With only {count(design.clusters(n), 'cluster')} the results cannot check the ICC. "
            f"The answer holds only if it is really no higher than {design.icc:g}."
        )
    return said + plan_words(plan).cluster_caveats(plan, n)
