"""Both ends of every sidebar slider end in an answer or a message.

Each end is tried on one page, dealt out by a seed. With EVERY_PAGE=1 it is tried on all of them.
"""

import itertools
import json
import os
import random
import re

import pytest

from app import PAGES
from bayesss import Beta, Design, Loss, Pert, Survey, Uniform
from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.inputs.parts import PARTS
from bayesss.inputs.target import Target
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from tests.dashboard.pages import components, html, open_page, sliders

# Plans that between them bring out every slider, each with the parts to sweep.
STARTS = {
    "neutral": (Plan(), ["prior", "sensitivity", "specificity"]),
    "paper": (PAPER, ["prior", "target", "loss"]),
    "assurance": (
        Plan(prior=Uniform(0.05, 0.3), loss=Loss("constant", 3), target=Target("assurance")),
        ["prior", "target", "loss"],
    ),
    "words": (
        Plan(
            prior=MostLikely(0.1, "below", 0.3),
            sensitivity=Counts(103, 122),
            specificity=0.98,
            target=Target("alc"),
        ),
        ["prior", "sensitivity", "specificity"],
    ),
    "ranges": (
        Plan(sensitivity=PlausibleRange(0.85, 0.95), specificity=Pert(0.97, 0.99, 1)),
        ["sensitivity", "specificity"],
    ),
    "clusters": (Plan(design=Design(cluster_size=10, icc=0.05)), ["design"]),
    "population": (Plan(prior=Beta(2, 60), design=Design(population=500)), ["design"]),
    "rounds": (Plan(expect=Survey(200, 26), earlier=Survey(100, 15, 0.5)), ["expect", "earlier"]),
}
NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|Infinity|None|undefined)\b")
pytestmark = pytest.mark.slow


def check(page, context):
    assert re.search('class="(answer|problem)', html(page.main)), context
    sent = components(page)
    charts = [json.loads(data["figure"]) for data in sent if "figure" in data]
    said = [
        html(page),
        *(each.value for kind in ("markdown", "text", "subheader") for each in page.get(kind)),
    ]
    said += [
        str(data.get(part, "")) for data in sent for part in ("title", "caption", "note", "unit")
    ]
    for chart in charts:
        said += [str(note.get("text", "")) for note in chart["layout"].get("annotations", ())]
        for trace in chart["data"]:
            said.append(trace.get("name", ""))
            assert not trace.get("y") or any(value is not None for value in trace["y"]), context
    assert not NOT_A_NUMBER.search(" ".join(said)), context
    assert any("Cost ratio" in name for name in sliders(page)), context


@pytest.mark.parametrize("start", STARTS)
def test_every_slider_at_both_ends(start, tmp_path):
    plan, parts = STARTS[start]
    names = list(PAGES)
    random.Random(start).shuffle(names)
    dealt = itertools.cycle(names)
    stops = {
        element.proto.id.rpartition("-plan.")[2]: json.loads(element.proto.json)
        .get("stops", "")
        .split()
        for element in open_page("results", plan, tmp_path).sidebar.get("bidi_component")
    }
    paths = [path for path in stops if path.partition(".")[0] in parts]
    assert len(paths) >= 4
    for path in paths:
        for name in names if os.environ.get("EVERY_PAGE") else [next(dealt)]:
            for end in (stops[path][0], stops[path][-1]):
                check(open_page(name, plan, tmp_path, typed={path: end}), (name, path, end))


def test_every_form_of_belief_starts_from_a_sound_one(tmp_path):
    page, shuffler = open_page("plan", Plan(), tmp_path), random.Random(7)
    for part in ("prior", "specificity"):
        forms = [name for name, form in PARTS[part].forms.items() if form.offered]
        for form in shuffler.sample(forms, len(forms)):
            assert not page.selectbox(f"plan.{part}.type").select(form).run().exception
            check(page, (part, form))
            assert "problem error" not in html(page), (part, form)
