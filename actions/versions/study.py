"""All that depends only on a decider's version. It is worked out when the version is added, and stored."""

import zlib

from pydantic import BaseModel

from actions.spec.explainers import spec_codes
from actions.versions.decider import Decider, records
from ciu_core import InputError, audit, whole
from ciu_core.reference import SCORED_ROWS, spread_out
from ciu_core.teaching import Listener

PAIRED, IN_RULES, ORGANISING = 8, 30, 20
# Up to this many features, each one's stand-ins are sought; beyond it, only those of the protected and unused ones.
ALL_PAIRS = 60


class Study(BaseModel):
    effects: list[whole.Effect]
    interactions: list[whole.Interaction]
    rule_sets: list[whole.RuleSet]
    """The best, and then one around each of the most influential features."""
    landmarks: whole.Landmarks
    listener: Listener
    stand_ins: dict[str, list[audit.StandIn]]
    rates: dict[str, list[audit.Group]]
    reversals: list[audit.Reversal]
    held_out_scores: list[list[float]]
    """For a heavy model, those of fewer rows, evenly spaced."""
    most_scored: int = SCORED_ROWS
    """It settles which rows the landmarks are places among."""

    @classmethod
    def of(cls, decider: Decider) -> "Study":
        explainer, outcome = decider.explainer, judged(decider)
        effects = whole.effects(explainer, outcome)
        # A feature that only a hard rule tests moves no score, so it comes last; but the rules need it.
        tested = [one.feature for rule in explainer.rule.hard_rules for one in rule.conditions]
        ranked = [one.feature for one in effects]
        sensitive = [*decider.protected, *decider.unused]
        examined = dict.fromkeys([*sensitive, *(ranked if len(ranked) <= ALL_PAIRS else ())])
        columns = {name: decider.unused.get(name, name) for name in examined}
        codes = spec_codes(decider.spec)
        declared = {name: one.effect == "raises" for name, one in decider.spec.features.items() if one.effect}
        reversals = (
            audit.reversal(explainer, e, outcome, rises=declared[e.feature]) for e in effects if e.feature in declared
        )
        return cls(
            effects=effects,
            interactions=whole.interactions(explainer, [e.feature for e in effects[:PAIRED] if e.importance], outcome),
            rule_sets=whole.rule_sets(explainer, [*ranked[:IN_RULES], *tested], around=ranked[:ORGANISING]),
            landmarks=whole.landmarks(explainer, {one.feature: one.influence for one in effects}),
            listener=Listener.of(explainer),
            stand_ins={name: audit.stand_ins(explainer, column, codes.get(name)) for name, column in columns.items()},
            rates={name: audit.outcome_rates(explainer, column, codes.get(name)) for name, column in columns.items()},
            reversals=list(filter(None, reversals)),
            held_out_scores=held_out_scores(decider),
            most_scored=explainer.most_scored,
        )

    @property
    def weights(self) -> dict[str, float]:
        return {one.feature: one.influence for one in self.effects}

    def pack(self) -> bytes:
        return zlib.compress(self.model_dump_json().encode())

    @classmethod
    def unpack(cls, content: bytes) -> "Study":
        return cls.model_validate_json(zlib.decompress(content))


def judged(decider: Decider) -> str | None:
    """The outcome whose score stands for the decider as a whole; none for a regressor, or among many equals."""
    rule = decider.explainer.rule
    if rule.bands:
        return rule.bands.score
    return decider.favourable or (
        rule.cutoff.outcome if rule.cutoff else rule.classes[-1] if len(rule.classes) == 2 else None
    )


def held_out_scores(decider: Decider) -> list[list[float]]:
    if decider.held_out is None or decider.held_out_cases is None:
        return []
    if unknown := [one for one in decider.held_out_cases.actual if one is not None and decider.real(one) is None]:
        expected = " or ".join(decider.explainer.rule.classes) or "a number"
        raise InputError(f"{decider.spec.target}: expected {expected}, got {unknown[0]!r}")
    rows, most = decider.held_out, decider.explainer.most_scored
    results = decider.explainer.decide(records(rows.iloc[spread_out(len(rows), most)] if most < SCORED_ROWS else rows))
    return [list(one.scores.values()) or [one.estimate or 0.0] for one in results]
