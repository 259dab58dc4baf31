"""Starts the dashboard on loopback and works it as a user does."""

import shutil
import sys
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

from bayesss.files.link import plan_to_query
from bayesss.present.screens import SCREENS
from tests.server import ROOT, free_port, running

# True once the tab waits for nothing, no script runs, and every chart in sight is drawn.
SETTLED = """() =>
  document.querySelector('.stApp[data-test-script-state="notRunning"] .bar[data-working="false"]')
  && document.querySelector('.view > *')
  && !document.querySelector('[data-testid="stSkeleton"]')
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

    def go(self, screen, topic=None):
        """Follow the navigation to the screen with this path, and to one of its topics."""
        link = self.page.get_by_role("link", name=SCREENS[screen].title)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        return self.press(SCREENS[screen].topics[topic]) if topic else self.settle()

    def settle(self):
        """Wait until the page rests, and check that it shows no exception."""
        self.page.wait_for_function(SETTLED, timeout=60_000)
        exceptions = self.page.get_by_test_id("stException").all_inner_texts()
        assert not exceptions, exceptions
        return self

    def slider(self, label, within=None):
        return self._scope(within).get_by_role("slider", name=label)

    def box(self, label, within=None):
        return self._scope(within).get_by_role("textbox", name=label)

    def button(self, name, within=None):
        return self._scope(within).get_by_role("button", name=name, exact=True)

    def type(self, label, text, within=None, *, enter=True):
        """Type into a box, key by key. `within` is a part of the plan, "sidebar" or "view"."""
        box = self.box(label, within)
        box.select_text()
        box.press_sequentially(str(text))
        if enter:
            box.press("Enter")
            self.settle()
        return self

    def choose(self, label, option, within=None):
        menu = self._scope(within).get_by_role("combobox", name=label)
        menu.select_option(menu.locator("option", has_text=option).first.get_attribute("value"))
        return self.settle()

    def press(self, name, within=None):
        self.button(name, within).click()
        return self.settle()

    def unfold(self, label):
        self.page.locator("summary").filter(has_text=label).click()
        return self

    def download(self, name, within=None):
        """The path of the file that a button gives."""
        with self.page.expect_download() as started:
            self.button(name, within).first.click()
        return started.value.path()

    def upload(self, button, file):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files(file)
        return self

    @property
    def headline(self):
        return self.page.locator(".answer h1").first

    def traces(self, key):
        """The data that the chart with this key shows."""
        return self.page.locator(f'[data-chart="{key}"] .plot').evaluate("plot => plot.data")

    def _scope(self, within):
        regions = {None: "body", "sidebar": ".inputs", "view": ".view"}
        return self.page.locator(regions.get(within, f'[data-key="{within}"]')).first
