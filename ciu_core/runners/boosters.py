"""XGBoost, LightGBM and CatBoost: what they record of their columns, and their own Booster objects."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.errors import InputError
from ciu_core.runners.base import Category, Column, GapCode, Runner, Traits, is_a
from ciu_core.runners.forests import Forest, read_forest
from ciu_core.values import Value, plain

SEVERAL_TARGETS = "model: it predicts several targets at once; explain one estimator for each"


def library_of(model: Any) -> str | None:
    return next((name for name in ("xgboost", "lightgbm", "catboost") if is_a(model, name)), None)


def _booster(model: Any) -> Any:
    return model.get_booster() if hasattr(model, "get_booster") else getattr(model, "booster_", model)


def column_names(model: Any) -> list[str]:
    """Nothing for a model that was trained on an array."""
    library = library_of(model)
    if library == "catboost":
        names = list(model.feature_names_)
        return [] if names == list(map(str, range(len(names)))) else names
    names = (_booster(model).feature_names if library == "xgboost" else _booster(model).feature_name()) or []
    return [] if names[:1] == ["Column_0"] else list(names)


def width(model: Any) -> int:
    library = library_of(model)
    if library == "catboost":
        return len(model.feature_names_)
    return int(_booster(model).num_features() if library == "xgboost" else _booster(model).num_feature())


def categories(model: Any, columns: Sequence[Column | None]) -> Iterator[Category]:
    """`columns` has, for each of the model's inputs, the table's column that reaches it unchanged."""
    library = library_of(model)
    if library == "lightgbm":
        yield from _lightgbm_categories(_booster(model), columns)
    elif library == "xgboost":
        yield from _xgboost_categories(_booster(model), columns)
    else:
        # CatBoost keeps only hashes of its levels, and those of 1 and "1" are the same.
        places = [*model.get_cat_feature_indices(), *model.get_text_feature_indices()]
        yield from (Category((one,)) for one in (columns[p] for p in places) if one is not None)


def gap_code(model: Any) -> float | None:
    if library_of(model) == "lightgbm":
        return 0.0 if _booster(model).params.get("zero_as_missing") else None
    code = plain(getattr(model, "missing", None))
    return None if code is None else float(code)


def _lightgbm_categories(booster: Any, columns: Sequence[Column | None]) -> Iterator[Category]:
    """It lists the levels of its pandas categories in their columns' order, but not which columns those were."""
    lists = booster.pandas_categorical or []
    infos = booster.dump_model(num_iteration=1)["feature_infos"] if lists else {}
    # A column that it ignored has no entry; any other held codes only if its values lay within theirs.
    ranges = [infos.get(name, {"min_value": 0, "max_value": 0}) for name in booster.feature_name()]
    for rank, levels in enumerate(lists):
        fitting = [p for p, one in enumerate(ranges) if one["min_value"] >= -1 and one["max_value"] < len(levels)]
        fitting.sort(key=lambda place: not ranges[place].get("values"))
        known = tuple(one for one in (columns[place] for place in fitting) if one is not None)
        yield Category(known, tuple(map(plain, levels)), coded=True, rank=rank)


def _xgboost_categories(booster: Any, columns: Sequence[Column | None]) -> Iterator[Category]:
    places = [place for place, kind in enumerate(booster.feature_types or ()) if kind == "c"]
    learned = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"] if places else {}
    model = learned.get("gbtree", learned).get("model", {})
    # Releases before 3.1 keep only the codes.
    recorded, fewest = model.get("cats", {}).get("enc"), dict.fromkeys(places, 0)
    for tree in model.get("trees", ()):
        for node, start, size in zip(tree["categories_nodes"], tree["categories_segments"], tree["categories_sizes"]):
            place = tree["split_indices"][node]
            fewest[place] = max(fewest[place], max(tree["categories"][start : start + size], default=0) + 1)
    for place in places:
        if (column := columns[place]) is not None:
            levels = _xgboost_levels(recorded[place]) if recorded else ()
            yield Category((column,), levels, coded=True, fewest=fewest[place])


def _xgboost_levels(recorded: dict[str, Any]) -> tuple[Value, ...]:
    if "offsets" not in recorded:
        return tuple(recorded["values"])
    text, ends = np.array(recorded["values"]).astype(np.uint8).tobytes(), recorded["offsets"]
    # It cuts its bytes at offsets that count letters, so beyond ASCII the names are garbled.
    return tuple(text[start:end].decode() for start, end in zip(ends, ends[1:])) if text.isascii() else ()


class Booster(Runner):
    def __init__(self, booster: Any) -> None:
        self._booster, self._options = booster, {}
        self._is_xgboost, self._is_linear = library_of(booster) == "xgboost", False
        if self._is_xgboost:
            learner = json.loads(booster.save_config())["learner"]
            objective, sizes = learner["objective"]["name"], learner["learner_model_param"]
            if int(sizes.get("num_target", 1)) > 1:
                raise InputError(SEVERAL_TARGETS)
            classes, self._is_linear = int(sizes["num_class"]), learner["gradient_booster"]["name"] == "gblinear"
            self._as_margin = objective == "multi:softmax"
            # After an early stop, XGBoost's estimators leave out the later trees, and a bare booster does not.
            best = booster.attr("best_iteration") if booster.attr("scikit_learn") and not self._is_linear else None
            self._options = {"iteration_range": (0, int(best) + 1 if best else 0)}
        else:
            objective, classes = booster.dump_model(num_iteration=1).get("objective", ""), 0
        names = column_names(booster)
        columns: Sequence[Column] = names or range(width(booster))
        code = gap_code(booster)
        self.traits = Traits(
            classes=tuple(map(str, range(2 if objective.startswith("binary") else classes))),
            columns=tuple(names),
            renames=not self._is_xgboost,
            width=len(columns),
            categories=tuple(categories(booster, columns)),
            gap_codes=() if code is None else (GapCode(code),),
        )

    def _run(self, output: str, table: pd.DataFrame) -> Any:
        if not self._is_xgboost:
            return self._booster.predict(table)
        if self._is_linear:
            rows = import_module("xgboost").DMatrix(table if self.traits.columns else table.to_numpy())
            return self._booster.predict(rows, output_margin=self._as_margin)
        kind = "margin" if self._as_margin else "value"
        return self._booster.inplace_predict(table, predict_type=kind, **self._options)

    def forest(self) -> Forest | None:
        return read_forest(self._booster)


def as_estimator(catboost: Any) -> Any:
    """CatBoost's `train` gives a general model, whose `predict` is a raw sum also where it has classes."""
    return import_module("catboost").to_classifier(catboost) if len(catboost.classes_) else catboost
