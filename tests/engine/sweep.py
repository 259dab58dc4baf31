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
# What docs/method.md allows where the likelihood is approximate. That of a length is relative.
APPROXIMATE = {"coverage": 0.004, "acc": 0.004, "alc": 0.02, "assurance": 0.03, "decision": 0.01}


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
        world = simulation.worlds(self.rng, case, SURVEYS, seen, truth=assumed, **plan.clusters)
        if world.effective_size < SURVEYS / 3:
            world = simulation.worlds(self.rng, case, 5 * SURVEYS, seen, **plan.clusters)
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
        seen = [case.earlier, (self.n, x, 1)]
        world = simulation.worlds(self.rng, case, draws, seen, **self.plan.clusters)
        if world.effective_size < FEWEST_DRAWS:
            return None
        happens = event(simulation.prevalence_given(self.rng, case, self.n, x, world))
        chance = world.weight @ happens
        error = np.square(world.weight * (happens - chance)).sum() ** 0.5
        return Estimate(chance, chance, error + 1 / world.effective_size)

    def check(self, name, stated, real, tolerance, kind):
        if self.plan.clusters or (self.plan.case.herd and self.plan.case.uncertain):
            tolerance += APPROXIMATE[kind] * (stated if kind == "alc" else 1)
        return Check(name, float(stated), real, -tolerance, tolerance)

    @cached_property
    def on_threshold(self):
        """The positives of surveys at the nearest prevalence at which the conclusion is wrong."""
        plan, truth = self.plan, self.plan.asked["threshold"]
        if size := plan.case.population:
            whole = np.ceil if plan.asked["assumed"] < truth else np.floor
            truth = whole(round(truth * size, 8)) / size
        _, x = simulation.simulate(
            self.rng, plan.case, self.n, SURVEYS, truth=truth, **plan.clusters
        )
        return x

    @cached_property
    def _seen(self):
        seen, which = np.unique(self.x, return_inverse=True)
        return seen, np.cumsum(np.bincount(which, self.weight))


def _is_survey(stated):
    return isinstance(stated, tuple) and not isinstance(stated[0], str)


def _calibration(trial, ends, coverage, target):
    """Intervals must hold the truth as often as their posteriors say.

    Under a forecast they need not: outcomes come from one belief and are analysed under another.
    The posteriors of outcomes spread evenly over the forecast are then simulated one by one.
    """
    if trial.plan.case.expect is None:
        stated, gap = trial.mean(coverage).least, trial.mean(holds(*ends, trial.truth) - coverage)
        real = Estimate(stated + gap.least, stated + gap.most, gap.error)
        yield trial.check("coverage of the intervals", stated, real, trial.tolerance, "coverage")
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
        name = "coverage of the posteriors"
        yield trial.check(name, stated.mean(), real, trial.tolerance, "coverage")


def _acc(trial, size):
    target = {"length": trial.plan.asked["length"]}
    ends, _, coverage = trial.intervals(**target)
    return trial.mean(coverage), [*_calibration(trial, ends, coverage, target)]


def _alc(trial, size):
    target = {"coverage": trial.plan.asked["coverage"]}
    ends, length, coverage = trial.intervals(**target)
    lowest = Estimate(coverage.min(), coverage.min(), 0)
    return trial.mean(length), [
        Check("least coverage", target["coverage"], lowest, -trial.tolerance, np.inf),
        *_calibration(trial, ends, coverage, target),
    ]


def _assurance(trial, size):
    target = {"length": trial.plan.asked["length"]}
    ends, _, coverage = trial.intervals(**target)
    real = trial.chance(coverage, trial.plan.asked["coverage"])
    return real, [*_calibration(trial, ends, coverage, target)]


def _decision(trial, size):
    sign = 1 if size.side == "below" else -1
    if size.n is None:
        return _best_power(trial, sign), []
    threshold, confidence, basis = map(trial.plan.asked.get, ("threshold", "confidence", "basis"))

    def sureness(x):
        """Each basis's figure for the cutoff x, as a check that it is just the confidence."""
        right = np.mean(sign * trial.on_threshold > sign * x)
        error = (right * (1 - right) / SURVEYS) ** 0.5 + 1 / SURVEYS
        real = {"error_rate": Estimate(right, right, error), "posterior": None}
        if basis != "error_rate" or x == size.cutoff:
            real["posterior"] = trial.posterior_chance(
                x, lambda p: sign * (threshold - p) > 1e-12, SURVEYS // 2
            )
        return {
            name: trial.check(f"confidence by {name} at {x}", confidence, each, 0.001, "coverage")
            for name, each in real.items()
            if each
        }

    needed = ["error_rate", "posterior"] if basis == "both" else [basis]
    stated, checks = {"error_rate": 1 - size.error_rate, "posterior": size.probability}, []
    for name, check in sureness(size.cutoff).items():
        checks.append(check._replace(name=f"stated {check.name}", stated=stated[name]))
        if name in needed:
            checks.append(check._replace(above=np.inf))
    if 0 <= size.cutoff + sign <= trial.n:
        past = sureness(size.cutoff + sign)
        short = [past[name]._replace(below=-np.inf) for name in needed if name in past]
        if len(short) == len(needed):  # One basis that falls short is reason enough to stop.
            checks.append(min(short, key=lambda check: check.wrong))
    return trial.mean(sign * trial.x <= sign * size.cutoff), checks


def _best_power(trial, sign):
    """That of the most generous rule, whose cutoff is itself known only roughly."""
    threshold, confidence, basis = map(trial.plan.asked.get, ("threshold", "confidence", "basis"))
    surely = maybe = np.ones(trial.x.size, bool)
    if basis != "error_rate":
        # A population that is exactly on the threshold is not below it.
        under = threshold - 0.001 / (trial.plan.case.population or np.inf)
        (sure,) = trial.analysed(
            lambda after: [after.cdf(under) if sign > 0 else after.sf(threshold)]
        )
        surely, maybe = sure >= confidence + trial.tolerance, sure >= confidence - trial.tolerance
    if basis != "posterior":
        wrong = np.searchsorted(np.sort(sign * trial.on_threshold), sign * trial.x, "right")
        doubt = STANDARD_ERRORS * (confidence * (1 - confidence) / SURVEYS) ** 0.5
        surely = surely & (wrong / SURVEYS <= 1 - confidence - doubt)
        maybe = maybe & (wrong / SURVEYS <= 1 - confidence + doubt)
    return trial.mean(surely, maybe)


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
