"""What each design costs to compute, beside a plain plan."""

from dataclasses import replace
from functools import partial

from bayesss import Costs, Design, Herds, Pert
from bayesss.inputs.target import Decision
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from bayesss.present.design.screen import TOPICS, design_view, topics_in_use
from bayesss.present.plan.answer import plan_view
from benchmarks.harness import duration, seconds, show, side_by_side

CLUSTERS = Design(cluster_size=20, icc=0.09)
TWO_STAGES = Design(herds=Herds(sampled=20, within=0.3, reactors=3))
PRICES = Costs(per_subject=2, per_test=5, per_cluster=100, budget=5000)
DESIGNS = {
    "Clusters": replace(PAPER, design=CLUSTERS),
    "Pools": replace(PAPER, design=Design(pool_size=5)),
    "Population of 150": replace(PAPER, design=Design(population=150)),
    "Population of 400": replace(PAPER, design=Design(population=400)),
    "Population of 5,000": replace(PAPER, design=Design(population=5000)),
    "Dropout": replace(PAPER, design=Design(dropout=0.1)),
    "Clusters with a budget": replace(PAPER, design=CLUSTERS, costs=PRICES),
    "Pools with a budget": replace(PAPER, design=Design(pool_size=5), costs=PRICES),
    "Threshold": replace(PAPER, decision=Decision(0.05, assumed=0.1)),
    "Threshold over sites": replace(PAPER, decision=Decision(0.05, assumed=0.1), design=CLUSTERS),
    "Freedom of herds": replace(PAPER, decision=Decision(0.1, assumed=0), design=TWO_STAGES),
}
TESTS = {
    "perfect": {},
    "uncertain": {"sensitivity": Pert(0.85, 0.92, 0.97), "specificity": Pert(0.95, 0.98, 1)},
}


def plan_page(plan: Plan) -> None:
    plan_view(replace(plan)).all_exhibits()  # A new plan has a new study.


def design_page(plan: Plan) -> None:
    design_view(replace(plan), [*TOPICS, *topics_in_use(plan)][-1]).all_exhibits()


def run() -> None:
    for kind, test in TESTS.items():
        rows, repeats = [], 3 if kind == "perfect" else 1
        for name, design in DESIGNS.items():
            plan = replace(design, **test)
            jobs = partial(plan_page, replace(PAPER, **test)), partial(plan_page, plan)
            plain, own = side_by_side(*jobs, repeats=repeats)
            rows.append(
                {
                    "Design": name,
                    "Plan page": duration(own),
                    "Over a plain plan": f"{own / plain:.2g}×",
                    "Design page": duration(seconds(partial(design_page, plan), repeats)),
                }
            )
        note = "Computing alone. The section `page` times the redraw, which has the target of 2×."
        show(f"Each design, with a{'n' * (kind == 'uncertain')} {kind} test", rows, note)
