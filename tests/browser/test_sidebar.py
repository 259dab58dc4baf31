"""Beliefs in words, designs, the last round, the examples and the address."""

import math
import re
from dataclasses import replace
from urllib.parse import urlencode

from playwright.sync_api import expect

from bayesss import Loss
from bayesss.files.link import plan_to_query
from bayesss.inputs.target import Target
from bayesss.planning.examples import EXAMPLES, PAPER
from bayesss.planning.plan import Plan
from tests.browser.driver import serve
from tests.server import free_port

CONNECTION = "data-test-connection-state"


def size(dashboard):
    return int(re.search(r"[\d,]+", dashboard.headline.inner_text())[0].replace(",", ""))


def test_beliefs_in_words_are_drawn_and_restated(dashboard):
    page = dashboard.open().choose("Sensitivity", "Most likely value").page
    dashboard.type("Bound", 70).type("Most likely", 90)
    expect(page.locator(".st-key-sensitivity")).to_contain_text("Beta(15.03, 2.559)")  # BetaBuster.
    expect(page.locator(".st-key-sensitivity .sketch")).to_be_visible()
    dashboard.type("Bound", 95)
    expect(page.locator(".st-key-sensitivity .problem")).to_contain_text("(90%) must itself lie")

    dashboard.choose("Prevalence", "Plausible range").type("Low", 5).type("High", 25)
    expect(page.locator(".st-key-prior")).to_contain_text("95% sure it is 5% to 25%")
    dashboard.choose("Specificity", "Counts").type("Out of", 401).type("Found", 399)
    expect(page.locator(".st-key-specificity")).to_contain_text("Beta(400, 3)")


def test_too_many_samples_and_no_sample_are_different_answers(dashboard):
    dashboard.open(plan=Plan(target=Target(length=0.0001)))
    expect(dashboard.headline).to_have_text("Needs more than 10 million tests")
    dashboard.start_from("cysticercosis")
    expect(dashboard.headline).to_have_text("No sample size is enough")
    expect(dashboard.box("Interval width")).to_have_value("10")
    expect(dashboard.page.locator(".st-key-acc_curve .plot")).to_contain_text("Limit")


def test_every_example_is_one_click_away_and_names_its_source(dashboard):
    page = dashboard.open().page
    for example in EXAMPLES:
        dashboard.start_from(example.name)
        assert page.url.endswith(urlencode(plan_to_query(example.plan)))
        expect(page.get_by_text(example.assumed)).to_be_visible()
    dashboard.type("Cost ratio", 5)
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    assert dashboard.start_from("Neutral").page.url.endswith(urlencode(plan_to_query(Plan())))


def test_a_design_is_answered_in_whole_clusters_with_dropout_apart(dashboard):
    answer = dashboard.open(plan=PAPER).unfold("Clusters").page.locator(".answer")
    dashboard.type("Tests per cluster", 20).type("ICC", 0).type("dropout", 20)
    expect(dashboard.headline).to_contain_text("clusters × 20 subjects")
    independent = size(dashboard)
    assert independent >= math.ceil(211 / 20)
    expect(answer).to_contain_text(f"Collect {independent * 25} samples")
    assert size(dashboard.type("ICC", 0.1)) > independent

    dashboard.page.get_by_text("The population is small").click()
    expect(dashboard.page.locator(".st-key-design .problem")).to_contain_text("cannot be combined")
    dashboard.page.get_by_text("The population is small").click()
    dashboard.settle().type("Tests per cluster", 1).type("Subjects per pool", 3)
    expect(dashboard.headline).to_contain_text("pools of 3 subjects")


def test_the_address_holds_the_plan_on_every_page(dashboard, new_dashboard):
    dashboard.open().type("Cost ratio", 5).choose("Sensitivity", "PERT").type("Low", 80.125)
    query = dashboard.page.url.partition("?")[2]
    assert "sensitivity.low=0.80125" in query
    for title in ("Intervals", "Test", "Plan"):
        assert dashboard.go(title).page.url.partition("?")[2] == query
    dashboard.page.get_by_test_id("stTopNavLink").first.click()  # The page already shown.
    assert dashboard.settle().page.url.partition("?")[2] == query

    other = new_dashboard().open(dashboard.page.url)
    expect(other.headline).to_have_text(dashboard.headline.inner_text())
    expect(other.box("Low")).to_have_value("80.125")


def test_a_damaged_link_names_its_field(dashboard):
    link = dashboard.open(plan=Plan(loss=Loss("linear", 3))).page.url
    damaged = link.replace("loss.ratio=3", "loss.ratio=<b>x</b>")
    alert = dashboard.open(damaged).page.locator(".st-key-notices [role=alert]")
    expect(alert).to_contain_text(re.compile(r"loss\.ratio.*<b>x</b>"))
    dashboard.type("Cost ratio", 5)
    expect(alert).to_have_count(0)
    assert "loss.ratio=5" in dashboard.page.url


def test_an_open_page_keeps_its_plan_when_the_server_comes_back(new_dashboard):
    port = free_port()
    with serve(port=port) as url:
        dashboard = (
            new_dashboard(url).open(plan=replace(PAPER, target=Target("alc"))).type("Cost ratio", 1)
        )
    app = dashboard.page.locator(".stApp")
    expect(app).not_to_have_attribute(CONNECTION, "CONNECTED")
    with serve(port=port):
        expect(app).to_have_attribute(CONNECTION, "CONNECTED")
        with dashboard.page.expect_event("load"):
            dashboard.page.get_by_role("link", name="Intervals").click()
        expect(dashboard.settle().box("Tested")).to_have_value("178")
        assert "loss.ratio=1&" in dashboard.page.url
