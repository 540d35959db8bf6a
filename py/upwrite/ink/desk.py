"""The desk around a photographed sheet.

Light changes gradually across paper, so a sharp step in colour cuts the picture into surfaces. The sheet is
the chief one, with any other that looks like it (a shadow) or bears writing (a second sheet).
"""

import numpy as np

from ..model import Bools, Floats, Ints
from .grey import Grey, luma
from .tiles import border_of, closing, pieces_of, pool, quantile, rim_of, sweep, whole_pieces

CELLS = 180  # at most, along the picture; an edge is judged at this scale however large the picture
STEP = 0.12  # the change in the logarithm of any colour, within three cells, that makes an edge
ANGLES = 180  # at which a straight edge is looked for
NEAR_BLACK = 24  # added to a colour before its logarithm is taken, as a ratio near black is all noise
TINTED = 0.25  # the change in the ratio between two colours that no shadow causes
DARK = 0.3  # of the sheet's brightness; nor is a shadow darker than this
ROUGH = 1.7  # times the sheet's grain; nor is it any rougher
WRITTEN = 0.15  # the darkness of a mark that may be writing
SOLID = 0.6  # a cell with no tile paler than this is bold ink
PENUMBRA = 5  # cells; half the width of the broadest edge of a shadow
SMALLEST = 0.005  # of the picture; a smaller surface is a part of some pattern
STRIP = 0.03  # and one smaller than this may be the edge of a page beneath
FEW = 0.3  # of a surface's cells may look wrong, and it still be paper
WRITTEN_SHARE = 0.02  # of its cells bear writing, for a surface of another colour to be a sheet
LEAST_WRITTEN = 3  # cells, for one of the same colour
WITHIN = 0.25  # of the picture's border; a sheet that has less of it lies within the picture


def find_desk(colour: Grey, darkest: Grey) -> Bools:
    """The tiles that lie off the sheet, given the colour of each without its marks, and its darkest pixel."""
    side = max(darkest.shape) // CELLS + 1
    cells = colour[:, ::side, ::side]
    logs = np.log(cells + np.float32(NEAR_BLACK))
    seen = (sweep(logs, 1, np.maximum) - sweep(logs, 1, np.minimum) > STEP).any(0)
    edges = seen | _missing_edges(seen) if np.count_nonzero(seen) else seen
    if not 0 < np.count_nonzero(edges) < 0.9 * edges.size:
        return np.zeros(darkest.shape, bool)

    level, lacks = luma(cells).astype(np.float32), luma(colour) - np.minimum(darkest, luma(colour))
    grain = sweep(pool(lacks, side, np.minimum), 1, np.minimum)
    marks = (pool(lacks, side, np.maximum) - 3.0 * grain) / (level + NEAR_BLACK)
    marks[sweep(edges, 1, np.maximum)] = 0
    written = marks > max(WRITTEN, quantile(marks, 0.995) / 2)
    desk = _off_sheet(edges, logs, level, grain, written=written, seen=seen)
    desk = desk.take(np.arange(darkest.shape[1]) // side, 1)[np.arange(len(darkest)) // side]
    return sweep(desk, round(max(desk.shape) / CELLS), np.maximum)  # with the sheet's own edge


def _off_sheet(
    edges: Bools, logs: Floats, level: Floats, grain: Grey, *, written: Bools, seen: Bools
) -> Bools:
    """From each cell's colour as logarithms, its brightness, and the light that its blankest tile lacks.

    The edges that were not `seen` are guesses.
    """
    surfaces = np.zeros(edges.shape, np.intp)  # edges are surface 0
    surfaces[~edges] = pieces_of(~edges) + 1
    chief, sizes = surfaces == _chief(surfaces, level, written), np.bincount(surfaces.ravel())

    def count(cells: Bools) -> Ints:
        return np.bincount(surfaces[cells], minlength=len(sizes))

    usual = quantile(level[chief], 0.5)
    roughest = ROUGH * quantile(grain[chief], 0.5) + 0.01 * usual + 1
    rough = grain > roughest * np.sqrt(np.minimum(level / max(usual, 1), 1))
    tinted = np.ptp([plane - quantile(plane[chief], 0.5) for plane in logs], axis=0) > TINTED
    foreign = rough | tinted | (level < DARK * usual)

    # Where the sheet lies within the picture, any other surface is a plain desk unless it has some writing.
    parted = count(whole_pieces(~seen, chief)) == 0  # a guess may be a shadow's edge, carried on too far
    doubtful = (parted & (border_of(chief).mean() < WITHIN)) | (sizes < STRIP * surfaces.size)
    doubtful[0] = False
    is_shadow = (count(foreign) < FEW * sizes) & (~doubtful | (count(written) >= LEAST_WRITTEN))
    is_sheet = (count(rough) < FEW * sizes) & (count(written) > WRITTEN_SHARE * sizes)
    sheet = chief | (((is_shadow | is_sheet) & (sizes > SMALLEST * surfaces.size))[surfaces] & ~edges)

    # The edge of a shadow lies between two surfaces of paper, and is paper too.
    outside = ~sweep(sheet | (closing(sheet, PENUMBRA) & ~tinted), 1, np.maximum)
    foreign = (foreign | doubtful[surfaces]) & (grain < SOLID * level + NEAR_BLACK)
    return whole_pieces(whole_pieces(outside, rim_of(outside.shape)), foreign, share=0.5)


def _missing_edges(edges: Bools) -> Bools:
    """The gaps in long straight edges. Where glare makes a desk as bright as the sheet, no step shows."""
    rows, columns = np.nonzero(edges & sweep(~edges, 1, np.maximum))
    places, size = (columns + 1j * rows)[:: len(rows) // 2000 + 1], sum(edges.shape)
    turned = places * np.exp(-1j * np.pi * np.arange(ANGLES) / ANGLES)[:, None]
    lines = (turned.imag + size + 0.5).astype(np.intp) + 2 * size * np.arange(ANGLES)[:, None]
    gaps = np.zeros_like(edges)
    for _ in range(8):  # Hough's transform, twice for each side of the sheet: an edge has two rims
        if not lines.size:
            break
        angle, offset = divmod(int(np.bincount(lines.ravel()).argmax()), 2 * size)
        line = (
            (np.arange(-size, size) + 1j * (offset - size)) * np.exp(1j * np.pi * angle / ANGLES) + 0.5 + 0.5j
        )
        line = line[
            (line.real >= 0) & (line.real < edges.shape[1]) & (line.imag >= 0) & (line.imag < len(edges))
        ]
        cells = line.imag.astype(np.intp), line.real.astype(np.intp)
        seen = np.flatnonzero(edges[cells])
        if len(seen) > min(edges.shape) / 4 and len(seen) > np.ptp(seen) / 2:
            gaps[cells[0][seen[0] : seen[-1]], cells[1][seen[0] : seen[-1]]] = True
        lines = lines[:, np.abs(lines[angle] - 2 * size * angle - offset) > 4]
    return sweep(gaps & ~edges, 1, np.maximum)


def _chief(surfaces: Ints, level: Floats, written: Bools) -> int:
    """The surface that is most like a sheet: large, bright, central and written on."""
    down, across = (np.sin(np.pi * (np.arange(count) + 0.5) / count) for count in surfaces.shape)
    merits = np.outer(down, across) * level**2 * (1 + 4 * written)
    return int(np.bincount(surfaces.ravel(), merits.ravel())[1:].argmax()) + 1
