"""Seeded plans over every combination of features, against simulated surveys.

`python -m benchmarks.sweep FIRST COUNT` runs any stretch of the seeds.
"""

import argparse
import time
from collections import Counter, defaultdict

from benchmarks.harness import show
from tests.engine.plans import FEATURES, plan_of
from tests.engine.sweep import judge

PLANS = 5000
COLUMNS = ("Plans", "Out of reach", "Wrong", "Errors")


def run(first: int = 0, count: int = PLANS) -> int:
    """Print each wrong plan as it is found, and return their number."""
    tally: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for seed in range(first, first + count):
        plan, started = plan_of(seed), time.perf_counter()
        try:
            verdict = judge(plan)
        except Exception as error:  # One plan's failure must not hide the others'.
            found, marks = repr(error), ["Errors"]
        else:
            found = verdict.faults and f"n = {verdict.n}; " + "; ".join(verdict.faults)
            marks = ["Wrong"] * bool(found) + ["Out of reach"] * (verdict.n is None)
        if found:
            taken = time.perf_counter() - started
            print(f"{plan}  # seed {seed}, {taken:.1f} s: {found}", flush=True)
        for kind in [("all", ""), *plan.kinds.items()]:
            tally[kind].update(["Plans", *marks])
    kinds = [(name, kind) for name in ("design", "unit", "question") for kind in FEATURES[name]]
    rows = [
        {"Feature": f"{name} {kind}".strip().capitalize()}
        | {column: f"{tally[name, kind][column]:,}" for column in COLUMNS}
        for name, kind in [*kinds, ("all", "")]
    ]
    show(f"Seeds {first:,} to {first + count - 1:,}", rows)
    return tally["all", ""]["Wrong"] + tally["all", ""]["Errors"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sweep", description=__doc__)
    parser.add_argument("first", type=int, nargs="?", default=0)
    parser.add_argument("count", type=int, nargs="?", default=PLANS)
    raise SystemExit(run(**vars(parser.parse_args())) > 0)
