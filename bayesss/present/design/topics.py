"""The topics of the Design page, which are also sections of the report."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from bayesss.inputs.ranges import InputError
from bayesss.planning.plan import Plan
from bayesss.present.common.view import View
from bayesss.present.design.costs import cost_view
from bayesss.present.design.tradeoffs import cluster_view, dropout_view, pool_view, population_view
from bayesss.present.plan.answer import answer_view, plan_view

_NO_DECISION = View(
    "No threshold yet",
    "Some surveys must give a yes or no: is the region free of the disease, or is it "
    "above the level that calls for action? Turn the switch on to size the plan for that.",
)


class Topic(NamedTuple):
    """`fields` are those of the plan that the topic edits."""

    title: str
    fields: tuple[str, ...]
    view: Callable[[Plan], View]


TOPICS = {
    "clusters": Topic("Clusters", ("design.cluster_size", "design.icc"), cluster_view),
    "pools": Topic("Pools", ("design.pool_size",), pool_view),
    "population": Topic("Small population", ("design.population",), population_view),
    "dropout": Topic("Dropout", ("design.dropout",), dropout_view),
    "costs": Topic("Cost and budget", ("costs",), cost_view),
    "decision": Topic("Threshold decision", ("decision",), plan_view),
}


def topics_in_use(plan: Plan) -> list[str]:
    """Those whose first field is not at its default."""
    readers = {key: attrgetter(topic.fields[0]) for key, topic in TOPICS.items()}
    return [key for key, read in readers.items() if read(plan) != read(Plan())]


def design_view(plan: Plan, topic: str) -> View:
    if topic == "decision" and not plan.decision:
        return _NO_DECISION
    try:
        return TOPICS[topic].view(plan)
    except InputError as error:
        if topic in topics_in_use(plan):  # The plan itself stands: only the comparison does not.
            return replace(answer_view(plan), warnings=[str(error)])
        return View("Not with this design", str(error))
