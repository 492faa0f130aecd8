"""What answers are made from. Each class is phrased by the template of the same name."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from actions.request import Request
from ciu_core import Cutoff, Value
from db.reasons import Stored

Standing = Literal["model", "rule", "agreed", "overridden", "unreproduced", "unchecked"]
"""Who decided: the model; a hard rule; someone else, as those would have; someone else, against them; or nobody that is
known, because the log says the model and the model now gives another result. It is unchecked while the model does not
run."""

Probing = Literal["survey", "study"] | None
Awaited = Literal["decision", "feature", "value", "choice", "yes"]


class Facts(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: ClassVar[str | None] = None
    """The answer's kind, where these facts show that the question was another than it seemed."""
    rests_on: ClassVar[Probing] = None
    """The probes that its figures were read from, of which a heavy model is given fewer."""
    awaits: ClassVar[Awaited | None] = None
    """What the answer asks for."""

    def noted(self) -> dict[str, Any]:
        """What the conversation should remember of this answer: fields of `Memory`."""
        return {}

    def picks(self) -> list[Request]:
        """For each thing that the answer lists, in order, the request that picking it means."""
        return []

    @property
    def is_probe(self) -> bool:
        """Whether the model was run on figures of the asker's choosing. Enough such answers would map it."""
        return False


class ReviewState(Facts):
    opened_at: datetime
    closed_at: datetime | None
    outcome: Literal["stands", "changed"] | None
    note: str | None
    is_withdrawn: bool = False


class Replacement(Facts):
    """The last override or correction of a decision."""

    decision_id: str
    decided_at: datetime | None
    decided_by: str | None
    outcome: str | None
    logged_estimate: float | None


class Step(Replacement):
    """A decision as it was first made, or as one amendment left it."""

    by_model: bool
    is_override: bool


class Course(Facts):
    """How a decision came to stand otherwise than it was first made."""

    steps: list[Step]
    """Oldest first."""
    before: dict[str, Value]
    after: dict[str, Value]
    """The details that were corrected on the way."""
    follows_review: bool
    outlasts_review: bool
    """The last step came after the last review had upheld an earlier one."""
    unlogged: ReviewState | None
    """A review that changed the last step, to a result that the log does not have."""

    @property
    def first(self) -> Step:
        return self.steps[0]

    @property
    def current(self) -> Step:
        return self.steps[-1]

    def step(self, decision_id: str) -> Step:
        return next(one for one in self.steps if one.decision_id == decision_id)

    @property
    def turns(self) -> list[Step]:
        """Those in between that had neither the first outcome nor the last."""
        return [one for one in self.steps if one.outcome not in (self.first.outcome, self.current.outcome)]

    @property
    def to_explain(self) -> Step | None:
        """The earlier step whose reasons are most likely wanted: the last that no person made, if it was overridden."""
        unnamed = [one for one in self.steps[:-1] if not (one.decided_by or one.is_override)]
        return unnamed[-1 if self.current.is_override else 0] if unnamed else None


class Verdict(Facts):
    """What the model makes of some inputs. `score` is that of the outcome `score_of`, or a regressor's estimate."""

    outcome: str | None
    score: float
    score_of: str | None
    scores: dict[str, float]
    rule: str | None
    """The hard rule that gives the outcome, if one does."""

    def quoted_beside(self, cutoff: Cutoff | None) -> str | None:
        """The outcome whose score is quoted: the one that has a cutoff, else the one by which the case is judged."""
        return cutoff.outcome if cutoff and cutoff.outcome in self.scores else self.score_of


class Decided(Verdict):
    """A logged decision. `outcome` is what was really decided."""

    decision_id: str
    decided_at: datetime | None
    decided_by: str | None
    standing: Standing
    model_outcome: str | None
    logged_estimate: float | None
    judged: str | None
    """The outcome to which utilities and influences refer."""
    cutoff: Cutoff | None
    bands: dict[str, float] | None
    """The lowest score of each band but the last."""
    false_premise: str | None = None
    """An outcome that the question took to have been decided, or "" if it only denied the real one."""
    misstated: dict[str, Value] = {}
    """Figures that the question gave for features, and that are not those on record."""
    failure: str | None = None
    """For an agent, the spec's words for what went wrong after this step."""
    review: ReviewState | None = None
    """The latest, if the decision has been contested."""
    amends: str | None = None
    replaced_by: Replacement | None = None
    course: Course | None = None

    @property
    def is_past(self) -> bool:
        """Whether `outcome` no longer stands."""
        return self.replaced_by is not None or bool(self.course and self.course.unlogged)

    @property
    def quoted(self) -> str | None:
        return self.quoted_beside(self.cutoff)

    def factors(self, names: Iterable[str]) -> list[Request]:
        return [Request(kind="factor", decision=self.decision_id, features=[name]) for name in names]


class Unmasked(Facts):
    """A feature's CIU with the reasons that hide it at typical values."""

    by: list[str]
    importance: float
    utility: float
    reference_utility: float


class Reason(Facts):
    """The CIU of one feature, or of a concept, which has `members` and no value."""

    feature: str
    value: Value
    importance: float
    utility: float | None
    influence: float
    reference_utility: float | None
    contribution: float | None = None
    """Its Shapley value. Reasons that an earlier release stored have none."""
    unmasked: Unmasked | None = None
    typical: Value = None
    unusual: bool = False
    neutral: bool = False
    """It pushed too little, either way, to count as a reason."""
    members: list[str] = []
    stand_ins: list["StandIn"] = []
    """For a feature of no importance, the others that go with it and did play a part."""

    @property
    def push(self) -> float:
        """What gives its side and its rank."""
        return self.influence if self.contribution is None else self.contribution


class StandIn(Facts):
    """A feature from which the model could tell another, and the part that it played in this decision."""

    feature: str
    strength: float
    here: Reason | None


# The two refer to each other, and a subclass in another module could not look that up.
Reason.model_rebuild()


class Grounds(Facts):
    """What is stored of a decision's reasons. A key that has been released, here or in `Reason`, keeps its meaning."""

    standing: Standing
    judged: str | None
    rule: str | None
    reasons: list[Reason]
    counter_reasons: list[Reason]
    stored_at: datetime | None = None

    @classmethod
    def of(cls, stored: Stored | None) -> "Grounds | None":
        return cls(**stored.content, stored_at=stored.stored_at) if stored else None


class Reasoned(Decided):
    rests_on: ClassVar[Probing] = "survey"

    reasons: list[Reason] = []

    def noted(self) -> dict[str, Any]:
        names = [reason.feature for reason in self.reasons]
        # The short form of reasons is the main one, and not the sentence that opens them.
        return {"topic": "why", "said": names, "features": names[:1], "gist": None}

    def picks(self) -> list[Request]:
        return self.factors(reason.feature for reason in self.reasons)


class NotByModel(Reasoned):
    """Stands in for any explanation of a decision that the model did not make. It has no reasons."""

    rests_on: ClassVar[Probing] = None

    tested: dict[str, Value] = {}
    """What the hard rule that decided looked at."""
    outcome_by_score: str | None = None
    stored: Grounds | None = None
    """For a decision that the model no longer reproduces."""
    asks_closeness: bool = False
    answer: bool | None = None
