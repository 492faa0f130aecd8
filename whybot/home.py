"""Where one installation keeps its state."""

import os
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from propcache.api import cached_property

from db import OPERATOR, Decision, Log, NotFoundError, Turn
from whybot.errors import WhybotError
from whybot.settings import Settings

if TYPE_CHECKING:
    from actions.explaining.case import Case
    from actions.phrasing.phraser import Phraser
    from actions.versions.cache import Deciders

DEFAULT_ADDRESS = "http://127.0.0.1:8000"


@dataclass(frozen=True)
class Home:
    folder: Path
    database_url: str | None = None
    settings: Settings = field(default_factory=Settings.from_environment)

    @classmethod
    def from_environment(cls) -> "Home":
        folder = Path(os.environ.get("WHYBOT_HOME") or ".whybot").absolute()
        return cls(folder, os.environ.get("WHYBOT_DATABASE_URL"))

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
        return Log(self.database_url or self.private_file("whybot.db"), self.settings.timeout / 2)

    @property
    def existing_log(self) -> Log:
        """For a command that would do harm, or mislead, by working on a new and empty one."""
        if not self.database_url and not (self.folder / "whybot.db").exists():
            raise WhybotError(f"there is no decision log in {self.folder}; set WHYBOT_HOME to the home that is meant")
        return self.log

    @cached_property
    def deciders(self) -> "Deciders":
        # Imported late: it brings in scikit-learn, which `key` and `link` have no use for.
        from actions.versions.cache import Deciders
        from actions.versions.processes.pool import POOL

        POOL.limit(self.settings.timeout, self.settings.model_memory)
        return Deciders(self.log, self.settings.timeout)

    @cached_property
    def phraser(self) -> "Phraser":
        from actions.phrasing.phraser import Phraser, TemplateFileError

        try:
            return Phraser(self.folder / "templates")
        except TemplateFileError as error:
            raise WhybotError(str(error)) from None

    def decision(self, decider: str, decision_id: str) -> Decision:
        """A decision that the operator named, with an error that says which part is wrong."""
        self.log.versions.find(decider)
        try:
            return self.log.decisions.get(OPERATOR, decider, decision_id)
        except NotFoundError:
            theirs = self.log.decisions.of_subject(OPERATOR, decider, decision_id)
            hint = f"; that is a subject, whose latest is {theirs.decision_id}" if theirs else ""
            raise NotFoundError(f"{decider} has no decision {decision_id!r}{hint}") from None

    def as_subject(self, decision: Decision) -> "Case":
        """The case as its subject would be told it, outside any conversation."""
        from actions.explaining.case import Case

        turn = Turn(0, decision.subject_scope, is_first=False)
        return Case(turn, self.log, self.deciders, decision.version_id, decision)

    def subject(self, decider: str, subject_id: str | None, decision_id: str | None) -> Decision:
        """One of the decisions of a subject that the operator named, by their id or by that of a decision."""
        if (subject_id is None) == (decision_id is None):
            raise WhybotError("name the subject in one way: --subject ID, or --decision ID")
        if decision_id is not None:
            return self.decision(decider, decision_id)
        self.log.versions.find(decider)
        if not (found := self.log.decisions.of_subject(OPERATOR, decider, subject_id or "")):
            raise NotFoundError(f"{decider} has no subject {subject_id!r}; for a decision's id, use --decision")
        if found.in_crowd:
            raise WhybotError(f"name one of the decisions with --decision. {crowd_notice(found)}")
        return found

    @property
    def examples(self) -> Path:
        return self.folder / "examples.yaml"

    @property
    def address(self) -> str:
        """Where people reach this whybot: WHYBOT_URL, or else where it was last served."""
        return (self.known_address or DEFAULT_ADDRESS).rstrip("/")

    @property
    def known_address(self) -> str | None:
        served = self.folder / "address"
        return os.environ.get("WHYBOT_URL") or (served.read_text() if served.exists() else None)

    def note_address(self, address: str) -> None:
        self.path("address").write_text(address)

    def link(self, token: str) -> str:
        # A browser never sends the part after the #, so the token reaches no access log.
        return f"{self.address}/#token={token}"


def crowd_notice(decision: Decision) -> str:
    """For an operator who acts on a decision whose subject id is a crowd's."""
    command = f"whybot subject {decision.decider} {shlex.quote(decision.subject_id or '')} --is one"
    return (
        f"The subject id {decision.subject_id!r} may stand for strangers, so each of its decisions is taken alone. "
        f"If it is one real subject, say so first: {command}"
    )
