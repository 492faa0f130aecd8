"""From facts to text, through the templates.

A template reads like Markdown: a blank line ends a paragraph, "- " starts a list item, and other line breaks are just
spaces. After a line of "---" come the suggested questions, one to a line. `f` is the facts and `say` the `Voice`.
"""

import logging
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from operator import getitem
from pathlib import Path
from typing import Any, TypeVar
from zlib import crc32

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.ext import Extension
from markupsafe import Markup

from actions.answer import Chart
from actions.explaining.case import Setting
from actions.explaining.facts import Decided, Facts
from actions.explaining.stored_reasons import FromRecord
from actions.phrasing.charts import chart
from actions.phrasing.voice import Voice
from actions.spec import figures
from ciu_core import ModelError
from db import Decision, Turn

logger = logging.getLogger(__name__)

TEMPLATES = Path(__file__).with_name("templates")
MOST_SUGGESTIONS = 7
_IN_THE_FIRST_PERSON = {path.stem for path in TEMPLATES.glob("agent/*.j2")}

# Stands in for an expression that says nothing, whose line would otherwise be blank and end the paragraph.
_NOTHING = "\0"

Made = TypeVar("Made")


@dataclass(frozen=True)
class Said:
    text: str
    suggestions: list[str]
    gist: str
    chart: Chart | None
    is_thinned: bool


class TemplateFileError(ValueError):
    """One of the operator's templates cannot be read."""


def _as_text(value: Any) -> Markup:
    """Whatever comes from a spec, a table or a log stays text. What a macro made is already `Markup`."""
    if isinstance(value, Markup):
        return Markup(_one_line(value) or _NOTHING)
    return Markup(re.sub(r"[*\\]", r"\\\g<0>", _one_line(str(value))) or _NOTHING)


def _one_line(text: str) -> str:
    text = re.sub(r" [ \0]*(?=[.,:;](?:\s|$))", "", text)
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


def _plural(noun: str, count: int) -> str:
    return noun if count == 1 else re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", noun)) + "s"


class _KeepWordsApart(Extension):
    """Jinja drops the line break after a tag, which would join the words on either side of it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^(?! *\{%(?:(?!%\}).)*%\}$)(.*%\})$", r'\1{{ "" }}', source)


def _environment(*folders: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folders),
        # `finalize` does the escaping. This only makes macros give `Markup`, so that nothing is escaped twice.
        autoescape=True,
        extensions=[_KeepWordsApart],
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(pattern=f"whybot-{crc32(Path(__file__).read_bytes()):x}-%s.cache"),
    )
    environment.filters.update(item=getitem, capital=_capital, listing=_listing, clause=_clause, plural=_plural)
    environment.filters.update(day=figures.day, month=figures.month, number=figures.number, marked=Markup)
    environment.filters.update(percent=figures.share, day_before=lambda day: day - timedelta(days=1))
    return environment


class Phraser:
    """A template in the operator's folder replaces the built-in one of the same name."""

    def __init__(self, folder: Path) -> None:
        self._built_in = self._own = _environment(TEMPLATES)
        names = self.own_names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.j2"))
        if names:
            self._own = _environment(folder, TEMPLATES)
        for name in names:
            try:
                self._own.get_template(name)
            except (TemplateSyntaxError, UnicodeDecodeError) as error:
                raise TemplateFileError(f"{folder / name}, line {getattr(error, 'lineno', 1)}: {error}") from None
            if not (TEMPLATES / name).exists():
                logger.warning("%s replaces no built-in template; `whybot template` lists their names", folder / name)

    def compile_all(self) -> None:
        for name in self._own.list_templates(["j2"]):
            self._own.get_template(name)

    def phrase(
        self,
        facts: Facts,
        setting: Setting | None,
        turn: Turn,
        answered: Iterable[str] = (),
        left: Decision | None = None,
    ) -> Said:
        """`left` is the decision that the question turned away from. The answer must then name the new one."""
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", type(facts).__name__).lower()
        voice = Voice(setting, turn.scope.role == "subject", frozenset(answered), not isinstance(facts, FromRecord))
        context = {"f": facts, "say": voice}
        folder = "agent/" if name in _IN_THE_FIRST_PERSON and voice.is_agent else ""
        text, offered = self._parts(f"{folder}{name}.j2", context)
        gist = _gist(text)
        if left and voice.case and f" {voice.case.decision.decision_id}" not in text:
            note, offer = self._parts("parts/moved.j2", {**context, "left": left})
            text, offered = f"{text}\n\n{note}", f"{offer}\n{offered}"
        decided = facts if isinstance(facts, Decided) else getattr(facts, "decision", None)
        if isinstance(decided, Decided) and decided.replaced_by:
            note, offer = self._parts("parts/replaced.j2", {**context, "new": decided.replaced_by})
            # To someone who asks how things stand, this is the answer.
            parts = [note, text] if name == "outcome" else [text, note]
            text, offered = "\n\n".join(parts), f"{offer}\n{offered}"
        if is_thinned := setting is not None and setting.thins(facts):
            text += "\n\n" + _flow(self._render("parts/thinned.j2", context))
        if turn.is_first and name not in ("greet", "help") and getattr(facts, "asked", None) != "greet":
            text += "\n\n" + _flow(self._render("parts/automated.j2", context))
        # Suggestions are sent back as they are, so they carry no marks.
        questions = list(dict.fromkeys(filter(None, map(_plain, offered.splitlines()))))
        if not questions:
            # All that this answer offers has been asked already.
            questions = list(filter(None, map(_plain, self._render("parts/further.j2", context).splitlines())))
        picture = self._worded(lambda environment: _chart(environment, context), "the chart") if voice.case else None
        return Said(text, questions[:MOST_SUGGESTIONS], gist, picture, is_thinned)

    def _parts(self, name: str, context: dict[str, Any]) -> tuple[str, str]:
        """A template's text, and the lines that it suggests."""
        body, _, offered = self._render(name, context).partition("\n---\n")
        return _flow(body), offered

    def _render(self, name: str, context: dict[str, Any]) -> str:
        return self._worded(lambda environment: environment.get_template(name).render(context), name)

    def _worded(self, make: Callable[[Environment], Made], what: str) -> Made:
        if self._own is not self._built_in:
            try:
                return make(self._own)
            except ModelError:
                raise
            except Exception:
                # The person still gets a true answer, in the usual words.
                logger.exception("The operator's wording for %s failed", what)
        return make(self._built_in)


def _chart(environment: Environment, context: dict[str, Any]) -> Chart | None:
    macros = cache(lambda: environment.get_template("parts/chart.j2").make_module(context))
    return chart(context["f"], context["say"].case, lambda name, *values: _plain(getattr(macros(), name)(*values)))


def _plain(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", _one_line(str(text)))


def _gist(text: str) -> str:
    """Answers put the answer first, so it is their first full sentence, or the first item of the list that it opens."""
    lines = text.split("\n")
    if opening := re.match(r"(?:.{0,20}?[.?] )*.{20,}?[.?](?= [A-Z*]|$)", lines[0]):
        return opening[0] if opening[0].count("**") % 2 == 0 else lines[0]
    return " ".join([lines[0], *(line.removeprefix("- ") for line in lines[1:2])]).strip()


def _flow(body: str) -> str:
    paragraphs = (re.split(r"\n\s*(?=- )", paragraph) for paragraph in re.split(r"\n\s*\n", body.strip()))
    flowed = ("\n".join(filter(None, map(_one_line, lines))) for lines in paragraphs)
    return "\n\n".join(filter(None, flowed))
