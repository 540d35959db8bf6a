"""Ink from a picture: uneven light divided out, grey levels kept as weights."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..model import Bools, Floats, Ink, Sheet
from .grey import Grey, to_grey
from .lattice import check_amount, ink_from_cells
from .paper import TILE, ink_is_light, paper_level, pool, sweep

# Darkness is the share of the paper's light that a pixel lacks.
LEAST_DARKNESS = 0.08  # anything fainter is the paper's own texture
NOISE_MARGIN = 2.0  # ink is this many times darker than the darkest pixel of a usual blank tile
FAINTEST = 0.35  # of the usual ink's darkness; rules and show-through are fainter
EDGE = 0.45  # of a line's own darkness: where its edge lies
THIN = 0.1
DIM = 0.4  # of the brightest paper; noise in dimmer places is not amplified further
LEAST_PEN = 3.0  # pixels; a picture is reduced until its thinnest pen is about this wide


class _Levels(NamedTuple):
    """Grey levels for each tile."""

    paper: Floats
    edge: Floats  # darker pixels are ink
    ink: Floats


def ink_from_picture(picture: ArrayLike, *, scale: float = 1.0) -> Ink:
    """Find the ink in an array of grey, RGB or RGBA pixels, each `scale` units wide."""
    grey = to_grey(picture)
    sheet = Sheet(grey.shape[1] * scale, len(grey) * scale)
    if ink_is_light(grey):
        grey = 255 - grey
    levels = _levels(grey)
    inked = _darker(grey, levels.edge)
    step = max(1, int(_thin_pen(inked) / LEAST_PEN))
    if step > 1:
        grey = (pool(grey, step, np.add, np.uint32) // step**2).astype(np.uint8)
        levels = _levels(grey)
        inked = _darker(grey, levels.edge)

    check_amount(np.count_nonzero(inked))
    index = np.flatnonzero(inked)
    rows = index // grey.shape[1]
    columns = index - rows * grey.shape[1]
    tiles = rows // TILE * levels.paper.shape[1] + columns // TILE
    paper = levels.paper.take(tiles)
    weights = np.minimum((paper - grey.take(index)) / (paper - levels.ink.take(tiles)), 1)
    return ink_from_cells(columns, rows, weights, cell=step * scale, corner=0j, sheet=sheet)


def _levels(grey: Grey) -> _Levels:
    darkest, brightest = pool(grey, TILE, np.minimum), pool(grey, TILE, np.maximum)
    paper = paper_level(brightest)
    light = np.maximum(paper, max(DIM * paper.max(), 1))
    peaks = np.maximum(paper - darkest, 0) / light
    # A quarter of the tiles is blank in even the densest writing.
    grain = np.partition(peaks, peaks.size // 4, axis=None)[peaks.size // 4]
    grain = min(grain, 0.25)
    least = max(LEAST_DARKNESS, NOISE_MARGIN * grain)
    faintest = max(least, grain / 2 + FAINTEST * (_usual_darkness(peaks[peaks > least]) - grain / 2))
    nearby = np.maximum(sweep(peaks, 1, np.maximum), faintest)
    edge = np.maximum(faintest, grain / 2 + EDGE * (nearby - grain / 2))
    return _Levels(paper - grain / 2 * light, paper - edge * light, paper - nearby * light)


def _usual_darkness(peaks: Floats) -> float:
    """The darkness of the writing. Dark marks count for much more than faint ones, which may be rules."""
    ranked = np.sort(peaks)
    weight = np.cumsum(ranked.astype(np.float64) ** 3)
    return float(ranked[np.searchsorted(weight, weight[-1] / 2)]) if len(ranked) else 0.0


def _darker(grey: Grey, level: Floats) -> Bools:
    limits = np.ceil(np.clip(level, 0, 255)).astype(np.uint8).repeat(TILE, 1)[:, : grey.shape[1]]
    return grey < limits.repeat(TILE, 0)[: len(grey)]


def _thin_pen(inked: Bools) -> float:
    """The width in pixels of the thinnest pen that wrote much, from some rows and columns."""
    runs = []
    for lines in (inked, inked.T):
        sample = np.pad(lines[:: len(lines) // 128 + 1], ((0, 0), (1, 1))).ravel()
        edges = np.flatnonzero(sample[1:] != sample[:-1])
        runs.append((edges[1::2] - edges[::2]).repeat(len(lines) // 128 + 1))
    lengths = np.concatenate(runs)
    return float(np.partition(lengths, int(len(lengths) * THIN))[int(len(lengths) * THIN)]) if len(lengths) else 0.0
