"""How many digits the writers keep."""

import math

from ..model import Drawing


def decimals(drawing: Drawing) -> int:
    """Enough places for a thousandth of the thinnest pen, whatever the units."""
    thinnest = min((float(stroke.widths.max()) for stroke in drawing.strokes), default=1.0)
    return max(0, math.ceil(-math.log10(thinnest / 1000))) if thinnest > 0 else 6
