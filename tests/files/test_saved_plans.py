import json
import random
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest

from bayesss import Beta, Costs, Design, Herds, InputError, Loss, Pert, Survey, Uniform
from bayesss.files.link import plan_from_query, plan_to_query
from bayesss.files.plan_file import MAX_BYTES, read_plan_file, write_plan_file
from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.inputs.target import Decision, Target
from bayesss.planning.examples import EXAMPLES
from bayesss.planning.plan import Plan
from bayesss.planning.scenarios import pin

# Written by each format. They must open in every later release: never regenerate them.
SAVED = Path(__file__).parent / "saved"
FILE = (SAVED / "version-2.json").read_bytes()
LINK = (SAVED / "version-2.link").read_text().strip()
FIRST_FILE = (SAVED / "version-1.json").read_bytes()
FIRST_LINK = (SAVED / "version-1.link").read_text().strip()

CLUSTERED = Plan(
    prior=MostLikely(0.15, "below", 0.3, 0.9),
    sensitivity=Pert(0.85, 0.92, 0.97),
    specificity=Counts(399, 401),
    loss=Loss("linear", 3),
    target=Target("assurance", 0.12, 0.9, 0.75),
    design=Design(cluster_size=20, icc=0.09, dropout=0.1),
    costs=Costs(per_subject=2.5, per_test=7, per_cluster=120, budget=15_000),
    decision=Decision(0.05, 0.15, 0.95, 0.8, "posterior"),
    expect=Survey(200, 26),
    earlier=Survey(100, 12, 0.5),
)
FIRST_PINNED = {
    "Kärnten, one herd": Plan(
        prior=PlausibleRange(0.05, 0.3, 0.9),
        sensitivity=Uniform(0.9, 1),
        specificity=0.99,
        loss=Loss("quadratic", 2),
        design=Design(population=500),
    ),
    "Neutral": Plan(
        prior=Beta(1, 1), loss=Loss("quadratic", 2), design=Design(pool_size=2), expect=Beta(2, 10)
    ),
}
PINNED = FIRST_PINNED | {
    "Pools": Plan(design=Design(pool_size=50)),
    "No clusters yet": Plan(design=Design(icc=0)),
    "Free herds": Plan(
        design=Design(herds=Herds(31, 0.1, 120, 2), population=500), decision=Decision(0.01, 0)
    ),
}
AWKWARD = Plan(
    prior=Beta(0.1 + 0.2, 1e6),
    specificity=np.float64(1 - 1e-9),
    target=Target(length=1 / 3),
    decision=Decision(1e-5, 0),
)


def open_link(link):
    return plan_from_query(dict(parse_qsl(link, keep_blank_values=True)))


def refusal(read, given):
    with pytest.raises(InputError) as caught:
        read(given)
    return caught.value


def edited(path, *value):
    """The saved file with one value replaced, or removed if none is given."""
    content = holder = json.loads(FILE)
    *parents, last = path.split(".")
    for key in parents:
        holder = holder[int(key) - 1] if isinstance(holder, list) else holder[key]
    if value:
        holder[last] = value[0]
    else:
        del holder[last]
    return json.dumps(content).encode()


@pytest.mark.slow
def test_the_first_format_gives_the_sizes_of_its_release():
    # As `bayesss plan --json` of release 0.1.0 prints them, for the precision and the decision.
    plan, pinned = read_plan_file(FIRST_FILE)
    for opened in (plan, open_link(FIRST_LINK)):
        assert (replace(opened, decision=None).sample_size().n, opened.sample_size().n) == (280, 0)
    assert [each.sample_size().n for each in pinned.values()] == [160, 130]


def test_every_format_opens_whole():
    assert read_plan_file(FIRST_FILE) == (CLUSTERED, FIRST_PINNED)
    assert read_plan_file(FILE) == (CLUSTERED, PINNED)
    assert open_link(FIRST_LINK) == open_link(LINK) == CLUSTERED


@pytest.mark.parametrize(
    ("cluster_size", "saved", "meant"), [(1, 0, None), (1, 0.2, 0.2), (20, 0, 0)]
)
def test_in_the_first_format_only_an_icc_of_0_without_clusters_is_unstated(
    cluster_size, saved, meant
):
    design = f"cluster_size={cluster_size}&design.icc={saved}"
    plan = open_link(FIRST_LINK.replace("cluster_size=20&design.icc=0.09", design))
    assert plan.design.icc == meant


def test_only_a_neutral_prior_follows_the_pool_size_once_reopened():
    stated, neutral = read_plan_file(FIRST_FILE)[1]["Neutral"], read_plan_file(FILE)[1]["Pools"]
    for plan, b in [(stated, 1), (Plan(prior=Beta(1, 1)), 1), (neutral, 7), (Plan(), 7)]:
        linked = open_link(urlencode(plan_to_query(plan)))
        for reopened in (linked, read_plan_file(write_plan_file(plan)).plan):
            assert replace(reopened, design=Design(pool_size=7)).study.prior == Beta(1, b)


@pytest.mark.parametrize(
    "plan", [CLUSTERED, AWKWARD, *PINNED.values(), *(e.plan for e in EXAMPLES)]
)
def test_a_plan_comes_back_exactly(plan):
    assert open_link(urlencode(plan_to_query(plan))) == plan
    assert read_plan_file(write_plan_file(plan, PINNED)) == (plan, PINNED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_opens(encoding):
    assert read_plan_file(FILE.decode().replace("\n", "\r\n").encode(encoding)) == (
        CLUSTERED,
        PINNED,
    )


@pytest.mark.parametrize("key", dict(parse_qsl(LINK)))
def test_no_missing_value_gets_a_default(key):
    query = dict(parse_qsl(LINK))
    del query[key]
    assert refusal(plan_from_query, query).field == key
    path = key if key == "version" else f"plan.{key}"
    error = refusal(read_plan_file, edited(path))
    assert (error.field, str(error)) == (path, f"{path} is missing.")


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", 3, "newer"),
        ("version", 0, "must be 1"),
        ("version", True, "must be 1"),
        ("format", "other", "not a saved plan"),
        ("plan.target.coverage", 95, "0.5 to 0.9999, not 95"),
        ("plan.target.length", "0,1", "not '0,1'"),
        ("plan.target.length", float("nan"), "not nan"),
        ("plan.target.lenght", 0.1, "not a known field"),
        ("plan.prior.type", "normal", "'beta'"),
        ("plan.sensitivity.low", 0.99, "above high"),
        ("plan.specificity", True, "not True"),
        ("plan.design.population", 500, "clusters"),
        ("plan.loss", None, "kind, ratio"),
        ("scenarios", {}, "list"),
        ("scenarios.2.name", "Kärnten, one herd", "already"),
        ("scenarios.1.name", "\ud800", "control"),
        ("scenarios.1.name", 7, "text"),
        ("scenarios.2.plan.prior.a", 0, "0.05"),
        ("scenarios.3.plan.prior.b", 2, "not a known field"),
        ("plan.design.icc", None, "stated icc"),
    ],
)
def test_a_bad_value_is_named(path, value, cause):
    error = refusal(read_plan_file, edited(path, value))
    assert error.field == path
    assert path in str(error)
    assert cause in str(error)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (FILE.replace(b'"icc": 0.09', b'"icc": 0,09'), '"icc": 0,09'),
        (FILE.replace(b'"icc": 0.09', b'"icc": 0.09, "icc": 0.2'), "'icc' is given twice"),
        (FILE.decode().encode("cp1252"), "UTF-8"),
        (b"[" * 50_000, "damaged"),
        (b"9" * 50_000, "damaged"),
        (FILE + b" " * MAX_BYTES, "100 kB"),
    ],
    ids=range(7),
)
def test_a_damaged_file_is_refused(data, cause):
    assert cause in str(refusal(read_plan_file, data))


def test_a_link_cut_anywhere_after_its_first_name_is_refused():
    for end in range(len("prior"), len(LINK)):
        assert refusal(open_link, LINK[:end]).field == "version"


@pytest.mark.parametrize(
    ("link", "field"),
    [
        ("colour=red&version=3", "version"),
        (LINK + "&prior=0.1", "prior"),
        (LINK + "&loss.kind=" + "x" * 5000, "link"),
        (LINK.replace("icc=0.09", "icc=9"), "design.icc"),
    ],
    ids=range(4),
)
def test_a_bad_link_is_named(link, field):
    assert refusal(open_link, link).field == field


def test_words_are_read_in_any_case():
    typed = write_plan_file(Plan()).replace(b'"constant"', b'" Constant "')
    typed = typed.replace(b'"acc"', b'"ACC"').replace(b"neutral", b"Neutral")
    assert read_plan_file(typed).plan == Plan()


def test_other_peoples_parameters_are_ignored():
    assert open_link("utm_source=mail") is None
    assert open_link(LINK + "&utm_source=mail") == CLUSTERED


JUNK = [None, True, "", "none", "beta", "survey", -1, 0, 0.5, 1, 2, 1e308, 10**400, [], {}, [1]]


@pytest.mark.slow
def test_fuzzed_values_end_in_a_message_or_in_the_plan_as_written():
    chance, opened = random.Random(1), 0
    for _ in range(1500):
        query = dict(parse_qsl(LINK))
        key, junk = chance.choice(list(query)[:-1]), chance.choice(JUNK)
        key = chance.choice([key, key, key.partition(".")[0]])
        data = edited(f"plan.{key}", junk)
        try:
            saved = read_plan_file(data)
            assert json.loads(write_plan_file(*saved)) == json.loads(data)
            opened += 1
        except InputError as error:
            assert error.field.startswith("plan")
        try:
            assert plan_to_query(plan_from_query(query | {key: str(junk)}))[key] == str(junk)
        except InputError as error:
            assert error.field in str(error)
    assert opened > 50


@pytest.mark.parametrize(
    ("original", "read"),
    [
        (FILE, read_plan_file),
        (FIRST_FILE, read_plan_file),
        (LINK.encode(), lambda data: open_link(data.decode("latin-1"))),
    ],
    ids=["file", "first file", "link"],
)
@pytest.mark.slow
def test_fuzzed_bytes_raise_nothing_but_input_errors(original, read):
    chance, refused = random.Random(2), 0
    for _ in range(1500):
        start = chance.randrange(len(original))
        noise = chance.choice([chance.randbytes(2), b"", b"9", b"-", b"e9", b'"', b".", b"&"])
        try:
            read(original[:start] + noise + original[start + chance.randrange(4) :])
        except InputError:
            refused += 1
    assert refused > 500


def test_pinning_overwrites_nothing_and_stops_at_six():
    scenarios = {}
    for ratio in range(1, 7):
        scenarios = pin(scenarios, f" Ratio  {ratio} ", replace(Plan(), loss=Loss("linear", ratio)))
    assert scenarios["Ratio 4"].loss.ratio == 4
    for name, cause in [("Ratio 4", "already"), ("More", "At most 6"), (" ", "1 to 60")]:
        with pytest.raises(InputError, match=cause):
            pin(scenarios, name, Plan())
