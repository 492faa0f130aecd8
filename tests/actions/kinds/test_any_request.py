"""Any request gets an answer or a question back, in clean words."""

import random
import re
from typing import get_args

import pytest
from asking import answered

from actions.kinds import KINDS
from actions.request import Aspect, Claim, Request
from db import OPERATOR

pytestmark = pytest.mark.any_database

DECIDERS = ["cards", "exam", "rents", "triage", "houses", "pay", "demo-loans", "demo-football", "demo-frog"]
UNCLEAN = re.compile(r"\bnan\b|\bNone\b(?! of| made)|\0|:$| [.,;:](\s|$)|\.\.|  |\(\)|\*\*\*\*|[{}]|\b(\w+) \2\b")


def a_request(draw, kind, decider, decision, others):
    known, outcomes = decider.known, list(decider.outcomes)
    names = [*known.names, *decider.spec.concepts]

    def some(things, most=2):
        return draw.sample(things, min(draw.randint(1, most), len(things)))

    def value(name):
        feature = known[name]
        if feature.levels:
            return draw.choice(feature.levels)
        return draw.choice([feature.low, feature.high, 0, -1, 2.5, 3 * feature.high])

    def change(name):
        ways = [{"to": value(name)}] * 3 + [{}, {"towards": draw.choice(["up", "down"])}]
        amounts = [{"by": draw.choice([-2, 1, 1000])}, {"times": 0.5}, {"to": value(name), "beyond": "down"}]
        return draw.choice(ways + ([] if known[name].levels else amounts))

    def tests(name):
        ways = [{"one_of": [value(name)]}, {"none_of": [value(name)]}, {"missing": draw.random() < 0.5}]
        return draw.choice([*ways, {"above": 2}, {"at_least": 0, "below": 5000}])

    def claim():
        that = draw.choice(get_args(Claim.model_fields["that"].annotation))
        return {"that": that, "negated": draw.random() < 0.2, "tests": tests(draw.choice(known.names))}

    own = {
        "features": lambda: some(names),
        "fixed": lambda: some(names),
        "changes": lambda: {name: change(name) for name in some(known.names)},
        "stated": lambda: {name: value(name) for name in some(known.names)},
        "side": lambda: draw.choice(["for", "against"]),
        "count": lambda: draw.choice([1, 2, 50]),
        "outcome": lambda: draw.choice(outcomes or [None]),
        "premise": lambda: draw.choice(["", *outcomes]),
        "claim": claim,
        "aspect": lambda: draw.choice(get_args(Aspect)),
        "other": lambda: draw.choice([*others, "nobody"]),
        "periods": lambda: [{"year": 2026, "month": draw.randint(1, 12)}],
        "estimate": lambda: draw.choice([0, 100, 1300]),
        "context": lambda: draw.choice([None, *decider.spec.contexts]),
    }
    of_group = {
        "where": lambda: [{name: tests(name) for name in some(known.names)} for _ in range(draw.randint(1, 2))],
        "outcomes": lambda: some(outcomes),
        "overridden": lambda: draw.random() < 0.5,
        "under_review": lambda: draw.random() < 0.5,
        "since": lambda: "2025-04-01",
    }
    is_of_many = draw.random() < 0.3
    fields = {name: make() for name, make in own.items() if draw.random() < 0.2}
    fields |= {name: make() for name, make in of_group.items() if is_of_many and draw.random() < 0.25}
    fields |= {"features": some(names)} if kind == "factor" else {}
    fields |= {"changes": own["changes"]()} if kind == "what_if" and draw.random() < 0.8 else {}
    fields |= {"cutoff": 0.4} if draw.random() < 0.1 else {}
    return Request(kind=kind, decision=None if is_of_many else decision.decision_id, is_of_many=is_of_many, **fields)


def check(home, seed):
    draw, kinds = random.Random(seed), [*KINDS, *["why", "what_if", "how_to", "factor"] * 2]
    name = draw.choice(DECIDERS)
    decisions = home.log.decisions.latest(OPERATOR, name, 20)
    decision = draw.choice(decisions)
    decider, others = home.deciders.get(decision.version_id), [one.decision_id for one in decisions]
    request = a_request(draw, kinds[seed % len(kinds)], decider, decision, others)
    facts, said = answered(home, request, decision, draw.choice([OPERATOR, decision.subject_scope]))
    assert "problem" not in facts.model_dump(mode="json"), request
    assert said.text, request
    assert said.suggestions, request
    assert not UNCLEAN.search(said.text), (request, said.text)
    assert all(one.kind in KINDS for one in facts.picks())
    return request, said


def test_every_request_is_answered(copy_home):
    home = copy_home()
    for seed in range(300):
        check(home, seed)
    home.log.close()
