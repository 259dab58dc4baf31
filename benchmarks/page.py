"""From a slider to the last chart redrawn, in Chromium, beside a stock Streamlit page."""

import itertools
import statistics
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from bayesss.inputs.distributions import Beta, Pert
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from benchmarks.designs import DESIGNS, TESTS
from benchmarks.harness import duration, show, verdict
from tests.browser.driver import Dashboard, launch_chromium, serve

STOCK_PAGE = Path(__file__).with_name("stock_page.py")
PAGES = {"Plan": "", "Intervals": "intervals", "Test": "test"}
UNCERTAIN = Plan(sensitivity=Pert(0.85, 0.92, 0.97), specificity=Pert(0.97, 0.99, 1))
PRIOR_SLIDER = "Weight towards 0%"  # A new prior leaves nothing to reuse.
STEPS = 15
DRAG_SECONDS = 2

# Both kinds of page are timed alike: by the changes to their charts' drawings.
_WATCH = """() => {
  window.changes = [];
  addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
  new MutationObserver((records) => {
    if (records.some(({ target }) => target.closest?.(".js-plotly-plot")))
      changes.push(performance.now());
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["d"] });
}"""
_RESTING = """() => changes.at(-1) > pressed && performance.now() - changes.at(-1) > 200
  && document.querySelector('.stApp[data-test-script-state="notRunning"]')"""
_COUNT_REDRAWS = """() => {
  window.redraws = 0;
  [...document.querySelectorAll(".plot")].at(-1).addEventListener("chartdrawn", () => redraws++);
}"""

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


def pages(ours: Dashboard, stock: Dashboard) -> None:
    rows = []
    for title, path in PAGES.items():
        for test, plan, most in (("perfect", Plan(), 0.5), ("uncertain", UNCERTAIN, 1)):
            charts = _open(ours, path, plan).page.locator(".plot").count()
            stock.open(f"?charts={charts}")
            taken, baseline = step_times((ours, PRIOR_SLIDER), (stock, "Step"))
            rate = _drag_rate(_open(ours, path, plan))
            rows.append(
                {
                    "Page": title,
                    "Test": test,
                    "Charts": charts,
                    "bayesss": duration(taken),
                    "Stock page": duration(baseline),
                    "Ratio": verdict(taken / baseline, most=most),
                    "Redraws a second in a drag": verdict(rate, least=5).replace("×", ""),
                }
            )
    note = f"Medians of {STEPS} key presses on the prior's slider, each to a value not seen before."
    show("Slider step to the last chart redrawn", rows, note)


def designs(ours: Dashboard, plain: Dashboard) -> None:
    rows = []
    for name, plan in DESIGNS.items():
        row = {"Design": name}
        for kind, test in TESTS.items():
            pair = _open(ours, "", replace(plan, **test)), _open(plain, "", Plan(**test))
            own, baseline = step_times(*((each, PRIOR_SLIDER) for each in pair), steps=5)
            row[f"{kind.title()} test"] = f"{duration(own)}, {verdict(own / baseline, most=2)}"
        rows.append(row)
    show("The Plan page under each design, beside a plain plan with the same test", rows)


def step_times(*sliders: tuple[Dashboard, str], steps: int = STEPS) -> list[float]:
    """Each slider's median seconds. They take turns, so that all meet the same noise."""
    for dashboard, _ in sliders:
        dashboard.page.evaluate(_WATCH)
    rounds = [[_step(*slider) for slider in sliders] for _ in range(steps + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def _step(dashboard: Dashboard, label: str) -> float:
    dashboard.slider(label).focus()
    dashboard.page.keyboard.press("ArrowRight")
    time.sleep(0.6)  # Polling the page would take a core from the redraw.
    dashboard.page.wait_for_function(_RESTING, polling=100)
    return dashboard.page.evaluate("changes.at(-1) - pressed") / 1000


def _open(dashboard: Dashboard, path: str, plan: Plan) -> Dashboard:
    """Under the paper's loss and nearly its prior, so that the server's caches are cold."""
    prior = Beta(2 + next(_nudges) / 1000, 10)
    return dashboard.open(path, replace(plan, prior=prior, loss=PAPER.loss))


def _drag_rate(dashboard: Dashboard) -> float:
    """Redraws a second while the prior's slider moves steadily one way, through new values."""
    page, box = dashboard.page, dashboard.slider(PRIOR_SLIDER).bounding_box()
    page.evaluate(_COUNT_REDRAWS)
    start, y = box["x"] + 0.25 * box["width"], box["y"] + box["height"] / 2
    page.mouse.move(start, y)
    page.mouse.down()
    began = time.perf_counter()
    while (share := (time.perf_counter() - began) / DRAG_SECONDS) < 1:
        page.mouse.move(start + share * 0.2 * box["width"], y)
        page.wait_for_timeout(15)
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
