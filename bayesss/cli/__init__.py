"""The `bayesss` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import sys
from collections.abc import Sequence

from bayesss import __version__

# The last two are what a shell reports for SIGINT and SIGPIPE.
FAILED, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status. A failure prints one line at most."""
    try:
        # Imports are slow enough for a Ctrl-C to fall into.
        from bayesss.inputs.ranges import CalculationError, InputError

        try:
            return _run(sys.argv[1:] if argv is None else argv)
        except BrokenPipeError:  # The reader has seen enough, as `head` does.
            return PIPE_CLOSED
        except (InputError, CalculationError, OSError) as error:
            print(f"bayesss: {error}", file=sys.stderr)
            return FAILED
    except KeyboardInterrupt:
        print("bayesss: interrupted.", file=sys.stderr)
        return INTERRUPTED


def _run(argv: Sequence[str]) -> int:
    from bayesss.cli import batch, plan, serve

    parser = argparse.ArgumentParser(
        prog="bayesss",
        description="Plan prevalence surveys. Without a command, start the dashboard.",
    )
    parser.add_argument("--version", action="version", version=f"bayesss {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in (serve, plan, batch):
        command.add_command(commands)
    args = parser.parse_args(argv or ["serve"])
    # Answers hold ± and ×, and scenario names anything, which not every terminal can show.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    return int(args.run(args))
