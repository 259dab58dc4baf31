"""What a result says by itself, without the opinions of the plan."""

from dataclasses import replace

from bayesss.inputs.distributions import Neutral
from bayesss.inputs.loss import Loss
from bayesss.planning.plan import Plan


def data_alone(plan: Plan) -> Plan | None:
    """The plan's own test and design under the neutral prior and loss, with no earlier round.

    None where the plan reads results in just that way already.
    """
    neutral = replace(plan, prior=Neutral(), loss=Loss(), earlier=None)
    return None if neutral.study == plan.study else neutral
