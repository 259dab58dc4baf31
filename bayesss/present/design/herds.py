"""Herds as the unit: the trade between herds and animals, and the field team's table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bayesss.inputs.design import Herds
from bayesss.planning.costs import priced
from bayesss.planning.groupings import grouping
from bayesss.planning.herds import HerdSample, animals_to_test
from bayesss.planning.options import Option, fewest, herd_options
from bayesss.planning.plan import Plan
from bayesss.present.common.herds import herd_offers, reactor_offers
from bayesss.present.common.numbers import count, percent
from bayesss.present.common.view import Advice, Table, View
from bayesss.present.design.costs import cheapest_advice, cheapest_chart
from bayesss.present.design.tradeoffs import Counters, option_exhibits
from bayesss.present.plan.answer import answer_view


def herd_view(plan: Plan) -> View:
    if (herds := plan.design.herds) is None:
        return View(
            "The plan counts subjects, not herds",
            "Count herds if the question is what share of herds, flocks or farms is infected, as "
            "it usually is for freedom from disease. Some animals are tested in each, and the "
            "herd gets one result. For the share of animals, sampled herd by herd, use clusters.",
            offers=herd_offers(plan),
        )
    counters: Counters = {
        "Herds": lambda each: each.n,
        "Animals": lambda each: each.n and each.design.subjects(each.n),
    }
    trade = option_exhibits(plan, herd_options, "sampled", counters, _trade_finding)
    if priced(plan.costs):
        trade["cost_by_sampled"] = partial(cheapest_chart, plan, "sampled")
    return replace(
        answer_view(plan),
        offers=reactor_offers(plan),
        advice=partial(_saving, plan),
        later={
            **(trade if grouping(plan) else {}),
            "animals_to_test": partial(_lookup_table, plan, herds),
        },
    )


def _trade_finding(plan: Plan, options: Sequence[Option]) -> tuple[str, str]:
    best = fewest(options)
    return (
        f"Of these, testing {best.design.sampled:,} in each takes the fewest herds",
        "Every point meets the target. More animals find more of the infected herds, but give a "
        "free herd more chances of a false positive. Prices decide which is cheapest.",
    )


def _saving(plan: Plan) -> Advice | None:
    return cheapest_advice(plan) if priced(plan.costs) else None


def _lookup_table(plan: Plan, herds: Herds) -> Table:
    rows, wanted = animals_to_test(plan), plan.herd_accuracy()
    caption = (
        f"The fewest animals that give the herd sensitivity of {percent(wanted.sensitivity)} "
        f"throughout each row. Test all if the herd has fewer. Flag it on "
        f"{count(herds.reactors, 'positive')} or more."
    )
    if any(row.sensitivity < wanted.sensitivity - 1e-9 for row in rows):
        caption += (
            " Where a row shows less, even testing all falls short: if many herds are that small, "
            "plan with their size."
        )
    if any(row.specificity < wanted.specificity - 1e-9 for row in rows):
        caption += " Rows with more animals than planned flag more free herds than it allows for."
    columns = {
        "Animals in the herd": [_sizes(row) for row in rows],
        "Animals to test": [
            "All" if row.sampled == row.largest else count(row.sampled) for row in rows
        ],
        "Herd sensitivity, at least": [percent(row.sensitivity) for row in rows],
        "Herd specificity, at least": [percent(row.specificity) for row in rows],
    }
    return Table("For the field team: animals to test, by herd size", columns, caption)


def _sizes(row: HerdSample) -> str:
    return f"{row.smallest:,} to {row.largest:,}" if row.largest else f"{row.smallest:,} or more"
