"""The keys of a spec. Versions store this form, so a key that has been released keeps its meaning."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from ciu_core.features import name_of

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"


def _as_name(value: Any) -> Any:
    # In YAML, the classes 1 and true are not text unless they are quoted.
    return name_of(value) if isinstance(value, bool | int | float) else value


Name = Annotated[str, BeforeValidator(_as_name), StringConstraints(min_length=1)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500), BeforeValidator(_as_name)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _skip_empty_keys(cls, given: Any) -> Any:
        """A key with nothing after it, as when all that is under it is commented out, is as good as absent."""
        if isinstance(given, dict):
            return {key: value for key, value in given.items() if value is not None or key not in cls.model_fields}
        return {} if given is None else given


class Named(Section):
    label: Text | None = None
    synonyms: list[Text] = []


class OutcomeSpec(Named):
    favourable: bool = False
    participle: Text | None = None
    score: Text | None = None
    serves: Name | None = None
    how: Text | None = None


class CutoffSpec(Section):
    outcome: Name
    at_least: float


class FeatureSpec(Named):
    unit: Text | None = None
    values: dict[Name, Text] = {}
    change: Literal["any", "up", "down", "never"] = "any"
    protected: bool = False


class EstimateSpec(Section):
    label: Text | None = None
    unit: Text | None = None
    serves: Name | None = None
    how: Text | None = None


class GoalSpec(Section):
    text: Text
    serves: Name | None = None
    how: Text | None = None
    concepts: list[Name] = []


class ConceptSpec(Named):
    members: list[Name] = Field(min_length=1)


class ContextSpec(Section):
    concepts: dict[
        Name,
        Annotated[ConceptSpec, BeforeValidator(lambda given: {"members": given} if isinstance(given, list) else given)],
    ] = {}


class Nouns(Section):
    decision: Text = "case"
    subject: Text | None = None
    model: Text = "the model"


class Spec(Section):
    name: Annotated[str, StringConstraints(pattern=NAME_PATTERN), BeforeValidator(_as_name)]
    model: Text
    data: Text
    target: Name | None = None
    nouns: Nouns = Nouns()
    contact: Text | None = None
    outcomes: dict[Name, OutcomeSpec] = {}
    estimate: EstimateSpec = EstimateSpec()
    cutoff: CutoffSpec | None = None
    features: dict[Name, FeatureSpec] = {}
    goals: dict[Name, GoalSpec] = {}
    contexts: dict[Name, ContextSpec] = {}

    @property
    def concepts(self) -> dict[str, ConceptSpec]:
        return {name: concept for context in self.contexts.values() for name, concept in context.concepts.items()}
