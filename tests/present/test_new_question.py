"""A question that the package has never heard of gets every output, from its two classes."""

import json
import math
from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy import stats

from bayesss import Beta, Costs, Plan, Survey, best_for_budget, questions
from bayesss.cli import main
from bayesss.inputs.ranges import Range
from bayesss.monitoring.analysis import analyse, next_round
from bayesss.present.design.costs import cost_view
from bayesss.present.plan.answer import plan_view, size_table
from bayesss.present.questions.base import Words
from bayesss.present.questions.words import WORDS, plan_words
from bayesss.present.report.compare import compare_view
from bayesss.present.report.plan_report import plan_report
from bayesss.present.results.words import result_details
from bayesss.present.why.misclassification import errors_view
from bayesss.questions.resolution import search_resolution
from bayesss.study.results import SampleSize


@dataclass(frozen=True)
class Sighting:
    """See a positive test with 90% probability, if this is the prevalence."""

    prevalence: float


@dataclass(frozen=True)
class Detection:
    stated: Sighting

    name, field, ignores, sawtooth = "detection", "decision", ("expect", "loss"), False
    goal, resolutions, findings = 0.9, Range(1e-4, 0.5), {}

    @property
    def resolution(self):
        return self.stated.prevalence

    def at_resolution(self, resolution):
        return Detection(Sighting(resolution))

    def finest_resolution(self, study, n):
        return search_resolution(study, self, n, self.resolution)

    def values(self, study, n):
        return 1 - (1 - study.positive_chance(self.resolution)) ** np.asarray(n, dtype=float)

    def sample_size(self, study):
        n = int(np.argmax(self.values(study, np.arange(10_000)) >= self.goal))
        return SampleSize(n, float(self.values(study, n)), 1.0, None)

    def sizes_by_forecast(self, study, surveys):
        return [self.sample_size(study)] * len(surveys)

    def limit(self, study):
        return 1.0

    def surplus(self, value):
        return value - self.goal

    def chance_of_success(self, study, n):
        return float(self.values(study, n))

    def judge(self, study, n, x, posterior, interval):
        return {"precise": interval.lower > 0}

    def planning_prevalence(self, expected):
        return self.resolution

    def classical_size(self, prevalence, sensitivity, specificity):
        return math.ceil(-math.log(0.1) / (prevalence * sensitivity))

    def as_classical(self):
        return self


class DetectionWords(Words):
    quantity = "Chance of a sighting"

    def outcome(self, value):
        return f"a case is seen with {self.value(value)} probability"

    def resolution(self, resolution):
        return f"a prevalence of {resolution:.1%}"

    def verdict(self, found):
        return "seen" if found.precise else "not seen"


NEEDED = int(stats.geom.ppf(0.9, 0.01))  # Tests until the first positive.


@pytest.fixture
def plan(monkeypatch):
    def question_of(goal):
        return Detection(goal) if isinstance(goal, Sighting) else questions.question_of(goal)

    monkeypatch.setattr("bayesss.planning.plan.question_of", question_of)
    monkeypatch.setitem(WORDS, Detection.name, DetectionWords)
    return Plan(decision=Sighting(0.01), costs=Costs(per_test=10, budget=1000))


def test_the_screens(plan):
    view = plan_view(plan)
    assert view.headline == f"Test {NEEDED} subjects" and "a case is seen" in view.sentence
    curve = view.exhibits["detection_by_size"].figure["data"][0]
    assert curve["y"] == pytest.approx(100 * stats.geom.cdf(curve["x"], 0.01))
    assert size_table(plan, 2).columns["Value"] == ["2%"]
    assert f"needs {NEEDED} subjects" in errors_view(plan, 0.01).sentence


def test_the_bill_and_the_budget(plan):
    assert f"{10 * NEEDED:,}" in cost_view(plan).headline
    assert best_for_budget(plan).resolution == pytest.approx(1 - 0.1 ** (1 / 100), rel=1e-3)
    assert "a prevalence of 2.3%" in cost_view(plan).advice().text


def test_the_comparison_and_the_report(plan):
    pinned = {"Rarer": replace(plan, decision=Sighting(0.005)), "Level": Plan(prior=Beta(2, 10))}
    exhibits = compare_view(plan, pinned).exhibits
    assert f"{stats.geom.ppf(0.9, 0.005):.0f} subjects" in exhibits["table"].columns["Rarer"][0]
    assert {"compare_detection", "compare_acc"} <= exhibits.keys()
    report = plan_report(plan, pinned)
    assert f"This requires {NEEDED} subjects" in report and "Sighting(prevalence=0.01)" in report


def test_the_verdict_and_the_next_round(plan):
    seen, unseen = analyse(plan, [Survey(230, 9), Survey(230, 0)])
    assert result_details(plan, seen)[0] == "Conclusion: seen."
    assert plan_words(plan).verdict(unseen) == "not seen"
    assert next_round(plan, seen.survey).sample_size().n == NEEDED
    assert plan.next_sizes([seen.survey])[0].n == NEEDED


def test_the_command_line(plan, monkeypatch, capsys, tmp_path):
    # A file can only name the goals that inputs/ declares.
    monkeypatch.setattr("bayesss.cli.plan.read_plan_file", lambda data: (plan, {}))
    (path := tmp_path / "plan.json").touch()
    assert main(["plan", str(path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["criterion"], printed["n"], printed["cost"]) == (
        "detection",
        NEEDED,
        10 * NEEDED,
    )
