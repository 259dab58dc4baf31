"""`bayesss serve`: start the dashboard."""

import argparse
import os
from pathlib import Path

from bayesss.inputs.ranges import Range

PORT = Range(1, 65_535, whole=True)


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("serve", help="start the dashboard")
    parser.add_argument(
        "--host",
        default=os.environ.get("BAYESSS_HOST", "127.0.0.1"),
        help="address to listen on (default: $BAYESSS_HOST, or 127.0.0.1, this computer only)",
    )
    parser.add_argument(
        "--port",
        type=int,
        default=os.environ.get("BAYESSS_PORT"),
        help="port to listen on (default: $BAYESSS_PORT, or the first free one from 8501)",
    )
    parser.add_argument(
        "--base-path",
        default=os.environ.get("BAYESSS_BASE_PATH", ""),
        metavar="PATH",
        help="serve under a sub-path such as /bayesss (default: $BAYESSS_BASE_PATH, or none)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    options = {
        "server.address": args.host,
        "server.baseUrlPath": args.base_path.strip("/"),
        "server.headless": "true",
        "server.fileWatcherType": "none",
        # Without an address to print, Streamlit asks an outside host for the public one.
        "browser.serverAddress": "localhost" if args.host in ("0.0.0.0", "::") else args.host,
    }
    if args.port is not None:
        options["server.port"] = PORT.check("--port", args.port)

    from streamlit.web import cli

    flags = [f"--{name}={value}" for name, value in options.items()]
    # Calling the command itself would turn Ctrl-C into an exception of Click's own.
    with cli.main.make_context("bayesss", ["run", str(_app_file()), *flags]) as context:
        cli.main.invoke(context)
    return 0


def _app_file() -> Path:
    """app.py lies inside an installed package, and beside the package in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "site" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"
