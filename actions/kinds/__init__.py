"""One module for each kind of question about a decision. Its function of the same name gathers the facts."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from actions.case import Case
from actions.facts import Facts
from actions.question import Question

KINDS: dict[str, Callable[[Case, Question], Facts]] = {
    module.name: getattr(import_module(f"{__name__}.{module.name}"), module.name) for module in iter_modules(__path__)
}
