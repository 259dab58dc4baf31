"""Stüger's paper, recomputed (see docs/validation.md), and figures from other sources."""

import numpy as np
import pytest
from scipy import special, stats

import bayesss
from bayesss import Beta, Decision, Design, Herds, Loss, Study
from tests.engine.oracle.groups import total_chances

PAPER = Beta(2, 10)
RATIOS = [0.2, 1, 2, 5]


@pytest.mark.parametrize(
    ("ratio", "expected"), [(1, [0.475, 0.525, 0.166]), (2, [0.519, 0.569, 0.156])]
)
def test_figure_2(ratio, expected):
    prior = Study(prior=Beta(9, 9), loss=Loss("linear", ratio)).posterior(n=0, x=0)
    interval = prior.interval(length=0.05)
    assert [interval.lower, interval.upper, interval.coverage] == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(
    ("kind", "criterion", "expected"),
    [
        ("quadratic", "acc", [205, 201, 211, 235]),
        ("quadratic", "alc", [175, 178, 189, 211]),
        ("linear", "alc", [180, 172, 181, 204]),
    ],
)
def test_table_2(kind, criterion, expected):
    study = Study(prior=PAPER, loss=Loss(kind))
    sizes = study.sample_sizes(criterion, length=0.1, coverage=0.95, ratios=RATIOS)
    assert [size.n for size in sizes] == expected


def test_table_1():
    study = Study(prior=PAPER)
    table = study.outcomes(n=5, length=0.1, coverage=0.95)
    assert list(table["x"]) == [0, 1, 2, 3, 4, 5]
    # From a grid search over SciPy's Beta distribution.
    exact = [0.553, 0.441, 0.385, 0.353, 0.333, 0.322]
    assert list(table["coverage"]) == pytest.approx(exact, abs=5e-4)
    printed = [0.264, 0.326, 0.374, 0.407, 0.433, 0.447]
    assert list(table["length"]) == pytest.approx(printed, abs=0.004)
    assert table["probability"].iloc[0] == pytest.approx(10 * 11 / (15 * 16))
    assert study.average_coverage(5, length=0.1) == pytest.approx(0.478, abs=5e-4)


def test_table_1_misprint_is_the_coverage_of_an_interval_from_zero():
    assert Study(prior=PAPER).posterior(n=5, x=0).cdf(0.1) == pytest.approx(0.485, abs=5e-4)


def test_santa_clara():
    """Gelman and Carpenter 2020 report 0 to 1.8%."""
    test = {"sensitivity": Beta.from_counts(103, 122), "specificity": Beta.from_counts(399, 401)}
    interval = Study(prior=Beta(1, 1), **test).posterior(n=3330, x=50).interval(coverage=0.95)
    assert [interval.lower, interval.upper] == pytest.approx([0.0008, 0.0183], abs=5.1e-5)


@pytest.mark.parametrize(("se", "sp", "expected"), [(1, 1, 545), (0.94, 0.88, 1168)])
def test_classical_size_of_the_brucellosis_example(se, sp, expected):
    """Humphry's formula, as in Epitools and epiR."""
    target = {"length": 0.06, "coverage": 0.95}
    assert bayesss.classical_sample_size(0.15, **target, sensitivity=se, specificity=sp) == expected


def units_to_test(threshold, **design):
    study = Study(sensitivity=0.95, design=Design(**design))
    return study.threshold_size(threshold, assumed=0).n


def test_the_first_brucellosis_example_of_epir():
    """`rsu.sssep.rs2st` gives 31 cows in each of 314 herds, for a herd sensitivity of just 0.95."""
    assert units_to_test(0.1) == 31
    assert units_to_test(0.01, herds=Herds(31, 0.1)) == 313
    assert units_to_test(0.01) == 314


@pytest.mark.parametrize(
    ("population", "threshold", "infected", "epir"), [(500, 0.01, 5, 238), (26, 0.1, 3, 18)]
)
def test_the_second_brucellosis_example_of_epir(population, threshold, infected, epir):
    """Its approximation of the hypergeometric asks for one more than the exact sum."""
    assert np.ceil(population / 0.95 * (1 - 0.05 ** (1 / infected))) == epir
    drawn = np.arange(infected + 1)
    two_less, one_less = (
        stats.hypergeom.pmf(drawn, population, infected, n) @ 0.05**drawn
        for n in (epir - 2, epir - 1)
    )
    assert one_less <= 0.05 < two_less
    assert units_to_test(threshold, population=population) == epir - 1


@pytest.mark.parametrize(
    ("basis", "at_ten", "needed"),
    [("posterior", (25, 0.739, 0.067), (13, 30, 0.849, 0.079)),
     ("both", (27, 0.647, 0.039), (14, 34, 0.809, 0.049))],
)  # fmt: skip
def test_the_sites_of_the_drpower_tutorial(basis, at_ten, needed):
    """Each rule is a cutoff, its power and its false alarms."""
    study = Study(design=Design(cluster_size=30, icc=0.05))
    for sites, cutoff, *chances in ((10, *at_ten), needed):
        exact = [total_chances(30 * sites, q, 30, 0.05)[cutoff:].sum() for q in (0.1, 0.05)]
        assert exact == pytest.approx(chances, abs=5e-4)
        verdicts = study.concludes(
            Decision(0.05, 0.1, basis=basis), n=30 * sites, x=[cutoff - 1, cutoff]
        )
        assert list(verdicts) == [False, True]
    size = study.threshold_size(0.05, assumed=0.1, basis=basis)
    assert (size.n / 30, size.cutoff, size.achieved, size.error_rate) == pytest.approx(
        needed, abs=5e-4
    )


@pytest.mark.parametrize(("truth", "expected"), [(0.1, 0.81), (0.05, 0.08)])
def test_the_model_of_drpower_reaches_its_power_with_more_false_alarms(truth, expected):
    """Ten sites of 30, analysed site by site with the ICC from Beta(1, 9): docs/validation.md."""
    p, counts = (np.arange(200)[:, None] + 0.5) / 400, np.arange(31)
    strength = 1 / stats.beta.ppf((np.arange(30) + 0.5) / 30, 1, 9) - 1
    logs = stats.betabinom.logpmf(counts[:, None, None], 30, p * strength, (1 - p) * strength)
    rng = np.random.default_rng(1)
    sites, above = rng.binomial(30, rng.beta(19 * truth, 19 * (1 - truth), (20, 500, 10, 1))), []
    for some in sites:
        joint = special.softmax(np.tensordot((some == counts).sum(axis=1), logs, 1), axis=(1, 2))
        above.append(joint[:, p.ravel() > 0.05].sum(axis=(1, 2)))
    assert np.mean(np.greater(above, 0.95)) == pytest.approx(expected, abs=0.01)


def test_a_survey_sized_by_average_length_reaches_it_about_half_the_time():
    study = Study(prior=PAPER)
    n = study.sample_size("alc", length=0.1, coverage=0.95).n
    assert 0.4 < study.assurance(n, length=0.1, coverage=0.95) < 0.6
