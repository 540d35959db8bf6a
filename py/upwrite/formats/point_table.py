"""Tables of points: x, y and an optional weight on each row, as people and spreadsheets save them."""

import csv
import re

import numpy as np

from ..ink.points import check_count
from ..model import Floats, UpwriteError

SEPARATORS = (";", "\t", ",", " ")  # a comma comes after those that leave it free to be a decimal mark
WEIGHT_NAMES = ("weight", "weights", "w")
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)


def read_points(text: str) -> tuple[Floats, Floats | None]:
    """The points (n, 2), and their weights if the table has them."""
    lines = [
        (number, line)
        for number, line in enumerate(text.replace("−", "-").replace("\xa0", " ").splitlines(), 1)
        if line.strip(' \t,;"') and not line.lstrip().startswith("#")
    ]
    start, separator, columns = _layout([line for _, line in lines[:100]])
    lines = lines[start:]
    check_count(len(lines))
    size = len(_cells(lines[0][1], separator)) if lines else 0
    values = []
    for number, line in lines:
        cells = _cells(line, separator)
        try:
            if len(cells) <= max(columns) or (not start and len(cells) != size):
                raise UpwriteError(f"line {number} has {len(cells)} values, unlike the lines around it.")
            values.append([float(cells[column].replace(",", ".")) for column in columns])
        except ValueError:
            raise UpwriteError(f"line {number} is not all numbers: {line[:60]!r}. Correct or remove it.") from None
    table = np.array(values).reshape(-1, len(columns))
    if not (finite := np.isfinite(table).all(1)).all():
        raise UpwriteError(f"line {lines[finite.argmin()][0]} holds NaN or infinity. Correct or remove it.")
    return table[:, :2], table[:, 2] if len(columns) > 2 else None


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.replace('"', "").split()
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True)) if '"' in line else line.split(separator)
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _layout(lines: list[str]) -> tuple[int, str, list[int]]:
    """The first line of data, the separator, and the columns of x, y and any weight."""
    for index, line in enumerate(lines):
        for separator in SEPARATORS:
            cells = [cell.strip().lower() for cell in _cells(line, separator)]
            names = [re.sub(r"\s*[(\[].*", "", cell) for cell in cells]  # "X (mm)" names x
            if "x" in names and "y" in names:
                return index + 1, separator, [names.index(name) for name in ("x", "y", *WEIGHT_NAMES) if name in names][:3]
            if len(cells) > 1 and all(NUMBER.fullmatch(cell) for cell in cells):
                if len(cells) > 3:
                    raise UpwriteError(f"the table has {len(cells)} columns. Add a header that names x and y.")
                return index, separator, list(range(len(cells)))
    raise UpwriteError("no picture or points found. A table of points has two numbers, x and y, on each line.")
