"""Which decisions a question is about: "renters over 50", "declined last week", "these people"."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise, product
from typing import Any

from actions.explaining.periods import days, span
from actions.request import Group, Period, Tests
from actions.understanding.columns import links, values
from actions.understanding.columns.outcomes import outcomes
from actions.understanding.doubts import MOST_QUOTED, WhichFigure
from actions.understanding.parts import Figure, Link, Mention, Span, Use
from actions.understanding.reading import OF_FEATURES, OF_GROUP, Reading
from ciu_core.values import name_of

MOST_ALTERNATIVES = 32
# In characters: room for a word such as "for".
NEXT_TO = 5

Where = list[dict[str, Tests]]
_SIGNS = {"negative": Tests(below=0), "positive": Tests(above=0)}
_WORD = re.compile(r"\w+")
_BY_YEAR = {"in": "one_of", "since": "at_least", "after": "above", "before": "below", "until": "at_most"}


def group(reading: Reading, *, is_search: bool) -> Group:
    """In a search, whatever is named narrows it."""
    uses: tuple[Use, ...] = (*OF_GROUP, "ask", "so") if is_search else OF_GROUP
    mentions = [one for one in reading.having(OF_FEATURES, uses) if not reading.is_placed(one)]
    mentions = [_signed(reading, one, mentions) for one in mentions] + _beside_outcomes(reading, uses)
    mentions = [one for one in mentions if all(reading.name_of(other) is not one for other in mentions)]
    found: dict[str, Any] = {}
    mentions = [one.model_copy(update={"sense": "score"}) if _is_on_estimate(reading, one) else one for one in mentions]
    for mention in (one for one in mentions if not links.is_column(one)):
        found |= _state(reading, mention)
    found["where"] = _where(reading, list(filter(links.is_column, mentions)))
    named = outcomes(reading, *uses)
    others = [name for name in reading.decider.outcomes if named.denied and name not in named.denied]
    for mention in reading.unplaced(reading.having(("outcome", "no_outcome"), uses)):
        reading.leave_out(mention)
    if is_search or any(found.values()) or named.affirmed or others:
        found |= _days(reading)
    return Group(**found, outcomes=list(dict.fromkeys(named.affirmed or others)))


def _sign(reading: Reading, mention: Mention) -> Tests | None:
    return _SIGNS.get(reading.parts.words(mention).lower().split()[-1]) if mention.role == "is" else None


def _signed(reading: Reading, mention: Mention, others: list[Mention]) -> Mention:
    """ "Negative" belongs to the amount that is named nearest to it, unless it is the name of a level."""
    known = reading.decider.known
    if not _sign(reading, mention) or any(one.exact and one.level for one in mention.links):
        return mention
    names = [one for one in others if one.role == "name" and one in reading.parts.mentions]
    amounts = [one for one in names if one.links and one.links[0].name in known and not known[one.links[0].name].levels]
    name = min(amounts, key=lambda one: abs(one.start - mention.start), default=None)
    return (
        mention.model_copy(update={"of": reading.parts.mentions.index(name), "links": name.links}) if name else mention
    )


def _beside_outcomes(reading: Reading, uses: tuple[Use, ...]) -> list[Mention]:
    """In "declined owners", the word that an outcome describes is easily passed over. It may be made from a level."""
    found, text = [], reading.parts.text
    for outcome in reading.having(("outcome",), uses):
        for word in list(_WORD.finditer(text, outcome.start, reading.ask.end))[1:3]:
            span, stem = Span(start=word.start(), end=word.end()), re.sub(r"(er)?s$", "", word[0].lower())
            if stem == word[0].lower() or any(one.meets(span) for one in reading.having(OF_FEATURES)):
                continue
            meant = [
                Link(name=one.name, level=name_of(level), chance=1, exact=True)
                for one in reading.decider.known.features
                for level in one.levels
                if re.sub(r"(e[dr]|ing)$", "", name_of(level).lower()) == stem
            ]
            found += [Mention(**dict(span), role="is", use="where", links=meant)] if len(meant) == 1 else []
    return found


def narrowed(last: Group, new: Group, *, replaces: bool) -> Group:
    """With "of those", the last group is narrowed. With "and men?", what it had for that feature is replaced."""
    named = {name for one in new.where for name in one} if replaces else set()
    kept = [{name: tests for name, tests in one.items() if name not in named} for one in last.where]
    given = {name: getattr(new, name) for name in new.model_dump()}
    given |= {"spans": new.spans} if new.since or new.before else {}
    return last.model_copy(update={**given, "where": _all_of([one for one in (kept, new.where) if any(one)])})


def is_within(new: Group, last: Group) -> bool:
    """Whether narrowing kept all that the last group had, and put nothing in its place."""
    is_kept = all(getattr(new, name) == getattr(last, name) for name in last.model_dump(exclude={"where"}))
    return is_kept and all(any(old.keys() <= one.keys() for old in last.where or [{}]) for one in new.where)


def tests(reading: Reading, mention: Mention, name: str) -> list[Tests]:
    """The alternatives that the words allow for this feature; none if they give no condition."""
    feature, figure = reading.decider.known[name], reading.figure(mention)
    if mention.role == "missing":
        return [Tests(missing=True)]
    if either := values.yes_and_no(reading, name):
        truth = values.truth(reading, mention, name)
        return [] if truth is None else [Tests(one_of=[either[truth]])]
    if feature.kind == "category" and not (figure and figure.test and feature.ranks is not None):
        if level := values.level(reading, mention, name):
            return [Tests(one_of=[level[0]]) if level[1] else Tests(none_of=[level[0]])]
        return []
    if figure and figure.periods and figure.periods[0].year and 1000 <= feature.low <= feature.high <= 3000:
        test, year = _BY_YEAR[figure.periods[0].relation], figure.periods[0].year
        return [Tests.model_validate({test: [year] if test == "one_of" else year})]
    if figure and figure.amounts:
        numbers = [values.number(reading, figure, one, name) for one in figure.amounts]
        return _by_figure(figure, numbers, _last_test(reading, name) if figure.test is None else None, mention)
    if sign := _sign(reading, mention):
        return [sign]
    if mention.role == "not":
        return [Tests(one_of=[0])]
    # To have some says nothing of a feature that is never 0, and not which side is meant of one that can be negative.
    return [Tests(above=0)] if mention.role == "is" and feature.low == 0 else []


def _by_figure(figure: Figure, numbers: list[float], test: str | None, mention: Mention) -> list[Tests]:
    is_negated = figure.negated or mention.role == "not"
    if len(numbers) > 1:
        low, high = sorted(numbers)
        return [Tests(below=low), Tests(above=high)] if is_negated else [Tests(at_least=low, at_most=high)]
    if test := figure.test or test:
        return [Tests.model_validate({test: numbers[0]})]
    value = int(numbers[0]) if numbers[0].is_integer() else numbers[0]
    return [Tests(none_of=[value]) if is_negated else Tests(one_of=[value])]


def _last_test(reading: Reading, name: str) -> str | None:
    """In "and 30?", the figure takes the place of the last search's limit."""
    last = reading.memory.last if reading.intent in ("name_value", "number", "digit") else None
    given = (test for one in (last.where if last else ()) if name in one for test in one[name].model_dump())
    return next((test for test in given if test in ("above", "at_least", "below", "at_most")), None)


def _where(reading: Reading, mentions: list[Mention]) -> Where:
    clauses: list[Where] = []
    owners = links.owners(reading, mentions, partial(values.fit, reading), distinct=False)
    loose = []
    pairs = list(zip(mentions, owners, strict=True))
    for mention, chances in pairs:
        if any(_leads_up_to(reading, mention, chances, *other) for other in pairs):
            reading.place(mention)
            continue
        if (figure := reading.figure(mention)) and figure.unreadable:
            reading.ask_back(WhichFigure(written=reading.parts.words(figure)[:MOST_QUOTED]))
        best = next(iter(chances), None)
        is_testable = best and tests(reading, mention, best)
        if mention.role == "name" and not (is_testable and chances[str(best)] >= links.TAKEN):
            loose.append((mention, chances))
            continue
        if not (name := links.settle(reading, mention, chances if is_testable else {})):
            continue
        allowed, owner = [{name: one} for one in tests(reading, mention, name)], reading.name_of(mention)
        is_alternative = "or" in (mention.use, owner and owner.use) or _follows_an_or(
            reading, owner or mention, mention
        )
        reading.place(mention)
        # Several values of one feature can only be alternatives.
        same = [one for one in clauses if all(_is_a_value(other, name) for other in (*one, *allowed))]
        if joined := clauses[-1:] if is_alternative else same:
            joined[0] += allowed
        else:
            clauses.append(allowed)
    tested = {name for clause in clauses for one in clause for name in one}
    # A name with no value of its own is only another word for a feature that is tested, or else a loose end.
    for mention, chances in loose:
        (reading.place if tested & chances.keys() else reading.leave_out)(mention)
    return _all_of(list(map(_gathered, clauses)))


def _leads_up_to(
    reading: Reading, mention: Mention, own: dict[str, float], other: Mention, others: dict[str, float]
) -> bool:
    """In "have a policy for pets", the first words fit no feature well, and only repeat the label of the next one."""
    name = next((name for name, chance in others.items() if chance >= links.TAKEN), None)
    is_vague = mention.role in ("is", "name") and max(own.values(), default=0) < links.TAKEN
    if not (name and is_vague and 0 <= other.start - mention.end <= NEXT_TO) or reading.figure(mention):
        return False
    words = (word.removesuffix("s") for word in _WORD.findall(reading.parts.words(mention).lower()))
    return any(len(word) > 3 and word in reading.decider.labels.feature(name).lower() for word in words)


def _follows_an_or(reading: Reading, *parts: Mention) -> bool:
    """Whether that word stands between this condition and the one before."""
    start = min(one.start for one in parts)
    before = [one.end for one in reading.having(OF_FEATURES, OF_GROUP) if one.end <= start]
    ends = [one.end for one in reading.parts.figures if one.start < start]
    return bool(before) and "or" in reading.parts.text[max(before + ends) : start].lower().split()


def _is_a_value(alternative: dict[str, Tests], name: str) -> bool:
    return list(alternative) == [name] and list(alternative[name].model_dump()) == ["one_of"]


def _gathered(alternatives: Where) -> Where:
    name = next(iter(alternatives[0]))
    if not all(_is_a_value(one, name) for one in alternatives):
        return alternatives
    return [{name: Tests(one_of=list(dict.fromkeys(value for one in alternatives for value in one[name].one_of)))}]


def _all_of(clauses: list[Where]) -> Where:
    found = []
    for _, chosen in zip(range(MOST_ALTERNATIVES), product(*clauses), strict=False):
        merged: dict[str, Tests] = {}
        for name, new in (pair for one in chosen for pair in one.items()):
            merged[name] = _both(merged.get(name, Tests()), new)
        found.append(merged)
    return found if any(found) else []


def _both(first: Tests, second: Tests) -> Tests:
    given = {**first.model_dump(), **second.model_dump(), "none_of": [*first.none_of, *second.none_of]}
    for test, stricter in (("above", max), ("at_least", max), ("below", min), ("at_most", min)):
        given[test] = stricter((n for one in (first, second) if (n := getattr(one, test)) is not None), default=None)
    if first.one_of and second.one_of:
        shared = [value for value in first.one_of if value in second.one_of]
        given |= {"one_of": shared} if shared else {"none_of": [*given["none_of"], *second.one_of]}
    return Tests(**given)


def _is_on_estimate(reading: Reading, mention: Mention) -> bool:
    """A figure that is of no feature, and of the size that a regressor's estimates have."""
    assert reading.setting
    figure = reading.figure(mention)
    if reading.decider.classes or not reading.setting.runs_model or not figure or not figure.amounts:
        return False
    (chances,) = links.owners(reading, [mention], partial(values.fit, reading), distinct=False)
    scores, amount = reading.decider.explainer.reference.scores, figure.amounts[-1]
    is_free = max(chances.values(), default=0) < links.TAKEN and not amount.unit
    return is_free and bool(scores.min() <= amount.number <= scores.max())


def _state(reading: Reading, mention: Mention) -> dict[str, Any]:
    figure = reading.figure(mention)
    if mention.sense in ("overridden", "review"):
        reading.place(mention)
        return {"overridden" if mention.sense == "overridden" else "under_review": mention.role != "not"}
    if mention.sense == "score" and figure and figure.amounts and not reading.decider.classes:
        allowed = _by_figure(figure, [one.number for one in figure.amounts], None, mention)
        if len(allowed) == 1 and (figure.test or len(figure.amounts) > 1):
            reading.place(mention)
            return {"estimates": allowed[0]}
    if mention.role != "name":
        reading.leave_out(mention)
    return {}


def _days(reading: Reading) -> dict[str, Any]:
    assert reading.setting
    periods: list[Period] = []
    for figure in reading.unplaced(reading.parts.figures):
        if figure.unreadable == "period" or (figure.periods and figure.negated):
            reading.ask_back(WhichFigure(written=reading.parts.words(figure)[:MOST_QUOTED]))
        elif figure.periods and not any(one.meets(figure) for one in reading.left_out):
            first, last = figure.periods[0], figure.periods[-1]
            # "From January to March" runs from the start of one to the end of the other.
            periods.append(first if last is first else first.model_copy(update={"through": last.through or last}))
            reading.place(figure)
    if not periods:
        return {}
    log, scope = reading.setting.log, reading.setting.scope
    latest = log.decisions.last_day(scope, reading.decider.spec.name) or datetime.now(UTC).date()
    # In "after March and before June 2025", the year holds for both.
    ends = [span(one, latest.year)[1] - timedelta(days=1) for one in periods if one.year]
    spans = [days(one, max(ends, default=latest)) for one in periods]
    starts, stops = ([day for pair in spans if (day := pair[side])] for side in (0, 1))
    if any(one.relation != "in" for one in periods):
        return {"since": max(starts, default=None), "before": min(stops, default=None)}
    # "January or March" leaves out February.
    stretches = sorted(set(zip(starts, stops, strict=True)))
    is_broken = any(one[1] < following[0] for one, following in pairwise(stretches))
    return {"since": min(starts), "before": max(stops), "spans": stretches if is_broken else []}
