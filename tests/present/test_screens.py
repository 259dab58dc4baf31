"""Each screen as a function of the work: its address, its inputs and its offers."""

import pickle
import re
from dataclasses import replace

import pytest

from bayesss import Beta, Costs, Decision, Design, Plan, Survey, Target, bill
from bayesss.inputs.fields import declared
from bayesss.planning.examples import EXAMPLES, PAPER
from bayesss.present.common.view import INPUTS
from bayesss.present.screens import SCREENS, PageInputs, Work

HERDS = replace(
    PAPER,
    design=Design(cluster_size=20, icc=0.09),
    costs=Costs(per_subject=2, per_test=5, per_cluster=100, budget=5000),
)
RARE = Plan(prior=Beta(2, 60), target=Target(length=0.03))  # 493 tests: docs/designs.md.
TOPICS = [(path, topic) for path, screen in SCREENS.items() for topic in screen.views]


def shown(path, plan=PAPER, topic="", **inputs):
    screen = SCREENS[path]
    return screen.view(screen.at_topic(Work(plan).entering(**inputs), topic))


def offered(view):
    advice = view.advice and view.advice()
    return {offer.label: offer for offer in [*view.offers, *(advice.offers if advice else ())]}


def test_every_page_of_the_first_release_has_one_screen():
    paths = [each for screen in SCREENS.values() for each in (screen.path, *screen.old_paths)]
    released = "plan intervals test why design results strata compare report method"
    assert sorted(paths) == sorted(released.split()) and len(SCREENS) <= 7
    for screen in SCREENS.values():
        assert list(screen.views) == (list(screen.topics) or [""])
        assert set(screen.old_paths.values()) <= screen.views.keys()


def test_the_work_can_go_to_another_process_and_key_a_cache():
    work = Work(HERDS, (("Paper", PAPER),)).entering(tested=200, why_topic="test")
    assert {work: "kept"}[pickle.loads(pickle.dumps(work))] == "kept"


@pytest.mark.parametrize(("path", "topic"), TOPICS)
def test_controls_name_an_input_and_an_exhibit_that_exist(path, topic):
    view = shown(path, topic=topic, tested=200, positive=26)
    assert view.headline
    for control in view.controls:
        if control.path.startswith(INPUTS):
            assert control.path.removeprefix(INPUTS) in declared(PageInputs)
        assert control.beside in {"", *view.exhibits, *view.later}


def test_the_design_opens_at_a_topic_in_use():
    pooled = Work(replace(PAPER, design=Design(pool_size=5)))
    assert SCREENS["design"].topic(pooled) == "pools"
    assert SCREENS["design"].topic(pooled.entering(design_topic="costs")) == "costs"


def test_a_size_follows_the_plan_until_it_is_entered():
    assert shown("intervals").controls[0].value == 211 and not shown("intervals").offers
    view = shown("intervals", outcome_n=50, outcome_x=60)
    assert "50 of 50" in view.sentence and "60 positives" in view.warnings[0]
    assert view.offers[0].applied(Work().entering(outcome_n=50, outcome_x=60)) == Work()


def test_a_size_stays_within_the_population():
    view = shown("plan", replace(PAPER, design=Design(population=80)), tried_size=500)
    assert "80 subjects" in view.later["tried_size"]().title and "80" in view.controls[0].note


@pytest.mark.parametrize(("n", "x", "fact"), [(20, 30, "30"), (90, 3, "80")])
def test_impossible_counts_are_named_and_keep_their_boxes(n, x, fact):
    view = shown("results", Plan(design=Design(population=80)), tested=n, positive=x)
    assert fact in view.warnings[0] and not view.exhibits
    assert [control.value for control in view.controls] == [n, x]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "topic", "plan", "offers"),
    [
        ("plan", "", EXAMPLES[-1].plan, 2),
        ("design", "pools", RARE, 1),
        ("design", "costs", HERDS, 3),
        ("design", "costs", replace(HERDS, decision=Decision(0.1, assumed=0.16)), 3),
        ("design", "costs", replace(RARE, costs=Costs(per_subject=1, per_test=9, budget=900)), 3),
    ],
)
def test_an_offer_gives_the_size_and_the_cost_that_it_promised(path, topic, plan, offers):
    found = offered(shown(path, plan, topic)).values()
    assert len(found) >= offers
    for offer in found:
        after = offer.applied(Work(plan)).plan
        assert f"Then test {shown('plan', after).headline.removeprefix('Test ')}" in offer.note
        if topic == "costs":
            promised = re.search(r"cost of ([\d,]+)", offer.note)[1].replace(",", "")
            assert bill(after, after.sample_size().n).total == int(promised)
            assert "budget" not in offer.label or int(promised) <= plan.costs.budget


def test_fitting_the_budget_keeps_the_design():
    offers = offered(shown("design", HERDS, "costs"))
    fitted = offers["Fit the plan to the budget"].plan
    assert fitted.design == HERDS.design
    assert fitted.sample_size().n == 20 * (5000 // (100 + 20 * 7))
    cheapest = offers["Use the cheapest cluster size"].plan
    assert cheapest.design != HERDS.design and cheapest.target == HERDS.target
    saved = (
        bill(HERDS, HERDS.sample_size().n).total - bill(cheapest, cheapest.sample_size().n).total
    )
    assert f"save {saved:,.0f}" in shown("design", HERDS, "costs").advice().text
    assert "Fit the plan to the budget" not in offered(shown("design", fitted, "costs"))


def test_the_saving_from_pools_shows_before_any_are_used():
    advice = shown("design", RARE, "pools").advice()
    pooled = advice.offers[0].plan
    assert pooled.design.pool_size > 1
    assert f"save {493 - pooled.sample_size().n} of 493" in advice.text
    assert shown("design", pooled, "pools").advice() is None


@pytest.mark.parametrize("field", ["earlier", "expect"])
def test_an_old_round_is_named_and_can_be_dropped(field):
    plan = replace(PAPER, **{field: Survey(100, 12)})
    (offer,) = shown("plan", plan).offers
    assert "12 positive of 100" in offer.note and offer.applied(Work(plan)) == Work(PAPER)
    assert not shown("plan").offers


@pytest.mark.parametrize(
    ("weight", "kept", "fate"), [(1, Survey(300, 38), "added"), (0.5, Survey(200, 26), "dropped")]
)
def test_a_new_result_says_what_becomes_of_the_old_evidence(weight, kept, fate):
    work = Work(replace(PAPER, earlier=Survey(100, 12, weight))).entering(tested=200, positive=26)
    forecast, evidence = SCREENS["results"].view(work).advice().offers
    assert re.search("12 positive of 100.*dropped", forecast.note)
    assert forecast.applied(work) == Work(replace(PAPER, expect=Survey(200, 26)))
    assert re.search(f"12 positive of 100.*{fate}", evidence.note)
    assert evidence.applied(work) == Work(replace(PAPER, earlier=kept))


def test_a_finite_population_takes_a_result_only_as_a_forecast():
    view = shown("results", Plan(design=Design(population=500)), tested=200, positive=26)
    (offer,) = view.advice().offers
    assert offer.plan.expect == Survey(200, 26) and "population" in view.advice().caption
