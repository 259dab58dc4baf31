"""A chart's labels stay clear of its curves, and its data are those on the screen."""

import io
from dataclasses import replace

import pandas as pd
import pytest
from scipy import stats

from bayesss import Costs, Decision, Design, Loss, Plan
from bayesss.planning.examples import EXAMPLES, PAPER
from bayesss.present.common.chart import Chart
from bayesss.present.common.html import macros
from bayesss.present.screens import SCREENS, Work

HERDS = replace(
    PAPER, design=Design(cluster_size=20, icc=0.09), costs=Costs(per_test=5, budget=2000)
)
# Linear loss gives the median, and the interval with equal tails.
RESULT = Work(Plan(loss=Loss("linear"))).entering(outcome_n=40, outcome_x=6, tested=40, positive=6)
POSTERIOR = stats.beta(7, 35)


def charts(plan):
    work = Work(plan, (("Neutral", Plan()),)).entering(tested=200, positive=26)
    for screen in SCREENS.values():
        for topic in screen.views:
            exhibits = screen.view(screen.at_topic(work, topic)).all_exhibits()
            yield from (each for each in exhibits.values() if isinstance(each, Chart))


@pytest.mark.slow
@pytest.mark.parametrize(
    "plan", [HERDS, EXAMPLES[3].plan, replace(HERDS, decision=Decision(0.1, assumed=0.2))]
)
def test_every_chart_has_its_labels_in_the_margins_and_a_table_with_named_columns(plan):
    labels = 0
    for chart in charts(plan):
        layout, table = chart.figure["layout"], chart.table()
        for label in layout["annotations"]:
            right = (label.get("xref"), label["x"], label["xanchor"]) == ("paper", 1, "left")
            above = (label.get("yref"), label["y"], label["yanchor"]) == ("paper", 1, "bottom")
            assert right or above, chart.title
            labels += 1
        assert not any("label" in shape for shape in layout["shapes"])
        assert not any("text" in trace.get("mode", "") for trace in chart.figure["data"])
        assert len(table) and all(table.columns) and table.iloc[:, :2].notna().all(axis=None)
        assert not (table.select_dtypes("number") < -1e-9).any(axis=None), chart.title
    assert labels > 20


def test_the_curves_of_the_first_screen_download_under_their_ratios():
    table = SCREENS["plan"].view(Work(PAPER)).exhibits["acc_curve"].table()
    assert list(table) == ["Series", "Subjects tested (n)", "Average coverage (%)"]
    assert {"Cost ratio 0.2", "Cost ratio 2 (yours)"} < set(table["Series"])
    assert table.iloc[-1].tolist() == ["Chosen size", 211, pytest.approx(95, abs=0.05)]


@pytest.mark.parametrize(
    ("path", "key", "name"),
    [("intervals", "posterior", "Your interval"), ("results", "result", "95% interval")],
)
def test_a_posterior_downloads_with_its_interval_and_estimate(path, key, name):
    table = SCREENS[path].view(RESULT).exhibits[key].table()
    marks = table[table.iloc[:, 2].isna()].set_index("Series").iloc[:, 0] / 100
    lower, upper = marks[f"{name}: lower end"], marks[f"{name}: upper end"]
    assert POSTERIOR.cdf([lower, upper]) == pytest.approx([0.025, 0.975], abs=1e-5)
    assert marks["Estimate"] == pytest.approx(POSTERIOR.median(), abs=1e-5)


@pytest.mark.parametrize(
    ("fixed", "named"), [("coverage", "95% coverage"), ("length", "10 points")]
)
def test_the_download_of_all_results_leads_with_the_interval_on_the_screen(fixed, named):
    view = SCREENS["intervals"].view(RESULT.entering(fixed=fixed))
    row = pd.read_csv(io.BytesIO(view.downloads[0].make())).set_index("Positives (x)").loc[6]
    lower, upper = [name for name in row.index if " end " in name][:2]
    assert named in lower and named in upper
    assert view.headline == f"Prevalence {row[lower]:.1f}% to {row[upper]:.1f}%".replace(".0", "")
    assert row["Chance of this result (%)"] == pytest.approx(100 / 41)


def test_only_a_word_too_long_for_any_column_may_be_broken():
    html = str(macros.table("", {"Underestimating is costly": ["W" * 40]}))
    assert html.count('class="long"') == 1 and 'class="long">WWW' in html
