"""What has become of a decision since it was first made, from the log alone."""

from itertools import pairwise

from actions.explaining.facts import Course, ReviewState, Step
from actions.spec import Spec
from db import Decision, Review


def names_a_person(spec: Spec, decision: Decision) -> bool:
    """Whether the log says that someone other than the model decided."""
    name = decision.decided_by or "model"
    return name.casefold() not in ("model", "the model", spec.name.casefold(), spec.nouns.model.casefold())


def course_of(spec: Spec, line: list[Decision], reviews: list[Review]) -> Course | None:
    """Both lists are oldest first. There is none for a decision that stands as it was made."""
    first, current = line[0], line[-1]
    # Staff may log the amendment before they close the review, or after.
    unlogged = [one for one in reviews if one.outcome == "changed" and one.decision_id == current.decision_id]
    if current is first and not unlogged:
        return None
    earlier = [one for one in reviews if one.decision_id != current.decision_id]
    corrected = [name for name, value in current.inputs.items() if first.inputs.get(name, value) != value]
    corrected = [name for name in corrected if not (name in spec.features and spec.features[name].derived)]
    return Course(
        steps=[_step(spec, one, last) for last, one in pairwise([None, *line]) if one],
        before={name: first.inputs[name] for name in corrected},
        after={name: current.inputs[name] for name in corrected},
        follows_review=any(one.opened_at <= current.logged_at and one.outcome != "stands" for one in earlier),
        outlasts_review=any(
            one.outcome == "stands" and one.closed_at and one.closed_at < current.logged_at for one in reviews[-1:]
        ),
        unlogged=ReviewState.model_validate(unlogged[-1], from_attributes=True) if unlogged else None,
    )


def _step(spec: Spec, decision: Decision, last: Decision | None) -> Step:
    is_named = names_a_person(spec, decision)
    is_restated = last is not None and decision.computed is False and decision.inputs == last.inputs
    return Step(
        decision_id=decision.decision_id,
        decided_at=decision.decided_at,
        decided_by=decision.decided_by if is_named else None,
        outcome=decision.outcome,
        logged_estimate=decision.estimate,
        # Where there are hard rules, it takes the model to tell which of the two decided.
        by_model=not (is_named or is_restated or spec.rules),
        is_override=last is not None and (is_named or is_restated) and _result(decision) != _result(last),
    )


def _result(decision: Decision) -> str | float | None:
    return decision.outcome or decision.estimate
