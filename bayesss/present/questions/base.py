"""What must be said and drawn of a question. A subclass fills in what is its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bayesss.monitoring.analysis import Analysis
from bayesss.planning.curves import criterion_curve, curve_sizes, horizon, round_up
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart, Spec
from bayesss.present.common.numbers import count, percent, points, width
from bayesss.present.common.sizes import of_units, unit
from bayesss.present.common.view import Table, View
from bayesss.questions import Question
from bayesss.study.posterior import Posterior

Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True)
class Words(ABC, Generic[Q]):
    """A `question` put to a `plan`, as plain text and as charts."""

    plan: Plan
    question: Q

    quantity: ClassVar[str]  # The criterion, as an axis names it.
    is_width: ClassVar[bool] = False  # A width falls as n grows. Anything else is a chance.
    source: ClassVar[str] = "by a Bayesian method"
    bayesian_step: ClassVar[str] = "the prior"
    robustness_heading: ClassVar[str] = "What if the prior is wrong?"
    verdict_heading: ClassVar[str] = "Conclusion"

    @abstractmethod
    def outcome(self, value: float) -> str:
        """The clause that says that the criterion has `value`."""

    @abstractmethod
    def resolution(self, resolution: float) -> str:
        """Such as "a width of 10 points (±5)"."""

    @abstractmethod
    def verdict(self, found: Analysis) -> str:
        """A finished survey's answer to the question, for a table's cell."""

    def value(self, value: float) -> str:
        return width(value) if self.is_width else percent(value)

    def share(self, prevalence: float) -> str:
        """A prevalence, which says so if it is one of herds."""
        return percent(prevalence) + of_units(self.plan.design)

    @property
    def prevalence(self) -> str:
        return "share of infected herds" if self.plan.design.herds else "prevalence"

    def requirement(self) -> str:
        """The clause that says what the size must achieve."""
        return f"{self.outcome(self.question.goal)}, or better"

    def sentence(self) -> str:
        """What the plan's size buys, where it is at least 1."""
        return f"Then {self.outcome(self.plan.sample_size().achieved)}."

    def details(self) -> list[str]:
        """What qualifies that sentence."""
        return []

    def without_testing(self) -> str:
        return self.outcome(self.plan.sample_size().achieved)

    def reporting(self) -> str:
        """For a protocol: how the result will be read."""
        return ""

    def on_evidence(self) -> str:
        """What an earlier round cannot do for the question."""
        return ""

    def cautions(self) -> list[str]:
        """Where the answer may not be the one that its reader needs."""
        return []

    def prescribed(self, n: int, cutoff: int | None) -> View:
        """The controls and exhibits for a rule that someone else has set, if there can be one."""
        return View("")

    def classical_basis(self) -> str:
        return "the textbook's formula"

    def misreading(self, naive: Posterior, sound: Posterior) -> str:
        """The clause on a result that is read as if the test were perfect."""
        interval = naive.interval(coverage=self.plan.target.coverage)
        held = percent(float(sound.cdf(interval.upper) - sound.cdf(interval.lower)))
        return f"a “{percent(interval.coverage)}” interval holds the truth with {held} probability"

    def verdict_headline(self, found: Analysis) -> str:
        """The verdict, if it matters more than the estimate."""
        return ""

    def verdict_sentence(self, found: Analysis) -> str:
        return f"{self.verdict_heading}: {self.verdict(found)}."

    def verdict_summary(self, rows: Sequence[Analysis]) -> str:
        """A clause on many finished surveys."""
        settled = sum(found.precise for found in rows)
        return f"{settled:,} of {count(len(rows), 'row')} answered the plan's question"

    def marks(self) -> dict[str, float]:
        """The prevalences to mark on charts of results, by their labels."""
        return {}

    def related(self) -> Sequence["Words[Any]"]:
        """The criteria worth showing for the plan, its own among them."""
        return [self]

    def notes(self) -> list[str]:
        """What would otherwise puzzle a reader of the charts."""
        return []

    def tables(self) -> dict[str, Callable[[], Table]]:
        return {}

    def at_size(self, n: int) -> dict[str, str]:
        """What `n` tests give, by measure."""
        study, related = self.plan.study, self.related()
        return {
            each.quantity: each.value(float(each.question.values(study, n))) for each in related
        }

    def robustness_charts(self, n: int) -> dict[str, Callable[[], Chart]]:
        """What a survey of `n` delivers at each true prevalence."""
        return {}

    def charts(self) -> dict[str, Chart]:
        """Those of the first screen, by the name that their data downloads under."""
        size = self.plan.sample_size()
        sizes = curve_sizes(self.plan, horizon(self.plan))
        own = self.curve(self.plan, sizes, self.quantity, showlegend=False)
        drawn = self.size_chart([own], own["y"][-1] / 100 if size.n is None else size.achieved)
        return {f"{self.question.name}_by_size": drawn}

    def size_chart(self, curves: Sequence[Spec], value: float, legend: str = "") -> Chart:
        """`curves` with the plan's size marked. `value` is the criterion there, or at their end."""
        size = self.plan.sample_size()
        n = curves[0]["x"][-1] if size.n is None else size.n
        limit = self.question == self.plan.question and size.obstacle == "limit"
        tested = count(n, unit(self.plan.design))
        return Chart(
            f"{self.quantity} levels off at {self.value(size.limit)}"
            if limit
            else f"{self.quantity} is {self.value(value)} with {tested}",
            self.figure(
                curves,
                chosen=None if size.n is None else (n, value),
                limit=size.limit if limit else None,
                legend=legend,
            ),
            f"The target: {self.requirement()}."
            + (" It moves in jumps, as positives are whole." if self.question.sawtooth else ""),
        )

    def curve(
        self, plan: Plan, sizes: tuple[int, ...], name: str, colour: str = chart.PLAN, **style: Any
    ) -> Spec:
        """The criterion against n, under this plan or another."""
        values = criterion_curve(plan.study, self.question, sizes)
        smooth = not self.question.sawtooth
        return chart.line(sizes, 100 * values, name, colour, smooth=smooth, **style)

    def figure(
        self,
        curves: Sequence[Spec],
        *,
        chosen: tuple[int, float] | None = None,
        limit: float | None = None,
        legend: str = "",
    ) -> Spec:
        """`curves` against n with the target, the `chosen` size and its value, and a `limit`."""
        traces, goal = list(curves), self.question.goal
        # Each curve is shown from about its middle on, so that they part visibly at the target.
        middles = [curve["y"][len(curve["y"]) // 2 - 1] / 100 for curve in curves]
        y = self.axis([goal, *middles, *(chosen or ())[1:]])
        shapes = [self.level("Target", goal)]
        if limit is not None:
            shapes.append(self.level("Limit", limit, chart.LIMIT))
        if chosen is not None:
            n, value = chosen
            traces.append(chart.dots(n, 100 * value, "Chosen size", showlegend=False))
            shapes.append(chart.rule(x=n, label=f"n = {count(n)}", colour=chart.PLAN))
        tested = f"{unit(self.plan.design).title()}s tested (n)"
        x = chart.count_axis(tested, range=[0, curves[0]["x"][-1]])
        figure = chart.figure(traces, x=x, y=y, shapes=shapes)
        figure["layout"]["legend"]["title"] = {"text": legend}
        return figure

    def axis(self, shown: Sequence[float]) -> Spec:
        """The criterion's axis, with round ends that hold the values `shown`."""
        steps = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
        if self.is_width:
            return chart.width_axis(self.quantity, min(round_up(1.15 * max(shown), steps), 1))
        depth = max(1.15 * (1 - min(shown)), 3 * (1 - self.question.goal), 1e-4)
        depth = min(round_up(depth, steps), 1)
        return chart.percent_axis(self.quantity, range=[100 * (1 - depth), 100 * (1 + depth / 12)])

    def level(self, name: str, value: float, colour: str = chart.TARGET) -> Spec:
        """A line at a value of the criterion, labelled as briefly as the axis is."""
        said = f"{points(value)} (±{points(value / 2)})" if self.is_width else percent(value)
        return chart.rule(y=100 * value, label=f"{name}\n{said}", colour=colour)
