"""One result, many results and the Method page, as a user works them."""

import subprocess
import sys

import openpyxl
from playwright.sync_api import expect
from scipy import stats

from bayesss import Beta, Loss, Study, Survey
from bayesss.files.plan_file import write_plan_file
from bayesss.files.table.grid import MAX_BYTES, MAX_ROWS
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan

TABLE = (
    "Survey 2026;;\n;;\nGebiet;Positive (%);Units tested\nHügel;21 (11.7%);180\n"
    "=A1;9 (0.2%);4,312\n<b>Typo</b>;50 (5%);10\nCoast;0 (0%);45\n"
)


def main_text(dashboard):
    return dashboard.page.get_by_test_id("stMain")


def click(dashboard, name):
    main_text(dashboard).get_by_role("button", name=name, exact=True).click()
    return dashboard.settle()


def upload(dashboard, text, name="rounds.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    main_text(dashboard).locator("input[type=file]").set_input_files(file)


def download(dashboard, name, path):
    with dashboard.page.expect_download() as started:
        dashboard.page.get_by_test_id("stDownloadButton").filter(has_text=name).click()
    started.value.save_as(path)
    return path


def enter(dashboard, n, x):
    return dashboard.type("Subjects tested", n, "counts").type("Positive", x, "counts")


def papers_size(**last_round):
    study = Study(prior=Beta(2, 10), loss=Loss("quadratic", 2), **last_round)
    return study.sample_size("acc", length=0.1, coverage=0.95).n


def test_one_result_sizes_the_next_round_in_one_click(dashboard):
    enter(dashboard.open("results", PAPER), 20, 26)
    expect(main_text(dashboard)).to_contain_text("must not be above tested")
    enter(dashboard, 200, 26).type("Threshold", 15)
    above = stats.beta(28, 184).sf(0.15)
    expect(main_text(dashboard)).to_contain_text(f"exceeds 15% is {above:.1%}")
    expect(main_text(dashboard)).to_contain_text("precision was reached")
    click(dashboard, "Plan the next round from this result")
    expected = f"Test {papers_size(expect=Survey(200, 26))} subjects"
    expect(dashboard.headline).to_have_text(expected)
    expect(dashboard.open(dashboard.page.url).headline).to_have_text(expected)


def test_the_download_equals_the_command_lines(dashboard, tmp_path):
    plan = Plan(sensitivity=Beta(104, 20), specificity=0.995)
    (tmp_path / "plan.json").write_bytes(write_plan_file(plan))
    (tmp_path / "rounds.csv").write_text(TABLE, encoding="utf-8")
    command = [sys.executable, "-m", "bayesss", "batch", tmp_path / "rounds.csv"]
    command += ["--plan", tmp_path / "plan.json"]
    printed = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    upload(dashboard.open("strata", plan), TABLE)
    expect(dashboard.headline).to_contain_text("in 3 rows")
    expect(main_text(dashboard)).to_contain_text('Row 6 ("<b>Typo</b>"): positive (50) is above')
    assert len(dashboard.settle().traces("forest")[1]["x"]) == 3
    assert download(dashboard, "CSV", tmp_path / "a.csv").read_text("utf-8-sig") == printed
    sheet = openpyxl.load_workbook(download(dashboard, "Excel", tmp_path / "a.xlsx")).active
    assert (sheet["A3"].value, sheet["A3"].data_type) == ("=A1", "s")
    report = download(dashboard, "Report", tmp_path / "a.html").read_text("utf-8")
    assert dashboard.headline.inner_text() in report


def test_a_refused_file_leaves_the_table_which_no_one_else_sees(new_dashboard):
    dashboard = click(new_dashboard().open("strata"), "Example")
    headline = dashboard.headline.inner_text()
    upload(dashboard, "n,x\n" + "5,1\n" * (MAX_ROWS + 1))
    expect(main_text(dashboard)).to_contain_text("limit of 20,000 rows")
    upload(dashboard.settle(), " " * (MAX_BYTES + 1))
    expect(main_text(dashboard).get_by_text("or smaller")).to_be_attached()
    expect(dashboard.go("Plan").go("Many results").headline).to_have_text(headline)
    expect(new_dashboard().open("strata").headline).to_have_text("What did each region find?")


def test_a_long_run_shows_progress_and_can_be_left(dashboard):
    rows = "".join(f"{n},{n // 7}\n" for n in range(100, 10_000))
    upload(dashboard.open("strata", Plan(specificity=Beta(400, 3))), f"n,x\n{rows}")
    expect(main_text(dashboard).get_by_role("progressbar")).to_be_visible()
    expect(main_text(dashboard)).to_contain_text("Computing 9,900 rows")
    expect(click(dashboard, "Remove table").headline).to_have_text("What did each region find?")


def test_a_pasted_table_is_asked_about_and_then_edited(dashboard):
    page = click(dashboard.open("strata"), "Paste").page
    page.get_by_role("textbox", name="Cells copied").fill(
        "herd\tn\tsample size\tpos\nA\t20\t150\t3"
    )
    page.get_by_role("button", name="Use this table").click()
    dashboard.settle().choose("Which column is the number tested?", "sample size")
    expect(dashboard.headline).to_contain_text("in 1 row")
    assert dashboard.traces("forest")[2]["x"] == [2]  # 3 of 150

    page.get_by_role("radio", name="Edit").click()
    page.get_by_test_id("stDataFrame").wait_for()
    cells = dashboard.settle().page.get_by_test_id("stDataFrame")
    cells.click(position={"x": cells.bounding_box()["width"] - 40, "y": 52})
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill("30")
    page.keyboard.press("Enter")
    click(dashboard.settle(), "Apply changes")
    page.get_by_role("radio", name="Forest plot").click()
    assert dashboard.settle().traces("forest")[2]["x"] == [20]


def test_evidence_in_a_table_shows_its_saving_and_reaches_the_report(dashboard):
    upload(dashboard.open("strata", PAPER), "n,x\n200,26")
    forecast = papers_size(expect=Survey(200, 26))
    expect(dashboard.headline).to_contain_text(f"{forecast} tests")
    dashboard.settle().choose("How results guide", "as evidence").type("Weight of the last", 50)
    needed = papers_size(earlier=Survey(200, 26, weight=0.5))
    expect(main_text(dashboard)).to_contain_text(f"saves {forecast - needed} tests")
    with dashboard.go("Report").page.expect_download() as started:
        dashboard.page.get_by_test_id("stDownloadButton").filter(has_text="report").click()
    assert f"Next round: {needed} tests" in started.value.path().read_text("utf-8")


def test_the_method_page_recomputes_the_paper(dashboard):
    page = dashboard.open("method").page
    expect(page.locator(".katex-display")).to_have_count(2)
    page.get_by_role("tab", name="tables").click()
    for cell in ("0.553 (printed 0.485)", "45.83 (printed 45.99)", "211 ✓", "189 (printed 181)"):
        expect(page.get_by_role("cell", name=cell, exact=True)).to_be_visible()
    page.get_by_role("tab", name="figures").click()
    assert all(dashboard.settle().traces(f"figure_{number}") for number in range(1, 7))
