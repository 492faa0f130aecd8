"""XGBoost and LightGBM: their own Booster objects, and the category columns that both need."""

import json
from collections.abc import Sequence
from typing import Any

import pandas as pd

from ciu_core.models.base import Trees
from ciu_core.models.forests import read_forest
from ciu_core.models.function import Function
from ciu_core.values import Floats


def library_of(model: Any) -> str | None:
    library = type(model).__module__.partition(".")[0]
    return library if library in ("xgboost", "lightgbm") else None


def _booster(model: Any) -> Any:
    return model.get_booster() if hasattr(model, "get_booster") else getattr(model, "booster_", model)


def column_names(model: Any) -> list[str]:
    """Nothing for a model that was trained on an array."""
    booster = _booster(model)
    names = (booster.feature_names if library_of(model) == "xgboost" else booster.feature_name()) or []
    return [] if names[:1] == ["Column_0"] else list(names)


def with_categories(model: Any, table: pd.DataFrame) -> pd.DataFrame:
    """The table with pandas' category type where the model was trained with it. A CSV file does not record that."""
    booster = _booster(model)
    if library_of(model) == "xgboost":
        places = {place for place, kind in enumerate(booster.feature_types or ()) if kind == "c"}
    elif booster.pandas_categorical:
        places = set(booster.params.get("categorical_column") or booster.params.get("categorical_feature") or ())
        places |= {place for place, dtype in enumerate(table.dtypes) if dtype.kind == "O"}
    else:
        return table
    return table.astype({name: "category" for place, name in enumerate(table.columns) if place in places})


def as_numbers(table: pd.DataFrame) -> Floats:
    """The columns as a booster's trees see them. A category's code is never compared, so its order does not matter."""
    if not any(isinstance(dtype, pd.CategoricalDtype) for dtype in table.dtypes):
        return table.to_numpy(dtype=float, na_value=float("nan"))
    codes = {name: table[name].cat.codes for name in table.select_dtypes("category").columns}
    return as_numbers(table.assign(**codes))


class Booster(Function):
    def __init__(self, booster: Any, outcomes: Sequence[Any] = ()) -> None:
        self._booster = booster
        if library_of(booster) == "xgboost":
            learner = json.loads(booster.save_config())["learner"]
            objective, classes = learner["objective"]["name"], int(learner["learner_model_param"]["num_class"])
            # A booster that stopped early keeps its later trees, which XGBoost's own estimators leave out.
            best = booster.attr("best_iteration")
            rounds = (0, int(best) + 1 if best else 0)

            def predict(table: pd.DataFrame) -> Any:
                kind = "margin" if objective == "multi:softmax" else "value"
                return booster.inplace_predict(table, iteration_range=rounds, predict_type=kind)
        else:
            objective, classes, predict = str(booster.params.get("objective")), 0, booster.predict
        classes = 2 if objective.startswith("binary") else classes
        super().__init__(predict, outcomes or range(classes))
        self.loses_spaces = library_of(booster) == "lightgbm"
        self.columns = tuple(column_names(booster))

    def typed(self, reference: pd.DataFrame) -> pd.DataFrame:
        return with_categories(self._booster, reference)

    def trees(self) -> Trees | None:
        forest = read_forest(self._booster)
        return (forest, as_numbers) if forest else None
