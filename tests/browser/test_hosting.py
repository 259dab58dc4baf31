"""The dashboard as an institute hosts it. In CI, a missing nginx or unshare is a failure."""

import os
import re
import shutil
import socket
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.server import ROOT, free_port, running, serve_command

SAVED = ROOT / "tests/files/saved/version-1.json"
WIDTH = "Interval width"
# Past the 1 MB at which nginx refuses an upload and Starlette turns to the disk.
LARGE_TABLE = {
    "name": "herds.csv",
    "mimeType": "text/csv",
    "buffer": b"herd,tested,positive,remark\n" + b"A,100,10,%b\n" % (b"x" * 20_000) * 100,
}


def program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert path, f"{name} is not installed"
    return path


@contextmanager
def nginx(upstream_port, folder):
    """nginx with the location block that the manual prints."""
    manual = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(location.*?)```", manual, re.DOTALL)[1]
    port = free_port()
    buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid;
        events {{}}
        http {{
            access_log off;
            {" ".join(f"{name}_temp_path {name};" for name in buffers)}
            server {{
                listen 127.0.0.1:{port};
                {location.replace(":8501", f":{upstream_port}")}
            }}
        }}""")
    with running([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port):
        yield f"http://127.0.0.1:{port}"


def read_only(command):
    """The command, in a mount namespace of its own in which it can write nowhere."""
    folders = {ROOT, Path(sys.prefix), Path.home(), Path(tempfile.gettempdir())}
    protect = [f"mount --bind -o ro '{folder}' '{folder}'" for folder in sorted(folders)]
    probe = [f"test ! -w '{folder}'" for folder in folders]
    script = " && ".join(["mount -o remount,bind,ro /", *protect, *probe, 'cd "$PWD"', 'exec "$@"'])
    rights = [] if os.geteuid() == 0 else ["--map-root-user"]
    return [program("unshare"), *rights, "--mount", "sh", "-c", script, "sh", *command]


def use_every_channel(dashboard):
    """Websocket, route, chart script, upload and download, starting from a link to a sub-page."""
    failed = []
    dashboard.open("report")
    dashboard.page.on("response", lambda reply: reply.status < 400 or failed.append(reply.url))
    expect(dashboard.headline).to_have_text("Test 274 subjects")
    dashboard.go("plan")
    expect(dashboard.page.locator(".plot .trace").first).to_be_attached()
    report = dashboard.go("report").download("Download report")
    assert "Test 274 subjects" in report.read_text(encoding="utf-8")
    expect(dashboard.upload("Open", SAVED).box("Assumed truth")).to_have_value("15")
    dashboard.settle().go("results", "table").upload("Upload a table", LARGE_TABLE)
    expect(dashboard.headline).to_contain_text("Next round")
    assert failed == []


def test_behind_nginx_under_a_sub_path(new_dashboard, tmp_path):
    port = free_port()
    with running(serve_command(port, "--base-path=/bayesss"), port), nginx(port, tmp_path) as url:
        dashboard = new_dashboard(f"{url}/bayesss")
        use_every_channel(dashboard)
        expect(dashboard.page).to_have_url(re.compile(f"^{url}/bayesss/results.*length=0.12&"))
        assert dashboard.page.request.get(f"{url}/bayesss/_stcore/health").text() == "ok"
        dashboard.open(f"{url}/bayesss")
        expect(dashboard.page.locator(".plot .trace").first).to_be_attached()

        open_websocket_by_name(url, origin="https://tools.example.org")
        with pytest.raises(InvalidStatus, match="403"):
            open_websocket_by_name(url, origin="https://elsewhere.example.org")


def open_websocket_by_name(url, origin):
    """Connect to the proxy on loopback as a browser that knows it by the institute's name."""
    with (
        socket.create_connection(("127.0.0.1", urlsplit(url).port)) as proxy,
        connect("ws://tools.example.org/bayesss/_stcore/stream", sock=proxy, origin=origin),
    ):
        pass


def test_on_a_read_only_file_system(new_dashboard):
    port = free_port()
    with running(read_only(serve_command(port)), port):
        use_every_channel(new_dashboard(f"http://127.0.0.1:{port}"))


def test_sessions_keep_to_themselves(new_dashboard):
    first, second = new_dashboard().open("compare"), new_dashboard().open("compare")
    first.type(WIDTH, 7)
    first.page.get_by_label("Name for the current plan").fill("Not for others")
    first.press("Pin")
    first.type(WIDTH, 8)
    expect(first.page.get_by_role("columnheader", name="Not for others")).to_be_visible()

    second.type("Cost ratio", 5)
    for other in (second, new_dashboard().open("compare")):
        expect(other.box(WIDTH)).to_have_value("10")
        assert "Not for others" not in other.page.content()
    expect(first.go("plan").box("Cost ratio")).to_have_value("1")
