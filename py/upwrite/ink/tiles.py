"""Whole-picture work is slow in a browser, so most is done on tiles of pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import renumber
from ..graph import components
from ..model import Bools, Ints

TILE = 8  # pixels


def pool_rows(values: NDArray[Any], size: int, combine: np.ufunc, dtype: type | None = None) -> NDArray[Any]:
    """Combine each `size` rows into one. The last row is repeated to fill the last group."""
    pooled = np.array(values[::size], dtype)
    for offset in range(1, size):
        rows = values[offset::size]
        combine(pooled[: len(rows)], rows, out=pooled[: len(rows)])
        if len(rows) < len(pooled):
            combine(pooled[-1], values[-1], out=pooled[-1])
    return pooled


def pool(values: NDArray[Any], side: int, combine: np.ufunc, dtype: type | None = None) -> NDArray[Any]:
    """Combine each square of side x side values."""
    return pool_rows(pool_rows(values, side, combine, dtype).T, side, combine).T


def sweep_rows(values: NDArray[Any], reach: int, combine: np.ufunc) -> NDArray[Any]:
    """The maximum or minimum within `reach` rows of each value."""
    done = 0
    while done < reach:
        step = min(done + 1, reach - done)
        before, values = values, values.copy("K")
        combine(values[step:], before[:-step], out=values[step:])
        combine(values[:-step], before[step:], out=values[:-step])
        done += step
    return values


def sweep(values: NDArray[Any], reach: int, combine: np.ufunc) -> NDArray[Any]:
    """The maximum or minimum within `reach` of each value, in a square."""
    return sweep_rows(sweep_rows(values, reach, combine).T, reach, combine).T


def pieces_of(mask: Bools) -> Ints:
    """For each tile in the mask, row by row, the number of its connected piece."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = renumber(starts.ravel()).reshape(mask.shape)
    meeting = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])
    return components(np.column_stack([runs[:-1][meeting], runs[1:][meeting]]), int(starts.sum()))[runs[mask]]
