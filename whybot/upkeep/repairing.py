"""Decisions whose outcome whybot computed, and would now compute otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from time import monotonic

import numpy as np

from actions.explaining.case import SCORE_TOLERANCE
from actions.versions import loading
from actions.versions.decider import Decider
from actions.versions.study import Study
from ciu_core import InputError, ModelError, Result
from ciu_core.errors import ModelAwayError
from db import Decision, Version
from whybot.casework.amendments import amendment_id
from whybot.home import Home
from whybot.ingest.records import Record
from whybot.ingest.scoring import record

CELLS_IN_A_PAGE, AMENDED_AT_ONCE = 100_000, 500


@dataclass(frozen=True)
class Wrong:
    decision_id: str
    logged: str | float | None
    now: str | float | None


@dataclass
class Findings:
    version: Version
    wrong: list[Wrong] = field(default_factory=list)
    misscored: list[int] = field(default_factory=list)
    """The sequences of those whose score was wrong, whatever came of it."""
    examined: int = 0
    failed: int = 0
    """How many the model does not take."""
    is_whole: bool = True


def alike(version: Version, others: Sequence[Version]) -> list[Version]:
    """Those with the same model and decision rule, of which this one can therefore judge the outcomes."""

    def decides_by(one: Version) -> tuple[object, ...]:
        return one.model_digest, *(one.spec.get(key) for key in ("cutoff", "bands", "rules"))

    return [one for one in others if decides_by(one) == decides_by(version)]


def examine(home: Home, version: Version, by: Version | None = None, seconds: float = float("inf")) -> Findings:
    """As the version itself now computes them, or as another does."""
    own, decider = home.deciders.get(version.id), home.deciders.get((by or version).id)
    found, until = Findings(version), monotonic() + seconds
    size = min(max(CELLS_IN_A_PAGE // len(decider.explainer.space.names), 1), decider.explainer.most_scored)
    for page in home.log.repairs.candidates(version, size):
        if monotonic() > until:
            found.is_whole = False
            break
        computed = [one for one, is_so in zip(page, _were_computed(home, own, page), strict=True) if is_so]
        for decision, result in zip(computed, _replayed(decider, computed), strict=True):
            found.examined, found.failed = found.examined + 1, found.failed + (result is None)
            if result is None:
                continue
            now = result.scores or {"estimate": result.estimate or 0.0}
            is_off = any(
                not abs(score - decision.scores.get(name, np.nan))
                <= SCORE_TOLERANCE * max(abs(score), bool(result.scores))
                for name, score in now.items()
            )
            found.misscored += [decision.sequence] * is_off
            if result.outcome != decision.outcome or (is_off and result.outcome is None):
                found.wrong.append(
                    Wrong(
                        decision.decision_id, decision.outcome or decision.estimate, result.outcome or result.estimate
                    )
                )
    return found


def _were_computed(home: Home, decider: Decider, page: Sequence[Decision]) -> Iterator[bool]:
    """Format 0001 did not say. There, an outcome that the logged scores do not give, or a person's, was stated."""
    for one in page:
        if one.computed is not None:
            yield one.computed
        elif home.as_subject(one).names_a_person:
            yield False
        elif not decider.outcomes:
            yield one.estimate == one.scores["estimate"]
        elif decider.classes and set(decider.classes) != set(one.scores):
            yield one.outcome == max(one.scores, key=one.scores.__getitem__)
        else:
            scored = Result(None, one.scores, one.scores.get("estimate"))
            yield decider.explainer.decide_on(one.inputs, scored).outcome == one.outcome


def _replayed(decider: Decider, decisions: Sequence[Decision]) -> Sequence[Result | None]:
    try:
        return decider.explainer.decide([one.inputs for one in decisions]) if decisions else []
    except ModelAwayError:
        raise
    except (InputError, ModelError):
        half = len(decisions) // 2
        return [*_replayed(decider, decisions[:half]), *_replayed(decider, decisions[half:])] if half else [None]


def doubt(home: Home, version: Version) -> str | None:
    """What may be wrong with an unchecked version, and cannot be put right from what it stores."""
    if loading.was_checked(version):
        return None
    explainer = home.deciders.get(version.id).explainer
    categories = explainer.model.typed(explainer.space.frame(explainer.reference.rows[:1]))[1]
    if not (guessed := [name for name, one in categories.items() if one.coded and not one.levels]):
        return None
    return (
        f"its model knows the levels of {', '.join(guessed)} only by number, and their order was never checked. Add "
        f"its spec again, and then run `whybot repair {version.decider} --version N` with the new version's number"
    )


def repair(home: Home, found: Findings, by: Version | None = None) -> None:
    """Amend each with what the model gives. It can be stopped and run again."""
    version, name = found.version, found.version.decider
    if by is None and not loading.was_checked(version) and (found.misscored or home.deciders.is_misread(version.id)):
        decider = home.deciders.get(version.id)
        # Inputs are stored in the order of the outline's features.
        outline = version.outline | decider.outline | {"features": version.outline["features"], "misread": True}
        is_settled = decider.spec.is_saved_model
        home.log.repairs.restudy(version, outline, Study.of(decider).pack(), found.misscored if is_settled else [])
    for start in range(0, len(found.wrong), AMENDED_AT_ONCE):
        old = [home.decision(name, one.decision_id) for one in found.wrong[start : start + AMENDED_AT_ONCE]]
        # The model decided then, and not now.
        records = [
            Record(
                decision_id=amendment_id(home, one),
                amends=one.decision_id,
                decided_at=one.decided_at,
                trigger=one.trigger,
            )
            for one in old
        ]
        record(home, name, records, by.number if by else None)
