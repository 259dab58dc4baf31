"""What the screens say and offer where herds are counted, or the number of sites is fixed."""

from dataclasses import replace

import pytest

from bayesss import Costs, Decision, Design, Herds, Plan
from bayesss.present.report.plan_report import plan_report
from bayesss.present.screens import Work
from tests.present.test_screens import offered, shown

FREEDOM = Plan(
    sensitivity=0.95,
    design=Design(herds=Herds(sampled=31, within=0.1)),
    decision=Decision(0.01, assumed=0),
)
CLUSTERED = replace(FREEDOM, sensitivity=1.0, design=Design(cluster_size=30, icc=0.1))


@pytest.mark.parametrize(("path", "topic"), [("plan", ""), ("design", "herds")])
def test_false_positives_are_named_and_more_reactors_end_them(path, topic):
    plan = replace(FREEDOM, specificity=0.99)
    view = shown(path, plan, topic)
    assert f"herd sensitivity is {1 - (1 - 0.095 - 0.009) ** 31:.1%}" in view.text
    assert f"herd specificity {0.99**31:.1%}" in view.text
    assert f"{1 - 0.99**31:.1%} of the free herds" in view.warnings[0]
    (offer,) = view.offers
    after = shown(path, offer.plan, topic)
    assert after.headline.removeprefix("Test ") in offer.note
    assert not after.warnings and not after.offers


def test_freedom_in_clusters_leads_to_herds():
    view = shown("plan", CLUSTERED)
    (offer,) = view.offers
    assert "count herds" in view.warnings[0] and offer.screen == "design"
    assert offer.plan.design == Design(herds=Herds(sampled=30, within=0.1))
    assert not shown("plan", replace(CLUSTERED, decision=Decision(0.05, assumed=0.1))).offers


def test_the_bill_and_the_steps_speak_of_herds():
    view = shown("design", replace(FREEDOM, costs=Costs(per_test=5, per_cluster=100)), "costs")
    assert view.text == f"That pays for 313 herds at 100 and {313 * 31:,} tests at 5 each."
    assert "Herds needed" in shown("why", FREEDOM).exhibits["steps"].table()


@pytest.mark.slow
def test_the_report_has_the_field_teams_table():
    page = plan_report(FREEDOM, {})
    assert "animals to test, by herd size" in page and "1,001 or more" in page


def test_a_design_effect_becomes_the_icc():
    (offer, _) = shown("design", CLUSTERED, "clusters", design_effect=2.45).offers
    after = offer.applied(Work(CLUSTERED).entering(design_effect=2.45))
    assert after == Work(replace(CLUSTERED, design=Design(cluster_size=30, icc=0.05)))
    assert (
        "cluster size (30)" in shown("design", CLUSTERED, "clusters", design_effect=31).warnings[0]
    )


def test_a_fixed_number_of_sites_gets_a_size_or_a_no():
    offer = offered(shown("design", CLUSTERED, "clusters", clusters=40))["Use clusters of 11"]
    assert shown("plan", offer.plan).headline.removeprefix("Test ") in offer.note
    few = shown("design", CLUSTERED, "clusters", clusters=3).advice()
    assert "no number of tests in each is enough" in few.text and not few.offers
