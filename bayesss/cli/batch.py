"""`bayesss batch`: a table of results in, estimates and the next round's sizes out."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from bayesss.cli.plan import open_plan
from bayesss.files.output import print_whole, write_whole
from bayesss.inputs.ranges import InputError
from bayesss.planning.plan import Plan

if TYPE_CHECKING:
    from bayesss.files.table import Table
    from bayesss.monitoring.rows import AnalysedRows

_MOST_NOTES = 20


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "batch",
        help="analyse a table of results and size the next round",
        description="Add estimate, lower, upper and next_n to a table with one row per stratum.",
    )
    add = parser.add_argument
    add("table", metavar="TABLE", help="a CSV or .xlsx file, or - for standard input")
    add("--plan", type=Path, metavar="FILE", help="a plan saved from the dashboard")
    add("--out", type=Path, metavar="FILE", help="write here: Excel for .xlsx, otherwise CSV")
    add("--report", type=Path, metavar="OUT.html", help="also write the report")
    add("--evidence", action="store_true", help="count each result again in its next round")
    add("--weight", type=float, metavar="W", help="with --evidence: from 0 to 1 (default 1)")
    add = parser.add_argument_group("where the table is ambiguous").add_argument
    add("--tested", metavar="COLUMN", help="the column with the number tested")
    add("--positive", metavar="COLUMN", help="the column with the number positive")
    for name in ("sensitivity", "specificity", "population"):
        add(f"--{name}", metavar="COLUMN", help=f"the column with each row's {name}, or none")
    add("--pool-size", metavar="COLUMN", help="the column with each row's pool size, or none")
    add("--label", metavar="COLUMN", action="append", default=[], help="names rows; repeatable")
    add("--decimal", metavar="point|comma", help="the decimal mark")
    add("--scale", metavar="proportion|percent|mixed", help="of Se and Sp without a %% sign")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--encoding", metavar="NAME", default="utf-8", help="such as cp1252 (default utf-8)")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from bayesss.monitoring.rows import analyse_rows
    from bayesss.present.rows.words import columns_sentence

    _check_options(args)
    table = _open_table(args)
    plan = _choose_plan(args.plan)
    _say(columns_sentence(table), *table.notes)
    with tqdm(total=len(table.strata), unit="row", delay=1, leave=False, disable=None) as bar:
        analysed = analyse_rows(
            plan,
            table.strata,
            use="evidence" if args.evidence else "forecast",
            weight=1.0 if args.weight is None else args.weight,
            progress=lambda share: bar.update(round(share * len(table.strata)) - bar.n),
        )
    _write(args, table, analysed)
    _summarise(analysed)
    return 0 if any(result.analysis for result in analysed.results) else 1


def _check_options(args: argparse.Namespace) -> None:
    """Refuse now what would otherwise fail, or do harm, after a long run."""
    if args.weight is not None and not args.evidence:
        raise InputError("weight", "--weight discounts evidence, so it needs --evidence.")
    inputs = [Path(path).resolve() for path in (args.table, args.plan) if path]
    for path in filter(None, (args.out, args.report)):
        if path.resolve() in inputs:
            raise InputError("out", f"{path} is read or written already. Choose another name.")
        if not path.parent.is_dir():
            raise InputError("out", f"{path}: there is no folder {path.parent}.")
        inputs.append(path.resolve())


def _open_table(args: argparse.Namespace) -> "Table":
    from bayesss.files.table import Ambiguous, TableOptions, read_table
    from bayesss.files.table.grid import MAX_BYTES
    from bayesss.files.table.options import quoted

    given = {field.name: getattr(args, field.name) for field in fields(TableOptions)}
    options = TableOptions(**given)
    with sys.stdin.buffer if args.table == "-" else Path(args.table).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return read_table(data, options)
    except InputError as error:
        message = f"{args.table}: {error}"
        if isinstance(error, Ambiguous) and error.choices:
            choices = ", ".join(map(quoted, error.choices))
            message += f" Settle it with --{error.field.replace('_', '-')}, one of: {choices}."
        raise InputError(error.field, message) from None


def _choose_plan(path: Path | None) -> Plan:
    from bayesss.present.rows.words import left_out_sentences

    if path is None:
        _say(
            "No --plan given: using the neutral start: a flat prior, a perfect test (where a row "
            "has none of its own), HPD intervals, length 0.1 (±0.05) and 95% average coverage."
        )
        return Plan()
    plan = open_plan(path).plan
    _say(*left_out_sentences(plan))
    return plan


def _write(args: argparse.Namespace, table: "Table", analysed: "AnalysedRows") -> None:
    from bayesss.files.csv_out import csv_text
    from bayesss.present.rows.tables import results_table, results_workbook

    if args.out and args.out.suffix.lower() == ".xlsx":
        data = results_workbook(table, analysed)
    else:
        data = csv_text(results_table(table, analysed), table.dialect).encode()
    if args.out:
        write_whole(args.out, data)
    else:
        print_whole(data)
    if args.report:
        from bayesss.present.rows.report import rows_report

        write_whole(args.report, rows_report(table, analysed).encode())


def _summarise(analysed: "AnalysedRows") -> None:
    from bayesss.present.rows.words import row_notes, rows_details, rows_headline, use_sentence

    notes = row_notes(analysed)
    _say(*notes[:_MOST_NOTES])
    if len(notes) > _MOST_NOTES:
        _say(f"{len(notes) - _MOST_NOTES:,} more rows have a note: see the column note.")
    _say(use_sentence(analysed), " ".join([f"{rows_headline(analysed)}.", *rows_details(analysed)]))


def _say(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)
