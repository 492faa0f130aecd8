"""The picture that goes with an answer, where one reads better. It shows the facts, in the templates' words."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from actions.answer import Bar, Bars, Chart, Contrast, Curve, Lead, Level, Point
from actions.disclosure import disclose
from actions.explaining.case import Case
from actions.explaining.facts import Decided, Facts, Reason, Reasoned
from actions.explaining.reasons.context_outputs import ByOutput
from actions.explaining.reasons.findings import Finding
from actions.explaining.reasons.in_general import InGeneral
from actions.explaining.reasons.ranking import as_reason
from actions.kinds.factor import Factor
from actions.kinds.why import Why
from actions.kinds.why_not import WhyNot

MOST_MEMBERS, MOST_CONCEPTS, MOST_LEVELS, MOST_POINTS = 8, 4, 10, 120
# Bars are drawn against at least this contribution, so that a small one looks small.
LEAST_SCALE = 0.1

Words = Callable[..., str]
"""The text of a macro of parts/chart.j2, from its name and its arguments."""


def chart(facts: Facts, case: Case, words: Words) -> Chart | None:
    if isinstance(facts, ByOutput):
        return None
    if isinstance(facts, InGeneral):
        return _beside_average(facts, case, words)
    if isinstance(facts, WhyNot) and facts.leads:
        return _contrast(facts, case, words)
    if isinstance(facts, Factor) and facts.findings:
        first, *others = facts.findings
        if others or first.members:
            return _bars([*facts.findings] if others else first.parts[:MOST_MEMBERS], [], case, words)
        return _curve(first, facts, case, words) if first.importance and case.decider.explainer.model.graded else None
    if isinstance(facts, Why):
        return _bars([*facts.reasons, *facts.counter_reasons], facts.concepts[:MOST_CONCEPTS], case, words)
    return _bars(facts.reasons, [], case, words) if isinstance(facts, Reasoned) else None


def _reason(case: Case, name: str) -> Reason:
    """One that the picture has, and the facts do not."""
    return disclose(as_reason(case, case.explanation[name]), case)


def _bars(reasons: list[Reason], concepts: list[Reason], case: Case, words: Words) -> Bars | None:
    def bar(reason: Reason) -> Bar:
        members = sorted(reason.members, key=lambda name: -abs(case.explanation[name].push))
        return Bar(
            feature=reason.feature,
            label=words("label", reason),
            importance=reason.importance,
            utility=reason.utility,
            push=0 if reason.neutral else 1 if reason.push > 0 else -1,
            contribution=reason.push,
            words=words("judgement", reason, case.judged),
            members=[bar(_reason(case, name)) for name in members[:MOST_MEMBERS]],
        )

    if len(reasons) + len(concepts) < 2:
        return None
    bars, groups = list(map(bar, reasons)), list(map(bar, concepts))
    return Bars(
        title=words("bars_title"),
        summary=words("bars_summary", bars),
        scale=max(
            LEAST_SCALE, *(abs(one.contribution or 0) for top in (*bars, *groups) for one in (top, *top.members))
        ),
        sides=(words("side", -1, case.judged), words("side", 1, case.judged)),
        bars=bars,
        concepts_title=words("concepts_title"),
        concepts=groups,
    )


def _contrast(facts: WhyNot, case: Case, words: Words) -> Contrast:
    fact, foil = (words("towards", outcome) for outcome in (facts.outcome, facts.foil))
    leads = [
        Lead(feature=name, label=words("label", _reason(case, name)), lead=lead) for name, lead in facts.leads.items()
    ]
    summary = words("contrast_summary", leads, fact, foil)
    push: Literal[-1, 1] = -1 if case.decider.favourable not in (None, facts.outcome) else 1
    return Contrast(title=words("contrast_title"), summary=summary, push=push, fact=fact, foil=foil, leads=leads)


def _beside_average(facts: InGeneral, case: Case, words: Words) -> Curve | None:
    if not facts.own or not facts.decision or facts.decision.quoted != facts.score_of:
        return None
    codes = case.decider.explainer.space[facts.feature].special
    means = {one.value: one.score for one in facts.average if one.value is not None and one.value not in codes}
    curve = _curve(facts.own, facts.decision, case, words, list(means.values()))
    if curve is None:
        return None
    label = partial(case.decider.labels.value, facts.feature)
    places = {point.label: point.x for point in curve.points}
    average = [
        Point(x=places[label(value)] if curve.is_category else float(value), y=score, label=label(value))
        for value, score in means.items()
        if label(value) in places or not curve.is_category
    ]
    return curve.model_copy(update={"average": average, "legend": (words("this_case"), words("on_average"))})


def _curve(finding: Finding, facts: Decided, case: Case, words: Words, others: Sequence[float] = ()) -> Curve | None:
    name, quoted = finding.feature, facts.quoted
    feature = case.decider.explainer.space[name]
    is_category = feature.kind == "category"
    # Gaps and special codes have no place on the number line.
    shown = [one for one in finding.curve if is_category or one.value not in (None, *feature.special)]

    def score(verdict: Any) -> float:
        return float(verdict.scores[quoted] if quoted and not facts.bands else verdict.score)

    if is_category:
        reference = case.decider.explainer.reference
        shown.sort(key=lambda one: (one.value != finding.value, -reference.count(name, one.value)))
        shown = sorted(shown[:MOST_LEVELS], key=score, reverse=True)
    else:
        # Thinned evenly, but never at the ends, at the case's own value, or where the outcome turns.
        every = -(-len(shown) // MOST_POINTS)
        shown = [
            one
            for place, one in enumerate(shown)
            if place % every == 0
            or one.value in (finding.value, shown[-1].value)
            or len({near.outcome for near in shown[max(place - 1, 0) : place + 2]}) > 1
        ]
    if len(shown) < 2:
        return None
    lines = _lines(facts, case)
    heights = [*map(score, shown), score(facts), *lines, *others]
    ends = (0.0, 1.0) if case.decider.explainer.model.probabilistic and lines else (min(heights), max(heights))
    label = case.decider.labels.value
    return Curve(
        title=words("curve_title", name, quoted),
        summary=words("curve_summary", finding, quoted, min(map(score, shown)), max(map(score, shown))),
        is_category=is_category,
        points=[
            Point(x=place if is_category else float(one.value or 0), y=score(one), label=label(name, one.value))
            for place, one in enumerate(shown)
        ],
        own=next((place for place, one in enumerate(shown) if one.value == finding.value), None),
        own_level=Level(y=score(facts), label=words("own", finding, score(facts), next(iter(lines), None))),
        cutoffs=[Level(y=line, label=words("cutoff", line, outcome)) for line, outcome in lines.items()],
        ends=[Level(y=end, label=words("tick", end)) for end in ends],
    )


def _lines(facts: Decided, case: Case) -> dict[float, str | None]:
    """Each score at which the outcome turns, with the outcome above it."""
    if facts.bands:
        return {floor: outcome for outcome, floor in facts.bands.items()}
    if facts.cutoff:
        return {facts.cutoff.at_least: facts.cutoff.outcome}
    return {0.5: facts.quoted} if len(facts.scores) == 2 and case.decider.explainer.model.probabilistic else {}
