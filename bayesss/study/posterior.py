"""What is known of the prevalence after a survey."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from bayesss.engine import accuracy as efforts
from bayesss.engine.numerics.arrays import Floats, Ints, quiet
from bayesss.engine.posterior.continuous import Choices, Posteriors
from bayesss.engine.sizing.criteria import Criteria
from bayesss.engine.sizing.experiment import Outcomes
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs import ranges
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import InputError, check_kind
from bayesss.study.results import Interval, Numbers, shaped

# An interval that misses less than this is placed by tails that need tabulating.
_LOG_FAR = -45


class Posterior:
    """Made by `Study.posterior`. Every argument broadcasts with its n and x.

    >>> from bayesss import Beta, Study
    >>> posterior = Study(prior=Beta(9, 9)).posterior(n=0, x=0)
    >>> interval = posterior.interval(length=0.05)
    >>> round(interval.lower, 3), round(interval.upper, 3), round(interval.coverage, 3)
    (0.475, 0.525, 0.166)
    """

    def __init__(self, criteria: Criteria, loss: Loss, surveys: Surveys, x: Floats) -> None:
        self._criteria, self._loss, self._shape = criteria, loss, x.shape
        accuracy = efforts.for_one_posterior(criteria.experiment.model)
        self._outcomes = Outcomes(criteria.experiment, surveys, x.ravel(), accuracy)

    @quiet
    def pdf(self, p: ArrayLike) -> Numbers:
        shape, rows, at = self._aligned(ranges.ANY_NUMBER.check_all("p", p))
        return shaped(self._posteriors.density(rows, at), shape)

    @quiet
    def cdf(self, p: ArrayLike) -> Numbers:
        shape, rows, at = self._aligned(ranges.ANY_NUMBER.check_all("p", p))
        return shaped(self._posteriors.cdf(rows, at), shape)

    @quiet
    def sf(self, p: ArrayLike) -> Numbers:
        """The probability that the prevalence exceeds p."""
        shape, rows, at = self._aligned(ranges.ANY_NUMBER.check_all("p", p))
        log_above = self._posteriors.log_tails(rows, 0, np.array((at, at)))[1]
        return shaped(np.exp(np.minimum(log_above, 0)), shape)

    @quiet
    def ppf(self, probability: ArrayLike) -> Numbers:
        shape, rows, level = self._aligned(ranges.PROPORTION.check_all("probability", probability))
        # A quantile is the best point under linear loss.
        log_odds = np.clip(np.log(level) - np.log1p(-level), -40, 40)
        found = self._posteriors.place(Choices(rows, 1, log_odds), np.zeros_like(level))[0]
        experiment = self._criteria.experiment
        if not experiment.population:
            prior = experiment.model.prior
            found = np.select([level == 0, level == 1], [prior.low, prior.high], found)
        return shaped(found, shape)

    @quiet
    def mean(self) -> Numbers:
        return shaped(self._posteriors.mean(self._rows), self._shape)

    @quiet
    def std(self) -> Numbers:
        mean = self._posteriors.mean(self._rows)
        halves = np.exp(self._posteriors.log_tails(self._rows, 2, np.array((mean, mean))))
        return shaped(np.sqrt(halves.sum(axis=0)), self._shape)

    @quiet
    def estimate(self, *, epsilon: float | None = None) -> Numbers:
        """The point with the least expected loss.

        Linear loss gives the ratio / (1 + ratio) quantile and quadratic loss that expectile.
        Constant loss gives the centre of the optimal interval of length 2 `epsilon`. Without
        `epsilon` that is the mode at ratio 1. At other ratios so short an interval would sit in
        a far tail, so the centre of the optimal 95% interval is taken.
        """
        if self._loss.power:
            choices = self._choices(self._rows, self._loss)
            return shaped(
                self._posteriors.place(choices, np.zeros(self._rows.size))[0], self._shape
            )
        if epsilon is not None:
            around = self.interval(length=2 * ranges.EPSILON.check("epsilon", epsilon))
        elif self._loss.ratio != 1:
            around = self.interval(coverage=0.95)
        else:
            return shaped(self._mode(), self._shape)
        return (around.lower + around.upper) / 2

    @quiet
    def interval(
        self,
        *,
        length: ArrayLike | None = None,
        coverage: ArrayLike | None = None,
        loss: Loss | None = None,
    ) -> Interval:
        """The interval of that `length` with the least expected loss, or the shortest such
        interval that has that `coverage`. `loss` replaces the study's."""
        loss = self._loss if loss is None else loss
        check_kind("loss", loss, Loss)
        check_one_of(length, coverage)
        posteriors = self._posteriors
        if length is not None:
            shape, rows, lengths = self._aligned(ranges.LENGTH.check_all("length", length))
        else:
            shape, rows, goal = self._aligned(ranges.COVERAGE.check_all("coverage", coverage))
            lengths = posteriors.shortest(self._choices(rows, loss), goal)
        found = posteriors.place(self._choices(rows, loss), lengths)
        if length is not None and ((found[2] < _LOG_FAR) & (found[2] > -np.inf)).any():
            posteriors = self._with_far_tails
            found = posteriors.place(self._choices(rows, loss), lengths)
        if self._criteria.experiment.population:
            lengths = found[1] - found[0]
        expected = _expected_loss(posteriors, rows, loss, found[:2])
        columns = found[0], found[1], lengths, -np.expm1(found[2]) + 0.0, expected
        return Interval(*(shaped(column, shape) for column in columns))

    @quiet
    def expected_loss(self, lower: ArrayLike, upper: ArrayLike) -> Numbers:
        """Of any interval, under the study's loss."""
        check = ranges.PROPORTION.check_all
        shape, rows, *ends = self._aligned(check("lower", lower), check("upper", upper))
        if (ends[0] > ends[1]).any():
            raise InputError("lower", "lower must not be above upper.")
        return shaped(_expected_loss(self._posteriors, rows, self._loss, np.array(ends)), shape)

    @quiet
    def surprise(self) -> Numbers:
        """The prior chance of a result at least this far out, on its own side."""
        surveys, x = self._outcomes.surveys, self._outcomes.x
        twice = surveys.pick(np.tile(np.arange(x.size), 2))
        criteria = replace(self._criteria, effort=efforts.SURPRISE)
        at_most, fewer = criteria.at_most(twice, np.append(x, x - 1))[0].reshape(2, -1)
        return shaped(np.minimum(at_most, 1 - fewer), self._shape)

    @property
    def _posteriors(self) -> Posteriors:
        return self._outcomes.analysis[0]

    @property
    def _rows(self) -> Ints:
        return self._outcomes.analysis[1]

    @cached_property
    def _with_far_tails(self) -> Posteriors:
        return replace(self._outcomes, accuracy=efforts.FAR_TAILS).analysis[0]

    def _mode(self) -> Floats:
        prior = self._criteria.experiment.model.prior
        length = 1e-3 * np.ravel(self.std())
        lower, upper, _ = self._posteriors.place(self._choices(self._rows, self._loss), length)
        on_bound = [lower <= prior.low, upper >= prior.high - 1e-6 * length]
        return np.select(on_bound, [lower, upper], (lower + upper) / 2)

    @staticmethod
    def _choices(rows: Ints, loss: Loss) -> Choices:
        return Choices(rows, loss.power, np.full(rows.size, np.log(loss.ratio)))

    def _aligned(self, *arguments: Floats) -> tuple[Numbers, ...]:
        """The broadcast shape, followed by the rows and the arguments, all flattened."""
        columns = np.broadcast_arrays(self._rows.reshape(self._shape), *arguments)
        return columns[0].shape, *(column.ravel() for column in columns)


def check_one_of(length: object, coverage: object) -> None:
    if (length is None) == (coverage is None):
        raise InputError("length", "Give either length or coverage: one of them, not both.")


def _expected_loss(posteriors: Posteriors, rows: Ints, loss: Loss, ends: Floats) -> Floats:
    below, above = np.exp(posteriors.log_tails(rows, loss.power, ends))
    return below + loss.ratio * above
