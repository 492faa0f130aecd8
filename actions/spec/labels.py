"""What a decider's features, values and outcomes are called: by the spec, or else by their own names, tidied."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from actions.spec import FeatureSpec, OutcomeSpec, Spec, figures, grammar
from ciu_core import Feature, Value
from ciu_core.features import LONGEST_EXACT
from ciu_core.values import name_of

LARGEST_COUNT = 100
"""A plural label with whole numbers up to this is taken to count things: "3 late payments", but "sales of 4,000"."""

_YES_NO = {"yes": True, "y": True, "true": True, "1": True, "no": False, "n": False, "false": False, "0": False}
_TRAITS = {
    "age": "age|birth",
    "sex": "sex|gender",
    "race": r"race|ethnic\w*",
    "religion": r"religio\w*",
    "disability": r"disab\w*",
    "nationality": r"national\w*|native|citizen\w*|foreign",
    "family": r"marital|married|relationship|pregnan\w*|children|dependents|dependants",
}
_EMPTY_NAMES = {"target", "y", "label", "class", "outcome", "result", "status", "decision"}

# What can be done to a case, and so can follow "was". Any other outcome is quoted: it "was assessed as" that.
_PARTICIPLES = re.compile(
    r"(not )?(accepted|admitted|allowed|approved|blocked|cleared|declined|deferred|denied|dismissed|escalated|flagged"
    r"|funded|granted|held|hired|invited|offered|referred|refused|rejected|selected|sent|shortlisted|suspended|turned)\b"
)
_VERBS = {"accept": "accepted", "allow": "allowed", "approve": "approved", "block": "blocked", "decline": "declined"}
_VERBS |= {"deny": "denied", "flag": "flagged", "refer": "referred", "refuse": "refused", "reject": "rejected"}


def tidy(name: str) -> str:
    """debt_to_income, DebtToIncome and "Debt To Income" are all "debt to income"; DTI keeps its capitals."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_|(?<=\D)\.(?=\D)", " ", name)
    parts = re.sub(r"(?i)\b(than|to|over|under|above|below|last|past)(?=\d)", r"\1 ", words).split()
    return (
        " ".join(
            part if part.isupper() and (1 < len(part) <= 4 or not part.isalpha()) else part.lower() for part in parts
        )
        or name
    )


def truth_of(level: Value) -> bool | None:
    return _YES_NO.get(name_of(level).lower())


def trait_of(name: str) -> str | None:
    """What a column's name says it holds, of the characteristics that anti-discrimination law commonly protects."""
    return next((trait for trait, words in _TRAITS.items() if re.search(rf"\b({words})\b", tidy(name).lower())), None)


def is_personal(name: str) -> bool:
    return trait_of(name) is not None


def class_label(name: str, classes: list[str], target: str | None) -> str:
    """A class in words: 0 is "not repaid" for the target `repaid`, and "loan status: no" for `loan_status`."""
    words = tidy(target).lower() if target and target.lower() not in _EMPTY_NAMES else ""
    subject, is_number = words.removeprefix("is "), name.lstrip("-").isdigit()
    if name in classes and _are_yes_and_no(classes):
        truth = _YES_NO[name.lower()]
        if subject != words or grammar.is_verdict(subject):
            return subject if truth else f"not {subject}"
        if subject or not is_number:
            return f"{subject}: {_yes_or_no(truth)}".removeprefix(": ")
    return f"{subject or 'class'} {name}" if is_number else tidy(name)


def _are_yes_and_no(levels: Sequence[Value]) -> bool:
    return len(levels) == 2 and set(map(truth_of, levels)) == {True, False}


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def digits(code: float) -> str:
    """A code is no amount, so it has all its digits and no separators."""
    return name_of(code).replace("-", "−")


class Labels:
    def __init__(self, spec: Spec, outcomes: Mapping[str, OutcomeSpec], classes: Sequence[str] = ()) -> None:
        self._classes = list(classes)
        self._spec = spec
        self._outcomes = outcomes
        self._words: Mapping[str, str] = {}
        self._features: Mapping[str, Feature] = {}

    def knowing(self, features: Iterable[Feature]) -> "Labels":
        """With what only the model and the data show: which numbers are categories, or codes that no spec declares."""
        labels = copy(self)
        labels._features = {feature.name: feature for feature in features}
        return labels

    def within(self, context: str | None) -> "Labels":
        """With the words that this context has for features and concepts."""
        labels = copy(self)
        labels._words = self._spec.contexts[context].labels if context else {}
        return labels

    def context(self, name: str) -> str:
        return self._spec.contexts[name].label or tidy(name)

    def state(self, name: str, value: Value) -> str | None:
        """The spec's clause for this value, as in "a lorry was one square to my left"."""
        return self._spec.features[name].says.get(name_of(value)) if name in self._spec.features else None

    def feature(self, name: str) -> str:
        """The label of a feature or a concept."""
        described = self._spec.features.get(name) or self._spec.concepts.get(name)
        return self._words.get(name) or (described.label if described else None) or tidy(name)

    def is_flag(self, name: str) -> bool:
        """Whether its values are yes and no, however the table writes them."""
        given, known = self._spec.features.get(name) or FeatureSpec(), self._features.get(name)
        if given.being or given.having:
            return True
        if given.unit or given.scale != 1 or any(truth_of(text) is None for text in given.values.values()):
            return False
        if known is None:
            return name not in self._spec.concepts and grammar.is_predicate(self.feature(name))
        if known.kind == "integer":
            # Which sex or race a 1 stands for, only the spec can say.
            if trait_of(name) in ("sex", "race", "religion"):
                return False
            return (known.low, known.high) == (0, 1) and not grammar.counts(self.feature(name))
        return _are_yes_and_no(known.levels)

    def truth(self, name: str, value: Value) -> bool | None:
        """A flag's value; none for a gap, a code, or a feature that is no flag."""
        if value is None or not self.is_flag(name):
            return None
        given = self._spec.features.get(name) or FeatureSpec()
        said = truth_of(given.values.get(name_of(value)))
        return truth_of(value) if said is None else said

    def phrase(self, name: str) -> grammar.Phrase:
        """How the label of a feature or a concept fits into a sentence. `parts/names.j2` has the wording."""
        given, known = self._spec.features.get(name) or FeatureSpec(), self._features.get(name)
        label = self.feature(name)
        if given.being or given.having:
            return grammar.Phrase("being" if given.being else "having", given.being or given.having or label)
        if self.is_flag(name):
            # What an agent senses is of the world, and not of the one who asks.
            return grammar.Phrase("other", label) if self._spec.agent else grammar.of_flag(label)
        is_small = known is not None and known.kind == "integer" and 0 <= known.low <= known.high <= LARGEST_COUNT
        return grammar.of_label(label, has_unit=bool(given.unit) or given.scale != 1, is_small=is_small)

    def is_amount(self, name: str, value: Value) -> bool:
        """Whether a value reads as a figure, and not as a name, a code, a yes or a no."""
        given, known = self._spec.features.get(name) or FeatureSpec(), self._features.get(name)
        if not isinstance(value, int | float) or isinstance(value, bool) or self.truth(name, value) is not None:
            return False
        is_named = name_of(value) in given.values or value in (given.special or ())
        return not is_named and not (known and (known.kind == "category" or known.is_special(value)))

    def value(self, name: str, value: Value, apart_from: Value = None, *, exact: bool = False) -> str:
        """A value with its unit: with all its digits, or else enough to tell it from `apart_from`."""
        feature = self._spec.features.get(name) or FeatureSpec()
        if value is None:
            return "not provided"
        if feature.special and not isinstance(value, str) and value in feature.special:
            return feature.special[value]
        if name_of(value) in feature.values:
            return feature.values[name_of(value)]
        if (truth := value if isinstance(value, bool) else self.truth(name, value)) is not None:
            return _yes_or_no(truth)
        if isinstance(value, str):
            return value.replace("_", " ")
        known = self._features.get(name)
        if known and known.is_special(value):
            return f"special code {digits(value)}"
        if (known and known.kind == "category") or (isinstance(value, int) and abs(value) >= LONGEST_EXACT):
            return figures.with_unit(digits(value), feature.unit)
        if (
            re.search(r"\b(year|yr|zip|postcode|code)\b", tidy(name).lower())
            and not feature.unit
            and feature.scale == 1
            and value == int(value)
        ):
            return str(int(value))

        def shown(number: float, extra_digits: int) -> str:
            return figures.amount(number * feature.scale, feature.unit, extra_digits)

        extra = figures.ALL_DIGITS if exact else 0
        if isinstance(apart_from, int | float) and apart_from != value and not exact:
            extra = next((n for n in range(12) if shown(value, n) != shown(apart_from, n)), 0)
        return shown(value, extra)

    def outcome(self, name: str) -> str:
        described = self._outcomes.get(name)
        return (described.label if described else None) or class_label(name, self._classes, self._spec.target)

    @property
    def outcomes(self) -> dict[str, str]:
        return {name: self.outcome(name) for name in self._outcomes}

    def estimate(self, value: float, *, exact: bool = False) -> str:
        return figures.amount(value, self._spec.estimate.unit, figures.ALL_DIGITS if exact else 0)

    def class_name(self, outcome: str) -> str:
        """What the model predicts ("repaid"), as against what is then done ("approved"), if the class's name says."""
        name = class_label(outcome, self._classes, self._spec.target)
        says_nothing = name == f"class {outcome}" or name.lower().rpartition(": ")[2] in ("yes", "no")
        return self.outcome(outcome) if self._spec.agent or says_nothing or name.lower() in _YES_NO else name

    def outcome_names(self, name: str) -> list[str]:
        names = [self.outcome(name), self.participle(name) or "", self.class_name(name)]
        # "Not repaid" is found as a negation of "repaid", and a bare "yes" or "no" is no outcome's name.
        return [one for one in names if one and not one.startswith("not ") and one.lower() not in _YES_NO]

    def participle(self, outcome: str) -> str | None:
        """The words that finish "the application was ...", if the outcome has any."""
        described, label = self._outcomes.get(outcome), self.outcome(outcome)
        given = described.participle if described else None
        return given or (label.lower() if _PARTICIPLES.match(label.lower()) else _VERBS.get(label.lower()))

    @property
    def target(self) -> str | None:
        """What the model predicts, if its name says anything."""
        target = self._spec.target
        return self._spec.estimate.label or (tidy(target) if target and target.lower() not in _EMPTY_NAMES else None)
