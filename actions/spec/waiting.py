"""Which features only time raises, so that advice about them is a wait; and which time has settled."""

import re

from actions.spec import FeatureSpec
from actions.spec.labels import tidy

IN_A_YEAR = {"year": 1.0, "month": 12.0, "week": 52.0, "day": 365.0}

_UNIT = rf"\b({'|'.join(IN_A_YEAR)})s\b"
_ELAPSED = re.compile(
    rf"\b(since|tenure|seniority|oldest|newest|history|age|experience|employed|employment|residence)\b"
    rf"|(\btime|{_UNIT}) (at|in|with|on|as)\b"
)
# A term is chosen, and time that is overdue or still to come does not help by passing.
_OTHERWISE = re.compile(r"\b(term|per|until|left|remaining|late|overdue|due|arrears|unemployed|education|hospital)\b")


def unit_of_time(name: str, feature: FeatureSpec) -> str | None:
    """From its unit, or else from a label such as "years at job"."""
    found = re.search(_UNIT, f"{feature.unit.rstrip('s')}s" if feature.unit else _words(name, feature))
    return found[1] if found and found.string in (found[0], _words(name, feature)) else None


def grows_with_time(name: str, feature: FeatureSpec) -> bool:
    if feature.grows_with_time is not None:
        return feature.grows_with_time
    words = _words(name, feature)
    is_elapsed = bool(_ELAPSED.search(words)) and not _OTHERWISE.search(words)
    return is_elapsed and feature.change != "down" and not feature.derived and unit_of_time(name, feature) is not None


def is_past_date(name: str, feature: FeatureSpec) -> bool:
    """Such as the year in which a house was built, which nothing changes."""
    return bool(
        re.search(
            r"\b(year|yr|date) (of )?(built|founded|opened|made|construction|manufacture)\b", _words(name, feature)
        )
    )


def _words(name: str, feature: FeatureSpec) -> str:
    return f"{tidy(name)}; {feature.label or ''}".lower()
