"""The paper in a picture: whether it is lighter than the ink, and its colour in each tile."""

from typing import NamedTuple

import numpy as np

from ..model import Bools, Floats
from .desk import find_desk
from .grey import Grey, colour_planes, luma, planes_of
from .tiles import (
    TILE,
    border_of,
    closing,
    pieces_of,
    pool,
    pool_pixels,
    pool_rows,
    quantile,
    rim_of,
    sweep,
    whole_pieces,
)

WEAK_VOTE, STRONG_VOTE = 0.05, 0.4  # out of 1, for light ink
MOSTLY_PALE = 0.75  # of the picture; with this much near its brightest, there is no need for a vote
SMALLEST_SHEET = 0.04  # of the picture
SMALLEST_BOARD = 0.3  # the same for a dark one on a pale wall; a smaller patch may be a scribble
SOLID = 0.9  # of the area of the ellipse that has its moments; a rectangle has 0.95
LEAST_REACH = 2  # tiles; the closing wipes out marks up to twice the reach across
REACH_SHARE = 1 / 80  # of the picture's longer side, where that is more
HALO = 6  # paper lacks at most one part in this many of the brightest pixel's light
DESK_EDGE = 40  # tiles of the border; what covers fewer is no desk if over
MIXED = 0.2  # this share of its tiles hold both paper and ink
HIGHLIGHT_TILES = 8  # the least that a highlighter covers
# Shares of the paper's brightness.
DIM = 0.4  # noise in dimmer places is not amplified further
MOST_GRAIN = 0.1  # with no tile paler than this, the picture is all ink, not all grain
BLOT = 0.5  # an enclosed area any darker is ink, however wide
TINT = 0.8  # and so is an even patch any darker than this
EVEN = 0.08  # how much an even patch varies
UNEVEN_SHARE = 0.15  # of its tiles may vary more
SPAN = 0.7  # of a side of the picture; a patch that runs further along it may be a desk or a scanner's lid,
SHADOW_SPAN = 0.1  # and a pale one that comes in over this much may be a hand's or a phone's shadow
BOLD = 0.1  # of the tiles lie wholly in ink, where bold letters fill the picture


class Paper(NamedTuple):
    """For each tile."""

    colour: Grey  # (1 or 3, rows, columns) as if it bore no ink
    light: Floats  # the brightness that darkness is a share of
    grain: Floats  # the darkness of the darkest pixel, were the tile blank
    desk: Bools  # whether it lies off the sheet


def ink_is_light(pixels: Grey) -> bool:
    """Ink covers less than paper, so a tile's mean lies nearer to the paper's extreme.

    Tiles of every size vote, by their contrast: small ones see thin lines on a sheet that lies on a
    dark desk, and large ones see thick lines.
    """
    sample = luma(planes_of(pixels[:: len(pixels) // 384 + 1, :: pixels.shape[1] // 384 + 1]))
    low, high = int(sample.min()), int(sample.max())
    if np.count_nonzero(sample >= high - (high - low) // 4) > MOSTLY_PALE * sample.size:
        return False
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
    margin = luma(border_of(pixels).T)
    dark_margin = (margin < (low + high) / 2).mean() > 0.95
    if np.mean(votes) > (WEAK_VOTE if dark_margin else STRONG_VOTE):
        return not _is_sheet(sample, SMALLEST_SHEET)
    return bool(votes[0] > WEAK_VOTE) and _is_sheet(~sample, SMALLEST_BOARD)


def _is_sheet(grey: Grey, least_share: float) -> bool:
    """Whether the chief light shape is a sheet on a dark desk: solid, and with marks on it."""
    level = closing(grey, max(grey.shape) // 64 + 1)
    light = level > (int(level.min()) + int(level.max())) // 2
    if not light.any():
        return False
    pieces = pieces_of(light)
    light[light] = pieces == np.bincount(pieces).argmax()
    area, inside = np.count_nonzero(light), sweep(light, 3, np.minimum)
    marked = np.count_nonzero(inside & (grey < np.float32(TINT) * level))
    if area < least_share * light.size or not 0 < marked < area / 4:
        return False
    return bool(area > SOLID * 4 * np.pi * np.sqrt(abs(np.linalg.det(np.cov(np.nonzero(light))))))


def find_paper(pixels: Grey, darkest: Grey) -> Paper:
    """`darkest` holds each colour's least value in each tile."""
    plain, brightest = _plain_colour(pixels)
    reach = max(LEAST_REACH, min(round(REACH_SHARE * max(plain.shape)), *plain.shape[1:]))
    colour, least, most = closing(plain, reach), luma(darkest), luma(brightest)
    desk = np.zeros(least.shape, bool)
    if colour.min() < 255:  # on pure white there is no desk, shadow, blot or highlight
        _lift_broad_ink(colour, luma(plain), least)
        desk = find_desk(colour, least)
        if 0 < np.count_nonzero(desk) < desk.size:
            desk &= ~_cut_writing(desk, most, least)
        if len(colour) > 1:
            _lower_to_highlights(colour, brightest, least, desk, reach)
        # Move the edges of shadows a tile to the bright side, so that the dark side is never taken for ink.
        colour = sweep(colour, 1, np.minimum)
    level, sheet = luma(colour), ~desk
    light = np.maximum(level, np.float32(max(DIM * level[sheet].max(initial=0), 1)))
    lacks = (np.maximum(most, least) - least)[sheet] / np.float32(2)
    # Texture dims with the light; noise does not. A quarter of the tiles are blank in even dense writing.
    texture, noise = quantile(lacks / light[sheet], 0.25), quantile(lacks, 0.25)
    grain = np.maximum(noise / light, texture)
    return Paper(colour, light, np.minimum(grain, MOST_GRAIN), desk)


def _plain_colour(pixels: Grey) -> tuple[Grey, Grey]:
    """Each tile's colour, which is the paper's if the tile is blank; and its brightest colour.

    A mean is not misled by noise, or by the bright halo that a camera's sharpening puts around ink.
    """
    rows = pixels[::2]
    sums = colour_planes(pool_pixels(pool_rows(rows, TILE // 2, np.add, np.uint16), np.add))
    brightest = colour_planes(pool_pixels(pool_rows(rows, TILE // 2, np.maximum), np.maximum))
    return np.maximum((sums // (TILE**2 // 2)).astype(np.uint8), brightest - brightest // HALO), brightest


def _lift_broad_ink(colour: Grey, plain: Grey, darkest: Grey) -> None:
    """Give the paper's colour to the ink that the closing left."""
    closed = luma(colour)
    if closed.min() >= TINT * closed.max():
        return
    rim = _rim(closed)
    blots = closed < np.float32(BLOT) * rim
    # Dark paper on a pale desk is enclosed too, but it has writing on it.
    blots &= ~whole_pieces(blots, (darkest < closed // 2) & (closed > rim // 4), share=0.05)
    blots = sweep(blots, 1, np.maximum)
    marks = sweep(_broad_marks(closed, plain, darkest), 1, np.maximum)
    if blots.any() or marks.any():
        best = colour.reshape(len(colour), -1)[:, [closed.argmax()]]
        colour[:, blots] = best * (rim[blots] / closed.max())
        colour[:, marks] = best


def _cut_writing(desk: Bools, brightest: Grey, darkest: Grey) -> Bools:
    """What passes for desk where the border cuts through writing: it is short, and paper shows in it."""
    paper = quantile(brightest[~desk], 0.5)
    mixed = (brightest > TINT * paper) & (darkest < TINT**2 * paper)
    pieces, found = pieces_of(desk), whole_pieces(desk, mixed, share=MIXED)
    found[desk] &= (np.bincount(pieces, rim_of(desk.shape)[desk]) < DESK_EDGE)[pieces]
    return found


def _rim(level: Grey) -> Grey:
    """The brightness that each tile has on all four sides of it, however far away."""
    running = np.maximum.accumulate
    upright = np.minimum(running(level), running(level[::-1])[::-1])
    return np.asarray(np.minimum(upright, np.minimum(running(level, 1), running(level[:, ::-1], 1)[:, ::-1])))


def _lower_to_highlights(colour: Grey, brightest: Grey, darkest: Grey, desk: Bools, reach: int) -> None:
    """A band of pale colour with darker writing on it is that writing's paper."""
    around = sweep(colour, 2 * reach, np.maximum)
    lacks, level, paper = around - np.minimum(brightest, around), luma(brightest), luma(around)
    tinted = (np.ptp(lacks, axis=0) > paper // 5) & (level > paper // 2) & ~desk
    bands = whole_pieces(tinted, darkest < level // 3 * 2, share=0.15, least=HIGHLIGHT_TILES)
    if bands.any():
        np.minimum(colour, sweep(np.where(bands, brightest, 255), 2, np.minimum), out=colour)


def _broad_marks(closed: Grey, plain: Grey, darkest: Grey) -> Bools:
    """Ink that the closing missed, as it is broad or lies along the border.

    Unlike a shadow, such a patch is even, has a sharp edge, and has no writing in it.
    """
    top = float(closed.max())
    tinted = closed < int(TINT * top)
    if not tinted.any():
        return tinted
    patches, levels = pieces_of(tinted), darkest[tinted].astype(np.float32)
    sizes = np.bincount(patches)
    means = np.bincount(patches, levels) / sizes
    darker = (means[patches] - levels) / top
    is_ink = np.bincount(patches, np.abs(darker) > EVEN) <= UNEVEN_SHARE * sizes
    is_ink &= np.bincount(patches, darker > 2 * EVEN) == 0

    is_ink &= np.bincount(patches, (closed < np.float32(TINT) * sweep(closed, 2, np.maximum))[tinted]) > 0

    labels = np.full(closed.shape, len(sizes))
    labels[tinted] = patches
    sides = labels[0], labels[-1], labels[:, 0], labels[:, -1]
    spans = np.max([np.bincount(side, minlength=len(sizes))[: len(sizes)] / len(side) for side in sides], 0)
    if (is_ink & (spans > SHADOW_SPAN)).any():
        # With no finer writing apart from it, the patch is itself the writing: a letter, cropped tightly.
        marked = tinted | (closed.astype(np.float32) - darkest > 2 * EVEN * top)
        apart = np.bincount(pieces_of(marked), tinted[marked]) == 0
        is_cropped, dark = not apart.any() or (plain < closed // 2).mean() > BOLD, means < BLOT * top
        is_ink &= dark | (spans <= SPAN) if is_cropped else spans <= np.where(dark, SPAN, SHADOW_SPAN)
    found: Bools = np.append(is_ink, False)[labels]
    return found
