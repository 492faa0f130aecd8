"""A line's slots, filled from one decider."""

from dataclasses import dataclass, field
from random import Random

from bot.training import figures
from bot.training.corpus import FEATURE_SLOT, OUTCOME_SLOTS, OWN_SLOTS, PERSON_SLOTS, Corpus
from bot.training.deciders import TYPES, Decider, Feature, tidy
from bot.training.markup import Choice, Heading, Marked, Node, Nodes, Slot, Used, walk

_DEFAULT_USES = {"what_if": "if", "name_value": "if", "find": "where", "contest": "so"}
_PERSONS = {
    ("I", "me", "my", "am", "was", "have", "do"): 52,
    ("he", "him", "his", "is", "was", "has", "does"): 13,
    ("she", "her", "her", "is", "was", "has", "does"): 11,
    ("they", "them", "their", "are", "were", "have", "do"): 7,
    ("the {}", "the {}", "the {}'s", "is", "was", "has", "does"): 10,
    ("this {}", "this {}", "this {}'s", "is", "was", "has", "does"): 7,
}
_DEEPEST = 12


class UnfillableError(Exception):
    """This decider lacks something that the line needs."""


@dataclass(eq=False)
class Mark:
    role: str
    use: str | None
    """None where the text does not say."""
    thing: Feature | str | None = None
    level: str | None = None


@dataclass
class Piece:
    text: str
    mark: Mark | None = None
    opens: Heading | None = None


@dataclass
class _Scope:
    """What `n`, `c2` and the like stand for in one line or phrase."""

    features: dict[str, Feature] = field(default_factory=dict)
    levels: dict[tuple[Feature, str], str] = field(default_factory=dict)
    own: Feature | None = None
    depth: int = 0


class Filler:
    """For one message, so that its person is the same throughout, and no feature is drawn twice."""

    def __init__(self, corpus: Corpus, decider: Decider, random: Random) -> None:
        self._phrases, self._decider, self._random = corpus.phrases, decider, random
        self._nouns = {noun: self._plainest(words) for noun, words in decider.nouns.items()}
        (person,) = random.choices(list(_PERSONS), list(_PERSONS.values()))
        self._person = {slot: one.format(self._nouns["person"]) for slot, one in zip(PERSON_SLOTS, person, strict=True)}
        self._has_id = person[0].startswith("the ") and random.random() < 0.3
        self._drawn: set[Feature] = set()
        self._outcomes: set[str] = set()
        self._kind = ""

    def fill(self, nodes: Nodes, heading: Heading | None = None) -> list[Piece]:
        return self._all((heading, *nodes) if heading else nodes, _Scope(), None)

    def forget_features(self) -> None:
        self._drawn.clear()

    def _all(self, nodes: Nodes, scope: _Scope, use: str | None) -> list[Piece]:
        return [piece for node in nodes for piece in self._one(node, scope, use)]

    def _one(self, node: Node, scope: _Scope, use: str | None) -> list[Piece]:
        if isinstance(node, str):
            return [Piece(node)]
        if isinstance(node, Heading):
            self._kind = node.kind
            return [Piece("", opens=node)]
        if isinstance(node, Choice):
            return self._all(self._random.choice(node.options), scope, use)
        if isinstance(node, Used):
            # A phrase brings its usual use, which the line around it may overrule.
            return self._all(node.inside, scope, node.use if self._prevails(node.use, use, scope) else use)
        if isinstance(node, Marked):
            words = "".join(piece.text for piece in self._all(node.inside, scope, use))
            return [Piece(words, self._mark(node, scope, use))]
        return self._slot(node.name, scope, use)

    def _prevails(self, inner: str, outer: str | None, scope: _Scope) -> bool:
        return not (scope.depth and outer in ("or", "fixed", "so", "ask") and inner in ("where", "if"))

    def _mark(self, node: Marked, scope: _Scope, use: str | None) -> Mark:
        mark = Mark(node.role, self._use(node.role, use), node.thing, node.level or None)
        if node.thing and FEATURE_SLOT.fullmatch(node.thing):
            mark.thing = feature = self._feature(node.thing, scope)
            if node.role == "not" and feature.type == "number" and feature.range[0] > feature.range[1] / 8:
                raise UnfillableError(f"{feature.column} is never none")
            if node.level is not None and feature.levels:
                mark.level = self._level(feature, node.level or "level", scope)
        elif not node.thing and scope.own and node.role not in ("outcome", "no_outcome", "when", "count", "id"):
            mark.thing = scope.own
            if node.level == "" and scope.own.levels:
                mark.level = self._level(scope.own, "level", scope)
        return mark

    def _use(self, role: str, use: str | None) -> str | None:
        if role in ("id", "place", "count", "when", "context"):
            return "ask"
        if role in ("outcome", "no_outcome"):
            return use or (None if self._kind in ("find", "contest") else "ask")
        return use or _DEFAULT_USES.get(self._kind, "ask")

    def _slot(self, name: str, scope: _Scope, use: str | None) -> list[Piece]:
        if scope.depth > _DEEPEST:
            raise UnfillableError(f"{{{name}}} never ends")
        if self._phrases.get(name):
            nodes = self._random.choice(self._phrases[name])
            draws = {one.name.partition(".")[0] for one in walk(nodes) if isinstance(one, Slot)}
            shared = {key: one for key, one in scope.features.items() if key not in draws}
            return self._all(nodes, _Scope(shared, scope.levels, scope.own, scope.depth + 1), use)
        if name in ("did", "kind_of"):
            # "Got a raise" is a change, and describes neither a record nor a group.
            is_state = name == "did" and use in ("where", "or", "so")
            wordings = {
                one: [w for w in getattr(one, name) if not (is_state and _is_step(w))] for one in self._decider.features
            }
            own = self._draw([one for one in wordings if wordings[one]], name)
            return self._all(self._random.choice(wordings[own]), _Scope(own=own, depth=scope.depth + 1), use)
        if name in OUTCOME_SLOTS:
            return [self._outcome(name, use)]
        if name in ("I", "me", "my") and self._has_id:
            self._has_id = False
            number = Piece(figures.identifier(self._random), Mark("id", "ask"))
            return [Piece(f"{self._nouns['person']} "), number, Piece("'s" * (name == "my"))]
        return [Piece(self._words(name, scope))]

    def _words(self, name: str, scope: _Scope) -> str:
        if words := self._person.get(name) or self._nouns.get(name):
            return words
        if name == "id":
            return figures.identifier(self._random)
        if name == "bare_value":
            numbers = [one for one in self._decider.features if one.type == "number"]
            return figures.value(self._random.choice(numbers or [Feature("", "number", ())]), self._random)
        if scope.own and name in OWN_SLOTS:
            return self._about(scope.own, name, scope)
        if not FEATURE_SLOT.fullmatch(name):
            raise UnfillableError(f"{{{name}}} has no wordings")
        variable, _, part = name.partition(".")
        return self._about(self._feature(variable, scope), part, scope)

    def _about(self, feature: Feature, part: str, scope: _Scope) -> str:
        random = self._random
        if part in ("value", "step", "limit"):
            return {"value": figures.value, "step": figures.step, "limit": figures.limit}[part](feature, random)
        if part in ("level", "other"):
            level = self._level(feature, part, scope)
            is_as_logged = random.random() < 0.25 and level not in ("True", "False")
            return random.choice((level, tidy(level))) if is_as_logged else self._plainest(feature.levels[level])
        if part in ("state", "thing"):
            return self._plainest(feature.states)
        column = feature.column
        return random.choices((self._plainest(feature.said), tidy(column), column), (68, 24, 8))[0]

    def _outcome(self, slot: str, use: str | None) -> Piece:
        outcomes, side = self._decider.outcomes, slot.removeprefix("NO_")
        fitting = [one for one in outcomes if side == "O" or one == f"@{side.lower()}"]
        if not fitting:
            raise UnfillableError(f"no decider has an outcome for {{{slot}}}")
        outcome = self._random.choice([one for one in fitting if one not in self._outcomes] or fitting)
        self._outcomes.add(outcome)
        role = "outcome" if side == slot else "no_outcome"
        return Piece(self._plainest(outcomes[outcome]), Mark(role, self._use(role, use), outcome))

    def _feature(self, variable: str, scope: _Scope) -> Feature:
        if variable not in scope.features:
            fitting = [one for one in self._decider.features if one.type == TYPES[variable[0]]]
            scope.features[variable] = self._draw(fitting, variable)
        return scope.features[variable]

    def _draw(self, features: list[Feature], slot: str) -> Feature:
        if not (left := [one for one in features if one not in self._drawn]):
            raise UnfillableError(f"no decider has a feature left for {{{slot}}}")
        self._drawn.add(feature := self._random.choice(left))
        return feature

    def _level(self, feature: Feature, which: str, scope: _Scope) -> str:
        if (feature, which) not in scope.levels:
            taken = {level for (one, _), level in scope.levels.items() if one is feature}
            if not (left := [level for level in feature.levels if level not in taken]):
                raise UnfillableError(f"{feature.column} has too few levels")
            scope.levels[feature, which] = self._random.choice(left)
        return scope.levels[feature, which]

    def _plainest(self, wordings: tuple[str, ...]) -> str:
        return wordings[0] if self._random.random() < 0.25 else self._random.choice(wordings)


def _is_step(nodes: Nodes) -> bool:
    return any(isinstance(one, Marked) and one.role in ("up", "down") for one in walk(nodes))
