"""A server gives a classifier's 0 or 1 just as it gives an estimate, and its probabilities only when asked."""

from dataclasses import replace

import numpy as np
import pandas as pd

from actions.spec import Spec, SpecError
from actions.spec.schema import EndpointSpec
from actions.versions.models import Served
from ciu_core import InputError, ModelError
from ciu_core.errors import ModelAwayError
from ciu_core.models import Endpoint, Model
from ciu_core.models.readings import distinct
from ciu_core.reference import spread_out

ROWS, MOST_CLASSES = 2000, 10
# MLServer's names for a model's two outputs.
LABELS, CHANCES = "predict", "predict_proba"


def with_classes(spec: Spec, model: Model, inputs: pd.DataFrame, target: "pd.Series[str] | None") -> Spec:
    """The spec with the `output` and `classes` by which a served classifier is taken for one."""
    endpoint, sample = spec.model, inputs.iloc[spread_out(len(inputs), ROWS)]
    if not isinstance(endpoint, EndpointSpec) or endpoint.output not in (None, LABELS, CHANCES):
        return spec
    if endpoint.output == CHANCES:
        _check_order(spec, endpoint, sample)
        return spec
    given = model.runner.meeting(sample).run(model.reading.output, sample).values
    are_whole = given.dtype.kind in "iu" or (given.dtype.kind == "f" and (given % 1 == 0).all())
    if given.ndim > 1 or not (are_whole or given.dtype.kind in "OUb"):
        return spec
    scored = endpoint.output is None and not spec.classes and _with_chances(endpoint, sample)
    if scored and scored.graded and not scored.reading.reverse:
        scoring = endpoint.model_copy(update={"output": CHANCES})
        return spec.model_copy(update={"model": scoring, "classes": list(scored.outcomes)})
    seen = distinct(given)
    real = set(pd.to_numeric(target, errors="coerce").dropna()) if target is not None else set()
    # Points on a scorecard are whole numbers too, but they are many, or are not what the target holds.
    are_classes = set(np.unique(given)) <= real and len(real) <= MOST_CLASSES if real else set(seen) <= {"0", "1"}
    if spec.classes or not are_whole or not (scored or are_classes):
        return spec
    return spec.model_copy(update={"classes": list(distinct(np.array([*given, *(real if are_classes else ())])))})


def _with_chances(endpoint: EndpointSpec, sample: pd.DataFrame) -> Model | None:
    if endpoint.protocol != "oip":
        return None
    runner = Served(replace(Endpoint(**endpoint.model_dump()), output=CHANCES), LABELS).meeting(sample)
    try:
        return Model(runner).settled(sample) if runner.run(CHANCES, sample).values.ndim == 2 else None
    except (InputError, ModelError) as error:
        # A server that is only busy must not be taken for one that has no such output.
        if type(error) is ModelAwayError:
            raise
        return None


def _check_order(spec: Spec, endpoint: EndpointSpec, sample: pd.DataFrame) -> None:
    own = _with_chances(endpoint, sample)
    if own and own.graded and set(own.outcomes) == set(spec.classes) and list(own.outcomes) != spec.classes:
        raise SpecError(("classes",), f"expected the order of the model's scores, which is {', '.join(own.outcomes)}")
    if own and not own.graded and not spec.cutoff and not spec.bands:
        problem = "the model's own `predict` does not always pick the likeliest class; give the `cutoff` that it uses"
        raise SpecError(("model", "output"), problem)
