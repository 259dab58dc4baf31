"""What is known of the prevalence after a survey."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from bayesss.engine.accuracy import ONE_POSTERIOR, SURPRISE
from bayesss.engine.numerics.arrays import Floats, Ints, quiet
from bayesss.engine.posterior.protocols import Choices, Posteriors
from bayesss.engine.sizing.experiment import Experiment, Outcomes
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs import ranges
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import InputError, check_kind
from bayesss.study.results import Interval, Numbers, shaped

# An interval that misses less than exp(-45) is placed by tails that need tabulating.
_LOG_FAR = -45


class Posterior:
    """The distribution of the prevalence given a result, made by `Study.posterior`.

    Every argument broadcasts with its n and x. `pdf`, `cdf`, `sf`, `ppf`, `mean` and `std` are as
    in `scipy.stats`.

    Examples
    --------
    >>> from bayesss import Beta, Study
    >>> posterior = Study(prior=Beta(9, 9)).posterior(n=0, x=0)
    >>> posterior.interval(length=0.05)
    Interval(lower=0.475, upper=0.525, length=0.05, coverage=0.1658, expected_loss=0.8342)
    """

    def __init__(self, experiment: Experiment, loss: Loss, surveys: Surveys, x: Floats) -> None:
        self._experiment, self._loss, self._shape = experiment, loss, x.shape
        accuracy = ONE_POSTERIOR.under(experiment.model.prior)
        self._outcomes = Outcomes(experiment, surveys, x.ravel(), accuracy)

    def __repr__(self) -> str:
        with np.printoptions(precision=4):
            return f"Posterior(mean={np.array(self.mean())}, std={np.array(self.std())})"

    @quiet
    def pdf(self, p: ArrayLike) -> Numbers:
        """The density at the prevalence `p`."""
        shape, rows, at = self._aligned(ranges.ANY_NUMBER.check_all("p", p))
        return shaped(self._posteriors.density(rows, at), shape)

    @quiet
    def cdf(self, p: ArrayLike) -> Numbers:
        """The probability that the prevalence is at most `p`."""
        shape, rows, at = self._aligned(ranges.ANY_NUMBER.check_all("p", p))
        below, above = np.exp(self._posteriors.log_tails(rows, 0, at, at))
        # The lower tail is the more precise where it is small, but leaves out a count at p.
        return shaped(
            np.where((above < 0.5) | (self._experiment.step > 0), 1 - above, below), shape
        )

    @quiet
    def sf(self, p: ArrayLike) -> Numbers:
        """The probability that the prevalence exceeds `p`."""
        shape, rows, at = self._aligned(ranges.ANY_NUMBER.check_all("p", p))
        return shaped(
            np.exp(np.minimum(self._posteriors.log_tails(rows, 0, at, at).above, 0)), shape
        )

    @quiet
    def ppf(self, probability: ArrayLike) -> Numbers:
        """The quantile at that `probability`."""
        shape, rows, level = self._aligned(ranges.PROPORTION.check_all("probability", probability))
        # A quantile is the best point under linear loss.
        choices = Choices(rows, 1, np.clip(np.log(level) - np.log1p(-level), -40, 40))
        found = self._posteriors.optimal_intervals(choices, np.zeros_like(level)).lower
        if not self._experiment.population:
            prior = self._experiment.model.prior
            found = np.select([level == 0, level == 1], [prior.low, prior.high], found)
        return shaped(found, shape)

    @quiet
    def mean(self) -> Numbers:
        """The expected prevalence."""
        return shaped(self._posteriors.mean(self._rows), self._shape)

    @quiet
    def std(self) -> Numbers:
        """The standard deviation."""
        mean = self._posteriors.mean(self._rows)
        halves = np.exp(self._posteriors.log_tails(self._rows, 2, mean, mean))
        return shaped(np.sqrt(halves.sum(axis=0)), self._shape)

    @quiet
    def estimate(self, *, epsilon: float | None = None) -> Numbers:
        """The point with the least expected loss (Stüger, section 3).

        Linear loss gives the ratio / (1 + ratio) quantile, and quadratic loss that expectile.

        Parameters
        ----------
        epsilon : float, optional
            Constant loss gives the centre of the optimal interval of length 2 `epsilon`. Without
            it, that is the mode at ratio 1. At other ratios so short an interval would sit in a
            far tail, so the centre of the optimal 95% interval is taken.
        """
        if self._loss.power:
            choices, no_length = _choices(self._rows, self._loss), np.zeros(self._rows.size)
            return shaped(self._posteriors.optimal_intervals(choices, no_length).lower, self._shape)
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
        """The loss-optimal credible interval (Stüger, section 3).

        Parameters
        ----------
        length : array_like, optional
            Gives the interval of this full width that has the least expected loss.
        coverage : array_like, optional
            In place of `length`: gives the shortest such interval that holds this probability.
        loss : Loss, optional
            Replaces the study's. `Loss()` gives the highest posterior density interval.
        """
        loss, posteriors = self._loss if loss is None else loss, self._posteriors
        check_kind("loss", loss, Loss)
        check_one_of(length, coverage)
        if length is not None:
            shape, rows, lengths = self._aligned(ranges.LENGTH.check_all("length", length))
        else:
            shape, rows, goal = self._aligned(ranges.COVERAGE.check_all("coverage", coverage))
            lengths = posteriors.shortest_lengths(_choices(rows, loss), goal)
        found = posteriors.optimal_intervals(_choices(rows, loss), lengths)
        if length is not None and (np.isfinite(found.log_miss) & (found.log_miss < _LOG_FAR)).any():
            posteriors = self._with_far_tails
            found = posteriors.optimal_intervals(_choices(rows, loss), lengths)
        if self._experiment.population:
            lengths = found.upper - found.lower
        expected = _expected_loss(posteriors, rows, loss, found.lower, found.upper)
        columns = found.lower, found.upper, lengths, found.coverage, expected
        return Interval(*(shaped(column, shape) for column in columns))

    @quiet
    def expected_loss(self, lower: ArrayLike, upper: ArrayLike) -> Numbers:
        """Of any interval from `lower` to `upper`, under the study's loss."""
        check = ranges.PROPORTION.check_all
        shape, rows, start, end = self._aligned(check("lower", lower), check("upper", upper))
        if (start > end).any():
            raise InputError("lower", "lower must not be above upper.")
        return shaped(_expected_loss(self._posteriors, rows, self._loss, start, end), shape)

    @quiet
    def surprise(self) -> Numbers:
        """The prior chance of a result at least this far out, on its own side."""
        x = self._outcomes.x
        twice = self._outcomes.surveys.pick(np.tile(np.arange(x.size), 2))
        rough = replace(self._experiment, effort=SURPRISE)
        at_most, fewer = rough.at_most(twice, np.append(x, x - 1)).reshape(2, -1)
        return shaped(np.minimum(at_most, 1 - fewer), self._shape)

    @property
    def _posteriors(self) -> Posteriors:
        return self._outcomes.posteriors

    @property
    def _rows(self) -> Ints:
        return self._outcomes.rows

    @cached_property
    def _with_far_tails(self) -> Posteriors:
        return replace(self._outcomes, accuracy=replace(ONE_POSTERIOR, depth=np.inf)).posteriors

    def _mode(self) -> Floats:
        prior, length = self._experiment.model.prior, 1e-3 * np.ravel(self.std())
        lower, upper, _ = self._posteriors.optimal_intervals(_choices(self._rows, Loss()), length)
        on_bound = [lower <= prior.low, upper >= prior.high - 1e-6 * length]
        return np.select(on_bound, [lower, upper], (lower + upper) / 2)

    def _aligned(self, *arguments: Floats) -> tuple[Numbers, ...]:
        """The broadcast shape, followed by the rows and the arguments, all flattened."""
        rows, *columns = np.broadcast_arrays(self._rows.reshape(self._shape), *arguments)
        return rows.shape, rows.ravel(), *(column.ravel() for column in columns)


def check_one_of(length: object, coverage: object) -> None:
    if (length is None) == (coverage is None):
        raise InputError("length", "Give either length or coverage: one of them, not both.")


def _choices(rows: Ints, loss: Loss) -> Choices:
    return Choices(rows, loss.power, np.full(rows.size, np.log(loss.ratio)))


def _expected_loss(
    posteriors: Posteriors, rows: Ints, loss: Loss, lower: Floats, upper: Floats
) -> Floats:
    below, above = np.exp(posteriors.log_tails(rows, loss.power, lower, upper))
    return below + loss.ratio * above
