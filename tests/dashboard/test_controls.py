"""What lies behind the controls: slider scales, and a belief's change of form."""

import pytest

from bayesss import Beta, Pert, Uniform
from bayesss.inputs import ranges, scales
from bayesss.inputs.belief_forms import distribution, in_form
from bayesss.inputs.beliefs import Counts, MostLikely, PlausibleRange
from bayesss.present.common.beliefs import outline

SCALES = [
    scales.PROPORTION,
    scales.percentage(ranges.COVERAGE),
    scales.Scale(ranges.LENGTH, unit="points"),
    scales.Scale(ranges.SIZE),
    scales.Scale(ranges.SHAPE),
    scales.Scale(ranges.ICC, "linear"),
]
FORMS = [Beta, Pert, Uniform, Counts, MostLikely, PlausibleRange]


@pytest.mark.parametrize("scale", SCALES)
def test_a_slider_spans_its_whole_range_in_rising_steps(scale):
    values = [scale.read(text) for text in scales.stops(scale).split()]
    assert values == sorted(set(values))
    assert (values[0], values[-1]) == (scale.allowed.low, scale.allowed.high)


def test_a_perfect_test_is_loosened_only_by_a_form_that_states_doubt():
    assert in_form(1.0, float) == 1
    assert in_form(1.0, Beta).mean() == pytest.approx(0.95)


def test_rare_and_near_certain_values_are_stops():
    assert {"0.05", "20", "99.95"} <= set(scales.stops(scales.PROPORTION).split())


def test_a_typed_percentage_is_read_without_rounding_error():
    assert scales.PROPORTION.read("0.07") == 0.0007
    assert scales.PROPORTION.text(0.0007) == "0.07"


@pytest.mark.parametrize("text", ["", "nan", "1e999", "-1", "2.5", "ten"])
def test_text_that_is_no_count_is_refused(text):
    with pytest.raises(ValueError):
        scales.Scale(ranges.SIZE).read(text)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("belief", [Beta(2, 10), Beta(400, 3), Pert(0.001, 0.002, 0.004)])
def test_another_form_starts_from_about_the_same_belief(belief, form):
    restated = in_form(belief, form)
    assert isinstance(restated, form)
    assert distribution(restated).mean() == pytest.approx(belief.mean(), abs=belief.std() / 2)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "belief",
    [0.0, 1.0, Beta(0.05, 0.05), Beta(0.05, 1e6), Beta(1e6, 1e6), Uniform(0, 1), Pert(0, 0, 1e-6)],
)
def test_every_belief_can_change_to_every_form_and_be_drawn(belief, form):
    restated = in_form(belief, form)
    if distribution(restated).width:
        low, high, heights = outline(restated)
        assert 0 <= low < high <= 1
        assert max(heights) == 1
