"""Each numerical method alone, against a closed form or SciPy."""

import numpy as np
import pytest
from scipy import integrate, special, stats

from bayesss import CalculationError
from bayesss.engine.accuracy import ONE_POSTERIOR
from bayesss.engine.numerics import arrays, gauss, interpolation, panels, quadrature, roots
from bayesss.engine.numerics.roots import Factor, Peak, Tangent

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def one(*values):
    return [np.array([float(value)]) for value in values]


def test_both_sides_of_a_logit_keep_their_digits():
    t = np.array([-600, -40, 0, 3, 40, 600.0])
    z, rest = arrays.expit_pair(t)
    assert z == pytest.approx(special.expit(t), rel=1e-12, abs=0)
    assert rest == pytest.approx(special.expit(-t), rel=1e-12, abs=0)


def test_distinct_rows_and_their_groups():
    examples, group = arrays.distinct(np.array([5, 2, 5, 2]), np.array([1, 1, 1, 0]))
    assert (examples.tolist(), group.tolist()) == ([3, 1, 0], [2, 1, 2, 0])


def test_newton_finds_cube_roots_from_a_poor_start():
    cubes = np.array([1e-6, 8, -27, 1e9])

    def cube(which, t):
        return Tangent(t**3 - cubes[which], 3 * t**2)

    found = roots.find_upcrossing(cube, np.zeros(4), -1e6, 1e6, tolerance=1, step_tolerance=1e-7)
    assert found == pytest.approx(np.cbrt(cubes))


def test_a_jump_is_found_from_above():
    def jump(_, t):
        return Tangent(np.where(t < 0.3, -1.0, 1.0), np.zeros_like(t))

    (found,) = roots.find_upcrossing(jump, np.zeros(1), -5, 5, tolerance=0.1)
    assert 0.3 <= found < 0.3 + 1e-10


def test_an_equation_without_values_gives_no_root():
    with pytest.raises(CalculationError):
        roots.find_upcrossing(lambda _, t: Tangent(t * np.nan, t), np.zeros(1), -1, 1, tolerance=1)


def test_the_peak_of_a_beta_times_a_binomial():
    def factors(which, z, rest):
        return Factor(300.0, 1.0), Factor(9000.0, 1.0)

    peak = roots.find_peak(one(2, 10), factors, np.zeros(1), -45, 45)
    assert peak.centre == pytest.approx(np.log(302 / 9010), abs=0.01)
    assert peak.scale == pytest.approx(np.sqrt(1 / 302 + 1 / 9010), rel=0.02)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (0.5, 0.5), (0.05, 3), (104, 20), (1e6, 40)])
@pytest.mark.parametrize("order", [1, 2, 8])
def test_a_gauss_rule_gives_the_moments_of_a_beta(a, b, order):
    nodes, weights = gauss.beta_rule(a, b, order)
    powers = np.arange(2 * order)
    right = np.cumprod(np.r_[1, (a + powers[:-1]) / (a + b + powers[:-1])])
    assert weights @ nodes[:, None] ** powers == pytest.approx(right)


@pytest.mark.parametrize("sharpness", [0.1, 1, 2])
def test_the_order_needed_integrates_a_bell_of_that_sharpness(sharpness):
    prior = stats.beta(46, 6)
    bell = stats.norm(prior.mean() - prior.std(), prior.std() / sharpness)
    (order,) = gauss.order_needed(46, 6, np.array([sharpness]), 1e-6)
    nodes, weights = gauss.beta_rule(46, 6, int(order))
    assert weights @ bell.pdf(nodes) == pytest.approx(prior.expect(bell.pdf), rel=1e-5)


@pytest.mark.parametrize("count", [1, 2, 4, 5, 1000])
def test_four_nodes_sum_a_polynomial_over_integers(count):
    offsets, weights = gauss.integer_rule(np.array([float(count)]))
    polynomial = np.polynomial.Polynomial([1, -2, 3, 1, 0.5, 0, 0.1, 0.01])
    right = polynomial(np.arange(count) - (count - 1) / 2).sum()
    assert (weights * polynomial(offsets)).sum() == pytest.approx(right)


@pytest.mark.parametrize(
    ("a", "b", "alpha", "beta"), [(1, 1, 0, 0), (0.5, 3, 40, 2), (46, 6, 1e6, 3e6), (2, 2, -0.5, 7)]
)
def test_a_beta_integral_without_offsets_is_a_beta_function(a, b, alpha, beta):
    powers = quadrature.Linear(*one(0, alpha)), quadrature.Linear(*one(0, beta))
    found = quadrature.log_beta_integral(*one(a, b), *powers, 60)
    assert found == pytest.approx(special.betaln(a + alpha, b + beta), rel=1e-12, abs=1e-4)


def test_a_beta_integral_with_an_offset_is_hypergeometric():
    powers = quadrature.Linear(*one(0.3, 25)), quadrature.Linear(*one(1, 0))
    right = special.beta(2.5, 4) * 0.3**25 * special.hyp2f1(-25, 2.5, 6.5, -1 / 0.3)
    found = quadrature.log_beta_integral(*one(2.5, 4), *powers, 40)
    assert found == pytest.approx(np.log(right), abs=1e-6)


def test_local_polynomials_interpolate_and_bound_their_error():
    u, left = np.sort(np.random.default_rng(0).uniform(0, 3, 14)), np.arange(13)
    curves = np.array((u**5 - u, np.sin(2 * u)))
    fitted = interpolation.LocalPolynomials(u, curves, left, 0 * left, 0 * left + 13)
    middle = (u[1:] + u[:-1]) / 2
    (quintic, sine), (_, error) = fitted.at(slice(None), middle[None])
    assert quintic.ravel() == pytest.approx(middle**5 - middle)
    assert (abs(sine - np.sin(2 * middle)) <= error).all()
    assert error.max() < 0.01


def test_a_hermite_cubic_reproduces_a_cubic_and_does_not_overshoot():
    gentle = interpolation.hermite_cubics(np.array([[1.0, 4]]), np.array([[1.0, 6]]), 0)
    assert gentle.ravel() == pytest.approx([1, 1, 1, 1])
    steep = interpolation.hermite_cubics(np.array([[-9.0, 0]]), np.array([[1e6, 0]]), 0)
    assert np.polynomial.polynomial.polyval(np.linspace(0, 1, 50), steep).max() <= 1e-12


def test_cell_integrals_of_a_bell():
    t = np.linspace(-6, 6, 49)[None]
    found = interpolation.log_cell_integrals(stats.norm.logpdf(t), -t / 4) + np.log(1 / 4)
    assert np.exp(found) == pytest.approx(np.diff(stats.norm.cdf(t)), rel=1e-5)


def test_panels_find_a_peak_far_from_the_guess():
    def log_likelihood(_, t):
        return panels.log_beta_kernel(50, 1e5, t)

    table = panels.tabulate(log_likelihood, (1, 1), Peak(*one(2, 0.01)), np.zeros(1), ONE_POSTERIOR)
    logs = (
        table.log_likelihood + panels.log_beta_kernel(1, 1, table.t) - special.betaln(51, 1e5 + 1)
    )
    assert integrate.simpson(np.exp(logs), x=table.t).sum() == pytest.approx(1, abs=1e-5)


def test_noise_cannot_be_tabulated():
    def noise(_, t):
        return np.random.default_rng(0).normal(size=t.shape)

    with pytest.raises(CalculationError):
        panels.tabulate(noise, (2, 2), Peak(*one(0, 1)), np.zeros(1), ONE_POSTERIOR)
