"""What a fitted scikit-learn estimator has learned about its input columns, however deep in it that lies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Optional

import numpy as np

from ciu_core.runners import boosters
from ciu_core.runners.base import Category, Column, GapCode, is_a
from ciu_core.values import Value, plain

Sources = Sequence[Optional[Column]]
"""For each input of a step, the table's column that reaches it unchanged."""

_COMMITTEES = ("Voting", "Stacking", "OneVsRest", "OneVsOne", "OutputCode")


def unwrap(estimator: Any, *, calibrations: bool = True) -> Any:
    """The fitted estimator that does the work inside a parameter search, a calibration or a threshold."""
    inner = getattr(estimator, "best_estimator_", getattr(estimator, "regressor_", None))
    if is_a(estimator, "sklearn", "FrozenEstimator"):
        inner = estimator.estimator
    elif hasattr(estimator, "calibrated_classifiers_") and calibrations:
        inner = estimator.calibrated_classifiers_[0].estimator
    elif hasattr(estimator, "response_method"):
        inner = getattr(estimator, "estimator_", None)
    return estimator if inner is None else unwrap(inner, calibrations=calibrations)


def steps(estimator: Any, *, open_last: bool = False) -> list[Any]:
    """The steps of a pipeline, with nested pipelines laid flat; anything else is one step."""
    if not is_a(estimator, "sklearn", "Pipeline"):
        return [] if estimator is None or isinstance(estimator, str) else [estimator]
    # A search or a threshold may also be a pipeline's last step.
    return [
        step for _, part in estimator.steps for step in steps(unwrap(part, calibrations=False) if open_last else part)
    ]


def column_names(estimator: Any) -> list[str]:
    first = steps(unwrap(estimator))[0]
    if boosters.library_of(first):
        return boosters.column_names(first)
    own = [str(name) for name in getattr(estimator, "feature_names_in_", getattr(first, "feature_names_in_", ()))]
    return own or next(filter(None, map(column_names, _members(first))), [])


def has_lightgbm_first(estimator: Any) -> bool:
    first = steps(unwrap(estimator))[0]
    return boosters.library_of(first) == "lightgbm" or any(map(has_lightgbm_first, _members(first)))


def dropped_columns(estimator: Any, names: list[str]) -> set[str]:
    """Columns, such as an id, that were in the training table but that the pipeline throws away."""
    first = steps(getattr(estimator, "best_estimator_", estimator))[0]
    if not names or not is_a(first, "sklearn", "ColumnTransformer"):
        return set()
    return set(names) - {names[p] for _, branch, places in _branches(first) if branch != "drop" for p in places}


def learned(estimator: Any, sources: Sources | None) -> Iterator[Category | GapCode]:
    """The levels that its encoders know, and the numbers that stand for gaps. A table alone cannot tell 007 from 7."""
    fills: set[Value] = set()
    for step in steps(unwrap(estimator, calibrations=False)):
        # Behind a function, only a column's name says where it came from.
        given = column_names(step) if sources is None else sources
        for one in _learned_by(step, given) if given or _members(step) else ():
            if isinstance(one, Category):
                levels = tuple(level for level in one.levels if one.coded or level not in fills)
                yield replace(one, levels=levels, sure=one.sure and sources is not None)
            elif sources is not None:
                yield one
        if is_a(step, "sklearn", "SimpleImputer"):
            fills.update(map(plain, [step.missing_values, *(step.statistics_ if step.strategy == "constant" else ())]))
        sources = None if sources is None else _after(step, sources)


def _learned_by(step: Any, sources: Sources) -> Iterator[Category | GapCode]:
    code = None
    if members := _members(step):
        for member in members:
            yield from learned(member, sources or None)
    elif is_a(step, "sklearn", "ColumnTransformer"):
        for _, branch, places in _branches(step):
            yield from learned(branch, [sources[place] for place in places])
    elif boosters.library_of(step):
        yield from boosters.categories(step, sources)
        code = boosters.gap_code(step)
    elif len(getattr(step, "categories_", ())) == len(sources):
        for column, levels in zip(sources, step.categories_):
            known = tuple(level for level in map(plain, levels) if level is not None)
            yield from [] if column is None else [Category((column,), known)]
            if column is not None and len(levels) == len(known) + 1 and any(level is None for level in levels):
                yield GapCode(None, column)
    elif is_a(step, "sklearn", "SimpleImputer", "KNNImputer", "IterativeImputer"):
        marker = plain(step.missing_values)
        yield from (GapCode(None, column) for column in sources if column is not None and step.missing_values is None)
        code = None if marker is None or isinstance(marker, str) else float(marker)
    yield from (GapCode(code, column) for column in sources if code is not None and column is not None)


def _members(estimator: Any) -> list[Any]:
    """The estimators to which it hands its input as it is."""
    if hasattr(estimator, "calibrated_classifiers_"):
        return [one.estimator for one in estimator.calibrated_classifiers_]
    if is_a(estimator, "sklearn", "FeatureUnion"):
        return [one for _, one in estimator.transformer_list if not isinstance(one, str)]
    if is_a(estimator, "sklearn", *(kind + job for kind in _COMMITTEES for job in ("Classifier", "Regressor"))):
        return [one for one in estimator.estimators_ if not isinstance(one, str)]
    # Histogram gradient boosting keeps its encoder for category columns inside.
    inner = unwrap(estimator)
    inner = getattr(estimator, "_preprocessor", None) if inner is estimator else inner
    return [] if inner is None else [inner]


def _after(step: Any, sources: Sources) -> Sources | None:
    """The same for the step's outputs; none if that cannot be told."""
    if not hasattr(step, "transform") or (is_a(step, "sklearn", "FunctionTransformer") and step.func is None):
        return sources
    if is_a(step, "sklearn", "SimpleImputer"):
        keeps_all = getattr(step, "keep_empty_features", False)
        kept = [one for one, fill in zip(sources, step.statistics_) if keeps_all or plain(fill) is not None]
        return [*kept, *[None] * (len(step.indicator_.features_) if step.add_indicator else 0)]
    if not is_a(step, "sklearn", "ColumnTransformer"):
        return None
    outputs: list[Column | None] = [None] * max(part.stop for part in step.output_indices_.values())
    for name, branch, places in _branches(step):
        passed: Sources | None = None if branch == "drop" else [sources[place] for place in places]
        for part in steps(branch):
            passed = None if passed is None else _after(part, passed)
        if passed is not None:
            outputs[step.output_indices_[name]] = passed
    return outputs


def _branches(transformer: Any) -> Iterator[tuple[str, Any, list[int]]]:
    """Each with its name, and the places of its columns."""
    names, places = list(getattr(transformer, "feature_names_in_", ())), np.arange(transformer.n_features_in_)
    for name, branch, chosen in transformer.transformers_:
        if isinstance(chosen, slice) and (isinstance(chosen.start, str) or isinstance(chosen.stop, str)):
            chosen = slice(chosen.start and names.index(chosen.start), chosen.stop and names.index(chosen.stop) + 1)
        elif not isinstance(chosen, slice):
            chosen = [names.index(one) if isinstance(one, str) else one for one in np.atleast_1d(chosen).tolist()]
        if len(found := places[chosen]):
            yield name, branch, found.tolist()
