"""Whether a finished survey answered its plan's question, in words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from bayesss.inputs.target import Decision, Target
from bayesss.monitoring.analysis import Analysis, Reading
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count, percent, width


class Verdict(Protocol):
    @property
    def heading(self) -> str:
        """Of a table's column."""

    def cell(self, found: Analysis) -> str: ...

    def sentence(self, found: Analysis) -> str: ...

    def summary(self, rows: Sequence[Analysis]) -> str:
        """A clause on many rows."""


@dataclass(frozen=True)
class _Precision:
    target: Target
    heading = "Precise enough"

    def cell(self, found: Analysis) -> str:
        return "yes" if found.precise else "no"

    def sentence(self, found: Analysis) -> str:
        return (
            f"The planned precision was {'reached' if found.precise else 'not reached'}: the "
            f"interval is {width(found.length)} wide, and the plan asks for "
            f"{width(self.target.length)}."
        )

    def summary(self, rows: Sequence[Analysis]) -> str:
        return (
            f"{sum(found.precise for found in rows):,} of {count(len(rows), 'row')} had a "
            f"{percent(self.target.coverage)} interval no wider than the planned "
            f"{width(self.target.length)}"
        )


@dataclass(frozen=True)
class _Conclusion:
    decision: Decision
    heading = "Conclusion"

    def cell(self, found: Analysis) -> str:
        if found.alone and found.alone.conclusion != found.conclusion:
            return f"{self._of(found)} (data alone: {self._of(found.alone)})"
        return self._of(found)

    def sentence(self, found: Analysis) -> str:
        sure, threshold = percent(self.decision.confidence), percent(self.decision.threshold)
        side = "That side" if found.precise else f"Neither side of {threshold}"
        return f"Conclusion: {self.cell(found)}. {side} has the {sure} probability required."

    def summary(self, rows: Sequence[Analysis]) -> str:
        below, above, undecided = (
            sum(found.conclusion == each for found in rows)
            for each in ("below", "above", "undecided")
        )
        return (
            f"of {count(len(rows), 'row')}, {below:,} came out below "
            f"{percent(self.decision.threshold)}, {above:,} above and {undecided:,} undecided, at "
            f"{percent(self.decision.confidence)} confidence"
        )

    def _of(self, reading: Reading) -> str:
        if reading.conclusion == "undecided":
            return "undecided"
        return f"{reading.conclusion} {percent(self.decision.threshold)}"


_VERDICTS: dict[type, Callable[[Any], Verdict]] = {Target: _Precision, Decision: _Conclusion}


def verdict(plan: Plan) -> Verdict:
    stated = plan.question.stated
    return _VERDICTS[type(stated)](stated)
