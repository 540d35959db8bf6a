"""A processor's cell is the ink that it has won. `owners` gives the winner of each ink point."""

import numpy as np

from ..arrays import as_complex, renumber, squares
from ..graph import components, neighbours_of, unique_links
from ..model import Bools, Complexes, Ink, Ints

SEED_SPACING = 4.0  # pen widths; from coarser seeds, the net needs more phases to find small loops


def seed(ink: Ink) -> Ints:
    """Cut the ink with a coarse grid, coarser where the pen is thick."""
    doublings = np.log2(np.maximum(ink.widths / (1.5 * ink.pen_width), 1)).astype(np.int64)
    grid = ((ink.points - ink.points.min(0)) / (SEED_SPACING * ink.pen_width)).astype(np.int64)
    columns, rows = grid[:, 0] >> doublings, grid[:, 1] >> doublings
    return connected(ink, (rows << 36) + (columns << 6) + doublings)


def connected(ink: Ink, labels: Ints) -> Ints:
    """Make a cell of each connected piece of each label, so that no cell spans two separate lines."""
    starts = np.ones(len(labels), bool)
    starts[1:] = (labels[1:] != labels[:-1]) | (ink.touching[0, :-1] != np.arange(1, len(labels)))
    runs = renumber(starts)
    # Two runs that touch do so at the start of one of them.
    links = []
    for touched in ink.touching[1:]:
        meeting = np.flatnonzero(starts | starts[touched])
        meeting = meeting[labels[meeting] == labels[touched[meeting]]]
        links.append([runs[meeting], runs[touched[meeting]]])
    return components(np.hstack(links).T, runs[-1] + 1)[runs]


def links_between(ink: Ink, owners: Ints, count: int) -> Ints:
    """Link the processors whose cells touch."""
    others = owners[ink.touching].ravel()
    border = np.flatnonzero(others.reshape(3, -1) != owners)
    return unique_links(owners.take(border, mode="wrap"), others[border], count)


def meetings(ink: Ink, owners: Ints) -> Ints:
    """The (t, 3) processors whose cells meet at a point. Their links form a loop with no paper inside."""
    others = owners[ink.touching]
    points = np.flatnonzero((others != owners).sum(0) > 1)
    own, (right, below, below_right) = owners[points], others[:, points]
    return np.hstack([(own, right, below_right), (own, below, below_right), (own, right, below)]).T


def compete(ink: Ink, owners: Ints, nodes: Complexes, links: Ints, restless: Bools) -> Ints:
    """Give each point of a restless processor to the nearest of that processor and its neighbours.

    Looking no further is what keeps the cost in step with the ink.
    """
    points = np.flatnonzero(restless[owners])
    places, holders = as_complex(ink.points)[points], owners[points]
    index, rivals = neighbours_of(holders, links, len(nodes))
    nearest = squares(places - nodes[holders])
    distances = squares(places[index] - nodes[rivals])
    np.minimum.at(nearest, index, distances)
    won = np.flatnonzero(distances == nearest[index])
    winners = owners.copy()
    winners[points[index[won]]] = rivals[won]
    return winners
