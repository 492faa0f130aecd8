"""How what a model gives is read as scores: which output, whose score is which, and by what line it picks a class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ciu_core.errors import InputError, ModelError
from ciu_core.rule import Cutoff, Rule
from ciu_core.runners.base import Output, Runner, Traits
from ciu_core.runners.boosters import SEVERAL_TARGETS
from ciu_core.values import Floats, Indices, find_name, name_of


@dataclass(frozen=True)
class Reading:
    output: str
    classes: tuple[str, ...] = ()
    probabilistic: bool = False
    graded: bool = True
    reverse: bool = False
    """Two scores come the wrong way round, as those of a support vector machine do in ONNX."""
    cutoff: tuple[int, float] | None = None
    is_overruled: bool = False
    """The model is asked for its choice too, each time, and that prevails."""

    def scores(self, given: Output, rows: int) -> Floats:
        expected = (rows, max(len(self.classes), 1))
        try:
            values = np.asarray(given.values, dtype=float) if self.graded else self._chosen(given.values)
        except (TypeError, ValueError):
            raise ModelError("the model gave text, where it gave numbers for the reference data") from None
        if given.names != self.classes and sorted(given.names) == sorted(self.classes):
            values = values[:, list(map(given.names.index, self.classes))]
        if values.ndim == 1 and expected[1] == 2:
            # Of two classes, one number is the second one's score.
            values = np.column_stack([1 - values if self.probabilistic else -values, values])
        values = values[:, None] if values.ndim == 1 else values
        if values.shape != expected:
            raise ModelError(f"the model gave scores of shape {np.shape(given.values)}, where {expected} was expected")
        if not np.isfinite(values).all():
            raise ModelError("the model gave NaN or an infinite score")
        return values[:, ::-1] if self.reverse else values

    def _chosen(self, labels: Any) -> Floats:
        return np.eye(len(self.classes))[places(labels, self.classes)]

    def overruled(self, scores: Floats, labels: Any) -> Floats:
        """Where the scores do not give the model's choice, that choice is taken for certain."""
        certain = self._chosen(labels)
        if not self.probabilistic:
            reach = np.abs(scores).max(axis=1, keepdims=True) + abs(self.cutoff[1] if self.cutoff else 0)
            certain = (2 * certain - 1) * np.maximum(reach, 1e-9)
        return np.where((self.choices(scores) == certain.argmax(axis=1))[:, None], scores, certain)

    def choices(self, scores: Floats) -> Indices:
        cutoff = self.cutoff and Cutoff(self.classes[self.cutoff[0]], self.cutoff[1])
        return Rule(self.classes, cutoff).by_score(scores)


def places(labels: Any, classes: Sequence[str]) -> Indices:
    """Each label's position among the classes."""
    codes, distinct = pd.factorize(np.ravel(labels), use_na_sentinel=False)
    found = [find_name(label, classes) for label in distinct]
    if None in found:
        strange, known = name_of(distinct[found.index(None)]), ", ".join(classes)
        raise ModelError(f"the model gave {strange!r}, which is not among {known}; list all its outcomes")
    return np.asarray(np.array(found, dtype=np.intp)[codes])


def renamed(classes: tuple[str, ...], names: tuple[str, ...], *, lenient: bool) -> tuple[str, ...]:
    """The operator's names for the classes, in the order of the classes."""
    if not names or not classes:
        return names or classes
    if len(names) != len(classes):
        raise InputError(f"outcomes: expected a name for each of {', '.join(classes)}, got {len(names)}")
    found = [find_name(one, names) for one in classes]
    if set(found) == set(range(len(names))):
        return tuple(names[place] for place in found if place is not None)
    are_numbers = all(one.lstrip("-").isdecimal() or one in ("False", "True") for one in classes)
    is_in_place = all(place in (None, own) for own, place in enumerate(found))
    if lenient or (is_in_place and (are_numbers or found.count(None) == 1)):
        return names
    raise InputError(
        f"outcomes: the model calls its classes {', '.join(classes)}, so which is which of {', '.join(names)} would be "
        "a guess; use its own names, and give each a label if you like"
    )


def first_reading(traits: Traits) -> Reading:
    """Going only by what the model says of itself."""
    output = next(iter(traits.scores), traits.labels or "")
    return Reading(output, traits.classes, output == "predict_proba", graded=bool(traits.scores))


def settle(runner: Runner, reference: pd.DataFrame, names: tuple[str, ...], *, has_cutoff: bool) -> Reading:
    traits = runner.traits
    if traits.labels is None:
        return _without_labels(traits, runner.run(traits.scores[0], reference), names)
    labels = runner.run(traits.labels, reference).values
    if labels.ndim > 1:
        raise InputError(SEVERAL_TARGETS)
    classes = traits.classes or distinct(labels)
    for output in traits.scores:
        given = runner.run(output, reference)
        classes = traits.classes or given.names or _score_names(given.values, labels)
        if given.values.ndim == 2 and given.values.shape[1] != len(classes):
            # A score for each pair of classes, or the like.
            classes = traits.classes or distinct(labels)
            continue
        chosen = places(labels, classes)
        tried = {
            reading: np.mean(reading.choices(reading.scores(given, len(labels))) == chosen)
            for reading in _readings(traits, output, classes, given.values)
        }
        best = max(tried, key=tried.__getitem__)
        if tried[best] == 1:
            return replace(best, is_overruled=traits.has_own_rule and not has_cutoff)
        if has_cutoff:
            return replace(best, reverse=best.reverse and not traits.classes and tried[best] > 0.9)
    return Reading(traits.labels, classes, graded=False)


def _readings(traits: Traits, output: str, classes: tuple[str, ...], values: Any) -> Iterator[Reading]:
    reading = Reading(output, classes, output == "predict_proba" or _are_chances(values))
    if traits.cutoff:
        yield replace(reading, cutoff=(classes.index(traits.cutoff[0]), traits.cutoff[1]))
        return
    yield reading
    if len(classes) == 2:
        # Some give a tie to the second class.
        yield replace(reading, cutoff=(1, 0.5 if reading.probabilistic else 0.0))
        yield replace(reading, reverse=True)


def _are_chances(values: Any) -> bool:
    if values.dtype.kind not in "iuf" or not values.min() >= -1e-6:
        return False
    return bool(values.max() <= 1 if values.ndim == 1 else np.allclose(values.sum(axis=1), 1, atol=1e-3))


def distinct(labels: Any) -> tuple[str, ...]:
    return tuple(map(name_of, sorted(pd.unique(labels), key=str if labels.dtype.kind in "OU" else None)))


def _score_names(values: Any, labels: Any) -> tuple[str, ...]:
    """Whose each score is, where only the model's choices show that."""
    seen, width = distinct(labels), values.shape[1] if values.ndim == 2 else 2
    if set(seen) <= set(numbered := tuple(map(str, range(width)))):
        return numbered
    if len(seen) >= width == 2 or len(seen) > width:
        return seen
    best = values.argmax(axis=1) if values.ndim == 2 else (values > 0.5 * _are_chances(values)).astype(int)
    owners = {int(np.bincount(best[places(labels, seen) == at]).argmax()): name for at, name in enumerate(seen)}
    return tuple(owners.get(place, f"class {place}") for place in range(width)) if len(owners) == len(seen) else seen


def _without_labels(traits: Traits, given: Output, names: tuple[str, ...]) -> Reading:
    """A function, a booster or a server gives an estimate, a score for each outcome, or an outcome's name."""
    values, reading = given.values, Reading(traits.scores[0], traits.classes or names)
    if values.ndim == 2:
        if traits.estimates and not names and not _are_chances(values):
            raise InputError(SEVERAL_TARGETS)
        numbered = traits.classes or tuple(map(str, range(values.shape[1])))
        classes = given.names or numbered
        if set(names) == set(given.names) and names:
            classes = names
        return replace(reading, classes=classes, probabilistic=_are_chances(values))
    are_named = values.dtype.kind in "iu" and bool(names) and set(distinct(values.ravel())) <= set(names)
    if values.ndim == 1 and (values.dtype.kind in "OUb" or are_named):
        return replace(reading, classes=names or distinct(values), graded=False)
    return replace(reading, probabilistic=len(reading.classes) == 2 and _are_chances(values))
