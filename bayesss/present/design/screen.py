"""The screen on how the samples are taken. Its topics are also sections of the report."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from bayesss.inputs.ranges import InputError
from bayesss.planning.plan import Plan
from bayesss.present.common.view import Control, View
from bayesss.present.common.work import Work
from bayesss.present.design.clusters import with_cluster_inputs
from bayesss.present.design.costs import cost_view
from bayesss.present.design.herds import herd_view
from bayesss.present.design.tradeoffs import cluster_view, dropout_view, pool_view, population_view
from bayesss.present.plan.answer import answer_view


class Topic(NamedTuple):
    """`fields` are those of the plan that the topic edits. `asking` adds its page inputs."""

    fields: tuple[str, ...]
    view: Callable[[Plan], View]
    asking: Callable[[View, Work], View] = lambda view, work: view


TOPICS = {
    "clusters": Topic(("design.cluster_size", "design.icc"), cluster_view, with_cluster_inputs),
    "herds": Topic(("design.herds",), herd_view),
    "pools": Topic(("design.pool_size",), pool_view),
    "population": Topic(("design.population",), population_view),
    "dropout": Topic(("design.dropout",), dropout_view),
    "costs": Topic(("costs",), cost_view),
}


def topics_in_use(plan: Plan) -> list[str]:
    """Those whose first field is not at its default."""
    readers = {key: attrgetter(topic.fields[0]) for key, topic in TOPICS.items()}
    return [key for key, read in readers.items() if read(plan) != read(Plan())]


def first_topic(work: Work) -> str:
    return [*topics_in_use(work.plan), *TOPICS][0]


def design_view(plan: Plan, topic: str) -> View:
    try:
        return TOPICS[topic].view(plan)
    except InputError as error:
        if topic in topics_in_use(plan):  # The plan itself stands: only the comparison does not.
            return replace(answer_view(plan), warnings=[str(error)])
        return View("Not with this design", str(error))


def _view(topic: str, work: Work) -> View:
    controls = [Control(path) for path in TOPICS[topic].fields]
    return TOPICS[topic].asking(replace(design_view(work.plan, topic), controls=controls), work)


VIEWS = {topic: partial(_view, topic) for topic in TOPICS}
