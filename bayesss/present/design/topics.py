"""The report's sections on clusters, pools, the population, dropout and cost."""

from collections.abc import Callable
from typing import NamedTuple

from bayesss.planning.costs import priced
from bayesss.planning.plan import Plan
from bayesss.present.common.finding import Finding
from bayesss.present.common.section import Section
from bayesss.present.design.cost_charts import cost_finding
from bayesss.present.design.population import dropout_finding, population_finding
from bayesss.present.design.tradeoffs import cluster_finding, pool_finding
from bayesss.present.questions.threshold_charts import is_asked, threshold_finding


class Topic(NamedTuple):
    used_by: Callable[[Plan], bool]
    finding: Callable[[Plan], Finding]


_DESIGN_TOPICS = {
    "Clusters": Topic(lambda plan: plan.design.cluster_size > 1, cluster_finding),
    "Pools": Topic(lambda plan: plan.design.pool_size > 1, pool_finding),
    "Small population": Topic(lambda plan: plan.design.population is not None, population_finding),
    "Dropout": Topic(lambda plan: plan.design.dropout > 0, dropout_finding),
    "Cost and budget": Topic(lambda plan: priced(plan.costs), cost_finding),
}
# The Design page also holds the decision. A report opens with it, so has no section for it.
TOPICS = _DESIGN_TOPICS | {"Threshold decision": Topic(is_asked, threshold_finding)}


def topics_in_use(plan: Plan) -> list[str]:
    return [title for title, topic in TOPICS.items() if topic.used_by(plan)]


def design_sections(plan: Plan) -> list[Section]:
    """One section for each topic that the plan uses."""
    return [
        topic.finding(plan).section(title)
        for title, topic in _DESIGN_TOPICS.items()
        if topic.used_by(plan)
    ]
