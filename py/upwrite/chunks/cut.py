"""Cut the branches of the ellipse graph into lines and arcs."""

from typing import NamedTuple

import numpy as np

from ..arrays import along, argmax_by, as_complex, as_points, offsets_of, places_in_runs, spread, sum_by, unit
from ..ellipses import outlines
from ..graph import branches
from ..model import Bools, Chunks, Complexes, Ellipses, Floats, Ints
from .space import surprise, upwrite

# Radians from one ellipse to the next, along a smooth stroke.
TURN_SPREAD = 0.25
SIDE_SPREAD = 0.12
PERSISTENCE = 0.6  # the share of one turn that carries on into the next
MOST_SURPRISE = 6.0  # nats, from both sides together
ROUNDISH = 0.3  # an ellipse this much longer than wide says as much of its direction as its branch does
# Pen widths.
MOST_DRIFT = 0.5  # between a chunk's ellipses and its fitted curve
STRAIGHT = 0.3  # an arc that bulges less is a line
DRIFT_ROUNDS = 12  # each cuts every drifting chunk in two


class _Arcs(NamedTuple):
    starts: Complexes
    headings: Floats
    lengths: Floats
    curvatures: Floats


def cut_chunks(ellipses: Ellipses) -> Chunks:
    """Cut at peaks of surprise, and wherever a run drifts away from the one arc that predicts it."""
    members, offsets = branches(ellipses.links, len(ellipses.centres))
    centres = as_complex(ellipses.centres)
    surprises = _surprises(centres[members], _axes(ellipses, members, offsets), offsets)
    peaks = (
        (surprises > MOST_SURPRISE)
        & (surprises >= np.roll(surprises, 1))
        & (surprises > np.roll(surprises, -1))
    )
    slots, offsets = _cut(np.arange(len(members)), offsets, peaks)

    for rounds in range(DRIFT_ROUNDS + 1):
        arcs, cuts = _fit_arcs(centres[members[slots]], ellipses.widths[members[slots]], offsets)
        if rounds == DRIFT_ROUNDS or not cuts.any():
            break
        slots, offsets = _cut(slots, offsets, cuts)
    return Chunks(members[slots], offsets, surprises[slots], as_points(arcs.starts), *arcs[1:])


def _axes(ellipses: Ellipses, members: Ints, offsets: Ints) -> Complexes:
    """Each long axis, pointing along its branch. A round ellipse has none, so the branch stands in."""
    major, minor, angles = (part[members] for part in outlines(ellipses.covariances))
    _, before, after = places_in_runs(offsets)
    index, places = np.arange(len(members)), as_complex(ellipses.centres)[members]
    onward, axes = unit(places[index + (after > 0)] - places[index - (before > 0)]), np.exp(1j * angles)
    return unit(axes * along(axes, onward) * (major - minor) + ROUNDISH * onward * minor)


def _surprises(places: Complexes, axes: Complexes, offsets: Ints) -> Floats:
    """How badly the two ellipses on either side predict each one. Zero at the ends of a branch."""
    _, before, after = places_in_runs(offsets)
    surprises = np.zeros(len(places))
    for step, behind, ahead in ((1, before, after), (-1, after, before)):
        target = np.flatnonzero((behind > 1) & (ahead > 0))
        last, earlier = target - step, target - 2 * step
        expected = PERSISTENCE * np.angle(axes[last] * axes[earlier].conj())
        seen = upwrite(places[last], step * axes[last], places[target], step * axes[target])
        surprises[target] += surprise(seen, expected, turn_spread=TURN_SPREAD, side_spread=SIDE_SPREAD)
    return surprises


def _cut(slots: Ints, offsets: Ints, cuts: Bools) -> tuple[Ints, Ints]:
    """Cut the runs at the marked slots, each of which then ends one run and starts the next."""
    moved = offsets_of(cuts + 1)
    return slots.repeat(cuts + 1), np.sort(np.concatenate([moved[offsets], moved[:-1][cuts] + 1]))


def _fit_arcs(places: Complexes, widths: Floats, offsets: Ints) -> tuple[_Arcs, Bools]:
    """Each run's arc, and where to cut the runs that drift from theirs: where the heading is most off.

    Along an arc the heading grows evenly with the distance, so a weighted straight fit finds it.
    """
    run, before, after = places_in_runs(offsets)
    count, first = len(offsets) - 1, offsets[:-1]
    steps = (np.roll(places, -1) - places) * (after > 0)
    lengths = np.abs(steps)
    turned = np.cumsum(np.angle(steps * np.roll(steps, 1).conj()) * (before > 0) * (after > 0))
    headings = turned + (np.angle(steps[first]) - turned[first])[run]
    travelled = np.cumsum(lengths) - lengths
    travelled -= travelled[first][run]
    total = sum_by(run, lengths, count)
    shares = lengths / np.where(total > 0, total, 1)[run]

    from_middle = travelled + lengths / 2 - total[run] / 2
    middle_heading = sum_by(run, shares * headings, count)
    variance = sum_by(run, shares * from_middle**2, count)
    curvatures = sum_by(run, shares * from_middle * headings, count) / np.where(
        variance > 0, variance, np.inf
    )
    width = sum_by(run, widths, count) / np.diff(offsets)
    curvatures[np.abs(curvatures) * total**2 / 8 < STRAIGHT * width] = 0
    start_heading = middle_heading - curvatures * total / 2

    misses = places - _travel(start_heading[run], curvatures[run], travelled)
    starts = sum_by(run, misses, count) / np.diff(offsets)
    drifting = sum_by(run, (np.abs(misses - starts[run]) > MOST_DRIFT * width[run]) * 1.0, count) > 0
    off = np.abs(headings - middle_heading[run] - curvatures[run] * from_middle)
    inner = (before > 0) & (after > 0)
    worst = argmax_by(run, (off + np.roll(off, 1)) * inner * np.sqrt(before * after), count)
    cuts = np.zeros(len(places), bool)
    cuts[worst[drifting]] = True
    return _Arcs(starts, start_heading, total, curvatures), cuts & inner


def _travel(headings: Floats, curvatures: Floats, distances: Floats) -> Complexes:
    """The offset from an arc's start after a distance along it."""
    turns = curvatures * distances
    offsets: Complexes = distances * np.sinc(turns / (2 * np.pi)) * np.exp(1j * (headings + turns / 2))
    return offsets


def chunk_outlines(chunks: Chunks) -> tuple[Floats, Ints]:
    """The fitted lines and arcs as polylines: all their points end to end, and offsets."""
    segments = np.ceil(np.abs(chunks.curvatures) * chunks.lengths / np.radians(8)).astype(np.intp) + 1
    chunk, place = spread(segments + 1)
    distances = chunks.lengths[chunk] * place / segments[chunk]
    offsets = _travel(chunks.headings[chunk], chunks.curvatures[chunk], distances)
    return as_points(as_complex(chunks.starts)[chunk] + offsets), offsets_of(segments + 1)
