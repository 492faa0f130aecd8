import re
from dataclasses import replace
from pathlib import Path

import pytest
from examples import MARKUP

from actions.kinds import KINDS
from db import OPERATOR
from whybot.upkeep.scripts import play, read_script

SCRIPTS = sorted(Path(__file__).with_name("conversations").glob("*.yaml"))
CONVERSATIONS = [conversation for path in SCRIPTS for conversation in read_script(path)]
# These search the log and its history, whose SQL differs between databases.
ON_BOTH = [one for path in SCRIPTS if path.stem in ("searching", "figures") for one in read_script(path)]


@pytest.mark.parametrize(
    "conversation",
    [pytest.param(one, id=one.name, marks=[] if one in ON_BOTH else pytest.mark.any_database) for one in CONVERSATIONS],
)
def test_scripted_conversation(home, with_chat, conversation):
    report = with_chat(lambda chat: play(home, chat, conversation))
    if report:
        pytest.fail(report, pytrace=False)


OFFERS = {
    "Why this decision?": "why",
    "What were the ": "why",
    "Why not ": "why_not",
    "What was the goal?": "goal",
    "Why does that goal matter?": "motive",
    "How does this help that goal?": "mechanism",
    "Why now?": "timing",
    "How close was it?": "confidence",
    "What was decided?": "outcome",
    "Which details were used?": "outcome",
    "What else?": "more",
    "What can I ask?": "help",
    "I want a person": "contest",
    "Yes, open a review": "contest",
    "What happened to the review": "contest",
    "What happened to similar": "similar",
    "What matters most": "overall",
    "Describe the model": "overall",
    "How accurate": "performance",
    "Where does it go wrong?": "mistakes",
    "What data did": "data",
    "What kind of model": "method",
    "Is the model fair": "fairness",
    "Explain it in": "why",
    "List the ": "find",
    "What does ": "define",
    "Compare ": "compare",
    "What would ": "how_to",
    "How far can ": "how_to_keep",
    "What if ": "what_if",
    "Did ": "factor",
    "How does ": "factor",
    "Open decision ": "outcome",
}
DECISIONS = [("demo-loans", id_) for id_ in ("1042", "1012", "1050", "1051", "1052")]
DECISIONS += [("exam", "low"), ("exam", "odd"), ("exam", "O2"), ("rents", "F1"), ("triage", "P1")]
DECISIONS += [("demo-frog", "1"), ("demo-frog", "6"), ("demo-frog", "22"), ("demo-football", "B1")]
DECISIONS += [("cards", f"C{number}") for number in range(1, 6)]


@pytest.mark.parametrize("is_subject", [True, False], ids=["subject", "staff"])
@pytest.mark.parametrize(("decider", "decision"), DECISIONS)
@pytest.mark.any_database
def test_every_suggestion_is_understood_and_answered_in_clean_sentences(home, with_chat, decider, decision, is_subject):
    scope = replace(home.decision(decider, decision).subject_scope if is_subject else OPERATOR, rehearsal=True)

    async def explore(chat):
        replies, ahead = {}, ["Why this decision?", "What can I ask?", "What happened to similar cases?"]
        while ahead:
            if (text := ahead.pop()) not in replies:
                replies[text] = await chat.ask(scope, text, None, decider, decision)
                ahead += replies[text].suggestions
                await chat.discard(scope, replies[text].conversation)
        return replies

    for text, reply in with_chat(explore).items():
        assert reply.kind == next(kind for start, kind in OFFERS.items() if text.startswith(start)), text
        assert reply.facts.get("to_change") is None, text
        assert reply.suggestions, text
        assert not reply.facts.get("candidates"), text
        clumsy = re.search(
            r"_|\bnan\b|\bNone\b(?! of)|\d\.\d{5}| [.,:;)]|\.\.|  |\b1 years|[a-z”]\(|”\w|&\w+;|\0|:$|[.:] - ",
            reply.text,
        )
        assert not clumsy, reply.text
        assert is_subject or not re.search(r"\byour\b", reply.text, re.IGNORECASE), reply.text


def test_every_kind_has_a_scripted_conversation():
    kinds = {*KINDS, "clarify"}
    assert kinds <= {turn.kind for conversation in CONVERSATIONS for turn in conversation.turns}


def test_what_has_been_answered_is_not_suggested_again(with_chat):
    async def talk(chat):
        first = await chat.ask(OPERATOR, "why", None, "demo-loans", "1042")
        await chat.ask(OPERATOR, "what was the goal", first.conversation)
        return first, await chat.ask(OPERATOR, "why was it declined", first.conversation)

    first, again = with_chat(talk)
    assert set(first.suggestions) - set(again.suggestions) == {"What was the goal?"}


def test_the_same_question_gets_the_same_answer(with_chat):
    async def twice(chat):
        return [await chat.ask(OPERATOR, "why", None, "demo-loans", "1051") for _ in range(2)]

    first, second = with_chat(twice)
    assert (first.text, first.facts) == (second.text, second.facts)


def test_logged_text_is_neither_evaluated_nor_taken_for_marks(with_chat):
    why = with_chat(lambda chat: chat.ask(OPERATOR, "why", None, "gate", "V1"))
    assert MARKUP.replace("*", r"\*") in why.text
    timing = with_chat(lambda chat: chat.ask(OPERATOR, "why now", None, "gate", "V1"))
    assert "one --- - two." in timing.text
    assert "- two" not in timing.suggestions
