"""Drives the page as a person does: real input events, and controls found by role and name."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect

from .figures import read_picture

SEND_FILE = """([how, name, bytes]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(bytes)], name));
  const options = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
  document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, options));
}"""
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class App:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.status = page.get_by_role("status")
        self.alert = page.get_by_role("alert")
        self.source_name = page.locator("#source-name")
        self.caption = page.locator("#caption")
        self._devtools = page.context.new_cdp_session(page)

    def visit(self):
        self.page.goto(self.address)
        expect(self.status).to_have_text(re.compile(r"\d+ strokes"))
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def expect_status(self, text):
        expect(self.status).to_have_text(text)

    def pointer(self, kind, point, pointer_type="pen"):
        """`kind` is "Pressed", "Moved" or "Released"."""
        down = kind != "Released"
        event = {"type": f"mouse{kind}", "x": point[0], "y": point[1], "pointerType": pointer_type}
        state = {"button": "left", "buttons": int(down), "clickCount": 1, "force": 0.6 * down}
        self._devtools.send("Input.dispatchMouseEvent", event | state)

    def touch(self, kind, *points, radius=8):
        """`kind` is "Start", "Move", "End" or "Cancel"; `points` are all the fingers that are down."""
        size = {"radiusX": radius, "radiusY": radius}
        fingers = [{"id": index, "x": x, "y": y} | size for index, (x, y) in enumerate(points)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def write(self, strokes, pointer_type="pen"):
        for first, *rest in strokes:
            if pointer_type == "touch":
                self.touch("Start", first)
                for point in rest:
                    self.touch("Move", point)
                self.touch("End")
            else:
                self.pointer("Pressed", first, pointer_type)
                for point in rest:
                    self.pointer("Moved", point, pointer_type)
                self.pointer("Released", [first, *rest][-1], pointer_type)

    def open(self, name, content, how="open"):
        if how == "open":
            file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
            self.page.locator("input[type=file]").set_input_files(file)
        else:
            self.page.evaluate(SEND_FILE, [how, name, list(content)])

    def download(self):
        """The downloaded file's name and its SVG paths."""
        with self.page.expect_download() as event:
            self.button("Download SVG").click()
        svg = ElementTree.fromstring(Path(event.value.path()).read_text())
        return event.value.suggested_filename, svg.findall(".//{http://www.w3.org/2000/svg}path")

    def look(self):
        """The paper as it appears, without the controls: (height, width, 3)."""
        self.page.evaluate(TWO_FRAMES)
        hidden = "header, footer, #tools, #notice, #invitation { visibility: hidden }"
        return read_picture(self.page.screenshot(style=hidden))

    def marks(self):
        """The (x, y) of every pixel on the screen that clearly differs from the paper."""
        pixels = self.look().astype(int)
        return np.argwhere(np.abs(pixels - pixels[0, 0]).max(axis=2) > 100)[:, ::-1]

    def marked_box(self):
        marks = self.marks()
        return [*marks.min(axis=0), *marks.max(axis=0)]
