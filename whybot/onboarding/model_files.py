"""The files that a spec names for its model: the model itself, the operator's own code, and the Python to run them."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from actions.spec import Spec, SpecError
from actions.spec.schema import EndpointSpec
from actions.versions.models import MODULE, Blob, InProcess, output_key, runner_of
from ciu_core import InputError, ModelError
from ciu_core.errors import MissingCodeError, UntrustedError
from ciu_core.runners.base import Runner
from whybot.console import console
from whybot.errors import WhybotError

MOST_MODULES = 1000

_OTHER_PYTHON = "name the Python that saved it, as `python` in the spec or with `whybot init --python`"


def file_at(folder: Path, name: str, *key: str) -> Path:
    if not (found := Path(os.path.normpath(folder / name))).is_file():
        raise SpecError(key, f"expected a file, relative to the spec, but there is no {found}")
    return found


def with_full_paths(spec: Spec, folder: Path) -> Spec:
    """Code may read files beside it, so it must know where it came from, wherever whybot is run."""
    if isinstance(spec.model, EndpointSpec) and spec.python and not any(one.output for one in spec.contexts.values()):
        raise SpecError(("python",), "expected none, as the model is served")
    full = {
        "python": spec.python and _python(spec.python, folder),
        "modules": [_module(m, folder) for m in spec.modules],
    }
    if spec.model_function:
        full["model"] = f"{file_at(folder, spec.model_file, 'model').resolve()}:{spec.model_function}"
    return spec.model_copy(update=full)


def _python(name: str, folder: Path) -> str:
    # Links are not followed: an environment's Python is one, and is of use only under that name.
    path = Path(os.path.normpath(folder.resolve() / Path(name).expanduser()))
    found = shutil.which("python", path=path / ("Scripts" if os.name == "nt" else "bin")) or shutil.which(path)
    if not (found := found or shutil.which(name)):
        raise SpecError(("python",), f"expected a Python, or its environment's folder, but there is none at {path}")
    return str(Path(found).absolute())


def _module(name: str, folder: Path) -> str:
    path = (folder / name).resolve()
    if not (path.is_dir() or (path.is_file() and path.suffix == ".py")) or not path.stem.isidentifier():
        raise SpecError(("modules",), f"expected a .py file or a package's folder that can be imported, got {path}")
    return str(path)


def read_files(spec: Spec, folder: Path) -> tuple[Blob, dict[str, Blob]]:
    """What a version stores of the model, which for a served one is its address; and what goes with it."""
    files: dict[str, Path] = {}
    for module in map(Path, spec.modules):
        for path in sorted(module.rglob("*.py")) if module.is_dir() else [module]:
            files[MODULE + path.relative_to(module.parent).as_posix()] = path
        if len(files) > MOST_MODULES:
            raise SpecError(("modules",), f"expected {MOST_MODULES:,} files at most; install a package of that size")
    for name, context in spec.contexts.items():
        if context.output:
            files[output_key(name)] = file_at(
                folder, spec.for_output(context.output).model_file, "contexts", name, "output"
            )
    if isinstance(spec.model, EndpointSpec):
        content = spec.model.url.encode()
    else:
        content = file_at(folder, spec.model_file, "model").read_bytes()
    return Blob.of(content), {name: Blob.of(path.read_bytes()) for name, path in files.items()}


def load(spec: Spec, file: Blob, attachments: dict[str, Blob], folders: Sequence[Path] = ()) -> Runner:
    """With an error that says what to do. `folders` are searched for the operator's own modules."""
    name = Path(spec.model_file).name
    try:
        runner = runner_of(spec, file, attachments, folders=tuple(map(str, folders)))
    except UntrustedError as error:
        options = " ".join(f"--trust {one}" for one in (*spec.trusted, *error.args))
        advice = f"If you trust them, list them under `trusted` in the spec, or give `whybot init` {options}"
        raise WhybotError(f"{name}: {error}. Loading them could run any code. {advice}") from None
    except MissingCodeError as error:
        raise WhybotError(
            f"{name}: {error}. If that is a library, install it, or {_OTHER_PYTHON}. If it is your own, list its file "
            "under `modules`, or give it to `whybot init --module`; that file is imported, so it must not train"
        ) from None
    except (InputError, ModelError) as error:
        raise WhybotError(f"{name}: {error}") from error
    if isinstance(runner, InProcess) and runner.other_release:
        saved, here = runner.other_release
        warning = f"Warning: {name} was saved by scikit-learn {saved}, and is run by {here}."
        console.print(f"{warning} It is safer to {_OTHER_PYTHON}.")
    return runner
