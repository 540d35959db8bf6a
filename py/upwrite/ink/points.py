"""Ink from a point set: the points' density, blurred just enough to close the gaps between them."""

import numpy as np
from numpy.typing import ArrayLike

from ..model import Floats, Ink, Sheet, UpwriteError
from .lattice import blank, checked_points, ink_from_cells, sheet_around, stamp

MAX_POINTS = 1_000_000
MAX_SPAN = 1e8  # blurs; cell numbers must fit 32 bits
PROBES = 150  # points whose surroundings set the scale; a fixed number keeps the cost linear
LINE_LIKE = 0.3  # a neighbourhood is a piece of line when its variances differ by this ratio
BLUR_PER_SCATTER = 1.0
BLUR_PER_GAP = 0.7
CELLS_PER_BLUR = 1.2
LEAST_DENSITY = 0.3  # of the usual density, for a cell to count as ink


def check_count(count: int) -> None:
    if count > MAX_POINTS:
        raise UpwriteError(f"{count:,} points are too many; the limit is {MAX_POINTS:,}. Thin them out.")


def ink_from_points(points: ArrayLike, weights: ArrayLike | None = None) -> Ink:
    """Points (n, 2) scattered along lines, in any order and any units, with optional weights (n,)."""
    places = checked_points(points)
    check_count(len(places))
    places = np.unique(places[:, 0] + 1j * places[:, 1])
    places = np.column_stack([places.real, places.imag])
    if not len(places):
        return blank(Sheet(1.0, 1.0))

    blur = _blur(places) if len(places) > 1 else 1.0
    if np.ptp(places, axis=0).max() > MAX_SPAN * blur:
        raise UpwriteError("some points lie extremely far from the rest. Remove them, or check their units.")
    cell, reach = blur / CELLS_PER_BLUR, 3
    corner = places.min(0) - (reach + 1) * cell
    columns, rows, density = stamp(
        (places - corner) / cell, reach, lambda away: np.exp(-0.5 * (away / CELLS_PER_BLUR) ** 2) - 0.02, np.add
    )
    ranked = np.sort(density)
    usual = ranked[np.searchsorted(np.cumsum(ranked), ranked.sum() / 2)]
    inked = density > LEAST_DENSITY * usual
    return ink_from_cells(
        columns[inked],
        rows[inked],
        np.minimum(density[inked] / usual, 1),
        cell=cell,
        corner=complex(*corner),
        sheet=sheet_around(places, 4 * blur),
    )


def _blur(places: Floats) -> float:
    """The standard deviation that bridges the gaps along a line and the scatter across it."""
    around = _surroundings(places)
    gap = np.quantile(np.abs(around[:, min(2, around.shape[1] - 1)]), 0.9)
    return float(max(BLUR_PER_GAP * gap, BLUR_PER_SCATTER * _scatter(around)))


def _surroundings(places: Floats, most: int = 2048):
    """For some of the points, the offsets to their nearest points (themselves first)."""
    everywhere = places[:, 0] + 1j * places[:, 1]
    most = min(most, len(places))
    found = []
    for probe in everywhere[np.linspace(0, len(places) - 1, min(PROBES, len(places))).astype(np.intp)]:
        offsets = everywhere - probe
        squares = offsets.real**2 + offsets.imag**2
        near = np.argpartition(squares, most - 1)[:most]
        found.append(offsets[near[np.argsort(squares[near])]])
    return np.array(found)


def _scatter(around) -> float:
    """The spread across the line, in the smallest neighbourhoods that look like a line."""
    size = 8
    while size <= around.shape[1]:
        offsets = around[:, :size] - around[:, :size].mean(1, keepdims=True)
        total, excess = (np.abs(offsets) ** 2).mean(1), np.abs((offsets**2).mean(1))
        across = np.maximum(total - excess, 0) / 2
        if np.median(across / (total - across)) < LINE_LIKE:
            return float(np.sqrt(np.median(across)))
        size = size * 3 // 2
    return 0.0
