"""An ask's mentions, where its kind or an exact name knows better than the parser's guess."""

from itertools import pairwise
from typing import Any

from actions.understanding.parts import Ask, Link, Mention, Name, Parts, Role, Use
from actions.understanding.reading import OF_FEATURES, OF_GROUP, SHORT

PLACES = ("first", "second", "third", "fourth", "fifth")

_AMOUNTS = ("to", "up", "down")
# In characters: room for a word such as "only".
_BESIDE = 8
_SURE_USE, _SURE_CHANGE = 0.62, 0.7
_COUNT_CASES = ("find", "data", "performance", "mistakes")
_NEED_A_NAME = {"factor": "feature", "what_if": "feature", "define": "feature", "context": "context"}
_USES: dict[str, Use] = {"what_if": "if", "find": "where", "contest": "so"}


def corrected(parts: Parts, ask: Ask, kind: str) -> Parts:
    """Mentions keep their places in the list, and any that are added come last."""
    mentions = [
        one.model_copy(update=_by_spelling(parts, one) or _by_kind(parts, ask, kind, place)) if ask.meets(one) else one
        for place, one in enumerate(parts.mentions)
    ]
    for place, one in enumerate(parts.mentions):
        if ask.meets(one) and (name := _name_beside(parts, one)):
            mentions[place] = mentions[place].model_copy(update={"of": len(mentions)})
            mentions.append(_as_mention(name, kind).model_copy(update={"use": mentions[place].use}))
    for place, (one, after) in enumerate(pairwise(parts.mentions)):
        if ask.meets(one) and _names_a_limit(parts, one, after):
            mentions[place] = mentions[place].model_copy(update={"role": "name"})
            mentions[place + 1] = mentions[place + 1].model_copy(update={"of": place})
    wanted = _NEED_A_NAME.get(kind)
    roles = OF_FEATURES if wanted == "feature" else ("context",)
    if not any(ask.meets(one) and one.role in roles for one in mentions):
        passed_over = [one for one in parts.names if one.of == wanted and ask.meets(one)]
        mentions += [_as_mention(one, kind) for one in passed_over if not any(map(one.meets, mentions))]
    return parts.model_copy(update={"mentions": mentions})


def of_ask(parts: Parts, ask: Ask, *, borrows: bool = False) -> list[Mention]:
    """In "show the results and the errors for people over 50", the first ask borrows what the second is about."""

    def says_whose(mention: Mention) -> bool:
        return mention.role == "id" or mention.use in OF_GROUP

    own = [one for one in parts.mentions if ask.start <= one.start < ask.end]
    later = [one for one in parts.mentions if one.start >= ask.end and says_whose(one)]
    return [*own, *later] if borrows and not any(map(says_whose, own)) else own


def _names_a_limit(parts: Parts, one: Mention, after: Mention) -> bool:
    """A feature's whole name, straight before a limit that has no other, is that limit's and no value of its own."""
    is_whole_name = one.role == "is" and any(link.exact and not link.level for link in one.links[:1])
    is_limit = (
        after.role == "to" and after.of is None and any(each.meets(after) and each.test for each in parts.figures)
    )
    is_same = is_whole_name and [link.name for link in after.links[:1]] == [one.links[0].name]
    return is_same and is_limit and parts.text[one.end : after.start].isspace()


def _name_beside(parts: Parts, mention: Mention) -> Name | None:
    """In "borrowed 10k", a whole name that the parser passed over settles which of its guesses is right."""
    guesses = {one.name for one in mention.links[:3]} if mention.of is None and mention.role in _AMOUNTS else set()
    free = [
        one for one in parts.names if one.name in guesses and not (one.level or any(map(one.meets, parts.mentions)))
    ]
    return next((one for one in free if 0 <= max(mention.start - one.end, one.start - mention.end) <= _BESIDE), None)


def _by_spelling(parts: Parts, mention: Mention) -> dict[str, Any]:
    words = parts.words(mention).lower()
    if mention.role == "place" and words in PLACES:
        return {"sense": words}
    is_negative = any(one.meets(mention) and one.amounts and one.amounts[0].number < 0 for one in parts.figures)
    # A minus makes no step by itself: "if it was -500", against "if it changed by -500".
    if mention.role == "down" and is_negative and "%" not in words and not parts.text[: mention.start].endswith("by "):
        return {"role": "to"}
    # "0 arrests" gives a value, and denies none.
    if (
        mention.role == "not"
        and not parts.negations
        and any(one.meets(mention) and one.amounts for one in parts.figures)
    ):
        return {"role": "to"}
    # ">50K" may be the name of an outcome, but beside a feature's name it is a limit.
    is_outcome = any(one.of == "outcome" and parts.words(one).lower() == words for one in parts.names)
    return {"role": "outcome"} if is_outcome and mention.role == "to" and mention.of is None else {}


def _by_kind(parts: Parts, ask: Ask, kind: str, place: int) -> dict[str, Any]:
    mention, intent = parts.mentions[place], ask.readings[0][0]
    if mention.role not in OF_FEATURES:
        return {}
    # A bare name or value is for whatever the conversation makes of it.
    if intent in SHORT and mention.use in ("ask", "if"):
        is_id = intent in ("number", "digit") and kind in ("outcome", "name_decision")
        return {"role": "id"} if is_id else {"use": _USES.get(kind, "ask")}
    is_bare = mention.role == "name" and not any(one.of == place for one in parts.mentions)
    if kind == "data" and is_bare and not any(one.role == "name" and one.use == "ask" for one in parts.mentions):
        return {"use": "ask"} if not any(one.level for one in mention.links[:1]) else {}

    def is_step(one: Mention) -> bool:
        return one.role in ("up", "down") and any(figure.meets(one) and not figure.test for figure in parts.figures)

    is_changed = is_step(mention) or any(one.of == place and is_step(one) for one in parts.mentions)
    if kind in _COUNT_CASES:
        # "How accurate is it if age is over 50" picks a group, and "would it be, if all were married" supposes.
        own = [mention, *(one for one in parts.mentions if one.of == place)]
        is_limit = any(one.test and any(map(one.meets, own)) for one in parts.figures)
        is_supposed = is_changed or ("would" in parts.words(ask).lower().split() and not is_limit)
        return {"use": "where"} if mention.use == "if" and not is_supposed else {}
    if kind != "what_if" and mention.use == "if" and mention.chance < _SURE_CHANGE:
        # A limit on a name that picks out a group is part of that.
        if mention.role == "to" and mention.of is not None and parts.mentions[mention.of].use in OF_GROUP:
            return {"use": parts.mentions[mention.of].use}
        # A word in passing, as in "the car loan", does not turn a plain question into a what-if.
        if kind == "outcome" and mention.role == "is":
            return {"use": "so"}

    # "Without savings" rules nothing out, and "rural" beside "area" picks out nobody, where their part is asked about.
    is_of_asked = mention.of is not None and parts.mentions[mention.of].use == "ask" and mention.role == "is"
    if kind == "factor" and ((mention.role, mention.use) == ("not", "fixed") or is_of_asked):
        return {"use": "ask"}

    # In a what-if, a plain figure whose use is in doubt is one more change.
    is_value = mention.role == "to" and any(
        one.meets(mention) and one.amounts and not one.test for one in parts.figures
    )
    if kind == "what_if" and is_value and mention.use in ("ask", "so", "where") and mention.chance < _SURE_USE:
        return {"use": "if"}
    # "500 less" picks out nobody.
    return {"use": "if"} if is_changed and mention.use in OF_GROUP else {}


def _as_mention(name: Name, kind: str) -> Mention:
    link = Link(name=name.name, level=name.level, chance=1, exact=True)
    role: Role = "context" if name.of == "context" else "is" if name.level else "name"
    return Mention(start=name.start, end=name.end, role=role, use=_USES.get(kind, "ask"), links=[link])
