"""The paper in a picture: whether it is lighter than the ink, how bright it is, and where it ends."""

import numpy as np

from ..model import Bools, Floats
from .grey import Grey
from .tiles import pool, sweep

LEAST_REACH = 2  # tiles; marks up to twice the reach across are ink wherever they lie
REACH_SHARE = 1 / 80  # of the picture's longer side, where that is more
BLOT = 0.5  # an enclosed area this much darker than its surroundings is ink, however wide
SHEET_EDGE = 1.2  # the least step in brightness, within two tiles, from a desk up to the sheet
ROUGH = 1.8  # times the sheet's grain; a shadow has a sharp edge at times, but it is no rougher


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
    padded = np.pad(brightest, reach, mode="edge")  # or a shadow at the border would be wiped out too
    closed = sweep(sweep(padded, reach, np.maximum), reach, np.minimum)[reach:-reach, reach:-reach]
    rim = np.minimum.reduce([
        np.maximum.accumulate(closed, 0),
        np.maximum.accumulate(closed, 1),
        np.maximum.accumulate(closed[::-1], 0)[::-1],
        np.maximum.accumulate(closed[:, ::-1], 1)[:, ::-1],
    ])  # fmt: skip
    in_blot = sweep(closed < BLOT * rim, 1, np.maximum)
    level: Floats = sweep(np.where(in_blot, rim, closed), 1, np.minimum).astype(np.float32)
    return level


def grain_of(peaks: Floats) -> float:
    """The darkness of the darkest pixel in a blank tile. A quarter are blank in even dense writing."""
    return float(np.partition(peaks, peaks.size // 4, axis=None)[peaks.size // 4])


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
