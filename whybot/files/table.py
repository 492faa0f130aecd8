"""A file of any format as columns of text under the names that were expected, some rows at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa

from whybot.console import console
from whybot.errors import WhybotError
from whybot.files.formats import delimited, json_lines, parquet, workbook
from whybot.files.formats.source import Cells, Source, loosely
from whybot.files.stray_rows import DoubtfulRowError, without_strays
from whybot.files.text import not_text

MOST_LISTED = 10
_FORMATS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), workbook.read),
    **dict.fromkeys((".parquet", ".pq"), parquet.read),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), json_lines.read),
}


@dataclass(frozen=True)
class Chunk:
    table: "Table"
    lines: Sequence[int]
    columns: dict[str, Cells]
    share: float
    """How much of the file has been read."""

    def error(self, row: int, column: str | None, problem: object) -> WhybotError:
        where = f"{self.table.source.unit} {self.lines[row]}{f', column {column}' if column else ''}"
        return WhybotError(f"{self.table.path}, {where}: {problem}")


@dataclass(frozen=True)
class Table:
    path: Path
    source: Source
    places: dict[str, int]
    _reported: set[str] = field(default_factory=set)

    def __contains__(self, name: str) -> bool:
        return name in self.places

    def chunks(self) -> Iterator[Chunk]:
        """The rows that are cases: from the first, each time that it is called."""
        is_empty, strays, counts = True, defaultdict[str, list[int]](list), Counter[str]()

        def left_out(line: int, what: str) -> None:
            counts[what] += 1
            strays[what] += [line] if counts[what] <= MOST_LISTED else []

        try:
            for lines, columns, share in without_strays(self.source, left_out):
                is_empty = False
                yield Chunk(self, lines, {name: columns[place] for name, place in self.places.items()}, share)
        except UnicodeDecodeError:
            raise not_text(self.path) from None
        except DoubtfulRowError as error:
            raise WhybotError(f"{self.path}, {self.source.unit} {error.line}: {error}") from None
        for what in (one for one in strays if one not in self._reported):
            self._reported.add(what)
            more = f" and {counts[what] - MOST_LISTED:,} more" if counts[what] > MOST_LISTED else ""
            where = f"{self.source.unit}{'s' if counts[what] > 1 else ''} {', '.join(map(str, strays[what]))}{more}"
            console.print(f"{self.path}, {where}: left out, as {what}.")
        if is_empty:
            raise WhybotError(f"{self.path}: there are no rows below the header")

    def sample(self, most: int, show: Callable[[float], None]) -> tuple[Chunk, int]:
        """All the rows, or `most` of them drawn at random and always the same; and how many there were."""
        random, count = np.random.default_rng(0), 0
        kept: list[tuple[pa.Table, pa.Table]] = []

        def drawn() -> tuple[pa.Table, pa.Table]:
            marks, cells = map(pa.concat_tables, zip(*kept, strict=True))
            if len(marks) <= most:
                return marks, cells
            rows = np.sort(np.argpartition(marks["lot"].to_numpy(), most)[:most])
            return marks.take(rows), cells.take(rows)

        for chunk in self.chunks():
            show(chunk.share)
            count += len(chunk.lines)
            kept.append(
                (pa.table({"line": chunk.lines, "lot": random.random(len(chunk.lines))}), pa.table(chunk.columns))
            )
            if sum(len(marks) for marks, _ in kept) > 2 * most:
                kept = [drawn()]
        marks, cells = drawn()
        return Chunk(
            self, marks["line"].to_pylist(), {name: cells[name].combine_chunks() for name in self.places}, 1
        ), count

    def error(self, row: int, problem: object) -> WhybotError:
        """For a row that is counted from the first of the file."""
        for chunk in self.chunks():
            if row < len(chunk.lines):
                return chunk.error(row, None, problem)
            row -= len(chunk.lines)
        return WhybotError(f"{self.path}: {problem}")


def read_table(path: Path, expected: Collection[str]) -> Table:
    """Headers that differ from an expected name only in case or spacing are given that name."""
    if path.exists() and not path.is_file():
        raise WhybotError(f"{path}: expected a file, and not a folder or a pipe")
    if path.suffix.lower() in (".joblib", ".pkl", ".pickle", ".skops", ".onnx"):
        raise WhybotError(f"{path}: expected a table, and this is a model")
    if not path.stat().st_size:
        raise WhybotError(f"{path}: the file is empty")
    expected, wanted = set(expected), {loosely(name): name for name in expected}
    try:
        source = _FORMATS.get(path.suffix.lower(), delimited.read)(path, wanted)
    except UnicodeDecodeError:
        raise not_text(path) from None
    # pandas names a column with no header, and a model may have been trained with that name.
    header = [name or (f"Unnamed: {i}" if f"Unnamed: {i}" in expected else "") for i, name in enumerate(source.header)]
    names = [name if name in expected else wanted.get(loosely(name), name.strip()) for name in header]
    if not any(names):
        raise WhybotError(f"{path}: the file is empty")
    if twice := next((name for name, count in Counter(names).items() if name and count > 1), None):
        raise WhybotError(f"{path}: more than one column is named {twice!r}")
    return Table(path, source, {name: place for place, name in enumerate(names) if name})
