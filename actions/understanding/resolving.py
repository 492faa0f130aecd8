"""A question's kind in the light of the record and the conversation, and what must be asked before it is answered."""

from collections.abc import Callable
from typing import Any

from actions.explaining.facts import Decided
from actions.kinds import ABOUT_THE_DECIDER, SMALL_TALK
from actions.request import Change, Group, Request
from actions.spec.labels import trait_of
from actions.understanding import consent, deciders
from actions.understanding.columns import changes, links
from actions.understanding.columns.units import grow_with_time
from actions.understanding.doubts import (
    MOST_CHOICES,
    MOST_QUOTED,
    Clarify,
    WhichContext,
    WhichDecider,
    WhichFeatureOfMany,
    WhichFilter,
)
from actions.understanding.focus import Focus, typed_id
from actions.understanding.reading import OF_FEATURES, OF_GROUP, VALUES, Reading

ASIDES = {*SMALL_TALK, "clarify"}
"""Kinds that interrupt a conversation without moving it on."""

# A reading below this chance is not worth offering.
WORTH_OFFERING = 0.05
# A negation this few characters before a condition is likely to belong to it.
NEGATION_REACH = 12
# From this chance, the record or the conversation may tip a question into another kind than its likeliest.
POSSIBLE = 0.25

VARIANTS: dict[str, dict[str, Any]] = {
    "review": {"kind": "contest", "aspect": "status"},
    "withdraw": {"kind": "contest", "aspect": "withdraw"},
    "upset": {"kind": "help", "aspect": "upset"},
    "foreign": {"kind": "out_of_scope", "aspect": "language"},
    "goodbye": {"kind": "thanks", "aspect": "goodbye"},
    **{intent: {"kind": "thanks", "aspect": "acknowledge"} for intent in ("acknowledge", "affirm", "deny")},
    **{intent: {"kind": "why"} for intent in ("why_again", "context")},
    **{intent: {"kind": "outcome"} for intent in ("name_decision", "pick")},
    "deeper": {"kind": "why", "aspect": "basis"},
    "mention": {"kind": "factor"},
    "name_value": {"kind": "what_if"},
}


def plain_request(intent: str) -> Request:
    return Request(**VARIANTS.get(intent, {"kind": intent}))


def resolved(reading: Reading, request: Request, focus: Focus) -> tuple[Request, Focus]:
    if request.kind == "clarify":
        reading.ask_back(_readings(reading))
    if request.kind in ASIDES:
        return request, focus
    if request.kind == "find" and reading.setting:
        request, focus = _search(reading, request, focus)
    if reading.setting and (resolve := _RESOLVERS.get(request.kind)):
        request = resolve(reading, request)
    if reading.setting:
        _check_conditions(reading, request)
    if focus.decision is None and len(focus.newest) > 1 and deciders.is_of_many(reading, request.kind):
        reading.doubt = WhichDecider(asked=request.kind, deciders=list(focus.newest))
    elif focus.decision is None and (focus.setting(None) is None or not request.is_of_many):
        # This comes first, as the other doubts may not arise once the record is known.
        reading.doubt = (
            reading.doubt if reading.doubt and reading.doubt.awaits == "decision" else focus.which("unnamed")
        )
    elif request.kind == "contest" or reading.setting is None:
        is_of_it = focus.decision and request.kind not in ABOUT_THE_DECIDER
        request = request.but(decision=focus.decision.decision_id) if focus.decision and is_of_it else request
    if request.kind == "contest" and focus.decision:
        request = consent.guarded(reading, request, focus)
    return request, focus


def _readings(reading: Reading) -> Clarify:
    found = [links.chances(reading, one) for one in reading.having(OF_FEATURES)] if reading.setting else []
    named = [name for one in found for name, chance in one.items() if chance >= links.TAKEN]
    intents = [intent for intent, chance in reading.ask.readings if chance >= WORTH_OFFERING]
    kinds = [intent if intent == "review" else plain_request(intent).kind for intent in intents]
    unfit = {*ASIDES, "brief", "my_data", *(() if named else ("factor", "what_if", "define"))}
    kinds = [*(one for one in kinds if one not in unfit), *(["factor"] if named else []), "why", "help"]
    return Clarify(
        decision=Decided(**reading.header) if reading.case else None,
        readings=list(dict.fromkeys(kinds))[:MOST_CHOICES],
        features=list(dict.fromkeys(named)),
    )


def _search(reading: Reading, request: Request, focus: Focus) -> tuple[Request, Focus]:
    last, ids = reading.memory.last, reading.having(("id",))
    if last and reading.intent == "more":
        return last.but(offset=last.offset + len(reading.memory.choices)), focus
    for mention in ids or (reading.mentions if reading.intent in ("number", "digit") else ()):
        typed = typed_id(reading, mention)
        found = [one for one in focus.by_id(typed) if one.decision_id.casefold() == typed.casefold()]
        if found or ids:
            reading.place(mention)
        if found:
            reading.doubt, reading.left_out = None, []
            shown = Request(kind="outcome", decision=found[0].decision_id, aspect="details" if ids else None)
            return shown, focus.on(found[0])
        request = request.but(subject_id=typed) if ids else request
    # "The most expensive" is no limit, but an order.
    if orders := [one for one in reading.having(("up", "down")) if not reading.figure(one)]:
        reading.left_out = [one for one in reading.left_out if not any(map(one.meets, orders))]
        request = request.but(aspect="rank")
    if request.aspect == "rank":
        # The answer says that it cannot rank, which accounts for what was to be ranked by.
        by = [one for one in reading.having(("name",)) if not reading.is_placed(one)]
        reading.left_out = [one for one in reading.left_out if not any(map(one.meets, by))]
    # The log is searched by what was decided. What really happened is in the data.
    if request.aspect == "real" and request.outcomes and reading.decider.reference.actual:
        return request.but(kind="data"), focus
    return request, focus


def _why(reading: Reading, request: Request) -> Request:
    memory, decider = reading.memory, reading.decider
    if (
        reading.case
        and reading.intent == "context"
        and (reading.unplaced(reading.having(("context",))) or not reading.having(("context",)))
    ):
        reading.ask_back(WhichContext(**reading.header, contexts=list(decider.spec.contexts)))
    if request.aspect == "basis":
        request = request.but(aspect=None)
        if memory.last and memory.topic == "what_if":
            return request.but(changes={name: one for name, one in memory.last.changes.items() if not one.towards})
        if memory.features and request.decision:
            is_bedrock = memory.topic == "factor" and not memory.deeper
            return request.but(
                kind="factor", features=[memory.deeper or memory.features[0]], aspect="basis" if is_bedrock else None
            )
    if (
        request.features
        and not (request.side or request.count or request.changes)
        and reading.chance("factor") >= POSSIBLE
    ):
        return request.but(kind="factor", outcome=None)
    if reading.case is None and reading.chance("overall") >= POSSIBLE and not reading.having(("id", "place")):
        request = request.but(is_of_many=True)
    if request.is_of_many:
        is_general = request.group == Group() and not (request.changes or request.outcome)
        return request.but(kind="overall") if is_general else request
    # Among three outcomes or more, "why was it not X" asks about X in particular.
    is_contrast = request.outcome and (len(decider.outcomes) > 2 or decider.spec.agent)
    if is_contrast or (not decider.classes and (request.aspect in ("higher", "lower") or request.estimate is not None)):
        return request.but(kind="why_not")
    return request


def _why_not(reading: Reading, request: Request) -> Request:
    if request.changes or request.is_of_many:
        return request.but(kind="why")
    # "Why did my income not count for more?" has no other outcome in mind.
    is_of_features = request.features and not request.outcome and not reading.assumed and reading.decider.classes
    return request.but(kind="factor", aspect=None) if is_of_features else request


def _factor(reading: Reading, request: Request) -> Request:
    traits = [one for one in reading.mentions if one.sense in links.TRAITS]
    if traits and not request.features and (not reading.doubt or reading.doubted in traits):
        return _fairness(reading, request.but(kind="fairness", decision=None, claim=None, is_of_many=True))
    if not request.features:
        reading.ask_back(links.which_feature(reading, [], to_change=False))
    return request


def _fairness(reading: Reading, request: Request) -> Request:
    decider, traits = reading.decider, reading.senses(links.TRAITS)
    contexts = [one for one in reading.parts.names if one.of == "context" and one.name in decider.spec.contexts]
    # Where nothing is protected, "is it legal?" is about the context of that name.
    if reading.case and contexts and not decider.protected:
        reading.place(contexts[0])
        return Request(kind="why", decision=reading.case.decision.decision_id, context=contexts[0].name)
    reading.left_out = reading.unplaced(reading.left_out)
    reading.doubt = None if traits else reading.doubt
    columns = {trait: [name for name in decider.known.names if trait_of(name) == trait] for trait in traits}
    features = list(dict.fromkeys([*(name for names in columns.values() for name in names), *request.features]))
    return request.but(features=features, traits=[trait for trait, names in columns.items() if not names])


def _what_if(reading: Reading, request: Request) -> Request:
    assert reading.setting
    if len(request.changes) > 1 and all(
        one == Change(to=reading.record.get(name)) for name, one in request.changes.items()
    ):
        # A description that only restates the record is about that record.
        return request.but(kind="outcome", changes={}, features=[])
    is_new = any(name not in request.kept for name in request.changes)
    if is_new or request.cutoff is not None or any(name in reading.decider.known for name in request.features):
        return request
    if (case := reading.case) and request.decision and reading.senses(("cutoff",)):
        has_moved = any(one.wording.spec.cutoff != case.wording.spec.cutoff for one in case.earlier)
        return Request(kind="timing" if has_moved else "confidence", decision=request.decision, context=request.context)
    concepts = [reading.decider.explainer.concepts[name] for name in request.features]
    members = [reading.decider.explainer.space.names[place] for one in concepts for place in one.positions]
    stray = [one for one in reading.having(VALUES) if one is reading.doubted or any(map(one.meets, reading.left_out))]
    reading.ask_back(links.which_feature(reading, members[:MOST_CHOICES], to_change=True), next(iter(stray), None))
    timed = [one for one in stray if links.is_unnamed_time(reading, one)]
    if timed and isinstance(doubt := reading.doubt, WhichFeatureOfMany):
        growing = grow_with_time(reading.setting)
        if set(doubt.candidates) <= set(growing):
            step = timed[0].model_copy(update={"role": "up"})
            waited = {name: one for name in growing if (one := changes.change(reading, step, name)) and one.by}
            waited = {name: Change(by=one.by) for name, one in waited.items()}
            told = {"candidates": [], "unmatched": reading.quoted(timed, MOST_QUOTED), "with_time": waited}
            reading.doubt, reading.doubted = doubt.model_copy(update=told), None
    return request


def _result(reading: Reading, request: Request) -> Request:
    """To ask what the result would be with other values is a what-if."""
    is_changed = any(one.to != reading.record.get(name) or one.to is None for name, one in request.changes.items())
    # Amid a retold application, a value that differs is more likely a slip than a supposition.
    is_retold = reading.having(VALUES, ("so",)) and reading.chance("what_if") < POSSIBLE
    if is_changed and not is_retold:
        return request.but(kind="what_if", features=[], claim=request.claim if request.kind == "outcome" else None)
    for mention in reading.having(VALUES, ("if",)) if is_changed else ():
        reading.leave_out(mention)
    return request.but(changes={})


def _how_to(reading: Reading, request: Request) -> Request:
    if request.changes:
        changes.notice_strays(reading)
    real = reading.case.outcome if reading.case and request.decision else None
    # "The largest loan that passes", from someone who passed, asks how far the loan can go.
    if request.features and real is not None and real == (request.outcome or reading.decider.favourable):
        return request.but(kind="how_to_keep", outcome=None)
    return request.but(outcome=None) if request.outcome == real else request


def _how_to_keep(reading: Reading, request: Request) -> Request:
    real, favourable = reading.case.outcome if reading.case and request.decision else None, reading.decider.favourable
    # Someone who was refused does not ask how much they could borrow in order to stay refused.
    wants_other = request.outcome == favourable or (request.features and request.changes and not request.outcome)
    return request.but(kind="how_to") if real and favourable not in (None, real) and wants_other else request


def _overall(reading: Reading, request: Request) -> Request:
    if request.changes:
        return request.but(kind="why", outcome=None)
    is_general = reading.flag("all", "those", "rules", "together") or request.group != Group() or request.features
    if reading.case and not is_general and reading.chance("why") >= POSSIBLE:
        # With a decision in focus, "the main factors" are that decision's.
        return request.but(kind="why", decision=reading.case.decision.decision_id, is_of_many=False, outcome=None)
    aspect = request.aspect or ("rules" if reading.intent == "more" or request.outcome else None)
    if request.features and request.aspect not in ("together", "rules"):
        return request.but(kind="factor", aspect=None)
    return request.but(aspect=None if aspect == "rules" and request.count else aspect)


def _data(reading: Reading, request: Request) -> Request:
    if request.decision and request.kind == "performance":
        return request.but(kind="mistakes")
    if request.decision:
        return request.but(kind="outcome", aspect=request.aspect or "details")
    # Values are described, and never predicted, so an outcome can only say whose.
    if request.kind == "data" and request.features and request.outcome and not request.outcomes:
        return request.but(outcomes=[request.outcome], outcome=None)
    return request


def _define(reading: Reading, request: Request) -> Request:
    reading.left_out = []
    return request


_RESOLVERS: dict[str, Callable[[Reading, Request], Request]] = {
    "why": _why,
    "why_not": _why_not,
    "factor": _factor,
    "fairness": _fairness,
    "what_if": _what_if,
    "outcome": _result,
    "confidence": _result,
    "how_to": _how_to,
    "how_to_keep": _how_to_keep,
    "overall": _overall,
    "data": _data,
    "performance": _data,
    "define": _define,
}


def _check_conditions(reading: Reading, request: Request) -> None:
    """A group or a change that was read in part would answer another question."""
    if request.is_of_many and (request.kind == "find" or reading.having(OF_FEATURES, OF_GROUP)):
        changes.notice_strays(reading)
        reading.left_out += reading.unplaced(reading.having(("when",)))
        if reading.left_out and request.group == Group() and reading.having(OF_FEATURES):
            reading.ask_back(
                WhichFilter(features=reading.decider.explainer.space.names, unmatched=reading.left_out_words)
            )
    conditions = [one for one in reading.having(("is", "to"), ("if", *OF_GROUP)) if reading.is_placed(one)]
    for negation in reading.unplaced(reading.parts.negations):
        if any(
            0 <= one.start - negation.end <= NEGATION_REACH
            and not reading.parts.text[negation.end : one.start].strip(" a")
            for one in conditions
        ):
            reading.ask_back(Clarify(readings=["help"]))
