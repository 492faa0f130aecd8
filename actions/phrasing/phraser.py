"""From facts to text, through the templates.

A template reads like Markdown: a blank line ends a paragraph, "- " starts a list item, and other line breaks are just
spaces. After a line of "---" come the suggested questions, one to a line. `f` is the facts and `say` the `Voice`.
A template only chooses words: what needs working out, it asks of the modules that are its globals.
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
from actions.phrasing import algorithms, contrasts, curves, grades, scores
from actions.phrasing.charts import chart
from actions.phrasing.offers import Offers
from actions.phrasing.text import as_text, capital, clause, flow, gist_of, listing, plain
from actions.phrasing.voice import Voice
from actions.request import Request
from actions.spec import figures, inflection
from ciu_core import ModelError
from db import Decision, Turn

logger = logging.getLogger(__name__)

TEMPLATES = Path(__file__).with_name("templates")
MOST_SUGGESTIONS = 7
_IN_THE_FIRST_PERSON = {path.stem for path in TEMPLATES.glob("agent/*.j2")}

Made = TypeVar("Made")


@dataclass(frozen=True)
class Said:
    text: str
    suggestions: list[str]
    gist: str
    chart: Chart | None
    is_thinned: bool
    offers: dict[str, Request]
    """What each suggestion means, if its template says."""


class TemplateFileError(ValueError):
    """One of the operator's templates cannot be read."""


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
        finalize=as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=FileSystemBytecodeCache(pattern=f"whybot-{crc32(Path(__file__).read_bytes()):x}-%s.cache"),
    )
    environment.filters.update(item=getitem, capital=capital, listing=listing, clause=clause)
    environment.filters.update(plural=inflection.plural, article=inflection.article)
    environment.filters.update(day=figures.day, month=figures.month, number=figures.number, marked=Markup)
    environment.filters.update(percent=figures.share, day_before=lambda day: day - timedelta(days=1))
    environment.globals.update(algorithms=algorithms, contrasts=contrasts, curves=curves, grades=grades, scores=scores)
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
        *,
        closes: bool = True,
    ) -> Said:
        """`left` is the decision that the question turned away from. The answer must then name the new one.

        Unless this `closes` the answer, the note that ends a conversation's first answer is left off.
        """
        name = re.sub(r"(?<!^)(?=[A-Z])", "_", type(facts).__name__).lower()
        voice = Voice(setting, turn.scope.role == "subject", frozenset(answered), not isinstance(facts, FromRecord))
        offers = Offers()
        context = {"f": facts, "say": voice, "offers": offers}
        folder = "agent/" if name in _IN_THE_FIRST_PERSON and voice.is_agent else ""
        text, offered = self._parts(f"{folder}{name}.j2", context)
        gist = gist_of(text)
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
            text += "\n\n" + flow(self._render("parts/thinned.j2", context))
        if closes and turn.is_first and name not in ("greet", "help") and getattr(facts, "asked", None) != "greet":
            text += "\n\n" + flow(self._render("parts/automated.j2", context))
        # Suggestions are sent back as they are, so they carry no marks.
        questions = list(dict.fromkeys(filter(None, map(plain, offered.splitlines()))))
        if not questions:
            # All that this answer offers has been asked already.
            questions = list(filter(None, map(plain, self._render("parts/further.j2", context).splitlines())))
        picture = self._worded(lambda environment: _chart(environment, context), "the chart") if voice.case else None
        suggestions = questions[:MOST_SUGGESTIONS]
        return Said(text, suggestions, gist, picture, is_thinned, offers.among(suggestions))

    def _parts(self, name: str, context: dict[str, Any]) -> tuple[str, str]:
        """A template's text, and the lines that it suggests."""
        body, _, offered = self._render(name, context).partition("\n---\n")
        return flow(body), offered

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
    return chart(context["f"], context["say"].case, lambda name, *values: plain(getattr(macros(), name)(*values)))
