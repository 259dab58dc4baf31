"""The query of a page's address: the plan's link, and the page inputs that were entered."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from urllib.parse import urlencode

from bayesss.files.link import plan_from_query, plan_to_query, read_value
from bayesss.inputs.fields import declared
from bayesss.present.common.view import INPUTS
from bayesss.present.screens import PageInputs, Work


def write_query(work: Work) -> str:
    defaults = asdict(PageInputs())
    inputs = {INPUTS + k: v for k, v in asdict(work.inputs).items() if v != defaults[k]}
    return urlencode(inputs | plan_to_query(work.plan))


def follow_link(work: Work, query: Mapping[str, str]) -> Work:
    """The work with what the link holds. Pins are in no link, and stay."""
    names = [name for name in declared(PageInputs) if INPUTS + name in query]
    if plan := plan_from_query(query):
        work = replace(work, plan=plan, inputs=PageInputs())
    return work.entering(**{name: read_value(query[INPUTS + name]) for name in names})
