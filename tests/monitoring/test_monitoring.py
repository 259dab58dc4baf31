"""Results and next rounds, against SciPy's Beta and binomial distributions."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, stats

from bayesss import Beta, Design, Loss, Pert, Survey
from bayesss.files.table import read_table
from bayesss.inputs.target import Decision, Target
from bayesss.monitoring.analysis import analyse, next_round
from bayesss.monitoring.rows import CHUNK, Total, analyse_rows
from bayesss.monitoring.stratum import Overlap, Stratum
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from bayesss.present.results.words import result_details
from bayesss.present.rows.tables import reading_table, results_table
from bayesss.present.rows.words import row_notes, rows_details, rows_headline, rows_sentence

FREEDOM = Plan(decision=Decision(0.002, assumed=0))
LAST = Survey(200, 26)
DOUBTED = Plan(sensitivity=Pert(0.88, 0.93, 0.97), specificity=Beta(400, 3))


def hpd(a, b):
    """The shortest 95% interval of a Beta."""
    beta = stats.beta(a, b)
    tail = optimize.minimize_scalar(
        lambda t: beta.ppf(t + 0.95) - beta.ppf(t), bounds=(0, 0.05), options={"xatol": 1e-10}
    ).x
    return beta.ppf([tail, tail + 0.95])


def average_coverage(n, prior, forecast):
    """ACC for HPD intervals of length 0.1, by trying 900 places for each outcome."""
    x, lower = np.arange(n + 1), np.linspace(0, 0.9, 901)[:, None]
    posterior = stats.beta(prior[0] + x, prior[1] + n - x)
    coverage = (posterior.cdf(lower + 0.1) - posterior.cdf(lower)).max(axis=0)
    return coverage @ stats.betabinom(n, *forecast).pmf(x)


def causes(plan, n, x):
    return [conflict.cause for conflict in analyse(plan, [Survey(n, x)])[0].conflicts]


def rows(*surveys):
    return [Stratum(row, f"R{row}", survey) for row, survey in enumerate(surveys, start=2)]


def test_a_result_under_a_flat_prior():
    first, second = analyse(Plan(), [LAST, Survey(100, 26)])
    assert [first.lower, first.upper] == pytest.approx(hpd(27, 175), abs=1e-5)
    assert first.estimate == pytest.approx(0.13, abs=1e-4)  # The mode.
    (decided,) = analyse(Plan(decision=Decision(0.1, 0.2)), [LAST])
    assert decided.above == pytest.approx(stats.beta(27, 175).sf(0.1))
    assert (first.precise, second.precise) == (True, False)


def test_the_estimate_follows_the_loss():
    (found,) = analyse(replace(PAPER, loss=Loss("linear", 3)), [LAST])
    assert found.estimate == pytest.approx(stats.beta(28, 184).ppf(0.75), abs=1e-6)


def test_too_few_positives_put_the_specificity_in_doubt():
    (found,) = analyse(Plan(specificity=0.927), [Survey(151, 6)])
    (conflict,) = found.conflicts
    assert conflict.cause == "specificity"
    assert conflict.chance == pytest.approx(stats.binom.cdf(6, 151, 0.073))


@pytest.mark.parametrize(
    ("plan", "n", "x", "expected"),
    [
        (Plan(sensitivity=0.6), 50, 45, ["sensitivity"]),
        (PAPER, 200, 150, ["prior"]),
        (PAPER, 7447, 10, ["prior"]),
        (replace(PAPER, earlier=Survey(1000, 100)), 200, 60, ["earlier"]),
        (PAPER, 200, 26, []),
        (replace(PAPER, expect=Survey(1000, 900)), 200, 26, []),
        (Plan(specificity=0.927), 151, 12, []),
        (Plan(), 7447, 10, []),
        (Plan(), 300, 0, []),
        (Plan(), 300, 300, []),
    ],
)
def test_what_a_result_conflicts_with(plan, n, x, expected):
    assert causes(plan, n, x) == expected


@pytest.mark.parametrize(
    ("use", "weight", "prior", "forecast"),
    [
        ("forecast", 1, (1, 1), (27, 175)),
        ("evidence", 0.5, (14, 88), (14, 88)),
    ],
)
def test_the_next_round_is_just_large_enough(use, weight, prior, forecast):
    n = next_round(Plan(), replace(LAST, weight=weight), use).sample_size().n
    assert average_coverage(n - 1, prior, forecast) < 0.95 <= average_coverage(n, prior, forecast)
    assert analyse_rows(Plan(), rows(LAST), use=use, weight=weight).results[0].next_n == n


def test_a_decision_sizes_the_next_round():
    # 0.998^n is under 5% from n = 1,497 on, and no earlier round changes that.
    strata, expected = rows(Survey(1497, 0), Survey(1000, 0)), [1497, 1497]
    for use in ("forecast", "evidence"):
        assert [
            result.next_n for result in analyse_rows(FREEDOM, strata, use=use).results
        ] == expected
        assert [next_round(FREEDOM, row.survey, use).sample_size().n for row in strata] == expected


def test_a_decision_is_judged_by_its_conclusion_and_not_by_the_width():
    table = read_table("n,x\n1497,0\n1496,0\n10,5")
    batch = analyse_rows(FREEDOM, table.strata)
    written = results_table(table, batch)
    assert list(written["conclusion"]) == ["below", "undecided", "above"]
    assert list(written["precision_reached"]) == ["yes", "no", "yes"]
    assert list(reading_table(batch)["Verdict"]) == [
        "passed: below 0.2%",
        "too few tested: 1 more subject needed",
        "failed: above 0.2%",
    ]
    assert re.search("1 passed.*1 failed and 1 tested too few", rows_sentence(batch))
    (said,) = result_details(FREEDOM, batch.results[1].analysis)
    # 1 - 0.998^1496 is 94.996%.
    assert "define it is just under 95%" in said and "precision" not in said


def test_a_row_out_of_reach_is_told_in_the_terms_of_the_question():
    plan = replace(FREEDOM, target=Target("alc"), specificity=Beta(20, 2))
    (note,) = row_notes(analyse_rows(plan, rows(Survey(100, 9))))
    assert "the target 80%" in note


def test_a_size_of_0_that_rests_on_the_neutral_prior_says_so():
    pools = Plan(design=Design(pool_size=50))  # Beta(1, 50) has 99.5% of its mass below 10%.
    (note,) = row_notes(analyse_rows(pools, rows(Survey(30, 20))))
    assert "neutral prior" in note
    assert row_notes(analyse_rows(Plan(), rows(Survey(7447, 10)), use="evidence")) == []


def test_a_conclusion_that_rests_on_the_prior_says_so():
    plan = Plan(prior=Beta(1, 1000), decision=Decision(0.002, assumed=0, basis="posterior"))
    (said,) = result_details(plan, *analyse(plan, [Survey(600, 0)]))
    assert (
        "data alone, the verdict is “too few tested: 896 more" in said
    )  # 1,496 under a flat prior.


def test_a_population_exactly_on_the_threshold_is_not_below_it():
    # Below 2% of 100 means at most one infected. The flat prior weighs each number alike.
    plan = Plan(design=Design(population=100), decision=Decision(0.02, 0, basis="posterior"))
    sizes = np.arange(55, 85)
    likelihood = stats.hypergeom.pmf(0, 100, np.arange(101)[:, None], sizes)
    expected = likelihood[:2].sum(axis=0) / likelihood.sum(axis=0) > 0.95
    found = analyse(plan, [Survey(n, 0) for n in sizes])
    assert [each.conclusion == "below" for each in found] == list(expected)
    assert 0 < expected.sum() < sizes.size


def test_a_large_survey_ends_testing_only_as_evidence():
    strata = rows(Survey(7447, 10))
    assert analyse_rows(Plan(), strata).results[0].next_n > 20
    assert analyse_rows(Plan(), strata, use="evidence").results[0].next_n == 0


def test_rounds_of_evidence_add_up():
    second = next_round(DOUBTED, LAST, "evidence")
    (chained,), (summed,) = analyse(second, [Survey(100, 9)]), analyse(DOUBTED, [Survey(300, 35)])
    assert (chained.lower, chained.upper) == pytest.approx((summed.lower, summed.upper), abs=1e-4)
    assert next_round(second, Survey(100, 9), "evidence").earlier == Survey(300, 35)
    assert next_round(second, Survey(100, 9)) == replace(DOUBTED, expect=Survey(100, 9))


@pytest.mark.parametrize("criterion", ["acc", "alc", "assurance"])
@pytest.mark.parametrize("use", ["forecast", "evidence"])
def test_rows_get_what_they_would_get_alone(criterion, use):
    plan = replace(DOUBTED, loss=Loss("quadratic", 2), target=Target(criterion, length=0.15))
    surveys = [Survey(80, 30), Survey(30, 0), Survey(60, 9), Survey(80, 30)]
    batch = analyse_rows(plan, rows(*surveys), use=use)
    for survey, result in zip(surveys, batch.results, strict=True):
        assert result.next_n == pytest.approx(next_round(plan, survey, use).sample_size().n, abs=1)
        assert result.analysis.upper == pytest.approx(analyse(plan, [survey])[0].upper, abs=1e-4)


def test_a_row_brings_its_own_test_and_population():
    strata = [
        Stratum(2, "", LAST),
        Stratum(3, "", LAST, sensitivity=0.5),
        Stratum(4, "", LAST, population=200),
    ]
    plain, halved, census = (result.analysis for result in analyse_rows(Plan(), strata).results)
    assert halved.estimate == pytest.approx(2 * plain.estimate, abs=1e-3)
    assert (census.lower, census.upper) == pytest.approx((0.13, 0.13))


def test_rows_that_fail_say_why_and_spare_the_others():
    strata = [
        Stratum(2, "Fine", Survey(40, 4), population=100),
        Stratum(3, "Overdrawn", LAST, population=100),
        Stratum(4, "Coin", LAST, sensitivity=0.5, specificity=0.5),
        Stratum(5, "Vague", LAST, sensitivity=Beta(3, 2), specificity=Beta(8, 2)),
        Stratum(6, "Unread", None, problem="tested is empty."),
    ]
    batch = analyse_rows(Plan(), strata)
    assert [result.next_n is None for result in batch.results] == [False, True, True, True, True]
    assert batch.results[3].analysis
    for note, row, cause in zip(
        row_notes(batch), range(3, 7), ["population", "chance", "the best is", "empty"], strict=True
    ):
        assert note.startswith(f"Row {row} ")
        assert cause in note
    assert rows_details(batch) == [
        "The total leaves out 3 rows that cannot be used and 1 row without a size."
    ]


def test_a_population_in_a_clustered_plan_is_refused_for_that_row():
    plan = Plan(design=Design(cluster_size=10, icc=0.1))
    refused, fine = analyse_rows(plan, [Stratum(2, "", LAST, population=900), *rows(LAST)]).results
    assert "clusters" in refused.problem
    assert fine.next_n % 10 == 0


def test_the_total_shows_what_may_be_counted_twice():
    overlaps = [None, Overlap("label", 2), Overlap("total")]
    strata = [replace(s, overlap=o) for s, o in zip(rows(*[LAST] * 3), overlaps, strict=True)]
    batch = analyse_rows(Plan(), strata)
    n = batch.results[0].next_n
    assert batch.total == Total(rows=2, tests=2 * n, repeated_rows=1, repeated_tests=n)
    assert rows_headline(batch) == f"Next round: {2 * n} tests in 2 rows"
    assert f"The rest need {n} tests." in " ".join(rows_details(batch))


def test_progress_rises_to_the_end_and_rows_keep_their_order():
    surveys, shares = [Survey(600, 37 * i % 600) for i in range(2 * CHUNK + 1)], []
    batch = analyse_rows(Plan(), rows(*surveys), progress=shares.append)
    assert [result.analysis.survey for result in batch.results] == surveys
    assert 0 < shares[0] < shares[1] < shares[-1] == 1
