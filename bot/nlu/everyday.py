"""How people speak of things that many deciders have, whatever the column is called."""

from typing import NamedTuple


class Everyday(NamedTuple):
    called: str
    """A pattern that one of a feature's own names must match."""
    names: list[str]
    """Words that name it wherever they stand."""
    hints: list[str]
    """Words that point to it only beside an amount, as in "if I made 60k"."""


FEATURES = [
    Everyday(r"^(\w+ )?age$", ["young", "too old", "older", "younger", "elderly"], ["old", "aged", "born"]),
    Everyday(r"\b(sex|gender)\b", ["sex", "gender", "woman", "women", "man", "female", "male"], []),
    Everyday(
        r"^(\w+ )?(income|salary)$",
        ["income", "salary", "earn", "earned", "wage", "pay rise", "take home"],
        ["make", "made", "making", "paid", "pay", "raise", "bring", "promotion"],
    ),
    Everyday(
        r"^(loan|credit) (amount|size)$",
        ["borrow", "borrowed"],
        [
            "loan",
            "ask",
            "asked",
            "asking",
            "want",
            "wanted",
            "need",
            "needed",
            "lend",
            "lent",
            "request",
            "apply",
            "manage",
        ],
    ),
    Everyday(
        r"^savings\b",
        ["saved", "nest egg"],
        ["bank", "aside", "put away", "put by", "tucked away", "rainy day", "deposit", "cash", "fund", "stashed"],
    ),
    Everyday(
        r"\b(years|time|months) (at|in) job\b|^employment (length|since)|\btenure\b",
        ["employment length", "tenure"],
        ["work", "worked", "working", "employer", "company", "firm", "role", "stay", "stayed"],
    ),
    Everyday(r"^(loan )?(duration|term)\b", ["term", "duration", "repayment period"], ["over", "repay"]),
]

RESULTS = {
    "@favourable": ["approved", "accepted", "granted", "green light"],
    "@unfavourable": ["declined", "rejected", "refused", "denied", "denial", "turned down", "turned away"],
}
"""The actions work out which outcome each of these is."""
