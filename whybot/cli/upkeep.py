"""Commands for looking after a running assistant."""

from typing import Annotated

import typer

from whybot.console import console
from whybot.errors import WhybotError


def _shown(text: str) -> str:
    """People's words on one line, with nothing that a terminal would obey."""
    return "".join(letter for letter in " ".join(text.split()) if letter.isprintable())


def unclear(limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 50) -> None:
    """List the questions that were not understood, the most frequent first."""
    from whybot.home import Home

    home = Home.from_environment()
    found = home.log.conversations.not_understood(limit)
    for question, kind, count in found:
        print(f"{count:>5}  {kind:<12}  {_shown(question)}")
    advice = f"To teach it one, add it under its kind in {home.examples}; or give a feature more synonyms."
    console.print(advice if found else "Every question so far was understood.")


def reviews() -> None:
    """List the decisions that people have contested, with their words, oldest first."""
    from db import OPERATOR
    from whybot.home import Home

    found = Home.from_environment().log.reviews.objections(OPERATOR)
    for one in found:
        asker = "subject" if one.by_subject else "staff"
        print(f"{one.made_at:%Y-%m-%d %H:%M} UTC  {one.decider} {one.decision_id}  {asker}: {_shown(one.words)}")
    if not found:
        console.print("No decision has been contested.")


def template(name: Annotated[str | None, typer.Argument(help="Such as why, or parts/words.")] = None) -> None:
    """Copy one of the answers' templates into the home, to edit; with no name, list them."""
    from actions.phrasing import TEMPLATES
    from actions.spec.checks import expected_one_of
    from whybot.home import Home

    names = sorted(path.relative_to(TEMPLATES).with_suffix("").as_posix() for path in TEMPLATES.rglob("*.j2"))
    if name is None:
        print("\n".join(names))
        return
    if name not in names:
        raise WhybotError(expected_one_of(name, "a template", names))
    copy = Home.from_environment().path("templates") / f"{name}.j2"
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes((TEMPLATES / f"{name}.j2").read_bytes())
    print(copy)
