import numpy as np
import pytest
from scipy.stats import multivariate_normal

import upwrite
from upwrite.chunks import chunk_outlines, space

from .figures import CIRCLE, FIGURES, distances, picture, placed


def traced(figure, pen=5, degrees=25):
    return upwrite.trace(picture(placed(figure, pen, degrees), pen))


@pytest.mark.parametrize("radius", [0.01, 300])
def test_an_arc_upwrites_to_one_point_at_any_size_and_place(radius):
    spokes = np.exp(1j * np.arange(0, 6, 0.4))
    centres, axes = 7 - 3j + radius * spokes, 1j * spokes
    neighbours = space.upwrite(centres[:-1], axes[:-1], centres[1:], axes[1:])
    assert neighbours == pytest.approx(np.tile([np.cos(0.2), np.sin(0.2), 0.4], (14, 1)))


def test_surprise_is_a_gaussian_s_negative_log_likelihood():
    bearings, turns = np.random.default_rng(0).uniform(-1, 1, (2, 20))
    neighbours = np.column_stack([np.cos(bearings), np.sin(bearings), turns])
    cluster = multivariate_normal([0.1, 0.2], [[0.25**2 + 0.1**2, 0.125], [0.125, 0.5**2]])
    expected = cluster.logpdf([0.1, 0.2]) - cluster.logpdf(np.column_stack([bearings, turns]))
    assert space.surprise(neighbours, 0.2, turn_spread=0.5, side_spread=0.1) == pytest.approx(expected)


@pytest.mark.parametrize("pen", [3, 5, 12])
def test_a_line_is_one_straight_chunk(pen):
    chunks = traced(FIGURES["line"], pen).chunks
    assert chunks.curvatures.tolist() == [0]
    assert np.degrees(chunks.headings[0]) % 180 == pytest.approx(25, abs=1)
    assert chunks.lengths[0] == pytest.approx(20 * pen, rel=0.06)


@pytest.mark.parametrize("radius", [4, 8, 20])
def test_a_circle_is_one_arc_of_its_curvature(radius):
    [curvature] = traced([radius * CIRCLE]).chunks.curvatures
    assert abs(curvature) == pytest.approx(1 / (5 * radius), rel=0.03)


@pytest.mark.parametrize("degrees", [0, 25, 110])
def test_a_corner_is_cut_where_surprise_peaks(degrees):
    drawing = traced(FIGURES["corner"], degrees=degrees)
    chunks, corner = drawing.chunks, placed(FIGURES["corner"], 5, degrees)[0][1]
    peak = chunks.members[chunks.surprises.argmax()]
    assert len(chunks.lengths) == 2
    assert chunks.members[chunks.offsets[1]] == peak
    assert np.hypot(*(drawing.ellipses.centres[peak] - corner)) < 5


def test_an_s_is_cut_into_arcs_that_turn_opposite_ways():
    figure = [np.concatenate([-8 + 8 * CIRCLE[60:], 8 + 8 * CIRCLE[60::-1]])]
    chunks = traced(figure).chunks
    assert chunks.curvatures.max() == pytest.approx(1 / 40, rel=0.15)
    assert chunks.curvatures.min() == pytest.approx(-1 / 40, rel=0.15)
    points, offsets = chunk_outlines(chunks)
    assert distances(np.split(points, offsets[1:-1]), placed(figure, 5, 25)).mean() < 1
