"""Slack's servers, on loopback: the Web API with its documented limits and scopes, Socket Mode, and signed events."""

import asyncio
import hashlib
import hmac
import itertools
import json
import threading
import time
from collections import Counter
from urllib.parse import urlencode

import httpx
from aiohttp import web

from whybot.slack.manifest import manifest

BOT_TOKEN, APP_TOKEN, SECRET = "xoxb-mock-bot", "xapp-mock-app", "mock-signing-secret"
BOT = "UBOT"
NEEDS = {
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "conversations.info": "channels:read",
    "conversations.members": "channels:read",
    "users.info": "users:read",
    "users.list": "users:read",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
}
ACK_SECONDS = 3
# Slack may give fewer than were asked for.
LONGEST_PAGE = 100


def faults(blocks):
    """The documented limits that these blocks break."""
    checks = [("blocks", len(blocks), 50)]
    for block in blocks:
        if block["type"] == "section":
            checks.append(("section", len(block["text"]["text"]), 3000))
        elif block["type"] == "context":
            checks += [("context", len(one["text"]), 3000) for one in block["elements"]]
        else:
            buttons = block["elements"]
            checks += [
                ("buttons", len(buttons), 25),
                ("ids", max(Counter(b["action_id"] for b in buttons).values()), 1),
            ]
            checks += [("label", len(one["text"]["text"]), 75) for one in buttons]
            checks += [("value", len(one["value"]), 2000) for one in buttons]
    return [name for name, size, most in checks if not 1 <= size <= most]


class MockSlack:
    def __init__(self):
        self.channels, self.members = {}, {}
        self.users = {BOT: {"is_bot": True}}
        """How each differs from a full member. One that is None, Slack does not find."""
        self.scopes = set(manifest(None)["oauth_config"]["scopes"]["bot"])
        self.calls = Counter()
        self.outage = None
        """What answers every call, in place of Slack."""
        self.dead_addresses = 0
        """How many of Socket Mode's next addresses lead nowhere."""
        self._tickets = set()
        self.messages, self.whispers, self.uploads, self.refused = [], [], [], []
        self.busy = Counter()
        """How many times each method is still to answer with a 429."""
        self.broken = Counter()
        """The same, for a 503."""
        self.events_url = None
        """Where events go. With none, they go down the socket."""
        self._numbers = itertools.count(1)
        self._files, self._acks, self._quiet_until, self._responses = {}, set(), {}, Counter()
        self.socket = None
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        app = web.Application(client_max_size=2**24)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_post("/upload/{file}", self._upload)
        app.router.add_post("/respond/{id}", self._respond)
        app.router.add_get("/socket", self._connect)
        self._runner = web.AppRunner(app, handler_cancellation=True)
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def close(self):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def stamp(self):
        return f"1800000000.{next(self._numbers):06}"

    # What people do

    def say(self, user, channel, text, thread=None, **extra):
        """Gives the event, which can be delivered again."""
        kind = {"type": "message", "channel_type": "im"} if channel[0] == "D" else {"type": "app_mention"}
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        event = {"user": user, "channel": channel, "text": text if channel[0] == "D" else f"<@{BOT}> {text}"}
        event |= {**kind, "ts": self.stamp(), **({"thread_ts": thread} if thread else {}), **extra}
        body = {"type": "event_callback", "team_id": "T1", "event_id": f"Ev{event['ts']}", "event": event}
        self.deliver("events_api", body)
        return body

    def change(self, user, **fields):
        self.users[user] = fields
        event = {"type": "user_change", "user": self._user(user), "event_ts": self.stamp()}
        self.deliver("events_api", {"type": "event_callback", "team_id": "T1", "event": event})

    def command(self, user, channel, text):
        body = {"command": "/why", "text": text, "user_id": user, "channel_id": channel, "team_id": "T1"}
        stamp = self.stamp()
        self.deliver("slash_commands", {**body, "trigger_id": stamp, "response_url": f"{self.url}/respond/{stamp}"})

    def click(self, user, message, label):
        (action,) = (one for one in message["blocks"][-1]["elements"] if one["text"]["text"] == label)
        body = {"type": "block_actions", "team": {"id": "T1"}, "user": {"id": user}, "message": message}
        actions = [{**action, "block_id": "b", "action_ts": self.stamp()}]
        self.deliver("interactive", {**body, "channel": {"id": message["channel"]}, "actions": actions})

    def deliver(self, kind, body, retry=0):
        """Fails unless it is acknowledged in time."""
        if self.events_url:
            self.post(kind, body, retry).raise_for_status()
            return
        wait_for(lambda: self.socket)
        envelope = {"envelope_id": self.stamp(), "type": kind, "payload": body, "retry_attempt": retry}
        self._run(self.socket.send_json(envelope))
        wait_for(lambda: envelope["envelope_id"] in self._acks, ACK_SECONDS)

    def post(self, kind, body, retry=0, secret=SECRET, age=0):
        is_json = kind == "events_api"
        text = (
            json.dumps(body) if is_json else urlencode({"payload": json.dumps(body)} if kind == "interactive" else body)
        )
        moment = str(int(time.time() - age))
        signature = hmac.new(secret.encode(), f"v0:{moment}:{text}".encode(), hashlib.sha256).hexdigest()
        headers = {"X-Slack-Request-Timestamp": moment, "X-Slack-Signature": f"v0={signature}"}
        headers |= {"Content-Type": "application/json" if is_json else "application/x-www-form-urlencoded"}
        headers |= {"X-Slack-Retry-Num": str(retry)} if retry else {}
        return httpx.post(self.events_url, content=text, headers=headers, timeout=ACK_SECONDS, trust_env=False)

    # What the app calls

    async def _api(self, request):
        method, is_json = request.match_info["method"], request.content_type == "application/json"
        given = {
            **request.query,
            **(await request.json() if is_json and await request.text() else await request.post()),
        }
        self.calls[method] += 1
        if self.outage:
            return await self.outage()
        token = APP_TOKEN if method == "apps.connections.open" else BOT_TOKEN
        if request.headers.get("Authorization") != f"Bearer {token}":
            return web.json_response({"ok": False, "error": "invalid_auth"})
        if time.monotonic() < self._quiet_until.get(method, 0):
            self.refused.append(f"{method} did not wait")
        if self.broken[method] > 0:
            self.broken[method] -= 1
            return web.json_response({"ok": False, "error": "service_unavailable"}, status=503)
        if self.busy[method] > 0:
            self.busy[method] -= 1
            self._quiet_until[method] = time.monotonic() + 1
            return web.json_response({"ok": False, "error": "ratelimited"}, status=429, headers={"Retry-After": "1"})
        problems = faults(given["blocks"]) if "blocks" in given else []
        scopes = ",".join(sorted(self.scopes))
        if method in NEEDS and NEEDS[method] not in self.scopes:
            return web.json_response(
                {"ok": False, "error": "missing_scope", "needed": NEEDS[method], "provided": scopes}
            )
        self.refused += problems
        reply = {"error": problems[0]} if problems else getattr(self, method.replace(".", "_"))(given)
        return web.json_response({"ok": "error" not in reply, **reply}, headers={"X-OAuth-Scopes": scopes})

    def auth_test(self, _):
        return {"user_id": BOT, "bot_id": "B1", "team_id": "T1", "enterprise_id": "E1"}

    def apps_connections_open(self, _):
        ticket = self.stamp()
        if self.dead_addresses:
            self.dead_addresses -= 1
        else:
            self._tickets.add(ticket)
        return {"url": f"{self.url.replace('http', 'ws')}/socket?ticket={ticket}"}

    def conversations_members(self, given):
        if given["channel"] not in self.channels:
            return {"error": "channel_not_found"}
        return _page([BOT, *self.members.get(given["channel"], ())], given)

    def _user(self, user):
        plain = dict.fromkeys(["deleted", "is_bot", "is_restricted", "is_ultra_restricted"], False)
        return {"id": user, "team_id": "T1", **plain, **self.users.get(user, {})}

    def users_info(self, given):
        is_known = self.users.get(given["user"], {}) is not None
        return {"user": self._user(given["user"])} if is_known else {"error": "user_not_found"}

    def users_list(self, given):
        everyone = sorted({*self.users, *itertools.chain(*self.members.values())})
        known = [self._user(one) for one in everyone if self.users.get(one, {}) is not None]
        return _page([one for one in known if one["team_id"] == "T1"], given)

    def conversations_info(self, given):
        found = self.channels.get(given["channel"])
        return {"error": "channel_not_found"} if found is None else {"channel": {"is_member": True, **found}}

    def chat_postMessage(self, given):
        message = {
            **given,
            "channel": given["channel"].replace("U", "D", given["channel"][0] == "U"),
            "ts": self.stamp(),
        }
        self.messages.append(message)
        return {"channel": message["channel"], "ts": message["ts"]}

    def chat_postEphemeral(self, given):
        self.whispers.append(given)
        return {}

    def files_getUploadURLExternal(self, given):
        file = f"F{next(self._numbers)}"
        self._files[file] = dict(given)
        return {"file_id": file, "upload_url": f"{self.url}/upload/{file}"}

    def files_completeUploadExternal(self, given):
        files = json.loads(given["files"])
        self.uploads += [{**self._files[one["id"]], **one, **given} for one in files]
        return {"files": files}

    async def _upload(self, request):
        self._files[request.match_info["file"]]["content"] = await request.read()
        return web.Response(text="OK")

    async def _respond(self, request):
        self._responses[request.path] += 1
        self.refused += ["a response_url serves five times"] if self._responses[request.path] > 5 else []
        self.whispers.append(await request.json())
        return web.Response(text="ok")

    async def _connect(self, request):
        if request.query["ticket"] not in self._tickets:
            raise web.HTTPServiceUnavailable
        self._tickets.remove(request.query["ticket"])
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.socket = socket
        async for message in socket:
            self._acks.add(message.json()["envelope_id"])
        self.socket = None if self.socket is socket else self.socket
        return socket


def _page(members, given):
    first = int(given.get("cursor") or 0)
    end = first + min(int(given.get("limit", LONGEST_PAGE)), LONGEST_PAGE)
    return {"members": members[first:end], "response_metadata": {"next_cursor": str(end) if members[end:] else ""}}


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.01)
    return found
