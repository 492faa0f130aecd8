"""What a model's process is given to load."""

from __future__ import annotations

import sys
import types
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path, PurePath, PurePosixPath
from typing import Any, NamedTuple

from ciu_core.errors import InputError, MissingCodeError, ModelError
from ciu_core.runners import files
from ciu_core.runners.base import Runner


class Source(NamedTuple):
    content: bytes
    path: str
    """Where it came from, as it may read other files beside it."""


@dataclass(frozen=True)
class Recipe:
    model: Source
    function: str | None = None
    """For a Python file, what in it to call."""
    modules: Mapping[str, Source] = field(default_factory=dict)
    """The operator's own code, by its path as Python would find it: "steps.py", or "shop/steps.py" in a package."""
    trusted: Sequence[str] | None = ()
    folders: Sequence[str] = ()
    """Where else to look for modules, when finding out which ones the model needs."""

    def prepare_imports(self) -> None:
        """This changes how the whole process imports."""
        sys.path.extend(self.folders)
        sys.meta_path.insert(0, _Stored(self.modules))
        # What was defined in the script that trained the model is saved as a part of `__main__`.
        script = sys.modules["__main__"] = types.ModuleType("__main__")
        script.__getattr__ = self._from_script  # type: ignore[method-assign]

    def runner(self) -> Runner:
        if self.function is None:
            return files.load(self.model.content, PurePath(self.model.path).suffix, self.trusted)
        # Dataclasses and pickle look a module up by its name.
        module = sys.modules["whybot_model"] = types.ModuleType("whybot_model")
        try:
            _execute(module, self.model)
            return files.runner_for(getattr(module, self.function))
        except InputError:
            raise
        except Exception as error:
            kind = MissingCodeError if isinstance(error, ImportError) else ModelError
            raise kind(f"loading {self.function} raised {type(error).__name__}: {error}") from error

    def _from_script(self, name: str) -> Any:
        for path in () if name.startswith("__") else self.modules:
            if "/" not in path and hasattr(module := import_module(PurePosixPath(path).stem), name):
                return getattr(module, name)
        raise AttributeError(f"{name} was defined in the script that saved the model")

    def found_modules(self) -> list[str]:
        """The files and packages in `folders` that have been imported."""
        found = []
        for name, module in list(sys.modules.items()):
            spec = getattr(module, "__spec__", None)
            if spec is not None and "." not in name and not isinstance(spec.loader, _Stored):
                place = next(iter(spec.submodule_search_locations or ()), spec.origin)
                found += [place] if place and str(Path(place).parent) in self.folders else []
        return sorted(found)


def _execute(module: types.ModuleType, source: Source) -> None:
    module.__file__ = source.path
    exec(compile(source.content, source.path, "exec", dont_inherit=True), module.__dict__)


class _Stored:
    """Imports the modules that were stored with the model, ahead of any others by their names."""

    def __init__(self, modules: Mapping[str, Source]) -> None:
        self._modules = modules

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        is_package = any(path.startswith(f"{stem}/") for path in self._modules)
        if not is_package and f"{stem}.py" not in self._modules:
            return None
        source = self._modules.get(f"{stem}/__init__.py" if is_package else f"{stem}.py")
        return ModuleSpec(name, self, loader_state=source, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader_state:
            _execute(module, module.__spec__.loader_state)
