"""How bright the paper is in each tile of a picture, and whether the ink is darker or lighter."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model import Floats
from .grey import Grey

TILE = 8  # pixels
LEAST_REACH = 2  # tiles; marks up to twice the reach across are ink wherever they lie
REACH_SHARE = 1 / 80  # of the picture's longer side, where that is more
BLOT = 0.5  # an enclosed area this much darker than its surroundings is ink, however wide


def pool(values: NDArray[Any], side: int, combine: np.ufunc, dtype: type | None = None) -> NDArray[Any]:
    """Combine each square of side x side values; squares that run over the edge repeat it."""
    rows, columns = -len(values) % side, -values.shape[1] % side
    if rows or columns:
        values = np.pad(values, ((0, rows), (0, columns)), mode="edge")
    bands = combine.reduce(values.reshape(-1, side, values.shape[1]), axis=1, dtype=dtype)
    pooled: NDArray[Any] = bands[:, ::side].copy()
    for column in range(1, side):
        combine(pooled, bands[:, column::side], out=pooled)
    return pooled


def sweep(values: NDArray[Any], reach: int, combine: np.ufunc) -> NDArray[Any]:
    """The maximum or minimum within `reach` of each value, in a square."""
    for _ in range(2):
        values, done = values.T.copy(), 0
        while done < reach:
            step = min(done + 1, reach - done)
            before = values.copy()
            combine(values[step:], before[:-step], out=values[step:])
            combine(values[:-step], before[step:], out=values[:-step])
            done += step
    return values


def ink_is_light(grey: Grey) -> bool:
    """Ink covers less than paper, so a tile's mean lies nearer to the paper's extreme.

    Tiles of every size vote, by their contrast: small ones see thin lines on a sheet that lies on a
    dark desk, and large ones see thick lines.
    """
    sample = grey[:: len(grey) // 512 + 1, :: grey.shape[1] // 512 + 1]
    darkest, brightest = pool(sample, 4, np.minimum), pool(sample, 4, np.maximum)
    mean = pool(sample, 4, np.add, np.float32) / 16
    votes = []
    while True:
        contrast = brightest.astype(np.float32) - darkest
        lean = brightest.astype(np.float32) + darkest - 2 * mean
        votes.append((lean * contrast).sum() / ((contrast**2).sum() + 1))
        if mean.size == 1:
            return bool(np.mean(votes) > 0.05)
        darkest, brightest = pool(darkest, 4, np.minimum), pool(brightest, 4, np.maximum)
        mean = pool(mean, 4, np.add) / 16


def paper_level(brightest: Grey) -> Floats:
    """From each tile's brightest pixel, the paper's brightness there as if it bore no ink."""
    reach = max(LEAST_REACH, round(REACH_SHARE * max(brightest.shape)))
    # A closing wipes out marks and keeps the edges of shadows. The extra tile of erosion moves those
    # edges to the bright side, so that the dark side is never mistaken for ink.
    closed = sweep(sweep(brightest, reach, np.maximum), reach, np.minimum)
    rim = np.minimum.reduce([
        np.maximum.accumulate(closed, 0),
        np.maximum.accumulate(closed, 1),
        np.maximum.accumulate(closed[::-1], 0)[::-1],
        np.maximum.accumulate(closed[:, ::-1], 1)[:, ::-1],
    ])  # fmt: skip
    in_blot = sweep(closed < BLOT * rim, 1, np.maximum)
    level: Floats = sweep(np.where(in_blot, rim, closed), 1, np.minimum).astype(np.float32)
    return level
