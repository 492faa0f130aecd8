"""The operator's own example questions."""

import re
from pathlib import Path

from pydantic import RootModel

from actions.spec.checks import expected_one_of
from actions.spec.schema import Text
from whybot.errors import WhybotError
from whybot.files.yaml_file import YamlFile
from whybot.rasa.rules import kinds

_MARK = re.compile(r"\[[^\[\]]+\]\((?:feature|outcome|decision)\)")


class Examples(RootModel[dict[str, list[Text]] | None]):
    """Questions by their kind."""


def own_examples(path: Path) -> dict[str, list[str]]:
    """The operator's questions by their kind, checked."""
    if not path.exists():
        return {}
    file = YamlFile.read(path)
    examples = file.parse(Examples).root or {}
    for kind, texts in examples.items():
        if kind not in kinds():
            raise WhybotError(file.locate([kind], expected_one_of(kind, "a kind of question", kinds())))
        for place, text in enumerate(texts):
            if re.search(r"^/|[\[\]{}]", _MARK.sub("x", text)):
                problem = "expected plain text, with brackets only as in [income](feature) and no leading /"
                raise WhybotError(file.locate([kind, place], problem))
    return examples
