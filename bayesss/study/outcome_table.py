"""Outcomes one by one: their chances and their intervals."""

from typing import TYPE_CHECKING

import numpy as np

from bayesss.engine.numerics.arrays import Floats, chunks, distinct, quiet
from bayesss.engine.sizing.criteria import Criteria
from bayesss.engine.sizing.experiment import Outcomes
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Target

if TYPE_CHECKING:
    import pandas as pd

_ROWS_AT_ONCE = 2000


@quiet
def predictive(criteria: Criteria, surveys: Surveys, x: Floats) -> Floats:
    experiment, accuracy = criteria.experiment, criteria.effort.accuracy
    logs = [
        Outcomes(experiment, surveys.pick(part), x[part], accuracy).log_chance()
        for part in chunks(x.size, _ROWS_AT_ONCE)
    ]
    chosen, twin = distinct(surveys.n)
    return np.exp(np.concatenate(logs) - criteria.log_total(surveys.pick(chosen))[twin])


@quiet
def outcome_table(
    criteria: Criteria, surveys: Surveys, x: Floats, target: Target
) -> "pd.DataFrame":
    import pandas as pd  # Only here, so that importing the package stays quick.

    def solved(part: slice) -> Floats:
        outcomes = Outcomes(
            criteria.experiment, surveys.pick(part), x[part], criteria.effort.accuracy
        )
        of_length = criteria.intervals(outcomes, target.length, None)
        of_coverage = criteria.intervals(outcomes, None, target.coverage)
        return np.vstack((outcomes.log_chance(), of_length, of_coverage[:2]))

    parts = [solved(part) for part in chunks(x.size, _ROWS_AT_ONCE)]
    log_chance, lower, upper, log_miss, start, end = np.hstack(parts)
    columns = {
        "x": x.astype(int),
        "probability": np.exp(log_chance - criteria.log_total(surveys.pick(slice(1)))),
        "coverage": -np.expm1(log_miss),
        "length": end - start,
        "lower": lower,
        "upper": upper,
        "lower_at_coverage": start,
        "upper_at_coverage": end,
    }
    return pd.DataFrame(columns)
