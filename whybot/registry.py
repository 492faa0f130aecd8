"""Registering a spec, with its model and reference data, as a version of a decider."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from actions.decider import Decider, pack
from actions.spec import Spec, SpecError
from ciu_core import InputError, ModelError
from db import Log, Version
from whybot.errors import WhybotError
from whybot.files.reference import read_model, read_reference
from whybot.files.yaml_file import YamlFile


@contextmanager
def blaming(data: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, ModelError) as error:
        raise WhybotError(f"the model does not work on {data}: {error}") from error


def try_out(decider: Decider) -> None:
    """Explain one reference row, so that a model which cannot be probed fails now and not in a conversation."""
    explainer = decider.explainer
    row = zip(explainer.space.features, explainer.reference.rows[0], strict=True)
    explainer.explain({feature.name: feature.decode(code) for feature, code in row})


def with_full_path(spec: Spec, model: Path) -> Spec:
    """A Python file may read others beside it, so it must know where it came from wherever whybot is run."""
    return (
        spec.model_copy(update={"model": f"{model.resolve()}:{spec.model_function}"}) if spec.model_function else spec
    )


def add(log: Log, spec_path: Path) -> tuple[Version, bool]:
    """The decider's newest version, and whether it is new."""
    if spec_path.suffix in (".joblib", ".pkl", ".pickle", ".skops", ".onnx", ".csv"):
        raise WhybotError(f"{spec_path}: expected a spec in YAML; `whybot init MODEL DATA` writes one")
    file = YamlFile.read(spec_path)
    spec = file.parse(Spec)
    paths = {"model": spec_path.parent / spec.model_file, "data": spec_path.parent / spec.data}
    for key, path in paths.items():
        if not path.is_file() and (key == "data" or spec.model_file):
            raise WhybotError(file.locate([key], f"expected a file, relative to the spec, but there is no {path}"))
    spec = with_full_path(spec, paths["model"])
    model, content = read_model(spec, paths["model"])
    data = read_reference(paths["data"], model, spec)
    try:
        with blaming(paths["data"]):
            decider = Decider(spec, model, data)
            try_out(decider)
    except SpecError as error:
        raise WhybotError(file.locate(error.key, error.problem)) from None
    # Other columns, such as names and addresses, are not needed, so they are not stored.
    needed = {*decider.explainer.space.names, *decider.explainer.space.columns, *spec.features, spec.target}
    kept = data[[name for name in data.columns if name in needed]]
    return log.versions.add(
        spec.name, spec.model_dump(mode="json", exclude_defaults=True, by_alias=True), content, pack(kept)
    )
