"""Registering a spec, with its model and reference data, as a version of a decider."""

from pathlib import Path

import pandas as pd

from actions.spec import Spec, SpecError
from actions.versions import loading
from actions.versions.decider import pack
from actions.versions.study import Study, held_out_scores
from db import Log, Version
from whybot.errors import WhybotError
from whybot.files.yaml_file import YamlFile
from whybot.onboarding import trial
from whybot.settings import Settings


def add(log: Log, spec_path: Path) -> tuple[Version, bool]:
    """The decider's newest version, and whether it is new."""
    if spec_path.suffix in (".joblib", ".pkl", ".pickle", ".skops", ".onnx", ".cbm", ".csv", ".xlsx", ".parquet"):
        raise WhybotError(f"{spec_path}: expected a spec in YAML; `whybot init MODEL DATA` writes one")
    file = YamlFile.read(spec_path)
    try:
        tried = trial.run(file.parse(Spec), spec_path.parent, Settings.from_environment())
    except SpecError as error:
        raise WhybotError(file.locate(error.key, error.problem)) from None
    decider, spec, space = tried.decider, tried.decider.spec, tried.decider.explainer.space

    def packed(table: pd.DataFrame) -> bytes:
        # Other columns, such as names and addresses, are not needed, so they are not stored.
        needed = {*space.names, *space.columns, *spec.features, spec.target}
        return pack(table[[name for name in table.columns if name in needed]])

    attachments = {name: one.read() for name, one in tried.attachments.items()}
    if decider.held_out is not None:
        attachments[loading.HELD_OUT] = packed(decider.held_out)
    with trial.blaming(spec_path.parent / (spec.held_out or spec.data)):
        held_out_scores(decider)
    with trial.blaming(spec_path.parent / spec.data):
        study = Study.of(decider)
    described = spec.model_dump(mode="json", exclude_defaults=True, by_alias=True)
    outline = loading.outline(decider, tried.seconds_per_row)
    version, is_new = log.versions.add(
        spec.name, described, outline, tried.file.read(), packed(tried.data), attachments
    )
    log.versions.keep_study(version.id, study.pack())
    return version, is_new
