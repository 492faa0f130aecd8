"""The assistant gets messages of random clauses, whose figures, names and negations are known."""

from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from db import OPERATOR

pytestmark = pytest.mark.any_database

OPENINGS = ["what if", "how many have", "why was it declined when", "what would it take if", "is it because", "thanks,"]
OPENINGS += [
    "how accurate is it where",
    "I want to appeal,",
    "what was the goal,",
    "what does it mean that",
    "banana",
    "",
]
NUMBERS = {"income": "income", "savings": "savings", "loan amount": "loan_amount", "late payments": "late_payments"}
NUMBERS |= {"shoe size": None, "number of llamas": None}
LEVELS = {"rented": "rent", "mortgaged": "mortgage"}
WORDINGS = [
    "{name} was {figure}",
    "{name} of {figure}",
    "{figure} {name}",
    "{name} over {figure}",
    "{name} up by {figure}",
]


@dataclass(frozen=True)
class Clause:
    text: str
    name: str
    feature: str | None = None
    figure: int | None = None
    denied: str | None = None


def with_figure(name, wording, figure):
    return Clause(wording.format(name=name, figure=figure), name, NUMBERS[name], figure)


def denial(label):
    return Clause(f"housing was not {label}", "housing", "housing", denied=LEVELS[label])


clauses = st.one_of(
    st.builds(with_figure, st.sampled_from(list(NUMBERS)), st.sampled_from(WORDINGS), st.integers(21_001, 98_999)),
    st.builds(with_figure, st.sampled_from(list(NUMBERS)), st.sampled_from(WORDINGS), st.integers(21_001, 98_999)),
    st.builds(denial, st.sampled_from(list(LEVELS))),
)


def leaves(data):
    if isinstance(data, dict):
        return [one for key, value in data.items() for one in (key, *leaves(value))]
    return [one for value in data for one in leaves(value)] if isinstance(data, list) else [data]


@settings(max_examples=120)
@given(st.sampled_from(OPENINGS), st.lists(clauses, min_size=1, max_size=3, unique_by=lambda one: one.name))
def test_no_figure_name_or_negation_vanishes(with_chat, opening, clauses):
    text, scope = f"{opening} {' and '.join(one.text for one in clauses)}", replace(OPERATOR, rehearsal=True)

    async def ask(chat):
        reply = await chat.ask(scope, text, None, "demo-loans", "1042")
        await chat.discard(scope, reply.conversation)
        return reply

    understood = with_chat(ask).model_dump(mode="json")["understood"]
    unused = " | ".join(words for one in understood for words in one.pop("unused", []))
    held = leaves(understood)
    for one in clauses:
        assert one.feature is None or one.feature in held or one.name in unused, (text, understood, unused)
        assert one.figure is None or {one.figure, str(one.figure)} & set(held) or str(one.figure) in unused, (
            text,
            understood,
            unused,
        )
        if one.denied:
            conditions = [group.get("housing", {}) for request in understood for group in request.get("where", [])]
            # Among three levels, "not rented" is no new value, so a what-if asks for one.
            is_asked = any("housing" in request.get("features", []) for request in understood)
            assert "not" in unused or is_asked or any(one.denied in tests.get("none_of", []) for tests in conditions), (
                text
            )
