"""The splits of a tree ensemble, read into one form from scikit-learn, XGBoost and LightGBM."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ciu_core.runners.base import is_a
from ciu_core.values import Floats, Indices


@dataclass(frozen=True)
class Forest:
    """Nodes of all the trees. A row goes left if its `column` is at most `cut`, or is a gap and `gap_left` is set.

    A leaf's `left` is negative. A NaN `cut` is a test of another sort, such as on a set of categories.
    """

    column: Indices
    cut: Floats
    left: Indices
    right: Indices
    gap_left: NDArray[np.bool_]
    roots: Indices

    @classmethod
    def of(cls, trees: Sequence[tuple[Any, Any, Any, Any, Any]]) -> Forest:
        sizes = [len(tree[0]) for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        column, cut, left, right, gap_left = (np.concatenate(part) for part in zip(*trees))
        offsets = np.repeat(roots, sizes)
        left, right = (np.where(left < 0, -1, child + offsets).astype(np.intp) for child in (left, right))
        return cls(np.where(left < 0, 0, column).astype(np.intp), cut, left, right, gap_left.astype(bool), roots)


def read_forest(estimator: Any) -> Forest | None:
    """None for anything that is not constant between its splits, or whose library has changed how it keeps them."""
    try:
        if is_a(estimator, "xgboost"):
            return _xgboost(estimator)
        if is_a(estimator, "lightgbm"):
            return _lightgbm(getattr(estimator, "booster_", estimator))
        return _scikit_learn(estimator)
    except (AttributeError, LookupError, TypeError, ValueError):
        return None


def _is(estimator: Any, *kinds: str) -> bool:
    return is_a(estimator, "sklearn", *(kind + job for kind in kinds for job in ("Classifier", "Regressor")))


def _scikit_learn(estimator: Any) -> Forest | None:
    if _is(estimator, "HistGradientBoosting"):
        # Its encoder moves the categories to the front, so without that the splits cannot be placed.
        if estimator.is_categorical_ is not None and estimator._preprocessor is None:
            return None
        return Forest.of([_binned(tree.nodes) for stage in estimator._predictors for tree in stage])
    members = [estimator]
    if _is(estimator, "RandomForest", "ExtraTrees", "AdaBoost"):
        members = list(estimator.estimators_)
    elif _is(estimator, "GradientBoosting") and (_is(estimator.init_, "Dummy") or isinstance(estimator.init_, str)):
        members = list(estimator.estimators_.flat)
    if not all(_is(member, "DecisionTree") for member in members):
        return None
    trees = [member.tree_ for member in members]
    return Forest.of(
        [(t.feature, _single(t.threshold), t.children_left, t.children_right, t.missing_go_to_left) for t in trees]
    )


def _single(cuts: Floats, *, strict: bool = False) -> Floats:
    """Trees that round their input to single precision really split half way between two such numbers."""
    with np.errstate(over="ignore", invalid="ignore"):
        below = cuts.astype(np.float32)
        below = np.where(below >= cuts if strict else below > cuts, np.nextafter(below, np.float32(-np.inf)), below)
        return np.asarray((below.astype(float) + np.nextafter(below, np.float32(np.inf))) / 2)


def _double(cuts: Floats) -> Floats:
    """A cut may lie right on a value of the data. Moving it a hair up keeps that value on its side through a scaler."""
    return np.asarray(cuts + 1e-11 * np.abs(cuts))


def _binned(nodes: Any) -> tuple[Any, Any, Any, Any, Any]:
    cut = np.where(nodes["is_categorical"], np.nan, _double(nodes["num_threshold"]))
    left = np.where(nodes["is_leaf"], -1, nodes["left"].astype(np.intp))
    return nodes["feature_idx"], cut, left, nodes["right"].astype(np.intp), nodes["missing_go_to_left"]


def _xgboost(estimator: Any) -> Forest | None:
    booster = estimator.get_booster() if hasattr(estimator, "get_booster") else estimator
    learned = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]
    missing = getattr(estimator, "missing", None)
    trees = learned.get("gbtree", learned).get("model", {}).get("trees")
    if not trees or not (missing is None or np.isnan(missing)):
        return None

    def read(tree: dict[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        cut = _single(np.array(tree["split_conditions"], dtype=np.float32).astype(float), strict=True)
        cut = np.where(tree["split_type"], np.nan, cut)
        return tree["split_indices"], cut, tree["left_children"], tree["right_children"], tree["default_left"]

    return Forest.of([read(tree) for tree in trees])


def _lightgbm(booster: Any) -> Forest | None:
    trees = []
    for info in booster.dump_model()["tree_info"]:
        nodes, rows = [info["tree_structure"]], []
        for node in nodes:
            if "leaf_coeff" in node or node.get("missing_type") == "Zero":
                return None
            if "split_feature" not in node:
                rows.append((0, 0.0, -1, -1, False))
                continue
            cut = float(node["threshold"]) if node["decision_type"] == "<=" else np.nan
            # Where training saw no gap, LightGBM reads one as zero.
            gap_left = node["default_left"] if node["missing_type"] == "NaN" else cut >= 0
            rows.append((node["split_feature"], cut, len(nodes), len(nodes) + 1, gap_left))
            nodes += [node["left_child"], node["right_child"]]
        column, cuts, left, right, gaps = map(np.array, zip(*rows))
        trees.append((column, _double(cuts), left, right, gaps))
    return Forest.of(trees) if trees else None
