"""The marks and the spacing of an answer's text."""

import re
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

# Stands in for an expression that says nothing, whose line would otherwise be blank and end the paragraph.
_NOTHING = "\0"


def as_text(value: Any) -> Markup:
    """Whatever comes from a spec, a table or a log stays text. What a macro made is already `Markup`."""
    if isinstance(value, Markup):
        return Markup(_one_line(value) or _NOTHING)
    return Markup(re.sub(r"[*\\]", r"\\\g<0>", _one_line(str(value))) or _NOTHING)


def _one_line(text: str) -> str:
    text = re.sub(r" [ \0]*(?=[.,:;](?:\s|$))", "", text)
    return " ".join(re.sub(r"[\0-\x08\x0e-\x1b\x7f]", "", text).split())


def capital(value: Any) -> Markup:
    return Markup(re.sub(r"^(\W*)(\w)", lambda match: match[1] + match[2].upper(), as_text(value)))


def listing(values: Iterable[Any], last: str = "and", most: int = 1000) -> Markup:
    texts = [str(as_text(value)) for value in values]
    if len(texts) > most + 1:
        texts = [*texts[:most], f"{len(texts) - most} others"]
    return Markup(f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]])))


def clause(value: Any) -> Markup:
    """An operator's words, fit to stand within a sentence of ours."""
    return Markup(re.sub(r"^[A-Z](?=[a-z]+\b)", lambda match: match[0].lower(), as_text(value)).rstrip("."))


def plain(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", _one_line(str(text)))


def gist_of(text: str) -> str:
    """Answers put the answer first, so it is their first full sentence, or the first item of the list that it opens."""
    lines = text.split("\n")
    if opening := re.match(r"(?:.{0,20}?[.?] )*.{20,}?[.?](?= [A-Z*]|$)", lines[0]):
        return opening[0] if opening[0].count("**") % 2 == 0 else lines[0]
    return " ".join([lines[0], *(line.removeprefix("- ") for line in lines[1:2])]).strip()


def flow(body: str) -> str:
    paragraphs = (re.split(r"\n\s*(?=- )", paragraph) for paragraph in re.split(r"\n\s*\n", body.strip()))
    flowed = ("\n".join(filter(None, map(_one_line, lines))) for lines in paragraphs)
    return "\n\n".join(filter(None, flowed))
