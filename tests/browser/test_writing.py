"""Pen, touch and mouse on the paper."""

import numpy as np
import pytest
from playwright.sync_api import expect

from .figures import PLUS, THREE_BARS, line, png

PLUS_BOX = [398, 198, 601, 401]


@pytest.mark.parametrize("pointer_type", ["pen", "touch", "mouse"])
def test_a_plus_replaces_the_sample_and_is_two_strokes(app, pointer_type):
    app.write(PLUS, pointer_type)
    app.expect_status("2 strokes")
    app.button("Ink").click()
    assert app.marked_box() == pytest.approx(PLUS_BOX, abs=1)


def test_a_line_in_two_overlapping_halves_is_one_stroke(app):
    app.write([line((300, 300), (520, 300)), line((700, 300), (480, 300))])
    app.expect_status("1 stroke")


def test_a_tap_is_a_dot(app):
    app.write([*PLUS, [(700, 250)]])
    app.expect_status("3 strokes")


def test_ink_appears_before_python_has_loaded(unopened_app, host):
    host.python_allowed.clear()
    app = unopened_app.visit()
    app.write(PLUS)
    app.expect_status("Loading the tracer…")
    assert app.marked_box() == pytest.approx(PLUS_BOX, abs=1)
    progress = app.page.get_by_role("progressbar")
    app.page.wait_for_function("(bar) => bar.value > 0.5", arg=progress.element_handle())
    assert progress.evaluate("(bar) => bar.value") < 1
    host.python_allowed.set()
    app.expect_status("2 strokes")


def test_a_palm_does_not_draw_before_during_or_after_the_pen(app):
    app.touch("Start", (800, 500))
    app.touch("Move", (700, 450))
    app.write(PLUS[:1])
    app.touch("Move", (650, 480))
    app.touch("End")
    app.write([line((200, 500), (300, 550))], "touch")
    app.write(PLUS[1:])
    app.expect_status("2 strokes")
    app.button("Ink").click()
    assert app.marked_box() == pytest.approx(PLUS_BOX, abs=1)


def test_a_broad_or_cancelled_touch_does_not_draw(app):
    for radius, ending in [(60, "End"), (8, "Cancel")]:
        app.touch("Start", (300, 300), radius=radius)
        app.touch("Move", (400, 350), radius=radius)
        app.touch(ending)
    expect(app.source_name).to_have_text("Sample")
    expect(app.button("Undo")).to_be_disabled()


def test_undo_and_redo_cover_strokes_clearing_and_opening(app):
    app.write(PLUS)
    app.open("bars.png", png(THREE_BARS))
    app.expect_status("3 strokes")
    app.button("Clear").click()
    app.expect_status("0 strokes")
    assert len(app.marks()) == 0
    for status in ["3 strokes", "2 strokes", "1 stroke"]:
        app.button("Undo").click()
        app.expect_status(status)
    app.page.keyboard.press("Control+Shift+Z")
    app.expect_status("2 strokes")
    app.button("Ink").click()
    assert app.marked_box() == pytest.approx(PLUS_BOX, abs=1)


def test_a_tap_leaves_a_picture_alone_and_writing_over_it_can_be_undone(app):
    app.open("bars.png", png(THREE_BARS))
    app.expect_status("3 strokes")
    app.write([[(500, 300), (503, 302)]])
    expect(app.source_name).to_have_text("bars.png")
    app.write(PLUS[:1])
    app.expect_status("1 stroke")
    app.button("Bring the file back").click()
    app.expect_status("3 strokes")


def test_resizing_neither_moves_nor_clears_ink(app):
    app.write(PLUS)
    app.expect_status("2 strokes")
    before = app.marks()
    for width, height in [(450, 350), (760, 1100)]:
        app.page.set_viewport_size({"width": width, "height": height})
    assert np.array_equal(app.marks(), before)


def test_leaving_asks_first_once_something_is_written(app):
    app.write(PLUS)
    with app.page.expect_event("dialog") as event:
        app.page.close(run_before_unload=True)
    assert event.value.type == "beforeunload"
    event.value.accept()
