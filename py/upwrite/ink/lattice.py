"""Inked lattice cells to Ink: which cells touch, and how wide the pen is at each."""

import numpy as np

from ..arrays import as_complex, as_points, weighted_median
from ..model import Floats, Ink, Ints, Sheet, UpwriteError

SPECK_CELLS = 4  # anything thinner may be noise
PINHOLE_WEIGHT = 0.3  # just under the palest ink
MAX_LENGTH = 250_000  # pen widths of line: some six closely written pages


def check_length(pen_widths: float) -> None:
    if pen_widths > MAX_LENGTH:
        raise UpwriteError(
            f"there is too much ink or noise to trace: over {MAX_LENGTH:,} pen widths of line. "
            "Trace a part of it at a time."
        )


def ink_from_cells(places: Floats, weights: Floats, *, cell: float, corner: complex, sheet: Sheet) -> Ink:
    """One place in each inked cell, row by row, counted in cells to the right and down from `corner`."""
    places, weights = _without_pinholes(places, weights)
    columns, rows = places[:, 0].astype(np.intp), places[:, 1].astype(np.intp)
    points = as_points(as_complex(places) * cell + corner)
    weights = weights.astype(np.float64)
    if not len(rows):
        return Ink(points, weights, weights, np.zeros((3, 0), np.intp), cell, cell, sheet)

    right, across = _runs(rows, columns, weights)
    below, down = _runs(columns, rows, weights)
    below_right, falling = _runs(columns - rows + rows[-1], rows, weights)
    below_left, rising = _runs(columns + rows, rows, weights)
    # The shortest of four chords is within 8% of a line's width, and stays so inside a crossing.
    slanted = np.sqrt(2) * np.minimum(falling, rising)
    # Diagonal steps are coarse, so a line's level and upright chords may correct them by half a step.
    slanted = np.clip(across * down / np.sqrt(across**2 + down**2), slanted, slanted + np.sqrt(0.5))
    widths = np.minimum(np.minimum(across, down), slanted)
    widths = np.maximum(widths, 1)
    check_length((widths**-2).sum())
    # One diagonal cuts the lattice into triangles; the other only matters where nothing is below.
    below = np.where(below == np.arange(len(rows)), below_left, below)
    touching = np.stack([right, below, below_right])
    return Ink(points, weights, widths * cell, touching, cell, _usual_width(widths) * cell, sheet)


def _without_pinholes(places: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Ink the single blank cells that ink surrounds. They are grain, or the last of a gap that closes."""
    keys = (places[:, 1].astype(np.int64) << 32) + places[:, 0].astype(np.int64)
    lefts = np.flatnonzero(np.diff(keys) == 2)
    for step in (-(1 << 32), 1 << 32):
        wanted = keys[lefts] + 1 + step
        lefts = lefts[keys.take(np.searchsorted(keys, wanted), mode="clip") == wanted]
    holes = as_complex(np.floor(places[lefts])) + (1.5 + 0.5j)
    filled = as_points(np.insert(as_complex(places), lefts + 1, holes))
    return filled, np.insert(weights, lefts + 1, PINHOLE_WEIGHT)


def _runs(lines: Ints, places: Ints, weights: Floats) -> tuple[Ints, Floats]:
    """Along parallel lines of cells: each cell's successor, and the length of the run that it is part of.

    A cell counts by its darkness beside the run's darkest, so that faint ink does not measure thin.
    """
    order = np.argsort(lines.astype(np.min_scalar_type(int(lines.max()))), kind="stable")
    lasts = np.flatnonzero(np.append((np.diff(places[order]) != 1) | (np.diff(lines[order]) != 0), True))
    following = np.append(order[1:], 0)
    following[lasts] = order[lasts]
    sizes, ordered = np.diff(lasts, prepend=-1), weights[order]
    firsts = lasts - sizes + 1
    totals = np.add.reduceat(ordered, firsts) / np.maximum.reduceat(ordered, firsts)
    successors, chords = np.empty_like(order), np.empty_like(weights)
    successors[order] = following
    chords[order] = np.repeat(totals, sizes)
    return successors, chords


def _usual_width(widths: Floats) -> float:
    """The median over length in pen widths, so that a blot counts for little. Specks count by area."""
    sample = widths[:: len(widths) // 20_000 + 1]
    return weighted_median(sample, np.maximum(sample, SPECK_CELLS) ** -2.0)


def blank(sheet: Sheet) -> Ink:
    return ink_from_cells(np.zeros((0, 2)), np.zeros(0), cell=1.0, corner=0j, sheet=sheet)
