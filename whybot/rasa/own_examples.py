"""The operator's own example questions."""

import json
import re
from pathlib import Path

from pydantic import RootModel

from actions.spec.checks import expected_one_of
from actions.spec.schema import Text
from whybot.errors import WhybotError
from whybot.files.yaml_file import YamlFile
from whybot.rasa.rules import intents

_MARK = re.compile(r"\[[^\[\]]+\]\((?:feature|outcome|decision)\)")


class Examples(RootModel[dict[str, list[Text]] | None]):
    """Questions by their kind."""


def own_examples(path: Path) -> str | None:
    """The operator's file as Rasa training data, or None if they have no examples."""
    if not path.exists():
        return None
    file = YamlFile.read(path)
    groups = []
    for kind, texts in (file.parse(Examples).root or {}).items():
        if kind not in intents():
            raise WhybotError(file.locate([kind], expected_one_of(kind, "a kind of question", intents())))
        for place, text in enumerate(texts):
            if re.search(r"^/|[\[\]{}]", _MARK.sub("x", text)):
                problem = "expected plain text, with brackets only as in [income](feature) and no leading /"
                raise WhybotError(file.locate([kind, place], problem))
        examples = [{"text": " ".join(text.split()), "metadata": {"own": True}} for text in texts]
        groups += [{"intent": kind, "examples": examples}] if examples else []
    # JSON is YAML; Rasa knows a file of examples by a line that starts with "nlu:".
    return f'version: "3.1"\nnlu: {json.dumps(groups, ensure_ascii=False)}\n' if groups else None
