"""Which way each stroke was written, and in which order: the habits of a left-to-right hand."""

import numpy as np

from ..model import Ints, Stroke

DOWNWARD = 1.2  # how much more a hand likes to pull down than to the right


def directed(stroke: Stroke, closed: bool) -> Stroke:
    """A line runs down and to the right. A ring starts at its top and runs anticlockwise."""
    points, widths = stroke.points, stroke.widths
    if closed:
        order = (np.arange(len(points)) + points[:, 1].argmin()) % (len(points) - 1)
        points, widths = points[order], widths[order]
        x, y = (points - points[0]).T
        forward = x[:-1] @ y[1:] <= x[1:] @ y[:-1]
    else:
        right, down = (points[-1] - points[0]).tolist()
        forward = right + DOWNWARD * down >= 0
    step = 1 if forward else -1
    return Stroke(points[::step].copy(), widths[::step].copy())


def reading_order(strokes: list[Stroke], pieces: Ints) -> list[int]:
    """Lines of writing from the top, their pieces of ink from the left, and then each piece's strokes."""
    points = np.concatenate([stroke.points for stroke in strokes])
    firsts = np.cumsum([0] + [len(stroke.points) for stroke in strokes[:-1]])
    pieces = np.unique(pieces, return_inverse=True)[1]
    low, high = np.full((2, pieces.max() + 1, 2), [[[np.inf]], [[-np.inf]]])
    np.minimum.at(low, pieces, np.minimum.reduceat(points, firsts))
    np.maximum.at(high, pieces, np.maximum.reduceat(points, firsts))
    rows = _rows(low, high)
    order: list[int] = np.lexsort((points[firsts].sum(1), low[pieces, 0], rows[pieces])).tolist()
    return order


def _rows(low, high):
    """For each box, the height of the line of writing that it is part of."""
    heights, middles = high[:, 1] - low[:, 1], (low[:, 1] + high[:, 1]) / 2
    ranked = np.sort(heights)
    usual = ranked[np.searchsorted(np.cumsum(ranked), ranked.sum() / 2)]
    rows, levels, starts = np.zeros(len(low), np.intp), np.empty(len(low)), []
    for box in np.argsort(low[:, 0], kind="stable").tolist():
        apart = np.abs(levels[: len(starts)] - middles[box])
        row = int(apart.argmin()) if starts else 0
        if not starts or apart[row] > 0.8 * usual:
            row = len(starts)
            levels[row] = middles[box]
            starts.append(middles[box])
        levels[row] += 0.4 * (middles[box] - levels[row]) * min(heights[box] / (usual or 1), 1)
        rows[box] = row
    return np.array(starts)[rows]
