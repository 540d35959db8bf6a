"""Tables of points: x, y and an optional weight on each row, as people and spreadsheets save them."""

import csv
import re
from typing import NamedTuple

import numpy as np

from ..ink.points import check_count
from ..model import Floats, UpwriteError

SEPARATORS = (";", "\t", " ", ",")  # the comma is last, as it is a decimal mark beside any other
WEIGHT_NAMES = ("weight", "weights", "w")
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?")
MAX_PREAMBLE = 100  # lines of titles above the table
MAX_LINE = 10_000  # characters


class _Layout(NamedTuple):
    start: int  # the index of the first line of data
    separator: str
    size: int  # cells in a row
    columns: list[int]  # of x, y and any weight


def read_points(text: str) -> tuple[Floats, Floats | None]:
    """The points (n, 2), and their weights if the table has them."""
    numbered = enumerate(text.replace("−", "-").replace("\xa0", " ").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line.strip(' \t,;"')]
    if any(len(line) > MAX_LINE for _, line in lines):
        raise UpwriteError(f"a line has over {MAX_LINE:,} characters. Put each point on a line of its own.")
    layout = _layout([line.lower() for _, line in lines[:MAX_PREAMBLE]])
    lines = [(number, line) for number, line in lines[layout.start :] if not line.lstrip().startswith("#")]
    check_count(len(lines))
    table = np.array([_row(number, line, layout) for number, line in lines]).reshape(-1, len(layout.columns))
    if not (finite := np.isfinite(table).all(1)).all():
        raise UpwriteError(f"line {lines[finite.argmin()][0]} holds NaN or infinity. Correct or remove it.")
    return table[:, :2], table[:, 2] if len(layout.columns) > 2 else None


def _row(number: int, line: str, layout: _Layout) -> list[float]:
    cells = _cells(line, layout.separator)
    if not max(layout.columns) < len(cells) <= layout.size:
        raise UpwriteError(f"line {number} has {len(cells)} values, not {layout.size}: {line[:60]!r}.")
    try:
        return [float(cells[column].replace(",", ".")) for column in layout.columns]
    except ValueError:
        raise UpwriteError(
            f"line {number} is not all numbers: {line[:60]!r}. Correct or remove it."
        ) from None


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _layout(lines: list[str]) -> _Layout:
    """From the first line that names x and y, or else the first that holds only numbers."""
    for index, line in enumerate(lines):
        for separator in reversed(SEPARATORS):
            cells = _cells(re.sub(r"^\s*#|[(\[][^)\]]*[)\]]", "", line), separator)  # "# x (mm)" names x
            names = [cell.strip() for cell in cells]
            if "x" in names and "y" in names and _heads(lines[index + 1 : index + 2], separator):
                columns = [names.index(name) for name in ("x", "y", *WEIGHT_NAMES) if name in names]
                return _Layout(index + 1, separator, len(names), columns[:3])
        for separator in SEPARATORS:
            if len(numbers := _are_numbers(line, separator)) > 1 and all(numbers):
                return _unnamed_layout(lines, index, separator)
    raise UpwriteError(
        "no picture or points found. A table of points has two numbers, x and y, on each line."
    )


def _heads(following: list[str], separator: str) -> bool:
    """Whether a line can be the header of the line after it, unlike a title that mentions x and y."""
    return all(any(_are_numbers(line, separator)) for line in following)


def _unnamed_layout(lines: list[str], start: int, separator: str) -> _Layout:
    size = len(_cells(lines[start], separator))
    above = _are_numbers(lines[start - 1], separator) if start else []
    if len(above) == size and above[0]:
        start -= 1  # a row with a typing error, which must not pass for a title
    elif size > 3 or len(above) == size == 3:
        raise UpwriteError(f"the table has {size} columns. Give it a header that names x and y.")
    return _Layout(start, separator, size, list(range(size)))


def _are_numbers(line: str, separator: str) -> list[bool]:
    return [bool(NUMBER.fullmatch(cell.strip())) for cell in _cells(line, separator)]
