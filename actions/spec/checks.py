"""Whether a spec fits together, and fits its model and data."""

from collections.abc import Collection
from difflib import get_close_matches

from actions.spec.schema import Spec
from ciu_core.features import find_name
from ciu_core.models import Model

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


def check(spec: Spec, model: Model, columns: list[str]) -> None:
    """Raise a SpecError for the first key that names something that is not there."""
    if spec.target is not None:
        _require(("target",), spec.target, "a column of the data", columns)
    for name in spec.features:
        _require(("features", name), name, "a column of the data", columns)
    _check_outcomes(spec, model)
    features = model.inputs([column for column in columns if column != spec.target])
    if spec.target in features:
        raise SpecError(("target",), f"expected the column that is predicted, but the model takes {spec.target!r} in")
    _check_concepts(spec, features)
    _check_goals(spec, features)


def _require(key: Key, given: str, what: str, known: Collection[str]) -> None:
    if given not in known:
        raise SpecError(key, expected_one_of(given, what, known))


def _check_outcomes(spec: Spec, model: Model) -> None:
    named: list[tuple[Key, str]] = [(("outcomes", name), name) for name in spec.outcomes]
    named += [(("cutoff", "outcome"), spec.cutoff.outcome)] if spec.cutoff else []
    for key, name in named:
        if find_name(name, model.outcomes) is None:
            raise SpecError(key, expected_one_of(name, "one of the model's classes", model.outcomes))
    favourable = [name for name, outcome in spec.outcomes.items() if outcome.favourable]
    if len(favourable) > 1:
        raise SpecError(("outcomes", favourable[1], "favourable"), f"expected one at most, and {favourable[0]!r} is")
    if spec.cutoff and model.probabilistic and not 0 <= spec.cutoff.at_least <= 1:
        problem = f"expected a probability from 0 to 1 (70% is 0.7), got {spec.cutoff.at_least:g}"
        raise SpecError(("cutoff", "at_least"), problem)


def _check_concepts(spec: Spec, features: list[str]) -> None:
    for context_name, context in spec.contexts.items():
        for name, concept in context.concepts.items():
            key = ("contexts", context_name, "concepts", name)
            if name in features:
                raise SpecError(key, "expected a name that no feature has")
            if concept.members != spec.concepts[name].members:
                raise SpecError(key, "expected the same members as this concept has in another context")
            for member in concept.members:
                _require(key, member, "a feature or a concept", [*features, *spec.concepts])
            below, seen = list(concept.members), set()
            while below:
                if (member := below.pop()) == name:
                    raise SpecError(key, "expected features and smaller concepts, but this concept contains itself")
                if member in spec.concepts and member not in seen:
                    seen.add(member)
                    below += spec.concepts[member].members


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
