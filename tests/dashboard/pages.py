"""Runs the dashboard's pages without a browser."""

import json

from streamlit.testing.v1 import AppTest

from bayesss.dashboard import shell, widgets
from tests.server import ROOT


def open_page(name, plan, folder, **state):
    """The page `name` after its first run, with the sidebar's folds open."""
    if not (folder / "pages").exists():  # The navigation looks for it beside the script.
        (folder / "pages").symlink_to(ROOT / "pages")
    script = folder / f"{name}_app.py"
    titles = {name: name} | {other.stem: other.stem for other in (ROOT / "pages").glob("[a-z]*.py")}
    script.write_text(f"import {__name__} as pages\npages.run({titles!r})")
    page = AppTest.from_file(script, default_timeout=120)
    state = {"plan": plan, "entries": {"fold-design": True, "fold-expect": True}} | state
    for key, value in state.items():
        page.session_state[key] = value
    assert not page.run().exception
    return page


def run(titles):
    """Each AppTest has a registry of its own, which the components must join."""
    for name in ("slider", "chart", "address"):
        widgets.component(name)
    shell.run(titles)


def components(page):
    """What each slider and chart was sent."""
    return [json.loads(element.proto.json) for element in page.get("bidi_component")]


def sliders(page):
    return {data["name"]: data["text"] for data in components(page) if "stops" in data}


def html(block):
    return " ".join(element.proto.body for element in block.get("html"))
