"""The invented deciders that fill the slots."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.training.markup import MarkupError, Nodes, parse

TYPES = {"n": "number", "c": "category", "a": "is", "h": "has"}
_NEEDS = {"number": "range", "category": "levels", "is": "state", "has": "thing"}
_JOINTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_|(?<=\D)\.(?=\D)")


@dataclass(frozen=True, eq=False)
class Feature:
    column: str
    type: str
    said: tuple[str, ...]
    range: tuple[float, float] = (0, 100)
    unit: str = ""
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    states: tuple[str, ...] = ()
    """What finishes "I am" or "I have"."""
    did: tuple[Nodes, ...] = ()
    kind_of: tuple[Nodes, ...] = ()


@dataclass(frozen=True, eq=False)
class Decider:
    path: Path
    nouns: Mapping[str, tuple[str, ...]]
    outcomes: Mapping[str, tuple[str, ...]]
    """The words for each, by "@good", "@bad" or its label."""
    features: tuple[Feature, ...]


def tidy(name: str) -> str:
    """The label that whybot gives a column."""
    return " ".join(_JOINTS.sub(" ", name).lower().split()) or name


def decider_from(entry: Mapping[str, Any], path: Path) -> Decider:
    outcomes = {f"@{side}": _words(entry[side]) for side in ("good", "bad") if entry.get(side)}
    others = entry.get("outcomes") or ()
    if isinstance(others, Mapping):
        outcomes |= {str(label): (str(label), *_words(said)) for label, said in others.items()}
    else:
        outcomes |= {_words(said)[0]: _words(said) for said in others}
    nouns = {noun: _words(entry.get(noun)) for noun in ("case", "person", "people", "result")}
    if lacking := [key for key, value in {**nouns, "features": entry.get("features")}.items() if not value]:
        raise MarkupError(f"it needs {lacking[0]}")
    return Decider(path, nouns, outcomes, tuple(_feature(str(name), one) for name, one in entry["features"].items()))


def _feature(column: str, entry: Mapping[str, Any]) -> Feature:
    try:
        if entry.get("type") not in _NEEDS:
            raise MarkupError(f"its type is one of {', '.join(_NEEDS)}")
        if lacking := [key for key in ("said", _NEEDS[entry["type"]]) if not entry.get(key)]:
            raise MarkupError(f"it needs {lacking[0]}")
        low, high = entry.get("range", (0, 100))
        return Feature(
            column,
            entry["type"],
            _words(entry["said"]),
            (float(low), float(high)),
            str(entry.get("unit") or ""),
            {str(level): _words(said) or (str(level),) for level, said in entry.get("levels", {}).items()},
            _words(entry.get("state") or entry.get("thing")),
            tuple(map(parse, _words(entry.get("did")))),
            tuple(map(parse, _words(entry.get("kind_of")))),
        )
    except (ValueError, TypeError, AttributeError) as error:
        raise MarkupError(f"{column}: {error}") from error


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list) else [] if value is None else [value]))
