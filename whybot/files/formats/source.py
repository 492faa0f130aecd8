"""What every format gives, and what those that are grids of cells share."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from whybot.errors import WhybotError

ROWS_ABOVE_HEADER = 20
REPORTED_SCORE = "reported_score"
"""The other name of the column `score`, for where that could be something else."""
# As text, this number could be taken for thousands. One more zero says that it is not.
THREE_DECIMALS = r"^(-?[1-9]\d{0,2}\.\d{3})$"

Cells: TypeAlias = "pa.StringArray"
"""A column's text. An empty cell is "", and never null."""
Row = tuple[int, list[str]]
"""The cells of a row that is not empty, after the number by which its file's editor shows it."""
Piece = tuple[Sequence[int], Sequence[Cells], float]
"""Some rows: their numbers, their columns, and the share of the file that has now been read."""


@dataclass(frozen=True)
class Source:
    header: list[str]
    pieces: Callable[[], Iterator[Piece]]
    unit: str = "line"
    usual_mark: str | None = "."
    """The decimal mark, unless a cell shows another."""


def rows_at_once(width: int) -> int:
    return min(max(300_000 // width, 100), 20_000)


def loosely(name: str) -> str:
    return re.sub(r"[\s_.-]+", "", name).casefold()


def as_cell(value: Any) -> str:
    """A value of a format that has types, as the text that means just that."""
    if isinstance(value, float):
        # Beyond 15 digits a float has lost some, and is not to pass for an id.
        return (
            str(int(value))
            if value.is_integer() and abs(value) < 1e16
            else re.sub(THREE_DECIMALS, r"\g<1>0", repr(value))
        )
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)


def best_header(rows: Iterable[Row], wanted: Collection[str]) -> tuple[tuple[int, int], int, list[str]]:
    """Of the first rows, the one with most of the wanted names, and then with most cells: its fit, place and cells."""
    candidates = [
        ((sum(loosely(cell) in wanted for cell in cells), sum(bool(cell.strip()) for cell in cells)), place, cells)
        for place, (_, cells) in enumerate(islice(rows, ROWS_ABOVE_HEADER))
    ]
    return max(candidates, key=lambda candidate: candidate[0], default=((0, 0), 0, []))


def in_columns(
    path: Path, unit: str, rows: Iterator[Row], width: int, share: Callable[[int], float]
) -> Iterator[Piece]:
    while some := list(islice(rows, rows_at_once(width))):
        numbers, grid = zip(*some, strict=True)
        if set(map(len, grid)) != {width}:
            for number, cells in some:
                if len(cells) < width or any(cell.strip() for cell in cells[width:]):
                    problem = f"expected {width} cells, as in the header, and got {len(cells)}"
                    raise WhybotError(f"{path}, {unit} {number}: {problem}")
                del cells[width:]
        flat = pa.array(grid, pa.list_(pa.string())).values
        yield numbers, [flat.take(np.arange(place, len(flat), width)) for place in range(width)], share(numbers[-1])


def without_empty_end(header: list[str]) -> list[str]:
    return header[: max((place + 1 for place, name in enumerate(header) if name.strip()), default=0)]
