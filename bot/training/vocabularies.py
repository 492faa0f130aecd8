"""An invented decider's words as whybot would send them, which is often no more than the names of its columns."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from bot.english.words import words
from bot.parser.labels import OUTCOMES
from bot.parser.vocabulary import Entry
from bot.training.deciders import Decider, Feature, tidy
from bot.training.filling import Mark, Piece
from bot.training.things import OTHER_PEOPLE, column_for, gist

LACKING = 0.12
"""How often the decider lacks a feature that the message speaks of."""
_LOOKALIKES = ("{} date", "previous {}", "{} source", "{} term", "{} ratio", "{} change", "{} band", "other {}")
_PARTNERS = gist("partner spouse wife husband coapplicant coborrower")
_CONTEXTS = ("financial", "ethical", "legal", "clinical", "safety", "business", "technical", "social")


class Shown:
    def __init__(self, decider: Decider, features: Sequence[Feature], pieces: Sequence[Piece], random: Random) -> None:
        self._random, self._care = random, random.choice((0, 0, 0, 0.5, 0.9))
        self._entries: dict[tuple[object, str | None], list[Entry]] = defaultdict(list)
        self._features: dict[str, list[str]] = {}
        self._levels: dict[str, list[str]] = {}
        self._outcomes: dict[str, list[str]] = {}
        self._contexts: dict[str, list[str]] = {}
        self._nouns = [decider.nouns["case"][0], decider.nouns["person"][0]] if random.random() < 0.6 else []
        marked = [(one.text, one.mark) for one in pieces if one.mark]
        spoken_of = [mark.thing for _, mark in marked if isinstance(mark.thing, Feature)]
        lacking = random.choice(spoken_of) if spoken_of and random.random() < LACKING else None
        for feature in features:
            if feature is not lacking:
                self._add_feature(feature)
        for feature in dict.fromkeys(spoken_of):
            if feature.type == "number" and gist(feature.said[0]) & _PARTNERS and random.random() < 0.6:
                self._add_pair(feature, features, decider.nouns["person"][0])
        if spoken_of and random.random() < 0.2:
            self._add_lookalike(random.choice(spoken_of), decider.nouns["person"][0])
        for outcome, said in decider.outcomes.items():
            label = said[0] if random.random() < 0.7 else random.choice(said)
            self._outcomes[outcome] = [label, *self._synonyms(said)]
        if {"@good", "@bad"} <= set(self._outcomes) and random.random() < 0.1:
            good = self._outcomes["@good"][0]
            self._outcomes["@bad"] = self._outcomes["@bad"] if good.startswith("no") else [f"not {good}"]
        self._said = decider.outcomes
        for text, mark in marked:
            if mark.role in OUTCOMES:
                self._add_outcome(text, mark)
            elif mark.role == "context":
                self._add_context(text, mark)

    @property
    def words(self) -> dict[str, object]:
        named = {"features": self._features, "levels": self._levels, "outcomes": self._outcomes}
        return {**named, "contexts": self._contexts, "nouns": self._nouns}

    def entries(self, mark: Mark) -> list[Entry] | None:
        """Those that are right for it: none, if the decider has no such thing. None, if the text does not say."""
        if mark.role in (*OUTCOMES, "context"):
            return self._entries.get((mark, None))
        if not isinstance(mark.thing, Feature):
            return [] if mark.thing else None
        if mark.role not in ("name", "is", "not"):
            return [one for one in self._entries[mark.thing, None] if one.sort == "feature"]
        if mark.role != "name" and not mark.level and mark.thing.levels:
            return [one for level in (None, *mark.thing.levels) for one in self._entries[mark.thing, level]]
        level = mark.level or ("yes" if mark.role != "name" else None)
        return self._entries.get((mark.thing, level)) or self._entries[mark.thing, None]

    def _add_feature(self, feature: Feature) -> None:
        random, column, plain = self._random, feature.column, feature.said[0]
        if random.random() < 0.45:
            column = column_for(random.choice((plain, *feature.said)), feature.type, random)
        is_worded = random.random() < 0.35 or bool({"True", "False"} & set(feature.levels))
        levels = {level: said[0] if is_worded else level for level, said in feature.levels.items()}
        if levels and random.random() < 0.2:
            for level, shown in levels.items():
                name = (
                    random.choice((column.lower(), column)) + random.choice(("", "_")) + shown.title().replace(" ", "")
                )
                self._add_column(name, [], ["0", "1"], (feature, None), (feature, level))
            return
        if feature.type in ("is", "has") and random.random() < 0.08:
            levels = {"yes": plain.title(), "no": f"Not {plain.title()}"}
        elif feature.type == "has" and random.random() < 0.08 and not column.lower().startswith(("no", "has")):
            column = f"No{plain.title().replace(' ', '')}"
        yes_no = random.choice(([], ["0", "1"], ["0", "1"], ["No", "Yes"])) if feature.type != "number" else []
        names = [plain] * (random.random() < self._care) + self._synonyms(feature.said)
        self._add_column(column, names, list(levels.values()) or yes_no, (feature, None))
        for level, shown in levels.items():
            self._entries[feature, level].append(Entry("level", column, shown))

    def _add_pair(self, feature: Feature, features: Sequence[Feature], person: str) -> None:
        """A partner's column and the person's own, told apart by no more than "co"."""
        plain = " ".join(one.text for one in words(feature.said[0]) if one.stem not in _PARTNERS and not one.is_light)
        own = next((one for one in features if gist(plain) in map(gist, one.said) and one is not feature), None)
        for entry in self._entries[feature, None]:
            self._features[entry.name] = [f"co{self._random.choice(('', ' '))}{person} {plain}"]
        for entry in self._entries[own, None] if own else [Entry("feature", plain)]:
            self._features[entry.name] = [f"{person} {plain}"]

    def _add_lookalike(self, feature: Feature, person: str) -> None:
        """A column that shares this one's words, and is not what they mean unless more is said."""
        random, plain, entries = self._random, feature.said[0], self._entries[feature, None]
        if not entries or gist(plain) & OTHER_PEOPLE:
            return
        if feature.type == "number" and random.random() < 0.4:
            self._features[entries[0].name] = [f"{person} {plain}"]
            name = f"{random.choice((f'co{person}', f'co{person}', f'co {person}', 'partner', 'spouse'))} {plain}"
        elif feature.type == "number":
            name = random.choice(_LOOKALIKES).format(plain)
        else:
            name = random.choice(_LOOKALIKES[:3] if feature.type != "has" else ("number of {}", "{} value")).format(
                plain
            )
        if name not in self._features:
            self._add_column(name, [], [])
            if random.random() < 0.2:
                self._features = {name: self._features.pop(name), **self._features}

    def _add_column(self, name: str, names: list[str], levels: list[str], *keys: tuple[Feature, str | None]) -> None:
        self._features[name] = [name, tidy(name), *names]
        if levels:
            self._levels[name] = levels
        for key in keys:
            self._entries[key].append(Entry("feature", name))

    def _synonyms(self, said: Sequence[str]) -> list[str]:
        return [one for one in said[1:] if self._random.random() < self._care / 3]

    def _add_outcome(self, text: str, mark: Mark) -> None:
        outcome = str(mark.thing or text)
        if outcome in self._said and text in self._said[outcome]:
            self._entries[mark, None] = [Entry("outcome", outcome)]
        elif outcome.startswith("@"):
            if outcome in self._outcomes and self._random.random() < 0.3:
                self._outcomes[outcome] = [text]
                self._entries[mark, None] = [Entry("outcome", outcome)]
        elif not any(gist(text) & gist(one) for said in self._said.values() for one in said):
            is_there = outcome in self._outcomes or self._random.random() > LACKING
            if is_there:
                self._outcomes[outcome] = [text]
                self._entries[mark, None] = [Entry("outcome", outcome)]

    def _add_context(self, text: str, mark: Mark) -> None:
        name = next((one for one in _CONTEXTS if one[:4] in text.lower()), None)
        others = [one for one in self._random.sample(_CONTEXTS, 3) if one != name]
        is_there = self._random.random() > LACKING
        self._contexts |= {one: [one] for one in (*others, *[name or text] * is_there)}
        if name or is_there:
            self._entries[mark, None] = [Entry("context", name or text)] * is_there
