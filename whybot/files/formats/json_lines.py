"""JSON Lines: an object on each line, with the features as keys or, as in the API, under `inputs`."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TextIO

from pydantic_core import from_json

from whybot.errors import WhybotError
from whybot.files.formats.source import REPORTED_SCORE, Piece, Source, as_cell, in_columns, loosely
from whybot.files.text import open_text

MOST_KEYS = 20_000


def read(path: Path, wanted: Collection[str]) -> Source:
    # A key may be left out where there is a gap, so any line may bring a new one.
    names: dict[str, Any] = {}
    with open_text(path) as file:
        for line, row in _objects(path, file):
            names |= row
            if len(names) > MOST_KEYS:
                raise WhybotError(f"{path}, line {line}: expected the same keys on each line, and met {len(names):,}")
    header, size = list(names), path.stat().st_size
    checked = [name for name in header if loosely(name) in wanted]

    def cells(line: int, row: dict[str, Any]) -> list[str]:
        if nested := next((name for name in checked if isinstance(row.get(name), list | dict)), None):
            raise WhybotError(f"{path}, line {line}, column {nested}: expected one value, and not a list or an object")
        return list(map(as_cell, map(row.get, header)))

    def pieces() -> Iterator[Piece]:
        with open_text(path) as file:
            rows = ((line, cells(line, row)) for line, row in _objects(path, file))
            yield from in_columns(path, "line", rows, len(header), lambda _: file.buffer.tell() / size)

    return Source(header, pieces)


def _objects(path: Path, file: TextIO) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, text in enumerate(file, 1):
        try:
            row = {} if text.isspace() else from_json(text)
        except ValueError as error:
            problem = str(error).replace("line 1 column", "character")
            raise WhybotError(f"{path}, line {line}: expected one JSON object on each line: {problem}") from None
        if not isinstance(row, dict):
            raise WhybotError(f"{path}, line {line}: expected one JSON object on each line, and not a list or a value")
        if isinstance(row.get("score"), dict):
            row |= {f"score_{name}": value for name, value in row.pop("score").items()}
        if isinstance(row.get("inputs"), dict):
            if "score" in row and "score" in row["inputs"]:
                row[REPORTED_SCORE] = row["score"]
            row |= row.pop("inputs")
        if row:
            yield line, row
