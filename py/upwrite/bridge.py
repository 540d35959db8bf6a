"""The worker's door: bytes in, and a message of flat arrays out for each state of the pipeline."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .chunks import chunk_outlines
from .ellipses import outlines
from .formats import is_json, naming, read_ink, read_json, writer_for
from .ink import ink_from_pen, ink_from_picture
from .model import Chunks, Drawing, Ellipses, Floats, Ink, Ints, Net, Sheet
from .pipeline import State, states

Bytes = bytes | bytearray | memoryview
Message = dict[str, Any]

# Each kind of state: its name, and the share of the work that is done once the last of them is out.
STAGES: dict[type, tuple[str, float]] = {
    Ink: ("ink", 0.25),
    Net: ("net", 0.65),
    Ellipses: ("ellipses", 0.85),
    Chunks: ("chunks", 0.9),
    Drawing: ("strokes", 1.0),
}


def trace_picture(
    rgba: Bytes, width: int, height: int, layers: bool, scale: float = 1.0
) -> Iterator[Message]:
    """`scale` is the original's pixels for each of these, if it was decoded at a reduced size."""
    ink = ink_from_picture(np.frombuffer(rgba, np.uint8).reshape(height, width, 4), scale=scale)
    yield from _messages(ink, layers)


def trace_pen(
    xy: Bytes, offsets: Bytes, pen_width: float, width: float, height: float, layers: bool
) -> Iterator[Message]:
    """`xy` holds all the samples as float64, and `offsets` each stroke's first sample as uint32."""
    strokes = np.split(
        np.frombuffer(xy, np.float64).reshape(-1, 2), np.frombuffer(offsets, np.uint32).tolist()
    )
    yield from _messages(ink_from_pen(strokes, pen_width=pen_width, sheet=Sheet(width, height)), layers)


def trace_file(data: Bytes, name: str, layers: bool) -> Iterator[Message]:
    """A file that the browser could not decode as a picture: points, or a saved drawing."""
    content = bytes(data)
    with naming(name):
        if is_json(content):
            yield _message(read_json(content), 1.0, None)
        else:
            yield from _messages(read_ink(content), layers)


def export(json_text: str, extension: str) -> str:
    return writer_for(extension)(read_json(json_text))


def _messages(ink: Ink, layers: bool) -> Iterator[Message]:
    progress = 0.0
    for state in states(ink):
        # A stage does not say how many states it has, so each closes a share of the gap to its end.
        goal = STAGES[type(state)][1]
        progress += (goal - progress) * (0.35 if isinstance(state, Net | Ellipses) else 1)
        yield _message(state, progress, ink.sheet if layers else None)


def _message(state: State, progress: float, sheet: Sheet | None) -> Message:
    message: Message = {"stage": STAGES[type(state)][0], "progress": progress}
    if isinstance(state, Drawing):
        return message | {"progress": 1.0, "json": writer_for(".json")(state)}
    return message | _layer(state, sheet) if sheet else message


def _layer(state: Ink | Net | Ellipses | Chunks, sheet: Sheet) -> Message:
    def placed(points: Floats) -> Floats:
        """Measured from the sheet's corner, where float32 is exact enough."""
        return (points - sheet.origin).astype(np.float32)

    def indices(values: Ints) -> Ints:
        return values.astype(np.uint32).ravel()

    match state:
        case Ink():
            return {
                "origin": list(sheet.origin),
                "width": sheet.width,
                "height": sheet.height,
                "penWidth": state.pen_width,
                "cell": state.cell,
                "points": placed(state.points).ravel(),
                "weights": (state.weights * 255).astype(np.uint8),
            }
        case Net():
            return {
                "phase": state.phase,
                "nodes": placed(state.nodes).ravel(),
                "parents": placed(state.parents).ravel(),
                "links": indices(state.links),
                "inserted": indices(state.inserted),
                "merged": indices(state.merged),
            }
        case Ellipses():
            table = np.column_stack([placed(state.centres), *outlines(state.covariances)])
            return {"ellipses": table.astype(np.float32).ravel()}
        case Chunks():
            points, offsets = chunk_outlines(state)
            arcs = (state.curvatures != 0).astype(np.uint8)
            return {"points": placed(points).ravel(), "offsets": indices(offsets), "arcs": arcs}
