"""From a spec to the explainer that it describes."""

from typing import Any, get_args

import pandas as pd

from actions.spec.checks import Key, SpecError
from actions.spec.schema import RuleSpec, Spec
from ciu_core import Bands, Condition, Cutoff, Derived, Explainer, HardRule, InputError, ModelError
from ciu_core.causes import Causes, Link
from ciu_core.concepts import resolve
from ciu_core.conditions import Test
from ciu_core.models import Model


def without_target(spec: Spec, data: pd.DataFrame) -> pd.DataFrame:
    return data.drop(columns=[spec.target] if spec.target else [])


def build(spec: Spec, model: Model, data: pd.DataFrame, **settings: Any) -> Explainer:
    """`settings` are those of `Explainer` that no spec has: `most_probes`, `most_scored` and `lazy`."""
    cutoff: Cutoff | Bands | None = Cutoff(spec.cutoff.outcome, spec.cutoff.at_least) if spec.cutoff else None
    if spec.bands:
        cutoff = Bands(spec.bands.at_least, spec.bands.otherwise, spec.bands.score)
    derived = {name: one.derived for name, one in spec.features.items() if one.derived}
    try:
        return Explainer(
            model,
            without_target(spec, data),
            concepts={name: concept.members for name, concept in spec.concepts.items()},
            cutoff=cutoff,
            rules=[_hard_rule(rule) for rule in spec.rules],
            derived={name: Derived(*one.formula, times=one.times) for name, one in derived.items()},
            one_hot=spec.one_hot,
            # A name that is no column gets its error, with a suggestion, from `check`.
            special={name: codes for name, codes in spec_codes(spec).items() if name in data and name != spec.target},
            **settings,
        )
    except InputError as error:
        if not error.setting:
            raise
        raise SpecError(_key(spec, *error.setting), str(error)) from None


def spec_codes(spec: Spec) -> dict[str, list[float]]:
    """The special codes of each column for which the spec says, even if it says that there are none."""
    return {name: list(one.special) for name, one in spec.features.items() if one.special is not None}


def build_output(spec: Spec, context: str, model: Model, explainer: Explainer, **settings: Any) -> Explainer:
    """For the output by which a context judges. It is given the decider's inputs, as only those are logged."""
    described, key = spec.contexts[context], ("contexts", context, "output")
    assert described.output
    table = explainer.space.frame(explainer.reference.rows)
    special = {name: codes for name, codes in spec_codes(spec).items() if name in table}
    try:
        own = Explainer(model, table, one_hot=spec.one_hot, special=special, **settings)
        concepts = {name: one.members for name, one in spec.concepts.items()}
        own.concepts = resolve(_within(concepts, own.space.names), own.space)
        if own.rule.classes and described.output.outcome is None:
            raise InputError(f"expected `outcome`, the class that is the good one: {' or '.join(own.rule.classes)}")
        if own.rule.classes:
            own.rule.position(described.output.outcome)
    except (InputError, ModelError) as error:
        raise SpecError(key, str(error)) from None
    return own


def _within(concepts: dict[str, list[str]], features: list[str]) -> dict[str, list[str]]:
    """The concepts, less what a model that takes only these features has no use for."""
    kept = {name: [one for one in members if one in features or one in concepts] for name, members in concepts.items()}
    kept = {name: members for name, members in kept.items() if members}
    return kept if kept == concepts else _within(kept, features)


def build_causes(spec: Spec, explainer: Explainer) -> Causes:
    try:
        return Causes.fit(explainer, [Link(one.cause, one.effect, one.slope) for one in spec.causes])
    except InputError as error:
        raise SpecError(error.setting, str(error)) from None


def _hard_rule(rule: RuleSpec) -> HardRule:
    conditions = [
        Condition(feature, test, getattr(tests, test))
        for feature, tests in rule.conditions.items()
        for test in get_args(Test)
        if getattr(tests, test) is not None
    ]
    return HardRule(rule.text, conditions, rule.then, rule.model_says)


def _key(spec: Spec, setting: str | int, *names: str | int) -> Key:
    """Where in the spec one of the explainer's settings came from."""
    if setting == "concepts":
        return (
            "contexts",
            next(key for key, one in spec.contexts.items() if names[0] in one.concepts),
            setting,
            *names,
        )
    if setting in ("derived", "special"):
        return ("features", *names, setting)
    return ("bands" if setting == "cutoff" and spec.bands else setting, *names)
