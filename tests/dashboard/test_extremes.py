"""Both ends of every sidebar slider end in an answer or a message.

Each end is tried on one page, dealt out by a seed. With EVERY_PAGE=1 it is tried on all of them.
"""

import itertools
import json
import os
import random
import re

import pytest

from bayesss import Beta, Design, Loss, Pert, Survey, Uniform
from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.inputs.parts import PARTS
from bayesss.inputs.target import Target
from bayesss.planning.examples import PAPER
from bayesss.planning.plan import Plan
from bayesss.present.screens import SCREENS, Work
from tests.dashboard.pages import Page, open_page, sliders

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
NOT_A_NUMBER = re.compile(r"\b(nan|NaN|inf|Infinity|None(?! of these)|undefined)\b")
pytestmark = pytest.mark.slow


PLACES = [(path, topic) for path, s in SCREENS.items() if path != "method" for topic in s.views]


def check(page, context):
    drawings = page.drawings()
    said = [drawing["html"] for drawing in drawings]
    assert re.search('class="(answer|problem)', said[0]), context
    said.append(page.reply["sidebar"])
    for chart in (json.loads(f) for each in drawings for f in each.get("figures", {}).values()):
        said += [str(note.get("text", "")) for note in chart["layout"].get("annotations", ())]
        for trace in chart["data"]:
            said.append(trace.get("name", ""))
            assert not trace.get("y") or any(value is not None for value in trace["y"]), context
    prose = re.sub("<pre>.*?</pre>", "", " ".join(said), flags=re.DOTALL)
    assert not NOT_A_NUMBER.search(prose), context
    assert any("Cost ratio" in name for name in sliders(page)), context


@pytest.mark.parametrize("start", STARTS)
def test_every_slider_at_both_ends(start):
    plan, parts = STARTS[start]
    dealt = itertools.cycle(random.Random(start).sample(PLACES, len(PLACES)))
    sidebar = open_page("results", plan).reply["sidebar"]
    stops = dict(re.findall(r'data-path="([\w.]+)" data-stops="(.*?)"', sidebar))
    paths = [path for path in stops if path.partition(".")[0] in parts]
    assert len(paths) >= 4
    for path in paths:
        for screen, topic in PLACES if os.environ.get("EVERY_PAGE") else [next(dealt)]:
            first, *_, last = stops[path].split()
            for end in (first, last):
                page = Page(screen, SCREENS[screen].at_topic(Work(plan), topic))
                check(page.enter({path: end}), (screen, topic, path, end))


def test_every_form_of_belief_starts_from_a_sound_one():
    page, shuffler = open_page("plan", Plan()), random.Random(7)
    for part in ("prior", "specificity"):
        forms = [name for name, form in PARTS[part].forms.items() if form.offered]
        for form in shuffler.sample(forms, len(forms)):
            check(page.enter({f"{part}.type": form}), (part, form))
            assert page.alerts == [], (part, form)
            assert "problem error" not in page.main, (part, form)
