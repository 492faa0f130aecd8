"""Columns of numbers. The rest of the file settles which decimal mark a cell has."""

from collections.abc import Collection
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from whybot.files.formats.source import Cells
from whybot.files.habits import Habit
from whybot.files.numerals import converted, fits, plainly, shown, undecorated
from whybot.files.table import Chunk, Table

_EITHER = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


def holds_numbers(cells: Cells) -> bool:
    """Whether nearly all that is written is numbers, so that the rest is mistakes and not categories."""
    written = pc.utf8_rtrim(undecorated(pc.filter(cells, pc.not_equal(cells, ""))[:5000]).drop_null(), "%")
    return bool(pc.or_(*fits(written)).true_count >= 0.9 * len(written))


def are_whole(cells: Cells, numbers: "pa.DoubleArray") -> bool:
    """Whether they were written as integers, so that pandas would have read them as such."""
    has_fraction = pc.not_equal(numbers, pc.floor(numbers)).true_count
    return not has_fraction and not pc.match_substring_regex(cells, r"[.,]0{1,2}$|[eE]|\d{16}").true_count


class Numbers:
    def __init__(self, table: Table, names: Collection[str]) -> None:
        self._habit = Habit(table, names, lambda cells: shown(*fits(undecorated(cells))), table.source.usual_mark)

    def read(self, chunk: Chunk, name: str) -> "pa.DoubleArray":
        cells = chunk.columns[name]
        with suppress(pa.ArrowInvalid):
            bare, numbers = plainly(cells)
            points = pc.match_substring(bare, ".").true_count
            doubts = self._doubts(chunk, name, bare) if points else 0
            if (
                not pc.is_finite(numbers).false_count
                and self._habit.settle(name, {"."} if points > doubts else set()) != ","
            ):
                return numbers
        bare = undecorated(cells)
        point, comma = fits(bare)
        self._require(chunk, name, pc.or_(point, comma))
        self._doubts(chunk, name, bare)
        has_comma = comma if self._habit.settle(name, shown(point, comma)) == "," else pc.invert(point)
        numbers = converted(bare, has_comma)
        self._require(chunk, name, pc.is_finite(numbers))
        return numbers

    def _doubts(self, chunk: Chunk, name: str, bare: "pa.StringArray") -> int:
        either = pc.match_substring_regex(bare, _EITHER)
        if either.true_count:
            row = pc.index(either, True).as_py()
            self._habit.doubt(chunk, row, name, "may be thousands or decimals; write it without grouping")
        return int(either.true_count)

    @staticmethod
    def _require(chunk: Chunk, name: str, is_number: "pa.BooleanArray") -> None:
        if (row := pc.index(is_number, False).as_py()) >= 0:
            raise chunk.error(row, name, f"expected a number, got {chunk.columns[name][row].as_py()[:60]!r}")
