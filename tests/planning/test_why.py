"""The classical size, the steps from it, a wrong prior, and what would help."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from bayesss import Beta, Design, Loss, Study, Survey, Uniform
from bayesss.inputs.beliefs import Counts
from bayesss.inputs.target import Target
from bayesss.planning.advice import advice, validated
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.steps import classical, steps
from bayesss.present.why.advice import remedies
from bayesss.present.why.steps import robustness_view, why_view
from bayesss.questions import question_of
from bayesss.questions.resolution import surplus

PAPER, BRUCELLOSIS, JOHNES, SEROLOGY, *_, CYSTICERCOSIS = (example.plan for example in EXAMPLES)
NARROW_SEROLOGY = replace(SEROLOGY, target=Target(length=0.01))


def difference(plan):
    return why_view(plan).sentence


def test_the_classical_sizes_are_epirs():
    size = classical(BRUCELLOSIS)  # The example of epi.sssimpleestb.
    assert (size.prevalence, size.perfect, size.imperfect) == (0.15, 545, 1168)


def test_the_steps_of_the_papers_example():
    taken = steps(PAPER)
    assert [step.cause for step in taken] == ["classical", "prior", "loss"]
    # 1.96² · 1/6 · 5/6 / 0.05² = 213.4, and the paper's Table 2.
    assert (taken[0].n, taken[-1].n) == (214, 211)


@pytest.mark.parametrize(
    ("changes", "causes"),
    [
        ({"sensitivity": 0.9, "target": Target("alc")}, ["errors", "prior", "criterion", "loss"]),
        ({"specificity": Beta(400, 3), "loss": Loss()}, ["errors", "prior", "uncertainty"]),
        ({"design": Design(cluster_size=20, icc=0.09, dropout=0.2)}, ["prior", "loss", "clusters"]),
        (
            {"design": Design(pool_size=3), "expect": Beta(2, 20)},
            ["prior", "loss", "pools", "forecast"],
        ),
        (
            {"design": Design(population=300), "expect": Survey(50, 6)},
            ["prior", "loss", "forecast", "population"],
        ),
    ],
)
def test_the_steps_name_only_the_plans_causes_and_end_at_its_size(changes, causes):
    plan = replace(PAPER, **changes)
    taken = steps(plan)
    assert [step.cause for step in taken] == ["classical", *causes]
    assert taken[-1].n == plan.sample_size().n


def test_the_bars_of_the_steps_join_up():
    view = why_view(replace(PAPER, sensitivity=0.9, earlier=Survey(100, 15)))
    bars = view.exhibits["steps"].figure["data"][0]
    level = bars["x"][0]
    for base, length, text in list(zip(bars["base"], bars["x"], bars["text"], strict=True))[1:-1]:
        assert level == (base + length if text.startswith("−") else base)
        level = base if text.startswith("−") else base + length
    assert level == bars["x"][-1]


def test_the_sentence_accounts_for_the_gap_to_the_classical_size():
    assert f"the prior saves {1168 - BRUCELLOSIS.sample_size().n} tests." in difference(BRUCELLOSIS)
    assert "clustering adds" in difference(replace(PAPER, design=Design(cluster_size=20, icc=0.2)))
    assert "doubt about the test puts the target out of reach" in difference(CYSTICERCOSIS)


def test_real_coverage_is_the_binomial_chance_of_an_interval_that_holds_the_prevalence():
    real, x = robustness_view(PAPER).later["real_coverage"]().figure["data"][0], np.arange(212)
    interval = PAPER.study.posterior(n=211, x=x).interval(length=0.1)
    p = np.array(real["x"])[:, None] / 100
    holds = (interval.lower <= p) & (p <= interval.upper)
    assert np.array(real["y"]) / 100 == pytest.approx(
        (stats.binom.pmf(x, 211, p) * holds).sum(1), abs=2e-3
    )
    assert p[-1, 0] > stats.beta.ppf(0.999, 2, 10)


@pytest.mark.parametrize(
    "plan", [PAPER, BRUCELLOSIS, JOHNES, replace(PAPER, specificity=Beta(4000, 30))]
)
def test_no_advice_where_doubt_about_the_test_adds_little(plan):
    assert plan.sample_size().n
    assert advice(plan) is None


def test_validation_adds_samples_at_the_same_accuracy():
    assert validated(Counts(399, 401), 403) == Counts(799, 804)  # Beta(400, 3), twice over.
    assert validated(Beta(500, 0.25), 500.25) == Beta(1000, 0.5)  # No count gives such a shape.
    assert validated(0.9, 100) == 0.9


def test_the_narrowest_width_is_where_the_target_comes_within_reach():
    narrowest = advice(CYSTICERCOSIS).narrowest
    below, above = (
        CYSTICERCOSIS.study.limit("acc", length=f * narrowest, coverage=0.95) for f in (0.99, 1.01)
    )
    assert below < 0.95 < above


@pytest.mark.parametrize(
    "target",
    [Target("acc"), Target("assurance", probability=0.1), Target("assurance", probability=1)],
)
def test_the_narrowest_width_at_a_size_is_found_on_either_side_of_the_average(target):
    narrowest = question_of(target).finest_resolution(PAPER.study, 211)
    misses, meets = (question_of(replace(target, length=f * narrowest)) for f in (0.997, 1))
    assert surplus(PAPER.study, misses, 211) < 0 <= surplus(PAPER.study, meets, 211)


@pytest.mark.parametrize(
    ("plan", "culprit", "needed"),
    [
        # False positives swamp a rare disease; missed positives matter in a common one.
        (NARROW_SEROLOGY, "specificity", (False, True)),
        (
            replace(
                PAPER, prior=Beta(40, 10), sensitivity=Counts(40, 50), specificity=Counts(399, 401)
            ),
            "sensitivity",
            (True, False),
        ),
        (
            replace(
                PAPER, prior=Beta(5, 5), sensitivity=Uniform(0.7, 1), specificity=Uniform(0.7, 1)
            ),
            "both",
            (True, True),
        ),
    ],
)
@pytest.mark.slow
def test_the_advice_asks_for_the_samples_that_the_culprit_needs(plan, culprit, needed):
    advised = advice(plan)
    first = advised.validations[0]
    assert plan.sample_size().n is None
    assert advised.culprit == culprit
    assert (first.positives > 0, first.negatives > 0) == needed
    assert culprit.replace("both", "both matter") in remedies(plan).text


@pytest.mark.slow
def test_following_the_advice_gives_the_promised_size():
    advised, shown = advice(NARROW_SEROLOGY), remedies(NARROW_SEROLOGY).offers[0]
    remedy = advised.validations[0]
    promised, correct, total = (
        int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", shown.note)
    )
    assert f"{total - 401:,} more known negatives" in shown.label and "specificity" in shown.note
    assert (correct + 1) / (total + 2) == pytest.approx(400 / 403, abs=0.5 / total)
    study = Study(
        prior=Beta.from_mode(0.01, below=0.05),
        sensitivity=Beta(104, 20),
        specificity=Beta(1 + correct, 1 + total - correct),
    )
    assert study.sample_size("acc", length=0.01, coverage=0.95).n == promised
    assert advised.known_n < promised == remedy.n == shown.plan.sample_size().n


@pytest.mark.parametrize(
    "plan",
    [
        replace(PAPER, target=Target(length=0.0001)),
        replace(PAPER, sensitivity=0.7, specificity=0.8, design=Design(population=100)),
    ],
)
def test_a_known_test_that_falls_short_gets_a_wider_target_and_no_validation(plan):
    advised = advice(plan)
    assert (advised.culprit, advised.validations) == (None, ())
    assert plan.target.length < advised.narrowest < advised.wider.plan.target.length
    assert advised.wider.n
