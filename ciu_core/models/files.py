"""Models as people save them. Loading one runs its code, so the file must be one that the operator trusts."""

import io
import zipfile
from typing import Any

import joblib

from ciu_core.errors import InputError, ModelError
from ciu_core.models.base import Model
from ciu_core.models.estimator import Estimator


def load_model(content: bytes) -> Model:
    """Load what joblib, pickle or skops saved."""
    try:
        saved = _load_skops(content) if zipfile.is_zipfile(io.BytesIO(content)) else joblib.load(io.BytesIO(content))
    except (ImportError, AttributeError) as error:
        raise ModelError(
            f"the model needs code that cannot be found ({error}). Install the library, in the version that saved it; "
            "keep your own classes and functions in a module, and put its folder on PYTHONPATH"
        ) from error
    except Exception as error:
        raise ModelError(
            f"this is not a model saved by joblib, pickle or skops ({type(error).__name__}: {error})"
        ) from error
    if isinstance(saved, dict):
        # A model is often saved together with its column names or metrics.
        models = [key for key, value in saved.items() if hasattr(value, "predict") or hasattr(value, "transform")]
        if len(models) != 1:
            raise InputError(f"the file holds a dict with keys {', '.join(map(str, saved))}; save one fitted Pipeline")
        saved = saved[models[0]]
    return Estimator(saved)


def _load_skops(content: bytes) -> Any:
    # skops imports every scikit-learn estimator, which takes a second.
    import skops.io

    return skops.io.loads(content, trusted=skops.io.get_untrusted_types(data=content))
