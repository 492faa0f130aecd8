"""whybot's front door. Importing it loads only the HTTP client, so it is safe inside an operator's application."""

from whybot.client.recording import Client
from whybot.errors import WhybotError

__all__ = ["Client", "WhybotError"]
