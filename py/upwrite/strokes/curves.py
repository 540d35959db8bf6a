"""Smooth curves through the places along each stroke, with only as many points as their bends need."""

import numpy as np

from ..arrays import as_points, offsets_of, places_in_runs, spread, unit
from ..model import Bools, Complexes, Floats, Ints, Stroke

TOLERANCE = 0.02  # pen widths between a curve and the polyline that stands for it
UNBEND = 0.04
SMOOTH = 0.0


def draw_curves(places: Complexes, widths: Floats, corners: Bools, offsets: Ints) -> list[Stroke]:
    """Strokes from runs of places laid end to end. The ends of each run count as corners."""
    _, _, after = places_in_runs(offsets)
    places = _unbent(places, corners)
    steps = (np.roll(places, -1) - places) * (after > 0)
    lengths, ways = np.abs(steps), unit(steps)
    tangents = unit(ways * np.roll(lengths, 1) + np.roll(ways, 1) * lengths)
    # Beside a corner a link is an arc: it leaves at the angle at which it arrives.
    leaving = np.where(corners, 0, tangents)
    arriving = np.roll(leaving, -1)
    leaving, arriving = (
        np.where(own != 0, own, np.where(other != 0, ways**2 * other.conj(), ways))
        for own, other in ((leaving, arriving), (arriving, leaving))
    )
    first, second = (leaving - ways) * lengths, (arriving - ways) * lengths

    bulges = (np.abs(first) + np.abs(second)) / 8
    counts = np.ceil(np.sqrt(bulges / (TOLERANCE * widths))).astype(np.intp).clip(1)
    link, place = spread(counts)
    t = place / counts[link]
    points = places[link] + t * (steps[link] + (1 - t) * ((1 - t) * first[link] - t * second[link]))
    widths = widths[link] + t * (np.roll(widths, -1) - widths)[link]
    bounds, rows = offsets_of(counts)[offsets].tolist(), as_points(points)
    return [Stroke(rows[start:stop], widths[start:stop]) for start, stop in zip(bounds, bounds[1:], strict=False)]


def _unbent(places: Complexes, corners: Bools) -> Complexes:
    """The centre of a curved piece of ink lies inside the curve; move it back onto the line."""
    back, ahead = np.roll(places, 1) - places, np.roll(places, -1) - places
    shorter = np.minimum(np.abs(back), np.abs(ahead))
    bend = (unit(back) + unit(ahead)) * shorter * ~corners
    free = ~(corners | np.roll(corners, 1) | np.roll(corners, -1))
    return places - UNBEND * bend + SMOOTH * free * (bend - (np.roll(bend, 1) + np.roll(bend, -1)) / 2)
