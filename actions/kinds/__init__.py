"""One module for each kind of question. Its function of the same name gathers the facts, and changes nothing.

A function that takes a `Case` answers about one decision, one that takes a `Setting` about the decider, and one that
can do without either is small talk. A module's `of_group`, if it has one, answers about many decisions. A kind that is
about the decider lists in `READS` the fields of `Group` that it reads itself.
"""

from collections.abc import Callable
from importlib import import_module
from inspect import get_annotations
from pkgutil import iter_modules
from typing import Any

from actions.explaining.case import Case, Setting
from actions.explaining.facts import Facts
from actions.explaining.groups.selection import GroupError, named_by, not_for_group
from actions.request import Request

_MODULES = {module.name: import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)}

KINDS: dict[str, Callable[[Any, Request], Facts]] = {name: getattr(one, name) for name, one in _MODULES.items()}

_TAKES = {name: next(iter(get_annotations(function).values())) for name, function in KINDS.items()}

SMALL_TALK = frozenset(name for name, taken in _TAKES.items() if taken not in (Case, Setting))
ABOUT_THE_DECIDER = frozenset(name for name, taken in _TAKES.items() if taken is Setting)


def gather(setting: Setting | None, request: Request) -> Facts:
    kind, module = request.kind, _MODULES[request.kind]
    if kind in SMALL_TALK:
        return KINDS[kind](setting, request)
    if setting is None:
        raise ValueError(f"a request of the kind {kind!r} needs a decider")
    if _TAKES[kind] is Case:
        is_of_group = request.decision is None or not isinstance(setting, Case)
    else:
        is_of_group = bool(named_by(request) - getattr(module, "READS", set()))
    try:
        function: Callable[[Any, Request], Facts] = getattr(module, "of_group", not_for_group)
        return (function if is_of_group else KINDS[kind])(setting, request)
    except GroupError as error:
        return error.facts
