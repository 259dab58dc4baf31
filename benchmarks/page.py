"""From a slider to the last chart redrawn, in Chromium, beside a stock Streamlit page."""

import itertools
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import sync_playwright

from bayesss.dashboard.document.address import write_query
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Beta, Pert
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from bayesss.present.screens import Work
from benchmarks.designs import CLUSTERS, DESIGNS, PRICES, TESTS
from benchmarks.harness import duration, show, verdict
from tests.browser.driver import Dashboard, launch_chromium, serve

STOCK_PAGE = Path(__file__).with_name("stock_page.py")
# Every page and topic whose charts follow the plan, with what it needs to show them.
PAGES = {
    "Plan": ("", {}, {}),
    "Intervals": ("intervals", {}, {}),
    "Why": ("why", {}, {}),
    "Why: the test": ("why", {"why_topic": "test"}, {}),
    "Why: a wrong guess": ("why", {"why_topic": "truth"}, {}),
    "Design: clusters": ("design", {}, {"design": CLUSTERS}),
    "Design: pools": ("design", {}, {"design": Design(pool_size=5)}),
    "Design: population": ("design", {}, {"design": Design(population=400)}),
    "Design: dropout": ("design", {}, {"design": Design(dropout=0.1)}),
    "Design: costs": ("design", {"design_topic": "costs"}, {"design": CLUSTERS, "costs": PRICES}),
    "Results": ("results", {"tested": 200, "positive": 26}, {}),
}
UNCERTAIN = Plan(sensitivity=Pert(0.85, 0.92, 0.97), specificity=Pert(0.97, 0.99, 1))
PRIOR_SLIDER = "Weight towards 0%"  # A new prior leaves nothing to reuse.
# The most that a step may take, in stock steps, and the fewest redraws in the time of one.
TARGETS = (("perfect", Plan(), 0.25, 4), ("uncertain", UNCERTAIN, 0.4, 3))
STEPS = 9
DRAG_SECONDS = 2

# Both kinds of page are timed alike: by the changes to their charts' drawings.
_WATCH = """() => {
  if (window.changes) return;
  window.changes = [];
  addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
  new MutationObserver((records) => {
    const plots = records.map(({ target }) => target.closest?.(".js-plotly-plot")).filter(Boolean);
    const prompt = plots.some((plot) => !plot.closest("[data-later]"));
    if (plots.length) changes.push({ at: performance.now(), prompt });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["d"] });
}"""
_RESTING = """() => changes.at(-1)?.at > pressed && performance.now() - changes.at(-1).at > 200
  && document.querySelector('.stApp[data-test-script-state="notRunning"]')
  && !document.querySelector('.bar[data-working="true"]')"""
_TIMES = """() => [changes.at(-1), changes.findLast((change) => change.prompt) ?? changes.at(-1)]
  .map((change) => (change.at - pressed) / 1000)"""
_COUNT_REDRAWS = """() => {
  window.redraws = 0;
  const plots = [...document.querySelectorAll(".plot")];
  const last = plots.findLast((plot) => !plot.closest("[data-later]")) ?? plots.at(-1);
  last.on("plotly_react", () => redraws++);
}"""


class Step(NamedTuple):
    """Seconds until the `last` chart is drawn, and until the last that is not put off."""

    last: float
    prompt: float


_nudges = itertools.count(1)


def run() -> None:
    with sync_playwright() as playwright, serve() as url, serve(script=STOCK_PAGE) as stock_url:
        browser = launch_chromium(playwright)
        first_load(browser, url, stock_url)
        ours, stock = Dashboard(browser, url), Dashboard(browser, stock_url)
        pages(ours, stock)
        designs(ours, Dashboard(browser, url))


def first_load(browser, url, stock_url) -> None:
    rows = []
    for visitor in ("first after the server starts", "later, with an empty browser cache"):
        ours, stock = (_load(Dashboard(browser, address)) for address in (url, stock_url))
        rows.append(
            {
                "Visitor": visitor,
                "bayesss": duration(ours),
                "Stock page": duration(stock),
                "Ratio": f"{ours / stock:.2f}×",
            }
        )
    show("First page load, until both charts are drawn", rows)


def pages(ours: Dashboard, stock: Dashboard, titles=tuple(PAGES), steps: int = STEPS) -> None:
    rows = []
    for title in titles:
        path, inputs, parts = PAGES[title]
        for test, tested, most, least in TARGETS:
            plan = replace(tested, **parts)
            charts = _open(ours, path, plan, **inputs).page.locator(".plot").count()
            if not charts:
                continue
            stock.page.goto(f"{stock.url}/?charts={charts}")
            stock.page.locator(".scatterlayer").nth(charts - 1).wait_for(state="attached")
            taken, baseline = step_times((ours, PRIOR_SLIDER), (stock, "Step"), steps=steps)
            rate = _drag_rate(_open(ours, path, plan, **inputs))
            rows.append(
                {
                    "Page": title,
                    "Test": test,
                    "Charts": charts,
                    "Step": duration(taken.last),
                    "Without charts put off": duration(taken.prompt),
                    "Stock page": duration(baseline.last),
                    "Ratio": verdict(taken.last / baseline.last, most=most),
                    "Redraws a second in a drag": f"{rate:.3g}",
                    "In one stock step": verdict(rate * baseline.last, least=least),
                }
            )
    note = (
        f"Medians of {steps} key presses on the prior's slider, each to a value not seen before. "
        "A drag counts the redraws of the last chart that is not put off, if there is one."
    )
    show("Slider step to the last chart redrawn", rows, note)


def designs(ours: Dashboard, plain: Dashboard) -> None:
    rows = []
    for name, plan in DESIGNS.items():
        row = {"Design": name}
        for kind, test in TESTS.items():
            pair = _open(ours, "", replace(plan, **test)), _open(plain, "", Plan(**test))
            # Where the error rate decides, a new prior changes no chart.
            sliders = ": Threshold" if plan.decision else PRIOR_SLIDER, PRIOR_SLIDER
            times = step_times(*zip(pair, sliders, strict=True), steps=5)
            own, baseline = (step.last for step in times)
            row[f"{kind.title()} test"] = f"{duration(own)}, {verdict(own / baseline, most=2)}"
        rows.append(row)
    show("The Plan page under each design, beside a plain plan with the same test", rows)


def step_times(*sliders: tuple[Dashboard, str], steps: int = STEPS) -> list[Step]:
    """Each slider's median seconds. They take turns, so that all meet the same noise."""
    for dashboard, _ in sliders:
        dashboard.page.evaluate(_WATCH)
    rounds = [[_step(*slider) for slider in sliders] for _ in range(steps + 1)]
    return [Step(*np.median(times, axis=0)) for times in zip(*rounds[1:], strict=True)]


def _step(dashboard: Dashboard, label: str) -> Step:
    dashboard.slider(label).focus()
    dashboard.page.keyboard.press("ArrowRight")
    time.sleep(0.6)  # Polling the page would take a core from the redraw.
    dashboard.page.wait_for_function(_RESTING, polling=100)
    return Step(*dashboard.page.evaluate(_TIMES))


def _open(dashboard: Dashboard, path: str, plan: Plan, **inputs: object) -> Dashboard:
    """Under the paper's loss and nearly its prior, so that the server's caches are cold."""
    prior = Beta(2 + next(_nudges) / 1000, 10)
    work = Work(replace(plan, prior=prior, loss=PAPER.loss)).entering(**inputs)
    return dashboard.open(f"{path}?{write_query(work)}")


def _drag_rate(dashboard: Dashboard) -> float:
    """Redraws a second while the prior's slider moves steadily one way, through new values."""
    page, box = dashboard.page, dashboard.slider(PRIOR_SLIDER).bounding_box()
    page.evaluate(_COUNT_REDRAWS)
    start, y = box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2
    page.mouse.move(start, y)
    page.mouse.down()
    began = time.perf_counter()
    while (share := (time.perf_counter() - began) / DRAG_SECONDS) < 1:
        page.mouse.move(start + share * 0.35 * box["width"], y)
        time.sleep(0.005)
    redraws = page.evaluate("redraws")
    page.mouse.up()
    dashboard.settle()
    return redraws / DRAG_SECONDS


def _load(dashboard: Dashboard) -> float:
    started = time.perf_counter()
    dashboard.page.goto(dashboard.url, wait_until="commit")
    dashboard.page.wait_for_function("document.querySelectorAll('.scatterlayer').length >= 2")
    taken = time.perf_counter() - started
    dashboard.page.context.close()
    return taken
