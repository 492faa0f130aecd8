"""What the names in a question mean for the case."""

from dataclasses import dataclass
from typing import Any

from actions.explaining.case import Case, Setting
from actions.understanding.question import Entity, Question


@dataclass(frozen=True)
class Outcomes:
    """The outcomes that a question speaks of as so ("why was I declined") and as not so ("why not approved")."""

    affirmed: list[str]
    denied: list[str]


def outcomes(case: Setting, question: Question) -> Outcomes:
    decider = case.decider
    found = Outcomes([], [])
    for mention in question.named("outcome"):
        meant = [mention.value] if mention.value in decider.outcomes else []
        if decider.favourable and mention.value == "@favourable":
            meant = [decider.favourable]
        elif decider.favourable and mention.value == "@unfavourable":
            meant = [name for name in decider.outcomes if name != decider.favourable]
            meant = (
                [case.outcome]
                if isinstance(case, Case) and case.outcome in meant and question.intent != "find"
                else meant
            )
        (found.denied if mention.negated else found.affirmed).extend(meant)
    return found


def with_premise(case: Case, question: Question, *, only_denial: bool = False) -> dict[str, Any]:
    """The case's header, with the question's premise in it if that is false."""
    named = outcomes(case, question)
    premise = None
    if case.outcome not in named.affirmed:
        if named.affirmed and (case.outcome in named.denied or not only_denial):
            premise = named.affirmed[0]
        elif case.outcome in named.denied:
            premise = ""
    return {**case.header, "false_premise": premise}


def features(case: Setting, question: Question, *, sure: bool) -> list[str]:
    """The features and concepts named. An everyday word that is also a feature's name yields to any clearer name."""
    spec, space = case.decider.spec, case.decider.explainer.space
    named = [
        mention
        for mention in question.named("feature")
        if mention.sure == sure
        and (mention.value in space or mention.value in spec.features or mention.value in spec.concepts)
    ]
    return list(
        dict.fromkeys(
            mention.value for mention in [one for one in named if one.hidden or (sure and one.level)] or named
        )
    )


def quantities(case: Setting, question: Question) -> list[Entity]:
    """Doubtful names that can mean just one number. Beside an amount, "my loan" is its amount and not its purpose."""
    space = case.decider.explainer.space
    numbers = [
        one for one in question.named("feature") if not one.sure and one.value in space and not space[one.value].levels
    ]
    return [one for one in numbers if sum(other.start == one.start for other in numbers) == 1]


def in_view(case: Setting, question: Question) -> list[str]:
    """The features named; or, for "did it matter?", the one that the last answer was about."""
    named = features(case, question, sure=True)
    refers_back = "it" in question.cues and len(question.memory.features) == 1
    return question.memory.features if refers_back and not named else named


def for_values(case: Setting, question: Question, *, unused: bool = False) -> list[Entity]:
    """The mentions of features to which an amount or a level could belong."""
    space = case.decider.known if unused else case.decider.explainer.space
    clear = [one for one in question.named("feature") if one.value in space and (one.sure or one.level)]
    return [*clear, *quantities(case, question)]
