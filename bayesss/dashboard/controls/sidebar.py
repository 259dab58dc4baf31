"""The sidebar: every part of the plan but costs and the threshold decision."""

from bayesss.dashboard.controls.fields import sidebar_controls
from bayesss.dashboard.runtime.state import current_plan
from bayesss.dashboard.widgets import show_details, unfolded
from bayesss.planning.plan import Plan
from bayesss.present.common.assumptions import assumptions

_OPEN = ("prior", "target", "loss", "sensitivity", "specificity")
_FOLDED = {"Clusters, pools, dropout": ("design",), "Last round": ("expect", "earlier")}


def show_sidebar() -> None:
    for part in _OPEN:
        sidebar_controls(part)
    for title, parts in _FOLDED.items():
        if fold := unfolded(title, key=f"fold-{parts[0]}"):
            with fold:
                for part in parts:
                    sidebar_controls(part)
            continue
        # Nothing hidden may shape the answer unnoticed.
        stated, neutral = assumptions(current_plan(), parts), assumptions(Plan(), parts)
        if used := [f"{label}: {said}" for label, said in stated.items() if said != neutral[label]]:
            show_details("; ".join(used))
