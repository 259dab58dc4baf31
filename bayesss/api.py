"""The public names, all of which are imported from `bayesss` itself."""

import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bayesss.inputs.design import Costs, Design, Herds
from bayesss.inputs.distributions import Beta, Pert, Uniform
from bayesss.inputs.loss import Loss
from bayesss.inputs.ranges import CalculationError, InputError
from bayesss.inputs.survey import Survey
from bayesss.inputs.target import Decision, Target
from bayesss.planning.budget import best_for_budget
from bayesss.planning.costs import bill
from bayesss.planning.herds import animals_to_test
from bayesss.planning.options import cheapest, cluster_options, herd_options, pool_options
from bayesss.planning.plan import Plan, Use
from bayesss.planning.sites import best_for_clusters
from bayesss.study.classical import classical_sample_size
from bayesss.study.study import Study

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "Beta",
    "CalculationError",
    "Costs",
    "Decision",
    "Design",
    "Herds",
    "InputError",
    "Loss",
    "Pert",
    "Plan",
    "Study",
    "Survey",
    "Target",
    "Uniform",
    "analyse_table",
    "animals_to_test",
    "best_for_budget",
    "best_for_clusters",
    "bill",
    "cheapest",
    "classical_sample_size",
    "cluster_options",
    "herd_options",
    "pool_options",
]


def analyse_table(
    table: "pd.DataFrame | str | PathLike[str]",
    plan: Plan = Plan(),
    *,
    use: Use = "forecast",
    weight: float = 1.0,
    **options: Any,
) -> "pd.DataFrame":
    """Estimate each row's prevalence and size its next round, as `bayesss batch` does.

    Parameters
    ----------
    table : DataFrame or path
        A row for each region, herd or species. A path leads to a CSV or Excel file.
    plan : Plan
        The prior, test, loss, design and question for every row.
    use : {"forecast", "evidence"}
        Whether a result only says what to expect, or is counted again in its next round.
    weight : float
        Discounts results that are used as evidence.
    **options
        Settle an ambiguous table, as the command's options do: `tested="Animals"`.

    Returns
    -------
    DataFrame
        The table's own columns, then `estimate`, `lower`, `upper`, `next_n` and more. A row that
        cannot be used has its reason in `note`.

    Examples
    --------
    >>> import pandas as pd
    >>> results = analyse_table(pd.DataFrame({"tested": [200], "positive": [26]}))
    >>> results["estimate"].round(3).tolist()
    [0.13]
    """
    # All of these load pandas, which `import bayesss` does not wait for.
    import pandas as pd

    from bayesss.files.table import TableOptions, interpret, read_grid
    from bayesss.files.table.grid import MAX_BYTES, frame_grid
    from bayesss.files.table.table import unused_note
    from bayesss.monitoring.rows import analyse_rows
    from bayesss.present.rows.tables import results_table

    if weight != 1 and use != "evidence":
        raise InputError("weight", 'weight discounts evidence, so it needs use="evidence".')
    stated = TableOptions(**options)
    if isinstance(table, pd.DataFrame):
        grid = frame_grid(table)
    else:
        with Path(table).open("rb") as file:
            grid = read_grid(file.read(MAX_BYTES + 1), stated)
    read = interpret(grid, stated)
    for name in read.unused:
        warnings.warn(unused_note(name), stacklevel=2)
    return results_table(read, analyse_rows(plan, read.strata, use=use, weight=weight))
