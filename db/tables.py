"""The schema. A change here needs a migration; a test compares the two. Times are UTC."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
    text,
)

# The last migration.
FORMAT = "0003"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers rows by itself only in a column that is declared INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


deciders = Table(
    "deciders",
    metadata,
    Column("name", Text, primary_key=True),
    # The last number given to a decision that came without an id.
    Column("last_number", BigInteger, nullable=False),
)

# Model files and reference tables, by their SHA-256, so that versions share what did not change.
blobs = Table(
    "blobs",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("decider", ForeignKey("deciders.name"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("spec", JSON, nullable=False),
    Column("model_digest", ForeignKey("blobs.digest"), nullable=False),
    Column("data_digest", ForeignKey("blobs.digest"), nullable=False),
    # The digests of what else belongs to the version, by name: held-out rows, and contexts' outputs.
    Column("attachments", JSON, nullable=False),
    # Its features, outcomes and words, so that the log can be read and asked about when the model no longer loads.
    Column("outline", JSON, nullable=False),
    Column("added_at", DateTime, nullable=False),
    UniqueConstraint("decider", "number"),
)

# What was worked out once about a version as a whole. It can be made again from the version.
studies = Table(
    "studies",
    metadata,
    Column("version_id", ForeignKey("versions.id"), primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

decisions = Table(
    "decisions",
    metadata,
    Column("sequence", Serial, primary_key=True),
    Column("decider", ForeignKey("deciders.name"), nullable=False),
    Column("decision_id", Text, nullable=False),
    Column("version_id", ForeignKey("versions.id"), nullable=False),
    Column("subject_id", Text),
    Column("decided_at", DateTime),
    # Minutes east of UTC where it was decided, so that an answer names the day that the person remembers.
    Column("utc_offset", Integer),
    # A list, in the order of its version's features. With the names in it, the log would be twice the size.
    Column("inputs", JSON, nullable=False),
    # A classifier or an agent has an outcome (its class or action); a regressor has an estimate.
    Column("outcome", Text),
    Column("estimate", Double),
    # What the model gave when the decision was logged: a score for each outcome, or {"estimate": x}.
    Column("scores", JSON, nullable=False),
    Column("decided_by", Text),
    Column("goal", Text),
    Column("trigger", Text),
    # For an override or a correction: the id of the decision that it amends, and the first decision in that line.
    Column("amends", Text),
    Column("origin", ForeignKey("decisions.sequence")),
    Column("logged_at", DateTime, nullable=False),
    # Whether whybot worked out the outcome, as the caller gave neither that nor a score. Format 0001 did not say.
    Column("computed", Boolean),
    UniqueConstraint("decider", "decision_id"),
    Index(None, "decider", "sequence"),
    Index(None, "origin", **_where("origin IS NOT NULL")),
    # So that a request which is under way never meets another decision under an erased one's number.
    sqlite_autoincrement=True,
)
BY_SUBJECT = Index(None, *decisions.c["decider", "subject_id", "sequence"], **_where("subject_id IS NOT NULL"))
DATED = func.coalesce(decisions.c.decided_at, decisions.c.logged_at)

# A decider's busiest subject ids, and those of which the operator has said what they mean.
subjects = Table(
    "subjects",
    metadata,
    Column("decider", ForeignKey("deciders.name"), primary_key=True),
    Column("subject_id", Text, primary_key=True),
    Column("size", BigInteger, nullable=False),
    # "one" or "nobody".
    Column("meaning", Text),
    Column("is_crowd", Boolean, nullable=False),
)

# How many decisions there are of each day, in UTC, and outcome.
tallies = Table(
    "tallies",
    metadata,
    Column("decider", ForeignKey("deciders.name"), primary_key=True),
    Column("day", Date, primary_key=True),
    Column("outcome", Text, primary_key=True),
    Column("by_hand", Boolean, primary_key=True),
    Column("size", BigInteger, nullable=False),
    # None of them has a later sequence.
    Column("last", BigInteger, nullable=False),
)

reasons = Table(
    "reasons",
    metadata,
    Column("decision", ForeignKey("decisions.sequence", ondelete="CASCADE"), primary_key=True),
    Column("content", JSON, nullable=False),
    Column("stored_at", DateTime, nullable=False),
)

# What really happened after a decision: a class, a number, or one of an agent's failures.
actuals = Table(
    "actuals",
    metadata,
    Column("decision", ForeignKey("decisions.sequence", ondelete="CASCADE"), primary_key=True),
    Column("actual", Text, nullable=False),
    Column("logged_at", DateTime, nullable=False),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    # A subject's link opens on this decision, and reaches the others of the same subject.
    Column("decision", ForeignKey("decisions.sequence"), index=True),
    # Who or what a key is for.
    Column("label", Text),
    Column("created_at", DateTime, nullable=False),
    Column("expires_at", DateTime),
    Column("revoked_at", DateTime),
    sqlite_autoincrement=True,
)

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    # Empty for conversations on the command line and in Slack.
    Column("credential", ForeignKey("credentials.id"), index=True),
    # Set when the asker is a subject: one of their decisions.
    Column("subject_of", ForeignKey("decisions.sequence"), index=True),
    # A script's, of which nobody is to be told.
    Column("rehearsal", Boolean, nullable=False),
    Column("slots", JSON, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("started_at", DateTime, nullable=False),
)
# An operator who asks in a subject's place has no credential, and is staff.
IS_SUBJECTS = conversations.c.subject_of.is_not(None) & conversations.c.credential.is_not(None)

turns = Table(
    "turns",
    metadata,
    Column("sequence", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("conversation", ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False, index=True),
    # The decision in focus.
    Column("decision", ForeignKey("decisions.sequence"), index=True),
    # Empty for the greeting with which the assistant opens a conversation.
    Column("question", Text),
    Column("asked_at", DateTime, nullable=False),
    # The asker's own name for the question, so that a retry is not a second turn.
    Column("request", Text, unique=True),
    # Whether it ran the model on inputs of a subject's choosing.
    Column("probe", Boolean, nullable=False),
    # Empty until the question is answered, and for good if it never was.
    Column("answer", JSON(none_as_null=True)),
)

# The decisions that an answer told of, beside the one in focus.
mentions = Table(
    "mentions",
    metadata,
    Column("turn", ForeignKey("turns.sequence", ondelete="CASCADE"), primary_key=True),
    Column("decision", ForeignKey("decisions.sequence"), primary_key=True, index=True),
)

# A request that a person look at a decision. A decision has at most one that is open.
reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("decision", ForeignKey("decisions.sequence", ondelete="CASCADE"), nullable=False, index=True),
    Column("opened_at", DateTime, nullable=False),
    Column("closed_at", DateTime),
    Column("closed_by", ForeignKey("credentials.id")),
    Column("outcome", Text),
    Column("note", Text),
    Index("ix_reviews_open", "decision", unique=True, **_where("closed_at IS NULL")),
    sqlite_autoincrement=True,
)

# A turn in which someone contested a decision. The turn has their words, and its conversation the context.
objections = Table(
    "objections",
    metadata,
    Column("turn", ForeignKey("turns.sequence", ondelete="CASCADE"), primary_key=True),
    Column("review", ForeignKey("reviews.id", ondelete="CASCADE"), nullable=False, index=True),
    # The values that they say are the right ones, by feature.
    Column("corrections", JSON, nullable=False),
    Column("withdraws", Boolean, nullable=False, server_default=false()),
)

# News of a review, waiting to be sent on.
outbox = Table(
    "outbox",
    metadata,
    Column("review", ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    # Empty once it is sent. Whoever takes it moves this on, so that others leave it alone for a while.
    Column("due_at", DateTime, index=True),
)

# Events from a chat service that are being answered, or were.
deliveries = Table(
    "deliveries",
    metadata,
    Column("event", Text, primary_key=True),
    Column("taken_at", DateTime, nullable=False, index=True),
    Column("done", Boolean, nullable=False),
)

# What a thread in a chat service is about, and its conversation once it has one.
threads = Table(
    "threads",
    metadata,
    Column("key", Text, primary_key=True),
    Column("conversation", ForeignKey("conversations.id", ondelete="CASCADE"), index=True),
    Column("decider", Text),
    Column("decision_id", Text),
)
