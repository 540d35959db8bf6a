"""Lines: chunks strung together through their corners, from fork or end to fork or end."""

from typing import NamedTuple

import numpy as np

from ..arrays import as_complex, ends_of_runs, flatten, unit
from ..graph import degrees, partners_at_bends, walks
from ..model import Chunks, Complexes, Ellipses, Floats, Ints

# Pen widths from a line's end. A fork bends the line near it, so its heading is taken between these.
NEAR = 0.8
FAR = 2.5


class Lines(NamedTuple):
    """Line i has the ends 2i, at its first member, and 2i + 1. Arrays after `lengths` are by end."""

    members: list[list[int]]
    lengths: Floats  # in pen widths
    nodes: Ints  # the ellipse at the end
    degrees: Ints  # its links: 0 for a lone ellipse, 1 for a free end, 2 for a ring, more for a fork
    anchors: Complexes  # the line's last place that a fork does not distort
    headings: Complexes  # unit vectors there, toward the end

    def entered_at(self, end: int) -> list[int]:
        """The members of a line, starting from this end."""
        return self.members[end >> 1][:: -1 if end & 1 else 1]


def string_lines(ellipses: Ellipses, chunks: Chunks) -> Lines:
    degree = degrees(ellipses.links, len(ellipses.centres))
    members = _strung(chunks, degree)
    nodes, offsets = flatten(members)
    places = np.where(degree == 1, as_complex(ellipses.tips), as_complex(ellipses.centres))[nodes]
    steps = np.abs(np.diff(places, prepend=places[0])) / ellipses.widths[nodes]
    steps[offsets[:-1]] = 1  # any gap will do between one line and the next
    travelled = np.cumsum(steps)

    ends = ends_of_runs(offsets)
    lengths, inward = np.diff(travelled[ends])[::2], np.tile([1, -1], len(members))
    near = np.minimum(NEAR, lengths.repeat(2) / 2)
    far = np.minimum(FAR, lengths.repeat(2))
    anchors, behind = np.interp(travelled[ends] + inward * np.stack([near, far]), travelled, places)
    return Lines(members, lengths, nodes[ends], degree[nodes[ends]], anchors, unit(anchors - behind))


def _strung(chunks: Chunks, degree: Ints) -> list[list[int]]:
    chunk_ends = chunks.members[ends_of_runs(chunks.offsets)]
    partners = np.where(degree[chunk_ends] == 2, partners_at_bends(chunk_ends, len(degree)), -1)
    members, offsets = chunks.members.tolist(), chunks.offsets.tolist()
    lines = []
    for walk in walks(partners.tolist()):
        line: list[int] = []
        for end in walk:
            line[-1:] = members[offsets[end >> 1] : offsets[(end >> 1) + 1]][:: -1 if end & 1 else 1]
        lines.append(line)
    return lines
