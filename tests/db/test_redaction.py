"""Erasure takes a subject's ids out of other people's records, and leaves the rest of those as it was."""

import pytest
from databases import everything_in
from entries import add, entry

from db import OPERATOR
from db.typed_ids import TypedIds, without

IDS = TypedIds("loans", {"7", "1042", "2026", "qx71", "77123", "app-9"}, "c-77", features={"income", "maths", "loan"})


@pytest.mark.parametrize(
    "text",
    [
        "Same household as <C-77>; see <Qx71>, _<qx71>_ and <c-77>'s file.",
        "Treated like <1042>. Compare case <7>, #<7>, loans/<7> and decisions 5 and <7>.",
        "<1042> was approved, and so was the same as <7>.",
        "Approved for £1042, or 1042 pounds, at 7% over 7 years, from 7 May 2026.",
        "The income should be 1042, not 1042.50 or 11042; maths was 7. Limit raised from 900 to 1042.",
        "I have 7 children, moved in 2026 and on 2026-07-07, and gave the case. 7 people agree.",
        "I asked for 7, or as few as 7, and got 3 out of 7. It is similar to <7>, and as in <7>.",
        "Loan <1042> was declined, and compared to <1042> income is low. The loan was 1042, or a loan of 77123.",
        "Approved under <77123>; cases 77200/<77123>, 77200,<77123> and <77123>-77200; ref<77123>. Paid £77123.",
        "See <APP-9>_scan.png, <app 9> and <APP\u20119>.",
        "Others: c-771, c-77-b, Qx712, d-1042 and 1042-2.",
    ],
)
def test_an_id_goes_and_a_figure_that_equals_it_stays(text):
    typed = text.replace("<", "").replace(">", "")
    expected = "".join("[erased]" if n % 2 else part for n, part in enumerate(text.replace(">", "<").split("<")))
    assert without(typed, [one for one in IDS.lookalikes(typed) if IDS.is_id(one, "long")]) == expected


def test_anothers_review_stays_whole_without_the_ids(log, version, empty_home):
    add(log, version, [entry("Qx71", subject_id="zanzibar"), entry("1042", subject_id="zanzibar")])
    add(log, version, [entry("N1", subject_id="n", trigger="referred by zanzibar", decided_by="Jo, as in Qx71")])
    talk, other = log.conversations, log.decisions.get(OPERATOR, "loans", "N1")
    log.credentials.new_key("staff", "audit of zanzibar")

    def say(scope, text, answer, conversation=None, mentioned=(), **options):
        conversation, turn = talk.ask(
            scope, conversation and talk.get(scope, conversation), text, focus=other, **options
        )
        if answer["kind"] == "contest":
            log.reviews.object(talk.waiting(turn), other, {"x": 1042})
        talk.answer(conversation, turn, answer, {"decision": "N1", "gist": answer["text"]}, mentioned=mentioned)
        return conversation

    contest = {"kind": "contest", "text": "You say that x should be 1042.", "facts": {}}
    staffs = say(OPERATOR, "appeal N1: as for zanzibar, the amount is 1042", contest, request="about-Qx71")
    say(OPERATOR, "and like Qx71", {**contest, "text": "Qx71"}, staffs, mentioned=[("loans", "Qx71")])
    say(OPERATOR, "who is zanzibar", {"kind": "clarify", "text": "", "facts": {}})
    note = "Same as 1042 (Zanzibar): approved for 1042."
    review = log.reviews.close(OPERATOR, 1, "changed", note)
    quoting = {"kind": "why", "text": f"X, 1042. They wrote: “{note}”", "facts": {"review": {"note": note}, "x": 1042}}
    quoting["understood"] = [{"kind": "why", "decision": "N1", "unused": ["my brother, zanzibar"]}]
    theirs = say(other.subject_scope, "is it because of my brother, zanzibar?", quoting)
    say(other.subject_scope, "in short?", {"kind": "brief", "text": "They wrote: “Same as 1042", "facts": {}}, theirs)

    assert vars(log.erasure.erase(empty_home.decision("loans", "Qx71"))) == {"decisions": 2, "turns": 1}
    log.storage.compact()
    assert [word for word in (b"zanzibar", b"qx71", b"as 1042") if word in everything_in(empty_home).lower()] == []
    note = "Same as [erased] ([erased]): approved for 1042."
    assert log.reviews.get(OPERATOR, 1).note == note
    assert [(one.words, one.corrections) for one in log.reviews.objections(OPERATOR, review)] == [
        ("appeal N1: as for [erased], the amount is 1042", {"x": 1042}),
        ("and like [erased]", {"x": 1042}),
    ]
    assert talk.transcript(OPERATOR, staffs)[0].answer == contest
    told, _ = talk.transcript(other.subject_scope, theirs)
    assert told.question == "is it because of my brother, [erased]?"
    assert told.answer == {
        "kind": "why",
        "text": f"X, 1042. They wrote: “{note}”",
        "facts": {"review": {"note": note}, "x": 1042},
        "understood": [{"kind": "why", "decision": "N1", "unused": ["my brother, [erased]"]}],
    }
    assert talk.get(other.subject_scope, theirs).slots == {"decision": "N1"}


def test_an_id_that_is_also_someone_elses_stays_where_it_is_theirs(plain_home):
    log, triggers = plain_home.log, ["customer 500 asked, as in decision 500", "after case 600, and loans/600"]
    for name, trigger in zip(("loans", "cards"), triggers, strict=True):
        version, _ = log.versions.add(name, {}, {"features": ["x"]}, b"", b"")
        add(log, version, [entry("500", trigger=trigger), entry("600", subject_id="500")])
    log.erasure.erase(plain_home.decision("loans", "600"))
    assert [plain_home.decision(name, "500").trigger for name in ("loans", "cards")] == [
        "customer [erased] asked, as in decision 500",
        "after case 600, and loans/[erased]",
    ]
