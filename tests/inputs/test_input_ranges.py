"""Each input refuses what is outside its range, and says why."""

import pickle

import numpy as np
import pytest

from bayesss import Beta, Costs, Design, InputError, Loss, Pert, Survey, Uniform
from bayesss.inputs.beliefs import Counts, MostLikely
from bayesss.inputs.target import Decision, Target


@pytest.mark.parametrize(
    ("make", "field", "words"),
    [
        (lambda: Beta(0.04, 1), "a", ["0.04", "0.05"]),
        (lambda: Beta(1, 2e6), "b", ["2000000", "1,000,000"]),
        (lambda: Beta(np.nan, 1), "a", ["nan"]),
        (lambda: Beta(True, 1), "a", ["True"]),
        (lambda: Beta("2", 1), "a", ["'2'"]),
        (lambda: Beta(10**400, 1), "a", ["1,000,000"]),
        (lambda: Uniform(0.9, 0.8), "low", ["0.9", "0.8"]),
        (lambda: Uniform(0, 90), "high", ["90", "0 to 1"]),
        (lambda: Pert(0.1, 0.5, 0.4), "mode", ["0.5", "0.4"]),
        (lambda: Beta(1, 1).ppf([0.5, 2]), "probability", ["2"]),
        (lambda: Beta.from_counts(5, 4), "correct", ["5", "4"]),
        (lambda: Beta.from_mode(0.9), "above", ["below"]),
        (lambda: Beta.from_mode(0.6, above=0.7), "above", ["0.6", "0.7"]),
        (lambda: Beta.from_mode(0.5, above=0.01), "confidence", ["No Beta", "0.01"]),
        (lambda: Beta.from_mode(0.5, above=0.49999), "above", ["1,000,000"]),
        (lambda: Beta.from_range(0, 0.3), "low", ["0 or 1"]),
        (lambda: Beta.from_range(0.3, 0.3), "low", ["0.3"]),
        (lambda: Beta.from_range(0.5, 0.50001), "low", ["1,000,000"]),
        (lambda: Beta.from_range(1e-9, 1 - 1e-9, probability=0.5), "probability", ["0.05"]),
        (lambda: MostLikely(0.9, "near", 0.7), "side", ["near", "above"]),
        (lambda: Counts(2.5, 4), "correct", ["2.5", "whole"]),
        (lambda: Loss("cubic"), "kind", ["cubic", "quadratic"]),
        (lambda: Loss("linear", 101), "ratio", ["101", "100"]),
        (lambda: Survey(5, 6), "x", ["6", "5"]),
        (lambda: Survey(5, 2, 1.5), "weight", ["1.5", "0 to 1"]),
        (lambda: Design(cluster_size=0), "cluster_size", ["0", "from 1"]),
        (lambda: Design(icc=-0.1), "icc", ["-0.1"]),
        (lambda: Design(dropout=1), "dropout", ["0.95"]),
        (lambda: Design(population=500, cluster_size=5, icc=0), "population", ["clusters"]),
        (lambda: Design(cluster_size=30), "icc", ["stated"]),
        (lambda: Design(population=500, pool_size=5), "population", ["pools"]),
        (lambda: Design(cluster_size=4, icc=0.1, pool_size=5), "pool_size", ["clusters"]),
        (lambda: Costs(budget=-1), "budget", ["-1"]),
        (lambda: Target(coverage=0.4), "coverage", ["0.4", "0.5"]),
        (lambda: Decision(0.1, 0.1), "assumed", ["0.1"]),
    ],
)
def test_refusal(make, field, words):
    with pytest.raises(ValueError) as refusal:
        make()
    assert refusal.value.field == field
    assert [word for word in words if word not in str(refusal.value)] == []


def test_the_ends_of_a_range_are_allowed_and_stored_as_plain_numbers():
    assert repr(Beta(np.float64(0.05), 10**6)) == "Beta(a=0.05, b=1000000.0)"
    assert repr(Survey(1e7, np.int64(0), 0)) == "Survey(n=10000000, x=0, weight=0.0)"


def test_a_refusal_survives_the_trip_from_another_process():
    copy = pickle.loads(pickle.dumps(InputError("n", "too large")))
    assert (copy.field, str(copy)) == ("n", "too large")


@pytest.mark.parametrize(
    ("n", "dropout", "expected"), [(211, 0, 211), (211, 0.1, 235), (90, 0.1, 100), (3, 0.7, 10)]
)
def test_samples_to_collect_round_up_but_not_on_rounding_error(n, dropout, expected):
    assert Design(dropout=dropout).to_collect(n) == expected


def test_counts_of_clusters_and_pools():
    herds = Design(cluster_size=20, icc=0.09)
    assert herds.effect == pytest.approx(2.71)
    assert (herds.clusters(420), herds.clusters(421)) == (21, 22)
    assert Design(pool_size=5).subjects(420) == 2100
