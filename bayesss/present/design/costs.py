"""What a plan costs, what its budget buys, and the cheapest way to its target."""

from bayesss.inputs.design import Costs
from bayesss.inputs.distributions import Neutral
from bayesss.planning.answer import answer
from bayesss.planning.budget import Purchase, best_for_budget
from bayesss.planning.costs import Bill, bill, priced
from bayesss.planning.groupings import grouping
from bayesss.planning.options import Option, cheapest
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import stated
from bayesss.present.common.money import money
from bayesss.present.common.numbers import count
from bayesss.present.plan.answer import headline, sample, sentence, unit
from bayesss.present.questions.words import plan_words


def cost_sentences(plan: Plan) -> list[str]:
    """The cost first. Nothing where there are no prices."""
    if not priced(plan.costs):
        return []
    found, budget, design = answer(plan), plan.costs.budget, plan.design
    if not found.n:
        said = [f"{headline(plan, found)}.", sentence(plan, found)]
    else:
        paid = bill(plan, found.n)
        title = f"The survey costs {money(paid.total)}"
        if budget is not None:
            over = paid.total - budget
            title += f" ({money(over)} over budget)" if over > 0 else " (within budget)"
        lost = ", dropout included" if design.dropout else ""
        said = [f"{title}.", f"That pays for {_items(paid, plan.costs)}{lost}."]
        if plan.costs.per_cluster and design.cluster_size == 1:
            said.append(f"The plan has no clusters, so each {unit(design)} is a visit of its own.")
    return said + _cheapest_sentences(plan) + _budget_sentences(plan)


def _items(paid: Bill, costs: Costs) -> str:
    items = [
        (paid.clusters, "cluster", costs.per_cluster),
        (paid.subjects, "subject", costs.per_subject),
        (paid.tests, "test", costs.per_test),
    ]
    *first, last = (f"{count(n, noun)} at {money(price)}" for n, noun, price in items if price)
    return f"{', '.join(first)} and {last} each" if first else f"{last} each"


def _cheapest_sentences(plan: Plan) -> list[str]:
    vary = grouping(plan)
    best = vary and cheapest(plan, vary)
    if not best or not best.n:
        return []
    if best.design == plan.design:
        return [f"No other {str(vary).replace('_', ' ')} meets the target for less."]
    way = f"{sample(best.design, best.n)}, for {money(best.cost)}"
    return [f"Cheapest for the target: {way}{_prior_held(plan, best)}."]


def _prior_held(plan: Plan, other: Option | Purchase) -> str:
    if not isinstance(plan.prior, Neutral) or other.design.pool_size == plan.design.pool_size:
        return ""
    return f", with the prior held at {stated(other.plan.prior)}"


def _budget_sentences(plan: Plan) -> list[str]:
    if plan.costs.budget is None:
        return []
    own, best = best_for_budget(plan), best_for_budget(plan, grouping(plan))
    budget = f"The budget of {money(plan.costs.budget)}"
    say = plan_words(plan).resolution
    if own.n:
        wanted = plan.question.resolution
        bought = f"{say(own.resolution)}; the target is {say(wanted)}"
        if own.n == answer(plan).n or 0.99 * wanted < own.resolution <= wanted:
            bought = "just meets the target"
        said = [f"{budget} buys {sample(own.design, own.n)} and {bought}."]
    else:
        first = "cluster" if plan.design.cluster_size > 1 else "result"
        said = [f"{budget} does not pay for one {first}."]
    if say(best.resolution) != say(own.resolution):
        way = f"{sample(best.design, best.n)}{_prior_held(plan, best)}"
        said.append(f"Best spent on {way}: {say(best.resolution)}.")
    return said
