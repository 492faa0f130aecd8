"""What needs no assistant: reading what was typed, telling guests from members, and starting while Slack is away."""

import asyncio
import logging
from dataclasses import replace
from functools import partial

import pytest
from aiohttp import web
from fastapi import FastAPI
from mock_slack import APP_TOKEN, BOT_TOKEN, MockSlack
from slack_sdk.web.async_client import AsyncWebClient

from whybot.errors import WhybotError
from whybot.settings import Settings
from whybot.slack import access, app, connecting, typed
from whybot.slack.people import People


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        *(
            (f"why was {marked}, then, declined?", "why was 1051, then, declined?")
            for marked in ["`1051`", "*1051*", "_1051_", "~1051~", "*_~1051~_*", "_*`1051`*_", "**1051**"]
        ),
        ("<@UBOT> &gt; open\n&gt;&gt;&gt; case```\n1051\n```", "open\ncase 1051"),
        ("&gt; *why* #`a_1`?\n• _debt_to_income_", "why #a_1?\ndebt_to_income"),
        ("*why was _a_1_ declined*", "why was a_1 declined"),
        ("`_a_` and *`b*c*`* and ```~d~```", "_a_ and b*c* and ~d~"),
        ("<tel:555-0100|555-0100> *<mailto:a_b@c.org|a_b@c.org>* <tel:5550100>", "555-0100 a_b@c.org 5550100"),
        ("<http://a.io|a.io> <#C012|exam> <!here> <@U012|ana>\N{NO-BREAK SPACE}", "a.io #exam"),
        ("income &lt; 30000 &amp;&amp; age &gt; 50 &amp;lt;", "income < 30000 && age > 50 &lt;"),
        *(
            (same, same)
            for same in [
                "debt_to_income of a_1 and b_2_",
                "__id__ or _id or x__y",
                "2*3*4 or 2 * 3 * 4, a*1 and b*2",
                "~30k to ~40k, or a~1 and b~2",
                "income < 30000 and age > 50",
                "income<30000 and age>50, or a <b and c> d, <#3 or >5",
                "R&D &copy=1",
            ]
        ),
    ],
)
def test_formatting_goes_and_what_was_typed_stays(sent, meant):
    assert typed.in_text(sent) == meant


def test_rich_text_tells_formatting_from_a_name():
    def text(said, **style):
        return {"type": "text", "text": said, "style": style}

    def part(kind, *elements, **more):
        return {"type": f"rich_text_{kind}", "elements": elements, **more}

    colour, emoji = {"type": "color", "value": "#104233"}, {"type": "emoji", "name": "100"}
    parts = [
        part("section", {"type": "user", "user_id": "UBOT"}, text(" 10", bold=True), text("51 _N_ < &lt; `7` *8*")),
        part("quote", text("*a*", code=True), text(" "), {"type": "link", "url": "tel:5550100", "text": "555-0100"}),
        part("list", part("section", colour), part("section", text("a"), emoji, text("b")), style="ordered"),
        part("preformatted", text("~b~")),
    ]
    event = {"text": "not this", "blocks": [{"type": "rich_text", "elements": parts}]}
    assert typed.in_message(event) == "1051 _N_ < &lt; 7 8\n*a* 555-0100\n#104233\na:100:b\n~b~"


@pytest.fixture
def slack():
    slack = MockSlack()
    slack.channels["CSTAFF"] = {}
    yield slack
    slack.close()


def ask(slack, user="UCAT", times=1, **settings):
    """What keeps an answer out of the channel, and why the user gets none."""

    async def run():
        client = AsyncWebClient(BOT_TOKEN, f"{slack.url}/api/")
        rules = access.Access(Settings(slack_channels="CSTAFF", **settings), client, People(client))
        obstacle, *_ = await asyncio.gather(*(rules.obstacle("CSTAFF") for _ in range(times)))
        return obstacle and obstacle.cause, await rules.refusal(user, "CSTAFF", obstacle)

    return asyncio.run(run())


@pytest.mark.parametrize(
    "guest",
    [
        {"is_restricted": True},
        {"is_restricted": True, "is_ultra_restricted": True},
        {"is_stranger": True},
        {"team_id": "T2"},
        {"team_id": "T2", "enterprise_user": {"enterprise_id": "E2"}},
    ],
)
def test_a_guest_neither_asks_nor_reads_without_the_operators_word(slack, guest):
    slack.users["UGUS"], slack.members["CSTAFF"] = guest, ["UCAT", "UGUS"]
    assert ask(slack) == ("Guests can read this channel", None)
    assert ask(slack, "UGUS")[1] == (
        "I am not allowed to answer guests. "
        "Whoever runs me can add UGUS to WHYBOT_SLACK_USERS, or set WHYBOT_SLACK_GUESTS=true."
    )
    assert ask(slack, "UGUS", slack_users="UGUS") == ask(slack, "UGUS", slack_guests=True) == (None, None)


def test_a_colleague_in_another_workspace_and_a_deactivated_guest_are_no_obstacle(slack):
    slack.users["UCAT"] = {"team_id": "T2", "enterprise_user": {"enterprise_id": "E1"}}
    slack.users["UGUS"], slack.members["CSTAFF"] = {"is_restricted": True, "deleted": True}, ["UCAT", "UGUS"]
    assert ask(slack) == (None, None)


def test_a_guest_on_the_last_page_of_a_large_channel_is_found_in_few_calls(slack):
    slack.members["CSTAFF"] = [f"U{number:04}" for number in range(450)]
    slack.users["U0449"] = {"team_id": "T2"}
    assert ask(slack, times=3)[0] == "Guests can read this channel"
    # Five pages of a hundred; and by themselves only the outsider, whom they lack, and the asker.
    assert (slack.calls["users.list"], slack.calls["users.info"]) == (5, 2)


def test_what_slack_will_not_say_counts_against_all_but_listed_users(slack):
    slack.members["CSTAFF"], slack.users["UCAT"] = ["UANA", "UCAT"], None
    untold = "Slack will not tell me just now who is a guest"
    assert ask(slack) == (untold, f"{untold}, so I cannot answer you.")
    slack.scopes.remove("users:read")
    assert "`whybot slack-manifest` under the app's App Manifest, and reinstall" in ask(slack)[1]
    lacking = "Without the scope users:read I cannot tell who is a guest"
    assert ask(slack, "UANA", slack_users="UANA") == (lacking, None)
    assert ask(slack, "UANA", slack_users="UANA UCAT") == ask(slack, slack_guests=True) == (None, None)
    slack.outage = partial(reply, text="<html>")
    assert ask(slack)[1] == "I cannot tell who can read this channel just now, so I cannot answer here."


async def reply(error=None, **response):
    return web.json_response({"ok": False, "error": error}, **response) if error else web.Response(**response)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
def connected(slack, plain_home, monkeypatch):
    monkeypatch.setattr(connecting, "FIRST_PAUSE_SECONDS", 0.02)
    monkeypatch.setattr(app, "AsyncSocketModeHandler", partial(app.AsyncSocketModeHandler, ping_interval=0.2))

    def connect(**changes):
        settings = {"slack_bot_token": BOT_TOKEN, "slack_app_token": APP_TOKEN, "slack_api": f"{slack.url}/api"}
        home = replace(plain_home, settings=Settings(slack_channels="CSTAFF", **settings | changes))
        return app.connected(home, None, FastAPI())

    return connect


@pytest.mark.parametrize(
    "outage",
    [
        *(partial(reply, error) for error in ("internal_error", "service_unavailable", "ratelimited", "fatal_error")),
        partial(reply, status=502, text="<html>", content_type="text/html"),
        partial(reply, text="upstream connect error"),
        partial(reply, text="{", content_type="application/json"),
    ],
)
def test_socket_mode_connects_once_slack_is_back(slack, connected, outage):
    async def run():
        slack.outage = outage
        async with connected():
            await until(lambda: min(slack.calls["auth.test"], slack.calls["apps.connections.open"]) > 1)
            slack.outage = None
            await until(lambda: slack.socket)

    asyncio.run(run())


@pytest.mark.parametrize(
    "outage", [partial(asyncio.sleep, 600), partial(reply, "ratelimited", status=429, headers={"Retry-After": "600"})]
)
def test_a_hang_or_a_long_wait_delays_neither_the_start_nor_the_end(slack, connected, outage):
    async def run():
        slack.outage = outage
        async with asyncio.timeout(20), connected():
            await until(lambda: len(slack.calls) == 2)

    asyncio.run(run())
    assert slack.calls == {"auth.test": 1, "apps.connections.open": 1}


def test_an_address_that_fails_is_given_up_and_a_missing_scope_is_told_of(slack, connected, caplog):
    async def run():
        async with connected():
            await until(lambda: slack.socket)

    slack.dead_addresses = 1
    slack.scopes.remove("users:read")
    asyncio.run(run())
    assert "lacks the scope users:read" in caplog.text


def test_a_wrong_token_ends_the_start_but_not_a_whybot_that_is_serving(connected, monkeypatch, caplog):
    async def run():
        async with connected(slack_app_token="xapp-wrong"):
            await until(lambda: any(one.levelno == logging.ERROR for one in caplog.records))

    with pytest.raises(WhybotError, match="Slack does not accept SLACK_APP_TOKEN: invalid_auth"):
        asyncio.run(run())
    monkeypatch.setattr(connecting, "START_SECONDS", 0)
    asyncio.run(run())
    assert "Slack does not accept SLACK_APP_TOKEN: invalid_auth" in caplog.text
