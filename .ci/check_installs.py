"""Install the project as a user would, outside the checkout, and open it in a browser.

The Dockerfile is replayed step by step in a clean folder, so no Docker engine is needed.
"""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import tomllib
import venv
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import Dashboard, launch_chromium
from tests.server import ROOT, free_port, running

Environment = dict[str, str]


def fresh_python(folder: Path) -> Environment:
    """An environment whose `python` and `pip` have nothing installed."""
    venv.create(folder / "venv", with_pip=True)
    path = f"{folder / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return os.environ | {"PATH": path, "PYTHONPATH": "", "PIP_QUIET": "1"}


def shell(command: str, folder: Path, environment: Environment) -> None:
    print("+", command, flush=True)
    subprocess.run(command, shell=True, cwd=folder, env=environment, check=True)


def check_server(command: list[str], folder: Path, environment: Environment, health: str) -> None:
    """Serve on a free loopback port, whatever address the environment asks for."""
    port = free_port()
    environment = environment | {"BAYESSS_HOST": "127.0.0.1", "BAYESSS_PORT": str(port)}
    with running(command, port, cwd=folder, env=environment):
        if health:
            shell(health, folder, environment)
        check_dashboard(f"http://127.0.0.1:{port}")


def check_dashboard(url: str) -> None:
    """The answer, a chart, the theme and the report are all there."""
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["theme"]["light"]
    red, green, blue = bytes.fromhex(theme["primaryColor"][1:])
    with sync_playwright() as playwright:
        dashboard = Dashboard(launch_chromium(playwright), url).open()
        expect(dashboard.headline).to_have_text("Test 274 subjects")
        expect(dashboard.page.locator(".plot .trace").first).to_be_attached(timeout=60_000)
        button = dashboard.go("report").page.get_by_role("button", name="Download report")
        expect(button).to_have_css("background-color", f"rgb({red}, {green}, {blue})")
        with dashboard.page.expect_download() as download:
            button.click()
        assert "Test 274 subjects" in download.value.path().read_text(encoding="utf-8")
        assert dashboard.outside_requests == []


def replay_dockerfile(folder: Path) -> None:
    environment, image = fresh_python(folder), folder / "image"
    image.mkdir()
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines()
    steps = [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]
    context = (ROOT / ".dockerignore").read_text().split()
    for instruction, rest in steps:
        if instruction == "COPY":
            source, target = rest.split()
            assert any(line.startswith(f"!{source}") for line in context), f"{source} is ignored"
            copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
            copy(ROOT / source, image / target)
        elif instruction == "RUN":
            shell(rest, image, environment)
        elif instruction == "ENV":
            environment |= dict(pair.split("=", 1) for pair in shlex.split(rest))
    final = dict(steps)
    assert not final["USER"].startswith(("root", "0")), "the image must not run as root"
    health = final["HEALTHCHECK"].partition(" CMD ")[2]
    assert health, "the image needs a health check"
    check_server(json.loads(final["CMD"]), image, environment, health)


def install_wheel(folder: Path) -> None:
    environment = fresh_python(folder)
    checkout = shlex.quote(str(ROOT))
    shell(f"pip wheel --no-deps {checkout}", folder, environment)
    shell(f"pip install bayesss-*.whl -c {checkout}/requirements.txt", folder, environment)
    shell(f"bayesss plan {checkout}/tests/files/saved/version-1.json", folder, environment)
    check_server(["bayesss"], folder, environment, health="")


if __name__ == "__main__":
    for check in (replay_dockerfile, install_wheel):
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch))
        print(f"{check.__name__}: passed")
