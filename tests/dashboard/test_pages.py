"""The sidebar, the actions and the views, without a browser."""

import base64
import html
import json
import re

import pytest

from bayesss import Beta, CalculationError, Decision, Design, Plan, Study, Survey, Target, Uniform
from bayesss.dashboard.runtime.calls import Call, edit
from bayesss.files.plan_file import write_plan_file
from bayesss.inputs.beliefs import Counts
from bayesss.inputs.fields import Form, Nested
from bayesss.inputs.parts import PARTS
from bayesss.planning.examples import EXAMPLES, PAPER
from tests.dashboard.pages import open_page, sliders
from tests.inputs.test_declared_fields import Pens, ToyDesign


def size(page):
    return int(re.search(r"[\d,]+", page.headline)[0].replace(",", ""))


def beta(page):
    return next(text for name, text in sliders(page).items() if "(β)" in name)


def result(page, n, x):
    return page.enter({"inputs.tested": n, "inputs.positive": x}).main


def offer(page, label):
    return json.loads(re.search(rf"data-action='([^']*)'>{label}<", page.main)[1])


def test_every_size_comes_with_its_chance_of_success():
    page = open_page("plan", PAPER).enter({"target.criterion": "alc"})
    assert size(page) == 189
    assert re.search(r"reaches the target is [45]\d", page.main)
    page.enter({"target.criterion": "assurance", "target.probability": 100})
    assert "whatever the result" in page.main


def test_the_last_round_serves_as_a_forecast_or_as_evidence():
    page = open_page("plan", Plan(prior=Beta(2 + 26, 10 + 174), target=Target(length=0.05)))
    after_the_round = size(page)
    page.enter({"prior.a": 2, "prior.b": 10, "expect.type": "survey"})
    assert size(page.enter({"expect.n": 200, "expect.x": 26})) > after_the_round + 100
    page.enter({"earlier.type": "survey", "expect.type": "none"})
    assert size(page) == after_the_round  # Conjugacy.


def test_a_closed_fold_lists_what_it_hides():
    page = open_page("results", Plan(design=Design(dropout=0.125), earlier=Survey(321, 9)))
    summaries = " ".join(re.findall("<summary>.*?</summary>", page.reply["sidebar"]))
    assert "12.5%" in summaries
    assert "321" in summaries


def test_the_question_comes_first_and_what_it_does_not_use_is_out_of_sight():
    def in_sight(page):
        sidebar = page.reply["sidebar"].partition('<details class="fold"')[0]
        return re.findall(r'<section data-key="(\w+)"', sidebar)

    page = open_page("plan", Plan())
    assert in_sight(page) == ["decision", "target", "prior", "loss", "sensitivity", "specificity"]
    assert "expect.type" in page.reply["sidebar"]
    page.enter({"decision.type": "threshold"})
    assert in_sight(page) == ["decision", "prior", "sensitivity", "specificity"]
    assert "expect.type" not in page.reply["sidebar"]


@pytest.mark.parametrize(
    ("plan", "away", "back"),
    [
        (
            Plan(specificity=Counts(399, 401)),
            [("specificity.type", "pert"), ("specificity.type", "number")],
            ("specificity.type", "counts"),
        ),
        (Plan(sensitivity=0.9137), [("sensitivity.type", "beta")], ("sensitivity.type", "number")),
        (Plan(), [("prior.type", "pert"), ("prior.mode", "30")], ("prior.type", "neutral")),
        (
            Plan(decision=Decision(0.07, assumed=0.02, power=0.9)),
            [("decision.type", "none")],
            ("decision.type", "threshold"),
        ),
        (Plan(earlier=Survey(321, 9)), [("earlier.type", "none")], ("earlier.type", "survey")),
    ],
)
def test_a_form_that_was_left_comes_back_as_it_was_entered(plan, away, back):
    page = open_page("plan", plan)
    for path, text in away:
        assert page.enter({path: text}).work.plan != plan
    assert page.enter(dict([back])).work.plan == plan


def test_a_form_that_was_only_looked_at_follows_the_belief():
    page = open_page("plan", Plan(sensitivity=Counts(90, 100)))
    page.enter({"sensitivity.type": "beta"}).enter({"sensitivity.type": "counts"})
    page.enter({"sensitivity.correct": 60, "sensitivity.type": "beta"})
    assert page.work.plan.sensitivity == Beta(61, 41)


def test_a_switch_brings_back_its_number():
    page = open_page("plan", Plan(design=Design(population=150)))
    sidebar = page.enter({"design.population": "none"}).reply["sidebar"]
    assert 'type="checkbox" data-path="design.population" value="150">' in sidebar


def test_a_bad_entry_is_named_and_blocks_no_other():
    page = open_page("plan", Plan(prior=Uniform(0.1, 0.3)))
    page.enter({"target.length": 250, "prior.low": 40, "loss.ratio": 5, "inputs.tested": "x"})
    assert page.alerts == [
        "Interval width (d): Type a number from 0.01 to 100. Still using 10.",
        "Low: low (40%) must not be above high (30%).",
    ]
    assert "Not applied yet. Low: low (40%)" in page.reply["bar"]
    assert page.work.plan.loss.ratio == 5
    assert page.enter({"prior.high": 60}).work.plan.prior == Uniform(0.4, 0.6)
    assert len(page.alerts) == 1


def test_a_proportion_typed_for_an_accuracy_is_pointed_out():
    [alert] = open_page("plan", Plan()).enter({"sensitivity": "0.94"}).alerts
    assert alert == "Sensitivity of the test (Se): that is 0.94%. For 94%, type 94."


def test_an_emptied_page_input_follows_the_plan_again():
    page = open_page("intervals", Plan()).enter({"inputs.outcome_n": 50})
    assert page.work.inputs.outcome_n == 50
    assert page.enter({"inputs.outcome_n": ""}).work.inputs.outcome_n is None


def test_a_change_of_topic_is_no_step_to_undo():
    page = open_page("why", Plan())
    assert not page.enter({"inputs.why_topic": "test"}).reply["step"]
    assert page.reply["topic"] == "test"
    assert page.enter({"inputs.truth": 10}).reply["step"]


def test_evidence_is_taken_with_one_click_and_is_not_counted_twice():
    page = open_page("results", PAPER).enter({"inputs.weight": 50})
    result(page, 200, 26)
    page.act(offer(page, "Plan with it as evidence"))
    assert page.reply["screen"] == "plan"
    assert page.work.plan.earlier == Survey(200, 26, weight=0.5)
    assert page.headline == "What did the survey find?"
    assert "counted twice" in result(page, 200, 26)


def test_an_offer_made_before_the_last_change_does_not_overwrite_it():
    page = open_page("plan", Plan(earlier=Survey(100, 9)))
    stale = offer(page, "Drop the evidence")
    changed = page.enter({"target.length": 7}).work
    assert page.act(stale).work == changed
    assert "That offer was not applied" in page.reply["bar"]


def test_untouched_the_page_reads_the_data_alone_and_follows_the_pool_size():
    page = open_page("results", Plan())
    assert "from 0% to 9.2%" in result(page, 30, 0)  # 1 - 0.05^(1/31)
    page.enter({"sensitivity": 90, "design.pool_size": 50})
    assert re.search(r"from 1\.(4|3[5-9])\d?% to 4\.(2|1[5-9])", result(page, 30, 20))
    assert beta(page) == "50"
    assert "prior.type=neutral" in page.reply["query"]


def test_a_stated_prior_stays_when_the_pool_size_changes():
    page = open_page("results", Plan(design=Design(pool_size=5)))
    assert page.enter({"prior.type": "beta"}).work.plan.prior == Beta(1, 5)
    assert beta(page.enter({"design.pool_size": 9})) == "5"
    assert beta(page.enter({"prior.type": "neutral"})) == "9"
    assert page.enter({"prior.a": 3, "design.pool_size": 2}).work.plan.prior == Beta(3, 9)


def test_the_santa_clara_serosurvey_gives_its_published_interval():
    page = open_page("intervals", Plan(sensitivity=Counts(103, 122), specificity=Counts(399, 401)))
    page.enter({"inputs.outcome_n": "3,330", "inputs.outcome_x": 50})
    assert "0.08% to 1.83%" in page.headline  # Gelman and Carpenter: 0 to 1.8%.


def test_a_result_that_contradicts_the_test_is_flagged():
    assert "false positives alone" in result(open_page("results", Plan(specificity=0.927)), 151, 6)


def test_a_failed_calculation_is_a_message_and_no_number(monkeypatch):
    def failing(study, **counts):
        raise CalculationError("mass is missing")

    monkeypatch.setattr(Study, "posterior", failing)
    shown = result(open_page("results", Plan()), 30, 3)
    assert "mass is missing" in shown
    assert "True prevalence" not in shown


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_every_example_opens_with_its_source(example):
    page = open_page("plan", Plan()).act({"do": "start", "text": example.name})
    assert page.work.plan == example.plan
    assert example.assumed in html.unescape(page.main)


def test_a_refused_name_or_file_loses_nothing():
    page = open_page("report", PAPER).act({"do": "pin", "text": "Kept"})
    before = page.work
    assert "already has this name" in page.act({"do": "pin", "text": "Kept"}).reply["bar"]
    damaged = write_plan_file(Plan()).replace(b'"icc": null', b'"icc": "<img src=x>"')
    page.act({"do": "open", "name": "a.json", "text": base64.b64encode(damaged).decode()})
    assert re.search(r"plan\.design\.icc.*&lt;img src=x&gt;", page.reply["bar"])
    assert page.work == before


@pytest.mark.parametrize("stored", ["{", "[]", '{"file": 1}', "[" * 50_000])
def test_work_that_cannot_be_read_is_said_to_be_so(stored):
    assert "cannot be read" in edit(Call("plan", work=stored), print)["bar"]


def test_a_new_field_has_a_control(monkeypatch):
    monkeypatch.setitem(PARTS, "design", Nested("Design", {"design": Form("Design", ToyDesign)}))
    page = open_page("results", Plan(design=ToyDesign(shade=0.25, pens=Pens(7, "wire"))))
    assert sliders(page)["Time in the shade"] == "25"
    assert sliders(page)["Pens: Birds per pen"] == "7"
    assert page.enter({"design.pens.floor": "straw"}).work.plan.design.pens == Pens(7, "straw")
    assert page.enter({"design.pens.type": "none"}).work.plan.design.pens is None
