"""Herds and fixed numbers of sites, against closed forms and against trying every size."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bayesss import (
    Beta,
    Costs,
    Decision,
    Design,
    Herds,
    InputError,
    Plan,
    Survey,
    animals_to_test,
    best_for_budget,
    best_for_clusters,
    bill,
    cheapest,
    herd_options,
)
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.herds import more_reactors
from bayesss.planning.steps import steps

BY_NAME = {example.name: example.plan for example in EXAMPLES}
PRICES = Costs(per_subject=2, per_test=5, per_cluster=100, budget=50_000)
FREEDOM = replace(BY_NAME["Free herds"], costs=PRICES)
SITES = BY_NAME["Malaria sites"]


def with_herds(plan, **changes):
    return replace(plan, design=replace(plan.design, herds=replace(plan.design.herds, **changes)))


def herds_for_freedom(sampled):
    """The least n with (1 - 0.01 herd sensitivity)^n ≤ 0.05."""
    return math.ceil(math.log(0.05) / math.log1p(-0.01 * (1 - (1 - 0.1 * 0.95) ** sampled)))


def herd_sensitivity(size, sampled, within, se, sp, reactors):
    sampled, infected = min(sampled, size), math.ceil(round(size * within, 8))
    y, found = np.arange(sampled + 1)[:, None], np.arange(reactors)
    too_few = stats.binom.pmf(found, y, se) * stats.binom.cdf(
        reactors - 1 - found, sampled - y, 1 - sp
    )
    return 1 - (stats.hypergeom.pmf(y, size, infected, sampled) * too_few).sum()


def test_the_examples_give_the_closed_form_and_the_exact_convolution():
    assert FREEDOM.sample_size().n == herds_for_freedom(31) == 313
    assert (SITES.sample_size().n, SITES.sample_size().cutoff) == (420, 34)


def test_the_bill_has_a_visit_for_each_herd_and_a_test_for_each_animal():
    paid = bill(replace(FREEDOM, design=replace(FREEDOM.design, dropout=0.2)), 100)
    assert (paid.clusters, paid.subjects, paid.tests) == (125, 125 * 31, 125 * 31)
    assert paid.total == 125 * (100 + 31 * 7)
    assert best_for_budget(FREEDOM).n == 50_000 // (100 + 31 * 7)


@pytest.mark.parametrize("visit", [1, 100, 20_000])
def test_the_cheapest_sample_per_herd_for_freedom(visit):
    plan = replace(FREEDOM, costs=replace(PRICES, per_cluster=visit))
    costs = [herds_for_freedom(k) * (visit + 7 * k) for k in range(1, 200)]
    assert cheapest(plan, "sampled").cost == min(costs)


@pytest.mark.slow
@pytest.mark.parametrize("decision", [None, Decision(0.1, assumed=0)])
def test_no_sample_per_herd_is_cheaper_with_false_positives(decision):
    design = Design(herds=Herds(sampled=20, within=0.25, size=45, reactors=2))
    plan = Plan(sensitivity=0.9, specificity=0.99, design=design, costs=PRICES, decision=decision)
    plans = [with_herds(plan, sampled=k) for k in range(2, 46)]
    assert cheapest(plan, "sampled").cost == min(bill(p, p.sample_size().n).total for p in plans)


def test_samples_per_herd_lie_between_the_reactors_and_the_herd():
    sizes = [
        o.design.sampled for o in herd_options(with_herds(FREEDOM, sampled=8, size=40, reactors=4))
    ]
    assert (sizes[0], sizes[-1]) == (4, 40) and 8 in sizes


def test_a_sample_that_would_flag_every_herd_is_passed_over():
    plan = replace(with_herds(FREEDOM, sampled=100), specificity=0.9, decision=Decision(0.5, 0))
    assert max(option.design.sampled for option in herd_options(plan)) == 100  # 0.9^200 is 7e-10.


@pytest.mark.slow
def test_no_number_of_reactors_needs_fewer_herds_than_the_one_offered():
    plan = replace(FREEDOM, specificity=0.99)
    sizes = [with_herds(plan, reactors=k).sample_size().n for k in range(1, 9)]
    best = more_reactors(plan)
    assert best.n == min(sizes) < sizes[0] / 10
    assert more_reactors(best.plan) is None and more_reactors(FREEDOM) is None


@pytest.mark.parametrize(
    ("within", "se", "sp", "reactors"), [(0.1, 0.95, 1, 1), (0.15, 0.8, 0.99, 2), (0.37, 0.3, 1, 1)]
)
def test_each_row_of_the_lookup_table_holds_for_every_herd_in_it(within, se, sp, reactors):
    herds = Herds(sampled=25, within=within, reactors=reactors)
    rows = animals_to_test(Plan(sensitivity=se, specificity=sp, design=Design(herds=herds)))
    wanted = stats.binom.sf(reactors - 1, 25, within * se + (1 - within) * (1 - sp))
    assert (rows[-1].largest, rows[-1].sampled) == (None, 25)
    for row in rows[:8]:
        sizes = np.arange(row.smallest, row.largest + 1)
        now, fewer = (
            np.array([herd_sensitivity(size, k, within, se, sp, reactors) for size in sizes])
            for k in (row.sampled, row.sampled - 1)
        )
        assert ((now >= wanted) | (sizes <= row.sampled)).all()
        assert (fewer[sizes >= row.sampled] < wanted).any()
        assert row.sensitivity == pytest.approx(now.min())


def test_the_steps_count_herds_throughout():
    sizes = {step.cause: step.n for step in steps(FREEDOM)}
    assert sizes == {"classical": 299, "errors": 313, "prior": 313}


@pytest.mark.parametrize("clusters", [3, 12, 22, 60])
def test_the_tests_per_site_that_show_freedom(clusters):
    plan = Plan(design=Design(icc=0.1), decision=Decision(0.01, assumed=0, basis="error_rate"))
    sizes = np.arange(1, 10_001)
    enough = sizes[stats.betabinom.pmf(0, sizes, 0.01 * 9, 0.99 * 9) ** clusters <= 0.05]
    found = best_for_clusters(plan, clusters)
    assert found.n == (clusters * enough[0] if enough.size else None)
    assert found.obstacle == (None if enough.size else "clusters")


@pytest.mark.slow
@pytest.mark.parametrize("plan", [SITES, Plan(prior=Beta(2, 30), design=Design(icc=0.05))])
def test_no_smaller_cluster_does_with_so_many(plan):
    def needed(size):
        sized = replace(plan, design=replace(plan.design, cluster_size=size))
        return sized.sample_size().n // size

    least = next(size for size in range(1, 60) if needed(size) <= 14)
    assert best_for_clusters(plan, 14).design.cluster_size == least


def test_a_design_effect_stands_for_an_icc():
    stated = Design.from_effect(2, cluster_size=21, dropout=0.1)
    assert stated == Design(cluster_size=21, icc=0.05, dropout=0.1)
    assert Design.from_effect(1, cluster_size=1).effect == 1


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: Design.from_effect(12, cluster_size=10), "effect"),
        (lambda: Design.from_effect(0.9, cluster_size=10), "effect"),
        (lambda: animals_to_test(Plan()), "herds"),
        (lambda: cheapest(Plan(costs=PRICES), "sampled"), "herds"),
        (lambda: herd_options(replace(FREEDOM, earlier=Survey(50, 0))), "herds"),
        (lambda: best_for_clusters(SITES, 0), "clusters"),
        (lambda: best_for_clusters(Plan(), 10), "icc"),
    ],
)
def test_refusals_name_their_cause(call, field):
    with pytest.raises(InputError) as refusal:
        call()
    assert refusal.value.field == field
