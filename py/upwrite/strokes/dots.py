"""A round, solid piece of ink is a dot, whatever the net made of it."""

import numpy as np

from ..arrays import as_complex, as_points, sum_by
from ..ellipses import outlines
from ..model import Bools, Ellipses, Ints, Stroke

ROUND = 1.4  # the most that a dot's length can be, over its breadth
SOLID = 0.8  # the least share of its outline that it fills; a tiny c or + fills less


def find_dots(ellipses: Ellipses, pieces: Ints) -> tuple[Bools, list[Stroke]]:
    """Which of the numbered pieces are dots, and a stroke for each of those."""
    masses = np.bincount(pieces, ellipses.masses)
    shares = ellipses.masses / masses[pieces]
    centres = as_points(sum_by(pieces, as_complex(ellipses.centres) * shares, len(masses)))
    offsets = ellipses.centres - centres[pieces]
    moments = ellipses.covariances + offsets[:, :, None] * offsets[:, None, :]
    covariances = np.zeros((len(masses), 2, 2))
    np.add.at(covariances, pieces, moments * shares[:, None, None])
    major, minor, _ = outlines(covariances)
    looped = np.bincount(pieces[ellipses.links[:, 0]], minlength=len(masses)) >= np.bincount(pieces)
    dots = (major < ROUND * minor) & (masses > SOLID * np.pi * major * minor) & ~looped
    diameters = 2 * np.sqrt(masses / np.pi)
    return dots, [Stroke(centres[[dot]], diameters[[dot]]) for dot in np.flatnonzero(dots)]
