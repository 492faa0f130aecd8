"""How numbers are written: with either decimal mark, grouping, and currency signs."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ciu_core.values import Floats
from whybot.files.formats.source import Cells
from whybot.files.gaps import NUMBER_GAPS

_DECORATION = "[$£€¥₹'’ \u00a0\u202f]"
_STYLES = {
    mark: rf"^[+-]?((\d+|[1-9]\d{{0,2}}(\{group}\d{{3}})+)(\{mark}\d*)?|\{mark}\d+)([eE][+-]?\d{{1,3}})?$"
    for mark, group in (".,", ",.")
}
_USUAL_GAPS, _ALL_GAPS = pa.array(["", "NA", "NaN", "N/A"]), pa.array(sorted(NUMBER_GAPS))


def undecorated(cells: Cells) -> "pa.StringArray":
    """With null for a gap."""
    trimmed = pc.utf8_trim_whitespace(cells)
    bare = pc.replace_substring(pc.replace_substring_regex(trimmed, _DECORATION, ""), "−", "-")
    return pc.if_else(pc.is_in(pc.utf8_lower(trimmed), _ALL_GAPS), None, bare)


def fits(bare: "pa.StringArray") -> list["pa.BooleanArray"]:
    """Which cells are numbers with a decimal point, and which with a decimal comma."""
    return [pc.match_substring_regex(bare, style) for style in _STYLES.values()]


def shown(point: "pa.BooleanArray", comma: "pa.BooleanArray") -> set[str]:
    return {
        mark for mark, only in ((".", pc.and_not(point, comma)), (",", pc.and_not(comma, point))) if only.true_count
    }


def plainly(cells: Cells) -> tuple["pa.StringArray", "pa.DoubleArray"]:
    """The cells with null for a gap, and their numbers. Most columns need no more; others raise `ArrowInvalid`."""
    bare = pc.if_else(pc.is_in(cells, _USUAL_GAPS), None, cells)
    bare[:20].cast(pa.float64())
    return bare, bare.cast(pa.float64())


def converted(bare: "pa.StringArray", has_comma: "pa.BooleanArray") -> "pa.DoubleArray":
    continental = pc.replace_substring(pc.replace_substring(bare, ".", ""), ",", ".")
    return pc.if_else(has_comma, continental, pc.replace_substring(bare, ",", "")).cast(pa.float64())


def roughly(cells: Cells, mark: str) -> Floats:
    """NaN for whatever is no number. A cell with two readings is taken to have this decimal mark."""
    numbers = None
    with suppress(pa.ArrowInvalid):
        numbers = plainly(cells)[1] if mark == "." else None
    if numbers is None:
        bare = pc.utf8_rtrim(undecorated(cells), "%")
        point, comma = fits(bare)
        numbers = converted(pc.if_else(pc.or_(point, comma), bare, None), comma if mark == "," else pc.invert(point))
    values = numbers.to_numpy(zero_copy_only=False)
    # Larger ones would overflow when they are squared.
    return np.where(np.abs(values) < 1e100, values, np.nan)
