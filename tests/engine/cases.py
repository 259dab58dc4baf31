"""Reference cases and seeded random ones, and the `Study` that each describes."""

import json
from pathlib import Path

import numpy as np

from bayesss import Beta, Design, Herds, Loss, Pert, Study, Survey, Uniform
from tests.engine.oracle.case import Case, shape
from tests.engine.oracle.groups import herd_accuracy

REFERENCE = json.loads(Path(__file__).with_name("values.json").read_text())
KINDS = ("constant", "linear", "quadratic")
TESTS = ("perfect", "fixed", "uncertain")


def belief_of(stated):
    if stated is None or isinstance(stated, int | float):
        return stated
    if isinstance(stated[0], str):
        return {"beta": Beta, "uniform": Uniform, "pert": Pert}[stated[0]](*stated[1:])
    return Survey(*stated)


def study_of(case, **design):
    if case.herd:
        design["herds"] = Herds(*case.herd)
    return Study(
        prior=belief_of(case.prior),
        sensitivity=belief_of(case.sensitivity),
        specificity=belief_of(case.specificity),
        loss=Loss(case.loss, case.ratio),
        design=Design(pool_size=case.pool_size, population=case.population, **design),
        expect=belief_of(case.expect),
        earlier=belief_of(case.earlier),
    )


def log_uniform(rng, low, high):
    """Rounded, so that a failing case is short enough to retype."""
    return float(f"{np.exp(rng.uniform(np.log(low), np.log(high))):.3g}")


def pick(rng, *options):
    return options[rng.integers(len(options))]


def ordinary_case(rng, test, **more):
    """What a planning meeting would state."""
    a, b = log_uniform(rng, 0.5, 20), log_uniform(rng, 2, 300)
    prior = pick(rng, ("beta", a, b), ("beta", a, b), _on_a_range(rng, pick(rng, 0, 0.02), 0.6))

    def accuracy(least):
        wrong = log_uniform(rng, 1, 30)
        counted = ("beta", round(wrong / log_uniform(rng, 0.005, 1 - least)), wrong)
        ranged = _on_a_range(rng, round(rng.uniform(least, 0.95), 3), pick(rng, 0.99, 1))
        return round(rng.uniform(least, 1), 3), pick(rng, counted, ranged)

    se, sp = _test(rng, test, accuracy(0.6), accuracy(0.85))
    return Case(prior, se, sp, pick(rng, *KINDS), log_uniform(rng, 0.1, 10), **more)


def extreme_case(rng, test, **more):
    """Anything that the sliders allow."""

    def any_beta():
        return ("beta", *(log_uniform(rng, 0.05, pick(rng, 3, 1e3, 1e6)) for _ in "ab"))

    def accuracy():
        miss = log_uniform(rng, 1e-5, 0.8)
        ranged = _on_a_range(rng, 1 - miss, 1 - miss * pick(rng, 0, 0.5, 0.99))
        return 1 - miss, pick(rng, ranged, ("beta", *sorted(any_beta()[1:], reverse=True)))

    low = pick(rng, 0, log_uniform(rng, 1e-4, 0.9))
    ranged = _on_a_range(rng, low, min(1, low + log_uniform(rng, 1e-3, 2)))
    while True:
        se, sp = _test(rng, test, accuracy(), accuracy())
        if shape(se).mean + shape(sp).mean > 1.01:
            break
    ratio = pick(rng, 0.01, 1, 100, log_uniform(rng, 0.01, 100), log_uniform(rng, 0.2, 5))
    return Case(pick(rng, any_beta(), any_beta(), ranged), se, sp, pick(rng, *KINDS), ratio, **more)


def draw(rng, stated, size=None):
    a, b, low, high = shape(stated)
    return low + (high - low) * rng.beta(a, b, size)


def likely_outcome(rng, case, n):
    share = 1 - (1 - draw(rng, case.prior)) ** case.pool_size
    se, sp = herd_accuracy(case.herd, draw(rng, case.sensitivity), draw(rng, case.specificity))
    chance = share * se + (1 - share) * (1 - sp)
    return int(rng.binomial(n, min(chance, 1)))


def _on_a_range(rng, low, high):
    low, high = round(low, 8), round(high, 8)
    mode = pick(rng, low, high, *[round(rng.uniform(low, high), 8)] * 3)
    return pick(rng, ("uniform", low, high), ("pert", low, mode, high))


def _test(rng, test, se, sp):
    """Se and Sp each come as a fixed value and as a distribution."""
    if test == "uncertain":
        return pick(rng, (se[1], sp[1]), (se[1], sp[1]), (se[0], sp[1]), (se[1], sp[0]))
    return (se[0], sp[0]) if test == "fixed" else (1.0, 1.0)
