"""Plans that cross every feature state what simulated surveys then deliver."""

import re
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest

from bayesss import Study
from tests.engine import simulation
from tests.engine.oracle import survey as oracle
from tests.engine.oracle.case import Case
from tests.engine.plans import FEATURES, Plan, plan_of, refused
from tests.engine.sweep import judge

SEEDS = range(240)
# Plans that bayesss gets wrong. Each must leave this table once it is right.
KNOWN = {
    203: "clustered results in gross conflict with an earlier round",
    276: "a clustered result far beyond what the prior allows",
    294: "clustered results in conflict with an earlier round",
    403: "a census of herds with an uncertain specificity and several reactors",
    739: "a clustered result far beyond what the prior allows",
}
TARGET = {"length": 0.1, "coverage": 0.95}
ASKED = {
    "acc": TARGET,
    "alc": TARGET,
    "assurance": TARGET | {"probability": 0.8},
    "decision": {
        "threshold": 0.1,
        "assumed": 0.2,
        "confidence": 0.95,
        "power": 0.8,
        "basis": "both",
    },
}


@pytest.mark.parametrize("seed", sorted({*SEEDS, *KNOWN}))
def test_plan(seed, request):
    if seed in KNOWN:
        request.applymarker(
            pytest.mark.xfail(reason=KNOWN[seed], raises=AssertionError, strict=True)
        )
    plan = plan_of(seed)
    assert not judge(plan).faults, str(plan)


def test_a_goal_that_is_lost_only_beyond_the_largest_size_is_within_reach():
    """Under quadratic loss, this posterior's sharp edge lowers the coverage past n = 10⁷."""
    plan = plan_of(3308)
    assert plan.study().limit("assurance", length=0.17, coverage=0.99) < plan.asked["probability"]
    verdict = judge(plan)
    assert verdict.n is not None
    assert not verdict.faults


def test_the_plans_cross_every_two_features():
    drawn = {pair for seed in SEEDS for pair in combinations(plan_of(seed).kinds.items(), 2)}
    kinds = [[(name, kind) for kind in options] for name, options in FEATURES.items()]
    pairs = {pair for two in combinations(kinds, 2) for pair in product(*two)}
    assert drawn == {pair for pair in pairs if not refused(dict(pair))}


def faults_of(question, study, expect=None):
    """What the sweep finds if that kind of study answers for an ordinary plan."""
    case = Case(("beta", 2, 10), 0.9, 0.98, expect=expect)
    plan = Plan(0, {"question": question, "prior": "Beta"}, case, {}, ASKED[question])
    return " ".join(judge(plan, study(**fields_of(plan.study()))).faults)


def fields_of(study):
    return {name: getattr(study, name) for name in study.__dataclass_fields__}


def misstating(change):
    class Misstating(Study):
        def sample_size(self, *given, **named):
            return change(super().sample_size(*given, **named))

        def threshold_size(self, *given, **named):
            return change(super().threshold_size(*given, **named))

    return Misstating


@pytest.mark.parametrize("question", ASKED)
def test_a_figure_that_is_off_is_found(question):
    off = {"acc": 0.003, "alc": 0.001, "assurance": 0.015, "decision": 0.015}[question]
    assert not faults_of(question, Study)
    assert faults_of(question, misstating(lambda size: replace(size, achieved=size.achieved + off)))


@pytest.mark.parametrize("question", ASKED)
def test_a_false_out_of_reach_is_found(question):
    study = misstating(lambda size: replace(size, n=None, obstacle="maximum"))
    assert "target out of reach" in faults_of(question, study)


@pytest.mark.parametrize("figure", ["error_rate", "probability"])
def test_a_misstated_confidence_is_found(figure):
    study = misstating(lambda size: replace(size, **{figure: getattr(size, figure) - 0.015}))
    assert "stated confidence" in faults_of("decision", study)


@pytest.mark.parametrize("step", [-2, 2])
def test_a_cutoff_too_strict_or_too_generous_is_found(step):
    study = misstating(lambda size: replace(size, cutoff=size.cutoff + step))
    assert re.search(
        r"(?<!stated )confidence by \w+ at \d+: stated 0.95,", faults_of("decision", study)
    )


@pytest.mark.parametrize("expect", [None, ("beta", 20, 80), (300, 40, 1)], ids=str)
def test_posteriors_that_agree_with_the_size_but_not_with_surveys_are_found(expect):
    def other_test(**fields):
        return Study(**fields | {"specificity": 0.99})

    assert "coverage of the" in faults_of("acc", other_test, expect)


@pytest.mark.parametrize(
    "design", [{}, {"pool_size": 5}, {"population": 300}], ids=lambda design: str([*design])
)
def test_the_simulator_conditions_as_the_oracle_does(design):
    case = Case(("beta", 0.7, 6), ("beta", 19, 3), ("pert", 0.9, 0.97, 1), **design)
    right = (oracle.population_posterior if case.population else oracle.posterior)(case, 120, 20)
    rng = np.random.default_rng(1)
    world = simulation.worlds(rng, case, 400_000, [(120, 20, 1)])
    truth = simulation.prevalence_given(rng, case, 120, 20, world)
    assert world.weight @ truth == pytest.approx(right.mean(), rel=0.005)
