"""Punched holes: solid discs of a punch's size, on their own beside the sheet's edge."""

import numpy as np

from ..model import Bools
from .marks import Marks
from .tiles import TILE, sweep

LEAST_HOLE = 4.0  # pen widths; a smaller disc is a dot
SIZES = 0.012, 0.08  # of the sheet's longer side; a hole in a whole page is 0.02
MARGIN = 2.8  # of its own diameters; the furthest that its centre lies from the sheet's edge
# No shape is as tight about its centre as a disc. These shares pass one seen at a slant, but no square.
ELLIPTIC, ROUND = 0.975, 0.93


def find_holes(marks: Marks, pen: float, desk: Bools) -> Bools:
    """Which of the marks' pieces they are."""
    columns, rows, _, pieces, areas, heights, runs = marks
    diameters = np.sqrt(4 / np.pi * areas)
    # Most pieces are words, which are taller or flatter than a disc, and have many runs in a row.
    holes: Bools = (
        (diameters > LEAST_HOLE * pen)
        & (np.abs(heights - diameters) < 0.25 * diameters)
        & (runs < 2 * heights)
    )
    if not np.count_nonzero(holes):
        return holes
    length = TILE * max(np.count_nonzero(~desk.all(axis)) for axis in (0, 1))
    holes &= (diameters > SIZES[0] * length) & (diameters < SIZES[1] * length)

    sized = np.flatnonzero(holes[pieces])
    x, y, which = columns[sized].astype(np.float64), rows[sized].astype(np.float64), pieces[sized]
    across, down, xx, xy, yy = (
        np.bincount(which, part, len(areas)) / np.maximum(areas, 1) for part in (x, y, x * x, x * y, y * y)
    )
    xx, xy, yy = xx - across**2, xy - across * down, yy - down**2
    holes &= areas > ELLIPTIC * 4 * np.pi * np.sqrt(np.abs(xx * yy - xy**2))
    holes &= areas > ROUND * 2 * np.pi * (xx + yy)

    off = np.pad(desk, 1, constant_values=True)
    for hole in np.flatnonzero(holes).tolist():
        row, column, reach = (
            int(part / TILE) + 1 for part in (down[hole], across[hole], MARGIN * diameters[hole])
        )
        at_edge = off[max(row - reach, 0) : row + reach, max(column - reach, 0) : column + reach].any()
        holes[hole] = at_edge and not _beside_broad_ink(
            marks, hole, across[hole], down[hole], diameters[hole]
        )
    return holes


def _beside_broad_ink(marks: Marks, piece: int, x: float, y: float, diameter: float) -> bool:
    """The dot of a broad pen has its letter beside it."""
    reach = int(2.5 * diameter)
    band = slice(*np.searchsorted(marks.rows, [int(y) - reach, int(y) + reach]))
    columns, rows = marks.columns[band] - int(x) + reach, marks.rows[band] - int(y) + reach
    near = (columns >= 0) & (columns < 2 * reach) & (marks.pieces[band] != piece)
    around = np.zeros((2 * reach, 2 * reach), bool)
    around[rows[near], columns[near]] = True
    return bool(sweep(around, int(diameter / 6) + 1, np.minimum).any())
