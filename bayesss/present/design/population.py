"""What a small population saves, and what dropout adds."""

from dataclasses import replace

from bayesss.inputs.design import Design
from bayesss.planning.answer import answer
from bayesss.planning.options import Option, population_options
from bayesss.planning.plan import Plan
from bayesss.present.common import chart
from bayesss.present.common.chart import Chart
from bayesss.present.common.finding import Finding, Table
from bayesss.present.common.numbers import count, percent
from bayesss.present.plan.answer import (
    collected,
    collection,
    details,
    headline,
    sentence,
    short_size,
)

_DROPOUTS = (0, 0.05, 0.1, 0.2, 0.3, 0.5)


def population_finding(plan: Plan) -> Finding:
    """Raises `InputError` for clusters and pools, which a finite population excludes."""
    population, found = plan.design.population, answer(plan)
    *finite, endless = population_options(plan)
    if found.n is None or found.n == 0:
        said = sentence(plan, found)
    elif population is None:
        said = "The plan takes the population to be endless. A small one needs fewer tests."
    else:
        said = (
            f"That is {percent(round(found.n / population, 3))} of the {count(population)} there "
            f"are. For an endless population: {short_size(endless.n, endless.obstacle)}."
        )
    notes = [
        "In a small population the survey estimates that population's own share of positives, "
        "which moves in steps of one subject. With an imperfect test even a census leaves error."
    ]
    sizes = [short_size(each.n, each.obstacle) for each in (*finite, endless)]
    names = [count(each.design.population or 0) for each in finite] + ["Endless"]
    own = [each.design == plan.design for each in (*finite, endless)]
    names = [f"{name} (yours)" if mine else name for name, mine in zip(names, own, strict=True)]
    exhibits: dict[str, Chart | Table] = {}
    if any(each.n for each in finite):
        exhibits["by_population"] = _population_chart(population, finite, endless.n)
    exhibits["table"] = Table("Tests by population size", {"Population": names, "Tests": sizes})
    return Finding(headline(plan, found), said, notes, exhibits=exhibits)


def dropout_finding(plan: Plan) -> Finding:
    design, found = plan.design, answer(plan)
    if not found.n:
        return Finding(headline(plan, found), sentence(plan, found), details(plan, found))
    n, noun = found.n, collected(design)
    needed = design.to_collect(n)
    said = f"The plan takes every {noun} to give a result."
    if design.dropout:
        said = f"If {percent(design.dropout)} give no result, {count(n, 'result')} are left."
    notes = [
        "That is the expected number. Losses are taken to be unrelated to being positive: "
        "no extra samples make up for losses that are."
    ]
    if design.dropout and design.cluster_size > 1:
        notes.insert(0, f"Take the extra from the same clusters: {collection(design, n)}.")
    table = {"table": _dropout_table(design, n, noun)}
    return Finding(f"Collect {count(needed, noun)}", said, notes, exhibits=table)


def _dropout_table(design: Design, n: int, noun: str) -> Table:
    rates = sorted({*_DROPOUTS, design.dropout})
    return Table(
        f"What to collect for {count(n, 'result')}",
        {
            "Dropout": [percent(r) + (" (yours)" if r == design.dropout else "") for r in rates],
            f"{noun.title()}s": [_to_collect(replace(design, dropout=r), n) for r in rates],
        },
    )


def _to_collect(design: Design, n: int) -> str:
    return count(design.to_collect(n)) if n <= design.largest_size else "more than there are"


def _population_chart(own: int | None, finite: list[Option], endless: int | None) -> Chart:
    tests = {each.design.population or 0: each.n for each in finite if each.n is not None}
    shown = own if own in tests else min(tests)
    title = f"A population of {count(shown)} needs {count(tests[shown], 'test')}"
    shapes = [] if own is None else [chart.rule(x=own, label="Yours")]
    if endless is not None:
        title += f", an endless one {count(endless)}"
        shapes.append(chart.rule(y=endless, label="Endless", colour=chart.BASELINE))
    top = 1.15 * max(*tests.values(), endless or 0)
    figure = chart.figure(
        [chart.line(list(tests), list(tests.values()), "Tests needed", mode="lines+markers")],
        x=chart.count_axis("Subjects in the population (log scale)", type="log", dtick=1),
        y=chart.count_axis("Tests needed (n)", range=[0, top]),
        shapes=shapes,
        height=280,
    )
    return Chart(title, figure, "The saving matters once the sample is a tenth of the population.")
