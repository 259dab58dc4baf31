"""Hold what the product states for a plan against surveys simulated as they really happen.

The product is asked only what a user would ask: the size, and each survey's result. A new
question is one more entry in `QUESTIONS`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tests.engine import simulation
from tests.engine.plans import Plan
from tests.engine.simulation import holds

SURVEYS = 40_000
STANDARD_ERRORS = 4.5
# How many outcomes are analysed, with those between interpolated. A plan that looks wrong is
# judged again from more, on the same surveys, so that interpolation is never what condemns it.
OUTCOMES = (24, 120, 1200)
# Under a forecast, the outcomes whose posteriors are simulated.
POSTERIORS = 12
# Fewer effective draws than this say nothing reliable about a posterior.
FEWEST_DRAWS = 100
# Real minus stated, as docs/designs.md reports it for clusters.
CLUSTER_ERROR = {
    "acc": (-0.015, 0.001),
    "alc coverage": (-0.006, 0.009),
    "assurance": (-0.057, 0.034),
    "decision": (-0.005, 0.004),
}


class Estimate(NamedTuple):
    """A simulated figure. It is a range where some outcomes may count either way."""

    least: float
    most: float
    error: float


class Check(NamedTuple):
    """Real minus stated may lie from `below` to `above`, give or take the simulation's error."""

    name: str
    stated: float
    real: Estimate
    below: float
    above: float

    @property
    def wrong(self):
        least, most, error = self.real
        noise = STANDARD_ERRORS * error
        return not (
            most + noise >= self.stated + self.below and least - noise <= self.stated + self.above
        )

    def __str__(self):
        least, most, error = self.real
        real = f"{least:.5g}" if np.isclose(least, most) else f"{least:.5g} to {most:.5g}"
        return f"{self.name}: stated {self.stated:.5g}, real {real} ± {error:.2g}"


class Verdict(NamedTuple):
    n: int | None
    checks: list[Check]

    @property
    def faults(self):
        return [str(check) for check in self.checks if check.wrong]


@dataclass
class Trial:
    """Many surveys of n tests under one plan, and what the product makes of each."""

    plan: Plan
    study: object
    n: int
    at_limit: bool
    outcomes: int = OUTCOMES[0]

    def __post_init__(self):
        plan, case, assumed = self.plan, self.plan.case, self.plan.asked.get("assumed")
        self.rng, seen = np.random.default_rng([plan.seed, self.n]), []
        if assumed is None and case.expect is not None and not _is_survey(case.expect):
            case = replace(case, prior=case.expect)
        elif assumed is None:
            seen = [case.earlier, case.expect]
        world = simulation.worlds(self.rng, case, SURVEYS, *self._counts(seen), truth=assumed)
        if world.effective_size < SURVEYS / 3:
            world = simulation.worlds(self.rng, case, 5 * SURVEYS, *self._counts(seen))
        self.weight, self.effective_size = world.weight, world.effective_size
        self.truth, self.x = simulation.survey(
            self.rng, case, self.n, world, known=assumed is not None, **plan.clusters
        )

    def mean(self, values, most=None):
        values = np.asarray(values, float)
        mean = self.weight @ values
        variance = np.square(self.weight * (values - mean)).sum()
        # An outcome too rare to have been drawn could still move the mean by this much.
        unseen = (values.max() if self.plan.question == "alc" else 1) / self.effective_size
        return Estimate(mean, mean if most is None else self.weight @ most, variance**0.5 + unseen)

    def chance(self, values, goal):
        """That `values` reach the goal. Those within the method's tolerance count either way."""
        return self.mean(values >= goal + self.tolerance, values >= goal - self.tolerance)

    @property
    def tolerance(self):
        return 1e-5 if self.plan.case.perfect else 1e-4

    def analysed(self, read):
        """The columns that `read` takes from a posterior, for every survey."""
        nodes = self._seen[0]
        if nodes.size > self.outcomes:
            # Crowded in the tails, where equal shares of the surveys lie far apart.
            levels = np.sin(np.linspace(0, np.pi / 2, self.outcomes)) ** 2
            nodes = np.unique(self.quantiles(levels))
        columns = read(self.study.posterior(n=self.n, x=nodes))
        return [np.interp(self.x, nodes, column) for column in columns]

    def intervals(self, **target):
        size = self.plan.case.population

        def read(posterior):
            found = posterior.interval(**target)
            counts = np.array((found.lower, found.upper)) * (size or np.nan)
            whole = (abs(counts - np.rint(counts)) < 1e-6).all(axis=0)
            return found.lower, found.upper, found.coverage, whole

        lower, upper, coverage, whole = self.analysed(read)
        ends = np.array((lower, upper))
        if size:  # Between intervals that end on whole subjects, so do the interpolated ones.
            first = np.rint(lower * size)
            counts = np.array((first, first + np.rint((upper - lower) * size)))
            ends = np.where(whole == 1, counts / size, ends)
        return ends, upper - lower, coverage

    def quantiles(self, levels):
        seen, cumulative = self._seen
        return seen[np.minimum(np.searchsorted(cumulative, levels), seen.size - 1)]

    def posterior_chance(self, x, event, draws):
        """The chance of `event(prevalence)` given x positives, or None if too few draws fit."""
        case = self.plan.case
        counts = self._counts([case.earlier, (self.n, x, 1)])
        world = simulation.worlds(self.rng, case, draws, *counts)
        if world.effective_size < FEWEST_DRAWS:
            return None
        happens = event(simulation.prevalence_given(self.rng, case, self.n, x, world))
        chance = world.weight @ happens
        error = np.square(world.weight * (happens - chance)).sum() ** 0.5
        return Estimate(chance, chance, error + 1 / world.effective_size)

    def check(self, name, stated, real, tolerance, known=None):
        below, above = CLUSTER_ERROR.get(known, (0, 0)) if self.plan.clusters else (0, 0)
        return Check(name, float(stated), real, below - tolerance, above + tolerance)

    @cached_property
    def _seen(self):
        seen, which = np.unique(self.x, return_inverse=True)
        return seen, np.cumsum(np.bincount(which, self.weight))

    def _counts(self, surveys):
        """Positives and negatives as evidence. That of clusters is defined by the design effect."""
        counts = [
            np.array((x, n - x)) * weight / self.plan.effect(max(n, 1))
            for n, x, weight in filter(None, surveys)
        ]
        return sum(counts, np.zeros(2))


def _is_survey(stated):
    return isinstance(stated, tuple) and not isinstance(stated[0], str)


def _calibration(trial, ends, coverage, target, known):
    """Intervals must hold the truth as often as their posteriors say.

    Under a forecast they need not: outcomes come from one belief and are analysed under another.
    The posteriors of outcomes spread evenly over the forecast are then simulated one by one.
    """
    if trial.plan.case.expect is None:
        stated, gap = trial.mean(coverage).least, trial.mean(holds(*ends, trial.truth) - coverage)
        real = Estimate(stated + gap.least, stated + gap.most, gap.error)
        yield trial.check("coverage of the intervals", stated, real, trial.tolerance, known)
        return
    x = trial.quantiles((np.arange(POSTERIORS) + 0.5) / POSTERIORS)
    found, pairs = trial.study.posterior(n=trial.n, x=x).interval(**target), []
    for each, lower, upper, stated in zip(x, found.lower, found.upper, found.coverage, strict=True):
        real = trial.posterior_chance(
            each, lambda p, ends=(lower, upper): holds(*ends, p), SURVEYS // POSTERIORS
        )
        if real:
            pairs.append((stated, real.least, real.error))
    if pairs:
        stated, real, errors = np.transpose(pairs)
        real = Estimate(real.mean(), real.mean(), np.linalg.norm(errors) / len(pairs))
        yield trial.check("coverage of the posteriors", stated.mean(), real, trial.tolerance)


def _acc(trial, size):
    target = {"length": trial.plan.asked["length"]}
    ends, _, coverage = trial.intervals(**target)
    return trial.mean(coverage), [*_calibration(trial, ends, coverage, target, "acc")]


def _alc(trial, size):
    target = {"coverage": trial.plan.asked["coverage"]}
    ends, length, coverage = trial.intervals(**target)
    lowest = Estimate(coverage.min(), coverage.min(), 0)
    return trial.mean(length), [
        Check("least coverage", target["coverage"], lowest, -trial.tolerance, np.inf),
        *_calibration(trial, ends, coverage, target, "alc coverage"),
    ]


def _assurance(trial, size):
    target = {"length": trial.plan.asked["length"]}
    ends, _, coverage = trial.intervals(**target)
    real = trial.chance(coverage, trial.plan.asked["coverage"])
    return real, [*_calibration(trial, ends, coverage, target, "acc")]


def _decision(trial, size):
    threshold, confidence = (trial.plan.asked[name] for name in ("threshold", "confidence"))
    sign = 1 if size.side == "below" else -1
    if size.n is None:
        # A population that is exactly on the threshold is not below it.
        under = threshold - 0.001 / (trial.plan.case.population or np.inf)
        (sure,) = trial.analysed(
            lambda after: [after.cdf(under) if sign > 0 else after.sf(threshold)]
        )
        return trial.chance(sure, confidence), []

    checks = []
    for name, x, bounds in (
        ("confidence at the cutoff", size.cutoff, (-0.001, np.inf)),
        ("confidence past the cutoff", size.cutoff + sign, (-np.inf, 0.001)),
    ):
        if 0 <= x <= trial.n and (
            real := trial.posterior_chance(
                x, lambda p: sign * (threshold - p) > 1e-12, SURVEYS // 2
            )
        ):
            checks.append(Check(name, confidence, real, *bounds))
    return trial.mean(sign * trial.x <= sign * size.cutoff), checks


class Question(NamedTuple):
    """`measure` gives the real figure and any further checks. `sign` is 1 if more is better."""

    figure: str
    goal: str
    sign: int
    measure: Callable
    curve: Callable


QUESTIONS = {
    "acc": Question(
        "average coverage",
        "coverage",
        1,
        _acc,
        lambda study, n, length, **_: study.average_coverage(n, length=length),
    ),
    "alc": Question(
        "average length",
        "length",
        -1,
        _alc,
        lambda study, n, coverage, **_: study.average_length(n, coverage=coverage),
    ),
    "assurance": Question(
        "assurance",
        "probability",
        1,
        _assurance,
        lambda study, n, probability, **target: study.assurance(n, **target),
    ),
    "decision": Question(
        "power",
        "power",
        1,
        _decision,
        lambda study, n, power, **rule: study.threshold_power(n, **rule),
    ),
}


def ask(plan, study):
    if plan.question == "decision":
        return study.threshold_size(**plan.asked)
    return study.sample_size(plan.question, **plan.asked)


def judge(plan, study=None):
    """A target that is out of reach is simulated at the largest survey that can be had."""
    study = study or plan.study()
    size, n = ask(plan, study), study.design.largest_size
    trial = Trial(plan, study, n if size.n is None else size.n, size.obstacle == "limit")
    for trial.outcomes in OUTCOMES:
        verdict = Verdict(size.n, _checks(trial, size))
        if not verdict.faults:
            break
    return verdict


def _checks(trial, size):
    plan, question = trial.plan, QUESTIONS[trial.plan.question]
    real, checks = question.measure(trial, size)
    goal, stated = plan.asked[question.goal], size.achieved
    tolerance = {"alc": 10 * trial.tolerance * stated, "decision": 0.001}.get(
        plan.question, trial.tolerance
    )
    if trial.at_limit:
        # No survey is endless. The largest has its own stated figure, and the limit lies beyond
        # that by no more than the last hundredfold of n has brought.
        before, stated = question.curve(trial.study, [trial.n // 100, trial.n], **plan.asked)
        slack = 0.01 * stated if plan.question == "alc" else 0.003
        figure = trial.check(question.figure, stated, real, slack, plan.question)
        ahead = stated - before
        below, above = figure.below - max(ahead, 0), figure.above - min(ahead, 0)
        checks.append(Check("limit", size.achieved, real, below, above))
    figure = trial.check(question.figure, stated, real, tolerance, plan.question)

    # Real minus goal: a size must not fall short, and "out of reach" must.
    rises = (question.sign > 0) == (size.n is not None)
    bounds = (figure.below, np.inf) if rises else (-np.inf, figure.above)
    name = "target out of reach" if size.n is None else "target met"
    return [figure, Check(name, goal, real, *bounds), *checks]
