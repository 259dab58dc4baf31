"""The screen on why the size is what it is."""

from dataclasses import replace

from bayesss.inputs.belief_forms import round_mean
from bayesss.present.common.view import INPUTS, Control, View
from bayesss.present.common.work import Work
from bayesss.present.why.misclassification import errors_view
from bayesss.present.why.steps import robustness_view, why_view


def _steps(work: Work) -> View:
    return why_view(work.plan)


def _test(work: Work) -> View:
    plan, truth = work.plan, work.inputs.truth
    if truth is None:
        truth = plan.question.planning_prevalence(round_mean(plan.prior))
    control = Control(INPUTS + "truth", truth, beside="errors_ignored")
    return replace(errors_view(plan, truth), controls=[control])


def _truth(work: Work) -> View:
    return robustness_view(work.plan)


VIEWS = {"steps": _steps, "test": _test, "truth": _truth}
