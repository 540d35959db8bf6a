"""The long lines in a picture, level and upright, and how each lies on the sheet. They may be rules."""

from typing import NamedTuple

import numpy as np

from ..model import Bools, Ints
from .darkness import SEEN, Page
from .grey import Grey
from .tiles import TILE, quantile, sweep
from .tracks import SHORTEST, Crossings, Track, find_crossings, follow_lines

PROBES = 190  # at most, across the picture,
SPACINGS = 2, 7  # pixels between them, in a tiny picture and in one of 350 pixels or more
BLACK = 200  # out of 255; a line this dark is looked at only if it is much thinner than most marks
MANY = 4  # long lines, for the paper to be ruled
SLENDER = 18  # the least length of a rule, in its own widths
# Shares of the sheet's length.
LONG = 0.5
THROUGH = 0.25  # the least for a line that runs from edge to edge


class Lines(NamedTuple):
    """What the level or the upright probes found. The arrays are turned so that the lines run down them."""

    darkness: Grey
    length: int  # its rows that lie in the picture
    desk: Bools
    spacing: int
    crossings: Crossings
    places: Ints  # (2, n) the crossings' columns and rows in the page
    tracks: list[Track]


class Lie(NamedTuple):
    """How each track lies on the sheet."""

    leaves: Bools  # it is slender, and runs off an edge
    through: Bools  # it runs from edge to edge
    long: Bools  # it is one of many long ones, or all but runs through


def find_lines(page: Page, level: bool) -> Lines:
    axes = (1, 0) if level else (0, 1)
    darkness, floor = page.darkness.transpose(axes), page.floor.transpose(axes)
    spacing = max(min(len(darkness) // 50, SPACINGS[1]), SPACINGS[0], len(darkness) // PROBES + 1)
    probes = np.ascontiguousarray(darkness[::spacing])
    limits = (floor[np.arange(len(probes)) * spacing // TILE] * np.float32(SEEN)).astype(np.uint8)
    crossings = find_crossings(probes, probes > limits.repeat(TILE, 1)[:, : probes.shape[1]])
    places = np.array(
        ((crossings.centres + 0.5).astype(np.intp), crossings.probes * spacing)[:: -1 if level else 1]
    )
    tracks = []
    if places.size:
        wanted = (crossings.peaks < BLACK) | (crossings.widths < 0.4 * quantile(crossings.widths, 0.8))
        if np.count_nonzero(wanted) >= SHORTEST:
            tracks = follow_lines(probes, crossings, wanted, spacing)
    return Lines(
        darkness, page.pixels.shape[axes[0]], page.desk.transpose(axes), spacing, crossings, places, tracks
    )


def lie_of(lines: Lines, others: Lines) -> Lie:
    extent = TILE * np.count_nonzero(~lines.desk.all(1))
    lengths = np.array([track.reach[1] - track.reach[0] + 1 for track in lines.tracks]) * lines.spacing
    slender = lengths > SLENDER * np.array(
        [lines.crossings.widths[track.hits].mean() for track in lines.tracks]
    )
    exits = np.zeros(len(lengths), np.intp)
    if slender.any():
        reach = lines.spacing // 6 + 1
        off = sweep(lines.desk, reach, np.maximum)
        off[:reach] = off[-reach:] = off[:, :reach] = off[:, -reach:] = True
        for index in np.flatnonzero(slender):
            track = lines.tracks[index]
            exits[index] = sum(_is_off(off, lines.spacing, track, end) for end in track.reach)
    long = slender & (lengths > LONG * extent)
    across = (exits > 1) & (lengths > THROUGH * extent)
    through = across.copy()
    if not lines.desk.any():
        through[across] = [_is_cut(lines, lines.tracks[index]) for index in np.flatnonzero(across)]
    # On a desk as white as the sheet, the rules themselves show how far a margin line must run.
    ruled = [track.centres[len(track.hits) // 2] for track in others.tracks if len(track.hits) > PROBES / 8]
    if len(ruled) >= 3 * MANY:
        through |= slender & (lengths > np.ptp(ruled))
    return Lie(exits > 0, through, across | long & (long.sum() >= MANY))


def slope_of(lines: Lines, track: Track) -> float:
    return float(
        (track.centres[-2] - track.centres[1]) / (track.probes[-2] - track.probes[1]) / lines.spacing
    )


def _is_off(off: Bools, spacing: int, track: Track, probe: int) -> bool:
    centre = np.interp(probe, track.probes, track.centres)
    return bool(off[probe * spacing // TILE, min(max(int(centre) // TILE, 0), off.shape[1] - 1)])


def _is_cut(lines: Lines, track: Track) -> bool:
    """Whether it is on the picture's very border. A tight crop leaves a little paper round a drawn line."""
    rows = np.array([0, lines.length - 1])
    centres = np.interp(rows / lines.spacing, track.probes, track.centres).astype(np.intp)
    near = np.clip(centres + np.arange(-2, 4)[:, None], 0, lines.darkness.shape[1] - 1)
    return bool(lines.darkness[rows, near].max() > quantile(lines.crossings.peaks[track.hits], 0.5) / 2)
