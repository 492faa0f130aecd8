"""What values in a question mean for a record: changes to try, or what the record is said to hold."""

from dataclasses import dataclass, field
from functools import partial

from actions.request import Change, Way
from actions.understanding.columns import links, values
from actions.understanding.columns.units import unit_of
from actions.understanding.doubts import MOST_QUOTED, WhichFigure
from actions.understanding.parts import Figure, Mention, Span, Use
from actions.understanding.reading import OF_FEATURES, SHORT, VALUES, Reading
from ciu_core import Value

# People round what they quote.
NEAR_ENOUGH = 0.1
# A column whose values go higher is no percentage.
MOST_PERCENT = 500
SHORT_CLAUSE = 4


@dataclass
class Changes:
    given: dict[str, Change] = field(default_factory=dict)
    without_value: list[str] = field(default_factory=list)


def changes(reading: Reading, *uses: Use) -> Changes:
    found = Changes()
    mentions = [one for one in reading.having(VALUES, uses) if links.is_column(one) and not reading.is_placed(one)]
    if any(map(reading.figure, mentions)):
        # Beside a figure, a stray "more" or "again" makes no change of its own.
        mentions = [
            one for one in mentions if one.role not in ("up", "down") or reading.figure(one) or _is_clear(reading, one)
        ]
    owners = links.owners(reading, mentions, partial(values.fit, reading), distinct=True)
    is_clear = [max(one.values(), default=0) >= links.TAKEN for one in owners]
    # Beside a change that is clear, doubtful words with no figure are more likely the story of it.
    for mention in reading.having(OF_FEATURES, uses) if any(is_clear) else ():
        is_owner = any(reading.name_of(one) is mention for one in mentions)
        if not (is_owner or reading.figure(mention) or reading.is_placed(mention)) and _is_doubtful(reading, mention):
            reading.leave_out(mention)
    # Of two values for one feature, the likelier is the one that is meant.
    for mention, chances in sorted(zip(mentions, owners, strict=True), key=lambda pair: pair[0].chance < links.PLAIN):
        if any(map(mention.meets, reading.left_out)):
            continue
        if _is_unreadable(reading, mention) or not (name := links.settle(reading, mention, chances, to_change=True)):
            continue
        new, earlier = change(reading, mention, name), found.given.get(name)
        if new is None:
            found.without_value.append(name)
        elif earlier is None or earlier.towards or _is_as_it_is(reading, name, earlier):
            found.given[name] = new
            reading.place(mention)
        elif new.towards or new == earlier or _is_as_it_is(reading, name, new):
            reading.place(mention)
        else:
            reading.leave_out(mention)
    bare = [one for one in reading.having(("name",), uses) if not reading.is_placed(one)]
    named = [*links.features(reading, *uses, roles=("name",)), *found.without_value]
    for mention in bare:
        found.given |= _shared(reading, mention, [one for one in mentions if reading.is_placed(one)], found)
    # To name what is either so or not is to give its value: "what if they had a guarantor?"
    for mention in (one for one in bare if one.use == "if" and one.links and one.links[0].name in named):
        name = mention.links[0].name
        if name in reading.decider.known and name not in found.given and values.yes_and_no(reading, name):
            new = change(reading, mention, name)
            found.given |= {name: new} if new and not _is_as_it_is(reading, name, new) else {}
    found.without_value = [name for name in dict.fromkeys(named) if name not in found.given]
    # A value that equals the record is no change.
    real = {name: one for name, one in found.given.items() if not _is_as_it_is(reading, name, one)}
    found.given = real if real or found.without_value else found.given
    return found


def stated(reading: Reading, *uses: Use, exactly: bool = False) -> dict[str, Value]:
    """Where the person's account differs from the record. A near figure passes, unless it is a correction."""
    found: dict[str, Value] = {}
    for mention in filter(links.is_column, reading.having(("to", "is", "not"), uses)):
        (chances,) = links.owners(reading, [mention], partial(values.fit, reading), distinct=False)
        name, figure = next(iter(chances), None), reading.figure(mention)
        # Nobody is contradicted on a guess, and no guess goes on record.
        # A mention's chance is that of its use too, and a correction may have any.
        is_sure = mention.chance >= (links.HINTED if exactly else links.TAKEN)
        if name is None or chances[name] < links.PLAIN or not is_sure or name not in reading.record:
            continue
        if figure and (figure.test or figure.unreadable or len(figure.amounts) > 1):
            continue
        new, own = change(reading, mention, name), reading.record[name]
        # Of two values for one feature, the second stays among the words that found no place.
        if new is None or new.to is None or found.get(name, new.to) != new.to:
            continue
        is_amount = isinstance(new.to, int | float) and not reading.decider.known[name].levels
        is_near = is_amount and own is not None and abs(float(new.to) - float(own)) <= NEAR_ENOUGH * abs(float(own))
        if new.to != own and (exactly or (is_amount and figure and not is_near)):
            found[name] = new.to
        if name in found or new.to == own or is_near:
            reading.place(mention)
    return found


def notice_strays(reading: Reading) -> None:
    """Where figures decide the answer, one that nothing accounts for is asked about, or said to be left out."""
    stories = reading.having(OF_FEATURES, ("so", "fixed"))
    for figure in reading.unplaced(reading.parts.figures):
        is_told = any(one.meets(figure) for one in (*stories, *reading.left_out))
        is_told |= any(one.meets(figure) and reading.is_placed(one) for one in reading.having(VALUES, ("if", "ask")))
        if not is_told and not _is_unreadable(reading, figure) and any(map(str.isdigit, reading.parts.words(figure))):
            reading.leave_out(figure)


def notice_last_clause(reading: Reading) -> None:
    """A short clause that adds "a" something to the changes, and in which nothing was recognised, is left out."""
    before, joint, clause = reading.parts.words(reading.ask).rstrip("?.! ").rpartition(" and ")
    start, words = reading.ask.start + len(before + joint), clause.lower().split()
    span = Span(start=start, end=start + len(clause))
    if (
        joint
        and len(words) <= SHORT_CLAUSE
        and words[-2:-1] in (["a"], ["an"])
        and not any(map(span.meets, reading.parts.mentions))
    ):
        reading.leave_out(span)


def _shared(reading: Reading, bare: Mention, given: list[Mention], found: Changes) -> dict[str, Change]:
    """In "income and savings both up 10%", the two names share the value."""
    chances = links.chances(reading, bare)
    name = max(chances, key=chances.__getitem__, default="")
    if name not in reading.decider.known or name in found.given or chances[name] < links.TAKEN:
        return {}
    for value in given:
        first, second = sorted([bare, reading.name_of(value) or bare], key=lambda one: one.start)
        between = reading.parts.text[first.end : second.start].split() if second.end <= value.start else []
        if between[:1] == ["and"] and len(between) <= 2 and values.fit(reading, value, name):
            return {name: new} if (new := change(reading, value, name)) else {}
    return {}


def _is_doubtful(reading: Reading, mention: Mention) -> bool:
    if not links.is_column(mention) or links.in_view(reading, mention):
        return False
    return max(links.chances(reading, mention).values(), default=0) < links.TAKEN


def _is_clear(reading: Reading, mention: Mention) -> bool:
    return mention.of is not None or max(links.chances(reading, mention).values(), default=0) >= links.PLAIN


def _is_unreadable(reading: Reading, span: Mention | Figure) -> bool:
    figure = reading.figure(span)
    if figure and figure.unreadable == "figure":
        reading.ask_back(WhichFigure(written=reading.parts.words(figure)[:MOST_QUOTED]))
    return bool(figure and figure.unreadable == "figure")


def _is_as_it_is(reading: Reading, name: str, new: Change) -> bool:
    return name in reading.record and new == Change(to=reading.record[name])


def change(reading: Reading, mention: Mention, name: str) -> Change | None:
    feature, figure = reading.decider.known[name], reading.figure(mention)
    if mention.role == "missing":
        return Change()
    if either := values.yes_and_no(reading, name):
        truth = values.truth(reading, mention, name)
        return None if truth is None else Change(to=either[truth])
    if feature.kind == "category":
        level, is_affirmed = values.level(reading, mention, name) or (None, False)
        others = [one for one in feature.levels if one != level]
        return (
            Change(to=level)
            if is_affirmed
            else Change(to=others[0])
            if level is not None and len(others) == 1
            else None
        )
    if figure and figure.amounts and not (mention.role == "not" and figure.periods):
        return _by_figure(reading, mention, figure, name)
    if mention.role in ("up", "down"):
        return Change(towards="up" if mention.role == "up" else "down")
    if mention.role == "not":
        return Change(to=0)
    return Change(towards="up") if mention.role == "is" and not reading.record.get(name) else None


def _by_figure(reading: Reading, mention: Mention, figure: Figure, name: str) -> Change | None:
    assert reading.setting
    amount, feature = figure.amounts[-1], reading.decider.known[name]
    if len(figure.amounts) > 1 and not figure.may_be_change:
        reading.ask_back(WhichFigure(written=reading.parts.words(figure)[:MOST_QUOTED], is_range=True))
        return None
    step = 0 if figure.may_be_change else {"up": 1, "down": -1}.get(mention.role, 0)
    side = 0 if figure.may_be_change or not figure.test else 1 if figure.test in ("above", "at_least") else -1
    # To fall by more than 5,000 is to end up below.
    ways: dict[int, Way] = {1: "up", -1: "down"}
    beyond = ways.get(side * (step or 1))
    if amount.unit == "times" and (not step or amount.number >= 1):
        return Change(times=1 / amount.number if step < 0 else amount.number, beyond=beyond)
    step = -1 if step and amount.number < 0 else step
    if amount.unit == "%" and not step and feature.high > MOST_PERCENT and unit_of(reading.setting, name) != "%":
        # "85% of the loan" is a multiple of it.
        return Change(times=amount.number / 100, beyond=beyond)
    if step and (
        amount.unit == "times" or (amount.unit == "%" and unit_of(reading.setting, name) not in ("%", "share"))
    ):
        share = abs(amount.number) / (100 if amount.unit == "%" else 1)
        return Change(times=float(f"{1 + step * share:.12g}"), beyond=beyond)
    number = values.number(reading, figure, amount, name, is_step=bool(step))
    step = step or _step_again(reading, mention, name, number)
    if step:
        return Change(by=step * abs(number), beyond=beyond)
    return Change(to=int(number) if feature.kind == "integer" and number.is_integer() else number, beyond=beyond)


def _step_again(reading: Reading, mention: Mention, name: str, number: float) -> int:
    """After "10k more", "and 20k?" is another step, unless it is more than the record's value."""
    last, own = reading.memory.last, reading.record.get(name)
    by = last.changes[name].by if last and name in last.changes else None
    is_bare = reading.intent in SHORT and mention.of is None and number > 0
    if by and is_bare and not (isinstance(own, int | float) and number >= own):
        return 1 if by > 0 else -1
    return 0
