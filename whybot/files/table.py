"""CSV and TSV files, as cells of text under the names that were expected."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from whybot.errors import WhybotError
from whybot.files.text import read_text

DELIMITERS = ",;\t|"
LINES_ABOVE_HEADER = 20


@dataclass(frozen=True)
class Table:
    path: Path
    delimiter: str
    columns: dict[str, Sequence[str]]
    lines: list[int]
    """The line on which each row starts."""

    def error(self, row: int, column: str | None, problem: object) -> WhybotError:
        return WhybotError(f"{self.path}, line {self.lines[row]}{f', column {column}' if column else ''}: {problem}")


def _loosely(name: str) -> str:
    return re.sub(r"[\s_.-]+", "", name).casefold()


def read_table(path: Path, expected: Collection[str]) -> Table:
    """Headers that differ from an expected name only in case or spacing are given that name."""
    text = read_text(path)
    wanted = {_loosely(name): name for name in expected}
    try:
        delimiter, skipped = _find_header(text, wanted)
        (_, header), *rows = islice(_rows(text, delimiter, strict=True), skipped, None)
    except ValueError:
        raise WhybotError(f"{path}: the file is empty") from None
    except csv.Error as error:
        raise WhybotError(f"{path}: {error}; check the quotation marks") from None
    # pandas names a column with no header, and a model may have been trained with that name.
    header = [name or (f"Unnamed: {i}" if f"Unnamed: {i}" in expected else "") for i, name in enumerate(header)]
    names = [name if name in expected else wanted.get(_loosely(name), name) for name in map(str.strip, header)]
    if twice := next((name for i, name in enumerate(names) if name and name in names[:i]), None):
        raise WhybotError(f"{path}: more than one column is named {twice!r}")
    width = max(i + 1 for i, name in enumerate(names) if name)
    for line, cells in rows:
        if len(cells) < width or any(cell.strip() for cell in cells[width:]):
            raise WhybotError(f"{path}, line {line}: expected {width} cells, as in the header, and got {len(cells)}")
    if not rows:
        raise WhybotError(f"{path}: there are no rows below the header")
    columns = zip(names, zip(*(cells for _, cells in rows), strict=False), strict=False)
    return Table(path, delimiter, {name: cells for name, cells in columns if name}, [line for line, _ in rows])


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it starts."""
    reader: Any = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise csv.Error(f"line {line}: {error}") from None


def _find_header(text: str, wanted: Collection[str]) -> tuple[str, int]:
    """The delimiter, and the number of rows above the one that holds most of the names."""
    head = text[:1_000_000]
    candidates = [
        ((sum(_loosely(cell) in wanted for cell in cells), sum(bool(cell.strip()) for cell in cells)), delimiter, place)
        for delimiter in DELIMITERS
        for place, (_, cells) in enumerate(islice(_rows(head, delimiter), LINES_ABOVE_HEADER))
    ]
    _, delimiter, place = max(candidates, key=lambda candidate: candidate[0])
    return delimiter, place
