"""A planning meeting from the first statement to the filed report."""

import csv
import shutil

from playwright.sync_api import expect

from bayesss import Beta, Loss, Study
from bayesss.cli import main
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.plan import Plan
from bayesss.present.report.plan_report import plan_report

MARKUP = "<img src=x onerror=alert(1)> **A** [b](//c.invalid) :red[d]"
FORMULA = '=HYPERLINK("x") $e$ <b>f</b>'
WIDTH = "Interval width"


def needed(length):
    """The meeting's answer from Python, for the page's to equal."""
    study = Study(
        prior=Beta.from_mode(0.15, below=0.3, confidence=0.95),
        sensitivity=Beta.from_counts(103, 122),
        specificity=0.99,
        loss=Loss("quadratic", ratio=2),
    )
    return f"Test {study.sample_size('acc', length=length, coverage=0.95).n:,} subjects"


def pin(dashboard, name):
    dashboard.page.get_by_label("Name for the current plan").fill(name)
    return dashboard.press("Pin")


def assert_compared(page):
    """Both names stand as typed above their answers, and in a chart's legend."""
    table = page.locator("table").filter(has_text="Answer")
    expect(table.locator("thead th")).to_have_text(["", MARKUP, FORMULA])
    answers = table.locator("tbody tr").first.locator("> *")
    expect(answers).to_have_text(["Answer", needed(0.1), needed(0.14)])
    expect(page.locator(".legend").last.locator(".legendtext")).to_have_text([MARKUP, FORMULA])
    expect(page.locator("img[src=x], a[href*=invalid], .katex")).to_have_count(0)


def test_the_meeting(new_dashboard, tmp_path, capsys):
    room = new_dashboard().open(plan=EXAMPLES[0].plan)
    room.choose("Prevalence", "Most likely value and a bound")
    room.type("Most likely", 15, "prior").type("Bound", 30, "prior")
    room.choose("Sensitivity", "Counts from a study")
    room.type("Out of", 122, "sensitivity").type("Found", 103, "sensitivity")
    room.choose("Specificity", "Known exactly").type("Specificity", 99, "specificity")
    expect(room.headline).to_have_text(needed(0.1))

    pin(room.go("report", "compare"), MARKUP).type(WIDTH, 14)
    pin(room, FORMULA)
    assert_compared(room.page)
    expect(room.page.get_by_role("rowheader", name=WIDTH)).to_be_visible()
    expect(room.page.get_by_role("rowheader", name="Sensitivity")).to_have_count(0)
    with room.download("CSV", "tiles").open(encoding="utf-8-sig") as curves:
        series = {row["Series"].removesuffix(": size needed") for row in csv.DictReader(curves)}
    assert series == {MARKUP, f"'{FORMULA}"}

    room.page.locator(".pinned").first.get_by_role("button", name="Load").click()
    expect(room.box(WIDTH)).to_have_value("10")
    expect(room.press("Report").headline).to_have_text(needed(0.1))
    saved = shutil.copy(room.download("Save"), tmp_path / "plan.json")
    report = shutil.copy(room.download("Download report"), tmp_path / "report.html")

    colleague = new_dashboard().open(room.page.url)
    expect(colleague.headline).to_have_text(needed(0.1))
    expect(colleague.box("Bound", "prior")).to_have_value("30")

    colleague.press("Compare scenarios").type(WIDTH, 20).upload("Open", saved)
    expect(colleague.page.get_by_text("with 2 pinned scenarios")).to_be_visible()
    assert_compared(colleague.page)

    reader = new_dashboard(offline=True)
    reader.page.goto(report.as_uri())
    expect(reader.page.locator("h2").first).to_have_text(needed(0.1))
    assert_compared(reader.page)
    expect(reader.page.locator("figure:not(:has(.trace))")).to_have_count(0)
    assert download_link(reader.page).startswith("Series,")

    assert main(["plan", str(saved)]) == 0
    assert capsys.readouterr().out.splitlines()[0] == needed(0.1)


def download_link(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="CSV").first.click()
    return started.value.path().read_text(encoding="utf-8-sig")


def test_the_fullest_comparison_fits_the_printed_page(dashboard, tmp_path):
    scenarios = {f"{ratio}{'W' * 59}": Plan(loss=Loss("linear", ratio)) for ratio in range(1, 7)}
    report = tmp_path / "report.html"
    report.write_text(plan_report(Plan(), scenarios), encoding="utf-8")
    dashboard.page.emulate_media(media="print")
    dashboard.page.goto(report.as_uri())
    expect(dashboard.page.locator("table").last.locator("thead th")).to_have_count(8)
    assert dashboard.page.evaluate("document.body.scrollWidth - document.body.clientWidth") <= 1


def test_an_unreachable_target_leads_to_advice_without_scrolling(dashboard):
    advice = dashboard.open(plan=EXAMPLES[-1].plan).page.locator(".advice button").first
    expect(advice).to_be_in_viewport()
    advice.click()
    expect(dashboard.headline).to_contain_text("Test ")
