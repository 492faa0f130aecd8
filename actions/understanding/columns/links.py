"""Which feature some words are about: by the parser's links, the name beside them, and what could fit."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from actions.understanding.columns.units import is_time
from actions.understanding.columns.values import ODD
from actions.understanding.doubts import MOST_CHOICES, WhichFeature, WhichFeatureOfMany
from actions.understanding.parts import Mention, Use
from actions.understanding.reading import OF_FEATURES, SHORT, Reading

# From the first chance a feature is simply meant; from the second it is taken, and the answer says so; from the third
# it is offered.
PLAIN, TAKEN, OFFERED = 0.85, 0.55, 0.12
# The parser links a value with its name in view. A name that is not exact counts for this share beside a
# figure, and for the rest beside a word such as "without".
NAME_SHARE = 0.35
# Below this for every feature, a name is of something else.
FAINT = 0.3
UNNAMED_TIME, ALONE = 5, 0.4
# A flag from this chance is enough, where the conversation points the same way.
HINTED = 0.25
TRAITS = ("age", "sex", "race", "religion", "disability", "nationality")
_OF_ONE_FEATURE = ("factor", "what_if", "how_to_keep", "define")

Fit = Callable[[Mention, str], float]
"""How well a value would suit a feature: 0 if not at all, and 1 if as well as any."""


def chances(reading: Reading, mention: Mention) -> dict[str, float]:
    """By feature. What they leave of 1 is the chance of something that the decider does not have."""
    known, name = reading.decider.known, reading.name_of(mention)
    links = [one for one in mention.links if one.name in known or one.name in reading.decider.spec.concepts]
    own: dict[str, float] = defaultdict(float)
    # An exact name or value beats any guess.
    exact = [one for one in links if one.exact] if _is_exact(mention) else []
    for link in exact or links:
        own[link.name] += link.chance
    if exact:
        own = {feature: chance / (sum(own.values()) or 1) for feature, chance in own.items()}
    if name is None:
        return dict(own)
    named = chances(reading, name)
    share = 1.0 if _is_exact(name) else NAME_SHARE if reading.figure(mention) else 1 - NAME_SHARE
    return {one: share * named.get(one, 0) + (1 - share) * own.get(one, 0) for one in {**named, **own}}


def _is_exact(mention: Mention) -> bool:
    """A shared stem, as of "salary" and "salaried", is not enough where the parser all but rules it out."""
    return sum(one.chance for one in mention.links if one.exact) >= 2 * OFFERED


def owners(reading: Reading, mentions: Sequence[Mention], fit: Fit, *, distinct: bool) -> list[dict[str, float]]:
    """For each value, the chances of the features that it could belong to, best first."""
    found = [_fitted(reading, one, fit) for one in mentions]
    names = list(dict.fromkeys(name for one in found for name in one))
    if distinct and len(found) > 1:
        table = np.array([[*(one.get(name, 0) for name in names), *[OFFERED] * len(found)] for one in found])
        places = linear_sum_assignment(np.log(table + 1e-9), maximize=True)[1]
        taken = [names[place] if place < len(names) else None for place in places]
        # One that has no other place keeps its own: "I earn more, say 50k" is one change, said twice.
        found = [_without(one, set(taken) - {own}) if own else one for one, own in zip(found, taken, strict=True)]
    return [dict(sorted(one.items(), key=lambda pair: -pair[1])) for one in found]


def _fitted(reading: Reading, mention: Mention, fit: Fit) -> dict[str, float]:
    linked = chances(reading, mention)
    # A concept has no value, so its chance goes to the features.
    found = {name: chance for name, chance in linked.items() if name in reading.decider.known}
    weights = {name: chance * fit(mention, name) for name, chance in found.items()}
    # The last answer's feature gives way to a likely one that the value suits far better.
    least = ODD if max(weights.values(), default=0) >= OFFERED else 0
    for name in in_view(reading, mention):
        if name in reading.decider.known and fit(mention, name) > least:
            return {name: 1.0}
    if max(found.values(), default=0) >= 1 - 1e-6:
        return {name: chance for name, chance in found.items() if weights[name]}
    # A poor fit counts against a feature, and for the others; it is no sign that the decider has the thing at all.
    unknown = max(min(1 - sum(linked.values()), mention.unknown), 0)
    # A stretch of time with no name beside it is often a wait or a term, which few deciders are given.
    if is_unnamed_time(reading, mention):
        doubt = 1 - max(found.values(), default=0) if mention.role == "to" else 0
        unknown = max(UNNAMED_TIME * (unknown + 0.02), 2 * doubt)
    total = sum(weights.values()) + unknown
    return {name: weight / total for name, weight in weights.items() if weight}


def is_unnamed_time(reading: Reading, mention: Mention) -> bool:
    figure = reading.figure(mention)
    name = reading.name_of(mention)
    is_new = mention.use == "if" and (name is None or _is_faint(name)) and not reading.flag("it")
    return bool(is_new and figure and figure.amounts and is_time(figure.amounts[-1].unit))


def _is_faint(name: Mention) -> bool:
    return name.role == "name" and all(one.chance < FAINT for one in name.links)


def _without(found: dict[str, float], others: Collection[str | None]) -> dict[str, float]:
    rest = 1 - sum(chance for name, chance in found.items() if name in others)
    return {name: chance / max(rest, 0.5) for name, chance in found.items() if name not in others}


def in_view(reading: Reading, mention: Mention | None = None) -> list[str]:
    """The feature of the last answer, if this ask, or this value in it, goes on about that."""
    is_meant = reading.flag("it", least=0.5 if mention is None else HINTED)
    goes_on = (
        is_meant
        or (reading.flag("also") and reading.memory.topic != "what_if")
        or reading.intent in ("name_value", "number", "digit")
        or reading.ask.start > 0
    )
    if len(reading.memory.features) != 1 or (mention is None and not goes_on):
        return []
    if mention is None:
        return reading.memory.features
    others = [one for one in reading.having(OF_FEATURES) if one is not mention and one.use != "so"]
    if mention.role == "name" or mention.of is not None or others:
        return []
    # "And 15?" has no words of its own, but "and I own a flat" has. What the words leave open, the last answer settles.
    own = chances(reading, mention)
    is_open = own.get(reading.memory.features[0], 0) >= OFFERED and reading.memory.topic in _OF_ONE_FEATURE
    has_words = not _is_bare(reading, mention) and max(own.values(), default=0) >= (PLAIN if goes_on else TAKEN)
    # In "what if it was for a car", "it" is not the feature.
    if mention.role == "is" and any(one.level and one.chance >= TAKEN for one in mention.links):
        return []
    return reading.memory.features if is_meant or ((goes_on or is_open) and not has_words) else []


def _is_bare(reading: Reading, mention: Mention) -> bool:
    """A figure with no unit, and one word at most beside it: any link of its own is a guess from its size."""
    figure = reading.figure(mention)
    if reading.intent not in SHORT or figure is None or any(one.unit for one in figure.amounts):
        return False
    return len(reading.parts.words(reading.ask).replace(reading.parts.words(figure), "").strip("?.! ").split()) <= 1


def settle(reading: Reading, mention: Mention, found: dict[str, float], *, to_change: bool = False) -> str | None:
    """The feature. If it would be a guess, that is asked; if there is none, the words are left out."""
    best = max(found, key=found.__getitem__, default=None)
    # A figure that suits one feature alone needs less from the words.
    figure = reading.figure(mention)
    is_alone = to_change and figure and not any(is_time(one.unit) for one in figure.amounts)
    is_alone = is_alone and best is not None and found[best] >= max(ALONE, 3 * (sum(found.values()) - found[best]))
    if best is not None and (found[best] >= TAKEN or is_alone):
        reading.place_name(mention)
        reading.assumed += [best] * (found[best] < PLAIN and best not in reading.assumed)
        return best
    # Words that are a little like many levels, as "had a dog" is, mean none of them.
    is_vague = mention.role == "is" and mention.of is None and all(one.chance < 2 * OFFERED for one in mention.links)
    is_vague |= _is_faint(mention) and sum(found.values()) < 0.5
    if (
        not is_vague
        and sum(found.values()) >= 2 * OFFERED
        and (offered := [one for one in found if found[one] >= OFFERED])
    ):
        offered.sort(key=lambda name: -found[name])
        reading.ask_back(which_feature(reading, offered[:MOST_CHOICES], to_change=to_change), mention)
    else:
        reading.leave_out(mention)
    return None


def which_feature(reading: Reading, candidates: list[str], *, to_change: bool) -> WhichFeatureOfMany:
    unmatched = [] if candidates else reading.left_out_words
    names = reading.decider.explainer.space.names
    asking = WhichFeature if reading.case else WhichFeatureOfMany
    return asking(**reading.header, candidates=candidates, features=names, to_change=to_change, unmatched=unmatched)


def features(reading: Reading, *uses: Use, roles: Collection[str] = OF_FEATURES) -> list[str]:
    """The features and concepts that are spoken of, by name or by a value."""
    mentions = [one for one in reading.having(roles, uses) if not reading.is_placed(one) and is_column(one)]
    mentions = [one for one in mentions if not any(map(one.meets, reading.left_out))]
    named = [(one, chances(reading, one)) for one in mentions if reading.name_of(one) not in mentions]
    # Beside a plain name, a very doubtful one is more likely no detail at all: "did my income matter for the loan?"
    likely = [(one, found) for one, found in named if max(found.values(), default=0) >= TAKEN]
    found = [settle(reading, *pair) for pair in likely or named]
    for one in mentions:
        if (name := reading.name_of(one)) and reading.is_placed(name):
            reading.place_name(one)
    for one, guesses in named if likely else ():
        if sum(guesses.values()) < OFFERED:
            reading.leave_out(one)
    return list(dict.fromkeys(filter(None, found)))


def is_column(mention: Mention) -> bool:
    """And not a word of the assistant's own, such as "cutoff", unless the decider has a column of that very name."""
    return mention.sense in (None, *TRAITS) or any(one.exact for one in mention.links)
