"""Whether a decision's outcome was computed, and which subject ids stand for one subject."""

import sqlalchemy as sa
from alembic import op

from db.placeholders import is_placeholder
from db.subjects import count_in

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("decisions", sa.Column("computed", sa.Boolean(), nullable=True))
    subjects = op.create_table(
        "subjects",
        sa.Column("decider", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("meaning", sa.Text(), nullable=True),
        sa.Column("is_crowd", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["decider"], ["deciders.name"], name=op.f("fk_subjects_decider")),
        sa.PrimaryKeyConstraint("decider", "subject_id", name=op.f("pk_subjects")),
    )
    connection = op.get_bind()
    ids = sa.text("SELECT DISTINCT decider, subject_id FROM decisions WHERE subject_id IS NOT NULL")
    # Format 0001 took some placeholders, such as "not provided", for ids.
    placeholders = [dict(row) for row in connection.execute(ids).mappings() if is_placeholder(row["subject_id"])]
    if placeholders:
        connection.execute(subjects.insert().values(size=0, meaning="nobody", is_crowd=True), placeholders)
    for decider in connection.scalars(sa.text("SELECT name FROM deciders")).all():
        count_in(connection, decider, 0)
