"""The screens of the dashboard. Each is a pure function from the work to a view."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bayesss.inputs.fields import Choice, declared
from bayesss.present.common.view import View
from bayesss.present.common.work import PageInputs, Work
from bayesss.present.design import screen as design
from bayesss.present.intervals import screen as intervals
from bayesss.present.method import screen as method
from bayesss.present.plan import screen as plan
from bayesss.present.report import screen as report
from bayesss.present.results import screen as results
from bayesss.present.why import screen as why

__all__ = ["SCREENS", "PageInputs", "Screen", "Work"]


@dataclass(frozen=True)
class Screen:
    """One entry of the navigation.

    Parameters
    ----------
    title, path : str
        Its name, and its place in the address.
    views : mapping
        The view of each topic, or under "" the only one.
    topic_input : str
        The page input that holds the chosen topic.
    old_paths : mapping
        The paths of release 0.1.0 that lead here, each with the topic that it shows, if any.
    first_topic : callable, optional
        The topic to show until one is chosen, if that is not simply the first.
    """

    title: str
    path: str
    views: Mapping[str, Callable[[Work], View]]
    topic_input: str = ""
    old_paths: Mapping[str, str] = field(default_factory=dict)
    first_topic: Callable[[Work], str] | None = None

    @property
    def topics(self) -> Mapping[str, str]:
        """Their titles, by key."""
        choice = declared(PageInputs).get(self.topic_input)
        return choice.options if isinstance(choice, Choice) else {}

    def topic(self, work: Work) -> str:
        if self.topic_input and (chosen := getattr(work.inputs, self.topic_input)):
            return str(chosen)
        return self.first_topic(work) if self.first_topic else next(iter(self.views))

    def at_topic(self, work: Work, topic: str) -> Work:
        return work.entering(**{self.topic_input: topic}) if topic else work

    def view(self, work: Work) -> View:
        return self.views[self.topic(work)](work)


SCREENS: dict[str, Screen] = {
    screen.path: screen
    for screen in (
        Screen("How many?", "plan", {"": plan.view}),
        Screen("How precise?", "intervals", {"": intervals.view}),
        Screen("Why that many?", "why", why.VIEWS, "why_topic", {"test": "test"}),
        Screen("Which design?", "design", design.VIEWS, "design_topic", {}, design.first_topic),
        Screen("What was found?", "results", results.VIEWS, "results_topic", {"strata": "table"}),
        Screen("What to report?", "report", report.VIEWS, "report_topic", {"compare": "compare"}),
        Screen("Method", "method", method.VIEWS, "method_topic"),
    )
}
