"""A prevalence study: the public face of the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from bayesss.engine.accuracy import for_averages
from bayesss.engine.likelihood.assay import Assay
from bayesss.engine.numerics.arrays import Floats
from bayesss.engine.posterior.model import Model
from bayesss.engine.sizing import cutoff as decisions
from bayesss.engine.sizing import sizes
from bayesss.engine.sizing.criteria import Criteria
from bayesss.engine.sizing.experiment import Experiment
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs import ranges
from bayesss.inputs.beliefs import Belief, resolve
from bayesss.inputs.design import Design
from bayesss.inputs.distributions import Neutral, as_distribution
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import COVERAGE, LENGTH, InputError, check_kind
from bayesss.inputs.survey import Survey, check_positives
from bayesss.inputs.target import Criterion, Decision, Target
from bayesss.study.outcome_table import outcome_table, predictive
from bayesss.study.posterior import Posterior, check_one_of
from bayesss.study.results import Numbers, Performance, SampleSize, ThresholdSize, shaped

if TYPE_CHECKING:
    import pandas as pd

_NO_SURVEY = Survey(0, 0)


@dataclass(frozen=True)
class Study:
    """x of n tests are positive, each with the chance q = p Se + (1 - p)(1 - Sp).

    prior, sensitivity, specificity
        Independent beliefs about p, Se and Sp: each a distribution or a fixed number.
    loss
        What places the intervals. The default gives HPD intervals.
    design
        Clusters, pools, a finite population and dropout.
    expect
        A forecast: an old survey, a distribution or a prevalence. It says which outcomes to
        plan for, and does not enter their analysis.
    earlier
        An old survey with the same test, as evidence. It enters every posterior.

    The method is that of Stüger, and this is the paper's example:

    >>> from bayesss import Beta
    >>> study = Study(prior=Beta(2, 10), loss=Loss("quadratic", ratio=2))
    >>> study.sample_size("acc", length=0.1, coverage=0.95).n
    211
    """

    prior: Belief = Neutral()
    sensitivity: Belief = 1.0
    specificity: Belief = 1.0
    loss: Loss = Loss()
    design: Design = Design()
    expect: Survey | Belief | None = None
    earlier: Survey | None = None

    def __post_init__(self) -> None:
        check_kind("loss", self.loss, Loss)
        check_kind("design", self.design, Design)
        if isinstance(self.prior, Neutral):
            object.__setattr__(self, "prior", Neutral(b=self.design.pool_size))
        if self.earlier is not None:
            self._check_earlier([self.earlier])
        assay = self._criteria.experiment.model.assay
        ranges.check_informative(assay.sensitivity.mean(), assay.specificity.mean())

    def sample_size(
        self, criterion: Criterion, *, length: float, coverage: float, probability: float = 0.8
    ) -> SampleSize:
        """The smallest n from which on the criterion stays met.

        "acc": intervals of that `length` have that `coverage` on average.
        "alc": intervals of that `coverage` have at most that `length` on average.
        "assurance": with that `probability`, the interval of that `length` has that `coverage`.
        """
        target = Target(criterion, length, coverage, probability)
        return SampleSize(*sizes.sample_sizes(self._criteria, self._survey, target)[0])

    def sample_sizes(
        self,
        criterion: Criterion,
        *,
        length: float,
        coverage: float,
        probability: float = 0.8,
        ratios: ArrayLike | None = None,
        expect: Sequence[Survey] | None = None,
        earlier: Sequence[Survey] | None = None,
    ) -> list[SampleSize]:
        """`sample_size` for many loss ratios, forecasts or earlier surveys, solved together."""
        target = Target(criterion, length, coverage, probability)
        study = self if expect is None else replace(self, expect=None)
        columns = self._ratio_column(ratios)
        if expect is not None:
            columns |= self._old_counts("expect", expect)
        if earlier is not None:
            self._check_earlier(earlier)
            columns |= self._old_counts("earlier", earlier)
        found = sizes.sample_sizes(study._criteria, study._survey.varied(**columns), target)
        return [SampleSize(*each) for each in found]

    def limit(self, criterion: Criterion, *, length: float, coverage: float) -> float:
        """The criterion as n grows without bound, or at a census."""
        target = Target(criterion, length, coverage)
        return float(sizes.limits(self._criteria, self._survey, target).value[0])

    def average_coverage(
        self, n: ArrayLike, *, length: float, ratio: ArrayLike | None = None
    ) -> Numbers:
        """ACC, Σ m(x) coverage(x). `ratio` replaces the loss's, and broadcasts with n."""
        shape, surveys = self._sized(n, **self._ratio_column(ratio))
        return shaped(
            self._criteria.average_coverage(surveys, LENGTH.check("length", length)), shape
        )

    def average_length(
        self, n: ArrayLike, *, coverage: float, ratio: ArrayLike | None = None
    ) -> Numbers:
        """ALC, Σ m(x) length(x)."""
        shape, surveys = self._sized(n, **self._ratio_column(ratio))
        coverage = COVERAGE.check("coverage", coverage)
        return shaped(self._criteria.average_length(surveys, coverage), shape)

    def assurance(
        self, n: ArrayLike, *, length: float, coverage: float, ratio: ArrayLike | None = None
    ) -> Numbers:
        """The chance that the survey's interval of that `length` has at least that `coverage`."""
        shape, surveys = self._sized(n, **self._ratio_column(ratio))
        target = Target("assurance", length, coverage)
        return shaped(self._criteria.assurance(surveys, target.length, target.coverage)[0], shape)

    def positive_chance(self, prevalence: ArrayLike) -> Numbers:
        """The chance q of a positive test, at the mean sensitivity and specificity."""
        model, p = self._criteria.experiment.model, np.asarray(prevalence, dtype=float)
        with np.errstate(all="ignore"):
            return np.round(model.assay.chances(*model.status_at(p))[0], 20)[()]

    def implied_prevalence(self, share: ArrayLike) -> Numbers:
        """The inverse of `positive_chance`, within [0, 1]: Rogan and Gladen's estimate."""
        least, most = self.positive_chance([0, 1])
        per_test = np.clip((np.asarray(share) - least) / (most - least), 0, 1)
        return 1 - (1 - per_test) ** (1 / self.design.pool_size)

    def predictive(self, n: ArrayLike, x: ArrayLike) -> Numbers:
        """m(x), the chance of x positives in n tests."""
        surveys, positives = self._observed(n, x)
        return shaped(predictive(self._criteria, surveys, positives.ravel()), positives.shape)

    def outcomes(
        self, *, n: int, length: float, coverage: float, x: ArrayLike | None = None
    ) -> "pd.DataFrame":
        """A row for each outcome, or for those in `x`: the paper's Table 1.

        `coverage`, `lower` and `upper` describe the optimal interval of the given length.
        `length`, `lower_at_coverage` and `upper_at_coverage` describe that of the given coverage.
        """
        if x is None:
            x = np.arange(ranges.LISTED_SIZE.check("n", n) + 1)
        surveys, positives = self._observed(ranges.SIZE.check("n", n), x)
        target = Target("acc", length, coverage)
        return outcome_table(self._criteria, surveys, positives.ravel(), target)

    def posterior(self, *, n: ArrayLike, x: ArrayLike) -> Posterior:
        """The belief after x positives in n tests, taken under the study's design."""
        study = self if self.expect is None else replace(self, expect=None)
        return Posterior(study._criteria, self.loss, *study._observed(n, x))

    def performance(
        self,
        n: ArrayLike,
        prevalences: ArrayLike,
        *,
        length: float | None = None,
        coverage: float | None = None,
    ) -> Performance:
        """What intervals of that `length` or `coverage` deliver at each true prevalence."""
        check_one_of(length, coverage)
        shape, surveys = self._sized(n, truth=self._truth(prevalences))
        if coverage is None:
            length = LENGTH.check("length", length)
            lengths = np.full(surveys.n.size, length)
        else:
            coverage = COVERAGE.check("coverage", coverage)
            lengths = self._criteria.average_length(surveys, coverage)
        held = self._criteria.holds_truth(surveys, length, coverage)[0]
        return Performance(shaped(held, shape), shaped(lengths, shape))

    def threshold_size(
        self, threshold: float, *, assumed: float, confidence: float = 0.95, power: float = 0.8
    ) -> ThresholdSize:
        """The smallest n from which on a survey rightly concludes "below" or "above".

        It concludes once the posterior gives that side `confidence`, and must do so with
        probability `power` when the true prevalence is `assumed`.

        >>> size = Study().threshold_size(0.01, assumed=0)
        >>> size.n, size.cutoff
        (298, 0)
        """
        return self.threshold_sizes(threshold, assumed=assumed, confidence=confidence, power=power)[
            0
        ]

    def threshold_sizes(
        self,
        threshold: float,
        *,
        assumed: float,
        confidence: float = 0.95,
        power: float = 0.8,
        earlier: Sequence[Survey] | None = None,
    ) -> list[ThresholdSize]:
        """`threshold_size` for many earlier surveys, solved together."""
        decision = Decision(threshold, assumed, confidence, power)
        surveys = self._assuming(decision)
        if earlier is not None:
            self._check_earlier(earlier)
            surveys = surveys.varied(**self._old_counts("earlier", earlier))

        def cutoff(index: int, n: int | None) -> int | None:
            if n is None:
                return None
            survey = surveys.pick(np.array([index])).varied(n=n)
            return decisions.cutoff(self._criteria, survey, decision)

        return [
            ThresholdSize(*found, cutoff(index, found.n), decision.side)
            for index, found in enumerate(sizes.sample_sizes(self._criteria, surveys, decision))
        ]

    def threshold_limit(
        self, threshold: float, *, assumed: float, confidence: float = 0.95
    ) -> float:
        """The power as n grows without bound, or at a census."""
        decision = Decision(threshold, assumed, confidence)
        return float(sizes.limits(self._criteria, self._assuming(decision), decision).value[0])

    def threshold_power(
        self,
        n: ArrayLike,
        threshold: float,
        *,
        assumed: float,
        confidence: float = 0.95,
        prevalence: ArrayLike | None = None,
    ) -> Numbers:
        """The chance of concluding the side of `assumed`, at that or another true `prevalence`."""
        decision = Decision(threshold, assumed, confidence)
        if prevalence is None:
            prevalence = decisions.assumed_share(decision, self.design.population)
        shape, surveys = self._sized(n, truth=self._truth(prevalence))
        return shaped(self._criteria.power(surveys, decision)[0], shape)

    @cached_property
    def _criteria(self) -> Criteria:
        assay = Assay(
            as_distribution("sensitivity", resolve(self.sensitivity)),
            as_distribution("specificity", resolve(self.specificity)),
        )
        model = Model(as_distribution("prior", resolve(self.prior)), assay, self.design.pool_size)
        belief = None
        if self.expect is not None and not isinstance(self.expect, Survey):
            belief = as_distribution("expect", resolve(self.expect))
        effort = for_averages(model, self.design.population)
        return Criteria(Experiment(model, self.design, self.loss.power, belief), effort)

    @cached_property
    def _survey(self) -> Surveys:
        """The study's own survey, still without a size."""
        expected = self.expect if isinstance(self.expect, Survey) else _NO_SURVEY
        return Surveys(
            n=np.zeros(1),
            log_ratio=np.log([self.loss.ratio]),
            truth=np.full(1, np.nan),
            **self._old_counts("earlier", [self.earlier or _NO_SURVEY]),
            **self._old_counts("expect", [expected]),
        )

    def _assuming(self, decision: Decision) -> Surveys:
        return self._survey.varied(truth=decisions.assumed_share(decision, self.design.population))

    def _old_counts(self, name: str, surveys: Sequence[Survey]) -> dict[str, Floats]:
        for survey in surveys:
            check_kind(name, survey, Survey)
        n, x, weight = np.reshape([(each.n, each.x, each.weight) for each in surveys], (-1, 3)).T
        worth = weight / self._criteria.experiment.effect(n)
        return {f"{name}_positives": worth * x, f"{name}_negatives": worth * (n - x)}

    def _check_earlier(self, surveys: Sequence[Survey]) -> None:
        for survey in surveys:
            check_kind("earlier", survey, Survey)
        if self.design.population:
            raise InputError(
                "earlier",
                "An earlier survey cannot count as evidence in a finite population: it is not "
                "known which subjects both rounds share. Use it as a forecast instead.",
            )

    @staticmethod
    def _ratio_column(ratio: ArrayLike | None) -> dict[str, Floats]:
        return (
            {} if ratio is None else {"log_ratio": np.log(ranges.RATIO.check_all("ratio", ratio))}
        )

    def _truth(self, prevalence: ArrayLike) -> Floats:
        shares, population = (
            ranges.PROPORTION.check_all("prevalence", prevalence),
            self.design.population,
        )
        return np.rint(shares * population) / population if population else shares

    def _sized(self, n: ArrayLike, **columns: Floats) -> tuple[tuple[int, ...], Surveys]:
        tests = self.design.sizes.check_all("n", n)
        shape = np.broadcast_shapes(tests.shape, *(column.shape for column in columns.values()))
        return shape, self._survey.varied(n=tests, **columns)

    def _observed(self, n: ArrayLike, x: ArrayLike) -> tuple[Surveys, Floats]:
        tests, positives = self.design.sizes.check_all("n", n), ranges.SIZE.check_all("x", x)
        check_positives(tests, positives)
        tests, positives = np.broadcast_arrays(tests, positives)
        return self._survey.varied(n=tests), positives
