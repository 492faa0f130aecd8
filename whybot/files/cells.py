"""Columns of categories, and of ids and other text."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ciu_core import InputError, Value
from ciu_core.values import find_name, name_of
from whybot.files.formats.source import Cells
from whybot.files.gaps import GAPS
from whybot.files.table import Chunk, Table

_ROUNDED = r"^\d([.,]\d+)?[eE]\+\d+$"
_GAPS = pa.array(sorted(GAPS))


def trimmed(cells: Cells) -> "pa.StringArray":
    """With null for a gap."""
    text = pc.utf8_trim_whitespace(cells)
    return pc.if_else(pc.is_in(pc.utf8_lower(text), _GAPS), None, text)


def categories(
    chunk: Chunk, name: str, levels: Sequence[Value], check: Callable[[Value], Value] = lambda value: value
) -> list[Value]:
    """Cells as the levels that the model knows, in their type. A level may be spelled like a gap, as "NA" is."""
    known = {name_of(level): level for level in reversed(levels)}
    names, coded = list(known), chunk.columns[name].dictionary_encode()
    distinct = coded.dictionary.to_pylist()
    are_flags = set(levels) <= {0, 1} and {cell.strip().casefold() for cell in distinct} - GAPS <= {"true", "false"}

    def read(cell: str) -> Value:
        if cell in known:
            return known[cell]
        text = cell.strip()
        for spelling in (text, *([text.lstrip("0") or "0"] if re.fullmatch(r"\d+", text) else [])):
            if (position := find_name(spelling, names)) is not None:
                return known[names[position]]
        # pandas reads "None" as a gap, so that is what it was to a model that has never met it.
        if text.casefold() in GAPS or (levels and text == "None"):
            return None
        return text.casefold() == "true" if are_flags else text

    values = np.empty(len(distinct), object)
    for code, cell in enumerate(distinct):
        try:
            values[code] = check(read(cell))
        except InputError as error:
            row = pc.index(coded.indices, code).as_py()
            raise chunk.error(row, name, str(error).removeprefix(f"{name}: ")) from None
    return list(values[coded.indices.to_numpy()].tolist())


class Texts:
    def __init__(self, table: Table) -> None:
        self._is_all_floats = cache(lambda name: all(_are_floats(trimmed(one.columns[name])) for one in table.chunks()))

    def read(self, chunk: Chunk, name: str) -> list[str | None]:
        found = trimmed(chunk.columns[name])
        if name.endswith("_id") and (row := pc.index(pc.match_substring_regex(found, _ROUNDED), True).as_py()) >= 0:
            problem = "is a long id that was rounded, so that others may share it; save the column as text"
            raise chunk.error(row, name, f"{found[row].as_py()!r} {problem}")
        # pandas writes the whole numbers of a column that has a gap as 7.0, and that is still subject 7.
        if found.null_count < len(found) and _are_floats(found) and self._is_all_floats(name):
            found = pc.utf8_slice_codeunits(found, 0, -2)
        return list(found.to_pylist())


def _are_floats(texts: "pa.StringArray") -> bool:
    return not pc.ends_with(texts, ".0").false_count and not pc.match_substring_regex(texts, r"^-?\d+\.0$").false_count
