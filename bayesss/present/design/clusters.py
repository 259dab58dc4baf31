"""Clusters as protocols put them: by a design effect, or with the number of sites given."""

from dataclasses import replace
from functools import partial

from bayesss.inputs.design import Design
from bayesss.inputs.ranges import InputError
from bayesss.planning.groupings import redesigned
from bayesss.planning.plan import Plan
from bayesss.planning.sites import best_for_clusters
from bayesss.present.common.numbers import count
from bayesss.present.common.sizes import sample
from bayesss.present.common.view import INPUTS, Advice, Control, Offer, View
from bayesss.present.common.work import Work


def with_cluster_inputs(view: View, work: Work) -> View:
    plan, effect, clusters = work.plan, work.inputs.design_effect, work.inputs.clusters
    if plan.design.cluster_size == 1:
        return view
    controls = [
        Control(INPUTS + "design_effect", effect, note="In place of the ICC", box=True),
        Control(INPUTS + "clusters", clusters, note="Gives the tests for each", box=True),
    ]
    advice = partial(_per_cluster, plan, clusters) if clusters else None
    view = replace(view, controls=[*view.controls, *controls], advice=advice)
    if effect is None:
        return view
    try:
        return replace(view, offers=[_effect_offer(plan, effect), *view.offers])
    except InputError as error:
        return replace(view, warnings=[str(error), *view.warnings])


def _effect_offer(plan: Plan, effect: float) -> Offer:
    size = plan.design.cluster_size
    icc = Design.from_effect(effect, cluster_size=size).icc
    return Offer(
        f"Use a design effect of {effect:g}",
        redesigned(plan, icc=icc),
        f"In clusters of {size:,} that is an ICC of {icc:.3g}.",
        {"design_effect": None},
    )


def _per_cluster(plan: Plan, clusters: int) -> Advice:
    best, given = best_for_clusters(plan, clusters), count(clusters, "cluster")
    if best.n is None:
        cause = "More tests in the same clusters cannot make up for how much clusters differ."
        if plan.sample_size().obstacle == "limit":
            cause = "More clusters would not help either: the doubt is about the test."
        return Advice(f"With only {given}, no number of tests in each is enough. {cause}")
    size, needed = best.design.cluster_size, best.plan.sample_size().n or 0
    said = f"With {given}, test {size:,} in each: {count(best.n, 'test')} in all."
    offer = Offer(
        f"Use clusters of {size:,}", best.plan, f"Then test {sample(best.design, needed)}."
    )
    return Advice(said, [offer] if needed and best.plan != plan else [])
