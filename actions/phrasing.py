"""From facts to text, through the templates.

A template reads like Markdown: a blank line ends a paragraph, "- " starts a list item, and other line breaks are just
spaces. After a line of "---" come the suggested questions, one to a line. `f` is the facts and `say` the `Voice`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import getitem
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from actions import figures
from actions.case import Case
from actions.facts import Facts
from actions.voice import Voice
from db import Turn

MOST_SUGGESTIONS = 7

# Stands in for an expression that says nothing, whose line would otherwise be blank and end the paragraph.
_NOTHING = "\0"


@dataclass(frozen=True)
class Said:
    text: str
    suggestions: list[str]


def _as_text(value: Any) -> Markup:
    """Whatever comes from a spec, a table or a log stays text. What a macro made is already `Markup`."""
    if isinstance(value, Markup):
        return Markup(_one_line(value) or _NOTHING)
    return Markup(re.sub(r"[*\\]", r"\\\g<0>", _one_line(str(value))) or _NOTHING)


def _one_line(text: str) -> str:
    text = re.sub(r" +\0(?=[.,:])", "", text)
    return " ".join(re.sub(r"[\0-\x08\x0e-\x1b\x7f]", "", text).split())


def _capital(value: Any) -> Markup:
    return Markup(re.sub(r"^(\W*)(\w)", lambda match: match[1] + match[2].upper(), _as_text(value)))


def _listing(values: Iterable[Any], last: str = "and", most: int = 1000) -> Markup:
    texts = [str(_as_text(value)) for value in values]
    if len(texts) > most + 1:
        texts = [*texts[:most], f"{len(texts) - most} others"]
    return Markup(f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]])))


def _clause(value: Any) -> Markup:
    """An operator's words, fit to stand within a sentence of ours."""
    return Markup(re.sub(r"^[A-Z](?=[a-z]+\b)", lambda match: match[0].lower(), _as_text(value)).rstrip("."))


_templates = Environment(
    loader=PackageLoader("actions"),
    # `finalize` does the escaping. This only makes macros give `Markup`, so that nothing is escaped twice.
    autoescape=True,
    finalize=_as_text,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(
    item=getitem,
    capital=_capital,
    listing=_listing,
    clause=_clause,
    day=figures.day,
    month=figures.month,
    number=figures.number,
)


def phrase(facts: Facts, case: Case | None, turn: Turn) -> Said:
    name = re.sub(r"(?<!^)(?=[A-Z])", "_", type(facts).__name__).lower()
    voice = Voice(case, is_subject=turn.scope.role == "subject")
    body, _, offered = _templates.get_template(f"{name}.j2").render(f=facts, say=voice).partition("\n---\n")
    if turn.is_first and name not in ("greet", "help"):
        body += "\n\n" + _templates.get_template("parts/automated.j2").render()
    # Suggestions are sent back as they are, so they carry no marks.
    questions = (re.sub(r"\\(.)", r"\1", _one_line(line)) for line in offered.splitlines())
    return Said(_flow(body), list(dict.fromkeys(filter(None, questions)))[:MOST_SUGGESTIONS])


def _flow(body: str) -> str:
    paragraphs = (re.split(r"\n\s*(?=- )", paragraph) for paragraph in re.split(r"\n\s*\n", body.strip()))
    flowed = ("\n".join(filter(None, map(_one_line, lines))) for lines in paragraphs)
    return "\n\n".join(filter(None, flowed))
