"""A line may name its own things, such as `income`. Each needs a column: a decider's, or one that is made up for it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from bot.english.words import words
from bot.parser.labels import VALUES
from bot.training.corpus import FEATURE_SLOT, Line
from bot.training.deciders import Decider, Feature
from bot.training.filling import Piece
from bot.training.markup import Marked, walk

Gist = frozenset[str]


@cache
def gist(name: str) -> Gist:
    return frozenset(one.stem for one in words(name) if not one.is_light) or frozenset([name])


# With one of these a name is another person's, and so another column.
OTHER_PEOPLE = gist(
    "partner spouse wife husband co coapplicant cosigner guarantor parent mother father family previous"
)


@cache
def _gists(feature: Feature) -> set[Gist]:
    return set(map(gist, (*feature.said, *feature.states, feature.column)))


def column_for(name: str, type: str, random: Random) -> str:
    """As tables spell their columns."""
    parts = [one.text for one in words(name) if one.text not in ("a", "an", "the")] or [name]
    if random.random() < 0.25 and type in ("is", "has"):
        parts.insert(0, type)
    elif random.random() < 0.15 and type == "number":
        parts = [*random.choice((["num"], ["number", "of"], ["total"], ["avg"], ["current"])), *parts]
    elif random.random() < 0.08:
        parts = [one[: random.randint(3, 5)] if len(one) > 6 else one for one in parts]
    return "_".join(parts) if random.random() < 0.5 else "".join(map(str.capitalize, parts))


class Things:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._roles: dict[str, set[str]] = defaultdict(set)
        self._levels: dict[str, set[str]] = defaultdict(set)
        self._beside: dict[str, set[str]] = defaultdict(set)
        for line in lines:
            for mark in _own_marks(line):
                thing = str(mark.thing)
                self._roles[thing].add(mark.role)
                self._levels[thing] |= {mark.level} if mark.level else set()
                self._beside[thing] |= {str(one.thing) for one in _own_marks(line)} - {thing}

    def decider_for(self, line: Line, deciders: Sequence[Decider], random: Random) -> Decider:
        if (wanted := {gist(str(one.thing)) for one in _own_marks(line)}) and random.random() < 0.7:
            return max(random.choices(deciders, k=25), key=lambda one: len(wanted & _all_gists(one)))
        return random.choice(deciders)

    def settle(self, pieces: Sequence[Piece], decider: Decider, random: Random) -> list[Feature]:
        """Point each mark at a feature, and give the features of the decider that results."""
        features, made = list(decider.features), dict[str, Feature]()
        marks = [(one.text, one.mark) for one in pieces if one.mark]
        for text, mark in marks:
            if not isinstance(thing := mark.thing, str) or thing[0] == "@" or mark.role not in ("name", *VALUES):
                continue
            if found := next((one for one in decider.features if gist(thing) in _gists(one)), None):
                mark.thing, mark.level = found, _level(found, mark.level or text)
            elif found := next((one for one in decider.features if mark.role != "to" and _level(one, thing)), None):
                mark.thing, mark.level = found, _level(found, thing)
            else:
                levels = {one.level for _, one in marks if one.thing == thing and one.level}
                mark.thing = made.setdefault(thing, self._made_up(thing, levels, random))
                features = [one for one in features if not _is_alike(thing, one) and gist(text) not in _gists(one)]
        # Things that share a line are known to differ, however alike they sound.
        for thing in list(made):
            for other in _some(self._beside[thing] - set(made), 3, random):
                if not any(_is_alike(other, one) for one in (*features, *made.values())):
                    features.append(self._made_up(other, set(), random))
        needed = [mark.thing for _, mark in marks if isinstance(mark.thing, Feature) and mark.thing not in features]
        for feature in dict.fromkeys(needed):
            features.insert(random.randint(0, len(features)), feature)
        return features

    def _made_up(self, thing: str, levels: set[str], random: Random) -> Feature:
        others = [
            one for one in _some(self._levels[thing], 4, random) if not any(gist(one) & gist(own) for own in levels)
        ]
        is_number = bool(self._roles[thing] & {"to", "up", "down"}) or not self._roles[thing] & {"is", "not"}
        type = "category" if levels or (others and not is_number) else "number" if is_number else "has"
        feature = Feature(column_for(thing, type, random), type, (thing,))
        return (
            replace(feature, levels={one: (one,) for one in sorted({*levels, *others, "other"})})
            if type == "category"
            else feature
        )


@cache
def _own_marks(line: Line) -> list[Marked]:
    marks = [one for one in walk(line.nodes) if isinstance(one, Marked) and one.role in ("name", *VALUES)]
    return [one for one in marks if one.thing and one.thing[0] != "@" and not FEATURE_SLOT.fullmatch(one.thing)]


@cache
def _all_gists(decider: Decider) -> set[Gist]:
    return {one for feature in decider.features for one in _gists(feature)}


def _level(feature: Feature, said: str) -> str | None:
    return next((level for level, ways in feature.levels.items() if gist(said) in map(gist, (level, *ways))), None)


def _is_alike(thing: str, feature: Feature) -> bool:
    own = gist(thing)
    return any((own <= one or one <= own) and not (own ^ one) & OTHER_PEOPLE for one in _gists(feature))


def _some(things: set[str], most: int, random: Random) -> list[str]:
    return random.sample(sorted(things), min(most, len(things)))
