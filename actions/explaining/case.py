"""A logged decision, with the version that made it and the scope of whoever asks."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from propcache.api import cached_property

from actions.explaining.allowance import Allowance
from actions.explaining.course import course_of, names_a_person
from actions.explaining.facts import (
    Course,
    Decided,
    Facts,
    Grounds,
    NotByModel,
    Replacement,
    ReviewState,
    Standing,
    Verdict,
)
from actions.spec.wording import Wording
from actions.versions.cache import Deciders
from actions.versions.decider import Decider
from actions.versions.study import Study
from ciu_core import Explanation, ModelError, Result, Survey
from db import Decision, History, Log, Review, Scope, Turn, Version

# A replay may differ this much from the logged score, as it does on other hardware.
SCORE_TOLERANCE = 0.005


@dataclass(frozen=True)
class Setting:
    """Who is asking, and about which version of which decider."""

    turn: Turn
    log: Log
    deciders: Deciders
    version_id: int
    asked_context: str | None = field(default=None, kw_only=True)
    runs_model: bool = field(default=True, kw_only=True)
    """If not, the log, the spec and the reference data are all there is, and what needs more raises `ModelError`."""
    allowance: Allowance = field(default=Allowance(), kw_only=True)

    @property
    def scope(self) -> Scope:
        return self.turn.scope

    @cached_property
    def decider(self) -> Decider:
        return (self.deciders.get if self.runs_model else self.deciders.without_model)(self.version_id)

    @property
    def wording(self) -> Wording:
        return self.deciders.wording(self.version_id)

    @property
    def study(self) -> Study:
        self._need_model()
        return self.deciders.study(self.version_id)

    def thins(self, facts: Facts) -> bool:
        """Whether these rest on fewer probes than a light model would have been given."""
        if facts.rests_on == "study":
            return self.decider.explainer.is_thinned
        if facts.rests_on == "survey" and isinstance(self, Case):
            return self.survey.is_thinned
        return getattr(facts, "thinned", False)

    def _need_model(self) -> None:
        if not self.runs_model:
            raise ModelError("this needs the model")

    @property
    def context(self) -> str | None:
        """The context that the conversation has switched to, if this version has it."""
        return self.asked_context if self.asked_context in self.wording.spec.contexts else None

    @property
    def version(self) -> Version:
        return self.deciders.version(self.version_id)


@dataclass(frozen=True)
class Case(Setting):
    decision: Decision
    overriding: Decision | None = field(default=None, kw_only=True)
    """If `decision` is only what the model made of the details, what a person decided in its place."""

    def about(self, decision: Decision) -> "Case":
        return replace(self, version_id=decision.version_id, decision=decision, overriding=None)

    def as_the_model_had_it(self) -> "Case":
        if self.standing != "overridden":
            return self
        result = self.survey.result
        found = {"outcome": result.outcome, "estimate": result.estimate, "decided_by": None, "computed": True}
        scores = result.scores or {"estimate": result.estimate or 0.0}
        own = replace(self.decision, **found, scores=scores, decided_at=None)  # type: ignore[arg-type]
        return replace(self, decision=own, overriding=self.decision)

    @cached_property
    def line(self) -> list[Decision]:
        """The decision as it was first made, and each amendment. The last is the one that stands."""
        logged = self.log.decisions.line(self.scope, self.decision)
        if self.overriding is None:
            return logged
        place = logged.index(self.overriding)
        return [*logged[:place], self.decision, *logged[place:]]

    @cached_property
    def reviews(self) -> list[Review]:
        return self.log.reviews.of(self.scope, self.decision)

    @cached_property
    def course(self) -> Course | None:
        return course_of(self.wording.spec, self.line, self.reviews)

    @property
    def is_replaced(self) -> bool:
        return self.overriding is not None or self.line[-1].sequence != self.decision.sequence

    @property
    def is_past(self) -> bool:
        """Whether the outcome no longer stands."""
        return self.is_replaced or bool(self.course and self.course.unlogged)

    @cached_property
    def survey(self) -> Survey:
        self._need_model()
        return self.deciders.survey(self.decision)

    @property
    def outcome(self) -> str | None:
        return self.decision.outcome

    @property
    def judged(self) -> str | None:
        """The outcome to which scores, utilities and influences refer."""
        return self.decider.favourable or self.survey.result.outcome_by_score

    @cached_property
    def explanation(self) -> Explanation:
        return self.survey.explain(self.judged, jointly=True)

    @property
    def runner_up(self) -> str | None:
        """The outcome that the person most likely has in mind instead."""
        if self.decider.favourable not in (None, self.outcome):
            return self.decider.favourable
        rule, scores = self.decider.explainer.rule, self.survey.curves.own[None]
        others = [name for name in rule.scored_outcomes if name != self.outcome]
        return max(others, key=lambda name: rule.margin(scores, rule.position(name))[0], default=None)

    @cached_property
    def history(self) -> History:
        """The subject's decisions, this one included."""
        return self.log.decisions.history(self.scope, self.decision)

    @cached_property
    def earlier(self) -> list["Case"]:
        """The subject's decision before this one, if there is one."""
        previous = self.history.before(self.decision).last()
        return [self.about(previous)] if previous else []

    @property
    def names_a_person(self) -> bool:
        return names_a_person(self.wording.spec, self.decision)

    @cached_property
    def standing(self) -> Standing:
        decision, replay = self.decision, self.survey.result
        agrees = replay.outcome == decision.outcome
        if replay.outcome is None and replay.estimate is not None and decision.estimate is not None:
            agrees = _is_rounding_of(decision.estimate, replay.estimate)
        if agrees and replay.rule:
            return "rule"
        if self.names_a_person:
            return "agreed" if agrees else "overridden"
        if not agrees and decision.amends and self.course and self.course.step(decision.decision_id).is_override:
            return "overridden"
        unchanged = all(
            math.isclose(score, decision.scores.get(name, math.nan), rel_tol=SCORE_TOLERANCE, abs_tol=SCORE_TOLERANCE)
            for name, score in (replay.scores or {"estimate": replay.estimate or 0.0}).items()
        )
        return "model" if agrees and (unchanged or self._was_misscored) else "unreproduced"

    @property
    def _was_misscored(self) -> bool:
        """A saved model does not change, so then it is the logged score that is wrong, and that was whybot's own."""
        is_old = self.decision.computed is None and self.wording.spec.is_saved_model
        return is_old and self.deciders.is_misread(self.version_id)

    @property
    def is_explainable(self) -> bool:
        return self.standing in ("model", "agreed")

    @property
    def is_clear_cut(self) -> bool:
        """No other value of any one feature changes the outcome."""
        return self.outcome is not None and not self.survey.tipping_features

    @property
    def is_reproduced(self) -> bool:
        return self.standing not in ("overridden", "unreproduced")

    @property
    def changeable_tipping_features(self) -> list[str]:
        """The features that change the outcome alone and that a person could be asked to change, by influence."""
        tipping, limits = set(self.survey.tipping_features), self.decider.limits
        return [
            one.name for one in self.explanation.features if one.name in tipping and limits[one.name].change != "never"
        ]

    def verdict(self, result: Result) -> Verdict:
        bands = self.decider.explainer.rule.bands
        scored = bands.score if bands else self.judged
        score = (result.scores[scored] if scored else result.estimate) or 0.0
        rule = result.rule.text if result.rule else None
        return Verdict(outcome=result.outcome, score=score, score_of=scored, scores=result.scores, rule=rule)

    def not_by_model(self, header: dict[str, Any], answer: bool | None = None) -> NotByModel:
        result = self.survey.result
        conditions = result.rule.conditions if result.rule and self.standing == "rule" else ()
        tested = {one.feature: self.survey.inputs[one.feature] for one in conditions}
        stored = self.stored if self.standing == "unreproduced" else None
        return NotByModel(
            **header, tested=tested, outcome_by_score=result.outcome_by_score, stored=stored, answer=answer
        )

    @cached_property
    def stored(self) -> Grounds | None:
        return Grounds.of(self.log.reasons.of(self.decision))

    @cached_property
    def on_record(self) -> dict[str, Any]:
        """The fields of `Decided` that need no model."""
        decision, failures = self.decision, self.wording.spec.failures
        review, new = next(reversed(self.reviews), None), self.line[-1] if self.is_replaced else None
        return {
            "decision_id": decision.decision_id,
            "decided_at": decision.decided_at,
            "outcome": decision.outcome,
            "logged_estimate": decision.estimate,
            "failure": failures.get(self.log.actuals.of(decision) or "") if failures else None,
            "review": review and ReviewState.model_validate(review, from_attributes=True),
            "amends": decision.amends,
            "replaced_by": new and Replacement(**vars(new), logged_estimate=new.estimate),
            "course": self.course,
        }

    def unchecked_header(self, stored: Grounds | None) -> dict[str, Any]:
        """The fields of `Decided`, from the log alone."""
        decision, scores = self.decision, self.decision.scores if self.wording.classes else {}
        scored = next((name for name in (self.wording.favourable, decision.outcome, *scores) if name in scores), None)
        is_by_rule = stored and stored.standing == "rule"
        return self.on_record | {
            "score": scores[scored] if scored else decision.scores["estimate"],
            "score_of": scored,
            "scores": scores,
            "rule": stored.rule if stored else None,
            "decided_by": decision.decided_by if self.names_a_person and not is_by_rule else None,
            "standing": stored.standing if stored else "unchecked",
            "judged": stored.judged if stored else None,
            **dict.fromkeys(("model_outcome", "cutoff", "bands")),
        }

    @cached_property
    def header(self) -> dict[str, Any]:
        """The fields of `Decided`, with which every answer about this decision begins."""
        if not self.runs_model:
            return self.unchecked_header(self.stored)
        rule = self.decider.explainer.rule
        return dict(
            Decided(
                **(dict(self.verdict(self.survey.result)) | self.on_record),
                decided_by=self.decision.decided_by if self.standing in ("agreed", "overridden") else None,
                standing=self.standing,
                model_outcome=self.survey.result.outcome,
                judged=self.judged,
                cutoff=rule.cutoff,
                bands=dict(rule.bands.at_least) if rule.bands else None,
            )
        )


def _is_rounding_of(logged: float, estimate: float) -> bool:
    return math.isclose(logged, estimate, rel_tol=SCORE_TOLERANCE) or logged in (round(estimate, n) for n in range(6))
