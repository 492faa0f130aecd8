"""Whether a spec fits together, and fits its model and data."""

from collections.abc import Collection
from difflib import get_close_matches

from actions.spec.schema import Spec
from ciu_core import Explainer
from ciu_core.models import Model
from ciu_core.space import Space
from ciu_core.values import find_name, name_of

Key = tuple[str | int, ...]


class SpecError(ValueError):
    def __init__(self, key: Key, problem: str) -> None:
        super().__init__(f"{'.'.join(map(str, key))}: {problem}")
        self.key = key
        self.problem = problem


def expected_one_of(given: str, what: str, known: Collection[str]) -> str:
    listed = ", ".join(list(known)[:20]) + (", ..." if len(known) > 20 else "")
    near = get_close_matches(given, known, n=1)
    return f"expected {what} ({listed or 'there are none'}), got {given!r}" + (f"; is it {near[0]!r}?" if near else "")


def check_columns(spec: Spec, model: Model, columns: list[str]) -> None:
    """What must hold before an explainer can be built."""
    if spec.target is not None:
        _require(("target",), spec.target, "a column of the data", columns)
    if spec.target in model.columns:
        raise SpecError(
            ("target",), f"expected the column that is predicted, but {spec.target!r} is one of the model's inputs"
        )
    if spec.held_out and not spec.target:
        raise SpecError(("held_out",), "expected `target` too: the column that says what really happened")
    if spec.cutoff and spec.bands:
        raise SpecError(("bands",), "expected either a cutoff or bands, and not both")


def check(spec: Spec, explainer: Explainer, columns: list[str]) -> None:
    """Raise a SpecError for the first key that names something that is not there."""
    space = explainer.space
    known = [name for name in dict.fromkeys([*space.names, *columns]) if name in space or name not in space.columns]
    for name, feature in spec.features.items():
        _require(("features", name), name, "a feature or another column of the data", known)
        for value in feature.values if name in space and space[name].levels else ():
            _require(
                ("features", name, "values", value),
                value,
                "one of its values",
                [name_of(v) for v in space[name].levels],
            )
    for context_name, context in spec.contexts.items():
        for name, concept in context.concepts.items():
            if concept.members != spec.concepts[name].members:
                key = ("contexts", context_name, "concepts", name)
                raise SpecError(key, "expected the same members as this concept has in another context")
    _check_contexts(spec, explainer, known)
    _check_effects(spec, explainer)
    _check_outcomes(spec, explainer)
    _check_rules(spec, explainer)
    _check_goals(spec, space.names)


def check_scales(spec: Spec, known: Space) -> None:
    """`known` has the features, and the other columns that the spec lists."""
    for name in (name for name, feature in spec.features.items() if feature.scale != 1):
        if name not in known or known[name].kind == "category":
            raise SpecError(("features", name, "scale"), "expected this on a number, and not a category or the target")


def _require(key: Key, given: str, what: str, known: Collection[str]) -> None:
    if given not in known:
        raise SpecError(key, expected_one_of(given, what, known))


def _check_contexts(spec: Spec, explainer: Explainer, columns: list[str]) -> None:
    for name, context in spec.contexts.items():
        for feature in context.labels:
            _require(
                ("contexts", name, "labels", feature), feature, "a feature or a concept", [*columns, *spec.concepts]
            )
        for outcome, goal in context.serves.items():
            _require(("contexts", name, "serves", outcome), outcome, "an outcome", explainer.rule.outcomes)
            _require(("contexts", name, "serves", outcome), goal, "one of the goals", spec.goals)
        if context.goal is not None:
            _require(("contexts", name, "goal"), context.goal, "one of the goals", spec.goals)


def _check_effects(spec: Spec, explainer: Explainer) -> None:
    has_one_score = explainer.rule.bands or not explainer.rule.classes or explainer.rule.cutoff
    for name in (name for name, feature in spec.features.items() if feature.effect):
        if name not in explainer.space or explainer.space[name].kind == "category":
            raise SpecError(("features", name, "effect"), "expected this on a number that the model takes")
        if not has_one_score and not any(one.favourable for one in spec.outcomes.values()):
            raise SpecError(("features", name, "effect"), "expected a `favourable` outcome, whose score this is about")


def _check_outcomes(spec: Spec, explainer: Explainer) -> None:
    rule = explainer.rule
    labels: dict[str, str] = {}
    for name, outcome in spec.outcomes.items():
        if find_name(name, rule.outcomes) is None:
            raise SpecError(("outcomes", name), expected_one_of(name, "an outcome", rule.outcomes))
        if outcome.label and labels.setdefault(outcome.label.casefold(), name) != name:
            raise SpecError(
                ("outcomes", name, "label"), f"expected a label that no other outcome has, got {outcome.label!r}"
            )
    favourable = [name for name, outcome in spec.outcomes.items() if outcome.favourable]
    if len(favourable) > 1:
        raise SpecError(("outcomes", favourable[1], "favourable"), f"expected one at most, and {favourable[0]!r} is")
    ends = rule.scored_outcomes[:: len(rule.scored_outcomes) - 1] if rule.bands else rule.scored_outcomes
    if favourable and rule.name(favourable[0]) not in ends:
        raise SpecError(("outcomes", favourable[0], "favourable"), f"expected this on {' or '.join(ends)}")


def _check_rules(spec: Spec, explainer: Explainer) -> None:
    for place, rule in enumerate(spec.rules):
        # An outcome that only a rule gives must be declared, or a slip of the pen would make a new one.
        if find_name(rule.then, known := [*explainer.rule.scored_outcomes, *spec.outcomes]) is None:
            raise SpecError(
                ("rules", place, "then"),
                expected_one_of(rule.then, "an outcome, or one listed under `outcomes`", dict.fromkeys(known)),
            )


def _check_goals(spec: Spec, features: list[str]) -> None:
    links: dict[Key, str | None] = {("estimate", "serves"): spec.estimate.serves}
    links |= {("outcomes", name, "serves"): outcome.serves for name, outcome in spec.outcomes.items()}
    links |= {("goals", name, "serves"): goal.serves for name, goal in spec.goals.items()}
    for key, served in links.items():
        if served is not None:
            _require(key, served, "one of the goals", spec.goals)
    for name, goal in spec.goals.items():
        for concept in goal.concepts:
            _require(("goals", name, "concepts"), concept, "a concept or a feature", [*spec.concepts, *features])
        chain = [name]
        while (wider := spec.goals[chain[-1]].serves) is not None:
            if wider in chain:
                problem = f"expected a wider goal, got a circle: {' > '.join([*chain, wider])}"
                raise SpecError(("goals", name, "serves"), problem)
            chain.append(wider)
