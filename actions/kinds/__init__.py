"""One module for each kind of question. Its function of the same name gathers the facts."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from actions.explaining.case import Case
from actions.explaining.facts import Facts
from actions.understanding.question import Question

KINDS: dict[str, Callable[[Any, Question], Facts]] = {
    module.name: getattr(import_module(f"{__name__}.{module.name}"), module.name) for module in iter_modules(__path__)
}


def needs_decision(kind: str) -> bool:
    """A function that takes a `Setting`, and not a `Case`, can answer with no decision in focus."""
    return Case in KINDS[kind].__annotations__.values()
