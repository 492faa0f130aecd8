"""From a table's text to values. A cell with two readings, which its file does not settle, is an error."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime

from dateutil import parser

from ciu_core import Value
from ciu_core.features import find_name, name_of
from whybot.files.table import Table

# "None" is left out: it is a usual name for a category.
GAPS = {"", "na", "n/a", "#n/a", "nan", "null", "<na>"}
NUMBER_GAPS = GAPS | {"none", "-", "–", "?"}

_DECORATION = str.maketrans({"−": "-", **dict.fromkeys("$£€¥₹ '’\u00a0\u202f")})
_STYLES = {
    ".": re.compile(r"[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?([eE][+-]?\d{1,2})?", re.ASCII),
    ",": re.compile(r"[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?([eE][+-]?\d{1,2})?", re.ASCII),
}


def _marks(cell: str) -> set[str]:
    """The decimal marks under which the cell is a number."""
    bare = cell.translate(_DECORATION)
    return {mark for mark, style in _STYLES.items() if style.fullmatch(bare)}


def holds_numbers(cells: Sequence[str]) -> bool:
    """Whether nearly all that is written is numbers, so that the rest is mistakes and not categories."""
    written = [cell for cell in cells[:5000] if cell.strip().casefold() not in NUMBER_GAPS]
    return sum(bool(_marks(cell.removesuffix("%"))) for cell in written) >= 0.9 * len(written)


def numbers(table: Table, names: Collection[str]) -> dict[str, list[Value]]:
    """These columns as numbers. One file has one decimal mark, so a cell such as 0,5 settles what 1,250 is."""
    fits = {
        name: {cell: _marks(cell) for cell in set(table.columns[name]) if cell.strip().casefold() not in NUMBER_GAPS}
        for name in names
    }
    shown = {mark for column in fits.values() for marks in column.values() if len(marks) == 1 for mark in marks}
    file_mark = next(iter(shown)) if len(shown) == 1 else None if shown or table.delimiter == ";" else "."
    columns = {}
    for name, column in fits.items():
        own = {mark for marks in column.values() if len(marks) == 1 for mark in marks}
        mark = next(iter(own)) if len(own) == 1 else file_mark
        values: dict[str, Value] = {}
        for row, cell in enumerate(table.columns[name]):
            if cell in column and cell not in values:
                readings = {_number(cell, one) for one in ({mark} & column[cell] or column[cell]) if one}
                if not readings:
                    raise table.error(row, name, f"expected a number, got {cell!r}")
                if len(readings) > 1:
                    raise table.error(row, name, f"{cell!r} may be thousands or decimals; write it without grouping")
                values[cell] = readings.pop()
        columns[name] = [values.get(cell) for cell in table.columns[name]]
    return columns


def _number(cell: str, mark: str) -> int | float:
    bare = cell.translate(_DECORATION).replace("," if mark == "." else ".", "").replace(",", ".")
    return int(bare) if bare.lstrip("+-").isdigit() and len(bare) < 19 else float(bare)


def categories(cells: Sequence[str], levels: Sequence[Value]) -> list[Value]:
    """Cells as the levels that the model knows, in their type. A level may be spelled like a gap, as "NA" is."""
    names = [name_of(level) for level in levels]
    written = {cell.strip().casefold() for cell in cells} - GAPS

    def read(cell: str) -> Value:
        if (position := find_name(cell, names)) is not None:
            return levels[position]
        text = cell.strip()
        if re.fullmatch(r"\d+", text) and (position := find_name(int(text), names)) is not None:
            return levels[position]
        # pandas reads "None" as a gap, so that is what it was to a model that has never met it.
        if text.casefold() in GAPS or (levels and text == "None"):
            return None
        return text.casefold() == "true" if not levels and written <= {"true", "false"} else text

    values = {cell: read(cell) for cell in set(cells)}
    return [values[cell] for cell in cells]


def texts(cells: Sequence[str]) -> list[str | None]:
    found = [None if cell.strip().casefold() in GAPS else cell.strip() for cell in cells]
    # pandas writes the whole numbers of a column that has a gap as 7.0, and that is still subject 7.
    if all(text is None or re.fullmatch(r"\d+\.0", text) for text in found):
        return [text and text.removesuffix(".0") for text in found]
    return found


def moments(table: Table, name: str) -> list[datetime | None]:
    """A column of dates, with or without times. A date such as 25/12/2026 settles what 01/02/2026 is."""
    cells = texts(table.columns[name])
    readings = {cell: _dates(cell) for cell in set(cells) if cell}
    orders = {order for found in readings.values() if len(found) == 1 for order in found}
    result: list[datetime | None] = []
    for row, cell in enumerate(cells):
        found = readings[cell] if cell else {}
        possible = {moment for order, moment in found.items() if len(orders) != 1 or order in orders}
        if cell and len(possible) != 1:
            problem = "may be day first or month first" if possible else "is not a date"
            raise table.error(row, name, f"{cell!r} {problem}; write dates as 2026-05-12")
        result.append(possible.pop() if possible else None)
    return result


def _dates(cell: str) -> dict[bool, datetime]:
    """What the cell means if the day comes first (True), and if the month does (False)."""
    if numeric := re.match(r"(\d{1,2})[./-](\d{1,2})[./-]\d{2}", cell):
        orders = [order for order, month in ((True, numeric[2]), (False, numeric[1])) if int(month) <= 12]
    else:
        orders = [True, False]
    try:
        # With two different defaults, a part that is missing shows up as two different dates.
        parsed = {
            order: {
                parser.parse(cell, default=datetime(n, n % 12 + 1, n % 28 + 1), dayfirst=bool(numeric) and order)
                for n in (2000, 2004)
            }
            for order in orders
        }
    except (ValueError, OverflowError):
        return {}
    return {order: found.pop() for order, found in parsed.items() if len(found) == 1}
