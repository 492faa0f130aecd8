"""However the parser reads a message, and whatever came before it, there is an answer or a question back."""

from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actions.kinds import KINDS
from actions.request import Aspect, Claim
from actions.respond import Responder
from actions.slots import Slots
from actions.understanding.memory import Memory
from actions.understanding.parts import Parts, Role, Use
from actions.understanding.replies import REPLIES
from actions.understanding.resolving import VARIANTS
from db import OPERATOR

pytestmark = pytest.mark.any_database

FOCI = [
    ("demo-loans", "1042"),
    ("demo-loans", "1050"),
    ("cards", "C1"),
    ("rents", "F1"),
    ("pay", "501"),
    ("plans", "M1"),
]
FOCI += [("demo-frog", "3"), ("triage", "P1"), ("demo-loans", None), ("rents", None), (None, None)]
INTENTS = sorted({*KINDS, *VARIANTS} - {"deeper"})
FLAGS = [*get_args(Aspect), *get_args(Claim.model_fields["that"].annotation)]
FLAGS += ["negated", "same", "for", "against", "one", "all", "those", "also", "it", "other"]
SENSES = [None] * 8 + ["good", "bad", "second", "last", "previous", "overridden", "cutoff", "score", "race", "utility"]
FIGURES = {
    "word": None,
    "not": None,
    "1017": {"amounts": [{"number": 1017}]},
    "0": {"amounts": [{"number": 0}]},
    "2": {"amounts": [{"number": 2}]},
    "-5%": {"amounts": [{"number": -5, "unit": "%"}]},
    "half": {"amounts": [{"number": 0.5, "unit": "times"}]},
    "0 times": {"amounts": [{"number": 0, "unit": "times"}]},
    "over 6 months": {"amounts": [{"number": 6, "unit": "months"}], "test": "above"},
    "£9k a week": {"amounts": [{"number": 9000, "money": True, "per": "week", "scale": 1000}]},
    "3 to 40": {"amounts": [{"number": 3}, {"number": 40}]},
    "March": {"periods": [{"month": 3}]},
    "2026": {"periods": [{"year": 2026}], "amounts": [{"number": 2026}]},
    "12,00": {"unreadable": "figure"},
    "C2": {},
}


@st.composite
def messages(draw, vocabulary):
    things = [(name, None) for key in ("features", "outcomes", "contexts") for name in vocabulary[key]]
    things += [(name, level) for name, levels in vocabulary["levels"].items() for level in levels]
    text, parts = "so ", {"mentions": [], "figures": [], "negations": []}
    starts = [0]
    for words in draw(st.lists(st.sampled_from(list(FIGURES)), max_size=4)):
        starts += [len(text)] * (draw(st.integers(0, 5)) == 0)
        span, text = {"start": len(text), "end": len(text) + len(words)}, f"{text}{words} "
        parts["figures"] += [] if FIGURES[words] is None else [span | FIGURES[words]]
        parts["negations"] += [span] * (words == "not")
        linked = draw(st.lists(st.sampled_from(things), max_size=2, unique=True))
        chance = draw(st.sampled_from([0.99, 0.7, 0.3]))
        names = [place for place, one in enumerate(parts["mentions"]) if one["role"] == "name"]
        role = draw(st.sampled_from([*get_args(Role), "name", "to", "to"]))
        parts["mentions"].append(
            span
            | {"role": role, "use": draw(st.sampled_from(get_args(Use))), "sense": draw(st.sampled_from(SENSES))}
            | {"of": draw(st.sampled_from([None, *names])) if role in ("to", "up", "down", "is", "not") else None}
            | {
                "links": [
                    {"name": n, "level": v, "chance": chance / len(linked), "exact": chance > 0.9} for n, v in linked
                ]
            }
        )
    asks = [
        {
            "start": start,
            "end": end,
            "readings": [(draw(st.sampled_from([*INTENTS, "what_if", "what_if", "find", "factor"])), 0.9)],
            "flags": dict.fromkeys(draw(st.lists(st.sampled_from(FLAGS), max_size=2)), 0.9),
        }
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True)
    ]
    action = draw(st.sampled_from([None, None, None, None, "clarify", "deeper", "reply", "reply"]))
    action = draw(st.sampled_from(list(REPLIES))) if action == "reply" else action or asks[0]["readings"][0][0]
    return action, Parts(text=text, asks=asks, **parts)


@given(st.sampled_from(FOCI), st.booleans(), st.data())
def test_any_reading_gets_an_answer_and_slots_that_can_be_stored(home, focus, is_subject, data):
    log, responder = home.log, Responder(home.log, home.deciders, home.phraser, daily_what_ifs=1000)
    scope = replace(home.decision(*focus).subject_scope if is_subject and focus[1] else OPERATOR, rehearsal=True)
    vocabulary = log.versions.find(focus[0] or "cards").outline["vocabulary"]
    slots = Slots(*focus)
    for _ in range(3):
        action, parts = data.draw(messages(vocabulary))
        conversation, turn = log.conversations.ask(scope, None, parts.text)
        try:
            answer, slots = responder.respond(
                action, turn, parts, replace(slots, memory=slots.memory.model_copy(update={"confirming": None}))
            )
        finally:
            log.conversations.discard(scope, conversation)
        assert answer.text
        assert answer.suggestions
        assert answer.understood
        assert Memory.model_validate_json(slots.memory.model_dump_json(exclude_defaults=True)) == slots.memory
