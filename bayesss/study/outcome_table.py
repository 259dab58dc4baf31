"""Outcomes one by one: their chances and their intervals."""

from typing import TYPE_CHECKING

import numpy as np

from bayesss.engine.numerics.arrays import Floats, chunks, distinct, quiet
from bayesss.engine.sizing.experiment import Experiment
from bayesss.engine.sizing.surveys import Surveys
from bayesss.inputs.target import Target

if TYPE_CHECKING:
    import pandas as pd

# Bounds the memory.
_ROWS_AT_ONCE = 2000


@quiet
def predictive(experiment: Experiment, surveys: Surveys, x: Floats) -> Floats:
    parts = chunks(x.size, _ROWS_AT_ONCE)
    logs = [experiment.outcomes(surveys.pick(part), x[part]).log_chance() for part in parts]
    sizes, group = distinct(surveys.n)
    return np.exp(np.concatenate(logs) - experiment.log_total(surveys.pick(sizes))[group])


@quiet
def outcome_table(
    experiment: Experiment, surveys: Surveys, x: Floats, target: Target
) -> "pd.DataFrame":
    import pandas as pd  # Only here, so that importing the package stays quick.

    log_total = experiment.log_total(surveys.pick(slice(1)))

    def table(part: slice) -> pd.DataFrame:
        outcomes = experiment.outcomes(surveys.pick(part), x[part])
        of_length = outcomes.intervals(target.length)
        of_coverage = outcomes.intervals(outcomes.lengths(target.coverage))
        columns = {
            "x": outcomes.x.astype(int),
            "probability": np.exp(outcomes.log_chance() - log_total),
            "coverage": of_length.coverage,
            "length": of_coverage.upper - of_coverage.lower,
            "lower": of_length.lower,
            "upper": of_length.upper,
            "lower_at_coverage": of_coverage.lower,
            "upper_at_coverage": of_coverage.upper,
        }
        return pd.DataFrame(columns)

    return pd.concat(map(table, chunks(x.size, _ROWS_AT_ONCE)), ignore_index=True)
