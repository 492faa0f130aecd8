"""Answers and reviews in Block Kit, within its limits. Nothing in them can mention anyone, or be a link."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from actions.answer import Answer
from whybot.casework.reviews import Shown
from whybot.marks import runs

MOST_BLOCKS, LONGEST_SECTION, LONGEST_BUTTON, LONGEST_VALUE = 50, 3000, 75, 2000
LONGEST_NOTIFICATION = 150
MOST_OBJECTIONS = 10
ASK = "ask"

# Slack has no escape for its own marks, so they become the nearest signs that are not marks.
_MARKS = str.maketrans("*~`", "\N{ASTERISK OPERATOR}\N{TILDE OPERATOR}\N{MODIFIER LETTER GRAVE ACCENT}")
# An escape is up to five times as long as its character, and is never cut in two.
_PIECE = re.compile(rf"(?s).{{1,{LONGEST_SECTION // 5 - 2}}}(?:(?<= )|\Z)|.{{1,{LONGEST_SECTION // 5 - 2}}}")

Message = dict[str, Any]
Line = Iterable[tuple[str, bool]]
"""Stretches of plain text, each bold or not."""


def escape(text: str) -> str:
    text = re.sub(r"(?<![^\W_])_|_(?![^\W_])", "\N{FULLWIDTH LOW LINE}", text.translate(_MARKS))
    return html.escape(text, quote=False)


def answer_messages(answer: Answer, asked: tuple[str, str] | None = None) -> list[Message]:
    """`asked` is a user and their question, where the thread does not already show it."""
    lines = [list(runs(re.sub(r"^- ", "• ", line))) for line in answer.text.split("\n")]
    blocks = [*_sections(lines), *_buttons(answer.suggestions, answer.decider, answer.decision)]
    if asked:
        quoted = f"<@{asked[0]}> asked: {escape(_cut(asked[1], LONGEST_SECTION // 6))}"
        blocks.insert(0, {"type": "context", "elements": [_mrkdwn(quoted)]})
    return _messages(blocks, "".join(run for run, _ in lines[0]))


def review_messages(review: Shown, address: str) -> list[Message]:
    title = f"Review {review.id}: {review.decider} {review.decision} has been contested."
    lines: list[Line] = [[(title, True)]]
    for one in review.objections[:MOST_OBJECTIONS]:
        lines.append(
            [(f"{'The subject' if one.by_subject else 'Staff'} wrote: “{' '.join(one.words.split())}”", False)]
        )
        lines += [[("• Withdraw the objection", False)]] * one.withdraws
        lines += [[(f"• Correct {correction.text}", False)] for correction in one.corrections]
    lines.append([(f"Close it on the staff page, at {address}", False)])
    buttons = _buttons(["Why this decision?", "Which details were used?"], review.decider, review.decision)
    return _messages([*_sections(lines), *buttons], title)


def notice(text: str) -> Message:
    return _messages(list(_sections([[(text, False)]])), text, longest=LONGEST_SECTION // 5)[0]


def _messages(blocks: list[Message], summary: str, longest: int = LONGEST_NOTIFICATION) -> list[Message]:
    plain = {"text": escape(_cut(summary, longest)), "mrkdwn": False, "parse": "none"}
    plain |= {"unfurl_links": False, "unfurl_media": False}
    return [{**plain, "blocks": blocks[first : first + MOST_BLOCKS]} for first in range(0, len(blocks), MOST_BLOCKS)]


def _sections(lines: Iterable[Line]) -> Iterator[Message]:
    texts = [""]
    for line in lines:
        pieces = [_marked(piece, bold) for run, bold in line for piece in _PIECE.findall(run)]
        # A section ends between lines, unless one line alone is too long.
        for piece in [whole] if len(whole := "".join(pieces) + "\n") <= LONGEST_SECTION else [*pieces, "\n"]:
            if len(texts[-1]) + len(piece) > LONGEST_SECTION:
                texts.append("")
            texts[-1] += piece
    return ({"type": "section", "text": _mrkdwn(text.strip())} for text in texts if text.strip())


def _marked(text: str, bold: bool) -> str:
    return re.sub(r"(?s)\S(?:.*\S)?", lambda match: f"*{match[0]}*", escape(text)) if bold else escape(text)


def _buttons(questions: list[str], decider: str | None, decision: str | None) -> list[Message]:
    """Each carries its decision, so that an old button still asks about the answer that it stands under."""
    values = {text: _as_json([text, decider, decision]) for text in questions}
    buttons = [
        {"type": "button", "action_id": f"{ASK}{place}", "text": _label(text), "value": value}
        for place, (text, value) in enumerate(values.items())
        if len(value) <= LONGEST_VALUE
    ]
    return [{"type": "actions", "elements": buttons}] if buttons else []


def _as_json(value: Any) -> str:
    return re.sub("[<>&]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))


def _label(text: str) -> Message:
    length = next(n for n in range(LONGEST_BUTTON, 0, -1) if len(escape(_cut(text, n))) <= LONGEST_BUTTON)
    return {"type": "plain_text", "text": escape(_cut(text, length)), "emoji": False}


def _mrkdwn(text: str) -> Message:
    # Without `verbatim`, Slack itself would make links of addresses, and mentions of "@here".
    return {"type": "mrkdwn", "text": text, "verbatim": True}


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
