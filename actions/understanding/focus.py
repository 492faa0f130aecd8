"""Which decision a question is about. Slots and words only propose one; the log's scope decides what is found."""

from contextlib import suppress
from dataclasses import dataclass, replace

from actions.explaining.case import Case, Setting
from actions.explaining.periods import holds, parts
from actions.request import Period
from actions.understanding.columns import links
from actions.understanding.doubts import MOST_CHOICES, Problem, WhichDecision
from actions.understanding.parts import Mention
from actions.understanding.reading import OF_FEATURES, Reading
from actions.versions.cache import Deciders
from db import Decision, History, Log, NotFoundError, Scope, Search, Turn

ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}
# From this chance, an id that the log does not have is said to be unknown. Below it, it was only a number.
SURE_ID = 0.7

OF_THE_PRESENT = ("how_to", "how_to_keep", "contest", "greet")
"""The kinds that are about a decision as it stands now, whichever of its amendments is named or in focus."""

_ABOUT_AN_ACTION = ("why", "why_not", "goal", "motive", "mechanism", "timing", "confidence", "brief", "more")


@dataclass(frozen=True)
class Focus:
    """Who is asking, and what the conversation is about so far."""

    turn: Turn
    log: Log
    deciders: Deciders
    decider: str | None = None
    decision: Decision | None = None
    runs_model: bool = True

    @property
    def scope(self) -> Scope:
        return self.turn.scope

    def opened(self, decider: str | None, decision_id: str | None) -> "Focus":
        with suppress(NotFoundError):
            if decider and decision_id:
                return self.on(self.log.decisions.get(self.scope, decider, decision_id))
        return replace(self, decider=decider, decision=None)

    def on(self, decision: Decision) -> "Focus":
        return replace(self, decider=decision.decider, decision=decision)

    def current(self) -> "Focus":
        """On the decision as it stands now, after any amendments."""
        return self.on(self.log.decisions.current(self.scope, self.decision)) if self.decision else self

    def setting(self, context: str | None) -> Setting | None:
        asker, options = (self.turn, self.log, self.deciders), {"asked_context": context, "runs_model": self.runs_model}
        if self.decision:
            return Case(*asker, self.decision.version_id, self.decision, **options)  # type: ignore[arg-type]
        versions = list(self.newest.values())
        return Setting(*asker, versions[0], **options) if len(versions) == 1 else None  # type: ignore[arg-type]

    @property
    def newest(self) -> dict[str, int]:
        """The latest version of the decider in focus, or else of each."""
        return {
            name: one for name, one in self.log.versions.newest_ids(self.scope).items() if self.decider in (None, name)
        }

    def by_id(self, typed: str) -> list[Decision]:
        """For "1042", "loans/1042", or a subject's id, which stands for their latest decision."""
        decisions, (prefix, _, rest) = self.log.decisions, typed.partition("/")
        among = [self.decider] if self.decider else list(self.newest)
        found = decisions.named(self.scope, among, typed) or (
            decisions.named(self.scope, [prefix], rest) if rest else []
        )
        if found or typed.isdigit():
            return found
        return list(filter(None, (decisions.of_subject(self.scope, name, typed) for name in among)))

    def which(self, problem: Problem, among: list[Decision] | None = None) -> WhichDecision:
        names = list(self.newest)
        decider = names[0] if len(names) == 1 and among is None else None
        listed = among or self.log.decisions.latest(self.scope, decider, MOST_CHOICES)
        typed = [one.decision_id if one.decider == decider else f"{one.decider}/{one.decision_id}" for one in listed]
        return WhichDecision(problem=problem, decider=decider, choices=typed[:MOST_CHOICES])


def typed_id(reading: Reading, mention: Mention) -> str:
    """In digits, if it was spelt out."""
    words, figure = reading.parts.words(mention).lstrip("#"), reading.figure(mention)
    is_spelt = figure and figure.amounts and not any(map(str.isdigit, words))
    return f"{figure.amounts[0].number:.15g}" if figure and is_spelt else words


def named(focus: Focus, reading: Reading) -> list[Decision]:
    """The decisions that are named by id."""
    decisions: dict[int, Decision] = {}
    for mention in reading.having(("id",))[:MOST_CHOICES]:
        found = focus.by_id(typed_id(reading, mention))
        if len(found) > 1:
            reading.ask_back(focus.which("ambiguous", found))
        elif not found and mention.chance >= SURE_ID:
            reading.ask_back(focus.which("unknown"))
        if len(found) == 1:
            reading.place(mention)
            decisions[mention.start] = found[0]
    # An id that the parser passed over is still exact, if it is a code and the log has it.
    for figure in reading.unplaced(reading.parts.figures)[:MOST_CHOICES]:
        is_name = any(one.meets(figure) for one in reading.parts.names)
        is_free = not (is_name or figure.amounts or figure.periods)
        if is_free and len(found := focus.by_id(reading.parts.words(figure).lstrip("#"))) == 1:
            reading.place(figure, *(one for one in reading.mentions if one.meets(figure)))
            decisions[figure.start] = found[0]
    return [decisions[start] for start in sorted(decisions)]


def periods(reading: Reading) -> list[Period]:
    figures = filter(None, map(reading.figure, reading.having(("when",))))
    return [period for one in figures for period in one.periods]


def described(focus: Focus, reading: Reading, decision: Decision) -> list[Decision]:
    """The subject's decisions that are picked by date, or by place: "my last application"."""
    dates, places = periods(reading), reading.having(("place",))
    if not dates and not places:
        return []
    history = focus.log.decisions.history(focus.scope, decision)
    picked = [_by_place(focus, reading, decision, history, one) for one in places]
    picked += [decision if holds(one, decision) else history.during(*parts(one)).last() for one in dates]
    # Beside a feature, a date is likely part of the story: "my late payment in March".
    if not any(picked) and (reading.having(OF_FEATURES) or (dates and not history.has_dates)):
        return []
    reading.place(*reading.having(("when", "place")))
    if not any(picked):
        ids = history.ids(MOST_CHOICES, backwards=True)
        reading.ask_back(
            WhichDecision(problem="undated" if dates else "no_other", decider=decision.decider, choices=ids)
        )
    return list(filter(None, picked))


def _by_place(focus: Focus, reading: Reading, decision: Decision, history: History, place: Mention) -> Decision | None:
    """A decision and its amendments take one place among the subject's, and within it the earlier are "original"."""
    line, sense = focus.log.decisions.line(focus.scope, decision), str(place.sense)
    if sense == "first" and reading.parts.words(place).casefold() not in (*ORDINALS, "1st"):
        said = _outcomes_named(reading)
        if len(line) > 1 or decision.outcome in said:
            return line[0]
    firsts, own = history.first_made(), line.index(decision)
    if sense in ("previous", "next"):
        found = firsts.before(line[0]).last() if sense == "previous" else firsts.after(line[0]).first()
        beside = line[:own][-1:] if sense == "previous" else line[own + 1 :][:1]
        if found is None:
            return next(iter(beside), None)
    elif sense == "last":
        found = firsts.last()
    else:
        ids = firsts.ids(ORDINALS[sense] + 1)[ORDINALS[sense] :] if sense in ORDINALS else []
        found = firsts.among(ids).first() if ids else None
        if found in (None, line[0]) and sense in ORDINALS and firsts.count() == 1:
            return next(iter(line[ORDINALS[sense] :]), None)
    return found and focus.log.decisions.current(focus.scope, found)


def _outcomes_named(reading: Reading) -> list[str]:
    return [link.name for one in reading.having(("outcome",)) for link in one.links[:1] if link.chance >= links.TAKEN]


def meant(focus: Focus, reading: Reading, kind: str) -> list[Decision]:
    """The decisions that the words pick, in the order given; none if they leave it to the conversation."""
    found = _picked(focus, reading, kind)
    # "Was 1042 approved?" is about now. "Was it approved at first?" and "which details were used?" need not be.
    asks_how_it_stands = kind == "outcome" and not (
        reading.having(("when", "place")) or reading.flag("details", "value") or reading.having(("name",))
    )
    if kind not in OF_THE_PRESENT and not asks_how_it_stands:
        return found
    if not found and reading.memory.looks_back:
        found = list(filter(None, [focus.decision]))
    return [focus.log.decisions.current(focus.scope, one) for one in found]


def _picked(focus: Focus, reading: Reading, kind: str) -> list[Decision]:
    found, current = named(focus, reading), focus.decision
    if kind == "timing":
        return found or _by_action(focus, reading)
    typed = {typed_id(reading, one).casefold() for one in reading.having(("id",))}
    # In "c-17's first decision", the id is a subject's, and only says whose.
    if (
        len(found) == 1
        and found[0].decision_id.casefold() not in typed
        and (found[0].subject_id or "").casefold() in typed
    ):
        return described(focus, reading, found[0]) or found
    found = found or _from_list(focus, reading)
    if current and (not found or kind == "compare"):
        found += described(focus, reading, current)
    if not found and kind in _ABOUT_AN_ACTION:
        return _by_action(focus, reading)
    return found or (_aggrieved(focus, reading) if kind in ("contest", "how_to") else [])


def _from_list(focus: Focus, reading: Reading) -> list[Decision]:
    """After a list, "the first one" and "the last one" are those of the list."""
    listed = [one.decision for one in reading.memory.choices if reading.memory.topic == "find"]
    places = [
        one for one in reading.having(("place",)) if ORDINALS.get(str(one.sense), len(listed)) < len(listed) and listed
    ]
    reading.place(*places)
    picked = [listed[ORDINALS[str(one.sense)]] for one in places]
    pair = [one for one in reading.unplaced(reading.parts.figures) if [n.number for n in one.amounts] == [2]]
    if pair and [one.sense for one in places] in (["first"], ["last"]):
        reading.place(pair[0])
        picked = listed[:2] if places[0].sense == "first" else listed[-2:]
    return [found for one in picked for found in focus.by_id(str(one))[:1]]


def _by_action(focus: Focus, reading: Reading) -> list[Decision]:
    """For "why did you wait?", the agent's last step that was a wait: up to the step in focus, or else after it."""
    current, decisions = focus.decision, focus.log.decisions
    said = _outcomes_named(reading)
    if not said:
        return []
    agents = [name for name, one in focus.newest.items() if focus.deciders.wording(one).spec.agent]
    if current is None:
        return [one for name in agents for one in decisions.search(focus.scope, name, Search((said[0],)), 0, 1).page][
            :1
        ]
    if not agents or current.outcome == said[0]:
        return []
    same = decisions.history(focus.scope, current).with_outcome(said[0])
    return list(filter(None, [same.before(current).last() or same.after(current).first()]))


def _aggrieved(focus: Focus, reading: Reading) -> list[Decision]:
    """The refusal that a subject came about, if the talk has wandered to one of theirs that went well."""
    decision, scope = focus.decision, focus.scope
    if (
        decision is None
        or scope.sequence in (None, decision.sequence)
        or any(one.sense == "bad" for one in reading.mentions)
    ):
        return []
    favourable = focus.deciders.wording(decision.version_id).favourable
    went_well = decision.outcome == favourable is not None
    own = focus.opened(scope.decider, scope.decision_id).current().decision if went_well else None
    # An amendment, or a review that they asked for, is no wandering.
    if not own or own.outcome == favourable or decision.amends or focus.log.reviews.latest(scope, decision):
        return []
    return [own]
