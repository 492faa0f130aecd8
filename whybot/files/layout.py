"""What a table's ordinary rows are like, going by its first ones, and the words that mark other rows."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ciu_core.values import Floats
from whybot.files import numerals
from whybot.files.formats.source import Cells, loosely
from whybot.files.gaps import NUMBER_GAPS

MOST_SUMMED, MOST_STUDIED, MOST_STUDIED_CELLS = 40, 1000, 50_000

_SUMS = "totals?|totale|totaal|totaux|sums?|summe|suma|somme|gesamt|insgesamt|\u03a3|∑"
_CERTAIN = "(grand|sub|running)[ _-]?totals?|gesamtsumme|gesamtergebnis|zwischensumme|sous-total"
_OTHERS = "averages?|avg|mean|median|mittelwert|moyenne"
_ALONE = "all|overall|count|min|max|minimum|maximum|summary|std|sd|std?\\.? ?dev|standard deviation|variance"
_AMONG_WORDS = rf"([^\n]*[ _:(-])?({_CERTAIN}|{_SUMS}|{_OTHERS})([ :(.][^\n]*)?"
_LABEL = rf"(?im)^[[:punct:] \t]*({_ALONE}|{_AMONG_WORDS})[[:punct:] \t]*$"
SUM_LABEL, CERTAIN_LABEL = (re.compile(rf"\W*({words})\W*", re.I) for words in (_SUMS, _CERTAIN))
NOTE = re.compile(
    r"[*†‡¹²³©]|# |[(\[]\w+[)\]] |\(?\d+ (rows?|records?)\b|(foot)?notes?\b|sources?\b|n\.?b\b|end of\b|page \d"
    r"|(generated|exported|printed|prepared|created|updated|last updated) (on|at|by|from|\d)|(\S+ ){4}",
    re.I,
)
_UNIT = (
    r"[$£€¥₹%°#]|[$£€'’]'?000s?|1?,?000s|usd|eur|gbp|dollars?|euros?|pounds?|thousands?|millions?|percent(age)?|pct|ratio"
    r"|years?|yrs?|months?|weeks?|days?|hours?|hrs?|min(ute)?s?|sec(ond)?s?|[kcm]?m[23²³]?|[km]?g|m?[ls]|h|k?wh?|lbs?|ft"
    r"|inch(es)?|miles?|mph|mmhg|bpm|°[cf]|points?|pts|marks?|count|units?|number|num(eric)?|int(eger)?|float|decimal"
    r"|text|string|str|categor(y|ical)|nominal|ordinal|bool(ean)?|binary|flag|code|label|name|id|identifier|date(time)?"
    r"|y(es)? ?/ ?no?|true ?/ ?false|0 ?/ ?1|[ymd]{2,4}([./-][ymd]{2,4}){1,2}|-{2,}|={2,}"
)
UNIT = re.compile(rf"(?P<bracketed>\(.*[^\d.,].*\)|\[.+\])|(in )?[$£€]?({_UNIT})(( ?/ ?| per | )({_UNIT}))?[.:]?", re.I)
UNITS_LABEL = re.compile(r"(units?|scale)( of measure)?:?", re.I)


def is_written(cell: str) -> bool:
    return cell.casefold() not in NUMBER_GAPS


def labels_in(columns: Sequence[Cells]) -> dict[int, NDArray[np.bool_]]:
    """For each column that has a word such as Total, its rows. Most have none, which one search of them all shows."""
    wholes = pa.concat_arrays([pc.binary_join(pa.ListArray.from_arrays([0, len(one)], one), "\n") for one in columns])
    places = pc.indices_nonzero(pc.match_substring_regex(wholes, _LABEL)).to_pylist()
    return {place: pc.match_substring_regex(columns[place], _LABEL).to_numpy(zero_copy_only=False) for place in places}


def are_filled(cells: Cells) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(cells).to_numpy() > 0)


class Layout:
    def __init__(self, names: Sequence[str], columns: Sequence[Cells], usual_mark: str | None) -> None:
        size = min(MOST_STUDIED, max(MOST_STUDIED_CELLS // len(columns), 20))
        columns = [pc.utf8_trim_whitespace(one[:size]) for one in columns]
        filled, labelled = np.array(list(map(are_filled, columns))), labels_in(columns)
        plain = np.all(
            [2 * filled.sum(axis=0) >= filled.sum(axis=0).max(), *(~one for one in labelled.values())], axis=0
        )
        plain |= not plain.any()
        self._seen = [Counter(filter(is_written, one.to_pylist())) for one in columns]
        self.usual: list[int] = np.flatnonzero(filled[:, plain].mean(axis=1) > 0.6).tolist()
        """The columns that are filled as a rule."""
        self.ids = {place for place, name in enumerate(names) if re.fullmatch(r"(.*[ _])?id|", name, re.I)}
        # The first row may hold units.
        studied = pa.array(np.append(not plain[1:].any(), plain[1:]))
        marks = {place: _mark(one.filter(studied), usual_mark or ".") for place, one in enumerate(columns)}
        self._marks = {place: mark for place, mark in marks.items() if mark}
        self.decision_ids = {place for place in self.ids if loosely(names[place]) in ("", "id", "decisionid")}
        self.amounts = [place for place in self._marks if place not in self.ids]
        self.keys = [place for place in self.usual if place not in self.amounts]
        """The ids and the text that ordinary rows have."""
        is_whole = filled[self.keys].all(axis=0) & (2 * filled[self.usual].sum(axis=0) > len(self.usual))
        self._labels = Counter(
            (place, cell)
            for place, rows in labelled.items()
            for cell in columns[place].filter(is_whole & rows).to_pylist()
        )

    def is_a_value(self, place: int, cells: Sequence[str]) -> bool:
        """Whether a row's word such as Total is also that of another row, which lacks nothing."""
        is_whole = all(cells[key] for key in self.keys) and 2 * sum(bool(cells[one]) for one in self.usual) > len(
            self.usual
        )
        return self._labels[place, cells[place]] > is_whole and place not in self.amounts

    def lacking_keys(self, cells: Sequence[str], but: Sequence[int]) -> list[int]:
        """A totals row leaves a column of text empty, or counts it."""
        return [
            place
            for place in self.keys
            if place not in but
            and (not is_written(cells[place]) or (cells[place].isdigit() and self.is_strange(place, cells[place])))
        ]

    def numbers(self, columns: Sequence[Cells]) -> Floats:
        found = [numerals.roughly(columns[place], self._marks[place]) for place in self.amounts[:MOST_SUMMED]]
        return np.array(found).reshape(len(found), len(columns[0])).T

    def recurs(self, place: int, cell: str) -> bool:
        return self._seen[place][cell] > 1

    def is_strange(self, place: int, cell: str) -> bool:
        """Whether it is unlike the rest of its column."""
        if place in self._marks:
            return bool(np.isnan(numerals.roughly(pa.array([cell]), self._marks[place])[0]))
        others = [one for one in self._seen[place] if one != cell]
        if self.recurs(place, cell) or len(others) < 2:
            return False
        has_few_levels = self._seen[place].total() >= 4 * len(others)
        return has_few_levels or sum(_has_digit(one) != _has_digit(cell) for one in others) > 0.9 * len(others)


def _mark(cells: Cells, usual: str) -> str | None:
    """The decimal mark of a column that mostly holds numbers."""
    with suppress(pa.ArrowInvalid):
        return "." if numerals.plainly(cells)[1].null_count < len(cells) else None
    point, comma = numerals.fits(pc.utf8_rtrim(numerals.undecorated(cells).drop_null(), "%"))
    if pc.or_(point, comma).true_count <= 0.6 * len(point):
        return None
    return marks.pop() if len(marks := numerals.shown(point, comma)) == 1 else usual


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))
