"""A picture as darkness: the share of the paper's light that each pixel lacks, out of 255.

Whole-picture work is slow in a browser. Once each tile's darkest colour is known, only the tiles that bear a
mark are read again.
"""

from dataclasses import dataclass

import numpy as np

from ..model import Bools, Floats, Ints
from .grey import Grey, colour_planes, luma, opaque, planes_of
from .paper import find_paper, ink_is_light
from .tiles import TILE, pool_pixels, pool_rows, tiles_at

LEAST_DARKNESS = 0.08  # anything fainter is the paper's own texture
NOISE_MARGIN = 2.4  # ink is this many times darker than the grain
FAINTEST = 0.3  # of the writing's usual darkness; anything fainter is a stain or a fringe,
PENCIL = 0.15  # unless it is as dark as the edge of a pencil line
SEEN = 0.62  # of the faintest ink; rules are followed down to this
YELLOW = 0.55  # yellow takes little but blue light, so this share of that loss counts as darkness
BATCH = 2048  # tiles read at once, which then stay in the processor's cache
CUBES = np.arange(256.0) ** 3


@dataclass(frozen=True, eq=False)
class Page:
    darkness: Grey  # a whole number of tiles wide
    floor: Grey  # for each of its tiles, the darkness of the faintest ink
    desk: Bools  # and whether it lies off the sheet
    pixels: Grey  # the picture, or its negative if the ink is light
    paper: Grey  # (1 or 3, rows, columns) the paper's colour in each tile of the picture
    is_light: bool
    zoom: int = 1  # pixels of `darkness` along each of the picture's

    def colours_at(self, columns: Ints, rows: Ints) -> tuple[Floats, Floats]:
        """The red, green and blue, as (3, n), at these pixels of `darkness`, and of the paper there."""
        height, width, channels = self.pixels.shape
        if self.zoom > 1:
            rows, columns = rows // self.zoom, columns // self.zoom
        rows, columns = (
            np.minimum(np.maximum(rows, 0), height - 1),
            np.minimum(np.maximum(columns, 0), width - 1),
        )
        inks, papers = np.empty((2, 3, len(rows)), np.float32)
        inks[:] = colour_planes(self.pixels.reshape(-1, channels).take(rows * width + columns, 0).T)
        tiles = tiles_at(columns, rows, TILE * self.paper.shape[2])
        papers[:] = self.paper.reshape(len(self.paper), -1).take(tiles, 1)
        return inks, papers


def read_page(pixels: Grey) -> Page:
    """From (height, width, 1 to 4) bytes."""
    coloured, darkest = pixels, _darkest(pixels)
    if len(darkest) % 2 == 0 and darkest[-1].min() < 255:
        pixels, coloured = opaque(pixels)
        darkest = _darkest(pixels)
    if is_light := pixels is coloured and ink_is_light(pixels):
        pixels = coloured = ~pixels
        darkest = _darkest(pixels)
    darkest = colour_planes(darkest)
    paper = find_paper(pixels, darkest)

    gains = 255 / paper.light * ~paper.desk
    peaks = _lack(darkest, paper.colour, luma(paper.colour)) * gains
    least = 255 * np.maximum(LEAST_DARKNESS, NOISE_MARGIN * paper.grain)
    floor = np.maximum(least, min(FAINTEST * usual_darkness(peaks[peaks > least]), 255 * PENCIL))
    darkness = _darkness(pixels, paper.colour, gains * (peaks > SEEN * floor))
    return Page(darkness, floor.astype(np.uint8), paper.desk, coloured, paper.colour, is_light)


def usual_darkness(peaks: Floats | Grey) -> float:
    """Dark marks count for much more than faint ones, which may be stains or the fringe of a line."""
    running = (np.bincount(peaks.astype(np.uint8), minlength=256) * CUBES).cumsum()
    return float(running.searchsorted(running[-1] / 2))


def _darkest(pixels: Grey) -> Grey:
    return pool_pixels(pool_rows(pixels, TILE, np.minimum), np.minimum)


def _lack(planes: Grey, paper: Grey, level: Grey) -> Grey:
    """How much darker than the paper, whose luma is `level`. Luma is sharp where JPEG has blurred colour."""
    lack = level - np.minimum(luma(planes), level)
    if len(planes) > 2:
        blue = (paper[2] - np.minimum(planes[2], paper[2])) * np.uint16(256 * YELLOW) >> 8
        np.maximum(lack, blue.astype(np.uint8), out=lack)
    return lack


def _darkness(pixels: Grey, paper: Grey, gains: Floats) -> Grey:
    """Zero in the tiles that have no gain."""
    height, width, channels = pixels.shape
    darkness = np.zeros((height, TILE * gains.shape[1]), np.uint8)
    level, whole = luma(paper), width // TILE
    for first, source in ((0, pixels[:, : whole * TILE]), (whole, pixels[:, whole * TILE :])):
        span = min(TILE, source.shape[1])
        if not span:
            continue
        # Each row of a tile is fetched and stored as one item.
        strips = source.reshape(height, -1).view(f"V{span * channels}")
        target = darkness[:, first * TILE :][:, : source.shape[1]].view(f"V{span}")
        rows, columns = (gains[:, first : first + strips.shape[1]] > 0).nonzero()
        for batch in range(0, len(rows), BATCH):
            row, column = rows[batch : batch + BATCH], columns[batch : batch + BATCH]
            lines = np.minimum(TILE * row[:, None] + np.arange(TILE), height - 1), column[:, None]
            planes = planes_of(strips[lines].view(np.uint8).reshape(len(row), -1, channels))
            tile = row, first + column, None
            lack = _lack(planes, paper[:, *tile], level[tile])
            target[lines] = (lack * gains[tile] + 0.5).astype(np.uint8).view(f"V{span}")
    return darkness
