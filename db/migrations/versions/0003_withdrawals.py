"""Whether an objection asks to withdraw the review."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("objections", sa.Column("withdraws", sa.Boolean(), nullable=False, server_default=sa.false()))
