"""Decide which lines the pen ran between without lifting: those that predict one another best."""

from collections import defaultdict
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from ..arrays import along
from ..chunks.space import surprise, upwrite
from ..graph import components
from ..model import Bools, Floats, Ints
from .lines import Lines

# Pen widths.
KNOT = 1.8  # forks this close together are one junction
BRIDGE = 6.0  # two lines that cross at a shallow angle run as one for up to this far
RETRACE = 8.0  # the longest dead end that the pen is taken to run up and back
# Radians across a junction.
TURN_SPREAD = 0.6
SIDE_SPREAD = 0.3
CUSP = 1.2  # lines that meet at a smaller angle can be the two sides of a retrace
# Nats.
PEN_LIFT = 6.0  # a join more surprising than this is not made
BRIDGE_COST = 0.1  # for each pen width of bridge
RETRACE_TURN = 2.0  # the most surprise between a dead end and either side


class Join(NamedTuple):
    """From an end, the pen enters the lines `via` at these ends in turn, and then the end `onto`."""

    onto: int
    via: tuple[int, ...] = ()


def join_lines(lines: Lines, count: int) -> tuple[dict[int, Join], Bools]:
    """The joins from each end, and which lines lie wholly within them. `count` is the ellipses'."""
    inner = (lines.degrees > 2).reshape(-1, 2).all(1)
    knots = inner & (lines.lengths < KNOT)
    junction = components(*lines.nodes.reshape(-1, 2)[knots].T, count)[lines.nodes].tolist()
    meeting = defaultdict(list)
    for end in np.flatnonzero((lines.degrees > 2) & ~knots.repeat(2)).tolist():
        meeting[junction[end]].append(end)

    joins: dict[int, Join] = {}
    absorbed = knots.copy()

    def connect(a: int, b: int, via: tuple[int, ...]) -> None:
        joins[a], joins[b] = Join(b, via), Join(a, tuple(end ^ 1 for end in reversed(via)))

    for ring in np.flatnonzero(lines.degrees[::2] == 2).tolist():
        connect(2 * ring, 2 * ring + 1, ())
    for a, b, stem in _retraces(lines, [ends for ends in meeting.values() if len(ends) == 3]):
        connect(a, b, (stem, stem ^ 1))
        absorbed[stem >> 1] = True

    routes = [(a, b, -1) for ends in meeting.values() for a, b in combinations(ends, 2)]
    for line in np.flatnonzero(inner & ~knots & (lines.lengths < BRIDGE)).tolist():
        if junction[2 * line] != junction[2 * line + 1]:
            sides = meeting[junction[2 * line]], meeting[junction[2 * line + 1]]
            routes += [(a, b, 2 * line) for a, b in product(*sides) if a >> 1 != line != b >> 1]
    table = np.array(routes, np.intp).reshape(-1, 3)
    costs = _surprise(lines, table[:, 0], table[:, 1])
    costs += BRIDGE_COST * lines.lengths[table[:, 2] >> 1] * (table[:, 2] >= 0)
    likely = np.flatnonzero(costs < PEN_LIFT)
    crossed = set()
    for a, b, bridge in table[likely[np.argsort(costs[likely], kind="stable")]].tolist():
        if a not in joins and b not in joins:
            connect(a, b, (bridge,) if bridge >= 0 else ())
            crossed.add(bridge)
    for bridge in crossed - {-1}:
        absorbed[bridge >> 1] = bridge not in joins and bridge + 1 not in joins
    return joins, absorbed


def _surprise(lines: Lines, a: Ints, b: Ints) -> Floats:
    """How badly the line that ends at a predicts the one that starts at b."""
    seen = upwrite(lines.anchors[a], lines.headings[a], lines.anchors[b], -lines.headings[b])
    return surprise(seen, 0.0, turn_spread=TURN_SPREAD, side_spread=SIDE_SPREAD)


def _retraces(lines: Lines, forks: list[list[int]]) -> list[list[int]]:
    """Where two lines merge into a short dead end, as on top of a cursive i: the two ends, and its."""
    ends = np.array(forks, np.intp).reshape(-1, 3)
    a, b, stem = np.vstack([ends, ends[:, [1, 2, 0]], ends[:, [2, 0, 1]]]).T
    retraced = (
        (lines.degrees[stem ^ 1] == 1)
        & (lines.lengths[stem >> 1] < RETRACE)
        & (along(lines.headings[a], lines.headings[b]) > np.cos(CUSP))
        & (np.maximum(_surprise(lines, a, stem), _surprise(lines, b, stem)) < RETRACE_TURN)
    )
    found: list[list[int]] = np.column_stack([a, b, stem])[retraced].tolist()
    return found
