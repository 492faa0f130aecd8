"""What Rasa asks of a component that stores what it learns."""

from abc import abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Dict

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage


class Stored(GraphComponent):  # type: ignore[misc]
    def __init__(self, config: Dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        self.config = config
        self._storage = storage
        self.resource = resource

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "Stored":
        return cls(config, model_storage, resource)

    @classmethod
    def load(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> "Stored":
        component = cls(config, model_storage, resource)
        with model_storage.read_from(resource) as folder:
            component.restore(folder)
        return component

    def writing(self) -> AbstractContextManager[Path]:
        folder: AbstractContextManager[Path] = self._storage.write_to(self.resource)
        return folder

    @abstractmethod
    def restore(self, folder: Path) -> None:
        """Read back what `train` wrote."""
