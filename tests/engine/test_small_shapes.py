"""One posterior after a very large survey, with an uncertain test and a shape below 0.35.

The right values are the referee's: `Referee(case, n, x, order=11)`, or a higher order.
"""

import pytest

from tests.engine.cases import study_of
from tests.engine.oracle import survey as oracle
from tests.engine.oracle.case import Case
from tests.engine.referee import Referee

# A case; n, x, a coverage and a length; that coverage's ends, the mean, the median, and that
# length's coverage.
SETTLED = [
    (
        Case(("beta", 0.28, 0.191), 0.9976, ("beta", 0.142, 0.0903), "linear", 100),
        (3_310_000, 3_150_275, 0.99, 0.57),
        (1.39428707e-05, 0.9544364191, 0.7431196007, 0.9500964503, 0.8049349009),
    ),
    (
        Case(("beta", 0.352, 1.2), 0.9999704, ("beta", 0.447, 0.212), "linear", 1),
        (6_060_000, 4_948_632, 0.95, 0.49),
        (8.277922644e-05, 0.8166638011, 0.3945417616, 0.3574849768, 0.3052412123),
    ),
    (
        Case(("beta", 0.306, 29.7), 0.999199, ("beta", 11.6, 0.36), "constant", 0.349),
        (2_760_000, 153_953, 0.5, 0.005),
        (2.171738281e-300, 0.008358495941, 0.01775652292, 0.00835849594, 0.4290831819),
    ),
    (
        Case(("beta", 0.122, 481.0), 0.9777, ("uniform", 0.9999105, 1.0), "quadratic", 1.11),
        (3_230_000, 99, 0.9999, 0.0001),
        (5.080905737e-38, 8.508538947e-05, 3.425192736e-06, 1.060190732e-07, 0.9999967461),
    ),
    (
        Case(
            ("beta", 0.964, 0.108), 0.9999781, ("uniform", 0.9999455, 0.99994604), "quadratic", 0.01
        ),
        (69_400, 69_400, 0.9999, 0.00081),
        (0.998654274, 1.0, 0.9999984428, 0.9999999856, 0.9960717809),
    ),
    (
        Case(
            ("beta", 0.0981, 0.433),
            ("uniform", 0.99537, 0.9954163),
            ("beta", 1.35, 0.281),
            "constant",
            0.01,
        ),
        (2_050_000, 261_189, 0.5, 0.0015),
        (2.171738281e-300, 0.002471106362, 0.03611960374, 0.002471106361, 0.4758191079),
    ),
    (
        Case(
            ("beta", 0.0839, 21.0),
            ("pert", 0.9999872, 0.99998728, 0.99998733),
            ("beta", 1530.0, 69.9),
            "quadratic",
            0.474,
        ),
        (173_000, 7_086, 0.9999, 0.023),
        (6.686418838e-51, 0.03896780539, 0.0003405190176, 8.185871376e-07, 0.8894054778),
    ),
    (
        Case(("uniform", 0.48, 1), 0.999711, ("beta", 0.56, 0.0968), "constant", 0.01),
        (164_000, 128_312, 0.8, 0.17),
        (0.4965196335, 0.7843788098, 0.7516825883, 0.7813813545, 0.09314304288),
    ),
    (
        Case(
            ("pert", 0, 0.01556802, 0.0342),
            ("beta", 25.3, 0.757),
            ("beta", 14.9, 0.33),
            "constant",
            0.01,
        ),
        (3_300_000, 47_704, 0.5, 0.007),
        (0.003031806117, 0.01467604102, 0.01288054308, 0.01399413165, 0.06539396939),
    ),
    (
        Case(
            ("beta", 960.0, 0.672),
            ("beta", 222000.0, 0.0945),
            ("pert", 0.99573, 0.99577155, 0.9957727),
            "constant",
            1,
        ),
        (7_090_000, 7_089_963, 0.8, 0.0001),
        (0.999993490274, 0.999996180694, 0.999995036852, 0.999994918667, 1.0),
    ),
]
ONE_UNCERTAIN = SETTLED[:5]


def assert_right(found, right):
    *places, coverage = right
    assert found[:4] == pytest.approx(places, rel=0, abs=0.001 * (places[1] - places[0]))
    assert found[4] == pytest.approx(coverage, abs=0.001)


@pytest.mark.parametrize(("case", "asked", "right"), SETTLED)
def test_the_product(case, asked, right):
    n, x, coverage, length = asked
    after = study_of(case).posterior(n=n, x=x)
    found, covered = after.interval(coverage=coverage), after.interval(length=length).coverage
    assert_right([found.lower, found.upper, after.mean(), after.ppf(0.5), covered], right)


@pytest.mark.parametrize(("case", "asked", "right"), SETTLED[:7])
def test_the_oracle(case, asked, right):
    n, x, coverage, length = asked
    after = oracle.posterior(case, n, x)
    found, covered = after.of_coverage(coverage, *case.rule), after.of_length(length, *case.rule)
    assert_right([found.lower, found.upper, after.mean(), after.ppf(0.5), covered.coverage], right)


@pytest.mark.parametrize(("case", "asked", "right"), ONE_UNCERTAIN)
def test_the_referee_at_a_lower_order(case, asked, right):
    n, x, coverage, length = asked
    after = Referee(case, n, x, order=8)
    found = [*after.of_coverage(coverage), after.mean(), after.median(), after.of_length(length)[1]]
    assert_right(found, right)
