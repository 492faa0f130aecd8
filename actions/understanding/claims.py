"""What a yes-or-no question asserts, and whether it is worded so that a bare yes or no is safe."""

from typing import Any

from actions.request import CLAIMS_OF, Claim, Request, Tests
from actions.understanding.columns import groups, links
from actions.understanding.parts import Mention
from actions.understanding.reading import VALUES, Reading

_FLAGS = (*dict.fromkeys(one for claims in CLAIMS_OF.values() for one in claims), "same")
_PARTS = ("model", "cutoff", "rules", "details")
# People deny these with no "not": "less than", "too low", "ignored", "the same".
_INVERTIBLE = ("outweighs", "adequate", "mattered", "changed")
# To turn a word round on a doubtful flag would make it false.
_SURELY_NEGATED = 0.7


def claimed(reading: Reading, request: Request) -> dict[str, Any]:
    """The request's `claim`, and `by_model` if the question is what the model itself did."""
    that = _that(reading, request)
    if that is None:
        return {}
    found: dict[str, Any] = {"that": "changed" if that == "same" else that}
    found |= _polarity(reading, request, that)
    if found["that"] == "changed" and request.kind == "timing":
        found["part"] = next(iter(reading.senses(_PARTS)), None)
    if that == "value":
        found["tests"] = _on_score(reading, request) or _on_feature(reading)
    if (that == "value" and not found["tests"]) or (that == "outcome" and not request.outcome):
        return {}
    is_of_result = request.decision is not None and request.kind == "outcome" and that in ("outcome", "machine")
    return {"claim": Claim(**found), "by_model": is_of_result and bool(reading.senses(("model",)))}


def _that(reading: Reading, request: Request) -> str | None:
    if request.decision and request.kind == "outcome":
        if reading.flag("person", "machine", "outcome", least=links.HINTED) and reading.senses(("overridden",)):
            return "overridden"
        # Whatever else it hears in a question on the record, the parser can only mean one that the record answers.
        if reading.flag(*_FLAGS) == "cause":
            return reading.flag("value", least=links.HINTED)
    # The main reason is also a cause, and to be a cause is not enough for a yes to it.
    return reading.flag("outweighs") or reading.flag(*_FLAGS)


def _polarity(reading: Reading, request: Request, that: str) -> dict[str, bool]:
    is_flagged, negations = (
        bool(reading.flag("negated")),
        [one for one in reading.parts.negations if reading.ask.meets(one)],
    )
    if is_flagged:
        reading.place(*reading.loose_negations[:1])
    is_denial = is_flagged != (that == "same")
    if not request.decision:
        return {"negated": is_denial}
    if not negations and (that == "same" or that in _INVERTIBLE):
        is_sure = not is_flagged or reading.flag("negated", least=_SURELY_NEGATED)
        return {"inverse" if is_sure else "negated": is_denial}
    # "Wasn't I approved?" is read as a claim to the other outcome, and a yes to it would be heard as approval.
    said, text = reading.having(("outcome", "no_outcome"), ("ask",)), reading.parts.text
    denied = [one for one in said for no in negations if one.role == "no_outcome" or text[no.end : one.start].isspace()]
    denies_outcome = that == "outcome" and denied
    denies_value = that == "value" and any(map(reading.is_negated, reading.having(VALUES, ("ask",))))
    # "Didn't my income matter?"
    opens_denying = any(len(reading.parts.text[reading.ask.start : one.end].split()) == 1 for one in negations)
    return {"negated": bool(is_denial or is_flagged or denies_outcome or denies_value or opens_denying)}


def _on_feature(reading: Reading) -> Tests | None:
    for mention in reading.having(VALUES, ("ask",))[:1]:
        chances = links.chances(reading, mention)
        name = max(chances, key=chances.__getitem__, default="")
        if name in reading.decider.known and len(allowed := groups.tests(reading, mention, name)) == 1:
            return allowed[0]
    return None


def _on_score(reading: Reading, request: Request) -> Tests | None:
    """A limit on the score or the estimate: a figure, or the cutoff."""
    for mention in reading.having(("to", "up", "down"), ("ask",)) if request.decision else ():
        if _is_of_score(reading, mention) and (tests := _limit(reading, mention)):
            reading.place(mention, *(one for one in reading.mentions if one.sense in ("score", "cutoff")))
            reading.left_out = reading.unplaced(reading.left_out)
            return tests
    return None


def _is_of_score(reading: Reading, mention: Mention) -> bool:
    name, target = reading.name_of(mention), reading.decider.labels.target
    if name and target and not reading.decider.classes and reading.parts.words(name).casefold() == target.casefold():
        return True
    return "score" in (mention.sense, name and name.sense) and not links.is_column(name or mention)


def _limit(reading: Reading, mention: Mention) -> Tests | None:
    figure, explainer = reading.figure(mention), reading.decider.explainer
    if figure and figure.test and figure.amounts:
        amount = figure.amounts[-1]
        is_percent = explainer.model.probabilistic and (amount.number > 1 or amount.unit == "%")
        return Tests.model_validate({figure.test: amount.number / 100 if is_percent else amount.number})
    cutoff = explainer.rule.cutoff
    if cutoff and not figure and mention.role != "to" and any(one.sense == "cutoff" for one in reading.mentions):
        return Tests(at_least=cutoff.at_least) if mention.role == "up" else Tests(below=cutoff.at_least)
    return None
