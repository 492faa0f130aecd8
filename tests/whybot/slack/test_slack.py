import json
import re
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mock_slack import APP_TOKEN, BOT_TOKEN, SECRET, MockSlack, faults, wait_for

from actions.answer import Answer
from whybot.slack import blocks

MODES = {"socket": {"SLACK_APP_TOKEN": APP_TOKEN}, "http": {"SLACK_SIGNING_SECRET": SECRET}}
ALLOWED = {
    "WHYBOT_SLACK_USERS": "UANA UBEN",
    "WHYBOT_SLACK_CHANNELS": "CSTAFF,CSHARED,CGONE",
    "WHYBOT_SLACK_REVIEWS": "CREVIEWS",
}


class Workspace(MockSlack):
    def __init__(self, home, start_server, mode):
        super().__init__()
        self.channels = {"CSTAFF": {}, "CREVIEWS": {}, "CLUNCH": {}, "CSHARED": {"is_ext_shared": True}}
        self.home, self.mode, self._start_server, self.running = home, mode, start_server, ExitStack()

    def start(self, allowed=ALLOWED):
        self.running.close()
        variables = {"SLACK_BOT_TOKEN": BOT_TOKEN, "WHYBOT_SLACK_API": f"{self.url}/api", **MODES[self.mode], **allowed}
        self.server = self.running.enter_context(self._start_server(self.home, variables=variables))
        self.events_url = f"{self.home.address}/slack/events" if self.mode == "http" else None

    def after(self, act, *arguments, among="messages", **options):
        """The next message, once someone has acted."""
        seen = len(getattr(self, among))
        act(*arguments, **options)
        return wait_for(lambda: getattr(self, among)[seen:])[0]


@pytest.fixture(scope="module", params=[pytest.param("socket"), pytest.param("http", marks=pytest.mark.any_database)])
def workspace(request, copy_home, start_server):
    workspace = Workspace(copy_home(), start_server, request.param)
    with workspace.running:
        workspace.start()
        yield workspace
    workspace.close()


@pytest.fixture
def slack(workspace):
    yield workspace
    assert workspace.refused == []


def text(message):
    return "\n".join(block["text"]["text"] for block in message["blocks"] if block["type"] == "section")


def test_direct_messages_are_one_conversation_with_buttons_and_a_chart(slack):
    why = slack.after(slack.say, "UANA", "DANA", "why was application demo-loans/1042 declined?")
    assert (why["channel"], why.get("thread_ts")) == ("DANA", None)
    assert "• *Debt-to-income ratio, 48%* (typical: 33%)" in text(why)
    (chart,) = wait_for(lambda: [one for one in slack.uploads if one["channel_id"] == "DANA"])
    assert chart["content"].startswith(b"\x89PNG")
    assert chart["alt_txt"].startswith("Debt-to-income ratio: 48%; very important")
    goal = slack.after(slack.click, "UANA", why, "What was the goal?")
    assert goal["blocks"][0]["elements"][0]["text"] == "<@UANA> asked: What was the goal?"
    assert "wider goal" in text(slack.after(slack.say, "UANA", "DANA", "why?"))
    assert "1051" in text(slack.after(slack.say, "UANA", "DANA", "open decision 1051"))
    # An old answer's buttons, and a thread under it, are still about its own decision.
    assert "42%" in text(slack.after(slack.say, "UANA", "DANA", "how close was it", thread=why["ts"]))
    assert "42%" in text(slack.after(slack.click, "UANA", why, "Why not approved?"))


def test_each_thread_is_a_conversation_of_its_own(slack):
    first, second = (
        slack.after(slack.say, "UCAT", "CSTAFF", f"open decision {id_}")["thread_ts"] for id_ in ("1051", "#exam/low")
    )
    for thread, question, expected in [
        (first, "why", "Application 1051"),
        (second, "why", "Case low"),
        (first, "why not approved", "not approved"),
        (first, "did the income matter", "yearly income"),
        (first, "did housing matter", "housing"),
    ]:
        charts = len(slack.uploads)
        answer = slack.after(slack.say, "UBEN", "CSTAFF", question, thread=thread)
        assert answer["thread_ts"] == thread
        assert expected in text(answer)
    wait_for(lambda: slack.uploads[charts:])
    assert slack.uploads[-1]["thread_ts"] == first


def test_the_command_starts_a_thread(slack):
    answer = slack.after(slack.command, "UCAT", "CSTAFF", "was 1012 declined")
    assert (answer["channel"], answer.get("thread_ts")) == ("CSTAFF", None)
    assert "The main reason" in text(answer)
    follow_up = slack.after(slack.click, "UCAT", answer, "What was the goal?")
    assert follow_up["thread_ts"] == answer["ts"]
    assert "wider goal" in text(slack.after(slack.say, "UCAT", "CSTAFF", "why?", thread=answer["ts"]))
    assert "Application 1051" in text(slack.after(slack.command, "UCAT", "CSTAFF", "1051"))


def test_nobody_else_gets_an_answer_and_the_refusal_says_what_to_set(slack):
    assert "add you, UEVE, to WHYBOT_SLACK_USERS." in text(slack.after(slack.say, "UEVE", "DEVE", "why 1051"))
    posted = len(slack.messages)
    for act in (slack.say, slack.command):
        assert (
            "CLUNCH, to WHYBOT_SLACK_CHANNELS" in slack.after(act, "UEVE", "CLUNCH", "1051", among="whispers")["text"]
        )
        assert "another organisation" in slack.after(act, "UEVE", "CSHARED", "1051", among="whispers")["text"]
    assert "cannot tell who can read" in slack.after(slack.say, "UEVE", "CGONE", "1051", among="whispers")["text"]
    assert len(slack.messages) == posted


@pytest.mark.parametrize("channel", ["CLUNCH", "CSHARED", "DTWOPEOPLE"])
@pytest.mark.any_database
def test_an_allowed_user_who_asks_in_the_wrong_place_is_answered_in_private(slack, channel):
    act = slack.command if channel[0] == "D" else slack.say
    told = slack.after(act, "UBEN", channel, "what was decided for application 1051", among="whispers")
    assert "direct message" in told["text"]
    assert slack.messages[-1]["channel"] == "DBEN"
    assert not any(one["channel"] == channel for one in slack.messages)


def test_a_channel_that_becomes_shared_gets_no_more(slack):
    answer = slack.after(slack.say, "UCAT", "CSTAFF", "open decision 1051")
    slack.channels["CSTAFF"] = {"is_pending_ext_shared": True}
    try:
        assert (
            "organisation" in slack.after(slack.click, "UCAT", answer, "Why this decision?", among="whispers")["text"]
        )
    finally:
        slack.channels["CSTAFF"] = {}
    assert slack.messages[-1] == answer


@pytest.mark.any_database
def test_a_formatted_id_is_read_and_a_command_keeps_its_signs(slack):
    slack.after(slack.say, "UANA", "DANA", "open decision 1042")
    assert "Application 1051" in text(slack.after(slack.say, "UANA", "DANA", "what was decided for `1051`?"))
    assert "Application 1012" in text(slack.after(slack.command, "UANA", "DANA", "*1012*"))
    answer = slack.after(slack.command, "UANA", "DANA", "how many have income < 30000 and age > 50")
    assert answer["blocks"][0]["elements"][0]["text"].endswith("income &lt; 30000 and age &gt; 50")


def test_where_a_guest_reads_members_are_answered_in_private_and_the_guest_is_not(slack):
    slack.members["CSTAFF"] = ["UDAN", "UGUS"]
    answer = slack.after(slack.say, "UGUS", "CSTAFF", "open decision 1051")
    seen = len(slack.messages)
    slack.change("UGUS", is_restricted=True)
    try:
        for act, *arguments in [
            (slack.say, "UGUS", "CSTAFF", "what was decided for 1042"),
            (slack.command, "UGUS", "CSTAFF", "1042"),
            (slack.click, "UGUS", answer, "Why this decision?"),
        ]:
            assert "not allowed to answer guests" in slack.after(act, *arguments, among="whispers")["text"]
        assert "not allowed" in text(slack.after(slack.say, "UDAN", "DDAN", "what was decided for 1042"))
        told = slack.after(slack.say, "UDAN", "CSTAFF", "what was decided", answer["thread_ts"], among="whispers")
        assert told["text"].startswith("Guests can read this channel, so I have answered in a direct message.")
        assert "Application 1051" in text(slack.messages[-1])
        assert "goal" in text(slack.after(slack.say, "UDAN", "DDAN", "what was the goal?"))
        assert {one["channel"] for one in slack.messages[seen:]} == {"DDAN"}
    finally:
        slack.members["CSTAFF"] = []
        slack.change("UGUS")
    assert "not allowed" in text(slack.after(slack.say, "UDAN", "DDAN", "what was decided"))


@pytest.mark.any_database
def test_a_429_is_waited_out(slack):
    slack.busy["chat.postMessage"] = 2
    assert "Hello" in text(slack.after(slack.say, "UANA", "DANA", "hello"))
    assert slack.busy["chat.postMessage"] == 0


@pytest.mark.any_database
def test_a_passing_fault_at_slack_loses_no_answer(slack):
    slack.broken["chat.postMessage"] = 1
    whispers = len(slack.whispers)
    assert "Application 1051" in text(slack.after(slack.command, "UANA", "DANA", "1051"))
    slack.after(slack.say, "UANA", "DANA", "hello")
    assert (slack.broken["chat.postMessage"], len(slack.whispers)) == (0, whispers)


@pytest.mark.any_database
def test_bots_and_edits_are_not_answered_and_a_long_message_is_refused(slack):
    slack.say("UANA", "DANA", "why", bot_id="B1")
    slack.say("UANA", "DANA", "why", subtype="message_changed")
    assert "2000 characters at most" in text(slack.after(slack.say, "UANA", "DANA", "why " * 600))


def test_a_new_review_goes_to_its_channel_as_text_unless_a_guest_is_there(slack, new_applicant):
    about = new_applicant(slack.home)
    words = "I want to appeal <!channel> <https://example.com|now> *please*"
    slack.users["UGIL"], slack.members["CREVIEWS"] = {"is_restricted": True}, ["UGIL"]
    asked, seen = slack.calls["users.info"], len(slack.messages)
    slack.server.subject(*new_applicant(slack.home)).post("/api/chat", json={"text": "I want to appeal"})
    wait_for(lambda: slack.calls["users.info"] > asked)
    slack.members["CREVIEWS"] = []
    news = slack.after(slack.server.subject(*about).post, "/api/chat", json={"text": words})
    assert (news["channel"], slack.messages[seen:]) == ("CREVIEWS", [news])
    assert "appeal &lt;!channel&gt; &lt;https://example.com|now&gt; \N{ASTERISK OPERATOR}please" in text(news)
    assert about[1] in text(slack.after(slack.say, "UCAT", "CREVIEWS", "what was decided", thread=news["ts"]))


def test_a_bad_or_old_signature_is_refused(slack):
    if slack.mode == "socket":
        assert slack.server.client().post("/slack/events", json={}).status_code == 404
        return
    challenge = {"type": "url_verification", "challenge": "marco"}
    assert slack.post("events_api", challenge).json() == {"challenge": "marco"}
    assert slack.post("events_api", challenge, secret="wrong").status_code == 401
    assert slack.post("events_api", challenge, age=600).status_code == 401
    assert [slack.server.client().post("/slack/events", content=body).status_code for body in (b"{\xff", b"[]")] == [
        401
    ] * 2


def test_a_retried_event_is_answered_once_also_after_a_restart_and_with_none_listed_nobody_is(slack):
    seen = len(slack.messages)
    event = slack.say("UANA", "DANA", "thanks")
    slack.deliver("events_api", event, retry=1)
    wait_for(lambda: slack.messages[seen:])
    slack.start(allowed={})
    slack.deliver("events_api", event, retry=2)
    slack.say("UANA", "DANA", "why")
    wait_for(lambda: slack.messages[seen + 1 :])
    assert [text(one)[:16] for one in slack.messages[seen:]] == ["You are welcome.", "I am not allowed"]


@pytest.mark.any_database
def test_a_wrong_token_stops_the_start_and_is_not_printed(copy_home, cli):
    slack = MockSlack()
    variables = {"SLACK_BOT_TOKEN": "xoxb-wrong", "WHYBOT_SLACK_API": f"{slack.url}/api", **MODES["http"]}
    done = cli(copy_home(), "serve", "--port", 0, variables=variables, check=False)
    slack.close()
    assert "Slack does not accept SLACK_BOT_TOKEN: invalid_auth" in done.stderr
    assert "xoxb" not in done.stderr


@pytest.mark.any_database
def test_the_manifest_is_for_socket_mode_unless_it_is_given_an_address(empty_home, cli):
    socket, http = (
        json.loads(cli(empty_home, "slack-manifest", *more).stdout) for more in ([], ["--url", "https://a.example/"])
    )
    assert (socket["settings"]["socket_mode_enabled"], http["settings"]["socket_mode_enabled"]) == (True, False)
    assert "url" not in json.dumps(socket)
    assert json.dumps(http).count('"https://a.example/slack/events"') == 3


AWKWARD = st.lists(st.sampled_from(["<!channel>", "&", "a", " ", "\n", "- ", "**", r"\*", "_", "é"]), max_size=30).map(
    "".join
)


@given(AWKWARD, st.sampled_from([1, 300, 9000]), st.lists(AWKWARD.filter(str.strip), max_size=7))
def test_any_answer_fits_the_limits_whole_and_mentions_nobody(piece, times, suggestions):
    said = "x" + piece * times
    answer = Answer(
        kind="why", decider="d", decision="<1>", text=said, facts={}, suggestions=[s * 9 for s in suggestions]
    )
    messages = blocks.answer_messages(answer)
    assert not any(faults(one["blocks"]) for one in messages)
    assert not re.search("[<>]", json.dumps(messages))
    shown = "".join(map(text, messages))
    assert (shown.count("é"), shown.count("&amp;")) == (said.count("é"), said.count("&"))
