"""The image's health check, as the Dockerfile prints it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server import ROOT, free_port, running, serve_command


@pytest.mark.slow
def test_a_base_path_may_be_written_with_or_without_its_slashes():
    steps = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    check = next(step for step in steps if step.startswith("HEALTHCHECK")).partition(" CMD ")[2]
    port = free_port()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def healthy(base):
        stated = {"PATH": path, "BAYESSS_PORT": str(port), "BAYESSS_BASE_PATH": base}
        return subprocess.run(check, shell=True, env=os.environ | stated).returncode == 0

    with running(serve_command(port, "--base-path=bayesss"), port):
        assert all(map(healthy, ["bayesss", "/bayesss", "bayesss/", "/bayesss/"]))
        assert not healthy("elsewhere")
