"""What any answer says of herds: their accuracy, its pitfalls, and the way out of each."""

from bayesss.planning.herds import counting_herds, more_reactors, sunk_by_false_positives
from bayesss.planning.plan import Plan
from bayesss.present.common.numbers import count, percent
from bayesss.present.common.sizes import sample
from bayesss.present.common.view import Offer


def herd_details(plan: Plan) -> list[str]:
    """What is counted, and how well one herd is judged."""
    if (herds := plan.design.herds) is None:
        return []
    sensitivity, specificity = map(percent, plan.herd_accuracy())
    return [
        f"Prevalences are shares of herds. A herd is positive if at least {herds.reactors:,} of "
        f"its {count(herds.sampled, 'tested animal')} {'is' if herds.reactors == 1 else 'are'}. "
        f"With {percent(herds.within)} of the animals infected in an infected herd, the herd "
        f"sensitivity is {sensitivity} and the herd specificity {specificity}."
    ]


def herd_warnings(plan: Plan) -> list[str]:
    if _freedom_in_clusters(plan):
        return [
            "With clusters, the threshold is a share of all subjects. If the limit is on the share "
            "of infected herds, as is usual for freedom from disease, count herds instead."
        ]
    if not sunk_by_false_positives(plan):
        return []
    flagged = percent(1 - plan.herd_accuracy().specificity)
    remedy = "Ask for more reactors, or confirm" if more_reactors(plan) else "Confirm"
    return [
        f"False positives would flag {flagged} of the free herds, and drown out the infected ones. "
        f"{remedy} each positive animal with a second test and enter the accuracy of the two "
        "together."
    ]


def herd_offers(plan: Plan) -> list[Offer]:
    """The remedies for `herd_warnings`."""
    if _freedom_in_clusters(plan) and (other := counting_herds(plan)) and other.design.herds:
        said = (
            "The threshold and the prior become shares of herds. It starts with "
            f"{percent(other.design.herds.within)} of the animals infected in an infected herd."
        )
        if plan.earlier or plan.expect is not None:
            said += " The last round, being of animals, is dropped."
        return [Offer("Count infected herds", other, said, {"design_topic": "herds"}, "design")]
    return reactor_offers(plan) if sunk_by_false_positives(plan) else []


def reactor_offers(plan: Plan) -> list[Offer]:
    best = more_reactors(plan)
    if not (best and best.n and best.design.herds):
        return []
    sensitivity, specificity = map(percent, best.plan.herd_accuracy())
    said = (
        f"Then test {sample(best.design, best.n)}. The herd sensitivity becomes {sensitivity} and "
        f"the herd specificity {specificity}."
    )
    return [Offer(f"Flag a herd on {best.design.herds.reactors} reactors", best.plan, said)]


def _freedom_in_clusters(plan: Plan) -> bool:
    return plan.design.cluster_size > 1 and plan.decision is not None and not plan.decision.assumed
