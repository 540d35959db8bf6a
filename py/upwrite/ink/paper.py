"""The paper in a picture: whether it is lighter than the ink, and how bright it is in each tile."""

import numpy as np

from ..model import Bools, Floats
from .grey import Grey
from .tiles import pieces_of, pool, sweep

WEAK_VOTE, STRONG_VOTE = 0.05, 0.4  # out of 1, for light ink
LEAST_REACH = 2  # tiles; the closing wipes out marks up to twice the reach across
REACH_SHARE = 1 / 80  # of the picture's longer side, where that is more
# Shares of the paper's brightness.
BLOT = 0.5  # an enclosed area any darker is ink, however wide
TINT = 0.8  # and so is an even patch any darker than this
EVEN = 0.08  # how much an even patch varies
UNEVEN_SHARE = 0.15  # of its tiles may vary more
SPAN = 0.7  # of a side of the picture; a patch that runs further along it may be a desk or a scanner's lid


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
            break
        darkest, brightest = pool(darkest, 4, np.minimum), pool(brightest, 4, np.maximum)
        mean = pool(mean, 4, np.add) / 16
    # A bold letter, cropped tightly, has more ink than paper. A weak vote needs a dark margin all round.
    margin = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]])
    dark_margin = (margin < (int(darkest.item()) + int(brightest.item())) / 2).mean() > 0.95
    return bool(np.mean(votes) > (WEAK_VOTE if dark_margin else STRONG_VOTE))


def paper_level(brightest: Grey, darkest: Grey) -> Floats:
    """From each tile's extremes, the paper's brightness there as if it bore no ink."""
    reach = max(LEAST_REACH, round(REACH_SHARE * max(brightest.shape)))
    # A closing wipes out marks and keeps the edges of shadows.
    padded = np.pad(brightest, reach, mode="edge")  # or a shadow at the border would be wiped out too
    closed = sweep(sweep(padded, reach, np.maximum), reach, np.minimum)[reach:-reach, reach:-reach]
    rim = np.minimum.reduce([
        np.maximum.accumulate(closed, 0),
        np.maximum.accumulate(closed, 1),
        np.maximum.accumulate(closed[::-1], 0)[::-1],
        np.maximum.accumulate(closed[:, ::-1], 1)[:, ::-1],
    ])  # fmt: skip
    level = np.where(sweep(closed < BLOT * rim, 1, np.maximum), rim, closed)
    level[sweep(_broad_marks(closed, darkest), 1, np.maximum)] = closed.max()
    # Move the edges of shadows a tile to the bright side, so that the dark side is never taken for ink.
    return sweep(level, 1, np.minimum).astype(np.float32)


def _broad_marks(closed: Grey, darkest: Grey) -> Bools:
    """Ink that the closing missed, as it is broad or lies along the border.

    Unlike a shadow, such a patch is even, and has no writing in it.
    """
    top = float(closed.max())
    tinted = closed < TINT * top
    if not tinted.any():
        return tinted
    patches, levels = pieces_of(tinted), darkest[tinted].astype(np.float32)
    sizes = np.bincount(patches)
    means = np.bincount(patches, levels) / sizes
    darker = (means[patches] - levels) / top
    is_ink = np.bincount(patches, np.abs(darker) > EVEN) <= UNEVEN_SHARE * sizes
    is_ink &= np.bincount(patches, darker > 2 * EVEN) == 0

    labels = np.full(closed.shape, len(sizes))
    labels[tinted] = patches
    spanning = np.zeros(len(sizes), bool)
    for side in (labels[0], labels[-1], labels[:, 0], labels[:, -1]):
        spanning |= np.bincount(side, minlength=len(sizes))[: len(sizes)] > SPAN * len(side)
    if (is_ink & spanning).any():
        # With no writing apart from it, the patch is itself the writing: a letter, cropped tightly.
        marked = tinted | (closed.astype(np.float32) - darkest > 2 * EVEN * top)
        apart = np.bincount(pieces_of(marked), tinted[marked]) == 0
        is_ink &= ~spanning | ((means < BLOT * top) & ~apart.any())
    found: Bools = np.append(is_ink, False)[labels]
    return found


def grain_of(peaks: Floats) -> float:
    """The darkness of the darkest pixel in a blank tile. A quarter are blank in even dense writing."""
    return float(np.partition(peaks, peaks.size // 4, axis=None)[peaks.size // 4])
