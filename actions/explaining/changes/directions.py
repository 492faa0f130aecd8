"""Which way each feature helps in general, so that advice is never to collect more black marks."""

from typing import Literal

import numpy as np

from actions.explaining.case import Case

# A feature has a direction if this share of the movement of its average curve is one way.
ONE_WAY = 0.85


def helpful_directions(case: Case, outcome: str | None, *, is_lower: bool = False) -> dict[str, Literal["up", "down"]]:
    """Towards the favourable outcome, or a higher estimate unless it `is_lower`. Other outcomes have none."""
    rule, space = case.decider.explainer.rule, case.decider.explainer.space
    if outcome is not None and (outcome != case.decider.favourable or outcome not in rule.scored_outcomes):
        return {}
    if outcome is not None and rule.bands:
        floor, ceiling = rule.bands.edges(outcome)
        if np.isfinite([floor, ceiling]).all():
            return {}
        is_lower = bool(np.isfinite(ceiling))
    column = rule.band_column if rule.bands or outcome is None else rule.position(outcome)
    tested = {one.feature for hard in rule.hard_rules for one in hard.conditions}
    found: dict[str, Literal["up", "down"]] = {}
    for effect in case.study.effects:
        feature = space[effect.feature]
        if feature.kind == "category" or feature.name in tested or feature.name in case.decider.explainer.derived:
            continue
        points = zip(effect.values, effect.scores, strict=True)
        steps = np.diff(
            [scores[column] for value, scores in points if value is not None and not feature.is_special(value)]
        )
        gain, movement = steps.sum() * (-1 if is_lower else 1), np.abs(steps).sum()
        if movement and abs(gain) >= (2 * ONE_WAY - 1) * movement:
            found[feature.name] = "up" if gain > 0 else "down"
    return found
