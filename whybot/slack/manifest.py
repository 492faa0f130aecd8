"""The Slack app, as its manifest."""

from typing import Any

from whybot.errors import WhybotError

EVENTS_PATH = "/slack/events"
SCOPES = {
    "app_mentions:read": "to hear mentions",
    "im:history": "to hear direct messages",
    "commands": "for /why",
    "chat:write": "to answer",
    "files:write": "to add the chart",
    "channels:read": "to see whether a public channel is shared with another organisation",
    "groups:read": "the same, for a private one",
    "users:read": "to see who is a guest",
}
UPGRADE = "paste the output of `whybot slack-manifest` under the app's App Manifest, and reinstall the app"

_ALLOW = "and who may ask in WHYBOT_SLACK_USERS and WHYBOT_SLACK_CHANNELS. Then start `whybot serve`."
_CREATE = "Create an app from this at https://api.slack.com/apps, and install it. Put its bot token in SLACK_BOT_TOKEN,"
STEPS = {
    True: f"{_CREATE} an app-level token with connections:write in SLACK_APP_TOKEN, {_ALLOW}",
    False: f"{_CREATE} its signing secret in SLACK_SIGNING_SECRET, {_ALLOW}",
}
"""By whether it is for Socket Mode."""


def manifest(address: str | None) -> dict[str, Any]:
    """For Socket Mode; or, given whybot's public address, for signed HTTP events."""
    if address is not None and not address.startswith("https://"):
        raise WhybotError(f"Slack sends events only to an https:// address, and {address!r} is not one")

    def at(key: str) -> dict[str, str]:
        return {key: address.rstrip("/") + EVENTS_PATH} if address else {}

    command = {"command": "/why", "description": "Ask about a decision", "usage_hint": "was 1042 declined", **at("url")}
    return {
        "display_information": {"name": "whybot", "description": "Explains logged decisions"},
        "features": {
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "bot_user": {"display_name": "whybot", "always_online": True},
            "slash_commands": [{**command, "should_escape": False}],
        },
        "oauth_config": {"scopes": {"bot": sorted(SCOPES)}},
        "settings": {
            "event_subscriptions": {"bot_events": ["app_mention", "message.im", "user_change"], **at("request_url")},
            "interactivity": {"is_enabled": True, **at("request_url")},
            "socket_mode_enabled": not address,
        },
    }
