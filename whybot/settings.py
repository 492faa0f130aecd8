"""What the operator sets in the environment, beside where things are kept."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from whybot.errors import WhybotError

LINK_DAYS, LONGEST_LINK_DAYS = 30, 3650
# Rasa gives a turn 60 seconds.
LONGEST_TIMEOUT = 45


def _matching(pattern: str, expected: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"expected {expected}, not {text!r}")
        return text

    return check


def _listed(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


_ORIGIN = r"https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?"
Origin = Annotated[
    str,
    AfterValidator(lambda text: text.lower().rstrip("/")),
    AfterValidator(_matching(_ORIGIN, "an origin such as https://www.example.com")),
]
Rate = Annotated[str, AfterValidator(_matching(r"[1-9]\d*/(second|minute|hour|day)", "a rate such as 300/minute"))]
User = Annotated[str, AfterValidator(_matching(r"[UW][A-Z0-9]+", "a member ID such as U012ABCDE"))]
Channel = Annotated[str, AfterValidator(_matching(r"[CG][A-Z0-9]+", "a channel ID such as C012ABCDE"))]


class Settings(BaseSettings):
    """Each is read from WHYBOT_ and its name in capitals; Slack's three secrets have their usual names."""

    # Lists are written with commas or spaces, and are not to be decoded as JSON.
    model_config = SettingsConfigDict(frozen=True, env_prefix="WHYBOT_", enable_decoding=False, populate_by_name=True)

    origins: Annotated[tuple[Origin, ...], BeforeValidator(_listed)] = ()
    key_rate: Rate = "2000/second"
    subject_rate: Rate = "300/minute"
    daily_what_ifs: int = Field(default=100, ge=0)
    timeout: float = Field(default=20, gt=0, le=LONGEST_TIMEOUT)
    retention_days: int | None = Field(default=None, ge=1, le=36_500)
    store_reasons: bool = False
    model_memory: int | None = Field(default=None, ge=1)
    """In megabytes."""

    slack_bot_token: SecretStr | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    slack_app_token: SecretStr | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    slack_signing_secret: SecretStr | None = Field(default=None, validation_alias="SLACK_SIGNING_SECRET")
    slack_users: Annotated[tuple[User, ...], BeforeValidator(_listed)] = ()
    slack_channels: Annotated[tuple[Channel, ...], BeforeValidator(_listed)] = ()
    slack_reviews: Channel | None = None
    slack_guests: bool = False
    slack_api: str = "https://slack.com/api/"

    @model_validator(mode="before")
    @classmethod
    def _skip_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A secret from a file often ends in a line break, and a blank variable is as good as unset."""
        trimmed = {name: value.strip() if isinstance(value, str) else value for name, value in given.items()}
        return {name: value for name, value in trimmed.items() if value != ""}

    @property
    def has_slack(self) -> bool:
        """An operator's own application may have a Slack token too, so one alone does not ask for Slack."""
        is_wanted = self.slack_users or self.slack_channels or self.slack_reviews
        return bool(is_wanted or (self.slack_bot_token and (self.slack_app_token or self.slack_signing_secret)))

    @classmethod
    def variable(cls, name: str) -> str:
        return str(cls.model_fields[name].validation_alias or f"WHYBOT_{name.upper()}")

    @classmethod
    def from_environment(cls) -> "Settings":
        """As `Settings()`, with an error that names the variable."""
        try:
            return cls()
        except ValidationError as error:
            first = error.errors()[0]
            problem = first["msg"].removeprefix("Value error, ")
            raise WhybotError(f"{cls.variable(str(first['loc'][0]))}: {problem}") from None
