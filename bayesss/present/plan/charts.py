"""What must be drawn of a question, and which module draws it for each."""

from collections.abc import Collection
from typing import Protocol

from bayesss.planning.plan import Plan
from bayesss.present.common.chart import Chart
from bayesss.present.common.finding import SlowTable
from bayesss.present.questions import precision_charts, threshold_charts
from bayesss.questions import Question


class Charts(Protocol):
    """Charts and tables are keyed by the name that their data downloads under."""

    CURVES_HEADING: str
    ROBUSTNESS_HEADING: str

    def curves(self, plan: Plan) -> dict[str, Chart]:
        """The curves behind the answer."""

    def at_size(self, plan: Plan, n: int) -> dict[str, list[str]]:
        """A table of what `n` tests give."""

    def tables(self, plan: Plan) -> dict[str, SlowTable]:
        """Further tables beside the curves."""

    def note(self, plan: Plan) -> str:
        """What would otherwise puzzle a reader of the curves, if anything."""

    def compared(self, plan: Plan, asked: Collection[str]) -> list[Question]:
        """The criteria to draw beside other scenarios, whose own criteria are `asked`."""

    def robustness_charts(self, plan: Plan, n: int) -> dict[str, Chart]:
        """What a survey of `n` delivers at each true prevalence."""


_CHARTS: dict[str, Charts] = {"target": precision_charts, "decision": threshold_charts}


def charts_for(plan: Plan) -> Charts:
    return _CHARTS[plan.question.field]


def plan_chart(plan: Plan, criterion: str) -> Chart:
    return charts_for(plan).curves(plan)[f"{criterion}_curve"]
