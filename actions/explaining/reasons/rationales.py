"""An agent's account of a step, in the two views of Ehsan et al.: focused on what was near, or complete."""

from typing import Any, Literal

from actions.explaining.case import Case
from actions.explaining.facts import Reason, Reasoned
from actions.explaining.goals import Aim, ladder
from actions.explaining.reasons.ranking import main_reasons, opposing, supporting

MOST_FOCUSED, MOST_COMPLETE = 2, 12

View = Literal["focused", "usual", "complete"]


class Rationale(Reasoned):
    view: View
    counter_reasons: list[Reason]
    goal: Aim | None
    trigger: str | None

    def noted(self) -> dict[str, Any]:
        return super().noted() | {"said": [one.feature for one in (*self.reasons, *self.counter_reasons)]}


def rationale(case: Case, header: dict[str, Any], view: View) -> Rationale:
    spec, reasons = case.decider.spec, supporting(case)
    # After a failure, people want the whole picture unless they ask for less.
    view = "complete" if header["failure"] and view == "usual" else view
    near = [one for one in reasons if one.feature in spec.features and spec.features[one.feature].near]
    chosen = {"focused": near[:MOST_FOCUSED] or reasons[:1], "usual": main_reasons(case), "complete": reasons}
    return Rationale(
        **header,
        view=view,
        reasons=chosen[view][:MOST_COMPLETE],
        counter_reasons=opposing(case)[:MOST_COMPLETE] if view == "complete" else [],
        goal=next(iter(ladder(case)), None),
        trigger=case.decision.trigger,
    )
