"""Jinja as the templates know it: its filters and globals, and where a template is looked for."""

import re
from collections.abc import Callable
from datetime import timedelta
from operator import getitem
from pathlib import Path
from zlib import crc32

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    nodes,
)
from jinja2.ext import Extension
from markupsafe import Markup

from actions.phrasing import algorithms, contrasts, curves, grades, scores
from actions.phrasing.text import as_text, capital, clause, listing
from actions.spec import figures, inflection

TEMPLATES = Path(__file__).with_name("templates")
GLOBALS = {"algorithms": algorithms, "contrasts": contrasts, "curves": curves, "grades": grades, "scores": scores}
_BUILT_IN = "built-in"


def names_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.j2"))


def template_of(facts: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", facts.__name__).lower()


def macros_of(tree: nodes.Template) -> dict[str, nodes.Macro]:
    return {macro.name: macro for macro in tree.find_all(nodes.Macro)}


class _KeepWordsApart(Extension):
    """Jinja drops the line break after a tag, which would join the words on either side of it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^(?! *\{%(?:(?!%\}).)*%\}$)(.*%\})$", r'\1{{ "" }}', source)


class _Copies(FileSystemLoader):
    """The operator's templates. A copy of a part is given the built-in macros that it lacks, such as newer ones."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        if template.startswith("parts/") and (TEMPLATES / template).exists():
            original = environment.parse((TEMPLATES / template).read_text(encoding="utf-8"))
            own = environment.parse(source)
            defined = {*macros_of(own), *(one.name for one in own.find_all(nodes.Name) if one.ctx == "store")}
            if lacking := [name for name in macros_of(original) if name not in defined]:
                source += f'\n{{% import "{_BUILT_IN}/{template}" as _original with context %}}\n'
                source += "".join(f"{{% set {name} = _original.{name} %}}\n" for name in lacking)
        return source, path, is_current


def environment(copies: Path | None = None) -> Environment:
    built_in = FileSystemLoader(TEMPLATES)
    made = Environment(
        loader=ChoiceLoader([_Copies(copies), built_in, PrefixLoader({_BUILT_IN: built_in})]) if copies else built_in,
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
    made.filters.update(item=getitem, capital=capital, listing=listing, clause=clause, marked=Markup)
    made.filters.update(plural=inflection.plural, article=inflection.article)
    made.filters.update(number=figures.number, percent=figures.share)
    made.filters.update(day=figures.day, month=figures.month, day_before=lambda day: day - timedelta(days=1))
    made.globals.update(GLOBALS)
    return made
