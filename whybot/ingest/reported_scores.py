"""The scores that an application says it got, set against those that its version gives now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from actions.explaining.case import SCORE_TOLERANCE
from actions.spec.checks import expected_one_of
from actions.versions.decider import Decider
from ciu_core import InputError
from ciu_core.values import Floats, find_name
from whybot.ingest.records import RecordError

# What single precision, or a sum of votes, can add to a probability.
_NOISE = 1e-6
_COARSEST_PROBABILITY = 0.1


@dataclass(frozen=True)
class Compared:
    scores: Floats
    """What to log: a score for every class."""
    differs: NDArray[np.bool_]


def score_names(decider: Decider) -> Sequence[str]:
    return decider.classes or ["estimate"]


def meaning_of_one(decider: Decider) -> str | None:
    """Whose score a lone number is. Of three classes or more, only a cutoff or bands single one out."""
    rule, names = decider.explainer.rule, score_names(decider)
    if tested := rule.cutoff.outcome if rule.cutoff else rule.bands and rule.bands.score:
        return tested
    if len(names) > 2:
        return None
    return decider.favourable if decider.favourable in names else names[-1]


def as_row(decider: Decider, score: float | Mapping[str, float] | None) -> list[float | None]:
    """In the order of the model's scores, with None for each that was not reported."""
    names = score_names(decider)
    if score is None or isinstance(score, Mapping):
        given = {_class(decider, name): value for name, value in (score or {}).items()}
        if len(given) < len(score or {}):
            raise InputError("score: a class is named twice")
    elif meant := meaning_of_one(decider):
        given = {meant: score}
    else:
        raise InputError(f"score: one number could be that of any class; give them by name: {', '.join(names)}")
    return list(map(given.get, names))


def _class(decider: Decider, given: str) -> str:
    names = score_names(decider)
    for spellings in (names, *(list(map(one, names)) for one in (decider.labels.outcome, decider.labels.class_name))):
        if (place := find_name(given, spellings)) is not None:
            return names[place]
    raise InputError("score: " + expected_one_of(given[:60], "a class", names))


def compare(decider: Decider, reported: Floats, replayed: Floats) -> Compared:
    """`reported` has NaN for each score that was not.

    A figure that is the replay's, rounded, gives way to the replay's where it would pass for a difference, or fall on
    the other side of a cutoff.
    """
    rule, is_given = decider.explainer.rule, ~np.isnan(reported)
    if decider.explainer.model.probabilistic:
        _check_probabilities(reported, replayed)
    scores = _completed(decider, reported, replayed)
    is_rounded = (is_rounding(decider, reported, replayed) | ~is_given).all(axis=1)
    is_near = np.abs(scores - replayed) <= SCORE_TOLERANCE * np.maximum(np.abs(replayed), 1 if rule.classes else 0)
    agrees = is_near.all(axis=1) & (rule.by_score(scores) == rule.by_score(replayed))
    return Compared(np.where((is_rounded & ~agrees)[:, None], replayed, scores), ~is_rounded & ~agrees)


def is_rounding(decider: Decider, reported: Floats, replayed: Floats) -> NDArray[np.bool_]:
    """To whole numbers at the coarsest, and to a tenth of the scores' range: a probability of 1 is not 0.6 rounded."""
    explainer = decider.explainer
    coarsest = _COARSEST_PROBABILITY if explainer.model.probabilistic else np.ptp(explainer.reference.scores) / 10
    gap = np.abs(reported - replayed)
    found = gap <= _NOISE * np.abs(replayed)
    for decimals in (n for n in range(10) if 1 / 10**n <= coarsest):
        is_that_round = np.isclose(reported, reported.round(decimals), rtol=_NOISE / 10, atol=0)
        found |= is_that_round & (gap <= (0.5 + _NOISE) / 10**decimals)
    return np.asarray(found)


def _check_probabilities(reported: Floats, replayed: Floats) -> None:
    for row, place in np.argwhere((reported < -_NOISE) | (reported > 1 + _NOISE))[:1].tolist():
        raise RecordError(row, f"expected a probability from 0 to 1, got {reported[row, place]:g}", "score")
    totals, is_whole = np.nansum(reported, axis=1), ~np.isnan(reported).any(axis=1)
    excess = totals - replayed.sum(axis=1)
    is_off = np.where(is_whole, np.abs(excess), excess) > _COARSEST_PROBABILITY / 2 * reported.shape[1]
    for row in np.flatnonzero(is_off & np.isclose(replayed.sum(axis=1), 1))[:1].tolist():
        raise RecordError(row, f"expected probabilities that add up to 1, and these come to {totals[row]:g}", "score")


def _completed(decider: Decider, reported: Floats, replayed: Floats) -> Floats:
    """Where scores have a fixed total, as probabilities do, the classes that were left out share what remains of it."""
    is_left_out, totals = np.isnan(reported), decider.explainer.reference.scores.sum(axis=1)
    if replayed.shape[1] == 1 or np.ptp(totals) > 10 * _NOISE:
        return np.where(is_left_out, replayed, reported)
    remaining = totals[0].round(5) - np.nansum(reported, axis=1, keepdims=True)
    if decider.explainer.model.probabilistic:
        remaining = remaining.clip(0)
    weights = is_left_out * (np.abs(replayed) + 1e-300)
    shares = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
    return np.where(
        is_left_out.all(axis=1, keepdims=True), replayed, np.where(is_left_out, remaining * shares, reported)
    )
