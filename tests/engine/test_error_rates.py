"""Decisions whose error rate at the threshold is limited, as regulations mean confidence."""

from fractions import Fraction
from math import ceil, floor

import numpy as np
import pytest
from scipy import stats

from bayesss import Beta, Decision, Design, Herds, Study, Survey
from tests.engine.oracle.groups import total_chances

FLAT, HOPEFUL, GLOOMY = Beta(1, 1), Beta(1, 200), Beta(2, 10)
FIXED = {"sensitivity": 0.95, "specificity": 0.98}
FREEDOM = {"assumed": 0}


def clusters(size, icc):
    return {"design": Design(cluster_size=size, icc=icc)}


def herds(*given, population=None, **named):
    return {"design": Design(herds=Herds(*given, **named), population=population)}


# The study and the decision; then n, the cutoff, the power and the error rate. Computed by brute
# force outside this project. 299 and 25 of 100 are also the numbers of the classical tables.
REFERENCE = [
    ({}, (0.01, 0), (299, 0, 1, 0.04954)),
    ({}, (0.01, 0, 0.8, "posterior"), (298, 0, 1, 0.05004)),
    ({"prior": HOPEFUL}, (0.02, 0), (149, 0, 1, 0.04928)),
    ({"design": Design(population=100)}, (0.1, 0), (25, 0, 1, 0.04789)),
    ({"design": Design(population=150)}, (0.02, 0), (95, 0, 1, 0.04759)),
    ({}, (0.05, 0.1), (191, 16, 0.80536, 0.03109)),
    ({"prior": GLOOMY}, (0.005, 0.02), (335, 5, 0.80065, 0.02769)),
    (FIXED, (0.05, 0, 0.95, "error_rate"), (214, 8, 0.97052, 0.04966)),
    (FIXED, (0.05, 0, 0.95), (214, 8, 0.97052, 0.04966)),
    (clusters(30, 0.1), (0.01, 0, 0.8, "posterior"), (660, 0, 1, 0.04988)),
    (clusters(50, 0.2), (0.01, 0, 0.8, "posterior"), (1400, 0, 1, 0.04706)),
    (clusters(30, 0.05), (0.05, 0.1), (420, 34, 0.80851, 0.0487)),
    ({"sensitivity": 0.95} | herds(31, 0.1), (0.01, 0, 0.8, "error_rate"), (313, 0, 1, 0.04966)),
    ({"sensitivity": 0.9} | herds(7, 0.2, 40, population=500), (0.02, 0), (166, 0, 1, 0.04941)),
    (
        {"sensitivity": 0.9, "specificity": 0.995} | herds(20, 0.25, reactors=2),
        (0.1, 0, 0.8, "error_rate"),
        (29, 0, 0.87807, 0.04682),
    ),
]


def size_of(study, threshold, assumed, power=0.8, basis="both"):
    return study.threshold_size(threshold, assumed=assumed, power=power, basis=basis)


@pytest.mark.parametrize(("study", "decision", "expected"), REFERENCE)
def test_reference_decisions(study, decision, expected):
    size = size_of(Study(**{"prior": FLAT} | study), *decision)
    assert (size.n, size.cutoff) == expected[:2]
    assert (size.achieved, size.error_rate) == pytest.approx(expected[2:], abs=2e-5)


def assert_as_scanned(size, sizes, on_threshold, assumed, convinced=lambda n: True):
    """The first two give P(x) at each n. `convinced` marks the x that the posterior allows."""
    below, rules = size.side == "below", []
    for n in sizes:
        wrong = on_threshold(n)
        tail = wrong.cumsum() if below else wrong[::-1].cumsum()[::-1]
        x = np.flatnonzero((tail <= 0.05 + 1e-12) & convinced(n))
        cutoff = x[-1 if below else 0] if x.size else None
        rules.append((n, cutoff, assumed(n)[x].sum(), wrong[x].sum()))
    last_short = max(index for index, rule in enumerate(rules) if rule[2] < 0.8)
    n, cutoff, power, error_rate = rules[last_short + 1]
    assert (size.n, size.cutoff) == (n, cutoff)
    assert (size.achieved, size.error_rate) == pytest.approx((power, error_rate), abs=1e-4)


def binomial(q):
    return lambda n: stats.binom.pmf(np.arange(n + 1), n, q)


@pytest.mark.parametrize(
    ("se", "sp", "pool"), [(1, 1, 1), (0.8, 1, 1), (0.9, 0.97, 1), (0.9, 1, 3)]
)
@pytest.mark.parametrize(("threshold", "assumed"), [(0.05, 0), (0.2, 0.1), (0.1, 0.2), (0.4, 0.6)])
def test_against_a_scan_of_binomials(threshold, assumed, se, sp, pool):
    study = Study(GLOOMY, se, sp, design=Design(pool_size=pool))
    size = size_of(study, threshold, assumed, basis="error_rate")
    free = (1 - np.array((threshold, assumed))) ** pool
    assert_as_scanned(size, range(1, 500), *map(binomial, (1 - free) * se + free * (1 - sp)))


@pytest.mark.parametrize("se", [1, 0.85])
@pytest.mark.parametrize("population", [57, 100, 700])
@pytest.mark.parametrize(("threshold", "assumed"), [("0.07", 0), ("0.3", 0.1), ("0.07", 0.25)])
def test_against_a_scan_of_draws_from_a_population(threshold, assumed, population, se):
    """0.07 times 100 or 700 is a little above a whole number in floating point."""
    edge = (ceil if assumed < float(threshold) else floor)(Fraction(threshold) * population)

    def drawn(infected):
        def chances(n):
            x = np.arange(n + 1)
            found = stats.binom.pmf(x[:, None], x, se)
            return found @ stats.hypergeom.pmf(x, population, infected, n)

        return chances

    study = Study(FLAT, se, design=Design(population=population))
    size = size_of(study, float(threshold), assumed, basis="error_rate")
    sizes = range(1, min(population, 100) + 1)
    assert_as_scanned(size, sizes, drawn(edge), drawn(round(assumed * population)))


@pytest.mark.parametrize(("threshold", "assumed"), [(0.1, 0), (0.1, 0.25)])
def test_an_uncertain_test_averages_both_chances_over_its_prior(threshold, assumed):
    levels, weights = np.polynomial.legendre.leggauss(200)
    sp = (levels + 1) / 2
    weights *= stats.beta.pdf(sp, 98, 2) / 2

    def averaged(p):
        q = 0.9 * p + (1 - p) * (1 - sp)
        return lambda n: stats.binom.pmf(np.arange(n + 1)[:, None], n, q) @ weights

    size = size_of(Study(FLAT, 0.9, Beta(98, 2)), threshold, assumed, basis="error_rate")
    assert_as_scanned(size, range(1, 180), averaged(threshold), averaged(assumed))


@pytest.mark.parametrize(("size", "icc"), [(10, 0.05), (5, 0.5), (30, 0.1)])
@pytest.mark.parametrize(("threshold", "assumed"), [(0.3, 0.1), (0.1, 0.25)])
def test_against_a_scan_of_convolved_clusters(threshold, assumed, size, icc):
    found = size_of(Study(**clusters(size, icc)), threshold, assumed, basis="error_rate")
    chances = (lambda n, q=q: total_chances(n, q, size, icc) for q in (threshold, assumed))
    assert_as_scanned(found, range(size, 50 * size, size), *chances)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 60), (6, 10)])
@pytest.mark.parametrize(("threshold", "assumed"), [(0.05, 0), (0.2, 0.1), (0.1, 0.2)])
def test_both_bases_against_a_scan(threshold, assumed, a, b):
    def sure(n, x):
        below = stats.beta.cdf(threshold, a + x, b + n - x)
        return below if assumed < threshold else 1 - below

    size = size_of(Study(Beta(a, b)), threshold, assumed)
    chances = binomial(threshold), binomial(assumed)
    assert_as_scanned(size, range(1, 600), *chances, lambda n: sure(n, np.arange(n + 1)) > 0.95)
    assert size.probability == pytest.approx(sure(size.n, size.cutoff))


@pytest.mark.parametrize(
    "hope",
    [{"prior": HOPEFUL}, {"earlier": Survey(1000, 0)}, {"earlier": Survey(400, 1, weight=0.5)}],
    ids=str,
)
@pytest.mark.parametrize(
    ("design", "passes"),
    [
        ({}, lambda n: 0.98**n),
        ({"sensitivity": 0.8}, lambda n: (1 - 0.02 * 0.8) ** n),
        (clusters(10, 0.1), lambda n: total_chances(n, 0.02, 10, 0.1)[0]),
        (herds(5, 0.3), lambda n: (1 - 0.02 * (1 - 0.7**5)) ** n),
    ],
    ids=["plain", "insensitive", "clusters", "herds"],
)
def test_what_was_known_before_does_not_replace_testing(design, passes, hope):
    study = Study(**design, **hope)
    step = study.design.cluster_size
    required = next(n for n in range(step, 1000, step) if passes(n) <= 0.05)
    assert size_of(study, 0.02, 0).n == required
    assert size_of(study, 0.02, 0, basis="posterior").n < required


@pytest.mark.parametrize(("assumed", "cutoff"), [(0, 0), (0.01, 3), (0.1, 9), (0.1, 0), (0, 120)])
def test_a_prescribed_rule(assumed, cutoff):
    study, truths = Study(HOPEFUL, **FIXED), np.array([0, 0.02, 0.05, 0.2])
    positives = stats.binom(120, 0.95 * truths + 0.02 * (1 - truths))
    right = positives.cdf(cutoff) if assumed < 0.05 else positives.sf(cutoff - 1)
    found = study.threshold_power(120, 0.05, assumed=assumed, cutoff=cutoff, prevalence=truths)
    assert found == pytest.approx(right, abs=1e-4)
    error_rate = study.error_rate(Decision(0.05, assumed), n=120, cutoff=cutoff)
    assert error_rate == pytest.approx(right[2], abs=1e-4)


@pytest.mark.parametrize("basis", ["both", "error_rate", "posterior"])
@pytest.mark.parametrize(("a", "b"), [(1, 60), (6, 10)])
@pytest.mark.parametrize("assumed", [0, 0.3])
def test_the_verdict_on_every_result(assumed, a, b, basis):
    n, x = np.array([(n, x) for n in (0, 1, 28, 29, 150) for x in range(n + 1)]).T
    below = stats.beta.cdf(0.1, a + x, b + n - x)
    sure = (1 - below if assumed else below) > 0.95
    rare = (stats.binom.sf(x - 1, n, 0.1) if assumed else stats.binom.cdf(x, n, 0.1)) <= 0.05
    right = {"both": sure & rare, "error_rate": rare, "posterior": sure}[basis]
    found = Study(Beta(a, b)).concludes(Decision(0.1, assumed, basis=basis), n=n, x=x)
    assert list(found) == list(right)


def test_an_error_rate_of_exactly_the_limit_is_allowed():
    """One infected of 20 is missed by 19 tests once in 20 times."""
    assert size_of(Study(design=Design(population=20)), 0.05, 0, basis="error_rate").n == 19
