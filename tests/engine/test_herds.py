"""Herds as the unit, against every animal's result enumerated or drawn."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from bayesss import InputError
from tests.engine import simulation
from tests.engine.cases import draw, study_of
from tests.engine.oracle import survey as oracle
from tests.engine.oracle.case import Case
from tests.engine.oracle.groups import Herd, herd_accuracy

PRIOR = ("beta", 2, 6)
HERDS = [Herd(30, 0.1), Herd(20, 0.2, None, 2), Herd(7, 0.15, 40), Herd(25, 0.28, 25, 3)]
UNCERTAIN = {
    "sensitivity": (("beta", 46, 6), 1),
    "specificity": (0.8, ("beta", 198, 2)),
    "both": (("uniform", 0.6, 0.95), ("pert", 0.97, 0.99, 1)),
}


def stated_accuracy(herd, se, sp):
    infected, free = study_of(Case(PRIOR, se, sp, herd=herd)).positive_chance([1, 0])
    return infected, 1 - free


@pytest.mark.parametrize(
    ("herd", "test", "expected"),
    [
        (Herd(31, 0.1), (0.95, 1), (0.954699, 1)),
        (Herd(7, 0.2, 40), (0.9, 1), (0.777444, 1)),
        (Herd(20, 0.25, reactors=2), (0.9, 0.995), (0.961562, 0.995526)),
    ],
)
def test_reference_accuracies(herd, test, expected):
    """Computed by brute force outside this project."""
    assert stated_accuracy(herd, *test) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("reactors", [1, 2, 4])
@pytest.mark.parametrize(("size", "within", "infected"), [(4, 0.5, 2), (7, 0.3, 3), (9, 0.01, 1)])
def test_every_draw_and_every_result_of_a_small_herd(size, within, infected, reactors):
    herd, se, sp = Herd(4, within, size, reactors), 0.8, 0.9
    flagging = np.array([each for each in product((0, 1), repeat=4) if sum(each) >= reactors])

    def flagged(infected):
        drawn = np.array([*combinations(range(size), 4)])[:, None]
        chance = np.where(drawn < infected, se, 1 - sp)
        return np.where(flagging, chance, 1 - chance).prod(axis=2).sum(axis=1).mean()

    right = pytest.approx((flagged(infected), 1 - flagged(0)))
    assert stated_accuracy(herd, se, sp) == right
    assert herd_accuracy(herd, se, sp) == right


@pytest.mark.parametrize("herd", HERDS, ids=str)
@pytest.mark.parametrize("test", [(0.7, 0.98), *UNCERTAIN.values()], ids=str)
def test_accuracy_against_animals_drawn_one_by_one(test, herd):
    """This also vouches for `herd_accuracy`, from which the sweep draws whole herds."""
    rng, infected = np.random.default_rng(1), np.arange(100_000) % 2 == 0
    se, sp = (draw(rng, each, infected.size) for each in test)
    flagged = simulation.flagged_herds(rng, herd, infected, se, sp)
    real = flagged[infected].mean(), 1 - flagged[~infected].mean()
    summed = np.mean(herd_accuracy(herd, se, sp), axis=1)
    assert summed == pytest.approx(real, abs=0.009)
    assert stated_accuracy(herd, *test) == pytest.approx(summed, abs=0.002)


@pytest.mark.parametrize("population", [None, 120])
@pytest.mark.parametrize("herd", HERDS[1:3], ids=str)
def test_a_known_test_makes_herds_subjects_of_the_herd_accuracy(herd, population):
    case = Case(PRIOR, 0.85, 0.99, "linear", 2, population=population, herd=herd)
    se, sp = map(float, herd_accuracy(herd, 0.85, 0.99))
    plain = replace(case, sensitivity=se, specificity=sp, herd=None)
    right = oracle.criterion(plain, "acc", 40, length=0.25, coverage=0.95)
    assert study_of(case).average_coverage(40, length=0.25) == pytest.approx(right, abs=1e-4)


@pytest.mark.parametrize("population", [None, 400])
@pytest.mark.parametrize("herd", HERDS, ids=str)
@pytest.mark.parametrize("test", UNCERTAIN)
def test_an_uncertain_error_is_shared_by_all_herds(test, herd, population):
    case, n = Case(PRIOR, *UNCERTAIN[test], population=population, herd=herd), 200
    study, rng = study_of(case), np.random.default_rng(2)
    for truth in (0.05, 0.3):
        _, x = simulation.simulate(rng, case, n, 40_000, truth=truth)
        for cutoff in np.quantile(x, [0.05, 0.8]).astype(int):
            stated = study.threshold_power(n, 0.9, assumed=truth, cutoff=cutoff)
            # One point, and three standard errors.
            assert stated == pytest.approx(np.mean(x <= cutoff), abs=0.016)


def test_herds_that_are_all_flagged_by_false_positives_are_refused():
    with pytest.raises(InputError, match="reactors"):
        study_of(Case(PRIOR, 0.9, 0.9, herd=Herd(300, 0.1)))
