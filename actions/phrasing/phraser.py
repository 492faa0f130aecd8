"""From facts to text, through the templates.

A template reads like Markdown: a blank line ends a paragraph, "- " starts a list item, and other line breaks are just
spaces. After a line of "---" come the suggested questions, one to a line. `f` is the facts and `say` the `Voice`.
A template only chooses words: what needs working out, it asks of the modules in `environment.GLOBALS`.
"""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from jinja2 import Environment, TemplateSyntaxError

from actions.answer import Chart
from actions.explaining.case import Setting
from actions.explaining.facts import Decided, Facts
from actions.explaining.reasons.stored import FromRecord
from actions.phrasing.charts import chart
from actions.phrasing.environment import TEMPLATES, environment, names_in, template_of
from actions.phrasing.joining import with_note
from actions.phrasing.offers import Offers
from actions.phrasing.text import flow, gist_of, plain
from actions.phrasing.voice import Voice
from actions.request import Heard, Request
from ciu_core import ModelError
from db import Decision, Turn

logger = logging.getLogger(__name__)

MOST_SUGGESTIONS = 7
_IN_THE_FIRST_PERSON = {path.stem for path in TEMPLATES.glob("agent/*.j2")}
_SAY_NOTHING_OF_IT = ("thanks", "help", "out_of_scope", "clarify")
_OF_THE_PRESENT = ("contest", "review", "no_advice")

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
    points: frozenset[str]


class TemplateFileError(ValueError):
    """One of the operator's templates cannot be read."""


class Phraser:
    """A template in the operator's folder replaces the built-in one of the same name."""

    def __init__(self, folder: Path) -> None:
        self._built_in = self._own = environment()
        names = self.own_names = names_in(folder)
        if names:
            self._own = environment(folder)
        for name in names:
            try:
                self._own.get_template(name)
            except (TemplateSyntaxError, UnicodeDecodeError) as error:
                raise TemplateFileError(f"{folder / name}, line {getattr(error, 'lineno', 1)}: {error}") from None
            if not (TEMPLATES / name).exists():
                logger.warning("%s replaces no built-in template; `whybot template` lists their names", folder / name)

    def compile_all(self) -> None:
        for name in names_in(TEMPLATES):
            self._own.get_template(name)

    def phrase(
        self,
        facts: Facts,
        setting: Setting | None,
        turn: Turn,
        answered: Iterable[str] = (),
        left: Decision | None = None,
        heard: Heard | None = None,
    ) -> Said:
        """`left` is the decision that the question turned away from. The answer must then name the new one."""
        name = template_of(type(facts))
        is_subject, has_model = turn.scope.role == "subject", not isinstance(facts, FromRecord)
        voice = Voice(setting, is_subject, frozenset(answered), has_model, heard or Heard())
        offers = Offers()
        context = {"f": facts, "say": voice, "offers": offers}
        folder = "agent/" if name in _IN_THE_FIRST_PERSON and voice.is_agent else ""
        text, offered = self._parts(f"{folder}{name}.j2", context)
        gist = gist_of(text)
        if left and voice.case and f" {voice.known_as(voice.case.decision.decision_id)}" not in text:
            note, offer = self._parts("parts/moved.j2", {**context, "left": left})
            text, offered = f"{text}\n\n{note}", f"{offer}\n{offered}"
        decided = facts if isinstance(facts, Decided) else getattr(facts, "decision", None)
        if (
            isinstance(decided, Decided)
            and decided.is_past
            and name not in _SAY_NOTHING_OF_IT
            and "standing" not in voice.points
        ):
            is_placed = "headline" in voice.points or name in _OF_THE_PRESENT
            new = {"decided": decided, "new": decided.replaced_by, "kind": name, "is_placed": is_placed}
            note, offer = self._parts("parts/replaced.j2", context | new)
            text, offered = with_note(text, note), f"{offer}\n{offered}"
        if is_thinned := setting is not None and setting.thins(facts):
            text += "\n\n" + flow(self._render("parts/thinned.j2", context))
        if turn.is_first and name not in ("greet", "help") and getattr(facts, "asked", None) != "greet":
            text += "\n\n" + flow(self._render("parts/automated.j2", context))
        # Suggestions are sent back as they are, so they carry no marks.
        questions = list(dict.fromkeys(filter(None, map(plain, offered.splitlines()))))
        if not questions:
            # All that this answer offers has been asked already.
            questions = list(filter(None, map(plain, self._render("parts/further.j2", context).splitlines())))
        picture = self._worded(lambda jinja: _chart(jinja, context), "the chart") if voice.case else None
        suggestions = questions[:MOST_SUGGESTIONS]
        return Said(text, suggestions, gist, picture, is_thinned, offers.among(suggestions), frozenset(voice.points))

    def _parts(self, name: str, context: dict[str, Any]) -> tuple[str, str]:
        """A template's text, and the lines that it suggests."""
        body, _, offered = self._render(name, context).partition("\n---\n")
        return flow(body), offered

    def _render(self, name: str, context: dict[str, Any]) -> str:
        return self._worded(lambda jinja: jinja.get_template(name).render(context), name)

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


def _chart(jinja: Environment, context: dict[str, Any]) -> Chart | None:
    macros = cache(lambda: jinja.get_template("parts/chart.j2").make_module(context))
    return chart(context["f"], context["say"].case, lambda name, *values: plain(getattr(macros(), name)(*values)))
