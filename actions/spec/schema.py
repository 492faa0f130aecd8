"""The keys of a spec. Versions store this form, so a key that has been released keeps its meaning."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from ciu_core.derived import Operation
from ciu_core.values import name_of

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"


def _as_name(value: Any) -> Any:
    # In YAML, the classes 1 and true are not text unless they are quoted.
    return name_of(value) if isinstance(value, bool | int | float) else value


def _plain_url(url: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@]+(/\S*)?", url):
        raise ValueError("expected an http or https address with no password in it; see token_variable")
    return url


def _file_or_endpoint(given: Any, otherwise: ValidatorFunctionWrapHandler) -> Any:
    # Left to the union, a mistake in an endpoint would also be reported as not being text.
    return EndpointSpec.model_validate(given) if isinstance(given, dict) else otherwise(given)


OneOrMore = BeforeValidator(lambda given: given if isinstance(given, list) else [given])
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
    description: Text | None = None


class OutcomeSpec(Named):
    favourable: bool = False
    participle: Text | None = None
    score: Text | None = None
    serves: Name | None = None
    how: Text | None = None


class CutoffSpec(Section):
    outcome: Name
    at_least: float


class BandsSpec(Section):
    at_least: dict[Name, float]
    otherwise: Name
    score: Name | None = None
    label: Text | None = None


class Tests(Section):
    below: float | None = None
    at_most: float | None = None
    above: float | None = None
    at_least: float | None = None
    one_of: Annotated[list[Name], OneOrMore] | None = None
    none_of: Annotated[list[Name], OneOrMore] | None = None
    missing: bool | None = None

    @model_validator(mode="after")
    def _tests_something(self) -> "Tests":
        if not self.model_dump(exclude_none=True):
            raise ValueError(f"expected one of {', '.join(Tests.model_fields)}")
        return self


class RuleSpec(Section):
    text: Text
    conditions: dict[Name, Tests] = Field(alias="if", min_length=1)
    then: Name
    model_says: Annotated[list[Name], OneOrMore] = []


class DerivedSpec(Section):
    ratio: list[Name] | None = None
    difference: list[Name] | None = None
    sum: list[Name] | None = None
    product: list[Name] | None = None
    lookup: Annotated[list[Name], OneOrMore] | None = None
    times: float = 1.0

    @property
    def formula(self) -> tuple[Operation, list[str]]:
        return next(
            (operation, getattr(self, operation)) for operation in get_args(Operation) if getattr(self, operation)
        )

    @model_validator(mode="after")
    def _has_one_operation(self) -> "DerivedSpec":
        if sum(bool(getattr(self, operation)) for operation in get_args(Operation)) != 1:
            raise ValueError(f"expected just one of {', '.join(get_args(Operation))}, with its sources")
        return self


class EndpointSpec(Section):
    url: Annotated[str, AfterValidator(_plain_url)]
    protocol: Literal["mlflow", "oip"] = "mlflow"
    timeout: float = Field(10, gt=0, le=300)
    batch: int = Field(2000, ge=1)
    token_variable: Text | None = None
    output: Text | None = None
    tensor: Text | None = None
    datatype: Literal["FP32", "FP64"] = "FP64"


class FeatureSpec(Named):
    unit: Text | None = None
    scale: float = Field(default=1.0, gt=0)
    values: dict[Name, Text] = {}
    being: Text | None = None
    having: Text | None = None
    levels: list[bool | int | float | str] = []
    special: dict[float, Text] | None = None
    change: Literal["any", "up", "down", "never"] = "any"
    grows_with_time: bool | None = None
    protected: bool | None = None
    min: float | None = None
    max: float | None = None
    step: float | None = None
    derived: DerivedSpec | None = None
    effect: Literal["raises", "lowers"] | None = None
    rationale: Text | None = None
    says: dict[Name, Text] = {}
    near: bool = False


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


class OutputSpec(Section):
    model: Text
    label: Text
    classes: list[Name] = []
    outcome: Name | None = None


class ContextSpec(Named):
    labels: dict[Name, Text] = {}
    goal: Name | None = None
    serves: dict[Name, Name] = {}
    output: OutputSpec | None = None
    concepts: dict[
        Name,
        Annotated[ConceptSpec, BeforeValidator(lambda given: {"members": given} if isinstance(given, list) else given)],
    ] = {}


class CauseSpec(Section):
    cause: Name = Field(alias="from")
    effect: Name = Field(alias="to")
    slope: float | None = None


class About(Section):
    method: Text | None = None
    data: Text | None = None
    features: Text | None = None
    limits: Text | None = None


class Nouns(Section):
    decision: Text = "case"
    subject: Text | None = None
    model: Text = "the model"


class Spec(Section):
    name: Annotated[str, StringConstraints(pattern=NAME_PATTERN), BeforeValidator(_as_name)]
    model: Annotated[EndpointSpec | Text, WrapValidator(_file_or_endpoint)]
    data: Text
    python: Text | None = None
    modules: Annotated[list[Text], OneOrMore] = []
    trusted: Annotated[list[Text], OneOrMore] = []
    classes: list[Name] = []
    target: Name | None = None
    nouns: Nouns = Nouns()
    contact: Text | None = None
    outcomes: dict[Name, OutcomeSpec] = {}
    estimate: EstimateSpec = EstimateSpec()
    cutoff: CutoffSpec | None = None
    bands: BandsSpec | None = None
    rules: list[RuleSpec] = []
    features: dict[Name, FeatureSpec] = {}
    one_hot: dict[Name, list[Name]] | None = None
    goals: dict[Name, GoalSpec] = {}
    contexts: dict[Name, ContextSpec] = {}
    causes: list[CauseSpec] = []
    held_out: Text | None = None
    about: About = About()
    agent: bool = False
    failures: dict[Name, Text] = {}

    def for_output(self, output: OutputSpec) -> "Spec":
        """A context's output, as a decider of its own on the same data."""
        own = Spec(name=self.name, model=output.model, data=self.data, classes=output.classes)
        return own.model_copy(update={"python": self.python, "modules": self.modules, "trusted": self.trusted})

    @property
    def model_function(self) -> str | None:
        """For "scorer.py:predict", the name after the colon."""
        found = re.search(r"\.py(?::(\w+))?$", self.model) if isinstance(self.model, str) else None
        return (found[1] or "predict") if found else None

    @property
    def model_file(self) -> str:
        """Empty for a served model."""
        return re.sub(r"(?<=\.py):\w+$", "", self.model) if isinstance(self.model, str) else ""

    @property
    def is_saved_model(self) -> bool:
        """Whether a version holds all of it, as it does not of a server or of code that can read other files."""
        return bool(self.model_file) and not self.model_function

    @property
    def tested_columns(self) -> list[str]:
        """What rules and derived features read, whether or not the model does."""
        derived = {name: one.derived.formula[1] for name, one in self.features.items() if one.derived}
        return [
            *(name for rule in self.rules for name in rule.conditions),
            *derived,
            *(s for of in derived.values() for s in of),
        ]

    @property
    def concepts(self) -> dict[str, ConceptSpec]:
        return {name: concept for context in self.contexts.values() for name, concept in context.concepts.items()}
