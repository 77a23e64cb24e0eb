"""Each user's last deleted save, for Undo."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKeyConstraint, PrimaryKeyConstraint, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "last_deleted",
        Column("user_id", Text, nullable=False),
        Column("id", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("saved", BigInteger, nullable=False),
        Column("link", Text, nullable=False),
        Column("expires", BigInteger, nullable=False, index=True),
        PrimaryKeyConstraint("user_id", name="pk_last_deleted"),
        ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="fk_last_deleted_user_id", ondelete="CASCADE"
        ),
    )
