"""Files: input told apart by content, output by extension."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..ink import ink_from_points
from ..model import Drawing, Ink, UpwriteError
from .pictures import decode_picture
from .point_table import read_points
from .svg import write_svg
from .upwrite_json import is_json, read_json, write_json

WRITERS = {".svg": write_svg, ".json": write_json}


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Make any refusal or file system error inside the block a refusal that names the file."""
    try:
        yield Path(path)
    except UpwriteError as error:
        raise UpwriteError(f"{os.fspath(path)}: {error}") from error
    except OSError as error:
        raise UpwriteError(f"{os.fspath(path)}: {error.strerror or error}.") from error


def read_ink(data: bytes) -> Ink:
    """The ink in the bytes of a picture or a table of points."""
    if not data.strip():
        raise UpwriteError("the file is empty.")
    if data.startswith(b"%PDF"):
        raise UpwriteError("PDF cannot be read. Save the page as PNG or JPEG.")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UpwriteError("the text is UTF-16. Save it as UTF-8 (in a spreadsheet, as CSV).")
    if is_json(data):
        raise UpwriteError(
            "this is JSON, not a picture or points. A saved drawing needs no tracing: load it."
        )
    if b"\0" in data[:1024]:
        return decode_picture(data)
    return ink_from_points(*read_points(data.decode("utf-8-sig", "replace")))


def load(path: str | os.PathLike[str]) -> Drawing:
    """Read back a drawing that `save` wrote as JSON."""
    with naming(path) as file:
        return read_json(file.read_bytes())


def writer_for(extension: str) -> Callable[[Drawing], str]:
    if extension.lower() not in WRITERS:
        raise UpwriteError(f"no such output format. End the name with {' or '.join(WRITERS)}.")
    return WRITERS[extension.lower()]


def save(drawing: Drawing, path: str | os.PathLike[str]) -> None:
    """Write a drawing as .svg or .json. If that fails, any file already there is left as it was."""
    with naming(path) as file:
        text = writer_for(file.suffix)(drawing)
        target = file.resolve()
        draft = target.with_name(f".upwrite-{os.urandom(8).hex()}.part")
        try:
            draft.write_bytes(text.encode())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
