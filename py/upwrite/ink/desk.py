"""The desk around a photographed sheet."""

import numpy as np

from ..model import Bools, Floats
from .paper import grain_of
from .tiles import sweep

SHEET_EDGE = 1.2  # the least step in brightness, within two tiles, from a desk up to the sheet
ROUGH = 1.8  # times the sheet's grain; a shadow has a sharp edge at times, but it is no rougher


def find_desk(paper: Floats, peaks: Floats) -> Bools:
    """The tiles of a rough, darker surface around the sheet. `peaks` is each tile's greatest darkness."""
    sides = [np.rot90(_before_edge(np.rot90(paper, turn)), -turn) for turn in range(4)]
    outside = np.logical_or.reduce(sides)
    desk = np.zeros(paper.shape, bool)
    if outside.all() or not outside.any():
        return desk
    rough = ROUGH * grain_of(peaks[~outside]) + 0.02
    sheet = np.median(paper[~outside])
    for side in sides:
        if side.any() and grain_of(peaks[side]) > rough and SHEET_EDGE * np.median(paper[side]) < sheet:
            desk |= side
    if not desk.any():
        return desk
    # In the corners of the picture, neither the row nor the column meets the sheet.
    dim = paper < (np.median(paper[desk]) + sheet) / 2
    desk |= dim & (sweep(peaks, 2, np.minimum) > rough / 2) & ~_between(desk) & ~_between(desk.T).T
    # Close the gaps, and take a tile more for the sheet's own edge.
    return sweep(sweep(desk, 5, np.maximum), 4, np.minimum)


def _before_edge(paper: Floats) -> Bools:
    """Going along each row, the tiles before the first sharp step in brightness, if that step is up."""
    if paper.shape[1] < 3:
        return np.zeros(paper.shape, bool)
    ratios = (paper[:, 2:] + 16) / (paper[:, :-2] + 16)  # near black, a ratio is all noise
    rises, falls = ratios > SHEET_EDGE, ratios < 1 / SHEET_EDGE
    first = (rises | falls).argmax(1)
    reach = (first + 2) * rises[np.arange(len(paper)), first]
    # Neighbouring rows overrule one that a highlight on the desk has stopped early.
    span = len(paper) // 16
    reach = sweep(sweep(reach[:, None], span, np.maximum), span, np.minimum)
    return np.arange(paper.shape[1]) < reach


def _between(desk: Bools) -> Bools:
    """The tiles with desk both above and below them."""
    return np.logical_or.accumulate(desk) & np.logical_or.accumulate(desk[::-1])[::-1]
