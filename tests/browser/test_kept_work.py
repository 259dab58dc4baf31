"""The tab holds the work: nothing entered is lost or altered."""

import base64
import random
import re

from playwright.sync_api import expect

from bayesss import Costs, Design, Plan
from bayesss.files.plan_file import read_plan_file
from bayesss.present.screens import SCREENS
from tests.browser.driver import serve
from tests.server import free_port

WIDTH = "Interval width"
TABLE = {"name": "herds.csv", "mimeType": "text/csv", "buffer": b"herd,n,x\nA,200,26\nB,90,4"}


def pins(dashboard):
    return dashboard.page.locator(".pinned b")


def test_all_work_outlives_the_server_and_a_reload(new_dashboard):
    port = free_port()
    with serve(port=port) as url:
        dashboard = new_dashboard(url).open("compare").type(WIDTH, 7).press("Pin")
        dashboard.go("results").type("tested", 321, "view").type("Positive", 12, "view")
        dashboard.press("A table").upload("Upload a table", TABLE)
        expect(dashboard.headline).to_contain_text("in 2 rows")
        before = dashboard.settle().headline.inner_text()
    page = dashboard.page
    dashboard.type(WIDTH, "5\n", enter=False)
    away = page.get_by_text("The server cannot be reached")
    expect(away).to_be_visible()
    with serve(port=port):
        expect(away).to_be_hidden()
        expect(dashboard.headline).not_to_have_text(before)
        expect(dashboard.headline).to_contain_text("in 2 rows")
        assert "A,200,26" in dashboard.download("↓ CSV").read_text("utf-8-sig")
        expect(pins(dashboard.go("report", "compare"))).to_have_text(["Scenario 1"])

        page.reload()
        expect(pins(dashboard)).to_have_text(["Scenario 1"])
        expect(dashboard.box(WIDTH)).to_have_value("5")
        expect(dashboard.press("Undo").box(WIDTH)).to_have_value("7")
        expect(dashboard.go("results", "table").headline).to_have_text(before)
        expect(dashboard.press("One count").box("tested", "view")).to_have_value("321")


def test_a_page_link_in_a_new_tab_has_what_was_entered_but_no_pins(dashboard):
    dashboard.open("compare").type(WIDTH, 7).press("Pin").go("intervals").type("Tested", 77)
    with dashboard.page.context.expect_page() as opened:
        link = dashboard.page.get_by_role("link", name=SCREENS["intervals"].title)
        link.click(modifiers=["ControlOrMeta"])
    dashboard.page = opened.value
    expect(dashboard.box("Tested")).to_have_value("77")
    expect(dashboard.box(WIDTH)).to_have_value("7")
    expect(dashboard.go("report", "compare").button("Pin")).to_be_visible()
    expect(pins(dashboard)).to_have_count(0)


def test_the_back_button_changes_the_page_and_not_the_plan(dashboard):
    dashboard.open().go("why").type(WIDTH, 7).page.go_back()
    expect(dashboard.headline).to_have_text(f"Test {Plan().sample_size(length=0.07).n} subjects")
    expect(dashboard.page).to_have_url(re.compile(r"/\?.*target.length=0.07"))


def test_a_click_straight_after_typing_has_the_value_typed(new_dashboard):
    dashboard = new_dashboard(permissions=["clipboard-read", "clipboard-write"]).open("report")
    report = dashboard.type(WIDTH, 6, enter=False).download("Download report").read_text("utf-8")
    assert f"Test {Plan().sample_size(length=0.06).n} subjects" in report
    dashboard.press("Compare scenarios").type(WIDTH, 7, enter=False).button("Pin").click()
    saved = read_plan_file(dashboard.type(WIDTH, 8, enter=False).download("Save").read_bytes())
    assert (saved.scenarios["Scenario 1"].target.length, saved.plan.target.length) == (0.07, 0.08)
    dashboard.type(WIDTH, 9, enter=False).press("Copy link")
    expect(dashboard.page.get_by_text("Link copied")).to_be_visible()
    assert "target.length=0.09&" in dashboard.page.evaluate("navigator.clipboard.readText()")


def test_a_double_click_is_one_action(dashboard):
    dashboard.open("compare").button("Pin").dblclick(delay=100)
    expect(pins(dashboard.settle())).to_have_count(1)
    dashboard.press("Pin").press("Pin").button("Unpin").first.dblclick(delay=100)
    expect(pins(dashboard.settle())).to_have_text(["Scenario 2", "Scenario 3"])
    expect(pins(dashboard.press("Undo"))).to_have_count(3)


def test_an_offer_an_example_and_a_removed_table_can_be_undone(dashboard):
    costs = Costs(per_test=7, per_cluster=100, budget=5000)
    dashboard.open("design", Plan(design=Design(cluster_size=20, icc=0.09), costs=costs))
    dashboard.press("Cost and budget")
    expect(dashboard.press("Fit the plan to the budget").headline).to_contain_text("within budget")
    expect(dashboard.press("Undo").headline).to_contain_text("over budget")
    fitted = dashboard.press("Redo").go("plan").headline.inner_text()
    assert "× 20" in fitted
    expect(dashboard.press("The paper's example").headline).to_have_text("Test 211 subjects")
    expect(dashboard.press("Undo").headline).to_have_text(fitted)

    dashboard.go("results", "table").upload("Upload a table", TABLE)
    expect(dashboard.headline).to_contain_text("in 2 rows")
    expect(dashboard.press("Remove table").headline).to_have_text("What did each region find?")
    expect(dashboard.press("Undo").headline).to_contain_text("in 2 rows")


def test_a_table_too_large_to_keep_is_said_to_be_so_and_costs_no_pin(dashboard):
    noise = random.Random(1)
    rows = (b"A,100,10,%b\n" % base64.b64encode(noise.randbytes(60_000)) for _ in range(100))
    dashboard.open("compare").press("Pin").go("results", "table")
    dashboard.upload("Upload a table", TABLE | {"buffer": b"herd,n,x,remark\n" + b"".join(rows)})
    expect(dashboard.page.get_by_text("too large for the browser to keep")).to_be_visible()
    dashboard.page.reload()
    expect(pins(dashboard.settle().go("report", "compare"))).to_have_count(1)


def test_a_damaged_link_names_its_field_and_stays_to_be_mended(dashboard):
    damaged = dashboard.open().page.url.replace("loss.ratio=1", "loss.ratio=<b>x</b>")
    alert = dashboard.open(damaged).page.locator(".bar [role=alert]:visible")
    expect(alert).to_contain_text(re.compile(r"loss\.ratio.*<b>x</b>"))
    assert "loss.ratio=1" not in dashboard.page.url
    dashboard.type("Cost ratio", 5)
    expect(alert).to_have_count(0)
    assert "loss.ratio=5" in dashboard.page.url
