"""Words that people put where a subject's id is lacking."""

import re

_WHO = (
    "(customer|client|user|applicant|subject|person|member|account|patient|name|value|data)?(id|number|ref|reference)?"
)
_TOLD = (
    "(provided|given|supplied|specified|stated|known|available|applicable|set|assigned|recorded|found|disclosed|entered"
)
_TOLD += "|defined|identified|registered|listed|loggedin|onfile)"
_LACKING = f"((not|notyet|none|un){_TOLD}|anonymous|anonymi[sz]ed|guest|missing|none|null|blank|empty|redacted|withheld"
_LACKING += "|removed|deleted|pending|default|dummy|placeholder|invalid|walkin)"
# On the letters alone, so that "N/A", "n.a." and "(Not  provided)" need no entries of their own.
_PLACEHOLDER = re.compile(
    f"|na|nk|0{{9,}}|objectobject|nan|nat|nil|anon|unk|tb[acd]|xxx+|nobody|noone|tobe(confirmed|determined|assigned)"
    f"|{_WHO}{_LACKING}{_WHO}|no{_WHO}{_TOLD}?"
)


def is_placeholder(subject_id: str) -> bool:
    return _PLACEHOLDER.fullmatch("".join(filter(str.isalnum, subject_id.casefold()))) is not None
