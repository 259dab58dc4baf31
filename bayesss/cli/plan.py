"""`bayesss plan`: the answer for a saved plan."""

import argparse
import json
import sys
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from bayesss import __version__
from bayesss.files.output import print_whole, write_whole
from bayesss.files.plan_file import MAX_BYTES, PlanFile, read_plan_file
from bayesss.inputs.ranges import InputError
from bayesss.planning.costs import bill, priced
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import Scenarios
from bayesss.present.design.costs import bill_view, cost_advice
from bayesss.present.plan.answer import answer_view
from bayesss.study.results import SampleSize


def add_command(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("plan", help="print the answer for a saved plan")
    parser.add_argument("file", type=Path, metavar="FILE", help="a plan saved from the dashboard")
    parser.add_argument("--json", action="store_true", help="print JSON in place of sentences")
    parser.add_argument("--report", type=Path, metavar="OUT.html", help="also write the report")
    parser.set_defaults(run=run)


def open_plan(path: Path) -> PlanFile:
    """Read a plan file, naming it in any refusal."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return read_plan_file(data)
    except InputError as error:
        raise InputError(error.field, f"{path}: {error}") from None


def run(args: argparse.Namespace) -> int:
    plan, scenarios = open_plan(args.file)
    if args.report and args.report.exists() and args.report.samefile(args.file):
        raise InputError("report", f"--report would overwrite the plan {args.file}.")
    said = _json(plan, scenarios) if args.json else _sentences(plan, scenarios)
    print_whole(f"{said}\n".encode(getattr(sys.stdout, "encoding", "utf-8"), "backslashreplace"))
    if args.report:
        from bayesss.present.report.plan_report import plan_report  # Loads pandas and Plotly.

        write_whole(args.report, plan_report(plan, scenarios).encode())
    return 0


def _sentences(plan: Plan, scenarios: Scenarios) -> str:
    view = answer_view(plan)
    lines = [view.headline, view.sentence, *view.details, *view.warnings]
    if priced(plan.costs):
        costs = bill_view(plan)
        lines += ["\nCost", f"  {costs.headline}. {costs.text}"]
        if advised := cost_advice(plan):
            lines.append(f"  {advised.text}")
            lines += [f"  {offer.label}. {offer.note}" for offer in advised.offers]
    if scenarios:
        lines.append("\nPinned scenarios")
        lines += [f"  {name}: {answer_view(one).headline}" for name, one in scenarios.items()]
    return "\n".join(lines)


def _json(plan: Plan, scenarios: Scenarios) -> str:
    pinned = [{"name": name, **_numbers(one)} for name, one in scenarios.items()]
    content = {"bayesss": __version__, **_numbers(plan), "scenarios": pinned}
    return json.dumps(content, indent=2, allow_nan=False)


def _numbers(plan: Plan) -> dict[str, Any]:
    found, design = plan.sample_size(), plan.design
    n = found.n
    return {
        "criterion": plan.question.name,
        **{member.name: getattr(found, member.name) for member in fields(SampleSize)},
        "assurance": None if n is None else plan.question.chance_of_success(plan.study, n),
        "clusters": None if n is None or design.cluster_size == 1 else design.clusters(n),
        "subjects": None if n is None else design.subjects(n),
        "to_collect": None if n is None else design.to_collect(n),
        "cost": None if n is None or not priced(plan.costs) else bill(plan, n).total,
        "decision": plan.decision and asdict(plan.decision) | asdict(found),
    }
