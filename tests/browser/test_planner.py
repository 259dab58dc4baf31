"""The first screen and the live controls, as a user works them."""

import re

import pytest
from playwright.sync_api import expect

from bayesss import Design, Loss, Plan, Target
from bayesss.planning.examples import PAPER
from bayesss.present.screens import SCREENS

WIDTH, RATIO = "Interval width", "Cost ratio"


def size_for(**parts):
    return f"Test {Plan(**parts).sample_size().n:,} subjects"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_first_screen_answers_without_scrolling(new_dashboard, scheme):
    dashboard = new_dashboard(color_scheme=scheme).open()
    page = dashboard.page
    expect(dashboard.headline).to_have_text("Test 274 subjects")
    expect(page.locator(".plot")).to_have_count(2)
    sliders = [dashboard.slider(name) for name in ("(α)", RATIO, "Sensitivity", "Specificity")]
    for part in [*page.locator(".frame, .bar button, .bar a").all(), *sliders]:
        expect(part).to_be_in_viewport(ratio=0.9)
    for plot in page.locator(".plot").all():
        area = plot.locator(".nsewdrag").bounding_box()
        assert area["width"] > 230 and area["height"] > 200
    ink = page.locator(".xtick text").first.evaluate("tick => tick.style.fill")
    assert ink == dashboard.headline.evaluate("headline => getComputedStyle(headline).color")


def test_every_page_of_the_release_opens_with_its_plan(dashboard):
    places = [(path, screen, None) for path, screen in SCREENS.items() if path != "plan"]
    places += [(old, s, topic) for s in SCREENS.values() for old, topic in s.old_paths.items()]
    for ratio, (path, screen, topic) in enumerate(places, start=2):
        dashboard.open(path, Plan(loss=Loss(ratio=ratio)))
        expect(dashboard.page).to_have_title(f"{screen.title} · bayesss")
        expect(dashboard.headline).to_be_visible()
        expect(dashboard.box(RATIO)).to_have_value(str(ratio))
        if topic:
            expect(dashboard.button(screen.topics[topic])).to_have_attribute("aria-pressed", "true")


def test_a_drag_redraws_in_place_before_release_and_is_one_step_to_undo(dashboard):
    page = dashboard.open(plan=PAPER).page
    plot = page.locator("[data-chart=acc_curve] .plot").element_handle()
    before, box = dashboard.traces("acc_curve"), dashboard.slider(RATIO).bounding_box()

    def move_to(share, steps):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=steps)

    move_to(0.58, 1)
    page.mouse.down()
    move_to(0.8, 5)
    expect(dashboard.headline).not_to_have_text("Test 211 subjects")
    assert dashboard.traces("acc_curve") != before
    shown = dashboard.box(RATIO).input_value()
    expect(dashboard.slider(RATIO)).to_have_attribute("aria-valuetext", f"{shown} ×")

    move_to(0.05, 40)
    move_to(0.5, 40)  # The middle of 0.01 to 100.
    page.mouse.up()
    expect(dashboard.settle().box(RATIO)).to_have_value("1")
    expect(dashboard.headline).to_have_text("Test 201 subjects")
    expect(page.get_by_role("row", name="1 (yours)").locator("td").first).to_contain_text("201")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert plot.evaluate("plot => plot.isConnected")
    expect(dashboard.press("Undo").headline).to_have_text("Test 211 subjects")
    expect(dashboard.button("Undo")).to_be_disabled()


def test_a_slow_chart_follows_a_drag_where_it_is_the_only_one(dashboard):
    page = dashboard.open("design", Plan(design=Design(cluster_size=20, icc=0.1))).page
    before = dashboard.traces("by_cluster_size")
    dashboard.slider(WIDTH).hover()
    page.mouse.down()
    assert dashboard.box(WIDTH).input_value() != "10"
    plot = page.locator("[data-chart=by_cluster_size] .plot").element_handle()
    page.wait_for_function("([plot, y]) => plot.data[0].y[0] !== y", arg=[plot, before[0]["y"][0]])
    page.mouse.up()
    dashboard.settle()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def test_the_keyboard_alone_sets_the_plan_and_changes_page(dashboard):
    page = dashboard.open(plan=PAPER).page

    def tab_to(control):
        for _ in range(60):
            page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        pytest.fail("Tab does not reach the control.")

    tab_to(dashboard.box(RATIO))
    page.keyboard.type("4.5")
    page.keyboard.press("Tab")
    dashboard.settle()
    page.keyboard.press("ArrowRight")
    expect(dashboard.headline).to_have_text("Test 235 subjects")
    page.keyboard.press("Control+z")
    expect(dashboard.box(RATIO)).to_have_value("4.5")
    page.keyboard.press("Control+y")
    tab_to(page.get_by_role("link", name=SCREENS["intervals"].title))
    page.keyboard.press("Enter")
    expect(dashboard.box("Tested")).to_have_value("235")


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
def test_numbers_are_read_as_typed_or_refused(new_dashboard, locale):
    dashboard = new_dashboard(locale=locale).open()
    for typed, length in (("2,5", 0.025), ("±3", 0.06)):
        expect(dashboard.type(WIDTH, typed).headline).to_have_text(
            size_for(target=Target(length=length))
        )
    dashboard.type(WIDTH, "5 to 6")
    alert = dashboard.page.locator("[role=alert]:not(:empty)")
    expect(alert).to_have_text(re.compile(r"Interval width \(d\): Type .* Still using 6\."))
    for typed, ratio in (("0,5", 0.5), ("1/5", 0.2)):
        expected = size_for(target=Target(length=0.06), loss=Loss(ratio=ratio))
        expect(dashboard.type(RATIO, typed).headline).to_have_text(expected)
    expect(dashboard.box(WIDTH)).to_have_value("5 to 6")
    dashboard.go("results")
    for typed, read in (("1.534", "1534"), ("3,330", "3330")):
        expect(dashboard.type("tested", typed, "view").box("tested", "view")).to_have_value(read)


def test_typing_replaces_a_value_that_changed_after_tab_reached_it(dashboard):
    page = dashboard.open("intervals").page
    page.route("**/_bayesss/view", lambda route: held.append(route), times=1)
    held, before = [], dashboard.box("Positive").input_value()
    with page.expect_request("**/_bayesss/view"):
        dashboard.type("Tested", 1000, enter=False)
        page.keyboard.press("Tab")
    page.keyboard.press("Tab")  # Past the slider.
    expect(dashboard.box("Positive")).to_be_focused()
    held[0].continue_()
    expect(dashboard.box("Positive")).not_to_have_value(before)
    page.keyboard.type("50\n")
    expect(dashboard.settle().box("Positive")).to_have_value("50")


def test_a_view_that_an_older_call_overtook_is_asked_for_again(dashboard):
    page = dashboard.open().page
    page.route("**/_bayesss/view", lambda route: route.fulfill(status=409), times=1)
    expect(dashboard.press("The paper's example").headline).to_have_text("Test 211 subjects")


def test_the_page_and_the_sidebar_follow_each_other(dashboard):
    dashboard.open("design", PAPER).unfold("Clusters, herds, pools, dropout").press("Dropout")
    expect(dashboard.type("dropout", 10, "view").headline).to_have_text("Collect 235 samples")
    expect(dashboard.box("dropout", "sidebar")).to_have_value("10")
    expect(dashboard.type("dropout", 50, "sidebar").headline).to_have_text("Collect 422 samples")
    expect(dashboard.box("dropout", "view")).to_have_value("50")


def test_the_sidebar_closes_and_opens_on_a_tablet(new_dashboard):
    dashboard = new_dashboard(viewport={"width": 820, "height": 1180}, has_touch=True).open()
    dashboard.page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").tap()
    expect(dashboard.box(WIDTH)).not_to_be_in_viewport()
    dashboard.page.get_by_test_id("stExpandSidebarButton").tap()
    expect(dashboard.box(WIDTH)).to_be_in_viewport()


def test_the_method_page_sets_its_formulas_under_their_own_topic(dashboard):
    formulas = dashboard.open("method").page.locator(".katex-display").first
    expect(formulas).to_be_visible()
    dashboard.press("The paper's figures")
    expect(formulas).to_be_hidden()
    assert all(dashboard.traces(f"figure_{number}") for number in range(1, 7))
