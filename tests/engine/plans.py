"""Seeded plans that cross every feature. A new feature is one more entry in `FEATURES`."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import numpy as np
from scipy import special, stats

from bayesss import Study
from tests.engine.cases import KINDS, draw, likely_outcome, log_uniform, pick, study_of
from tests.engine.oracle.case import Case, shape
from tests.engine.oracle.groups import Herd, herd_accuracy
from tests.engine.simulation import chance_of_positive


@dataclass(frozen=True)
class Plan:
    """`design` holds what a `Case` does not, and `asked` the question's arguments."""

    seed: int
    kinds: dict[str, str]
    case: Case
    design: dict[str, Any]
    asked: dict[str, Any]

    @property
    def question(self):
        return self.kinds["question"]

    @property
    def clusters(self):
        return {name: self.design[name] for name in ("cluster_size", "icc") if name in self.design}

    def effect(self, n):
        return 1 + (min(n, self.design.get("cluster_size", 1)) - 1) * self.design.get("icc", 0)

    def study(self):
        study = study_of(self.case, **self.design)
        return replace(study, prior=Study().prior) if self.kinds["prior"] == "neutral" else study

    def __str__(self):
        """The call, ready to be retyped."""
        study = self.study()
        stated = ", ".join(
            f"{field.name}={getattr(study, field.name)!r}"
            for field in fields(study)
            if getattr(study, field.name) != field.default
            and not (field.name == "prior" and self.kinds["prior"] == "neutral")
        )
        asked = ", ".join(f"{name}={value!r}" for name, value in self.asked.items())
        if self.question == "decision":
            return f"Study({stated}).threshold_size({asked})"
        return f"Study({stated}).sample_size({self.question!r}, {asked})"


class Moments(NamedTuple):
    mean: float
    variance: float


def _beta(mean, strength):
    return ("beta", *(float(f"{max(strength * each, 0.5):.3g}") for each in (mean, 1 - mean)))


def _between(rng, low, high):
    return round(float(rng.uniform(low, high)), 3)


def _pert(rng, low, high):
    return ("pert", low, pick(rng, low, high, *[_between(rng, low, high)] * 4), high)


def _prior_range(rng):
    low = pick(rng, 0, _between(rng, 0, 0.3))
    return low, round(low + log_uniform(rng, 0.05, 0.7), 3)


def _accuracies(least):
    """The ways to state a sensitivity or a specificity of about `least` or more."""

    def value(rng):
        return round(1 - log_uniform(rng, 0.003, 1 - least), 3)

    def counts(rng, fewest, most):
        total = int(log_uniform(rng, fewest, most))
        correct = round(total * value(rng))
        return ("beta", correct + 1, total - correct + 1)

    def span(rng):
        low = _between(rng, least, 0.98)
        return low, pick(rng, 1, _between(rng, low + 0.01, 1))

    return {
        "perfect": lambda rng: 1.0,
        "fixed": value,
        "small study": lambda rng: counts(rng, 15, 120),
        "large study": lambda rng: counts(rng, 200, 3000),
        "PERT": lambda rng: _pert(rng, *span(rng)),
        "uniform": lambda rng: ("uniform", *span(rng)),
    }


def _population(fewest, most):
    return lambda rng: {"population": int(log_uniform(rng, fewest, most))}


def _herd(rng, case, *, known):
    """With reactors enough that most free herds pass, and at times one more."""
    sampled = pick(rng, 5, 10, 20, 30)
    fewest = 1 + int(stats.binom.ppf(0.8, sampled, 1 - shape(case.specificity).mean))
    size = int(sampled * log_uniform(rng, 1, 10)) if known else None
    herd = Herd(sampled, log_uniform(rng, 0.1, 0.5), size, fewest + pick(rng, 0, 0, 1))
    if known and case.specificity == 1:  # More reactors than infected would flag no herd.
        return herd._replace(reactors=min(herd.reactors, herd.infected))
    return herd


def _old_survey(rng, case, largest):
    n = int(log_uniform(rng, 10, largest))
    x = likely_outcome(rng, case, n)
    # Some found far fewer positives than the priors expect.
    return n, pick(rng, x, x, x, x, x // 3), pick(rng, 1.0, 1.0, 0.5)


def _forecast(rng, case):
    mean = float(np.clip(draw(rng, case.prior), 0.002, 0.95))
    spread = _beta(mean, log_uniform(rng, 10, 1000))
    return pick(
        rng, spread, spread, ("uniform", round(mean / 2, 4), round(mean, 4)), round(mean, 4)
    )


def _typical_error(rng, plan, p):
    """The standard error at p of a survey of ordinary size, by the normal approximation."""
    case = plan.case
    se, sp = shape(case.sensitivity), shape(case.specificity)
    if case.herd:
        test = (draw(rng, each, 200) for each in (case.sensitivity, case.specificity))
        se, sp = (Moments(each.mean(), each.var()) for each in herd_accuracy(case.herd, *test))
    n = log_uniform(rng, 20, 3000)
    if case.population:
        n = min(n, rng.uniform(0.1, 1) * case.population)
    q, share = chance_of_positive(case, p, se.mean, sp.mean), 1 - (1 - p) ** case.pool_size
    variance = (q * (1 - q) + 1 / n) / n * plan.effect(n)
    variance += share**2 * se.variance + (1 - share) ** 2 * sp.variance
    slope = (se.mean + sp.mean - 1) * case.pool_size * (1 - p) ** (case.pool_size - 1)
    return variance**0.5 / max(slope, 1e-300)


def _precision(rng, plan):
    """A length near what such a survey gives, so that some targets are out of reach."""
    prior, coverage = shape(plan.case.prior), pick(rng, 0.8, 0.9, 0.95, 0.95, 0.99)
    error = (_typical_error(rng, plan, prior.mean) ** -2 + 1 / prior.variance) ** -0.5
    length = 2 * special.ndtri((1 + coverage) / 2) * error * log_uniform(rng, 0.6, 1.3)
    return {"length": float(f"{np.clip(length, 0.001, 0.6):.2g}"), "coverage": coverage}


def _assurance(rng, plan):
    return _precision(rng, plan) | {"probability": pick(rng, 0.5, 0.8, 0.8, 0.9, 0.95)}


def _decision(rng, plan):
    threshold = float(f"{np.clip(draw(rng, plan.case.prior), 0.005, 0.9):.2g}")
    gap = pick(rng, -1, 1) * rng.uniform(2, 5) * _typical_error(rng, plan, threshold)
    assumed = round(float(np.clip(threshold + gap, 0, 0.99)), 4)
    if size := plan.case.population:  # A whole number of subjects, on the same side.
        whole = np.floor if assumed < threshold else np.ceil
        assumed = float(whole(assumed * size) / size)
    return {
        "threshold": threshold,
        "assumed": assumed,
        "confidence": pick(rng, 0.9, 0.95, 0.95, 0.99),
        "power": pick(rng, 0.8, 0.8, 0.9),
        "basis": plan.kinds["basis"],
    }


FEATURES = {
    "design": {
        "plain": lambda rng: {},
        "pools": lambda rng: {"pool_size": pick(rng, 2, 3, 5, 10, 25)},
        "clusters": lambda rng: {
            "cluster_size": pick(rng, 5, 10, 20, 50),
            "icc": log_uniform(rng, 0.01, 0.3),
        },
        "population to 300": _population(20, 300),
        "population to 5,000": _population(300, 5000),
        "population to a million": _population(5000, 1e6),
    },
    "unit": {
        "subjects": lambda rng, case: None,
        "large herds": lambda rng, case: _herd(rng, case, known=False),
        "herds of a known size": lambda rng, case: _herd(rng, case, known=True),
    },
    "dropout": {
        "none": lambda rng: {},
        "some": lambda rng: {"dropout": pick(rng, 0.05, 0.1, 0.3)},
    },
    "prior": {
        "neutral": lambda rng, pool: ("beta", 1, pool),
        "Beta": lambda rng, pool: _beta(rng.uniform(0.03, 0.75), log_uniform(rng, 2, 80)),
        "PERT": lambda rng, pool: _pert(rng, *_prior_range(rng)),
        "uniform": lambda rng, pool: ("uniform", *_prior_range(rng)),
        "rare": lambda rng, pool: ("beta", log_uniform(rng, 0.5, 3), log_uniform(rng, 50, 1000)),
    },
    "sensitivity": _accuracies(0.6),
    "specificity": _accuracies(0.85),
    "loss": {kind: lambda rng, kind=kind: kind for kind in KINDS},
    "ratio": {
        "1": lambda rng: 1.0,
        "below 1": lambda rng: log_uniform(rng, 0.1, 0.9),
        "above 1": lambda rng: log_uniform(rng, 1.1, 10),
    },
    "forecast": {
        "none": lambda rng, case: None,
        "survey": lambda rng, case: _old_survey(rng, case, 3000),
        "distribution": _forecast,
    },
    "earlier": {
        "none": lambda rng, case: None,
        "survey": lambda rng, case: _old_survey(rng, case, 1000),
    },
    "question": {
        "acc": _precision,
        "alc": _precision,
        "assurance": _assurance,
        "decision": _decision,
    },
    "basis": dict.fromkeys(("both", "error_rate", "posterior")),
}
# Each mention is one more chance for that kind of its feature.
_COMMON = {
    "design": ["population to 5,000"],
    "unit": ["subjects", "subjects"],
    "forecast": ["none"],
    "dropout": ["none"],
}


def refused(kinds):
    """The features that must give way to the design, each with the kind that it then takes."""
    design = kinds.get("design", "")
    if design.startswith("population") and kinds.get("earlier") == "survey":
        return {"earlier": "none"}
    if design in ("pools", "clusters") and kinds.get("unit", "subjects") != "subjects":
        return {"unit": "subjects"}
    return {}


def plan_of(seed):
    """Each feature has a random stream of its own, so a new one leaves the others as they are."""
    streams = {name: np.random.default_rng([seed, *name.encode()]) for name in FEATURES}
    kinds = {
        name: pick(streams[name], *options, *_COMMON.get(name, []))
        for name, options in FEATURES.items()
    }
    kinds |= refused(kinds)

    def drawn(name, *given):
        return FEATURES[name][kinds[name]](streams[name], *given)

    design = drawn("design") | drawn("dropout")
    pool_size, population = design.pop("pool_size", 1), design.pop("population", None)
    test, loss = map(drawn, ("sensitivity", "specificity")), map(drawn, ("loss", "ratio"))
    case = Case(drawn("prior", pool_size), *test, *loss, pool_size, population)
    case = replace(case, herd=drawn("unit", case))
    case = replace(case, earlier=drawn("earlier", case), expect=drawn("forecast", case))
    plan = Plan(seed, kinds, case, design, {})
    return replace(plan, asked=drawn("question", plan))
