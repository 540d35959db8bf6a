"""The printed lines of ruled and squared paper: long, nearly level or upright, and paler than the writing."""

from typing import NamedTuple

import numpy as np

from ..model import Bools, Floats, Ints
from .grey import Grey
from .tiles import TILE, pool_rows, sweep_rows

RUN = 24  # tiles; a long line runs on for at least this far,
RUN_SHARE = 0.6  # or across this much of a small picture
SPAN = 0.6  # the least share of the picture's length that rules cross
THROUGH = 0.92  # of its length, for a line to run right out of it
MANY = 4  # lines side by side
ALIKE = 1.5  # times most rules' darkness; a darker line among them was drawn
THICKEST = 12  # pixels; a broader band is a line of close writing
FRINGE = 3  # pixels; the pale edge of a dark line is no rule


class LongLines(NamedTuple):
    """The darkness, out of 255, of any long line through each strip of one tile by one pixel."""

    upright: Grey  # [row of tiles, column of pixels]
    level: Grey  # [column of tiles, row of pixels]

    def by_tile(self) -> Floats:
        """The greatest darkness of any line in each tile, out of 1."""
        upright, level = (pool_rows(strips.T, TILE, np.maximum) for strips in self)
        darkness: Floats = np.maximum(upright.T, level) / np.float32(255)
        return darkness

    def rules_at(self, columns: Ints, rows: Ints, *, palest: float, darkest: float) -> Floats:
        """At each pixel, the darkness of any line within these bounds, if the paper is ruled."""
        found = np.zeros(len(rows), np.uint8)
        for strips, along, across in ((self.upright, rows, columns), (self.level, columns, rows)):
            if not strips.any():
                continue
            broad = _widened(sweep_rows(strips.T, THICKEST // 2, np.minimum).T, THICKEST // 2)
            rules = (strips - broad) * (_widened(strips, FRINGE) < 255 * darkest)
            if _are_printed(seen := rules > 255 * palest):
                rules *= _widened(rules, FRINGE) <= ALIKE * np.quantile(rules[seen], 0.75)
                found = np.maximum(found, rules[along // TILE, across])
        return found / np.float32(255)


def _are_printed(seen: Bools) -> bool:
    """Printed lines are many, or run right out of the picture. A hand-drawn line or two does neither."""
    counts = np.count_nonzero(seen[:, 1:] & ~seen[:, :-1], axis=1) + seen[:, 0]
    return bool((counts >= MANY).mean() > SPAN or (counts > 0).mean() > THROUGH)


def find_lines(grey: Grey, paper: Floats, *, pale: Bools) -> LongLines:
    """`pale` marks the tiles that hold pale marks only. Without such tiles there are no rules to look for."""
    return LongLines(_upright(grey, paper, pale), _upright(grey.T, paper.T, pale.T))


def _upright(grey: Grey, paper: Floats, pale: Bools) -> Grey:
    """Lines within 7 degrees of upright, each as dark as its palest strip: a path opening."""
    if pale.any(1).mean() < SPAN / 2:
        return np.zeros((len(paper), grey.shape[1]), np.uint8)
    scale = (255 / TILE / np.maximum(paper, 1)).repeat(TILE, 1)[:, : grey.shape[1]]
    strips = np.ascontiguousarray(pool_rows(grey, TILE, np.add, np.uint16))
    darkness = (255 - np.minimum(strips * scale, 255)).astype(np.uint8)
    darkness = np.pad(darkness, ((0, 0), (1, 1)), constant_values=255)  # a line may run on out of the picture
    run = min(RUN, int(RUN_SHARE * len(darkness)))
    # First the paths that run down to each strip; then each hands its darkness back up along itself.
    lines = darkness.copy()
    for _ in range(run):
        np.minimum(darkness[1:], _widened(lines[:-1]), out=lines[1:])
        lines[0] = 0
    for _ in range(run):
        np.maximum(lines[:-1], np.minimum(darkness[:-1], _widened(lines[1:])), out=lines[:-1])
    return _widened(lines[:, 1:-1])


def _widened(strips: Grey, reach: int = 1) -> Grey:
    return sweep_rows(strips.T, reach, np.maximum).T
