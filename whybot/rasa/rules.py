"""The assistant's intents and actions are whichever its rules name, so no list has to be kept beside them."""

import re

from whybot.rasa.cache import BOT


def named_in_rules(key: str) -> list[str]:
    rules = "".join(path.read_text(encoding="utf-8") for path in (BOT / "data/rules").glob("*.yml"))
    return sorted(set(re.findall(rf"(?m)^ *- {key}: (\w+)", rules)))


def intents() -> list[str]:
    return [name for name in named_in_rules("intent") if name != "nlu_fallback"]


def kinds() -> list[str]:
    """The intents that a message's words can give. The others are told by its form alone."""
    return [name for name in intents() if name not in ("digit", "number", "suggestion")]
