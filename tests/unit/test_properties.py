"""What must hold for any drawing. Each run draws the same examples."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import upwrite

from .figures import distances, paths_of, picture

PEN = 4
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=25)


@st.composite
def scribbles(draw):
    """One to three cubic curves in a square of 50 pen widths."""
    random = np.random.default_rng(draw(st.integers(0, 2**32 - 1)))
    t = np.linspace(0, 1, 60)[:, None]
    cubic = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return [cubic @ random.uniform(20, 220, (4, 2)) for _ in range(draw(st.integers(1, 3)))]


def traced(paths, pen=PEN):
    return paths_of(upwrite.trace(picture(paths, pen, (int(60 * pen),) * 2)))


def assert_same_lines(ours, theirs, on_average=0.1):
    """The net is seeded on a grid, which does not follow a mirror or a scale, so junctions may differ."""
    apart = distances(ours, theirs) / PEN
    assert apart.mean() < on_average
    assert apart.max() < 1.5


@seeded
@given(scribbles())
def test_no_ink_is_lost_and_none_is_invented(paths):
    # Two lines that run together come out as one between them, up to half a pen width from either.
    assert_same_lines(traced(paths), paths, on_average=0.25)


@seeded
@given(scribbles(), st.integers(0, 99), st.integers(0, 99))
def test_a_shifted_picture_gives_the_same_strokes_shifted(paths, right, down):
    paper = picture(paths, PEN, (240, 240))
    moved = upwrite.trace(np.pad(paper, ((down, 0), (right, 0)), constant_values=255))
    assert_same_lines([path - (right, down) for path in paths_of(moved)], paths_of(upwrite.trace(paper)))


@seeded
@given(scribbles(), st.sampled_from([(-1, 1), (1, -1), (-1, -1)]))
def test_a_mirrored_picture_gives_the_same_lines_mirrored(paths, signs):
    paper = picture(paths, PEN, (240, 240))
    mirrored = upwrite.trace(paper[:: signs[1], :: signs[0]])
    assert_same_lines(
        [(path - 120) * signs + 120 for path in paths_of(mirrored)], paths_of(upwrite.trace(paper))
    )


@seeded
@given(scribbles(), st.floats(0.7, 3))
def test_a_scaled_picture_gives_the_same_lines_scaled(paths, scale):
    scaled = traced([path * scale for path in paths], PEN * scale)
    assert_same_lines([path / scale for path in scaled], traced(paths))


@settings(seeded, max_examples=150)
@given(arrays(np.uint8, st.tuples(st.integers(1, 40), st.integers(3, 40))))
def test_any_picture_gives_sound_strokes(paper):
    for stroke in upwrite.trace(paper).strokes:
        assert stroke.points.shape == (len(stroke.widths), 2)
        assert (np.abs(stroke.points - 20) < 25).all()
        assert (stroke.widths > 0).all()


@settings(seeded, max_examples=100)
@given(arrays(float, st.tuples(st.integers(1, 30), st.just(2)), elements=st.integers(-50, 50).map(float)))
def test_any_few_points_give_a_stroke(points):
    strokes = upwrite.trace(upwrite.ink_from_points(points)).strokes
    assert strokes
    assert all(np.isfinite(stroke.points).all() for stroke in strokes)
