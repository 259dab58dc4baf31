"""The sidebar and the Results page, run without a browser."""

import re

import pytest

from bayesss import Beta, Design, Loss, Plan, Survey, Target
from tests.dashboard.pages import headline, html, link, open_page, sliders, type_in

pytestmark = pytest.mark.slow
PAPER = {"prior": Beta(2, 10), "loss": Loss("quadratic", 2)}


def size(page):
    return int(re.search(r"[\d,]+", headline(page))[0].replace(",", ""))


def beta(page):
    return next(text for name, text in sliders(page).items() if "(β)" in name)


def enter(page, n, x):
    page.number_input("result.tested").set_value(n)
    page.number_input("result.positive").set_value(x)
    assert not page.run().exception
    return html(page.main)


def test_every_size_comes_with_its_chance_of_success(tmp_path):
    page = open_page("plan", Plan(**PAPER), tmp_path)
    assert size(page.selectbox("plan.target.criterion").select("alc").run()) == 189
    assert re.search(r"reaches the target is [45]\d", html(page.main))
    page.selectbox("plan.target.criterion").select("assurance").run()
    assert "whatever the result" in html(type_in(page, {"target.probability": "100"}).main)


def test_the_last_round_serves_as_a_forecast_or_as_evidence(tmp_path):
    page = open_page(
        "plan", Plan(prior=Beta(2 + 26, 10 + 174), target=Target(length=0.05)), tmp_path
    )
    after_the_round = size(page)
    type_in(page, {"prior.a": "2", "prior.b": "10"})
    page.selectbox("plan.expect.type").select("survey").run()
    assert size(type_in(page, {"expect.n": "200", "expect.x": "26"})) > after_the_round + 100
    page.toggle("plan.earlier.type.used").set_value(True).run()
    assert (
        size(page.selectbox("plan.expect.type").select("none").run()) == after_the_round
    )  # Conjugacy.


def test_a_closed_fold_lists_what_it_hides(tmp_path):
    plan = Plan(design=Design(dropout=0.125), earlier=Survey(321, 9))
    shown = html(open_page("results", plan, tmp_path, entries={}).sidebar)
    assert "12.5%" in shown
    assert "321" in shown


def test_evidence_shows_its_saving_and_is_not_counted_twice(tmp_path, monkeypatch):
    went_to = []  # In a callback, AppTest knows no pages to switch to.
    monkeypatch.setattr("streamlit.switch_page", went_to.append)
    page = open_page("results", Plan(**PAPER), tmp_path, entries={"result.weight": (0.5, None)})
    enter(page, 200, 26)
    needed = Plan(**PAPER, earlier=Survey(200, 26, weight=0.5)).sample_size().n
    saved = Plan(**PAPER, expect=Survey(200, 26)).sample_size().n - needed
    assert any(f"saves {saved} tests" in text.value for text in page.markdown)
    next(button for button in page.button if "evidence" in button.label).click().run()
    assert went_to == ["pages/plan.py"]
    assert size(open_page("plan", page.session_state["plan"], tmp_path)) == needed
    assert headline(page) == "What did the survey find?"
    assert "counted twice" in enter(page, 200, 26)


def test_untouched_the_page_reads_the_data_alone_and_follows_the_pool_size(tmp_path):
    page = open_page("results", Plan(), tmp_path)
    assert "from 0% to 9.2%" in enter(page, 30, 0)  # 1 - 0.05^(1/31)
    assert "alone" not in re.search('class="answer".*?</div>', html(page.main))[0]
    type_in(page, {"sensitivity": "90", "design.pool_size": "50"})
    assert re.search(r"from 1\.(4|3[5-9])\d?% to 4\.(2|1[5-9])", enter(page, 30, 20))
    assert beta(page) == "50"
    assert "prior.type=neutral" in link(page)


def test_a_stated_prior_stays_when_the_pool_size_changes(tmp_path):
    page = open_page("results", Plan(design=Design(pool_size=5)), tmp_path)
    assert "prior.type=beta&prior.a=1&prior.b=5&" in link(
        page.selectbox("plan.prior.type").select("beta").run()
    )
    assert beta(type_in(page, {"design.pool_size": "9"})) == "5"
    assert beta(page.selectbox("plan.prior.type").select("neutral").run()) == "9"
    type_in(page, {"prior.a": "3", "design.pool_size": "2"})
    assert "prior.type=beta&prior.a=3&prior.b=9&" in link(page)


def test_a_result_that_contradicts_the_test_is_flagged(tmp_path):
    assert "false positives alone" in enter(
        open_page("results", Plan(specificity=0.927), tmp_path), 151, 6
    )
