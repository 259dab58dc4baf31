import signal
import subprocess
from functools import partial
from urllib.request import urlopen

import pytest

from tests.server import free_port, running, serve_command


@pytest.mark.slow
def test_ctrl_c_stops_the_server_with_one_line():
    port = free_port()
    # A test run in the background would hand down its deafness to Ctrl-C.
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with running(serve_command(port), port, stderr=subprocess.PIPE, preexec_fn=listening) as server:
        urlopen(f"http://127.0.0.1:{port}/_stcore/health").close()
        server.send_signal(signal.SIGINT)
        said = server.communicate()[1].decode()
    assert server.returncode == 130
    assert "Traceback" not in said
    assert said.splitlines()[-1] == "bayesss: interrupted."
