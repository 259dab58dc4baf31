"""Many strata in words."""

from bayesss.files.table import Table
from bayesss.files.table.grid import MAX_MEGABYTES, MAX_ROWS
from bayesss.files.table.options import quoted
from bayesss.monitoring.analysis import data_alone
from bayesss.monitoring.rows import AnalysedRows, RowResult
from bayesss.monitoring.stratum import Overlap, own_plan
from bayesss.planning.plan import Plan
from bayesss.present.common import sizes
from bayesss.present.common.numbers import count, percent
from bayesss.present.plan.answer import headline, met_by_default
from bayesss.present.questions.words import plan_words
from bayesss.present.results.words import USE_NAMES, conflict_sentence, tests_saved

INVITATION = (
    "Bring a CSV or Excel table with one row per region, herd or species: a label, the number "
    "tested and the number positive. You get each row's true prevalence and its next sample size."
)
LIMITS = (
    "A row may also state its own sensitivity, specificity or population size; the rest comes "
    f"from the plan in the sidebar. Up to {MAX_ROWS:,} rows and {MAX_MEGABYTES} MB."
)


def row_note(analysed: AnalysedRows, result: RowResult) -> str:
    """Why the row has no answer, and what casts doubt on it."""
    said = [result.problem] if result.problem else []
    said += result.stratum.remarks
    plan, size = analysed.plan, result.size
    if size and size.n is None:
        best, goal = map(plan_words(plan).value, (size.achieved, plan.question.goal))
        said.append(f"{headline(plan, size)}: the best is {best}, and the target {goal}.")
    elif size and size.n == 0 and met_by_default(own_plan(plan, result.stratum)):
        said.append(
            "The size is 0 only because the target asks no more than the neutral prior assumes. "
            "State a prior, or ask for more."
        )
    if result.analysis:
        said += map(conflict_sentence, result.analysis.conflicts)
    if result.stratum.overlap:
        said.append(_overlap_sentence(result.stratum.overlap))
    return " ".join(said)


def row_notes(analysed: AnalysedRows) -> list[str]:
    """The notes, each under its row number. Rows without an answer come first."""
    return [
        f"Row {result.stratum.row}"
        f"{f' ({quoted(result.stratum.label)})' if result.stratum.label else ''}: {note}"
        for result in sorted(analysed.results, key=lambda result: result.next_n is not None)
        if (note := row_note(analysed, result))
    ]


def rows_headline(analysed: AnalysedRows) -> str:
    total = analysed.total
    if not total.rows:
        return "No row has a size for the next round"
    needed = count(total.tests, sizes.result(analysed.plan.design))
    return f"Next round: {needed} in {count(total.rows, 'row')}"


def rows_sentence(analysed: AnalysedRows) -> str:
    parts = [result for result in analysed.results if result.stratum.overlap != Overlap("total")]
    analyses = [result.analysis for result in parts or analysed.results if result.analysis]
    if not analyses:
        return "No row has a result to analyse."
    return f"In the last round, {plan_words(analysed.plan).verdict_summary(analyses)}."


def rows_details(analysed: AnalysedRows) -> list[str]:
    """What the total leaves out, what it may count twice, and what moves the estimates."""
    results, total = analysed.results, analysed.total
    invalid = sum(result.analysis is None for result in results)
    unsized = sum(result.next_n is None for result in results) - invalid
    totals = len(results) - invalid - unsized - total.rows
    left_out = [
        f"{count(number, 'row')} {why}"
        for number, why in (
            (invalid, "that cannot be used"),
            (unsized, "without a size"),
            (totals, "labelled as a total"),
        )
        if number
    ]
    said = [f"The total leaves out {' and '.join(left_out)}."] if left_out else []
    if total.repeated_rows:
        said.append(
            f"{count(total.repeated_rows, 'row')} may repeat the subjects of others. "
            f"The rest need {count(total.tests - total.repeated_tests, 'test')}."
        )
    if analysed.plan.design.herds:
        said.append("Counts and percentages are of herds, not of animals.")
    if data_alone(analysed.plan):
        said.append(
            "The plan's prior or loss moves the estimates, so the reading from the data alone "
            "stands beside each."
        )
    if analysed.plan.design.dropout and total.rows:
        lost = percent(analysed.plan.design.dropout)
        counted = sizes.result(analysed.plan.design)
        said.append(f"Sizes count {counted}s with a result, before {lost} dropout.")
    return said


def rows_saving(forecast: AnalysedRows, evidence: AnalysedRows) -> str:
    """The tests that evidence saves, over the rows that are in both totals."""
    saved = sum(
        (alone.next_n or 0) - (helped.next_n or 0)
        for alone, helped in zip(forecast.results, evidence.results, strict=True)
        if alone.in_total and helped.in_total
    )
    return f"Counting the results as evidence saves {tests_saved(forecast.plan, saved)}."


def use_sentence(analysed: AnalysedRows) -> str:
    weight = f", at weight {percent(analysed.weight)}" if analysed.use == "evidence" else ""
    return f"Each row's result is used {USE_NAMES[analysed.use].lower()}{weight}."


def left_out_sentences(plan: Plan) -> list[str]:
    if plan.expect is None and plan.earlier is None:
        return []
    return ["The plan's forecast or earlier survey is not used: each row brings its own."]


def columns_sentence(table: Table) -> str:
    """Which column was taken for what."""
    taken = [f"{role.replace('_', ' ')} from {quoted(name)}" for role, name in table.roles.items()]
    if table.labels:
        taken.append(f"labels from {', '.join(map(quoted, table.labels))}")
    return f"Read {count(len(table.strata), 'row')}: {', '.join(taken)}."


def _overlap_sentence(overlap: Overlap) -> str:
    return {
        "total": "Labelled as a total, so left out of the next round's total.",
        "sum": "Equals the sum of the other rows, so it may be their total.",
        "label": f"Has the same label as row {overlap.row}, so it may repeat its subjects.",
    }[overlap.kind]
