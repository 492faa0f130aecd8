"""The least spec on which a model runs, from what `init` is told and what it can find out."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from actions.spec import Spec, SpecError
from actions.versions.models import InProcess
from ciu_core.reference import spread_out
from ciu_core.values import name_of
from whybot.errors import WhybotError
from whybot.onboarding import trial
from whybot.settings import Settings

_OPTIONS = {"target": "--target: ", "python": "--python: ", "modules": "--module: "}


@dataclass(frozen=True)
class Told:
    python: str | None = None
    modules: Sequence[Path] = ()
    trusted: Sequence[str] = ()
    levels: Sequence[str] = ()
    """Each as COLUMN=A,B,C."""


def first_trial(
    source: str, data: Path, name: str, target: str | None, folder: Path, told: Told
) -> tuple[Spec, trial.Trial]:
    """The spec, with its paths relative to `folder`; and its trial."""

    def relative(path: str | Path) -> str:
        return Path(os.path.relpath(Path(path).resolve(), folder)).as_posix()

    if not all("=" in one for one in told.levels):
        raise WhybotError("--levels: expected a column and its levels, as in branch=north,east,south")
    served = {"url": source, "protocol": "oip" if "/v2/" in source else "mlflow"}
    is_here = told.python and Path(told.python).expanduser().exists()
    given = {
        "name": name,
        "model": served if "://" in source else relative(source),
        "data": relative(data),
        "target": target,
        "python": str(Path(told.python or "").expanduser().absolute()) if is_here else told.python,
        "modules": list(map(relative, told.modules)),
        "trusted": list(told.trusted),
        "features": {
            column.strip(): {"levels": [level.strip() for level in levels.split(",")]}
            for column, _, levels in (one.partition("=") for one in told.levels)
        },
    }
    try:
        spec = Spec.model_validate(given)
        searched = dict.fromkeys(
            [Path(source).resolve().parent, Path.cwd().resolve(), folder] if spec.model_file else []
        )
        tried = trial.run(spec, folder, Settings.from_environment(), list(searched))
        if classes := _classes_in_the_target(tried):
            spec = tried.decider.spec.model_copy(update={"classes": classes, "modules": spec.modules})
            tried = trial.run(spec, folder, Settings.from_environment(), list(searched))
    except ValidationError as error:
        raise WhybotError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    except SpecError as error:
        problem = error.problem.replace("expected a file, relative to the spec, but there", "there")
        raise WhybotError(_OPTIONS.get(str(error.key[0]), "") + problem) from None
    runner, full = tried.decider.explainer.model.runner, tried.decider.spec
    found = runner.found_modules() if isinstance(runner, InProcess) else []
    modules = [*spec.modules, *(relative(path) for path in found if path.is_dir() or path.suffix == ".py")]
    model = given["model"] if spec.model_file else full.model
    return full.model_copy(update={"model": model, "modules": list(dict.fromkeys(modules))}), tried


def _classes_in_the_target(tried: trial.Trial) -> list[str] | None:
    """A booster's own file only numbers its classes. They were sorted, if each then scores highest where it is real."""
    decider, reference = tried.decider, tried.decider.explainer.reference
    if not decider.spec.target or list(decider.classes) != list(map(str, range(len(decider.classes) or 1))):
        return None
    target = tried.data[decider.spec.target].iloc[spread_out(len(tried.data), len(reference.scores))]
    names = list(target.dropna().unique())
    if len(names) != len(decider.classes) or all(decider.real(name) for name in names):
        return None
    names.sort(key=float if all(name_of(name).lstrip("-").isdecimal() for name in names) else str)
    means = np.array([reference.scores[(target == name).to_numpy()].mean(axis=0) for name in names])
    return list(map(name_of, names)) if (means.argmax(axis=0) == np.arange(len(names))).all() else None
