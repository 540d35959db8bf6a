"""Upwrite's own format: the strokes and their sheet, as JSON."""

import json
from typing import Any

import numpy as np

from ..model import Drawing, Sheet, Stroke, UpwriteError
from .numbers import decimals

VERSION = 1


def is_json(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def write_json(drawing: Drawing) -> str:
    sheet, places = drawing.sheet, decimals(drawing)
    strokes = [
        {"points": stroke.points.round(places).tolist(), "widths": stroke.widths.round(places).tolist()}
        for stroke in drawing.strokes
    ]
    head = {"format": "upwrite", "version": VERSION}
    size = {"origin": sheet.origin, "width": sheet.width, "height": sheet.height}
    return json.dumps({**head, **size, "strokes": strokes}, separators=(",", ":")) + "\n"


def read_json(data: bytes | str) -> Drawing:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UpwriteError(f"this is not valid JSON ({error}). Only Upwrite's JSON can be loaded.") from error
    if not isinstance(document, dict) or document.get("format") != "upwrite":
        raise UpwriteError('this JSON is not an Upwrite drawing: it lacks "format": "upwrite".')
    if (version := document.get("version")) != VERSION:
        raise UpwriteError(
            f"the drawing has format version {version!r}, and this Upwrite reads {VERSION}. Update it."
        )
    try:
        return Drawing([_stroke(stroke) for stroke in document["strokes"]], _sheet(document))
    except KeyError as error:
        raise UpwriteError(f"the drawing is damaged: {error} is missing.") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise UpwriteError(f"the drawing is damaged: {error}.") from error


def _sheet(document: dict[str, Any]) -> Sheet:
    x, y, width, height = map(float, (*document.get("origin", (0, 0)), document["width"], document["height"]))
    if not (np.isfinite([x, y, width, height]).all() and width > 0 and height > 0):
        raise ValueError("its width and height must be numbers above 0")
    return Sheet(width, height, (x, y))


def _stroke(fields: dict[str, Any]) -> Stroke:
    points, widths = np.array(fields["points"], float), np.array(fields["widths"], float)
    if points.shape[1:] != (2,) or widths.shape != points.shape[:1]:
        raise ValueError("a stroke needs [x, y] points, and a width for each")
    if not (np.isfinite(points).all() and np.isfinite(widths).all() and widths.min() >= 0):
        raise ValueError("a stroke holds NaN, infinity or a width below 0")
    return Stroke(points, widths)
