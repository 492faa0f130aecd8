"""What templates know beside the facts: who is listening, and what things are called."""

import math
from dataclasses import dataclass, field

from propcache.api import cached_property

from actions.disclosure import ends_of, is_stated
from actions.explaining.case import Case, Setting
from actions.phrasing.columns import Column
from actions.request import Heard
from actions.spec import figures
from actions.spec.labels import Labels
from actions.spec.schema import Nouns
from actions.spec.wording import Wording
from ciu_core import Cutoff, Explainer, Value


@dataclass(frozen=True)
class Band:
    """The bottom one has no floor, and the top one no ceiling."""

    floor: float | None
    ceiling: float | None
    score_of: str | None


@dataclass(frozen=True)
class Voice:
    setting: Setting | None
    is_subject: bool
    answered: frozenset[str] = frozenset()
    """The kinds of question already answered about this decision, which would add nothing if asked again."""
    has_model: bool = True
    """If not, a template has the log and the spec to go by, and no `case`."""
    heard: Heard = Heard()  # noqa: RUF009  It is frozen.
    points: set[str] = field(default_factory=set)
    """Those that this answer has come to so far."""

    def has_said(self, point: str) -> bool:
        """Whether the last answer made this point, such as "cutoff" or "caveat". To ask counts as making it now."""
        self.points.add(point)
        return point in self.heard.points

    @property
    def case(self) -> Case | None:
        return self.setting if isinstance(self.setting, Case) and self.has_model else None

    def known_as(self, decision_id: str) -> str:
        """To its subject, an amended decision keeps the id under which it was first made."""
        case = self.setting
        if self.is_subject and isinstance(case, Case) and case.decision.decision_id == decision_id:
            return case.line[0].decision_id
        return decision_id

    @property
    def decider(self) -> Wording:
        assert self.setting, "this template needs a decider"
        return self.setting.decider if self.has_model else self.setting.wording

    @property
    def _explainer(self) -> Explainer | None:
        return self.setting.decider.explainer if self.setting and self.has_model else None

    @cached_property
    def label(self) -> Labels:
        return self.decider.labels.within(self.setting.context if self.setting else None)

    @property
    def is_agent(self) -> bool:
        return self.setting is not None and self.decider.spec.agent

    @property
    def nouns(self) -> Nouns:
        return self.decider.spec.nouns if self.setting else Nouns(decision="decision")

    @property
    def is_chance(self) -> bool:
        return self._explainer is not None and self._explainer.model.probabilistic

    @property
    def is_graded(self) -> bool:
        """Whether the model gives scores, and not only classes."""
        return self._explainer is not None and self._explainer.model.graded

    @property
    def cutoff(self) -> Cutoff | None:
        return self._explainer.rule.cutoff if self._explainer else None

    def band(self, outcome: str) -> Band | None:
        bands = self._explainer.rule.bands if self._explainer else None
        if bands is None:
            return None
        floor, ceiling = (edge if math.isfinite(edge) else None for edge in bands.edges(outcome))
        return Band(floor, ceiling, bands.score)

    def is_scored(self, outcome: str) -> bool:
        """If not, only a rule gives it."""
        return self._explainer is not None and outcome in self._explainer.rule.scored_outcomes

    @property
    def rule_follows_model(self) -> bool:
        """Whether the rule that decided applies only after the model has had its say."""
        rule = self.case.survey.result.rule if self.case else None
        return bool(rule and rule.model_says)

    @property
    def inputs(self) -> dict[str, Value]:
        """Those of the decision in focus."""
        return self.case.survey.inputs if self.case else {}

    def column(self, name: str) -> Column:
        assert self.setting, "this template needs a decider"
        return Column(self.setting.decider, name)

    @property
    def feature_count(self) -> int:
        return len(self._explainer.space.names) if self._explainer else 0

    @property
    def declares_effects(self) -> bool:
        return any(one.effect for one in self.decider.spec.features.values())

    @property
    def next_context(self) -> str | None:
        """The one after that in use. A plain "why" is in the first, unless that judges by an output of its own."""
        contexts = self.decider.spec.contexts
        names, now = list(contexts), self.setting.context if self.setting else None
        if names and not now and not contexts[names[0]].output:
            now = names[0]
        return None if names in ([], [now]) else names[(names.index(now) + 1) % len(names) if now else 0]

    @property
    def is_clear_cut(self) -> bool:
        return self.case is not None and self.case.is_clear_cut

    @property
    def quoted_outcomes(self) -> list[str]:
        return [f"“{self.label.outcome(name)}”" for name in self.decider.outcomes]

    def features(self, names: list[str]) -> list[str]:
        return [self.label.feature(name) for name in names]

    def noes(self, inputs: dict[str, Value]) -> list[str]:
        """The flags among these that are not so."""
        return [name for name, value in inputs.items() if self.label.truth(name, value) is False]

    def ends(self, name: str) -> tuple[Value, Value]:
        """A feature's lowest and highest value, as the listener may be told them."""
        assert self.setting, "this template needs a decider"
        return ends_of(self.setting, name)

    def score(self, score: float, line: float | None = None) -> str:
        """A chance, a score or an estimate, with digits enough to show its side of the line."""
        if self.is_chance:
            return figures.percent(score, line)
        return figures.amount(score, self.decider.spec.estimate.unit, figures.digits_to_tell(score, line, 2))

    def logged(self, decision_id: str, estimate: float) -> str:
        """A regressor's decision, with all its digits if somebody stated it."""
        is_exact = self.setting and is_stated(self.setting, decision_id)
        return self.label.estimate(estimate, exact=True) if is_exact else self.score(estimate)

    @property
    def tipping_codes(self) -> list[tuple[str, Value]]:
        """Each special code that would change the outcome on its own, with its feature."""
        if not self.case:
            return []
        survey, features = self.case.survey, self.case.decider.explainer.space.features
        return [
            (one.name, value)
            for one in features
            if one.special_seen
            for value, result in survey.curve(one.name)
            if one.is_special(value) and result.outcome != survey.result.outcome
        ]

    def is_stepwise(self, name: str) -> bool:
        return self.column(name).is_stepwise

    def nearest_band(self, score: float) -> float | None:
        bands = self._explainer.rule.bands if self._explainer else None
        return min(bands.at_least.values(), key=lambda floor: abs(floor - score)) if bands else None

    def line(self, at_least: float) -> str:
        """A cutoff, exactly."""
        return (
            f"{round(100 * at_least, 4):g}%"
            if self.is_chance
            else figures.amount(at_least, self.decider.spec.estimate.unit, 6)
        )
