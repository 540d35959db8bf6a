"""Lines: chunks strung together through their corners, from fork or end to fork or end."""

from typing import NamedTuple

import numpy as np

from ..arrays import as_complex, offsets_of, places_in_runs, sum_by, unit
from ..graph import degrees, partners_at_bends, walks
from ..model import Chunks, Complexes, Ellipses, Floats, Ints

HEADING_SPAN = 2  # links over which a line's heading is taken


class Lines(NamedTuple):
    """Line i has the ends 2i, at its first member, and 2i + 1. Arrays after `lengths` are by end."""

    members: list[list[int]]
    lengths: Floats  # in pen widths
    nodes: Ints  # the ellipse at the end
    degrees: Ints  # its links: 0 for a dot, 1 for a free end, 2 for a ring, more for a fork
    anchors: Complexes  # the line's last place that a fork does not distort
    headings: Complexes  # unit vectors there, toward the end

    def entered_at(self, end: int) -> list[int]:
        """The members of a line, starting from this end."""
        return self.members[end >> 1][:: -1 if end & 1 else 1]


def string_lines(ellipses: Ellipses, chunks: Chunks) -> Lines:
    count, centres = len(ellipses.centres), as_complex(ellipses.centres)
    degree = degrees(ellipses.links, count)
    chunk_ends = chunks.members[_ends(chunks.offsets)]
    partners = np.where(degree[chunk_ends] == 2, partners_at_bends(chunk_ends, count), -1)
    flat, bounds = chunks.members.tolist(), chunks.offsets.tolist()
    members = []
    for walk in walks(partners.tolist()):
        line: list[int] = []
        for end in walk:
            line[-1:] = flat[bounds[end >> 1] : bounds[(end >> 1) + 1]][:: -1 if end & 1 else 1]
        members.append(line)

    sizes = np.array([len(line) for line in members])
    nodes, offsets = np.array([node for line in members for node in line]), offsets_of(sizes)
    places = centres[nodes]
    run, _, after = places_in_runs(offsets)
    steps = np.abs(np.roll(places, -1) - places) * (after > 0) / ellipses.widths[nodes]

    ends, inward, links = _ends(offsets), np.tile([1, -1], len(sizes)), (sizes - 1).repeat(2)
    # A fork's centre lies off each of its lines, so a heading avoids it where the line is long enough.
    near = np.minimum(links // 2, 1)
    far = np.minimum(near + HEADING_SPAN, np.maximum(links - (degree[nodes[ends]][np.arange(len(ends)) ^ 1] > 2), near + 1))
    far = np.minimum(far, links)
    anchors = places[ends + inward * near]
    headings = unit(anchors - places[ends + inward * far])
    anchors = np.where(links == 1, (anchors + places[ends + inward * far]) / 2, anchors)
    return Lines(members, sum_by(run, steps, len(sizes)), nodes[ends], degree[nodes[ends]], anchors, headings)


def _ends(offsets: Ints) -> Ints:
    return np.column_stack([offsets[:-1], offsets[1:] - 1]).ravel()
