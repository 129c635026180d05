"""How many digits a number is shown with."""

import math
from decimal import Decimal

_FINEST = 10  # Decimal places. Anything smaller is the noise of floating point.


def rounded(number: float, decimals: int, digits: int) -> float:
    """Round to `decimals` places, or to more if a small number needs them to keep `digits`."""
    if number and math.isfinite(number):
        decimals = max(decimals, digits - 1 - math.floor(math.log10(abs(number))))
    return round(number, min(decimals, _FINEST)) + 0.0  # Adding zero turns -0.0 into 0.0.


def figure(number: float) -> str:
    """A number with a decimal point and no exponent: 68, 33.33, 0.0423 or 12345678901."""
    return f"{Decimal(repr(rounded(number, 2, 4))):f}".removesuffix(".0")
