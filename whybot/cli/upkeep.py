"""Commands for looking after a running assistant."""

import json
from enum import StrEnum
from typing import Annotated, Literal

import typer

from whybot.console import console, printable
from whybot.errors import WhybotError


def doctor() -> None:
    """Check the log, every model, the assistant and the server; exit with 1 if something is wrong."""
    from whybot.home import Home
    from whybot.upkeep.doctor import findings

    has_failed = False
    for one in findings(Home.from_environment()):
        print(f"{one.level:<4}  {one.about}: {printable(one.text)}", flush=True)
        has_failed |= one.level == "FAIL"
    raise typer.Exit(has_failed)


def prepare() -> None:
    """Build Rasa's environment and train the assistant now, so that no later start needs the network."""
    from whybot.home import Home
    from whybot.rasa.assistant import trained_assistant

    print(f"Ready, in {trained_assistant(Home.from_environment().examples).folder.parent}")


def unclear(limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 50) -> None:
    """List the questions that were not understood, the most frequent first."""
    from whybot.home import Home

    home = Home.from_environment()
    found = home.log.conversations.not_understood(limit)
    for question, kind, count in found:
        print(f"{count:>5}  {kind:<12}  {printable(question)}")
    advice = f"To teach it one, add it under its kind in {home.examples}; or give a feature more synonyms."
    console.print(advice if found else "Every question so far was understood.")


def reviews() -> None:
    """List the open reviews, with people's words, longest waiting first."""
    from db import OPERATOR
    from whybot.casework.reviews import shown
    from whybot.home import Home

    home = Home.from_environment()
    found = home.log.reviews.queue(OPERATOR, closed=False)
    for review in found:
        print(f"{review.id:>5}  {review.opened_at:%Y-%m-%d %H:%M} UTC  {review.decider} {review.decision_id}")
        for one in shown(home, OPERATOR, review).objections:
            print(f"       {'subject' if one.by_subject else 'staff'}: {printable(one.words)}")
            if one.withdraws:
                print("         withdraw the objection")
            for correction in one.corrections:
                print(f"         correct {printable(correction.text)}")
    console.print("Close one on the staff page, or with `whybot close`." if found else "No review is open.")


class ReviewOutcome(StrEnum):
    stands = "stands"
    changed = "changed"


def close(
    review: Annotated[int, typer.Argument(min=1, max=2**31 - 1, help="Its number, from `whybot reviews`.")],
    outcome: Annotated[ReviewOutcome, typer.Argument(help="What became of the decision.")],
    note: Annotated[str | None, typer.Option(help="What to tell the subject.")] = None,
) -> None:
    """Close a review. The subject is told the outcome and the note when they next open the chat."""
    from db import OPERATOR
    from whybot.casework import reviews
    from whybot.home import Home

    result: Literal["stands", "changed"] = "stands" if outcome is ReviewOutcome.stands else "changed"
    closed = reviews.close(Home.from_environment(), OPERATOR, review, result, note)
    console.print(f"Closed the review of {closed.decider} {closed.decision_id}.")


def slack_manifest(
    url: Annotated[
        str | None, typer.Option(help="whybot's public address, for HTTP events and not Socket Mode.")
    ] = None,
) -> None:
    """Print the manifest from which to create the Slack app."""
    from whybot.slack.manifest import STEPS, manifest

    print(json.dumps(manifest(url), indent=2))
    console.print(STEPS[url is None])


def template(name: Annotated[str | None, typer.Argument(help="Such as why, or parts/words.")] = None) -> None:
    """Copy one of the answers' templates into the home, to edit; with no name, list them."""
    from actions.phrasing.environment import TEMPLATES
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
