"""A prevalence study: the public face of the engine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from bayesss.engine.accuracy import for_averages
from bayesss.engine.likelihood.assay import Assay
from bayesss.engine.likelihood.herds import herd_test, mean_accuracy
from bayesss.engine.likelihood.pools import PooledTest
from bayesss.engine.numerics.arrays import Floats, Ints, quiet
from bayesss.engine.posterior.model import Model
from bayesss.engine.sizing import sizes
from bayesss.engine.sizing.criterion import Criterion
from bayesss.engine.sizing.experiment import Experiment, Outcomes
from bayesss.engine.sizing.precision import (
    Assurance,
    AverageCoverage,
    AverageLength,
    precision_criterion,
)
from bayesss.engine.sizing.surveys import Surveys
from bayesss.engine.sizing.threshold import Power
from bayesss.inputs import ranges, target
from bayesss.inputs.beliefs import Belief, resolve
from bayesss.inputs.design import Design, Herds
from bayesss.inputs.distributions import Distribution, Neutral, as_distribution
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import LENGTH, InputError, check_kind
from bayesss.inputs.survey import Survey, check_positives
from bayesss.inputs.target import Decision, Target
from bayesss.study.outcome_table import outcome_table, predictive
from bayesss.study.posterior import Posterior, check_one_of
from bayesss.study.results import (
    HerdAccuracy,
    Numbers,
    Performance,
    SampleSize,
    ThresholdSize,
    shaped,
)

if TYPE_CHECKING:
    import pandas as pd

_NO_SURVEY = Survey(0, 0)
# Herd sensitivity + herd specificity - 1. Below this no allowed size would learn anything.
_LEAST_HERD_YOUDEN = 1e-6


@dataclass(frozen=True)
class Study:
    """x of n tests are positive, each with the chance q = p Se + (1 - p)(1 - Sp).

    In all methods a `length` is an interval's full width, and `n`, `x`, `ratio` and prevalences
    may be arrays, which broadcast. A `ratio` replaces that of the loss.

    Parameters
    ----------
    prior, sensitivity, specificity : float, Beta, Uniform or Pert
        Independent beliefs about p, Se and Sp. The default prior is flat on the observed scale.
    loss : Loss
        What places the intervals. The default gives highest posterior density intervals.
    design : Design
        Clusters, pools, herds, a finite population and dropout.
    expect : Survey, float or distribution, optional
        A forecast. It says which outcomes to plan for, and does not enter their analysis.
    earlier : Survey, optional
        An old survey with the same test, as evidence. It enters every posterior.

    References
    ----------
    H. P. Stüger, Asymmetric Loss Functions and Sample Size Determination: A Bayesian Approach.

    Examples
    --------
    >>> from bayesss import Beta
    >>> study = Study(prior=Beta(2, 10), loss=Loss("quadratic", ratio=2))
    >>> study.sample_size("acc", length=0.1, coverage=0.95)
    SampleSize(n=211, achieved=0.9501, limit=1, obstacle=None)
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
        ranges.check_informative(self._assay.sensitivity.mean(), self._assay.specificity.mean())
        if self._experiment.model.test.assay.youden < _LEAST_HERD_YOUDEN and self.design.herds:
            raise InputError(
                "herds",
                "Free herds would test positive as often as infected ones. If nearly all do, raise "
                "reactors or test fewer animals in each. If hardly any does, do the opposite.",
            )
        if self.earlier is not None:
            self._old_counts("earlier", [self.earlier])

    def sample_size(
        self,
        criterion: target.Criterion,
        *,
        length: float,
        coverage: float,
        probability: float = 0.8,
    ) -> SampleSize:
        """The smallest n from which on a criterion of precision stays met.

        Parameters
        ----------
        criterion : {"acc", "alc", "assurance"}
            Intervals of that `length` have that `coverage` on average; those of that `coverage`
            have at most that `length` on average; or the interval reaches both with `probability`.
        length, coverage, probability : float
            A `probability` of 1 asks for both even under the worst outcome.
        """
        (size,) = self.solve(precision_criterion(Target(criterion, length, coverage, probability)))
        return size

    def sample_sizes(
        self,
        criterion: target.Criterion,
        *,
        length: float,
        coverage: float,
        probability: float = 0.8,
        ratios: ArrayLike | None = None,
        expect: Sequence[Survey] | None = None,
        earlier: Sequence[Survey] | None = None,
    ) -> list[SampleSize]:
        """`sample_size` for many loss `ratios`, forecasts or earlier surveys, solved together."""
        asked = precision_criterion(Target(criterion, length, coverage, probability))
        return self.solve(asked, ratios=ratios, expect=expect, earlier=earlier)

    def limit(self, criterion: target.Criterion, *, length: float, coverage: float) -> float:
        """The criterion as n grows without bound, or at a census."""
        return self.limit_of(precision_criterion(Target(criterion, length, coverage)))

    def average_coverage(
        self, n: ArrayLike, *, length: float, ratio: ArrayLike | None = None
    ) -> Numbers:
        """ACC: Σ m(x) coverage(x), for intervals of that `length`."""
        return self.evaluate(AverageCoverage(Target(length=length)), n, ratio=ratio)

    def average_length(
        self, n: ArrayLike, *, coverage: float, ratio: ArrayLike | None = None
    ) -> Numbers:
        """ALC: Σ m(x) length(x), for intervals of that `coverage`."""
        return self.evaluate(AverageLength(Target(coverage=coverage)), n, ratio=ratio)

    def assurance(
        self, n: ArrayLike, *, length: float, coverage: float, ratio: ArrayLike | None = None
    ) -> Numbers:
        """The chance that the survey's interval of that `length` has at least that `coverage`."""
        return self.evaluate(Assurance(Target(length=length, coverage=coverage)), n, ratio=ratio)

    @quiet
    def positive_chance(self, prevalence: ArrayLike) -> Numbers:
        """The chance q of a positive test, at the mean sensitivity and specificity."""
        q = self._experiment.model.test.chance(np.asarray(prevalence, dtype=float))
        return np.round(q, 20)  # The engine keeps chances a little above 0.

    def herd_accuracy(self, herds: Herds | None = None) -> HerdAccuracy:
        """What the test of an animal makes of the design's herds, or of other `herds`.

        Without any, each subject stands alone, and this is the test's own mean accuracy.

        >>> study = Study(sensitivity=0.95, design=Design(herds=Herds(sampled=31, within=0.1)))
        >>> round(study.herd_accuracy().sensitivity, 4)
        0.9547
        """
        if herds := herds or self.design.herds:
            return HerdAccuracy(*mean_accuracy(self._assay, herds))
        return HerdAccuracy(self._assay.sensitivity.mean(), self._assay.specificity.mean())

    def implied_prevalence(self, share: ArrayLike) -> Numbers:
        """The inverse of `positive_chance`, within [0, 1]: Rogan and Gladen's estimate."""
        return self._experiment.model.test.implied_prevalence(np.asarray(share, dtype=float))

    def predictive(self, n: ArrayLike, x: ArrayLike) -> Numbers:
        """m(x), the chance of `x` positives in `n` tests."""
        surveys, positives = self._observed(n, x)
        return shaped(predictive(self._experiment, surveys, positives.ravel()), positives.shape)

    def outcomes(
        self, *, n: int, length: float, coverage: float, x: ArrayLike | None = None
    ) -> "pd.DataFrame":
        """A row for each outcome of `n` tests, or for those in `x`: the paper's Table 1.

        Returns
        -------
        DataFrame
            `probability` is m(x). `coverage`, `lower` and `upper` describe the optimal interval of
            the given length. `length`, `lower_at_coverage` and `upper_at_coverage` describe that
            of the given coverage.
        """
        if x is None:
            x = np.arange(ranges.LISTED_SIZE.check("n", n) + 1)
        surveys, positives = self._observed(ranges.SIZE.check("n", n), x)
        asked = Target(length=length, coverage=coverage)
        return outcome_table(self._experiment, surveys, positives.ravel(), asked)

    def posterior(self, *, n: ArrayLike, x: ArrayLike) -> Posterior:
        """The belief after `x` positives in `n` tests, taken under the study's design."""
        study = self if self.expect is None else replace(self, expect=None)
        return Posterior(study._experiment, self.loss, *study._observed(n, x))

    def performance(
        self,
        n: ArrayLike,
        prevalences: ArrayLike,
        *,
        length: float | None = None,
        coverage: float | None = None,
    ) -> Performance:
        """What intervals of that `length` or that `coverage` deliver at each true prevalence."""
        check_one_of(length, coverage)
        shape, surveys = self._sized(n, prevalence=prevalences)
        experiment = self._experiment
        if coverage is None:
            lengths = np.full(surveys.n.size, LENGTH.check("length", length))
        else:
            lengths = AverageLength(Target(coverage=coverage)).values(experiment, surveys)

        def depth_inside(outcomes: Outcomes, which: Ints) -> Floats:
            found = outcomes.intervals(outcomes.lengths(coverage) if coverage else lengths[which])
            truth, on_an_end = outcomes.surveys.truth, (experiment.step or 1e-12) / 2
            return np.minimum(truth - found.lower, found.upper - truth) + on_an_end

        held = experiment.chance(surveys, depth_inside).value
        return Performance(shaped(held, shape), shaped(lengths, shape))

    def threshold_size(
        self,
        threshold: float,
        *,
        assumed: float,
        confidence: float = 0.95,
        power: float = 0.8,
        basis: target.Basis = "both",
    ) -> ThresholdSize:
        """The smallest n from which on a survey rightly concludes "below" or "above".

        Parameters
        ----------
        threshold, assumed : float
            The limit to decide about, and the true prevalence to plan for.
        confidence, power : float
            How sure a conclusion must be, and the chance of reaching it.
        basis : {"both", "error_rate", "posterior"}
            What `confidence` applies to: see `Decision`.

        Examples
        --------
        >>> size = Study().threshold_size(0.01, assumed=0)
        >>> size.n, size.cutoff
        (299, 0)
        """
        (size,) = self.solve(Power(Decision(threshold, assumed, confidence, power, basis)))
        assert isinstance(size, ThresholdSize)
        return size

    def threshold_power(
        self,
        n: ArrayLike,
        threshold: float,
        *,
        assumed: float,
        confidence: float = 0.95,
        basis: target.Basis = "both",
        cutoff: int | None = None,
        prevalence: ArrayLike | None = None,
    ) -> Numbers:
        """The chance of concluding the side of `assumed`, at that or another true `prevalence`.

        A `cutoff` gives the rule outright, as protocols do, in place of `confidence` and `basis`.
        """
        stated = None if cutoff is None else int(ranges.SIZE.check("cutoff", cutoff))
        criterion = Power(Decision(threshold, assumed, confidence, basis=basis), stated)
        return self.evaluate(criterion, n, prevalence=prevalence)

    def error_rate(self, decision: Decision, *, n: ArrayLike, cutoff: ArrayLike) -> Numbers:
        """The chance that this rule draws the decision's conclusion, on the threshold itself."""
        surveys, x = self._observed(n, cutoff)
        return shaped(Power(decision).error_rate(self._experiment, surveys, x.ravel()), x.shape)

    def concludes(self, decision: Decision, *, n: ArrayLike, x: ArrayLike) -> Numbers:
        """Whether `x` positives in `n` tests allow the decision's conclusion, by its basis."""
        surveys, x = self._observed(n, x)
        return Power(decision).concludes(self._experiment, surveys, x.ravel()).reshape(x.shape)[()]

    def solve(
        self,
        criterion: Criterion,
        *,
        ratios: ArrayLike | None = None,
        expect: Sequence[Survey] | None = None,
        earlier: Sequence[Survey] | None = None,
    ) -> list[SampleSize]:
        """`sample_sizes` for any of the engine's criteria. Questions are built on this."""
        study, columns = self, self._columns(ratios, None)
        if expect is not None:
            study, columns = (
                replace(self, expect=None),
                columns | self._old_counts("expect", expect),
            )
        if earlier is not None:
            columns |= self._old_counts("earlier", earlier)
        return sizes.sample_sizes(study._experiment, study._survey.varied(**columns), criterion)

    def evaluate(
        self,
        criterion: Criterion,
        n: ArrayLike,
        *,
        ratio: ArrayLike | None = None,
        prevalence: ArrayLike | None = None,
    ) -> Numbers:
        """Any criterion at `n`, with outcomes from a true `prevalence` if that is given."""
        shape, surveys = self._sized(n, ratio, prevalence)
        return shaped(criterion.values(self._experiment, surveys), shape)

    def limit_of(self, criterion: Criterion) -> float:
        """`limit` for any criterion."""
        return sizes.limits(self._experiment, self._survey, criterion).value.item()

    def _distribution(self, name: str) -> Distribution:
        return as_distribution(name, resolve(getattr(self, name)))

    @cached_property
    def _assay(self) -> Assay:
        return Assay(self._distribution("sensitivity"), self._distribution("specificity"))

    @cached_property
    def _experiment(self) -> Experiment:
        test = PooledTest(self._assay, self.design.pool_size)
        if self.design.herds:
            test = herd_test(self._assay, self.design.herds, self.design.population is not None)
        model = Model(self._distribution("prior"), test)
        belief = None if isinstance(self.expect, Survey | None) else self._distribution("expect")
        effort = for_averages(model.prior, model.test.perfect, self.design.population)
        return Experiment(model, self.design, self.loss.power, belief, effort)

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

    def _old_counts(self, name: str, surveys: Sequence[Survey]) -> dict[str, Floats]:
        for survey in surveys:
            check_kind(name, survey, Survey)
            if name == "earlier" and self.design.population and survey is not _NO_SURVEY:
                raise InputError(
                    "earlier",
                    "An earlier survey cannot count as evidence in a finite population: it is not "
                    "known which subjects both rounds share. Use it as a forecast instead.",
                )
        n, x, weight = np.reshape([(each.n, each.x, each.weight) for each in surveys], (-1, 3)).T
        positives, negatives = weight * self._experiment.worth(n, x)
        return {f"{name}_positives": positives, f"{name}_negatives": negatives}

    def _columns(self, ratio: ArrayLike | None, prevalence: ArrayLike | None) -> dict[str, Floats]:
        columns, population = {}, self.design.population
        if ratio is not None:
            columns["log_ratio"] = np.log(ranges.RATIO.check_all("ratio", ratio))
        if prevalence is not None:
            shares = ranges.PROPORTION.check_all("prevalence", prevalence)
            columns["truth"] = np.rint(shares * population) / population if population else shares
        return columns

    def _sized(
        self, n: ArrayLike, ratio: ArrayLike | None = None, prevalence: ArrayLike | None = None
    ) -> tuple[tuple[int, ...], Surveys]:
        columns = {"n": self.design.sizes.check_all("n", n), **self._columns(ratio, prevalence)}
        return np.broadcast(*columns.values()).shape, self._survey.varied(**columns)

    def _observed(self, n: ArrayLike, x: ArrayLike) -> tuple[Surveys, Floats]:
        tests, positives = self.design.sizes.check_all("n", n), ranges.SIZE.check_all("x", x)
        check_positives(tests, positives)
        tests, positives = np.broadcast_arrays(tests, positives)
        return self._survey.varied(n=tests), positives
