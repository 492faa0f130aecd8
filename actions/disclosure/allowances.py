"""What each role is allowed."""

from dataclasses import replace
from typing import TypeVar

from actions.disclosure.logged import logged_decision
from actions.explaining.allowance import Allowance
from actions.explaining.case import Case, Setting
from ciu_core import Value
from db import Filter, Scope

UNLIMITED = Allowance(smallest_group=1, rarest_level=0, exact_totals=True, other_cases=True)

Placed = TypeVar("Placed", bound=Setting)


def permitted(setting: Placed) -> Placed:
    """The setting, with the allowance of whoever asks."""
    if setting.scope.role == "staff":
        return replace(setting, allowance=UNLIMITED)
    allowance = Allowance(as_told=lambda one: logged_decision(one, replace(setting, version_id=one.version_id)))
    return replace(setting, allowance=allowance)


def speaks_for_subject(scope: Scope) -> bool:
    return scope.role == "subject"


def is_rationed(scope: Scope) -> bool:
    """An operator who asks in a subject's place has no credential, and no limit on what-ifs."""
    return speaks_for_subject(scope) and scope.credential is not None


def may_name(setting: Setting, feature: str, level: Value) -> bool:
    """Whether loose words may be taken for this level. An answer spells it out, and a rare one may be one person's."""
    decider, rarest = setting.decider, permitted(setting).allowance.rarest_level
    if not rarest or feature not in decider.known:
        return True
    inputs = setting.decision.inputs if isinstance(setting, Case) else {}
    is_own = feature in inputs and decider.known[feature].read(inputs[feature]) == level
    return is_own or len(decider.reference.fitting([Filter(feature, "is", level)])) >= rarest
