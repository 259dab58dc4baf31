"""Sums of money, in whatever currency the prices were given."""


def money(amount: float) -> str:
    """Cents are shown only where there are some.

    >>> money(45300), money(2.5), money(0.125), money(12345.678)
    ('45,300', '2.50', '0.125', '12,345.68')
    """
    if amount < 1 and round(amount, 2) != amount:
        return f"{amount:.3g}"
    return f"{amount:,.2f}".removesuffix(".00")
