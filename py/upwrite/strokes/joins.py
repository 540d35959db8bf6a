"""Decide which lines the pen ran between without lifting: those that predict one another best."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..arrays import along
from ..chunks.space import surprise, upwrite
from ..model import Floats, Ints
from .lines import Lines

# Pen widths.
KNOT = 1.2  # a shorter line between two forks is only part of their junction
BRIDGE = 6.0  # two lines that cross at a shallow angle run as one for up to this far
RETRACE = 8.0  # the longest dead end that the pen is taken to run up and back
MOST_BRIDGES = 2  # in a row
# Radians across a junction.
TURN_SPREAD = 0.5
SIDE_SPREAD = 0.45
CUSP = 1.3  # lines that meet at a smaller angle can be the two sides of a retrace
# Nats.
PEN_LIFT = 6.0  # a join more surprising than this is not made
BRIDGE_COST = 0.2  # for each pen width of bridge
RETRACE_TURN = 2.5  # the most surprise between a dead end and either side


class Route(NamedTuple):
    """The pen leaves a line by the end `start`, enters other lines at the ends `via`, and then at `onto`."""

    start: int
    onto: int
    via: tuple[int, ...] = ()

    def backward(self) -> "Route":
        return Route(self.onto, self.start, tuple(end ^ 1 for end in reversed(self.via)))


def join_lines(lines: Lines) -> tuple[dict[int, Route], set[int]]:
    """The route from each end that has one, and the lines that need no stroke of their own."""
    meeting = defaultdict(list)
    forked = np.flatnonzero(lines.degrees > 2)
    for end, node in zip(forked.tolist(), lines.nodes[forked].tolist(), strict=True):
        meeting[node].append(end)
    inner = (lines.degrees > 2).reshape(-1, 2).all(1)
    knots = set(np.flatnonzero(inner & (lines.lengths < KNOT)).tolist())
    rings = [Route(2 * line, 2 * line + 1) for line in np.flatnonzero(lines.degrees[::2] == 2).tolist()]
    retraces = _retraces(lines, [ends for ends in meeting.values() if len(ends) == 3])
    crossings = _likeliest_first(lines, _routes(lines, meeting, knots))

    joins: dict[int, Route] = {}
    spent: set[int] = set()  # dead ends that a retrace has used
    for route in [*rings, *retraces, *crossings]:
        if not any(end in joins or end in spent for end in route[:2]):
            joins[route.start], joins[route.onto] = route, route.backward()
            if len(route.via) == 2 and route.via[0] == route.via[1] ^ 1:
                spent.update(route.via)
    covered = {end >> 1 for route in joins.values() for end in route.via}
    return joins, (covered | _tied(lines, knots)) - {end >> 1 for end in joins}


def _tied(lines: Lines, knots: set[int]) -> set[int]:
    """The knots with a longer line at both ends. Any other may be all there is of some ink."""
    nodes = lines.nodes.reshape(-1, 2).tolist()
    held = {node for line, ends in enumerate(nodes) if line not in knots for node in ends}
    return {line for line in knots if held.issuperset(nodes[line])}


def _routes(lines: Lines, meeting: dict[int, list[int]], knots: set[int]) -> list[Route]:
    """Every way from one line onto another: at one fork, or across short lines between forks."""
    nodes, lengths = lines.nodes.tolist(), lines.lengths.tolist()
    routes = []

    def explore(start: int, arrival: int, via: tuple[int, ...], room: float) -> None:
        for end in meeting[nodes[arrival]]:
            if end == arrival or end in via:
                continue
            if end > start and end >> 1 not in knots:
                routes.append(Route(start, end, via))
            length, beyond = lengths[end >> 1], nodes[end ^ 1]
            if length < room and len(via) < MOST_BRIDGES and beyond in meeting and nodes[start] != beyond != nodes[end]:
                explore(start, end ^ 1, (*via, end), room - length)

    for ends in meeting.values():
        for start in ends:
            if start >> 1 not in knots:
                explore(start, start, (), BRIDGE)
    return routes


def _likeliest_first(lines: Lines, routes: list[Route]) -> list[Route]:
    """Without those that are less likely than a pen lift."""
    lengths = lines.lengths.tolist()
    ends = np.array([route[:2] for route in routes], np.intp).reshape(-1, 2)
    costs = _surprise(lines, ends[:, 0], ends[:, 1])
    costs += BRIDGE_COST * np.array([sum(lengths[end >> 1] for end in route.via) for route in routes])
    return [routes[index] for index in np.argsort(costs, kind="stable")[: np.count_nonzero(costs < PEN_LIFT)]]


def _surprise(lines: Lines, a: Ints, b: Ints) -> Floats:
    """How badly the line that ends at a predicts the one that starts at b."""
    seen = upwrite(lines.anchors[a], lines.headings[a], lines.anchors[b], -lines.headings[b])
    return surprise(seen, 0.0, turn_spread=TURN_SPREAD, side_spread=SIDE_SPREAD)


def _retraces(lines: Lines, forks: list[list[int]]) -> list[Route]:
    """Where two lines merge into a short dead end, as on top of a cursive i, the pen ran up it and back."""
    ends = np.array(forks, np.intp).reshape(-1, 3)
    a, b, stem = np.vstack([ends, ends[:, [1, 2, 0]], ends[:, [2, 0, 1]]]).T
    retraced = (
        (lines.degrees[stem ^ 1] == 1)
        & (lines.lengths[stem >> 1] < RETRACE)
        & (np.minimum(lines.lengths[a >> 1], lines.lengths[b >> 1]) > KNOT)
        & (along(lines.headings[a], lines.headings[b]) > np.cos(CUSP))
        & (np.maximum(_surprise(lines, a, stem), _surprise(lines, b, stem)) < RETRACE_TURN)
    )
    return [Route(a, b, (stem, stem ^ 1)) for a, b, stem in np.column_stack([a, b, stem])[retraced].tolist()]
