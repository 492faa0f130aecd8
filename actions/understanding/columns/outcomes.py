"""Which outcomes some words speak of."""

from dataclasses import dataclass

from actions.understanding.columns.links import PLAIN, TAKEN
from actions.understanding.parts import Mention, Use
from actions.understanding.reading import Reading


@dataclass(frozen=True)
class Outcomes:
    """The outcomes that are spoken of as so ("why was I declined") and as not so ("why not approved")."""

    affirmed: list[str]
    denied: list[str]


def outcomes(reading: Reading, *uses: Use) -> Outcomes:
    found = Outcomes([], [])
    for mention in reading.having(("outcome", "no_outcome"), uses or None):
        spelt = [one for one in reading.parts.names if one.of == "outcome" and one.meets(mention)]
        whole = max(
            (one for one in spelt if one.name in reading.decider.outcomes),
            key=lambda one: one.end - one.start,
            default=None,
        )
        meant = [whole.name] if whole else _outcomes_meant(reading, mention)
        # The "not" of an outcome that is called "not eligible" denies nothing.
        before = [one for one in reading.loose_negations if one.start < mention.end]
        follows_not = any(reading.parts.text[one.end : mention.start].isspace() for one in before)
        is_denied = (mention.role == "no_outcome" or follows_not) and not (whole and reading.is_negated(whole))
        inner = [one for one in before if whole and mention.start <= one.start and one.end <= whole.start]
        if inner and mention.role == "outcome":
            # The parser took "not eligible" for the name of the other outcome, and only "eligible" is spelt.
            others = [name for name in reading.decider.outcomes if name not in meant]
            meant, is_denied = (others, False) if len(others) == 1 else (meant, True)
            reading.place(*inner)
        (found.denied if is_denied else found.affirmed).extend(meant)
        if meant:
            reading.place(mention, *(before[-1:] if mention.role == "no_outcome" or follows_not else ()))
    return found


def _outcomes_meant(reading: Reading, mention: Mention) -> list[str]:
    decider, case = reading.decider, reading.case
    # An outcome that is called "not eligible" is hardly meant by words with no "not" in them, such as "eligble".
    called = {decider.labels.outcome(one.name): one for one in mention.links if one.name in decider.outcomes}
    plain = [one.name for label, one in called.items() if f"not {label}" in called and one.chance > 1 - PLAIN]
    if plain and not reading.is_negated(mention):
        return plain
    if decider.favourable and mention.sense == "good":
        return [decider.favourable]
    # Which outcome is the bad one, only the spec can say.
    least = PLAIN if mention.sense in ("good", "bad") and not decider.favourable else TAKEN
    linked = [one.name for one in mention.links if one.chance >= least and one.name in decider.outcomes]
    if decider.favourable and mention.sense == "bad" and (not linked or decider.favourable in linked):
        others = [name for name in decider.outcomes if name != decider.favourable]
        return [case.outcome] if case and case.outcome in others and mention.use != "where" else others
    return linked
