"""Working out the derived features that a reported decision leaves out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from ciu_core import Explainer, Value
from ciu_core.derived import Derivation
from ciu_core.values import Floats
from whybot.ingest.records import RecordError

MOST_DECIMALS, MOST_STUDIED = 8, 5000


class Deriver:
    def __init__(self, explainer: Explainer) -> None:
        self._space, self._reference = explainer.space, explainer.reference.rows
        self._derivations = {one.feature.name: one for one in explainer.decider.derivations}
        self._rounding = cache(self._find_rounding)

    def fill(
        self, inputs: Mapping[str, Sequence[Value]], wanted: Mapping[str, NDArray[np.bool_]]
    ) -> dict[str, Sequence[Value]]:
        """The columns, with the features that they lack. One that is there is worked out only in the `wanted` rows,
        and stays as it is where it cannot be.
        """
        columns = dict(inputs)
        for name, derivation in self._derivations.items():
            if name not in columns:
                columns[name] = self._values(derivation, columns, is_required=True)
            elif name in wanted and wanted[name].any():
                values = self._values(derivation, columns, is_required=False)
                columns[name] = np.where(
                    wanted[name], np.array(values, object), np.array(columns[name], object)
                ).tolist()
        return columns

    def _values(self, one: Derivation, columns: Mapping[str, Sequence[Value]], *, is_required: bool) -> list[Value]:
        feature, sources = one.feature, [self._space.features[place] for place in one.sources]
        given = [columns[source.name] for source in sources]
        coded = [
            list(map(s.codes.get, own)) if s.kind == "category" else own for s, own in zip(sources, given, strict=True)
        ]
        parts = np.array(coded, dtype=float)
        is_code = np.array([np.isin(own, source.special) for source, own in zip(sources, parts, strict=True)])
        is_code &= one.definition.operation != "lookup"
        values = self._rounding(feature.name)(_exactly(one, np.where(is_code, np.nan, parts).T))
        for row in np.flatnonzero(np.isnan(values)).tolist() if is_required else ():
            gap = next((source.name for source, own in zip(sources, given, strict=True) if own[row] is None), None)
            if gap and feature.has_gaps:
                continue
            if gap:
                cause = f"{gap} is a gap"
            elif is_code[:, row].any():
                cause = f"{sources[is_code[:, row].argmax()].name} is a special code, and no amount"
            elif one.definition.operation == "lookup":
                cause = f"the reference data has none for the {sources[0].name} {str(given[0][row])[:60]!r}"
            else:
                cause = f"{sources[-1].name} is zero" if given[-1][row] == 0 else "it is too large"
            raise RecordError(
                row, f"it is left out, and cannot be worked out, as {cause}; give its value", feature.name
            )
        return list(map(feature.decode, values.tolist()))

    def _find_rounding(self, name: str) -> Callable[[Floats], Floats]:
        """The way of rounding that best gives the reference data's column from its sources."""
        one = self._derivations[name]
        rows = self._reference[~np.isnan(self._reference[:, one.position])]
        rows = rows[:: len(rows) // MOST_STUDIED + 1]
        actual, exact = rows[:, one.position], _exactly(one, rows[:, one.sources])
        fitting = (n for n in range(MOST_DECIMALS + 1) if np.allclose(actual, actual.round(n), rtol=1e-14, atol=0))
        if one.definition.operation == "lookup" or (decimals := next(fitting, None)) is None:
            return np.asarray
        # A formula that gives every row as it is shows no rounding: the data may just hold round numbers.
        if one.feature.kind != "integer" and np.allclose(actual, exact, rtol=1e-12, atol=0, equal_nan=True):
            return np.asarray
        ways = [partial(_rounded, way, 10.0**decimals) for way in (np.round, np.trunc, np.floor, np.ceil)]
        return max(ways, key=lambda way: int(np.isclose(way(exact), actual, rtol=1e-12, atol=0).sum()))


def _exactly(one: Derivation, sources: Floats) -> Floats:
    """Not rounded, and NaN where a probe would make do with the end of the feature's range."""
    unbounded = replace(one.feature, kind="number", low=np.nan, high=np.nan)
    return replace(one, feature=unbounded, sources=list(range(sources.shape[1]))).compute(sources)


def _rounded(way: Callable[[Floats], Floats], scale: float, values: Floats) -> Floats:
    # 0.29 × 100 is a hair under 29, which must not be cut to 28.
    scaled = values * scale
    return way(scaled if way is np.round else scaled.round(6)) / scale
