"""Files on disk, and reading back those that hold strokes."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from ..model import Drawing, UpwriteError
from .kinds import MAX_BYTES, PICTURES, check_bytes, kind_of, sniff
from .upwrite_json import read_json
from .writers import export, format_of

if TYPE_CHECKING:
    from .sources import Source

TABLE_HEAD = 1 << 16  # bytes, which hold a table's titles and header


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Make any refusal or file system error inside the block a refusal that names the file."""
    try:
        yield Path(path)
    except UpwriteError as error:
        raise UpwriteError(f"{os.fspath(path)}: {error}") from error
    except OSError as error:
        raise UpwriteError(f"{os.fspath(path)}: {error.strerror or error}.") from error


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    with Path(path).open("rb", buffering=0) as file:
        facts = os.fstat(file.fileno())
        check_bytes(facts.st_size)
        return file.read() if stat.S_ISREG(facts.st_mode) else read_stream(file)


def read_stream(stream: BinaryIO) -> bytes:
    """All of a pipe, whose size nothing tells beforehand."""
    data = bytearray()
    while len(data) <= MAX_BYTES and (block := stream.read(1 << 20)):
        data += block
    check_bytes(len(data))
    return bytes(data)


def write_bytes(path: Path, content: bytes) -> None:
    """All or nothing: if it fails, any file already there is left as it was."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)  # a pipe or a device must not be replaced
        return
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".upwrite-{os.urandom(8).hex()}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def holds_strokes(data: bytes) -> bool:
    """Whether a file is Upwrite JSON, stroke-3 or a CSV of samples, which need no tracing."""
    kind = sniff(data)
    if kind == "NumPy":
        from .npy import holds_stroke3, read_array

        return holds_stroke3(read_array(data))
    if kind == "table":
        from .point_table import has_column, table_text

        return kind_of(data) == kind and has_column(table_text(data[:TABLE_HEAD]), "stroke")
    return kind == "JSON"


def read_drawing(data: bytes) -> Drawing:
    """The strokes in the bytes of Upwrite JSON, InkML, a CSV of samples or stroke-3."""
    kind = kind_of(data)
    if kind in PICTURES:
        raise UpwriteError(f"this {kind} file holds no strokes yet. Trace it instead.")
    if kind == "JSON":
        return read_json(data)
    if kind == "InkML":
        from .inkml.read import read_inkml

        return read_inkml(data)
    if kind == "NumPy":
        from .npy import read_stroke3

        return read_stroke3(data)
    from .stroke_table import read_csv

    return read_csv(data)


def load(source: str | os.PathLike[str] | bytes) -> Drawing:
    """Read the strokes in a file, or in its bytes: Upwrite JSON, InkML, a CSV of samples or stroke-3."""
    if isinstance(source, bytes):
        return read_drawing(source)
    with naming(source) as path:
        return read_drawing(read_bytes(path))


def save(
    drawing: Drawing,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    source: "Source | None" = None,
    **options: Any,
) -> None:
    """Write a drawing in the format of the name's ending. A failure leaves any old file as it was."""
    with naming(path) as file:
        write_bytes(
            file, export(drawing, format or format_of("".join(file.suffixes)), source=source, **options)
        )
