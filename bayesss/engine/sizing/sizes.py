"""Sample sizes and their limits, for any criterion."""

from dataclasses import replace

import numpy as np

from bayesss.engine.accuracy import LIMIT
from bayesss.engine.numerics.arrays import Bools, Floats, quiet
from bayesss.engine.sizing.criterion import Criterion, Obstacle, SampleSize, Verdicts
from bayesss.engine.sizing.experiment import Experiment
from bayesss.engine.sizing.search import Probe, Search, find_sizes
from bayesss.engine.sizing.surveys import Surveys

# So many tests that sampling error is lost beside the test's own uncertainty.
_ENDLESS = 1e10
# The jump in a margin when an outcome's interval leaves the tail that constant loss parked it in.
_PARKING_RIPPLE = 0.04
# Sizes this close, relatively, are not told apart: by whether the test is perfect and the criterion
# a sawtooth. Each is a fifth of the promised tolerance at most.
_SIZE_RESOLUTION = {
    (True, True): 0.0,
    (True, False): 2e-5,
    (False, True): 5e-5,
    (False, False): 3e-4,
}


@quiet
def limits(experiment: Experiment, surveys: Surveys, criterion: Criterion) -> Verdicts:
    """The criterion at a census, or as n grows without bound."""
    design, ones = experiment.design, np.ones(surveys.n.size)
    if design.population:
        return criterion.judge(experiment, surveys.varied(n=design.largest_size))
    if criterion.ideal is not None and not experiment.model.test.assay.uncertain:
        return Verdicts(criterion.ideal * ones, ones > 0, ones, ones)
    endless = surveys.varied(n=_ENDLESS * min(design.effect, 3))  # More would lose digits.
    return criterion.judge(replace(experiment, effort=LIMIT), endless)


@quiet
def sample_sizes(
    experiment: Experiment, surveys: Surveys, criterion: Criterion
) -> list[SampleSize]:
    """For each survey, the smallest n from which on the goal stays met."""
    design, limit = experiment.design, limits(experiment, surveys, criterion)
    step, largest = design.cluster_size, design.largest_size
    hopeful = np.flatnonzero(limit.met | _limit_misleads(experiment, surveys, criterion, limit))

    def probe(searches: list[int], sizes: list[int]) -> list[Probe]:
        asked = surveys.pick(hopeful[searches])._replace(n=np.array(sizes) * float(step))
        return list(
            map(Probe, sizes, *(each.tolist() for each in criterion.judge(experiment, asked)))
        )

    independent = criterion.guess(experiment, surveys)
    guesses = np.clip(independent * design.effect / (1 + independent * experiment.step), 3, largest)
    resolution = _SIZE_RESOLUTION[experiment.model.test.perfect, criterion.sawtooth]
    ripples = _ripple(experiment, surveys, criterion)
    searches = [Search(guesses[i] / step, largest // step, resolution, ripples[i]) for i in hopeful]
    last_probes = dict(zip(hopeful.tolist(), find_sizes(searches, probe), strict=True))

    def answer(index: int, best: float) -> SampleSize:
        hopeless: Obstacle = "population" if design.population else "limit"
        if (last := last_probes.get(index)) is None:
            size = SampleSize(None, best, best, hopeless)
        elif last.met:
            size = SampleSize(last.size * step, last.value, best, None)
        else:
            size = SampleSize(None, last.value, best, "maximum")
        return criterion.answer(size, experiment, surveys.pick(np.array([index])))

    return [answer(index, best) for index, best in enumerate(limit.value.tolist())]


def _limit_misleads(
    experiment: Experiment, surveys: Surveys, criterion: Criterion, limit: Verdicts
) -> Bools:
    """Whether a goal that `_ENDLESS` tests miss may be met all the same."""
    if limit.met.all() or experiment.population:
        return np.zeros_like(limit.met)
    test, roughly = experiment.model.test, replace(experiment, effort=LIMIT)
    # A criterion can fall again beyond the allowed sizes, as a posterior's edge turns sharp.
    misleads = criterion.judge(roughly, surveys.varied(n=experiment.design.largest_size)).met
    if test.assay.sensitivity.width or (test.assay.uncertain and test.pool_size == 1):
        return misleads
    # A known test resolves any difference in the end. With a known sensitivity, nearly
    # all-positive pools go on revealing p, but ever more slowly.
    sooner = criterion.judge(roughly, surveys.varied(n=_ENDLESS / 100))
    return misleads | ~np.isclose(sooner.value, limit.value, rtol=0.01)


def _ripple(experiment: Experiment, surveys: Surveys, criterion: Criterion) -> Floats:
    """Intervals jump with n when they end on whole counts, or leave a tail they were parked in."""
    parked = _PARKING_RIPPLE * (surveys.log_ratio != 0) * (experiment.power == 0)
    # One count more or less moves the margin by about 2 / counts. Allow for three.
    return np.maximum(parked, min(0.2, 6 * experiment.step / criterion.resolution))
