"""Figures whose true strokes are known, drawn without any of Upwrite's code.

A figure is a list of paths, each a sequence of complex numbers in pen widths.
"""

import numpy as np
from scipy.spatial import cKDTree

TURN = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.exp(1j * TURN)
FIGURES = {
    "line": [[0, 20]],
    "dash": [[0, 2]],
    "dot": [[0]],
    "i": [[0, 8j], [-3j]],
    "corner": [[0, 10j, 10 + 10j]],
    "v": [[-4 - 10j, 0, 4 - 10j]],
    "ring": [6 * CIRCLE],
    "small ring": [1.5 * CIRCLE],
    "eight": [8j * np.sin(TURN) + 4 * np.sin(2 * TURN)],
    "t": [[-10, 10], [0, 12j]],
    "plus": [[-10, 10], [-10j, 10j]],
    "slanted cross": [[-10, 10], [-7 - 7j, 7 + 7j]],
    "hash": [[-8 - 3j, 8 - 3j], [-8 + 3j, 8 + 3j], [-3 - 8j, -3 + 8j], [3 - 8j, 3 + 8j]],
    "close lines": [[0, 15], [2j, 15 + 2j]],
    "retrace": [np.concatenate([-12 + 12 * CIRCLE[18::-1], [-2j], 12 + 12 * CIRCLE[60:41:-1]])],
}


def placed(figure, pen, degrees=0):
    """The figure in pixels, turned, with a margin to the top and left: a list of (n, 2) arrays."""
    paths = [np.array(path, complex) * pen * np.exp(1j * np.radians(degrees)) for path in figure]
    paths = [np.column_stack([path.real, path.imag]) for path in paths]
    corner = np.vstack(paths).min(0) - 3 * pen - 8.3
    return [path - corner for path in paths]


def length(path):
    return np.hypot(*np.diff(path, axis=0).T).sum()


def dense(paths, step=0.1):
    """Points along all the paths, at most `step` apart."""
    found = []
    for path in paths:
        travelled = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
        at = np.linspace(0, travelled[-1], int(travelled[-1] / step) + 2)
        found.append(np.column_stack([np.interp(at, travelled, part) for part in path.T]))
    return np.vstack(found)


def cover(paths, pen, shape=None):
    """How much of each pixel a round pen covers, from 0 to 1."""
    shape = shape or (np.vstack(paths).max(0)[::-1] + 3 * pen + 8).astype(int)
    pixels = np.indices(shape)[::-1].reshape(2, -1).T + 0.5
    away = cKDTree(dense(paths, 0.25)).query(pixels, distance_upper_bound=pen)[0]
    return np.clip(pen / 2 + 0.5 - away, 0, 1).reshape(shape)


def picture(paths, pen, shape=None):
    """Black ink on white."""
    return np.round(255 * (1 - cover(paths, pen, shape))).astype(np.uint8)


def distances(paths, others, step=0.1):
    """From points along each set of paths to the other set."""
    ours, theirs = dense(paths, step), dense(others, step)
    return np.concatenate([cKDTree(theirs).query(ours)[0], cKDTree(ours).query(theirs)[0]])


def paths_of(drawing):
    return [stroke.points for stroke in drawing.strokes]


def assert_strokes(drawing, paths, pen, within=0.9):
    """Each true path has a traced stroke of its own that keeps within so many pen widths of it."""
    assert len(drawing.strokes) == len(paths)
    for path in paths:
        assert min(distances([path], [traced], pen / 20).max() for traced in paths_of(drawing)) < within * pen
