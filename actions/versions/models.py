"""From a spec and the files that a version stores to its model."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

import pandas as pd

from actions.spec import SpecError
from actions.spec.schema import EndpointSpec, Spec
from actions.versions.processes.deadlines import deadline
from actions.versions.processes.pool import POOL, Hosted
from ciu_core import InputError, ModelError
from ciu_core.models import Endpoint, Model, Remote
from ciu_core.models.readings import Reading
from ciu_core.runners.base import Runner
from ciu_core.runners.forests import Forest
from ciu_core.runners.host.recipe import Recipe, Source
from ciu_core.values import Floats

MODULE = "module:"
"""Among a version's attachments, this starts the name of each file of the operator's own code."""


def output_key(context: str) -> str:
    return f"output:{context}"


@dataclass(frozen=True)
class Blob:
    """A file that is read only when a process must load it."""

    digest: str
    read: Callable[[], bytes]

    @classmethod
    def of(cls, content: bytes) -> "Blob":
        return cls(hashlib.sha256(content).hexdigest(), lambda: content)


class InProcess(Runner):
    """A model in a process of its own."""

    def __init__(self, hosted: Hosted) -> None:
        self._hosted = hosted
        self.traits, self.other_release = POOL.loaded(hosted)

    def _run(self, output: str, table: pd.DataFrame) -> Any:
        return POOL.call(self._hosted, "run", output, table, rows=len(table))

    def forest(self) -> Forest | None:
        return POOL.call(self._hosted, "forest")  # type: ignore[no-any-return]

    def transform(self, table: pd.DataFrame) -> Floats:
        return POOL.call(self._hosted, "transform", table, rows=len(table))  # type: ignore[no-any-return]

    def found_modules(self) -> list[Path]:
        return list(map(Path, POOL.call(self._hosted, "found_modules")))


class Served(Remote):
    def _post(self, body: dict[str, Any]) -> Any:
        deadline()
        return super()._post(body)


def runner_of(
    spec: Spec, file: Blob, attachments: Mapping[str, Blob], *, trusts_all: bool = False, folders: Sequence[str] = ()
) -> Runner:
    """`folders` are searched for modules that the spec does not name."""
    if isinstance(spec.model, EndpointSpec):
        return Served(Endpoint(**spec.model.model_dump()))
    homes = {PurePath(one).name: PurePath(one).parent for one in spec.modules}
    stored = {name.removeprefix(MODULE): one for name, one in attachments.items() if name.startswith(MODULE)}
    paths = {name: str(homes[PurePosixPath(name).parts[0]] / name) for name in stored}
    # Only code can tell where it came from.
    path = spec.model_file if spec.model_function else f"model{PurePath(spec.model_file).suffix}"
    trusted = None if trusts_all else tuple(spec.trusted)

    def recipe() -> Recipe:
        modules = {name: Source(one.read(), paths[name]) for name, one in stored.items()}
        return Recipe(Source(file.read(), path), spec.model_function, modules, trusted, folders)

    code = frozenset((paths[name], one.digest) for name, one in stored.items())
    return InProcess(Hosted((file.digest, path, spec.model_function, code, trusted, *folders), spec.python, recipe))


def outputs_of(spec: Spec, attachments: Mapping[str, Blob], *, lenient: bool = False) -> dict[str, Model]:
    """The model of each context that judges by an output of its own."""
    found = {}
    for name, context in spec.contexts.items():
        if own := context.output and spec.for_output(context.output):
            try:
                runner = runner_of(own, attachments[output_key(name)], attachments, trusts_all=lenient)
                found[name] = model_of(own, runner, lenient=lenient)
            except (InputError, ModelError) as error:
                raise SpecError(("contexts", name, "output"), str(error)) from None
    return found


def model_of(spec: Spec, runner: Runner, *, lenient: bool = False, reading: Reading | None = None) -> Model:
    levels = {name: one.levels for name, one in spec.features.items() if one.levels}
    return Model(runner, spec.classes, levels, lenient=lenient, reading=reading)
