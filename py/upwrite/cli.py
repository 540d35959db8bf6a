"""The `upwrite` command."""

import argparse
import sys
from pathlib import Path

from .formats import naming, save, writer_for
from .model import UpwriteError
from .pipeline import trace


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="upwrite", description="Turn handwriting back into pen strokes.")
    command = parser.add_subparsers(dest="command", required=True).add_parser(
        "trace",
        help="find the strokes in a picture or a table of points",
        description="Find the strokes in a picture or a table of points.",
        epilog="example: upwrite trace scan.jpg -o scan.svg",
    )
    command.add_argument("input", metavar="IN", help="PNG, JPEG, WebP, GIF, BMP, TIFF, or a CSV of x and y")
    command.add_argument("-o", "--output", metavar="OUT", required=True, help="a .svg or .json file")
    options = parser.parse_args(arguments)
    try:
        count = _trace_to_file(Path(options.input), options.output)
    except UpwriteError as error:
        print(f"upwrite: {error}", file=sys.stderr)
        return 1
    print(f"{options.output}: {count} stroke{'s' * (count != 1)}", file=sys.stderr)
    return 0


def _trace_to_file(source: Path, output: str) -> int:
    with naming(output) as target:
        writer_for(target.suffix)  # refuse before the work, not after it
        if source.exists() and target.exists() and target.samefile(source):
            raise UpwriteError("this is the input. Choose another name for the output.")
    drawing = trace(source)
    save(drawing, output)
    return len(drawing.strokes)
