"""Lines so thin that their place, and the gaps between them, lie in their grey levels alone."""

from dataclasses import replace

import numpy as np

from .darkness import Page, usual_darkness
from .grey import Grey
from .tiles import TILE, quantile
from .tracks import find_crossings

HAIRLINE = 1.8  # pixels; a picture with a thinner pen is doubled in size,
MOST_PIXELS = 4_000_000  # if it has no more than this
THIN_CHORD = 2.7  # pixels; no hairline measures more when its grey pixels count as whole ones
LEAST_CROSSINGS = 20  # fewer are specks


def has_hairlines(page: Page) -> bool:
    if page.darkness.size > MOST_PIXELS:
        return False
    probes = page.darkness[::TILE]
    _, _, peaks, widths, spans = find_crossings(probes, probes > page.floor.repeat(TILE, 1))
    dark = peaks > usual_darkness(peaks) / 2
    has_greys = np.count_nonzero(dark & (widths < spans)) >= LEAST_CROSSINGS
    return bool(has_greys) and quantile(widths[dark], 0.3) <= HAIRLINE


def enlarged(page: Page) -> Page:
    darkness = _doubled(np.ascontiguousarray(_doubled(page.darkness.T).T))
    tiles = np.ix_(*(np.arange(0, side, TILE) // (2 * TILE) for side in darkness.shape))
    return replace(page, darkness=darkness, floor=page.floor[tiles], desk=page.desk[tiles], zoom=2)


def _doubled(darkness: Grey) -> Grey:
    """With twice the rows, by cubic interpolation."""
    rows = np.pad(darkness, ((2, 2), (0, 0)), mode="edge").astype(np.int16)
    halves = [
        56 * rows[2:-2] + 15 * near - 5 * opposite - 2 * far
        for far, near, opposite in ((rows[:-4], rows[1:-3], rows[3:-1]), (rows[4:], rows[3:-1], rows[1:-3]))
    ]
    return np.asarray(np.clip(np.stack(halves, 1) >> 6, 0, 255), np.uint8).reshape(2 * len(darkness), -1)
