"""Both ends of every sidebar slider end in an answer or a message.

Each end is tried on one page, dealt out by a seed. With EVERY_PAGE=1 it is tried on all of them.
"""

import itertools
import os
import random
import re

import pytest

from app import PAGES
from bayesss import Beta, Design, Loss, Pert, Survey, Uniform
from bayesss.dashboard.controls.belief_editor import ANY, PRIOR
from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.inputs.target import Target
from bayesss.planning.paper import EXAMPLE
from bayesss.planning.plan import Plan

# Plans that between them bring out every slider, each with the parts to sweep.
STARTS = {
    "neutral": (Plan(), ["prior", "sensitivity", "specificity"]),
    "paper": (EXAMPLE, ["prior", "target", "loss"]),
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
BROKEN_CHARTS = """() => [...document.querySelectorAll(".plot")]
  .filter((plot) => plot.data?.some(({ y }) => y?.length && y.every((value) => value === null)))
  .map((plot) => plot.parentElement.innerText)"""


def check(dashboard, context):
    page = dashboard.settle().page
    main = page.get_by_test_id("stMain")
    assert main.locator(".answer h1, .problem").count(), context
    assert not NOT_A_NUMBER.search(page.locator(".stApp").inner_text()), context
    assert page.evaluate(BROKEN_CHARTS) == [], context
    assert dashboard.slider("Cost ratio", "loss").is_visible(), context


@pytest.mark.parametrize("start", STARTS)
def test_every_slider_at_both_ends(dashboard, start):
    plan, parts = STARTS[start]
    dashboard.open(plan=plan).unfold("Clusters").unfold("Last round")
    titles = list(PAGES.values())
    random.Random(start).shuffle(titles)
    dealt = itertools.cycle(titles)
    sliders = dashboard.page.locator(", ".join(f".st-key-{part} [type=range]" for part in parts))
    names = [slider.get_attribute("aria-label") for slider in sliders.all()]
    assert len(names) >= 4
    for name in names:
        given = dashboard.box(name, "sidebar").input_value()
        for title in titles if os.environ.get("EVERY_PAGE") else [next(dealt)]:
            dashboard.go(title)
            for end in ("Home", "End"):
                dashboard.slider(name, "sidebar").press(end)
                check(dashboard, (title, name, end))
            dashboard.type(name, given, "sidebar")


def test_every_form_of_belief_starts_from_a_sound_one(dashboard):
    dashboard.open()
    shuffler = random.Random(7)
    for menu, forms in (("Prevalence", PRIOR), ("Specificity", ANY)):
        for form in shuffler.sample(forms, len(forms)):
            check(dashboard.choose(menu, form), (menu, form))
            assert dashboard.page.locator(".problem").all_inner_texts() == [], (menu, form)
