"""Whether a decision's outcome was computed."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("decisions", sa.Column("computed", sa.Boolean(), nullable=True))
