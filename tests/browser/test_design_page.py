"""The Design page, worked as a user does."""

from playwright.sync_api import expect

from bayesss import Beta, Design
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.plan import Plan

BRUCELLOSIS = next(example.plan for example in EXAMPLES if "brucellosis" in example.name)
CONTROLS = "design-controls"


def pick(dashboard, topic):
    dashboard.page.get_by_role("radio", name=topic).click()
    return dashboard.settle()


def press(dashboard, label):
    dashboard.page.get_by_role("button", name=label).click()
    return dashboard.settle()


def test_a_clustered_survey_within_a_budget(dashboard):
    dashboard.open("design", BRUCELLOSIS).type("Tests per cluster", 20)
    expect(dashboard.box("ICC")).to_have_value("0.1")
    expect(dashboard.page.get_by_text("Started at a typical value")).to_be_visible()
    dashboard.type("ICC", 0)
    expect(dashboard.page.get_by_text("An ICC of 0 says")).to_be_visible()
    dashboard.type("ICC", 0.09)
    expect(dashboard.headline).to_contain_text("clusters × 20 subjects")
    clusters, subjects = (trace["y"] for trace in dashboard.traces("by_cluster_size"))
    assert clusters == sorted(clusters, reverse=True) and subjects == sorted(subjects)

    pick(dashboard, "Cost and budget")
    dashboard.type("Per test", 7).type("Per cluster", 100).type("Budget", 20_000)
    expect(dashboard.headline).to_contain_text("over budget")
    press(dashboard, "Use the cheapest cluster size")
    expect(dashboard.page.get_by_text("No other cluster size meets")).to_be_visible()
    press(dashboard, "Fit the plan to the budget")
    expect(dashboard.headline).to_contain_text("within budget")
    fitted = dashboard.headline.inner_text()

    dashboard.page.reload()
    expect(pick(dashboard.settle(), "Cost and budget").headline).to_have_text(fitted)


def test_the_sidebar_starts_clusters_at_a_typical_icc(dashboard):
    dashboard.open().unfold("Clusters, pools, dropout").type("Tests per cluster", 30)
    expect(dashboard.box("ICC")).to_have_value("0.1")
    expect(dashboard.page.get_by_text("Started at a typical value")).to_be_visible()
    expect(dashboard.headline).to_contain_text("clusters × 30 subjects")


def test_the_page_and_the_sidebar_follow_each_other(dashboard):
    pick(dashboard.open("design", EXAMPLES[0].plan).unfold("Clusters, pools, dropout"), "Dropout")
    dashboard.type("dropout", 10, within=CONTROLS)
    expect(dashboard.headline).to_have_text("Collect 235 samples")  # 211 / 0.9
    expect(dashboard.box("dropout", within="design")).to_have_value("10")
    dashboard.type("dropout", 50, within="design")
    expect(dashboard.headline).to_have_text("Collect 422 samples")
    expect(dashboard.box("dropout", within=CONTROLS)).to_have_value("50")


def test_an_unsound_combination_is_refused_and_the_plan_stays(dashboard):
    dashboard.open("design", Plan(design=Design(population=150)))
    planned = dashboard.headline.inner_text()
    pick(dashboard, "Pools").type("Subjects per pool", 5)
    expect(dashboard.page.get_by_role("alert").filter(has_text="Not applied")).to_contain_text(
        "cannot be combined with pools"
    )
    expect(dashboard.go("Plan").headline).to_have_text(planned)


def test_freedom_from_disease(dashboard):
    pick(dashboard.open("design", Plan(prior=Beta(1, 1))), "Threshold decision")
    dashboard.page.get_by_text("The survey must decide").click()
    expect(dashboard.headline).to_have_text("Test 298 subjects")
    expect(dashboard.page.get_by_text("Conclude “below 1%” if none is positive.")).to_be_visible()

    dashboard.type("Assumed truth", 1)
    expect(dashboard.page.get_by_text("neither conclusion is right")).to_be_visible()
    dashboard.type("Assumed truth", 10).type("decision: Threshold", 5)
    expect(dashboard.headline).to_have_text("Test 157 subjects")
    curve = dashboard.traces("power_by_size")[0]
    assert max(n for n, power in zip(curve["x"], curve["y"], strict=True) if power < 80) == 156
    expect(dashboard.go("Plan").headline).to_have_text("Test 157 subjects")
    assert dashboard.traces("power_by_size")[0] == curve
    expect(dashboard.go("Why").headline).to_contain_text("This plan: 157")
    expect(dashboard.go("Test").page.get_by_text("A perfect test needs 157")).to_be_visible()
    expect(dashboard.go("Report").headline).to_have_text("Test 157 subjects")
