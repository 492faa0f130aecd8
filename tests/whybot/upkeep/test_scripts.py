from datetime import date
from types import SimpleNamespace

import pytest

from actions.request import Request
from whybot.upkeep.scripts import Turn, differences

ASKED = [
    Request(kind="what_if", decision="1042", changes={"income": {"by": -5000}}),
    Request(kind="find", since=date(2026, 5, 1)),
]
ANSWER = SimpleNamespace(kind="what_if", decision="1042", text="", facts={}, suggestions=[], understood=ASKED)
FIND = {"kind": "find"}


@pytest.mark.parametrize(
    ("understood", "problem"),
    [
        ([{"decision": 1042, "changes": {"income": {"by": -5000}}}, {"since": date(2026, 5, 1)}], None),
        ([{"unused": [], "side": None}, {"decision": None, "changes": {}}], None),
        ([{"kind": "what_if"}], "understood: expected 1 request, got 2: "),
        ([], "understood: expected 0 requests, got 2: "),
        ([{"decision": None}, FIND], 'understood[0].decision: expected null, got "1042"'),
        ([{"changes": {}}, FIND], "understood[0].changes: expected {}, got "),
        ([{"changes": {"income": {"to": 0}}}, FIND], "understood[0].changes.income.to: expected 0, but it is not in "),
        ([{"kind": "what_if"}, {"overridden": False}], "understood[1].overridden: expected false, but "),
    ],
)
def test_what_was_understood_is_checked_request_by_request(understood, problem):
    found = list(differences(Turn(ask="?", understood=understood), ANSWER))
    assert [one[: len(problem or "")] for one in found] == ([problem] if problem else [])


def test_a_misspelt_key_is_refused_as_it_could_never_fail():
    with pytest.raises(ValueError, match="no key 'chnages'"):
        Turn(ask="?", understood=[{"chnages": None}])
