"""Rows of a table that are not cases: totals, units, notes, and the header once more."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ciu_core.values import Floats
from whybot.files import sums
from whybot.files.formats.source import Cells, Piece, Source, loosely
from whybot.files.layout import (
    CERTAIN_LABEL,
    NOTE,
    SUM_LABEL,
    UNIT,
    UNITS_LABEL,
    Layout,
    are_filled,
    is_written,
    labels_in,
)

# So many rows at each end are looked at, whatever they hold.
HEAD, FOOT = 3, 8
# A sign that has marked this many real rows is ordinary in this table.
MOST_FALSE_ALARMS, MOST_SUBTOTALS = 50, 30
_TOTALS = "totals or averages"
# How many digits of a row agree with a sum or a mean: see `sums.Fit`.
LIKELY, VERY_LIKELY, CERTAIN = 2, 4, 6
_SPARSE = -1


@dataclass(frozen=True)
class _Verdict:
    what: str
    action: Literal["leave out", "refuse", "refuse if last"]


_ARE_TOTALS, _SEEM_TOTALS = _Verdict(_TOTALS, "leave out"), _Verdict(_TOTALS, "refuse")
_TOTALS_IF_LAST = _Verdict(_TOTALS, "refuse if last")


class DoubtfulRowError(Exception):
    def __init__(self, line: int, what: str, way_out: str) -> None:
        super().__init__(f"this looks like {what}, and not a case; remove it, or if it is a case, {way_out}")
        self.line = line


def without_strays(source: Source, left_out: Callable[[int, str], None]) -> Iterator[Piece]:
    """`left_out` is told the number of each row that is, and what it holds."""
    sieve = None
    for held, following in _looking_ahead(source.pieces()):
        if sieve is None:
            first = [pa.concat_arrays(parts) for parts in zip(*(columns for _, columns, _ in held), strict=True)]
            sieve = _Sieve(source.header, Layout(source.header, first, source.usual_mark), left_out)
        lines, columns, share = held[0]
        if not (kept := sieve.cases(lines, columns, following)).all():
            lines, columns = np.array(lines)[kept].tolist(), [one.filter(kept) for one in columns]
        if not following:
            sieve.finish()
        if lines:
            yield lines, columns, share


def _looking_ahead(pieces: Iterable[Piece]) -> Iterator[tuple[Sequence[Piece], int]]:
    """Each piece with those that hold the next `FOOT` rows, and how many rows they have."""
    held: deque[Piece] = deque()

    def release(fewest: int) -> Iterator[tuple[Sequence[Piece], int]]:
        while held and (following := sum(len(one[0]) for one in held) - len(held[0][0])) >= fewest:
            yield held, following
            held.popleft()

    for piece in pieces:
        held.append(piece)
        yield from release(FOOT)
    yield from release(0)


class _Sieve:
    def __init__(self, header: Sequence[str], layout: Layout, left_out: Callable[[int, str], None]) -> None:
        self._layout, self._left_out = layout, left_out
        self._header = {place: name for place, name in enumerate(header) if name.strip()}
        self._count = 0
        self._sums = sums.moments(layout.numbers([pa.array([], pa.string())] * len(header)))
        self._subtotals: deque[Floats] = deque(maxlen=MOST_SUBTOTALS)
        """The sums as they stood at each of the last totals."""
        self._first: list[tuple[int, Floats, bool]] = []
        self._doubts: list[tuple[int, str, Floats]] = []
        self._false_alarms: Counter[int] = Counter()
        self._follows_total = False

    def cases(self, lines: Sequence[int], columns: Sequence[Cells], following: int) -> NDArray[np.bool_]:
        size, numbers = len(lines), self._layout.numbers(columns)
        signs, kept, done = self._signs(columns), np.ones(size, bool), 0
        always = self._may_be_header(columns)
        always[: max(2 * HEAD - self._count, 0)] = always[max(size + following - FOOT, 0) :] = True
        for row in np.flatnonzero(np.any([always, *signs.values()], axis=0)).tolist():
            own = [sign for sign, rows in signs.items() if rows[row]]
            if not always[row] and all(self._false_alarms[sign] >= MOST_FALSE_ALARMS for sign in own):
                continue
            self._accept(numbers[done:row])
            cells, labels = [one[row].as_py().strip() for one in columns], [sign for sign in own if sign != _SPARSE]
            verdict, done = self._judge(cells, numbers[row], labels, size + following - row <= FOOT), row + 1
            if verdict is None:
                self._false_alarms.update(own)
                self._first += [(lines[row], numbers[row].copy(), bool(labels))] if self._count < HEAD else []
                self._accept(numbers[row:done])
            elif verdict.action == "refuse":
                way_out = "fill it in like the others" if self._count else "move it further down"
                raise DoubtfulRowError(lines[row], verdict.what, way_out)
            elif verdict.action == "refuse if last":
                self._doubts.append((lines[row], verdict.what, numbers[row:done].copy()))
            else:
                kept[row] = False
                self._left_out(lines[row], verdict.what)
                self._subtotals.append(self._sums)
                self._follows_total = verdict.what == _TOTALS
        self._accept(numbers[done:])
        return kept

    def finish(self) -> None:
        for line, what, _ in self._doubts[:1]:
            raise DoubtfulRowError(line, what, "move it further up")
        # Some tables have their totals on top.
        for line, numbers, is_labelled in self._first:
            below = self._sums - sums.moments(np.array([own for other, own, _ in self._first if other <= line]))
            if sums.fit(numbers, below).digits >= (LIKELY if is_labelled else VERY_LIKELY):
                raise DoubtfulRowError(line, _TOTALS, "move it further down")

    def _accept(self, numbers: Floats) -> None:
        """Cases follow, so the rows that would be doubtful at the end of the table are cases too."""
        if len(numbers):
            accepted = np.vstack([*(one for _, _, one in self._doubts), numbers]) if self._doubts else numbers
            self._sums, self._count = self._sums + sums.moments(accepted), self._count + len(accepted)
            self._doubts, self._follows_total = [], False

    def _signs(self, columns: Sequence[Cells]) -> dict[int, NDArray[np.bool_]]:
        """The rows that have a label in each column, and those that lack much."""
        layout, spent = self._layout, {sign for sign, count in self._false_alarms.items() if count >= MOST_FALSE_ALARMS}
        signs = {place: rows for place, rows in labels_in(columns).items() if place not in spent}
        if _SPARSE not in spent and layout.usual:
            filled = {place: are_filled(columns[place]) for place in layout.usual}
            signs[_SPARSE] = 2 * np.sum(list(filled.values()), axis=0) <= len(filled)
            if layout.keys:
                signs[_SPARSE] |= ~np.any([filled[place] for place in layout.keys], axis=0)
        return {sign: rows for sign, rows in signs.items() if rows.any()}

    def _may_be_header(self, columns: Sequence[Cells]) -> NDArray[np.bool_]:
        names = pa.array(
            [name.strip().lower() for name in self._header.values() if any(map(str.isalpha, name))], pa.string()
        )
        last = pc.utf8_lower(pc.utf8_trim_whitespace(columns[max(self._header, default=0)]))
        return np.array(pc.is_in(last, names).to_numpy(zero_copy_only=False))

    def _judge(self, cells: list[str], numbers: Floats, labels: list[int], is_at_foot: bool) -> _Verdict | None:
        written = {place: cell for place, cell in enumerate(cells) if is_written(cell)}
        has_only_units = len(written) > 1 and all(map(UNIT.fullmatch, written.values()))
        return (
            self._as_header(cells)
            or (self._as_units(cells, written) if not self._count and (not labels or has_only_units) else None)
            or (
                self._as_labelled(cells, numbers, labels) if labels else self._as_unlabelled(cells, numbers, is_at_foot)
            )
            or self._as_note(written)
        )

    def _as_header(self, cells: list[str]) -> _Verdict | None:
        names, own = (
            list(map(loosely, self._header.values())),
            [loosely(cells[p].lstrip("\ufeff")) for p in self._header],
        )
        if sorted(names) != sorted(own) or not any(map(str.isalpha, "".join(names))):
            return None
        if names != own:
            return _Verdict("a header with the columns in another order", "refuse")
        return _Verdict("the header again", "leave out")

    def _as_units(self, cells: list[str], written: dict[int, str]) -> _Verdict | None:
        layout = self._layout
        # A dash is the unit of what has none.
        if len(cells) > 1 and not "".join(cells).strip("-–"):
            return _Verdict("units", "leave out")
        if any(UNITS_LABEL.fullmatch(cell) and layout.is_strange(place, cell) for place, cell in written.items()):
            return _Verdict("units", "leave out")
        if len(cells) > 3 and [cell.strip("()") for cell in cells] == list(map(str, range(1, len(cells) + 1))):
            return _Verdict("the numbers of the columns", "refuse")
        if not written or any(layout.recurs(*one) for one in written.items()):
            return None
        units = {place: found for place, cell in written.items() if (found := UNIT.fullmatch(cell))}
        strange = {place for place, cell in written.items() if layout.is_strange(place, cell)}
        if any(place in layout.amounts for place in written.keys() - units.keys() - strange):
            return None
        if len(units) == len(written) and (strange or any(one["bracketed"] for one in units.values())):
            return _Verdict("units", "leave out")
        # A lone letter may as well be a size, or a sex.
        plain = {place for place in units if len(written[place]) > 1 or place in strange}
        is_unlike = len(plain | strange) == len(written) > 1 or len(strange.intersection(layout.amounts)) > 1
        return _Verdict("a row of units", "refuse") if is_unlike or 2 * len(plain) > len(written) else None

    def _fit(self, numbers: Floats) -> sums.Fit:
        """To all the cases so far, or to those since an earlier total."""
        return max(sums.fit(numbers, of) for of in (self._sums, *(self._sums - one for one in self._subtotals)))

    def _as_unlabelled(self, cells: list[str], numbers: Floats, is_at_foot: bool) -> _Verdict | None:
        keys, fit, is_far = self._layout.keys, self._fit(numbers), sums.is_far_above(numbers, self._sums)
        lacking = self._layout.lacking_keys(cells, ())
        has_no_keys = 0 < len(lacking) == len(keys)
        if (has_no_keys or self._follows_total) and fit.digits >= LIKELY and (has_no_keys or not keys):
            return _ARE_TOTALS
        if is_at_foot and fit.digits >= CERTAIN and (is_far or not keys):
            return _ARE_TOTALS
        only_counts = len(lacking) > 1 and all(cells[place].isdigit() for place in lacking)
        is_likely = fit.digits >= (LIKELY if is_far else VERY_LIKELY)
        return _TOTALS_IF_LAST if is_likely or (has_no_keys and (fit.holds or is_far or only_counts)) else None

    def _as_labelled(self, cells: list[str], numbers: Floats, labels: list[int]) -> _Verdict | None:
        """The word alone settles little: customers and categories are called Total and Average too."""
        layout, fit, is_far = self._layout, self._fit(numbers), sums.is_far_above(numbers, self._sums)
        place = min(labels, key=lambda one: layout.is_a_value(one, cells))
        if layout.is_a_value(place, cells):
            return _ARE_TOTALS if fit.digits >= (VERY_LIKELY if is_far else CERTAIN + 2) else None
        label, keys = cells[place], [one for one in layout.keys if one != place]
        lacking, written = layout.lacking_keys(cells, [place]), sum(map(is_written, cells))
        is_odd, has_no_keys = bool(lacking) or 2 * written <= len(layout.usual) > 2, 0 < len(lacking) == len(keys)
        is_no_id = place in layout.decision_ids and layout.is_strange(place, label)
        if fit.digits >= (LIKELY if is_odd or is_far else VERY_LIKELY) or (fit.holds and is_no_id):
            return _ARE_TOTALS
        if CERTAIN_LABEL.fullmatch(label) or (place in layout.amounts and not layout.recurs(place, label)):
            return _ARE_TOTALS if fit.holds or written == 1 else _SEEM_TOTALS
        if (SUM_LABEL.fullmatch(label) and is_odd) or (has_no_keys and len(keys) > 1):
            return _ARE_TOTALS if fit.holds and has_no_keys else _SEEM_TOTALS
        fits = fit.digits > 0 or (fit.holds and SUM_LABEL.fullmatch(label))
        return _TOTALS_IF_LAST if is_odd or fits or is_far or is_no_id or self._follows_total else None

    def _as_note(self, written: dict[int, str]) -> _Verdict | None:
        layout = self._layout
        if not written or len(layout.usual) < 2 or len(written) > (2 if len(layout.usual) > 2 else 1):
            return None
        place, text = next(iter(written.items()))
        if len(written) == 2 and not (text.endswith(":") or NOTE.match(text)):
            return None
        is_strange = layout.is_strange(place, text)
        if NOTE.match(text) and len(written) == 1 and (is_strange or text[0] in "*†‡" or ":" in text):
            return _Verdict("a note", "leave out")
        if is_strange and (place in layout.ids or len(layout.usual) > 2) and place not in layout.amounts:
            return _Verdict("a note or a heading", "refuse")
        is_prose = NOTE.match(text) or (" " in text and not layout.recurs(place, text) and len(layout.usual) > 2)
        return _Verdict("a note", "refuse if last") if is_prose else None
