"""Turn handwriting back into ordered centreline pen strokes."""

from .formats import load, save
from .ink import ink_from_pen, ink_from_points
from .model import Drawing, Ink, Stroke, UpwriteError
from .pipeline import trace

__all__ = [
    "Drawing",
    "Ink",
    "Stroke",
    "UpwriteError",
    "ink_from_pen",
    "ink_from_points",
    "load",
    "save",
    "trace",
]
