"""The first screen, the live controls and the three core pages, as a user works them."""

import io
from dataclasses import replace

import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy import stats

from app import PAGES
from bayesss import Beta, Loss
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from tests.browser.driver import serve

WIDTH, RATIO = "Interval width", "Cost ratio"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_first_screen_answers_without_scrolling(new_dashboard, scheme):
    dashboard = new_dashboard(color_scheme=scheme).open()
    page = dashboard.page
    expect(dashboard.headline).to_have_text("Test 274 subjects")
    expect(page.locator(".answer")).to_contain_text("10 points (±5)")
    expect(page.locator(".plot")).to_have_count(2)
    sliders = [dashboard.slider(name) for name in ("(α)", RATIO, "Sensitivity", "Specificity")]
    for part in [*page.locator(".frame").all(), *page.get_by_role("radio").all(), *sliders]:
        expect(part).to_be_in_viewport(ratio=0.9)
    for plot in page.locator(".plot").all():
        area = plot.locator(".nsewdrag").bounding_box()
        assert area["width"] > 280 and area["height"] > 200
    ink = page.locator(".xtick text").first.evaluate("tick => tick.style.fill")
    assert ink == dashboard.headline.evaluate("headline => getComputedStyle(headline).color")


def test_the_plan_page_gives_the_papers_sizes_by_ratio(dashboard):
    expect(dashboard.open().start_from("paper").headline).to_have_text("Test 211 subjects")
    rows = dashboard.page.get_by_role("table", name="each cost ratio").locator("tbody tr")
    sizes = [[cell.split()[0] for cell in row.split("\t")] for row in rows.all_inner_texts()]
    assert sizes == [
        ["0.2", "205", "175"],
        ["1", "201", "178"],
        ["2", "211", "189"],
        ["5", "235", "211"],
    ]


def test_every_page_opens_by_a_direct_link_on_a_cold_server(new_dashboard):
    with serve() as url:
        dashboard = new_dashboard(url)
        for name, title in reversed(PAGES.items()):
            dashboard.open("" if name == "plan" else name)
            expect(dashboard.page).to_have_title(f"{title} · bayesss")
            expect(dashboard.headline).to_be_visible()
            expect(dashboard.slider(RATIO)).to_be_visible()
            expect(dashboard.page.get_by_test_id("stSidebarNav")).to_have_count(0)


def test_a_drag_redraws_in_place_before_release_and_the_last_value_wins(dashboard):
    page = dashboard.open(plan=PAPER).page
    plot = page.locator(".st-key-acc_curve .plot").element_handle()
    before, box = dashboard.traces("acc_curve"), dashboard.slider(RATIO).bounding_box()

    def move_to(share, steps):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=steps)

    move_to(0.58, 1)
    page.mouse.down()
    move_to(0.8, 5)
    expect(dashboard.headline).not_to_have_text("Test 211 subjects")
    assert dashboard.settle().traces("acc_curve") != before

    move_to(0.05, 40)
    move_to(0.5, 40)  # The middle of 0.01 to 100.
    page.mouse.up()
    dashboard.settle()
    expect(dashboard.box(RATIO)).to_have_value("1")
    expect(dashboard.headline).to_have_text("Test 201 subjects")
    assert plot.evaluate("plot => plot.isConnected")


def test_a_table_put_off_during_a_drag_catches_up_on_release(dashboard):
    page = dashboard.open(plan=replace(PAPER, specificity=Beta(400, 3))).page
    box = dashboard.slider("(β)", "prior").bounding_box()
    page.mouse.move(box["x"] + 0.33 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + box["height"] / 2, steps=10)
    dashboard.settle().page.mouse.up()
    size = dashboard.settle().headline.inner_text().split()[1]
    expect(page.get_by_role("row", name="2 (yours)").locator("td").first).to_contain_text(size)
    expect(page.locator("[aria-busy=true] > .figures")).to_have_count(0)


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
    expect(dashboard.slider(RATIO)).to_have_attribute("aria-valuetext", "5 ×")
    tab_to(page.get_by_role("link", name="Intervals"))
    page.keyboard.press("Enter")
    expect(dashboard.box("Tested")).to_have_value("235")


def test_impossible_input_gets_a_message_beside_it_and_nothing_is_lost(dashboard):
    page = dashboard.open(plan=PAPER).type(RATIO, 5).page

    def alert(part):
        return page.locator(f".st-key-{part} [role=alert]:not(:empty)")

    dashboard.type(WIDTH, 250)
    expect(alert("target")).to_have_text("Type a number from 0.01 to 100. Still using 10.")
    expect(dashboard.headline).to_have_text("Test 235 subjects")
    dashboard.type(WIDTH, 10)

    dashboard.choose("Prevalence", "Uniform").type("High", 30).type("Low", 40)
    expect(alert("prior")).to_have_text("low (40%) must not be above high (30%).")
    expect(dashboard.box("Low")).to_have_value("40")
    dashboard.type("High", 60)
    expect(page.locator(".st-key-prior")).to_contain_text("Mean 50%")

    dashboard.type("Sensitivity", 40).type("Specificity", 50)
    expect(alert("specificity")).to_contain_text("chance")
    dashboard.type("Sensitivity", 90)
    expect(page.locator("[role=alert]:not(:empty)")).to_have_count(0)

    dashboard.go("Intervals").type("Tested", 10).type("Positive", 11)
    expect(alert("controls")).to_contain_text("11 positives cannot come from 10 tests")
    expect(dashboard.box("Specificity")).to_have_value("50")
    expect(dashboard.box(RATIO)).to_have_value("5")


def test_the_santa_clara_serosurvey_gives_its_published_interval(dashboard):
    dashboard.open("intervals")
    for part, found, total in (("sensitivity", 103, 122), ("specificity", 399, 401)):
        dashboard.choose(part, "Counts").type("Out of", total, part).type("Found", found, part)
    dashboard.type("Tested", 3330).type("Positive", 50)
    expect(dashboard.headline).to_contain_text("0.08% to 1.83%")  # Gelman and Carpenter: 0 to 1.8%.


def test_the_outcome_table_is_the_papers_table_1_corrected(dashboard):
    dashboard.open("intervals", Plan(prior=Beta(2, 10))).type("Tested", 5)
    table = dashboard.page.get_by_role("table", name="other results")
    # From a scan of each Beta(2 + x, 15 - x) with SciPy.
    coverages = ["55.3%", "44.1%", "38.5%", "35.3%", "33.3%", "32.2%", "ACC 47.8%"]
    expect(table.locator("tbody td:nth-child(3)")).to_have_text(coverages)


def test_an_interval_parked_in_the_far_tail_is_explained(dashboard):
    dashboard.open("intervals", Plan(prior=Beta(2, 15), loss=Loss("constant", 5)))
    dashboard.type("Tested", 0).choose("Take from the target", "Width (")
    note = dashboard.page.get_by_role("status").filter(has_text="upper tail")
    expect(note).to_contain_text("only 6.7% probability")
    expect(note).to_be_in_viewport()


def test_a_charts_data_download_as_csv(dashboard):
    page = dashboard.open("intervals", PAPER).type("Tested", 50).type("Positive", 20).page
    with page.expect_download() as download:
        page.locator(".st-key-posterior").get_by_role("button", name="CSV").click()
    table = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    _, places, heights = table[table["Series"] == "Posterior"].to_numpy().T
    exact = stats.beta(2 + 20, 10 + 30).pdf(places.astype(float) / 100)
    assert heights.astype(float) == pytest.approx(exact, abs=0.01)


def test_the_test_page_shows_what_errors_cost(dashboard):
    dashboard.open("test", replace(PAPER, sensitivity=0.9, specificity=0.8))
    expect(dashboard.headline).to_contain_text("The test's errors add")
    expect(dashboard.page.locator(".answer")).to_contain_text("A perfect test needs 211 subjects")
    perfect, fixed, uncertain = (t["y"][-1] for t in dashboard.traces("kinds_of_test")[:3])
    assert perfect > fixed > uncertain
    expect(dashboard.page.locator(".st-key-kinds_of_test .plot")).to_contain_text("Limit")
    dashboard.type("If the true prevalence is", 10)  # 211 × (0.1 × 0.9 + 0.9 × 0.2) = 57.
    expect(dashboard.page.locator(".st-key-errors_ignored")).to_contain_text("57 of 211")


@pytest.mark.parametrize("n", [50, 2_000_000])
def test_the_outcomes_download_at_any_size(dashboard, n):
    page = dashboard.open("intervals", PAPER).type("Tested", n).page
    with page.expect_download() as download:
        page.get_by_role("button", name="as CSV").click()
    table = pd.read_csv(download.value.path())
    chances = stats.betabinom(n, 2, 10)
    assert table["probability"].to_numpy() == pytest.approx(chances.pmf(table["x"]), rel=1e-4)
    assert len(table) <= 1001 and table["x"].min() < chances.ppf(0.001) + 1
    assert table["x"].max() > chances.ppf(0.999)
