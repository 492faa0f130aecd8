from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from actions.disclosure import logged_decision
from actions.explaining.case import Setting
from actions.explaining.facts import Facts
from actions.understanding import focus, mentions
from actions.understanding.filters import apart_from_codes, filters, is_loose, which_filter, years
from actions.understanding.question import Entity, Question
from ciu_core.conditions import COMPARISONS
from db import Filter, Search
from db.decisions import Found

PAGE = 5


class Listed(Facts):
    decision_id: str
    decided_at: datetime | None
    outcome: str | None
    estimate: float | None


class Find(Facts):
    search: Search
    count: int
    total: int
    """All the decider's decisions that the asker may see."""
    examined: int | None
    """Set if only this many of the latest were looked at."""
    out_of: int | None
    """For a share: how many fit the search with any outcome."""
    left_out: list[str]
    """Words of the question by which nothing was searched."""
    unranked: bool
    """The question asked for the highest or the like, and the list is in the log's order."""
    unreal: bool
    """The question asked what really happened, and the count is of what was decided."""
    offset: int
    decisions: list[Listed]
    """Those logged last come first."""

    def noted(self) -> dict[str, Any]:
        shown = self.model_dump(mode="json")
        listed = [one.decision_id for one in self.decisions]
        return {"search": {"search": shown["search"], "offset": self.offset + len(listed), "listed": listed}}


def find(setting: Setting, question: Question) -> Facts:
    cues, question = question.cues, _without_subjects_as_figures(setting, question)
    last = TypeAdapter(Search).validate_python(question.memory.search["search"]) if question.memory.search else None
    search, offset = _search(setting, question, last if "follows" in cues or question.intent != "find" else None), 0
    if question.memory.search and question.intent == "more":
        search, offset = last, question.memory.search["offset"]
    elif search and last and ("those" in cues or "follows" in cues or question.intent != "find"):
        search = _joined(last, search, narrows="those" in cues)
    if search is None:
        return which_filter(question, setting.decider.explainer.space.names)
    found = _found(setting, search, offset, PAGE)
    wider = replace(search, outcomes=()) if "share" in cues else last if "those" in cues and not offset else None
    return Find(
        search=search,
        count=found.count,
        total=found.total,
        examined=found.examined,
        out_of=_found(setting, wider, 0, 0).count if wider and not found.examined else None,
        left_out=_left_out(setting, question, search),
        unranked="rank" in cues,
        unreal="really" in cues and bool(search.outcomes),
        offset=offset,
        decisions=[Listed.model_validate(one, from_attributes=True) for one in found.page],
    )


def _found(setting: Setting, search: Search, offset: int, limit: int) -> Found:
    """A subject's estimates are compared as they are told them: the exact ones would seem to contradict those."""
    look = partial(setting.log.decisions.search, setting.scope, setting.decider.spec.name)
    if setting.scope.role == "staff" or not search.estimates:
        return look(search, offset, limit)
    wider = replace(search, estimates=())
    found = look(wider, 0, look(wider, 0, 0).count)
    told = [logged_decision(one, replace(setting, version_id=one.version_id)) for one in found.page]
    fitting = [
        one
        for one in told
        if one.estimate is not None and all(COMPARISONS[test](one.estimate, line) for test, line in search.estimates)
    ]
    return replace(found, count=len(fitting), page=fitting[offset : offset + limit])


def _without_subjects_as_figures(setting: Setting, question: Question) -> Question:
    """ "12ab" is no figure that can be read, but it may be a subject's id."""

    def is_subject(one: Entity) -> bool:
        decisions, name = setting.log.decisions, setting.decider.spec.name
        return one.entity == "unreadable" and decisions.of_subject(setting.scope, name, one.value["text"]) is not None

    return question.model_copy(update={"entities": [one for one in question.entities if not is_subject(one)]})


def _joined(last: Search, new: Search, *, narrows: bool) -> Search:
    """With "of those", the last search is narrowed. With "and men?", what it had for that feature is replaced."""
    given: dict[str, Any] = {name: value for name, value in vars(new).items() if value}
    kept = [one for one in last.filters if narrows or one.feature not in {other.feature for other in new.filters}]
    return replace(replace(last, **given), filters=(*kept, *new.filters))


def _left_out(setting: Setting, question: Question, search: Search) -> list[str]:
    def is_read(one: Entity) -> bool:
        named = [other for other in question.named("feature") if other.start < one.end and one.start < other.end]
        return any(other.value == used.feature for other in named for used in search.filters)

    # Beside a limit on the estimate, or a rank, the words that are left are most likely what is estimated.
    words = [] if search.estimates or "rank" in question.cues else question.named("word")
    levels = [one for one in question.named("feature") if one.level]
    unread = [one for one in (*words, *levels, *question.named("trait")) if not is_read(one)]
    unread += [one for one in question.named("outcome") if one.value.startswith("@") and not setting.decider.favourable]
    # Words that describe a level are used, unless a name among them gave it by itself, as "women" in "tall women".
    named = [one.start for one in levels if one.sure]
    states = question.named("state") if search.filters else []
    described = [state for state in states if not any(state.start <= start < state.end for start in named)]
    unread = [one for one in unread if not any(state.start <= one.start < state.end for state in described)]
    return list(dict.fromkeys(question.text[one.start : one.end] for one in unread))[:5]


def _search(setting: Setting, question: Question, last: Search | None) -> Search | None:
    amounts = question.outside_dates("amount")
    limits = [one for one in amounts if _is_on_estimate(setting, question, one)]
    # In "and over 30?", the figure is for whatever the last search compared.
    numeric = [one for one in (last.filters if last else ()) if one.test not in ("is", "is_not")]
    again = [one for one in amounts if numeric and not question.named("feature") and one not in limits]
    # The last words of "sale price above 300k" name no feature.
    rest = [one for one in question.entities if one not in (*limits, *again) and not (limits and one.partial)]
    question = question.model_copy(update={"entities": rest})
    found = filters(setting, question)
    # The log has only the model's inputs.
    if (
        found is None
        or is_loose(setting, question, found)
        or any(one.feature in setting.decider.unused for one in found)
    ):
        return None
    found += [
        Filter(numeric[-1].feature, one.value.get("test", numeric[-1].test), one.value["number"]) for one in again
    ]
    named = mentions.outcomes(setting, question)
    outcomes = named.affirmed or [
        name for name in setting.decider.outcomes if named.denied and name not in named.denied
    ]
    ids = [
        one.value
        for one in question.named("decision")
        # "100-200k" looks like an id too.
        if (one.sure and not one.bare)
        or not (one.value.isdigit() or any(a.start == one.start and "test" in a.value for a in amounts))
    ]
    return Search(
        tuple(dict.fromkeys(outcomes)),
        tuple(apart_from_codes(setting, found)),
        *_days(setting, question),
        subject_id=next(iter(ids), None),
        names_who_decided="by_hand" in question.cues,
        estimates=tuple((one.value["test"], one.value["number"]) for one in limits),
        under_review="reviews" in question.cues,
    )


def _is_on_estimate(setting: Setting, question: Question, amount: Entity) -> bool:
    """A limit with no feature's name beside it, and of the size that a regressor's estimates have."""
    if setting.decider.classes or "test" not in amount.value or amount.value["unit"]:
        return False
    scores = setting.decider.explainer.reference.scores
    is_named = any(one.sure and one.clause == amount.clause and not one.level for one in question.named("feature"))
    return not is_named and bool(scores.min() / 5 <= amount.value["number"] <= 5 * scores.max())


def _days(setting: Setting, question: Question) -> tuple[date | None, date | None]:
    of_features = years(setting, question)
    by_phrase: dict[object, focus.Period] = {}
    for one in (one for one in question.named("date") if one.start not in of_features):
        period, first = focus.Period(**one.value), by_phrase.get(one.phrase)
        # "From January to March" runs from the start of one to the end of the other.
        by_phrase[one.phrase] = first.model_copy(update={"through": period.through or period}) if first else period
    periods = list(by_phrase.values())
    if not periods:
        return None, None
    latest = setting.log.decisions.last_day(setting.scope, setting.decider.spec.name) or datetime.now(UTC).date()
    # In "after March and before June 2025", the year holds for both.
    ends = [one.span(latest.year)[1] - timedelta(days=1) for one in periods if one.year]
    spans = [period.days(max(ends, default=latest)) for period in periods]
    starts, stops = ([day for span in spans if (day := span[side])] for side in (0, 1))
    first_of, last_of = (min, max) if all(one.relation == "in" for one in periods) else (max, min)
    return first_of(starts, default=None), last_of(stops, default=None)
