"""Costs, budgets and the cheapest design, against arithmetic and against trying every size."""

import math
from dataclasses import replace

import pytest

from bayesss import Beta, Costs, Decision, Design, InputError, Loss, Pert, Study, Survey
from bayesss.inputs.target import CRITERIA, Target
from bayesss.planning.budget import best_for_budget, within_budget
from bayesss.planning.costs import affordable_size, bill
from bayesss.planning.curves import finest_resolution
from bayesss.planning.examples import PAPER
from bayesss.planning.groupings import ROUND_SIZES
from bayesss.planning.options import cheapest, cluster_options, pool_options, population_options
from bayesss.planning.plan import Plan
from benchmarks import baseline

PRICES = Costs(per_subject=2, per_test=5, per_cluster=100, budget=5000)
HERDS = replace(PAPER, design=Design(cluster_size=20, icc=0.09), costs=PRICES)
POOLS = Plan(
    prior=Beta(2, 100),
    sensitivity=0.95,
    target=Target(length=0.02),
    design=Design(pool_size=5),
    costs=Costs(per_subject=1, per_test=12, budget=1500),
)


def resized(plan, **changes):
    return replace(plan, design=replace(plan.design, **changes))


def cost(plan):
    n = plan.sample_size().n
    return math.inf if n is None else bill(plan, n).total


@pytest.mark.parametrize(
    ("design", "n", "expected"),
    [
        (Design(cluster_size=20, icc=0.1), 420, 21 * 100 + 420 * 7),
        (Design(cluster_size=20, icc=0.1, dropout=0.1), 420, 21 * 100 + 467 * 7),
        (Design(pool_size=5, dropout=0.2), 60, 75 * (100 + 5 * 2 + 5)),
        (Design(), 211, 211 * 107),
        (Design(cluster_size=20, icc=0.1), 0, 0),
    ],
)
def test_bill(design, n, expected):
    assert bill(Plan(design=design, costs=PRICES), n).total == expected


@pytest.mark.parametrize(
    ("design", "costs", "budget", "expected"),
    [
        (Design(cluster_size=20, icc=0.1), PRICES, 4800, 400),  # A cluster costs 240.
        (Design(cluster_size=20, icc=0.1), PRICES, 4799.99, 380),
        (Design(cluster_size=20, icc=0.1), PRICES, 239, 0),
        (Design(), Costs(per_test=0.1), 0.3, 3),
        (Design(dropout=0.2), Costs(per_test=1), 100, 80),
        (Design(population=150, dropout=0.2), Costs(per_test=1), 1000, 120),
        (Design(), Costs(per_test=1), 1e12, 10_000_000),
    ],
)
def test_affordable_size(design, costs, budget, expected):
    assert affordable_size(design, costs, budget) == expected


def test_a_plan_is_a_study_whose_answers_do_not_depend_on_prices():
    assert replace(HERDS, costs=Costs()).sample_size() is HERDS.sample_size()
    assert PAPER.sample_size("alc", length=0.1, coverage=0.95).n == 189  # As docs/choosing.md.
    assert PAPER.sample_size(length=0.05) == PAPER.study.sample_size(
        "acc", length=0.05, coverage=0.95
    )


def test_clusters_multiply_the_size_by_the_design_effect():
    options = cluster_options(HERDS)
    assert options[0].n == 211  # The paper's Table 2.
    for option in options:
        size = option.design.cluster_size
        needed = 211 * (1 + (size - 1) * 0.09)
        assert option.n % size == 0
        assert 0.97 * needed <= option.n <= 1.03 * needed + size


def test_pools_are_listed_until_they_stop_saving_tests():
    options = pool_options(POOLS)
    tests = [option.n for option in options]
    assert tests[0] > 5 * min(each for each in tests if each)
    assert tests[-1] is None or tests[-1] > tests[-2]
    assert [o.bill.subjects for o in options[:3]] == [tests[0], 2 * tests[1], 3 * tests[2]]


def test_populations_end_with_the_endless_one():
    *finite, endless = population_options(replace(PAPER, design=Design(population=150)))
    assert (endless.design.population, endless.n) == (None, 211)
    assert 150 in [option.design.population for option in finite]
    assert all(option.n <= option.design.population for option in finite)


@pytest.mark.parametrize("criterion", ["acc", "alc"])
@pytest.mark.parametrize(("icc", "dropout"), [(0.09, 0), (0.02, 0.1), (0.6, 0)])
@pytest.mark.slow
def test_no_cluster_size_is_cheaper_than_the_cheapest(criterion, icc, dropout):
    plan = resized(replace(HERDS, target=Target(criterion)), icc=icc, dropout=dropout)
    every = [cost(resized(plan, cluster_size=size)) for size in range(1, 61)]
    assert cheapest(plan, "cluster_size").cost == min(every)


def test_the_cheapest_cluster_size_nears_cochrans_in_a_large_survey():
    best = cheapest(replace(HERDS, target=Target(length=0.01)), "cluster_size")
    assert best.design.cluster_size == pytest.approx(math.sqrt(100 / 7 * 0.91 / 0.09), abs=1)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.slow
def test_no_pool_size_is_cheaper_than_the_cheapest(criterion):
    plan = replace(POOLS, target=Target(criterion, length=0.02))
    every = [cost(resized(plan, pool_size=size)) for size in range(1, 30)]
    assert cheapest(plan, "pool_size").cost == min(every)


RARE = Plan(
    prior=Beta(1, 499),
    target=Target(length=0.002),
    design=Design(pool_size=150),
    costs=Costs(per_subject=0.2, per_test=25, budget=4000),
)
DECIDING = replace(RARE, prior=Beta(1, 99), decision=Decision(0.004, assumed=0.001))
VILLAGES = replace(
    HERDS,
    loss=Loss(),
    design=Design(cluster_size=20, icc=0.002),
    costs=Costs(per_test=1, per_cluster=150, budget=2500),
    target=Target(length=0.03),
)


@pytest.mark.parametrize(
    ("plan", "vary"),
    [
        (RARE, "pool_size"),
        (DECIDING, "pool_size"),
        (VILLAGES, "cluster_size"),
        (replace(VILLAGES, decision=Decision(0.05, assumed=0.07)), "cluster_size"),
    ],
)
@pytest.mark.slow
def test_the_cheapest_is_found_between_large_round_sizes(plan, vary):
    every = [cost(resized(plan, **{vary: size})) for size in range(50, 401)]
    best = cheapest(plan, vary)
    assert best.cost == min(every)
    assert getattr(best.design, vary) not in ROUND_SIZES[vary]


@pytest.mark.parametrize(("plan", "vary"), [(RARE, "pool_size"), (VILLAGES, "cluster_size")])
@pytest.mark.slow
def test_the_best_use_of_a_budget_is_found_between_large_round_sizes(plan, vary):
    plan = replace(plan, target=replace(plan.target, criterion="alc"))
    every = [best_for_budget(resized(plan, **{vary: size})).length for size in range(50, 401)]
    assert best_for_budget(plan, vary).length <= 1.0005 * min(every)


@pytest.mark.slow
def test_the_best_use_of_a_budget_is_found_where_one_pool_tips_the_decision():
    costs = Costs(per_subject=2, per_test=25, budget=5000)
    plan = replace(RARE, prior=Beta(1, 26), decision=Decision(0.0116, 0.0233), costs=costs)
    every = [best_for_budget(resized(plan, pool_size=s)).resolution for s in range(150, 200)]
    assert best_for_budget(plan, "pool_size").resolution <= 1.0005 * min(every)


@pytest.mark.parametrize("decision", [None, Decision(0.05, assumed=0.1)])
@pytest.mark.slow
def test_sizes_that_all_but_tie_are_not_tried_one_by_one(decision):
    # Where only visits cost, each larger cluster is a hair better than the last.
    plan = replace(HERDS, costs=Costs(per_cluster=100, budget=5000), decision=decision)
    before = finest_resolution.cache_info().misses
    assert best_for_budget(plan, "cluster_size").design.cluster_size >= 1000
    assert finest_resolution.cache_info().misses - before < 50


@pytest.mark.slow
def test_pool_sizes_are_compared_under_one_prior_and_give_what_they_promise():
    neutral = Plan(design=Design(pool_size=40), target=Target(length=0.01), costs=RARE.costs)
    for option in [*pool_options(neutral), cheapest(neutral, "pool_size")]:
        study = Study(prior=Beta(1, 40), design=option.design)
        promised = study.sample_size("acc", length=0.01, coverage=0.95).n
        assert option.n == promised == option.plan.sample_size().n
    fitted = within_budget(best_for_budget(neutral, "pool_size"))
    assert fitted.design != neutral.design and fitted.prior == Beta(1, 40)


def test_nothing_is_cheapest_where_the_target_is_out_of_reach():
    assert cheapest(replace(HERDS, specificity=Pert(0.6, 0.8, 1)), "cluster_size") is None


@pytest.mark.parametrize("criterion", ["acc", "alc"])
def test_a_budget_buys_the_narrowest_interval_of_its_size(criterion):
    plan = Plan(prior=Beta(2, 10), target=Target(criterion), costs=Costs(per_test=4, budget=1003))
    bought = best_for_budget(plan)
    assert (bought.n, bought.bill.total) == (250, 1000)
    assert baseline.meets(criterion, (2, 10), 1.0001 * bought.length, 250)
    assert not baseline.meets(criterion, (2, 10), 0.997 * bought.length, 250)


@pytest.mark.parametrize(("plan", "vary"), [(HERDS, "cluster_size"), (POOLS, "pool_size")])
@pytest.mark.slow
def test_no_size_makes_more_of_a_budget(plan, vary):
    plan = replace(plan, target=replace(plan.target, criterion="alc"))
    every = [best_for_budget(resized(plan, **{vary: size})).length for size in range(1, 30)]
    best = best_for_budget(plan, vary)
    assert best.length == pytest.approx(min(every), rel=1e-3)
    assert best.bill.total <= plan.costs.budget


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(("plan", "vary"), [(HERDS, "cluster_size"), (POOLS, "pool_size")])
@pytest.mark.slow
def test_a_plan_fitted_to_its_budget_uses_it_and_keeps_to_it(plan, vary, criterion):
    plan = replace(plan, target=replace(plan.target, criterion=criterion))
    fitted = within_budget(best_for_budget(plan, vary))
    assert 0.85 * plan.costs.budget <= cost(fitted) <= plan.costs.budget


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: cheapest(Plan(), "cluster_size"), "costs"),
        (lambda: cheapest(HERDS, "herd"), "vary"),
        (lambda: best_for_budget(Plan(costs=Costs(per_test=1))), "budget"),
        (lambda: cluster_options(Plan(design=Design(population=150, icc=0.1))), "population"),
        (lambda: cluster_options(Plan()), "icc"),
        (lambda: pool_options(HERDS), "pool_size"),
        (lambda: pool_options(replace(POOLS, earlier=Survey(50, 4))), "pool_size"),
        (lambda: cheapest(replace(POOLS, expect=Survey(50, 4)), "pool_size"), "pool_size"),
        (lambda: best_for_budget(replace(POOLS, expect=Survey(50, 4)), "pool_size"), "pool_size"),
    ],
)
def test_refusals_name_their_cause(call, field):
    with pytest.raises(InputError) as refusal:
        call()
    assert refusal.value.field == field
