"""Models as people hold and save them. Loading one runs its code, so it must be one that the operator trusts."""

from __future__ import annotations

import io
import pickle
import zipfile
from collections.abc import Callable, Collection
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ciu_core.errors import InputError, MissingCodeError, ModelError, UntrustedError
from ciu_core.runners.base import Runner, is_a
from ciu_core.runners.boosters import Booster, as_estimator, library_of
from ciu_core.runners.estimator import Estimator
from ciu_core.runners.function import Function
from ciu_core.runners.onnx import Onnx

# Every fitted tree or calibration holds these. They are plain numbers, with which a forged file can crash the model's
# process, but run no code.
_FITTED_PARTS = {
    "numpy.dtype",
    "sklearn.calibration._CalibratedClassifier",
    "sklearn.calibration._SigmoidCalibration",
    "sklearn.compose._column_transformer._RemainderColsList",
    "sklearn.ensemble._hist_gradient_boosting.predictor.TreePredictor",
    "sklearn.tree._tree.Tree",
}


def runner_for(model: Any) -> Runner:
    if library_of(model) and type(model).__name__ == "Booster":
        return Booster(model)
    if library_of(model) and type(model).__name__ == "CatBoost":
        return Estimator(as_estimator(model))
    if hasattr(model, "get_inputs") and hasattr(model, "run"):
        return Onnx(model)
    if getattr(model, "__name__", None) == "predict_proba" and hasattr(getattr(model, "__self__", None), "classes_"):
        return Estimator(model.__self__)
    if hasattr(model, "classes_") or (hasattr(model, "fit") and hasattr(model, "predict")):
        return Estimator(model)
    if callable(function := getattr(model, "predict", model)):
        return Function(function)
    raise InputError(
        f"model: expected a fitted estimator, a booster, an ONNX session or a callable, got {type(model).__name__}"
    )


def load(content: bytes, suffix: str = "", trusted: Collection[str] | None = ()) -> Runner:
    """The suffix tells the format. `trusted` has the types that a skops file may hold beyond the safe ones, or is
    None for any."""
    suffix = suffix.lower()
    what, read = _FORMATS.get(suffix, ("a model saved by joblib or pickle", _load_pickle))
    is_skops = suffix not in _FORMATS and zipfile.is_zipfile(io.BytesIO(content))
    if suffix == ".skops" and not is_skops and trusted is not None:
        raise ModelError("this is not a skops file. If it is a pickle that you trust, name it .pkl")
    try:
        saved = _load_skops(content, trusted) if is_skops else read(content)
    except ModelError:
        raise
    except (ImportError, AttributeError) as error:
        raise MissingCodeError(f"the model needs code that cannot be found ({error})") from error
    except Exception as error:
        what = "a model saved by skops" if is_skops else what
        raise ModelError(f"this is not {what} ({type(error).__name__}: {str(error)[:200]})") from error
    if isinstance(saved, dict):
        # A model is often saved together with its column names or metrics.
        models = [key for key, value in saved.items() if hasattr(value, "predict") or hasattr(value, "transform")]
        if len(models) != 1:
            raise InputError(f"the file holds a dict with keys {', '.join(map(str, saved))}; save one fitted Pipeline")
        saved = saved[models[0]]
    if is_a(saved, "sklearn") and not hasattr(saved, "predict"):
        raise InputError(f"the file holds a {type(saved).__name__} that predicts nothing; save one fitted Pipeline")
    return runner_for(saved)


def _load_pickle(content: bytes) -> Any:
    return (import_module("joblib") if find_spec("joblib") else pickle).load(io.BytesIO(content))


def _load_skops(content: bytes, trusted: Collection[str] | None) -> Any:
    skops = import_module("skops.io")
    held = skops.get_untrusted_types(data=content)
    if trusted is not None and (strange := sorted(set(held) - _FITTED_PARTS - set(trusted))):
        raise UntrustedError(*strange)
    return skops.loads(content, trusted=held)


def _load_xgboost(content: bytes) -> Any:
    return import_module("xgboost").Booster(model_file=bytearray(content))


def _load_lightgbm(content: bytes) -> Any:
    return import_module("lightgbm").Booster(model_str=content.decode())


def _load_catboost(content: bytes) -> Any:
    library = import_module("catboost")
    general = library.CatBoost().load_model(blob=content)
    kind = library.CatBoostClassifier if len(general.classes_) else library.CatBoostRegressor
    # A regressor undoes the logarithm of a Poisson or Tweedie loss only if it is told that it has one.
    return kind(loss_function=general.get_all_params().get("loss_function")).load_model(blob=content)


def _load_onnx(content: bytes) -> Any:
    runtime = import_module("onnxruntime")
    runtime.disable_telemetry_events()
    return runtime.InferenceSession(content, providers=["CPUExecutionProvider"])


_FORMATS: dict[str, tuple[str, Callable[[bytes], Any]]] = {
    ".json": ("an XGBoost model", _load_xgboost),
    ".ubj": ("an XGBoost model", _load_xgboost),
    ".txt": ("a LightGBM model", _load_lightgbm),
    ".lgb": ("a LightGBM model", _load_lightgbm),
    ".cbm": ("a CatBoost model", _load_catboost),
    ".onnx": ("an ONNX model", _load_onnx),
}
