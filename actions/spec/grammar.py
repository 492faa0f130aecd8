"""What part of speech a label is, as far as its words show. Where they leave a doubt it is `other`, and gets quoted."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from actions.spec.inflection import KEPT_NOUNS, article

Form = Literal["being", "having", "count", "amount", "amounts", "noun", "other"]


def _ending(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|[ -])(?:{'|'.join(words.split())})$")


# What a person can be, can be one of, can have one of, and can have some of.
_STATES = _ending(
    "married single divorced widowed separated employed unemployed retired disabled pregnant insured bankrupt male "
    "female educated salaried vaccinated diabetic obese homeless"
)
_ROLES = _ending(
    "smoker drinker student graduate veteran citizen resident homeowner owner renter tenant worker employee member "
    "customer client buyer parent pensioner carer immigrant minor adult driver subscriber"
)
_THINGS = _ending(
    "guarantor co-?applicant co-?signer co-?borrower partner spouse phone telephone mobile email car vehicle house "
    "home mortgage loan card account job degree licen[cs]e pension pet garage garden pool basement fireplace "
    "disability record conviction default bankruptcy overdraft deposit contract reference"
)
_STUFF = _ending(
    "insurance debt credit collateral property income experience employment cover support disease diabetes "
    "asthma cancer hypertension children parking savings arrears air heating"
)
_MEASURES = _ending(
    "income salary pay wage amount ratio rate score value price cost fare fee rent debt loan balance limit deposit age "
    "term length duration tenure area size weight height distance level count total gain loss mark grade index pressure"
)
_NOUNS = {"married": "marital status", "self-employed": "self-employment status", "employed": "employment status"}
_SPANS_OF_TIME = ("years", "months", "weeks", "days", "hours", "minutes")
_LINK = re.compile(r" (?:at|in|of|per|to|on|with|for|since|from|by|until|last|past) ")
_NO_NOUN = re.compile(
    r"^(?:is|are|was|were|has|have|had|does|did|can|will|owns|uses|lives|works|ever|no|not|if|whether|how|what|in|on|at)\b"
    r"|\b(?:since|at|in|of|to|on|for|by|with|from)$|^(?:\w+ly )?[\w-]{2,}[^e]ed$|\?$"
)
_OWNER = re.compile(r"^(?:applicant|customer|client|borrower|patient|person)(?:'s)? (?=\w)")
_NUMBER_OF = re.compile(r"^(?:(?:number|num|no\.?|count) of|num|n) (?=\w)")
_VERDICTS = _ending(
    r"\w{2,}ed paid repaid sold won lost good bad eligible creditworthy fraudulent fraud spam default churn late "
    "positive malignant sick safe risky valid active successful"
)


@dataclass(frozen=True)
class Phrase:
    form: Form
    """`being` and `having` are said of a person. A `count` follows its number, and an `amount` takes an article."""
    words: str
    """What follows "being" or "having", or the number; otherwise the label, less an owner that it names."""
    noun: str | None = None
    """What can follow "your", if anything can."""

    @property
    def bare(self) -> str:
        """Without its article, as after "no"."""
        return re.sub(r"^an? ", "", self.words)

    @property
    def is_plural(self) -> bool:
        return self.noun is not None and _is_plural(_head(self.noun))

    def counted(self, count: float) -> str:
        """A `count`'s words, as they follow this number."""
        head = _head(self.words)
        return (
            re.sub(r"(?<=ss|ch|sh)es$|s$", "", re.sub(r"ies$", "y", head)) + self.words[len(head) :]
            if count == 1
            else self.words
        )


def is_verdict(target: str) -> bool:
    """Whether a target's name can follow "not", as "repaid" can and "loan status" cannot."""
    return bool(_VERDICTS.search(target))


def counts(label: str) -> bool:
    return bool(_NUMBER_OF.match(label)) or label.endswith(" count")


def is_predicate(label: str) -> bool:
    """Whether the label alone shows that its values are yes and no."""
    return bool(re.match(r"(?:is|has) ", label) or _STATES.search(label))


@lru_cache(KEPT_NOUNS)
def of_flag(label: str) -> Phrase:
    """For a feature whose values are yes and no."""
    verb, words = re.findall(r"^(?:(is|has|owns) )?(?:an? )?(.*?)(?: flag|\?)?$", _OWNER.sub("", label), re.DOTALL)[0]
    words = words.replace("self employed", "self-employed")
    if (
        len(words.split()) <= 3
        and not _LINK.search(words)
        and not re.match(r"(?:no|not|non|ever|was|had|own)\b", words)
    ):
        if verb in ("", "is") and _STATES.search(words):
            return Phrase("being", words, _NOUNS.get(words))
        if verb in ("", "is") and _ROLES.search(words):
            return Phrase("being", f"{article(words)} {words}")
        if verb != "is" and words.endswith("history"):
            return Phrase("having", f"{article(words)} {words}", words)
        if verb != "is" and _THINGS.search(words):
            return Phrase("having", f"{article(words)} {words}")
        if verb != "is" and (_STUFF.search(words) or _is_plural(words)) and (verb or not _NO_NOUN.search(words)):
            return Phrase("having", words)
    return Phrase("other", label)


@lru_cache(KEPT_NOUNS)
def of_label(label: str, *, has_unit: bool = False, is_small: bool = False) -> Phrase:
    """For any other feature, or a concept. `is_small` says that its values are whole numbers that could be counts."""
    words = _OWNER.sub("", label)
    if words in _NOUNS:
        return Phrase("noun", _NOUNS[words], _NOUNS[words])
    if (counted := _NUMBER_OF.sub("", words)) != words and _is_plural(_head(counted)) and not has_unit:
        return Phrase("count", counted, f"number of {counted}")
    if _NO_NOUN.search(words):
        return Phrase("other", label)
    head = _head(words)
    if _is_plural(head) and not has_unit and (head in _SPANS_OF_TIME or (is_small and not head.endswith("ings"))):
        return Phrase("count", words, words)
    if _is_plural(head):
        return Phrase("amounts", words, words)
    return Phrase("amount" if has_unit or _MEASURES.search(head) or _MEASURES.search(words) else "noun", words, words)


def _head(words: str) -> str:
    """The words up to the noun that the rest describe: "other loans" in "other loans at bank"."""
    return _LINK.split(words)[0]


def _is_plural(words: str) -> bool:
    return bool(re.search(r"[a-z]{3}s$", words)) and not words.endswith(("ss", "us", "is", "ics", "maths", "betes"))
