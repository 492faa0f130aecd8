import pytest

from whybot.errors import WhybotError
from whybot.settings import Settings


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("WHYBOT_ORIGINS", "example.com", "expected an origin"),
        ("WHYBOT_ORIGINS", "*", "expected an origin"),
        ("WHYBOT_ORIGINS", "https://a.example; script-src", "expected an origin"),
        ("WHYBOT_SLACK_CHANNELS", "#reviews", "expected a channel ID"),
        ("WHYBOT_KEY_RATE", "lots", "expected a rate"),
        ("WHYBOT_TIMEOUT", "50", "Input should be less than or equal to 45"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(WhybotError, match=f"{variable}: {message}"):
        Settings.from_environment()


def test_lists_are_plain_and_a_blank_is_unset(monkeypatch):
    monkeypatch.setenv("WHYBOT_SLACK_USERS", "U1, U2 U3")
    monkeypatch.setenv("WHYBOT_TIMEOUT", " ")
    settings = Settings.from_environment()
    assert (settings.slack_users, settings.timeout) == (("U1", "U2", "U3"), 20)


def test_slacks_secrets_have_their_usual_names_and_nothing_else_goes_without_the_prefix(monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-1\n")
    monkeypatch.setenv("TIMEOUT", "1")
    settings = Settings.from_environment()
    assert (settings.slack_bot_token.get_secret_value(), settings.timeout) == ("xoxb-1", 20)
    assert Settings(slack_bot_token="xoxb-2").slack_bot_token.get_secret_value() == "xoxb-2"
