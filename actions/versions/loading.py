"""A version, from what the log has of it."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pydantic import TypeAdapter

from actions.spec import Spec, SpecError
from actions.versions import cost
from actions.versions.decider import Decider, unpack
from actions.versions.models import Blob, model_of, outputs_of, runner_of
from actions.versions.study import Study
from ciu_core import InputError, ModelError
from ciu_core.errors import ModelAwayError
from ciu_core.models import Model
from ciu_core.models.readings import Reading
from ciu_core.runners.base import Category, Runner, Traits
from ciu_core.values import plain
from db import Log, Version

HELD_OUT = "held_out"

_READING = TypeAdapter(Reading)


def outline(decider: Decider, seconds_per_row: float) -> dict[str, Any]:
    """What a version stores beside its files: its names and words, and what `add` found out about its model."""
    explainer = decider.explainer
    found = {"reading": asdict(explainer.model.reading), "algorithm": explainer.model.algorithm}
    return decider.outline | found | {"seconds_per_row": seconds_per_row, "most_scored": explainer.most_scored}


def was_checked(version: Version) -> bool:
    """Versions from before format 0002 were not held against their model's own `predict`."""
    return "reading" in version.outline


def _reading(version: Version) -> Reading | None:
    return _READING.validate_python(version.outline["reading"]) if was_checked(version) else None


def _blob(log: Log, digest: str) -> Blob:
    return Blob(digest, partial(log.versions.blob, digest))


def _held_out(attachments: Mapping[str, Blob]) -> pd.DataFrame | None:
    return unpack(attachments[HELD_OUT].read()) if HELD_OUT in attachments else None


def load(log: Log, version: Version, timeout: float) -> Decider:
    spec, noted = Spec.model_validate(version.spec), version.outline
    attachments = {name: _blob(log, digest) for name, digest in version.attachments.items()}
    # What was let in unchecked is not refused now.
    lenient = not was_checked(version)
    try:
        runner = runner_of(spec, _blob(log, version.model_digest), attachments, trusts_all=lenient)
        model = model_of(spec, runner, lenient=lenient, reading=_reading(version))
        data = unpack(log.versions.blob(version.data_digest))
        per_row = (
            noted["seconds_per_row"] if "seconds_per_row" in noted else cost.seconds_per_row(spec, model, data, timeout)
        )
        budget = {
            "most_probes": cost.most_probes(per_row, timeout),
            "most_scored": noted.get("most_scored", cost.ALL_SCORED),
        }
        outputs = outputs_of(spec, attachments, lenient=lenient)
        decider = Decider(spec, model, data, partial(_held_out, attachments), outputs, is_stored=True, **budget)
    except (InputError, SpecError) as error:
        raise ModelError(f"the model no longer fits its spec: {error}") from error
    # An unchecked version may have missed a class, or had one for which it knew no name.
    named = {name for name in noted["classes"] if not (lenient and name.startswith("class "))}
    if not named <= set(decider.classes) or bool(noted["classes"]) != bool(decider.classes):
        raise ModelError("the model no longer has the classes that it had when it was added")
    return decider


def study(log: Log, version: Version, decider: Decider) -> tuple[Study, bool]:
    """And whether the model is read otherwise now than when the version was added."""
    # It is missing only if `whybot add` was stopped between storing the version and storing this.
    if log.versions.study(version.id) is None:
        log.versions.keep_study(version.id, Study.of(decider).pack())
    stored = Study.unpack(log.versions.study(version.id) or b"")
    if not was_checked(version) and _is_of_another(stored, version, decider):
        return Study.of(decider), True
    return stored, version.outline.get("misread", False)


def _is_of_another(stored: Study, version: Version, decider: Decider) -> bool:
    then, now = ((one["classes"], set(one["vocabulary"]["levels"])) for one in (version.outline, decider.outline))
    scores, groups = decider.explainer.reference.scores[:, -1], next(iter(stored.rates.values()), None)
    mean = np.average([one.mean_score for one in groups], weights=[one.count for one in groups]) if groups else None
    return then != now or (mean is not None and abs(mean - scores.mean()) > 1e-5 * np.ptp(scores))


class _Absent(Runner):
    def __init__(self, traits: Traits) -> None:
        self.traits = traits

    def _run(self, output: str, table: pd.DataFrame) -> Any:
        raise ModelAwayError("the model is not loaded")


def without_model(log: Log, version: Version) -> Decider:
    """Its features, their values and its words, for the questions that need no score."""
    spec, noted = Spec.model_validate(version.spec), version.outline
    data = unpack(log.versions.blob(version.data_digest))
    unused = {spec.target, *spec.features} - set(noted["features"])
    columns = tuple(name for name in data.columns if name not in unused)
    categories = [
        Category((name,), tuple(map(plain, data[name].dropna().unique())))
        for name in noted["vocabulary"]["levels"]
        if name in columns
    ]
    traits = Traits(columns=columns, categories=tuple(categories), algorithm=noted.get("algorithm"))
    reading = replace(_reading(version) or Reading(""), classes=tuple(noted["classes"]))
    return Decider(spec, Model(_Absent(traits), reading=reading), data, is_stored=True, lazy=True)
