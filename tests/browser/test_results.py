"""One result and a table of results, as a user works them."""

import io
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


def upload(dashboard, text):
    file = {"name": "rounds.csv", "mimeType": "text/csv", "buffer": text.encode()}
    dashboard.upload("Upload a table", file)


def enter(dashboard, n, x):
    return dashboard.type("Subjects tested", n, "view").type("Positive", x, "view")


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
    dashboard.press("Plan the next round from this result")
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
    expect(dashboard.page.locator("[data-chart=forest] .trace").first).to_be_attached()
    assert len(dashboard.traces("forest")[1]["x"]) == 3
    assert dashboard.download("↓ CSV").read_text("utf-8-sig") == printed
    sheet = openpyxl.load_workbook(io.BytesIO(dashboard.download("↓ Excel").read_bytes())).active
    assert (sheet["A3"].value, sheet["A3"].data_type) == ("=A1", "s")
    report = dashboard.download("↓ Report").read_text("utf-8")
    assert dashboard.headline.inner_text() in report


def test_a_refused_file_leaves_the_table_which_no_one_else_sees(new_dashboard):
    dashboard = new_dashboard().open("strata").press("Example")
    expect(dashboard.headline).to_contain_text("Next round")
    headline = dashboard.headline.inner_text()
    upload(dashboard, "n,x\n" + "5,1\n" * (MAX_ROWS + 1))
    expect(main_text(dashboard)).to_contain_text("limit of 20,000 rows")
    upload(dashboard.settle(), " " * (MAX_BYTES + 1))
    expect(main_text(dashboard).get_by_text("larger than the limit")).to_be_attached()
    expect(dashboard.go("plan").go("results").headline).to_have_text(headline)
    expect(new_dashboard().open("strata").headline).to_have_text("What did each region find?")


def test_a_long_run_shows_progress_and_can_be_left(dashboard):
    rows = "".join(f"{n},{n // 7}\n" for n in range(100, 10_000))
    upload(dashboard.open("strata", Plan(specificity=Beta(400, 3))), f"n,x\n{rows}")
    expect(main_text(dashboard).get_by_role("progressbar")).to_be_visible()
    expect(main_text(dashboard)).to_contain_text("Computing 9,900 rows")
    expect(dashboard.press("Remove table").headline).to_have_text("What did each region find?")


def test_a_pasted_table_is_asked_about_and_its_edits_outlive_a_reload(dashboard):
    page = dashboard.open("strata").press("Paste").page
    page.get_by_role("textbox", name="Cells copied").fill(
        "herd\tn\tsample size\tpos\nA\t20\t150\t3"
    )
    page.get_by_role("button", name="Use this table").click()
    page.get_by_role("combobox", name="Which column is the number tested?").click()
    page.get_by_role("option", name="sample size").click()
    expect(dashboard.headline).to_contain_text("in 1 row")
    before = dashboard.headline.inner_text()

    page.get_by_role("radio", name="Edit").click()
    cells = page.get_by_test_id("stDataFrame")
    cells.wait_for()
    dashboard.settle()
    cells.click(position={"x": cells.bounding_box()["width"] - 40, "y": 52})
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill("30")
    page.keyboard.press("Enter")
    expect(cells.locator("tbody tr").first.locator("td").last).to_have_text("30")
    expect(dashboard.press("Apply changes").headline).not_to_have_text(before)
    dashboard.settle().page.reload()
    expect(page.locator("[data-chart=forest] .trace").first).to_be_attached()
    assert dashboard.traces("forest")[2]["x"] == [20]  # 30 of 150


def test_evidence_in_a_table_shows_its_saving_and_reaches_the_report(dashboard):
    upload(dashboard.open("strata", PAPER), "n,x\n200,26")
    forecast = papers_size(expect=Survey(200, 26))
    expect(dashboard.headline).to_contain_text(f"{forecast} tests")
    dashboard.settle().choose("How results guide", "as evidence").type("Weight as evidence", 50)
    needed = papers_size(earlier=Survey(200, 26, weight=0.5))
    expect(main_text(dashboard)).to_contain_text(f"saves {forecast - needed} tests")
    report = dashboard.go("report").download("Download report")
    assert f"Next round: {needed} tests" in report.read_text("utf-8")


def test_typing_in_starts_without_results(dashboard):
    dashboard.open("strata", PAPER).press("Type in")
    expect(dashboard.headline).to_have_text("No row has a size for the next round")
    expect(dashboard.page.get_by_test_id("stDataFrame")).to_be_visible()
