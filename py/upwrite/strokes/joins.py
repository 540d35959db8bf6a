"""Decide which lines the pen ran between without lifting: those that predict one another best."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..arrays import along
from ..chunks.space import surprise, upwrite
from ..model import Bools, Floats, Ints
from .lines import Lines

# Pen widths.
KNOT = 0.9  # a shorter line between two forks is only part of their junction
SHORT = 4.5  # a shorter line between two forks is more likely a crossing than a line of its own
BRIDGE = 6.0  # two lines that cross at a shallow angle run as one for up to this far
RETRACE = 8.0  # the longest dead end that the pen is taken to run up and back
MOST_WAYS = 12  # that a route's forks may multiply to; in a mesh there is no telling, and no end of routes
# Radians across a junction.
TURN_SPREAD = 0.5
SIDE_SPREAD = 0.45
CUSP = 1.35  # lines that meet at a smaller angle can be the two sides of a retrace
# Nats.
PEN_LIFT = 6.0  # a join more surprising than this is not made
BRIDGE_COST = 0.25  # for each pen width of bridge
SHORT_COST = 3.5  # for ending a route on the shortest of lines between forks
RETRACE_TURN = 2.5  # the most surprise between a dead end and either side
STUB_TURN = 3.0  # and this much more for a dead end one pen width long, whose heading says little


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
    inner = (lines.degrees[::2] > 2) & (lines.degrees[1::2] > 2)
    knots = inner & (lines.lengths < KNOT)
    rings = [Route(2 * line, 2 * line + 1) for line in np.flatnonzero(lines.degrees[::2] == 2).tolist()]
    retraces = _retraces(lines, [ends for ends in meeting.values() if len(ends) == 3])
    crossings = _likeliest_first(lines, _routes(lines, meeting), inner)

    joins: dict[int, Route] = {}
    stems = {route.via[0] for route in retraces}
    crossings = [route for route in crossings if stems.isdisjoint(route[:2])]
    for route in [*rings, *retraces, *crossings]:
        if route.start not in joins and route.onto not in joins:
            joins[route.start], joins[route.onto] = route, route.backward()
    covered = {end >> 1 for route in joins.values() for end in route.via}
    return joins, (covered | _tied(lines, knots)) - {end >> 1 for end in joins}


def _tied(lines: Lines, knots: Bools) -> set[int]:
    """The knots with a longer line at both ends. Any other may be all there is of some ink."""
    nodes = lines.nodes.reshape(-1, 2)
    held = np.zeros(nodes.max() + 1, bool)
    held[nodes[~knots]] = True
    return set(np.flatnonzero(knots & held[nodes].all(1)).tolist())


def _routes(lines: Lines, meeting: dict[int, list[int]]) -> list[Route]:
    """Every way from one line onto another: at one fork, or across short lines between forks."""
    nodes, lengths = lines.nodes.tolist(), lines.lengths.tolist()
    routes = []

    def explore(start: int, arrival: int, via: tuple[int, ...], room: float, ways: int) -> None:
        ways *= len(meeting[nodes[arrival]]) - 1
        if via and ways > MOST_WAYS:
            return
        for end in meeting[nodes[arrival]]:
            if end == arrival or end in via:
                continue
            if end > start:
                routes.append(Route(start, end, via))
            length, beyond = lengths[end >> 1], nodes[end ^ 1]
            leads_on = beyond in meeting and beyond not in (nodes[start], nodes[end])
            if leads_on and length < room:
                explore(start, end ^ 1, (*via, end), room - length, ways)

    for ends in meeting.values():
        for start in ends:
            explore(start, start, (), BRIDGE, 1)
    return routes


def _likeliest_first(lines: Lines, routes: list[Route], inner: Bools) -> list[Route]:
    """Without those that are less likely than a pen lift."""
    lengths = lines.lengths.tolist()
    ends = np.array([route[:2] for route in routes], np.intp).reshape(-1, 2)
    costs = _surprise(lines, ends[:, 0], ends[:, 1])
    costs += BRIDGE_COST * np.array([sum(lengths[end >> 1] for end in route.via) for route in routes])
    costs += SHORT_COST * (inner * (1 - lines.lengths / SHORT).clip(0))[ends >> 1].sum(1)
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
        & (
            np.maximum(_surprise(lines, a, stem), _surprise(lines, b, stem))
            < RETRACE_TURN + STUB_TURN / lines.lengths[stem >> 1].clip(0.1) ** 2
        )
    )
    found = np.column_stack([a, b, stem])[retraced].tolist()
    return [Route(a, b, (stem, stem ^ 1)) for a, b, stem in found]
