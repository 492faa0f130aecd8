"""Models as people hold and save them. Loading one runs its code, so it must be one that the operator trusts."""

import io
import zipfile
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

import joblib

from ciu_core.errors import InputError, ModelError
from ciu_core.models.base import Model
from ciu_core.models.boosters import Booster, library_of
from ciu_core.models.estimator import Estimator
from ciu_core.models.function import Function
from ciu_core.models.onnx import Onnx
from ciu_core.models.remote import Endpoint, Remote


def adapt(model: Any, outcomes: Sequence[Any] = ()) -> Model:
    """The adapter for a model. `outcomes` names its scores, in order, if it does not or if they are only 0, 1, ..."""
    if isinstance(model, Model):
        return model
    if isinstance(model, Endpoint):
        return Remote(model, outcomes)
    if library_of(model) and type(model).__name__ == "Booster":
        return Booster(model, outcomes)
    if hasattr(model, "get_inputs") and hasattr(model, "run"):
        return Onnx(model, outcomes)
    if getattr(model, "__name__", None) == "predict_proba" and hasattr(getattr(model, "__self__", None), "classes_"):
        return Estimator(model.__self__, outcomes)
    if hasattr(model, "classes_") or (hasattr(model, "fit") and hasattr(model, "predict") and not outcomes):
        return Estimator(model, outcomes)
    if callable(function := getattr(model, "predict", model)):
        return Function(function, outcomes)
    raise InputError(
        f"model: expected a fitted estimator, a booster, an ONNX session or a callable, got {type(model).__name__}"
    )


def load_model(content: bytes, suffix: str = "", outcomes: Sequence[Any] = ()) -> Model:
    """Load a model file. Its suffix tells ONNX and the boosters' own formats from joblib, pickle and skops."""
    what, load = _FORMATS.get(suffix.lower(), ("a model saved by joblib, pickle or skops", _load_object))
    try:
        saved = load(content)
    except (ImportError, AttributeError) as error:
        raise ModelError(
            f"the model needs code that cannot be found ({error}). Install the library, in the version that saved it; "
            "keep your own classes and functions in a module, and put its folder on PYTHONPATH"
        ) from error
    except Exception as error:
        raise ModelError(f"this is not {what} ({type(error).__name__}: {str(error)[:200]})") from error
    if isinstance(saved, dict):
        # A model is often saved together with its column names or metrics.
        models = [key for key, value in saved.items() if hasattr(value, "predict") or hasattr(value, "transform")]
        if len(models) != 1:
            raise InputError(f"the file holds a dict with keys {', '.join(map(str, saved))}; save one fitted Pipeline")
        saved = saved[models[0]]
    return adapt(saved, outcomes)


def _load_object(content: bytes) -> Any:
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return joblib.load(io.BytesIO(content))
    # skops imports every scikit-learn estimator, which takes a second.
    skops = import_module("skops.io")
    return skops.loads(content, trusted=skops.get_untrusted_types(data=content))


def _load_xgboost(content: bytes) -> Any:
    return import_module("xgboost").Booster(model_file=bytearray(content))


def _load_lightgbm(content: bytes) -> Any:
    return import_module("lightgbm").Booster(model_str=content.decode())


def _load_onnx(content: bytes) -> Any:
    runtime = import_module("onnxruntime")
    runtime.disable_telemetry_events()
    return runtime.InferenceSession(content, providers=["CPUExecutionProvider"])


_FORMATS: dict[str, tuple[str, Callable[[bytes], Any]]] = {
    ".json": ("an XGBoost model", _load_xgboost),
    ".ubj": ("an XGBoost model", _load_xgboost),
    ".txt": ("a LightGBM model", _load_lightgbm),
    ".lgb": ("a LightGBM model", _load_lightgbm),
    ".onnx": ("an ONNX model", _load_onnx),
}
