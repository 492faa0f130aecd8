"""How people speak of things that many deciders have, whatever the column is called."""

from functools import lru_cache

from bot.english.words import word

_ALIKE = (
    "income salary wage earn earner pay paycheck",
    "male man men gentleman boy guy",
    "female woman women lady girl",
    "sex gender",
    "age old older young younger elderly",
    "child children kid baby son daughter dependent dependant",
    "partner spouse wife wives husband co joint coapplicant coborrower",
    "married marriage marital divorced",
    "race ethnicity racial",
    "employed employment employer job work",
    "unemployed jobless",
    "term duration length",
    "amount size sum worth",
    "loan borrow",
    "debt owe",
    "deposit downpayment",
    "guarantor cosigner",
    "home house homeowner",
    "own owner homeowner",
    "rent renter tenant",
    "area location region",
    "education degree schooling",
    "late missed overdue delinquent arrears",
    "prior previous past",
    "car vehicle",
    "phone telephone",
    "pet dog cat",
    "smoke smoker cigarette",
)
_GROUPS = [{word(one).stem for one in group.split()} for group in _ALIKE]


@lru_cache(maxsize=4096)
def kin(stem: str) -> frozenset[str]:
    """The stems that this one may be said in place of."""
    return frozenset(one for group in _GROUPS if stem in group for one in group)
