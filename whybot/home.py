"""Where one installation keeps its state."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from db import OPERATOR, Decision, Log, NotFoundError
from whybot.settings import Settings

if TYPE_CHECKING:
    from actions.deciders import Deciders

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


@dataclass(frozen=True)
class Home:
    folder: Path
    database_url: str | None = None
    settings: Settings = field(default_factory=Settings)

    @classmethod
    def from_environment(cls) -> "Home":
        folder = Path(os.environ.get("WHYBOT_HOME") or ".whybot").absolute()
        return cls(folder, os.environ.get("WHYBOT_DATABASE_URL"), Settings.from_environment())

    def path(self, name: str) -> Path:
        """A file in the home. It holds people's details, so the folder is for its owner alone."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.folder / name

    def private_file(self, name: str) -> Path:
        path = self.path(name)
        path.touch(mode=0o600)
        return path

    @cached_property
    def log(self) -> Log:
        return Log(self.database_url or self.private_file("whybot.db"))

    @cached_property
    def deciders(self) -> "Deciders":
        # Imported late: it brings in scikit-learn, which `key` and `link` have no use for.
        from actions.deciders import Deciders

        return Deciders(self.log)

    def decision(self, decider: str, decision_id: str) -> Decision:
        """A decision that the operator named, with an error that says which part is wrong."""
        self.log.versions.find(decider)
        try:
            return self.log.decisions.get(OPERATOR, decider, decision_id)
        except NotFoundError:
            raise NotFoundError(f"{decider} has no decision {decision_id!r}") from None

    @property
    def examples(self) -> Path:
        return self.folder / "examples.yaml"

    @property
    def address(self) -> str:
        """Where people reach this whybot: WHYBOT_URL, or else where it was last served."""
        served = self.folder / "address"
        return (os.environ.get("WHYBOT_URL") or (served.read_text() if served.exists() else DEFAULT_ADDRESS)).rstrip(
            "/"
        )

    def note_address(self, address: str) -> None:
        self.path("address").write_text(address)

    def link(self, token: str) -> str:
        # A browser never sends the part after the #, so the token reaches no access log.
        return f"{self.address}/#token={token}"
