"""Scripted conversations: YAML turns, each with what its answer should be."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from pathlib import Path
from textwrap import indent
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from actions.answer import Answer
from actions.request import Request
from actions.spec.schema import Name, OneOrMore
from db import OPERATOR, LogError
from whybot.chat import Chat
from whybot.console import counted
from whybot.errors import WhybotError
from whybot.files.yaml_file import YamlFile
from whybot.home import Home

Phrases = Annotated[list[Name], OneOrMore]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Turn(_Strict):
    ask: Name
    kind: str | None = None
    decision: Name | None = None
    facts: dict[str, Any] = {}
    understood: list[dict[str, Any]] | None = None
    starts: Name | None = None
    says: Phrases = []
    never_says: Phrases = []
    offers: Phrases = []

    @field_validator("understood")
    @classmethod
    def _has_real_keys(cls, requests: list[dict[str, Any]] | None) -> list[dict[str, Any]] | None:
        if unknown := [key for one in requests or () for key in one if key not in Request.model_fields]:
            raise ValueError(f"a request has no key {unknown[0]!r}")
        return requests


class Conversation(_Strict):
    name: str
    decider: Name | None = None
    decision: Name | None = None
    asker: Literal["subject", "staff"] = Field("subject", alias="as")
    turns: list[Turn] = Field(min_length=1)

    @model_validator(mode="after")
    def _can_fail(self) -> "Conversation":
        if all(turn == Turn(ask=turn.ask) for turn in self.turns):
            raise ValueError("expected a turn that checks something, such as `kind` or `says`")
        return self


class Script(_Strict):
    decider: Name | None = None
    conversations: list[Conversation] = Field(min_length=1)


def read_script(path: Path) -> list[Conversation]:
    script = YamlFile.read(path).parse(Script)
    return [one.model_copy(update={"decider": one.decider or script.decider}) for one in script.conversations]


async def play(home: Home, chat: Chat, conversation: Conversation) -> str | None:
    """Hold the conversation. Gives a report on the first wrong turn, or None, and leaves nothing in the log."""
    scope, held = OPERATOR, None
    decider, decision = conversation.decider, conversation.decision
    try:
        if conversation.asker == "subject":
            if decider is None or decision is None:
                return "a subject's conversation needs a `decider` and a `decision`; otherwise add `as: staff`"
            scope = home.log.decisions.get(OPERATOR, decider, decision).subject_scope
        scope = replace(scope, rehearsal=True)
        for number, turn in enumerate(conversation.turns, 1):
            reply = await (
                chat.ask(scope, turn.ask, held) if held else chat.ask(scope, turn.ask, None, decider, decision)
            )
            held = reply.conversation
            if problems := list(differences(turn, reply)):
                lines = [f"turn {number}: {turn.ask}", *(f"  {one}" for one in problems), "  the answer was:"]
                return "\n".join([*lines, indent(reply.text, "  | ", lambda _: True)])
    except (LogError, WhybotError) as error:
        return f"decider {decider}, decision {decision}: {error}"
    finally:
        if held:
            await chat.discard(scope, held)
    return None


def differences(turn: Turn, answer: Answer) -> Iterator[str]:
    for name in ("kind", "decision"):
        if getattr(turn, name) not in (None, getattr(answer, name)):
            yield f"{name}: expected {getattr(turn, name)}, got {getattr(answer, name)}"
    yield from _fact_differences("facts", turn.facts, answer.facts)
    if turn.understood is not None:
        yield from _request_differences(turn.understood, [one.model_dump(mode="json") for one in answer.understood])
    text = _plain(answer.text)
    if turn.starts and not text.startswith(_plain(turn.starts)):
        yield f"starts: expected {_shown(turn.starts)}"
    yield from (f"says: {_shown(phrase)} is missing" for phrase in turn.says if not _holds(text, phrase))
    yield from (f"never_says: {_shown(phrase)} is there" for phrase in turn.never_says if _holds(text, phrase))
    offered = _plain("\0".join(answer.suggestions))
    yield from (
        f"offers: {_shown(one)} is not in {_shown(answer.suggestions)}"
        for one in turn.offers
        if not _holds(offered, one)
    )


def _holds(text: str, phrase: str) -> bool:
    """As whole words: "approved" is not in "disapproved"."""
    return bool(re.search(rf"(?!\B\w){re.escape(_plain(phrase))}(?<!\w\B)", text))


def _plain(text: str) -> str:
    """Without marks, capitals, line breaks or curly quotes, which a script should not have to reproduce."""
    text = re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", text)
    return " ".join(text.translate(str.maketrans("“”’−", '""\'-')).casefold().split())


def _request_differences(expected: list[dict[str, Any]], actual: list[dict[str, Any]]) -> Iterator[str]:
    if len(expected) == len(actual):
        yield from _fact_differences("understood", expected, actual, is_sparse=True)
    else:
        yield f"understood: expected {counted(len(expected), 'request')}, got {len(actual)}: {_shown(actual)}"


def _fact_differences(path: str, expected: Any, actual: Any, *, is_sparse: bool = False) -> Iterator[str]:
    """A mapping need give only some keys, and a list only its first items. An empty list means that there are none.

    What `is_sparse` leaves out its empty keys, and there an empty mapping means none too.
    """
    if isinstance(expected, dict) and isinstance(actual, dict) and (expected or not is_sparse):
        for key, value in expected.items():
            if str(key) in actual:
                yield from _fact_differences(f"{path}.{key}", value, actual[str(key)], is_sparse=is_sparse)
            elif not is_sparse:
                yield f"{path}.{key}: there is no such fact; there are {', '.join(actual)}"
            elif value not in (None, "", [], {}):
                yield f"{path}.{key}: expected {_shown(value)}, but it is not in {_shown(actual)}"
    elif isinstance(expected, list) and isinstance(actual, list) and 0 < len(expected) <= len(actual):
        for place, pair in enumerate(zip(expected, actual, strict=False)):
            yield from _fact_differences(f"{path}[{place}]", *pair, is_sparse=is_sparse)
    elif not _same(expected, actual):
        yield f"{path}: expected {_shown(expected)}, got {_shown(actual)}"


def _same(expected: Any, actual: Any) -> bool:
    if isinstance(expected, float) and isinstance(actual, int | float):
        # 0.41 stands for whatever rounds to 0.41.
        exponent = int(Decimal(repr(expected)).as_tuple().exponent)
        return math.isclose(expected, actual, abs_tol=0.5 * 10.0**exponent)
    return bool(expected == actual) or (
        isinstance(actual, str) and isinstance(expected, int | date) and str(expected) == actual
    )


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:200]
