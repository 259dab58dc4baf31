"""All that is done with a field follows from its one declaration."""

from dataclasses import dataclass
from typing import Annotated

import pytest

from bayesss import Beta, Costs, Decision, Design, InputError, Pert, Plan, Survey, Uniform
from bayesss.files.link import plan_from_query, plan_to_query
from bayesss.files.plan_file import read_plan_file, write_plan_file
from bayesss.inputs.beliefs import Counts
from bayesss.inputs.distributions import Neutral
from bayesss.inputs.editing import edit
from bayesss.inputs.fields import Choice, Form, Nested, Number, check_fields, declared
from bayesss.inputs.parts import PARTS
from bayesss.inputs.ranges import Range
from bayesss.inputs.scales import Scale, percentage
from bayesss.present.common.assumptions import assumptions
from bayesss.present.common.numbers import percent
from bayesss.present.report.compare import compare_view
from tests.dashboard.pages import open_page, sliders


@dataclass(frozen=True)
class Pens:
    sampled: Annotated[int, Number("Birds per pen", Scale(Range(1, 50, whole=True)))] = 5
    floor: Annotated[str, Choice("Floor", {"straw": "Straw", "wire": "Wire mesh"})] = "straw"

    def __post_init__(self):
        check_fields(self)


@dataclass(frozen=True, kw_only=True)
class ToyDesign(Design):
    shade: Annotated[float, Number("Time in the shade", percentage(Range(0, 0.5)))] = 0.0
    pens: Annotated[Pens | None, Nested("Pens", {"pens": Form("Pens", Pens)}, switch="Penned")] = (
        None
    )


@pytest.fixture
def toy(monkeypatch):
    """A plan whose design has a new number, and a new optional record with a choice."""
    monkeypatch.setitem(PARTS, "design", Nested("Design", {"design": Form("Design", ToyDesign)}))
    return Plan(design=ToyDesign(shade=0.25, pens=Pens(7, "wire")))


def test_fields_come_in_the_order_of_their_arguments():
    assert list(declared(Pert)) == ["low", "mode", "high"]


def test_a_new_field_is_checked():
    for wrong in ({"shade": 0.6}, {"shade": None}, {"pens": 3}):
        with pytest.raises(InputError) as refusal:
            ToyDesign(**wrong)
        assert [refusal.value.field] == list(wrong)


def test_a_new_field_is_saved_and_linked(toy):
    query = plan_to_query(toy)
    assert (query["design.shade"], query["design.pens.floor"]) == ("0.25", "wire")
    assert plan_from_query(query) == read_plan_file(write_plan_file(toy)).plan == toy
    with pytest.raises(InputError) as refusal:
        plan_from_query(query | {"design.pens.sampled": "51"})
    assert refusal.value.field == "design.pens.sampled"


def test_a_new_field_is_typed_reported_and_compared(toy):
    typed = {"design.shade": "40", "design.pens.type": "pens", "design.pens.sampled": "9"}
    other, refused = edit(Plan(design=ToyDesign()), typed)
    assert (other.design, refused) == (ToyDesign(shade=0.4, pens=Pens(9)), {})
    assert assumptions(toy)["Time in the shade"] == "25%"
    table = compare_view(toy, {"A": toy, "B": other}).exhibits["table"].columns
    assert table[""][1:] == ["Time in the shade", "Pens"]
    assert "Wire mesh" in table["A"][-1]
    assert "9" in table["B"][-1]


@pytest.mark.slow
def test_a_new_field_has_a_control(toy):
    page = open_page("results", toy)
    assert sliders(page)["Time in the shade"] == "25"
    assert sliders(page)["Pens: Birds per pen"] == "7"
    assert page.enter({"design.pens.floor": "straw"}).work.plan.design.pens == Pens(7, "straw")
    assert page.enter({"design.pens.type": "none"}).work.plan.design.pens is None


def test_a_second_kind_of_decision_is_named_in_the_link(monkeypatch):
    @dataclass(frozen=True)
    class Other(Decision):
        pass

    forms = {"other": Form("Other", Other), **PARTS["decision"].forms}
    monkeypatch.setitem(PARTS, "decision", Nested("Decision", forms))
    for name, form in forms.items():
        plan = Plan(decision=form.kind(0.02, 0))
        assert plan_to_query(plan)["decision.type"] == name
        assert plan_from_query(plan_to_query(plan)) == plan


@pytest.mark.parametrize(
    ("start", "typed", "expected"),
    [
        (Plan(), {"design.cluster_size": "20"}, Plan(design=Design(cluster_size=20, icc=0.1))),
        (Plan(), {"sensitivity": "92.5"}, Plan(sensitivity=0.925)),
        (Plan(), {"decision.type": "threshold"}, Plan(decision=Decision(0.01, 0))),
        (Plan(costs=Costs(budget=9)), {"costs.budget": "0"}, Plan()),
        (Plan(design=Design(population=9)), {"design.population": "none"}, Plan()),
        (
            Plan(earlier=Survey(9, 2)),
            {"expect.type": "survey", "earlier.type": "none"},
            Plan(expect=Survey(9, 2)),
        ),
        (
            Plan(prior=Uniform(0.1, 0.3)),
            {"prior.low": "40", "prior.high": "60"},
            Plan(prior=Uniform(0.4, 0.6)),
        ),
    ],
)
def test_typed_text_changes_the_plan(start, typed, expected):
    assert edit(start, typed) == (expected, {})


def test_the_neutral_prior_follows_the_pool_size_until_a_shape_is_typed():
    pooled = edit(Plan(), {"design.pool_size": "9"}).plan
    assert (type(pooled.prior), pooled.prior.b) == (Neutral, 9)
    stated = edit(pooled, {"prior.a": "3"}).plan
    assert edit(stated, {"design.pool_size": "2"}).plan.prior == Beta(3, 9)


def test_one_bad_entry_blocks_no_other():
    typed = {"specificity.correct": "399", "specificity.total": "401", "target.length": "ten"}
    typed |= {"target.coverage": "90", "no.such": "1", "loss": "2", "loss.ratio.x": "2"}
    plan, refused = edit(Plan(specificity=Counts(9, 10)), typed)
    assert (plan.specificity, plan.target.coverage) == (Counts(399, 401), 0.9)
    assert set(refused) == {"target.length", "no.such", "loss", "loss.ratio.x"}


def test_a_refusal_is_worded_in_the_unit_of_the_screen():
    error = edit(Plan(prior=Uniform(0.1, 0.3)), {"prior.low": "40"}).refused["prior.low"]
    assert all(number in error.worded(percent) for number in ("40%", "30%"))
    assert all(number in str(error) for number in ("0.4", "0.3"))
    assert str(InputError("name", "A user's {text}")) == "A user's {text}"
