"""Page inputs whose value follows the plan until it is entered."""

from bayesss.planning.plan import Plan
from bayesss.present.common.view import INPUTS, Control

_WITHOUT_A_SIZE = 100


def size_control(
    plan: Plan, name: str, entered: int | None, label: str = "", beside: str = ""
) -> tuple[int, Control]:
    """A size that the design allows, and its control."""
    largest, asked = plan.design.largest_size, entered
    if asked is None:
        planned = plan.sample_size().n
        asked = min(_WITHOUT_A_SIZE if planned is None else planned, largest)
    note = f"Using the {largest:,} results that can be had" if asked > largest else ""
    return min(asked, largest), Control(INPUTS + name, asked, label, note, largest, beside=beside)
