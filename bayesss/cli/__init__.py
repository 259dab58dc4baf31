"""The `bayesss` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import sys
from collections.abc import Sequence

from bayesss import __version__
from bayesss.cli import batch, plan, serve
from bayesss.inputs.ranges import CalculationError, InputError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="bayesss",
        description="Plan prevalence surveys. Without a command, start the dashboard.",
    )
    parser.add_argument("--version", action="version", version=f"bayesss {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (serve, plan, batch):
        command.add_command(commands)
    args = parser.parse_args((sys.argv[1:] if argv is None else argv) or ["serve"])
    # Answers hold ± and ×, and scenario names anything, which not every terminal can show.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(args.run(args))
    except (InputError, CalculationError, OSError) as error:
        print(f"bayesss: {error}", file=sys.stderr)
        return 2
