"""Sample sizes and their limits."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np
from scipy import special

from bayesss.engine import accuracy as efforts
from bayesss.engine.numerics.arrays import Bools, Floats, clip, quiet
from bayesss.engine.sizing.criteria import Criteria, Verdicts
from bayesss.engine.sizing.search import Probe, Search, find_sizes
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Decision, Target

Obstacle = Literal["limit", "maximum", "population"]

# So many tests that sampling error is lost beside the test's own uncertainty.
ENDLESS = 1e10


class Found(NamedTuple):
    n: int | None
    achieved: float
    limit: float
    obstacle: Obstacle | None


@quiet
def limits(criteria: Criteria, surveys: Surveys, goal: Target | Decision) -> Verdicts:
    """The criterion at a census, or as n grows without bound."""
    experiment = criteria.experiment
    population = experiment.design.population
    if population:
        return criteria.judge(surveys.varied(n=experiment.design.largest_size), goal)
    if isinstance(goal, Target) and not experiment.model.assay.uncertain:
        ones = np.ones(surveys.n.size)
        return Verdicts(ones * (goal.criterion != "alc"), ones > 0, ones, ones)
    n = ENDLESS * min(experiment.design.effect, 3)
    return replace(criteria, effort=efforts.LIMIT).judge(surveys.varied(n=n), goal)


@quiet
def sample_sizes(criteria: Criteria, surveys: Surveys, goal: Target | Decision) -> list[Found]:
    """For each survey, the smallest n from which on the goal stays met."""
    design = criteria.experiment.design
    step, largest = design.cluster_size, design.largest_size
    limit = limits(criteria, surveys, goal)
    within_reach = limit.met | _still_rising(criteria, surveys, goal, limit)
    hopeful = np.flatnonzero(within_reach)

    def probe(searches: list[int], sizes: list[int]) -> list[Probe]:
        asked = surveys.pick(hopeful[searches])._replace(n=np.array(sizes) * float(step))
        columns = (column.tolist() for column in criteria.judge(asked, goal))
        return list(map(Probe, sizes, *columns))

    guesses = clip(_guess(criteria, surveys, goal), 3, largest) / step
    ripples = _ripple(criteria, surveys, goal)
    resolution = _resolution(criteria, goal)
    searches = [Search(guesses[i], largest // step, resolution, ripples[i]) for i in hopeful]
    last_probes = iter(find_sizes(searches, probe))
    results = []
    for best, reachable in zip(limit.value.tolist(), within_reach, strict=True):
        if not reachable:
            results.append(Found(None, best, best, "population" if design.population else "limit"))
        elif (last := next(last_probes)).met:
            results.append(Found(last.size * step, last.value, best, None))
        else:
            results.append(Found(None, last.value, best, "maximum"))
    return results


def _still_rising(
    criteria: Criteria, surveys: Surveys, goal: Target | Decision, limit: Verdicts
) -> Bools:
    """Whether even `ENDLESS` tests fall short of the true limit.

    A known test resolves any difference in the end. With a known sensitivity,
    nearly all-positive pools go on revealing p, but ever more slowly.
    """
    model = criteria.experiment.model
    levels_off = model.assay.sensitivity.width or (model.assay.uncertain and model.pool_size == 1)
    if limit.met.all() or levels_off or criteria.experiment.population:
        return np.zeros_like(limit.met)
    sooner = replace(criteria, effort=efforts.LIMIT).judge(surveys.varied(n=ENDLESS / 100), goal)
    return ~np.isclose(sooner.value, limit.value, rtol=0.01)


def _guess(criteria: Criteria, surveys: Surveys, goal: Target | Decision) -> Floats:
    """The normal approximation, with no credit for the prior."""
    experiment = criteria.experiment
    model, design = experiment.model, experiment.design
    q, strength = experiment.forecaster.moments(surveys)
    if isinstance(goal, Decision):
        on_threshold = model.assay.chances(*model.status_at(np.array(goal.threshold)))[0]
        noise = special.ndtri(goal.confidence) * np.sqrt(on_threshold * (1 - on_threshold))
        noise = noise + special.ndtri(goal.power) * np.sqrt(q * (1 - q))
        n = (noise / (q - on_threshold + 1e-30)) ** 2
    else:
        variance = q * (1 - q) * strength / (strength + 1)
        if goal.criterion == "assurance":
            variance = np.full_like(q, 0.25) if goal.probability == 1 else 1.3 * variance
        free = clip((model.assay.sensitivity.mean() - q) / model.assay.youden, 0.05, 1)
        slope = model.assay.youden * model.pool_size * free ** (1 - 1 / model.pool_size)
        width = goal.length * slope
        n = (
            np.maximum(4 * special.ndtri((1 + goal.coverage) / 2) ** 2 * variance / width, 3)
            / width
        )
    return n * design.effect / (1 + n / (design.population or np.inf))


def _ripple(criteria: Criteria, surveys: Surveys, goal: Target | Decision) -> Floats:
    """Intervals jump with n when they end on whole counts, or leave a tail they were parked in."""
    experiment = criteria.experiment
    parked = 0.04 * (surveys.log_ratio != 0) * (experiment.power == 0)
    if not experiment.population:
        return parked
    width = goal.length if isinstance(goal, Target) else abs(goal.threshold - goal.assumed)
    counts = width * experiment.population.size
    # One count more or less moves the margin by about 2 / counts.
    return np.maximum(parked, min(0.2, 6 / counts))


def _resolution(criteria: Criteria, goal: Target | Decision) -> float:
    sawtooth = isinstance(goal, Decision) or goal.criterion == "assurance"
    if criteria.experiment.model.perfect:
        return 0.0 if sawtooth else 2e-5
    return 5e-5 if sawtooth else 3e-4
