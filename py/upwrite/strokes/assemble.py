"""Walk the joined lines, and turn each walk into a stroke."""

import numpy as np

from ..arrays import along, as_complex, as_points, offsets_of, places_in_runs, unit
from ..graph import components, degrees, walks
from ..model import Chunks, Complexes, Ellipses, Ints, Stroke
from .curves import draw_curves
from .joins import Join, join_lines
from .lines import Lines, string_lines
from .order import directed, reading_order

DOT = 0.7  # pen widths; a shorter mark is a dot
CORNER = 0.9  # radians; where chunks meet at a greater angle, the stroke has a corner
FORK_TURN = 1.2


def make_strokes(ellipses: Ellipses, chunks: Chunks) -> list[Stroke]:
    count = len(ellipses.centres)
    if not count:
        return []
    lines = string_lines(ellipses, chunks)
    joins, absorbed = join_lines(lines, count)
    partners = [joins[end].onto if end in joins else -1 for end in range(len(lines.nodes))]
    found = [walk for walk in walks(partners) if not absorbed[walk[0] >> 1]]

    forks = (degrees(ellipses.links, count) > 2).tolist()
    paths = [_path(lines, joins, walk, forks) for walk in found]
    nodes = np.array([node for path in paths for node in path], np.intp)
    offsets = offsets_of(np.array([len(path) for path in paths], np.intp))
    closed = np.array([walk[0] in joins for walk in found], bool)
    ends = np.array([(walk[0], walk[-1] ^ 1) for walk in found], np.intp).reshape(-1, 2)

    centres, tips = as_complex(ellipses.centres), as_complex(ellipses.tips)
    places = centres[nodes]
    _, before, after = places_in_runs(offsets)
    turns = np.abs(np.angle((np.roll(places, -1) - places) * (places - np.roll(places, 1)).conj()))
    cuts = np.zeros(count, bool)
    cuts[chunks.members[chunks.offsets[:-1]]] = cuts[chunks.members[chunks.offsets[1:] - 1]] = True
    corners = (before == 0) | (after == 0) | (cuts[nodes] & (turns > CORNER))
    places = np.where(corners | (turns > CORNER), tips[nodes], places)
    slots = np.column_stack([offsets[:-1], offsets[1:] - 1])
    places[slots[~closed]] = _pen_ends(ellipses, lines, ends[~closed])

    widths = _widths(ellipses, nodes, offsets)
    strokes = draw_curves(places, widths, corners, offsets)
    strokes = [_as_dot(stroke) if len(stroke.points) == 2 else stroke for stroke in strokes]
    strokes = [directed(stroke, ring) for stroke, ring in zip(strokes, closed.tolist(), strict=True)]
    pieces = components(*ellipses.links.T, count)[nodes[offsets[:-1]]]
    return [strokes[index] for index in reading_order(strokes, pieces)]


def _path(lines: Lines, joins: dict[int, Join], walk: list[int], forks: list[bool]) -> list[int]:
    """The ellipses along a walk. Those at forks that it runs through lie off its line, and are left out."""
    path: list[int] = []
    for end in walk:
        join = joins.get(end ^ 1)
        for entry in (end, *(join.via if join else ())):
            members = lines.entered_at(entry)
            path += members[1:] if path[-1:] == members[:1] else members
    if walk[0] in joins:
        ring = [node for node in path[: -1 if path[0] == path[-1] else None] if not forks[node]] or path
        return [*ring, ring[0]]
    return [path[0], *(node for node in path[1:-1] if not forks[node]), path[-1]]


def _pen_ends(ellipses: Ellipses, lines: Lines, ends: Ints) -> Complexes:
    """Where the pen landed and lifted, for (n, 2) ends of lines."""
    centres, tips = (as_complex(part)[lines.nodes[ends]] for part in (ellipses.centres, ellipses.tips))
    anchors, headings, degree = lines.anchors[ends], lines.headings[ends], lines.degrees[ends]
    tips[:, 0] = np.where(degree[:, 0] == 0, 2 * centres[:, 0] - tips[:, 0], tips[:, 0])
    return np.where(degree > 2, anchors + headings * np.maximum(along(centres - anchors, headings), 0), tips)


def _widths(ellipses: Ellipses, nodes: Ints, offsets: Ints):
    return ellipses.widths[nodes]


def _as_dot(stroke: Stroke) -> Stroke:
    if np.hypot(*(stroke.points[1] - stroke.points[0])) >= DOT * stroke.widths[0]:
        return stroke
    return Stroke(stroke.points.mean(0, keepdims=True), stroke.widths[:1])
