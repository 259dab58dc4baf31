"""Starts the dashboard on loopback and works it as a user does."""

import shutil
import sys
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

from bayesss.files.link import plan_to_query
from tests.server import ROOT, free_port, running

# True once no slider waits for an answer, no script runs, and charts and address are new.
SETTLED = """() =>
  document.querySelector('.stApp[data-test-script-state="notRunning"] .stMain .stElementContainer')
  && !document.querySelector('[data-testid="stSkeleton"]') && !window.addressPending
  && [...document.querySelectorAll('.slider')].every(
    ({ parentElement: { slider } }) => !slider.awaited && slider.unsent === undefined)
  && !document.querySelector('.stMain [data-testid="stBidiComponentRegular"]:empty')
  && [...document.querySelectorAll('.frame')].every(
    (frame) => frame.querySelector('.main-svg') || !frame.clientWidth)"""


@contextmanager
def serve(*options, script=ROOT / "app.py", port=None):
    """Run `streamlit run` with further `options`, and yield its address."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), *options]
    command += [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    with running([*command, "--browser.gatherUsageStats=false"], port, cwd=script.parent):
        yield f"http://127.0.0.1:{port}"


def launch_chromium(playwright):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path)


class Dashboard:
    """One user's browser tab. `page` is its Playwright page."""

    def __init__(self, browser, url, **context_options):
        options = {"viewport": {"width": 1280, "height": 720}} | context_options
        self.url = url
        self.page = browser.new_context(**options).new_page()
        self.outside_requests, self.script_errors = [], []
        self.page.on("request", self._note_request)
        self.page.on("websocket", self._note_request)
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))

    def _note_request(self, request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            self.outside_requests.append(request.url)

    def open(self, path="", plan=None):
        """Load a path such as "intervals" or a whole address, with `plan` in its link."""
        if plan:
            path += f"?{urlencode(plan_to_query(plan))}"
        self.page.goto(path if "://" in path else f"{self.url}/{path}")
        return self.settle()

    def go(self, title):
        """Follow the navigation to another page."""
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        expect(self.page).to_have_title(f"{title} · bayesss")
        return self.settle()

    def settle(self):
        """Wait until the page rests, and check that it shows no exception."""
        for _ in range(2):  # A click's run may not have started at the first look.
            self.page.wait_for_timeout(100)
            self.page.wait_for_function(SETTLED, timeout=60_000)
        exceptions = self.page.get_by_test_id("stException").all_inner_texts()
        assert not exceptions, exceptions
        return self

    def slider(self, label, within=None):
        return self._scope(within).get_by_role("slider", name=label)

    def box(self, label, within=None):
        return self._scope(within).get_by_role("spinbutton", name=label)

    def type(self, label, text, within=None):
        """Type into a slider's box, in the unit shown. `within` is a key, or "sidebar"."""
        self.box(label, within).fill(str(text))
        self.box(label, within).press("Enter")
        return self.settle()

    def choose(self, label, option, within=None):
        menu = self._scope(within).get_by_role("combobox", name=label)
        menu.scroll_into_view_if_needed()
        self.page.evaluate("new Promise(requestAnimationFrame)")  # A late scroll would close it.
        menu.click()
        self.page.get_by_role("option", name=option).click()
        return self.settle()

    def start_from(self, example):
        """Click one of the worked examples on the first page."""
        self.page.get_by_role("radio", name=example).click()
        return self.settle()

    def unfold(self, label):
        self.page.locator("summary").filter(has_text=label).click()
        return self.settle()

    @property
    def headline(self):
        return self.page.locator(".answer h1").first

    def traces(self, key):
        """The data that the chart with this key shows."""
        return self.page.locator(f".st-key-{key} .plot").evaluate("plot => plot.data")

    def _scope(self, within):
        if within == "sidebar":
            return self.page.get_by_test_id("stSidebar")
        return self.page.locator(f".st-key-{within}") if within else self.page
