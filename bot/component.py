"""The parser, as a component of Rasa's pipeline."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Dict, List

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message

from bot.parser.parsing import Parser, unparsed
from bot.shelf import SHELF

ENCODER = Path(__file__).parents[1] / "encoder"


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=False)
class RequestParser(GraphComponent):  # type: ignore[misc]
    def __init__(self, alike: Sequence[Sequence[str]]) -> None:
        self._alike, self._parser = alike, Parser(ENCODER, SHELF.examples)

    @classmethod
    def create(
        cls,
        config: Dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "RequestParser":
        return cls(config["alike"])

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            text, metadata = message.get("text") or "", message.get("metadata") or {}
            if metadata.get("was_offered"):
                parts = unparsed(text, "suggestion")
            else:
                parts = self._parser.parse(text, SHELF.take(metadata.get("vocabularies", [])))
            ranking = ranked(parts["asks"][0]["readings"], self._alike)
            for key, value in {"intent": ranking[0], "intent_ranking": ranking, "parts": parts}.items():
                message.set(key, value, add_to_output=True)
        return messages


def ranked(readings: Sequence[tuple[str, float]], alike: Sequence[Sequence[str]]) -> list[dict[str, Any]]:
    """Kinds that are alike pool their chances, under the likeliest of them."""
    chances: dict[str, float] = {}
    for kind, chance in readings:
        group = next((group for group in alike if kind in group), ())
        leader = next((one for one in chances if one in group), kind)
        chances[leader] = chances.get(leader, 0) + chance
    return [{"name": kind, "confidence": chances[kind]} for kind in sorted(chances, key=lambda kind: -chances[kind])]
