"""A request's keys, from the parts of its ask. They are read in the same way for every kind."""

import re
from typing import Any, get_args

from actions.disclosure import logged_decision
from actions.kinds import ABOUT_THE_DECIDER
from actions.request import Aspect, Change, Group, Request
from actions.understanding.claims import claimed
from actions.understanding.columns import changes, groups, links
from actions.understanding.columns.outcomes import outcomes
from actions.understanding.focus import periods
from actions.understanding.parts import Use
from actions.understanding.reading import OF_FEATURES, OF_GROUP, SHORT, VALUES, Reading
from actions.understanding.resolving import ASIDES
from db import Decision

MOST_COUNT = 100

_OF_MANY_WITH_CHANGES = ("find", "data", "performance", "mistakes", "factor")
_THEY = frozenset({"they", "them", "their", "these", "those"})
_TAKE_CHANGES = ("what_if", "why", "why_not", "overall", "how_to", "how_to_keep", "outcome", "confidence")
_ADVICE = ("how_to", "how_to_keep")
_NEVER_OF_A_GROUP = ("contest", "timing", "compare", "similar", "brief", "more")
_MEASURES = ("precision", "recall", "f1", "auc")
_TERMS = (
    "importance",
    "utility",
    "favourable",
    "influence",
    "ciu",
    "cutoff",
    "score",
    "typical",
    "concept",
    "feature",
    "counterfactual",
)


def filled(reading: Reading, request: Request, others: list[Decision], *, is_named: bool, follows: bool) -> Request:
    """`others` are further decisions that were named. An ask that `follows` another in its message goes on from it."""
    request = request.but(context=reading.memory.context)
    if reading.setting is None or request.kind in ASIDES:
        return request
    request = request.but(**_subject(reading, request, is_named=is_named, follows=follows))
    if request.is_of_many and request.kind != "fairness":
        # What the decision in focus has on record says nothing of a group.
        vars(reading)["record"] = {}
    request = request.but(**_figure_aimed_at(reading, request), **_context(reading), **_outcomes(reading, request))
    request = request.but(**_changes(reading, request, follows=follows))
    request = request.but(**claimed(reading, request), aspect=request.aspect or reading.flag(*get_args(Aspect)))
    request = request.but(
        **_features(reading, request),
        side=reading.flag("for", "against") if request.kind in ("why", "more", "overall") else None,
    )
    if request.kind in ("timing", "compare"):
        request = request.but(**_earlier(reading, request, others))
    return request.but(count=_count(reading, request.kind), terms=_terms(reading, request.kind))


def _subject(reading: Reading, request: Request, *, is_named: bool, follows: bool) -> dict[str, Any]:
    """One decision, or a group."""
    kind, last, case = request.kind, reading.memory.last, reading.case
    one = {"decision": case.decision.decision_id if case else None}
    if is_named or kind in _NEVER_OF_A_GROUP or _restates_the_record(reading):
        return one
    # In "do renters fare worse?", what looks like a group is the feature that is asked about.
    if (
        kind in ("factor", "fairness")
        and not reading.having(OF_FEATURES, ("ask", "if", "so"))
        and not reading.flag("it")
    ):
        reading.mentions = [one.model_copy(update={"use": "ask"}) for one in reading.mentions]
    group = groups.group(reading, is_search=kind == "find")
    is_narrowed = group != Group() or bool(reading.having(OF_FEATURES, OF_GROUP))
    last = last if last and last.is_of_many else None
    goes_on = reading.flag("also") or reading.intent in (*SHORT, "name_decision", "why_again", "more")
    # With no decision in focus, "they" can only be the group of the last answer.
    is_unnamed = not is_narrowed and (
        (follows and last is not None and (case is None or last.group != Group()))
        or (case is None and kind not in ABOUT_THE_DECIDER and not reading.flag("all"))
    )
    those = last is not None and _refers_back(reading, last, is_narrowed=is_narrowed)
    # After a word on the model as a whole, a value to try is one for the decision in focus.
    if last and case and kind == "what_if" and last.kind in ABOUT_THE_DECIDER and not _is_of_some(last):
        goes_on = is_narrowed and goes_on
    if last and (those or goes_on or is_unnamed):
        new = groups.narrowed(last.group, group, replaces=bool(goes_on))
        is_share = kind == "find" and those and is_narrowed and groups.is_within(new, last.group)
        return {**dict(new), "among": last.group if is_share else None, "is_of_many": True}
    # With no group to go back to, "they" is the person in focus.
    if (
        is_narrowed
        or (case is None and "people" in _words(reading))
        or (reading.flag("all") if case else reading.flag("all", "those", least=links.HINTED))
        or (kind in ABOUT_THE_DECIDER and not reading.flag("right"))
    ):
        return {**dict(group), "is_of_many": True}
    return one


def _is_of_some(request: Request) -> bool:
    return request.group != Group() or request.kind == "find"


def _refers_back(reading: Reading, last: Request, *, is_narrowed: bool) -> bool:
    """Staff also say "they" of one person, but not straight after an answer about several."""
    if reading.flag("those", "all") == "all":
        return False
    is_plural = _is_of_some(last) and not is_narrowed and bool(_THEY.intersection(_words(reading)))
    return is_plural or bool(reading.flag("those", least=links.HINTED))


def _words(reading: Reading, until: int | None = None) -> list[str]:
    return re.findall(r"[a-z]+", reading.parts.text[reading.ask.start : until or reading.ask.end].lower())


def _restates_the_record(reading: Reading) -> bool:
    """ "A married man of 45 with no savings", said of one who is just that, is no group."""
    mentions = reading.having(VALUES, OF_GROUP)
    if len(mentions) < 3 or not reading.record or reading.intent == "find":
        return False
    trial = Reading(reading.parts, reading.ask, mentions, reading.memory, reading.setting)
    where = groups.group(trial, is_search=False).where
    return len(where) == 1 and all(tests.one_of == [reading.record.get(name)] for name, tests in where[0].items())


def _figure_aimed_at(reading: Reading, request: Request) -> dict[str, Any]:
    """Another cutoff, or the estimate that is wanted."""
    case, wants_estimate = reading.case, request.kind in ("how_to", "why", "why_not") and not reading.decider.classes
    for mention in reversed(reading.having(("to", "up", "down"), ("ask", "if"))):
        figure, name = reading.figure(mention), reading.name_of(mention)
        sense = mention.sense or (name.sense if name else None)
        if not figure or not figure.amounts or not (case or request.is_of_many) or (name and links.is_column(name)):
            continue
        amount = figure.amounts[-1]
        if sense == "cutoff" and request.kind == "what_if" and mention.role == "to":
            reading.place(mention, *(one for one in reading.mentions if one.sense == "cutoff"))
            is_percent = reading.decider.explainer.model.probabilistic and (amount.number > 1 or amount.unit == "%")
            return {"cutoff": amount.number / 100 if is_percent else amount.number}
        is_free = (
            sense == "score"
            or mention.use == "ask"
            or max(links.chances(reading, mention).values(), default=0) < links.TAKEN
        )
        if wants_estimate and is_free and request.is_of_many:
            if request.kind == "how_to" and mention.role == "to":
                reading.place(mention)
                return {"estimate": amount.number}
        elif wants_estimate and is_free and case:
            reading.place(mention)
            # From the estimate as it is told, or the aim would give away its other digits.
            now = logged_decision(case.decision, case).estimate or 0.0
            size = amount.number * {"%": now / 100, "times": now}.get(amount.unit, 1)
            return {"estimate": round({"up": now + size, "down": now - size}.get(mention.role, size), 9)}
    return {"estimate": reading.memory.aim} if request.kind == "how_to" else {}


def _context(reading: Reading) -> dict[str, Any]:
    for mention in reading.having(("context",)):
        spelt = [one.name for one in reading.parts.names if one.of == "context" and one.meets(mention)]
        for name in (*spelt, *(one.name for one in mention.links if one.exact)):
            if name in reading.decider.spec.contexts:
                reading.place(mention)
                return {"context": name}
    return {}


def _outcomes(reading: Reading, request: Request) -> dict[str, Any]:
    named = outcomes(reading, "ask", "if", "so", "fixed")
    real, kind = reading.case.outcome if reading.case and request.decision else None, request.kind
    others = [name for name in reading.decider.outcomes if named.denied and name not in named.denied]
    if kind == "define":
        return {"outcomes": list(dict.fromkeys([*named.affirmed, *named.denied]))}
    if kind in ("why", "why_not") and request.is_of_many:
        return {"outcome": _explained(reading, named.affirmed, others)}
    if kind in ("why", "why_not", "factor"):
        premise = None
        if real and real not in named.affirmed:
            is_asserted = named.affirmed and (kind != "why_not" or real in named.denied)
            premise = named.affirmed[0] if is_asserted else "" if real in named.denied else None
        foils = [name for name in (*named.denied, *(named.affirmed if kind == "why_not" else ())) if name != real]
        is_premised = kind != "factor" or reading.flag("cause", "only")
        return {
            "premise": premise if is_premised else None,
            "outcome": next(iter(foils), None) if kind != "factor" else None,
        }
    if kind in ("how_to", "timing"):
        wanted = [name for name in (*named.affirmed, *(others if len(others) == 1 else ())) if name != real]
        return {"outcome": next(iter(wanted or named.affirmed), None)}
    # Of two outcomes, "not the one" is the other.
    return {"outcome": next(iter(named.affirmed or (others if len(others) == 1 else named.denied)), None)}


def _explained(reading: Reading, affirmed: list[str], others: list[str]) -> str | None:
    """The outcome whose reasons are wanted of a group. "How do you tell whether they are eligible" asserts none."""
    said = reading.having(("outcome", "no_outcome"), ("ask",))
    before = _words(reading, said[0].start) if said else []
    is_open = "whether" in before or ("if" in before and not reading.having(VALUES, ("if",)))
    found = affirmed or others
    return found[0] if len(set(found)) == 1 and not is_open else None


def _changes(reading: Reading, request: Request, *, follows: bool) -> dict[str, Any]:
    if request.kind in _OF_MANY_WITH_CHANGES and request.is_of_many:
        return {"changes": _supposed_of_many(reading, request, follows=follows)}
    if request.kind not in _TAKE_CHANGES or request.cutoff is not None:
        return {}
    found, last = changes.changes(reading, "if"), reading.memory.last
    is_again = last and last.is_of_many and request.is_of_many and last.changes and reading.intent in SHORT
    if last and is_again and last.group != request.group and not (found.given or found.without_value):
        return {"changes": last.changes}
    if request.kind == "what_if":
        # A what-if changes something: if nothing else does, then what was asked about, or said to be so.
        fallbacks: tuple[Use, ...] = ("ask", "so")
        for use in fallbacks:
            if not (found.given or found.without_value or reading.doubt or reading.left_out):
                found = changes.changes(reading, use)
        found.without_value = found.without_value or ([] if found.given or reading.left_out else links.in_view(reading))
        changes.notice_strays(reading)
        changes.notice_last_clause(reading)
    is_same = last is not None and (last.decision, last.group) == (request.decision, request.group)
    is_bare = reading.intent in ("name_value", "number", "digit") and set(found.given) <= set(reading.memory.features)
    goes_on = follows and (request.kind == "why" or request.is_of_many)
    builds = is_bare or reading.flag("also") if request.kind == "what_if" else goes_on
    earlier = {
        name: one for name, one in (last.changes if last and is_same and builds else {}).items() if not one.towards
    }
    kept = [name for name in earlier if name not in found.given]
    return {"changes": {**earlier, **found.given}, "kept": kept, "features": found.without_value}


def _supposed_of_many(reading: Reading, request: Request, *, follows: bool) -> dict[str, Change]:
    """In "what would they get if that rose, and how often would it be wrong", the change holds for both."""
    last = reading.memory.last
    earlier = last.changes if follows and last and last.is_of_many and last.group == request.group else {}
    # A direction with no figure, as in "does a higher income help", is what is asked about.
    is_supposed = any(one.role not in ("up", "down") or reading.figure(one) for one in reading.having(VALUES, ("if",)))
    return {**earlier, **(changes.changes(reading, "if").given if is_supposed else {})}


def _features(reading: Reading, request: Request) -> dict[str, Any]:
    if request.kind == "contest":
        stated = changes.stated(reading, *get_args(Use), exactly=True)
        # What is said to be wrong is what a bare figure then corrects.
        named = [(one, links.chances(reading, one)) for one in reading.unplaced(reading.having(("name",)))]
        wrong = {name: one for one, found in named for name in found if found[name] >= links.PLAIN}
        for mention in wrong.values():
            reading.place_name(mention)
        return {"stated": stated, "features": list(wrong)}
    fixed = links.features(reading, "fixed")
    asked = [one for one in reading.having(OF_FEATURES, ("ask", "if")) if not reading.is_placed(one)]
    # In "but he is a graduate", what is said to be so is what is asked about.
    uses: tuple[Use, ...] = ("ask", "if") if asked or request.kind != "factor" else ("so",)
    features = [
        *request.features,
        *(links.features(reading, *uses) if request.kind != "what_if" or not request.changes else ()),
    ]
    is_claimed = request.claim is not None and request.claim.that == "value"
    stated = (
        changes.stated(reading, "so", *OF_GROUP, *(() if is_claimed or request.kind != "factor" else ("ask",)))
        if request.decision
        else {}
    )
    refers_back = request.kind in ("factor", "define") or (request.kind in _ADVICE and reading.flag("it"))
    features = features or (links.in_view(reading) if refers_back and not reading.left_out and not fixed else [])
    again = (
        reading.memory.offered
        if request.kind == "how_to" and (reading.intent == "more" or reading.flag("other"))
        else []
    )
    last = reading.memory.last
    refuses = request.kind == "how_to" and not features and bool(reading.loose_negations)
    if (fixed or refuses) and last and (last.kind, last.decision) == ("how_to", request.decision):
        if not (fixed or again or reading.left_out or reading.doubt):
            reading.leave_out(reading.ask)
        # What was ruled out stays so, when more is.
        fixed = [*(name for name in last.fixed if name not in features), *fixed]
    return {"features": list(dict.fromkeys(features)), "fixed": list(dict.fromkeys([*fixed, *again])), "stated": stated}


def _earlier(reading: Reading, request: Request, others: list[Decision]) -> dict[str, Any]:
    """The decision to compare with."""
    case, other = reading.case, next(iter(others), None)
    if case and not other and "first" in reading.senses(("first", "previous", "last")):
        other = case.history.before(case.decision).first()
    reading.place(*reading.having(("when",)))
    is_foreign = other and case and other.decider != case.decision.decider
    return {"other": other and f"{other.decider}/" * bool(is_foreign) + other.decision_id, "periods": periods(reading)}


def _terms(reading: Reading, kind: str) -> list[str]:
    """The assistant's own words that are asked about. Like a feature's name, each is found by its spelling."""
    if kind != "define":
        said = re.findall(r"\w+", reading.parts.words(reading.ask).lower())
        return [term for term in _MEASURES if term in said] if kind == "performance" else []
    said = reading.parts.words(reading.ask).lower().rstrip("?.!").split()
    return reading.senses(_TERMS) or ([] if reading.mentions else [term for term in _TERMS if term in said])


def _count(reading: Reading, kind: str) -> int | None:
    marked = filter(None, map(reading.figure, reading.having(("count",))))
    # Where reasons are asked for, a small figure that is of nothing else can only be how many.
    loose = [one for one in reading.unplaced(reading.parts.figures) if not any(map(one.meets, reading.mentions))]
    for figure in (*marked, *(loose if kind in ("why", "overall") else ())):
        amount = figure.amounts[-1] if figure.amounts else None
        if (
            amount
            and not amount.unit
            and amount.number in (range(2, 11) if figure in loose else range(1, MOST_COUNT + 1))
        ):
            reading.place(figure, *reading.having(("count",)))
            return round(amount.number)
    return 1 if reading.flag("one") else None
