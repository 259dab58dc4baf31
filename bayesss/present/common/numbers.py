"""Numbers as people read them: percentages, widths with their ± half, counts."""

import math

_MOST_DECIMALS = 4


def percent(proportion: float) -> str:
    """A proportion with enough digits to tell it from 0% and from 100%.

    >>> [percent(p) for p in (1 / 6, 0.9725, 1 / 3000, 1 - 1 / 3000, 1e-9)]
    ['16.7%', '97.25%', '0.033%', '99.967%', '<0.0001%']
    """
    tail = min(proportion, 1 - proportion)
    if 0 < tail < 5e-7:
        return "<0.0001%" if proportion < 0.5 else ">99.9999%"
    return f"{_hundredths(proportion, tail)}%"


def points(length: float) -> str:
    """A difference of proportions in percentage points, without the unit."""
    return _hundredths(length, abs(length) / 10)


def width(length: float) -> str:
    """An interval's full width and its half.

    >>> width(0.1), width(0.01)
    ('10 points (±5)', '1 point (±0.5)')
    """
    full = points(length)
    return f"{full} {'point' if full == '1' else 'points'} (±{points(length / 2)})"


def span(lower: float, upper: float) -> str:
    """An interval's ends, to two or three digits of its width.

    >>> span(0.000812, 0.018339)
    '0.08% to 1.83%'
    """
    decimals = _decimals((upper - lower) / 4)
    return f"{_trimmed(100 * lower, decimals)}% to {_trimmed(100 * upper, decimals)}%"


def count(number: float, noun: str = "") -> str:
    """A whole number with its noun.

    >>> count(3330, "subject"), count(1, "pool"), count(12000)
    ('3,330 subjects', '1 pool', '12,000')
    """
    plural = "" if number == 1 or not noun else "s"
    return f"{number:,.0f} {noun}{plural}".rstrip()


def money(amount: float) -> str:
    """A sum in whatever currency the prices were given, with cents only where there are some.

    >>> money(45300), money(2.5), money(0.125), money(12345.678)
    ('45,300', '2.50', '0.125', '12,345.68')
    """
    if amount < 1 and round(amount, 2) != amount:
        return f"{amount:.3g}"
    return f"{amount:,.2f}".removesuffix(".00")


def _hundredths(value: float, scale: float) -> str:
    typed = round(value, 6) == value  # What a person stated is shown as stated.
    return _trimmed(100 * value, _MOST_DECIMALS + 1 if typed else _decimals(scale))


def _decimals(scale: float) -> int:
    """The decimals of a percentage that show two digits of the proportion `scale`."""
    if not scale > 0:
        return _MOST_DECIMALS
    return min(max(-1 - math.floor(math.log10(scale)), 1), _MOST_DECIMALS)


def _trimmed(number: float, decimals: int) -> str:
    return f"{number:z,.{decimals}f}".rstrip("0").rstrip(".")
