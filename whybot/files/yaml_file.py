"""YAML files that people write, checked against a model, with errors that name the file, the line and the key."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, SequenceNode

from actions.spec.checks import expected_one_of
from whybot.errors import WhybotError
from whybot.files.text import read_text

Parsed = TypeVar("Parsed", bound=BaseModel)
MOST_ERRORS = 10

_EXPECTED = {
    "missing": "this key is required",
    "model_type": "expected keys and values",
    "dict_type": "expected keys and values",
    "list_type": "expected a list, such as [a, b]",
    "string_type": "expected text",
    "string_pattern_mismatch": "expected letters, digits, '-', '_' or '.', and at most 64 of them",
}


@dataclass(frozen=True)
class YamlFile:
    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "YamlFile":
        return cls(path, read_text(path))

    def parse(self, model: type[Parsed]) -> Parsed:
        try:
            # YAML 1.2, in which `yes` and `no` are text.
            return model.model_validate(YAML(typ="safe", pure=True).load(self.text))
        except YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            where = f"{self.path}, line {mark.line + 1}" if mark else self.path
            raise WhybotError(f"{where}: expected YAML: {getattr(error, 'problem', None) or error}") from None
        except ValidationError as error:
            problems = [self.locate(one["loc"], _explain(one, model)) for one in error.errors()[:MOST_ERRORS]]
            raise WhybotError("\n".join(problems)) from None

    def locate(self, key: Sequence[str | int], problem: str) -> str:
        node, line = YAML(typ="safe", pure=True).compose(self.text), None
        for part in key:
            if isinstance(node, MappingNode):
                found = [(name, value) for name, value in node.value if str(name.value).lower() == str(part).lower()]
            else:
                found = (
                    [(one, one) for one in node.value[part:]]
                    if isinstance(node, SequenceNode) and isinstance(part, int)
                    else []
                )
            if not found:
                break
            line, node = found[0][0].start_mark.line + 1, found[0][1]
        where = f"{self.path}, line {line}" if line else str(self.path)
        return ": ".join(filter(None, [where, ".".join(map(str, key)), problem]))


def _explain(error: ErrorDetails, model: type[BaseModel]) -> str:
    if error["type"] == "extra_forbidden":
        return expected_one_of(str(error["loc"][-1]), "one of these keys", _keys_at(model, error["loc"][:-1]))
    expected = (
        _EXPECTED.get(error["type"])
        or error["msg"].removeprefix("Value error, ").replace("Input should be", "expected").split(", unable")[0]
    )
    # An address may hold a password.
    return (
        expected
        if error["type"] == "missing" or "url" in error["loc"]
        else f"{expected}, got {repr(error['input'])[:80]}"
    )


def _keys_at(model: type[BaseModel], key: Sequence[str | int]) -> list[str]:
    root = model.model_json_schema()

    def resolved(schema: dict[str, Any]) -> dict[str, Any]:
        schema = schema.get("anyOf", [schema])[0]
        return dict(root["$defs"][schema["$ref"].rpartition("/")[2]]) if "$ref" in schema else schema

    schema = root
    for part in key:
        schema = resolved(
            schema.get("properties", {}).get(part) or schema.get("items") or schema["additionalProperties"]
        )
    return list(schema["properties"])
