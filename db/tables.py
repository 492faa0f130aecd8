"""The schema. A change here needs a migration; a test compares the two. Times are UTC."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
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
)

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
    Column("added_at", DateTime, nullable=False),
    UniqueConstraint("decider", "number"),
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
    Column("inputs", JSON, nullable=False),
    # A classifier or an agent has an outcome (its class or action); a regressor has an estimate.
    Column("outcome", Text),
    Column("estimate", Double),
    # What the model gave when the decision was logged: a score for each outcome, or {"estimate": x}.
    Column("scores", JSON, nullable=False),
    Column("decided_by", Text),
    Column("goal", Text),
    Column("trigger", Text),
    Column("logged_at", DateTime, nullable=False),
    UniqueConstraint("decider", "decision_id"),
    Index(None, "decider", "subject_id"),
)

credentials = Table(
    "credentials",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    # A subject's link opens on this decision, and reaches the others of the same subject.
    Column("decision", ForeignKey("decisions.sequence")),
    Column("created_at", DateTime, nullable=False),
    Column("expires_at", DateTime),
)

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    # Empty for the operator's own conversations, held on the command line.
    Column("credential", ForeignKey("credentials.id")),
    # Set when the asker is a subject: one of their decisions.
    Column("subject_of", ForeignKey("decisions.sequence")),
    Column("slots", JSON, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("started_at", DateTime, nullable=False),
)

turns = Table(
    "turns",
    metadata,
    Column("sequence", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("conversation", ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False, index=True),
    # Empty for the greeting with which the assistant opens a conversation.
    Column("question", Text),
    Column("asked_at", DateTime, nullable=False),
    # Empty until the question is answered, and for good if it never was.
    Column("answer", JSON(none_as_null=True)),
)

# A turn in which someone contested a decision. The turn has their words, and its conversation the context.
objections = Table(
    "objections",
    metadata,
    Column("turn", ForeignKey("turns.sequence", ondelete="CASCADE"), primary_key=True),
    Column("decision", ForeignKey("decisions.sequence"), nullable=False, index=True),
    Column("made_at", DateTime, nullable=False),
)
