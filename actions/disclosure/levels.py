"""Rare categories, which a subject's loose words must not be taken for: the answer would spell them out."""

import re

from actions.explaining.case import Case, Setting
from actions.explaining.reasons import SMALLEST_GROUP
from actions.understanding.question import Entity, Question
from db import Filter


def without_rare_levels(question: Question, setting: Setting) -> Question:
    """The question, naming no rare level but the subject's own and those that they typed whole."""
    if setting.scope.role == "staff":
        return question
    inputs = setting.decision.inputs if isinstance(setting, Case) else {}

    def is_hidden(name: str, text: str) -> bool:
        decider = setting.decider
        if name not in decider.known or _words(text) in _words(question.text):
            return False
        level = decider.level(name, text)
        is_own = name in inputs and decider.known[name].read(inputs[name]) == level
        return not is_own and len(decider.reference.fitting([Filter(name, "is", level)])) < SMALLEST_GROUP

    hidden = [one for one in question.entities if one.level and is_hidden(one.value, one.level)]

    def pruned(state: Entity) -> Entity:
        # If the words name a hidden level, or come nearest to one, the next nearest is not what was meant.
        named = {one.value for one in hidden if one.start < state.end and state.start < one.end}
        levels = {
            name: {text: fit for text, fit in fits.items() if not is_hidden(name, text)}
            for name, fits in state.value["levels"].items()
            if fits and name not in named and not is_hidden(name, max(fits, key=fits.get))
        }
        return state.model_copy(update={"value": {**state.value, "levels": levels}})

    kept = (one for one in question.entities if one not in hidden)
    return question.model_copy(update={"entities": [pruned(one) if one.entity == "state" else one for one in kept]})


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
