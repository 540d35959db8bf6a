"""SVG as plotters take it: millimetres, one layer, and one open path for each stroke, in order."""

import numpy as np

from ..model import Drawing, Stroke
from .numbers import decimals

A4 = (210.0, 297.0)  # millimetres
DOT_LENGTH = 0.1  # pen widths; plotting programs drop a path of one point


def write_svg(drawing: Drawing) -> str:
    """The drawing in its own coordinates, at the size at which its sheet just fits A4."""
    sheet, places = drawing.sheet, decimals(drawing)
    short, long = sorted((sheet.width, sheet.height))
    millimetres = min(A4[0] / short, A4[1] / long)
    box = " ".join(f"{value:.{places}f}" for value in (*sheet.origin, sheet.width, sheet.height))
    return "\n".join([
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg"',
        '  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"',
        f'  width="{sheet.width * millimetres:.3f}mm" height="{sheet.height * millimetres:.3f}mm"',
        f'  viewBox="{box}">',
        '<g inkscape:groupmode="layer" inkscape:label="1 Ink"',
        '  stroke-linecap="round" stroke-linejoin="round">',
        *(_path(stroke, places) for stroke in drawing.strokes),
        "</g>",
        "</svg>\n",
    ])  # fmt: skip


def _path(stroke: Stroke, places: int) -> str:
    width, points = float(stroke.widths.mean()), stroke.points
    if len(points) == 1:
        points = points + np.array([[-0.5, 0], [0.5, 0]]) * DOT_LENGTH * width
    route = " L".join(f"{x:.{places}f} {y:.{places}f}" for x, y in points.tolist())
    return f'<path fill="none" stroke="#000000" stroke-width="{width:.{places}f}" d="M{route}"/>'
