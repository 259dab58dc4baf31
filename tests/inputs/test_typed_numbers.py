"""Numbers are read as people type them, or refused."""

import numpy as np
import pytest

from bayesss.inputs import ranges
from bayesss.inputs.scales import PROPORTION, OffScale, Scale, percentage

WIDTH, RATIO = Scale(ranges.LENGTH, unit="points"), Scale(ranges.RATIO, unit="×")
COUNT, MONEY, COVERAGE = Scale(ranges.SIZE), Scale(ranges.MONEY), percentage(ranges.COVERAGE)


@pytest.mark.parametrize(
    ("scale", "text", "value"),
    [
        *((WIDTH, text, 0.025) for text in ("2,5", "2.5", " 2.50 ", "2,5 %", "2.5 points")),
        *((WIDTH, text, 0.06) for text in ("±3", "± 3%", "+-3", "+/-3", "6.")),
        *((RATIO, text, 0.2) for text in ("0,2", ".2", ",2", "1/5", "1:5", "0.2x", "2e-1")),
        *((COUNT, text, 1534) for text in ("1.534", "1,534", "1 534", "1'534", "1534,0")),
        *((MONEY, text, 30_000) for text in ("30,000", "30.000", "30.000,00", "30,000.00")),
        *((PROPORTION, text, 0.9) for text in ("90", "90%", "45/50", "90,0")),
        (PROPORTION, "1,534", 0.01534),
        (COUNT, "1.000.000", 1_000_000),
        (MONEY, "0,125", 0.125),
    ],
)
def test_read(scale, text, value):
    assert scale.read(text) == value


@pytest.mark.parametrize(
    ("scale", "text", "named"),
    [
        *((WIDTH, text, "0.01 to 100") for text in ("5 to 6", "5-6", "5 6", "", "nan", "1e999")),
        *((COUNT, text, "whole number") for text in ("1.5", "12,34", "-3", "±3", "5%")),
        (RATIO, "1/0", "0.01 to 100"),
        (PROPORTION, "±3", "0 to 100"),
        (MONEY, "2.500", "2.5 or 2500"),
        (COVERAGE, "0.94", "For 94%, type 94"),
    ],
)
def test_refused(scale, text, named):
    with pytest.raises(OffScale, match=named):
        scale.read(text)


@pytest.mark.parametrize("scale", [WIDTH, RATIO, MONEY, PROPORTION, Scale(ranges.SHAPE)])
def test_what_a_box_shows_reads_back_the_same(scale):
    rng = np.random.default_rng(0)
    for value in np.exp(rng.uniform(np.log(0.05), np.log(min(scale.allowed.high, 1e4)), 300)):
        value = float(f"{value:.{rng.integers(1, 7)}g}")
        assert scale.read(scale.text(value)) == value
