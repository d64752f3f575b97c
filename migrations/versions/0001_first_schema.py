"""Tables, characters and their log, rolls, secrets, calls, macros and drafts."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _character() -> sa.Column[Any]:
    return sa.Column("character_id", ID, sa.ForeignKey("characters.id", ondelete="CASCADE"), nullable=False)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        *_required(ID, "owner_id", "home_id"),
        *_required(sa.Text, "scope", "name", "system", "settings"),
    )
    op.create_table(
        "gms",
        *_required(ID, "table_id", "user_id", "since"),
        sa.PrimaryKeyConstraint("table_id", "user_id"),
        sa.Index("gms_by_user", "user_id"),
    )
    op.create_table(
        "characters",
        sa.Column("id", ID, primary_key=True),
        *_required(ID, "table_id"),
        *_optional(ID, "owner_id"),
        *_required(KEY, "key"),
        *_required(sa.Text, "system", "sheet"),
        *_required(sa.Boolean, "npc", "deleted"),
        *_required(sa.Integer, "version"),
        sa.Index("characters_by_name", "table_id", "deleted", "key"),
        sa.Index("characters_by_table", "table_id", "deleted", "owner_id"),
        sa.Index("characters_by_owner", "owner_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "choices",
        *_required(ID, "user_id", "channel_id", "chosen"),
        _character(),
        sa.PrimaryKeyConstraint("user_id", "channel_id"),
        sa.Index("choices_by_character", "character_id"),
    )
    op.create_table(
        "changes",
        sa.Column("id", ID, primary_key=True),
        _character(),
        *_required(ID, "table_id", "batch"),
        *_optional(ID, "user_id", "was_owner_id"),
        *_required(sa.Text, "what", "was_sheet"),
        *_required(sa.Boolean, "was_npc", "was_deleted", "undone"),
        sa.Index("changes_by_character", "character_id", "id"),
        sa.Index("changes_by_user", "user_id", "table_id", "id"),
        sa.Index("changes_by_table", "table_id", "id"),
        sa.Index("changes_by_batch", "batch"),
        sa.Index("changes_by_former_owner", "was_owner_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rolls",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        *_required(ID, "table_id", "user_id", "channel_id"),
        *_optional(ID, "room_id", "character_id", "call_id"),
        *_required(sa.Boolean, "private", "amendable"),
        *_required(sa.LargeBinary, "faces"),
        *_required(sa.Text, "body"),
        sa.Index("rolls_by_table", "table_id", "id"),
        sa.Index("rolls_by_user", "user_id", "table_id", "id", "faces"),
    )
    in_a_call = sa.text("call_id IS NOT NULL")
    op.create_index("rolls_by_call", "rolls", ["call_id"], sqlite_where=in_a_call)
    op.create_table(
        "secrets",
        *_required(ID, "id"),
        *_required(sa.Integer, "part"),
        *_required(ID, "table_id", "user_id", "channel_id"),
        *_optional(ID, "room_id", "character_id", "call_id"),
        *_required(ID, "roller_id"),
        *_required(sa.Boolean, "silent", "waiting", "revealed"),
        *_required(sa.Text, "skill", "answer", "body"),
        sa.PrimaryKeyConstraint("id", "part"),
        sa.Index("secrets_by_table", "table_id", "id", "part"),
        sa.Index("secrets_waiting", "table_id", "waiting", "id", "part"),
        sa.Index("secrets_by_user", "user_id", "table_id", "id"),
        sa.Index("secrets_by_roller", "roller_id", "table_id", "id"),
        sa.Index("secrets_by_question", "character_id", "skill", "id"),
        sa.Index("secrets_by_call", "call_id"),
    )
    op.create_table(
        "calls",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        *_required(ID, "table_id", "user_id"),
        *_required(sa.Boolean, "closed"),
        *_required(ID, "message_id"),
        *_required(sa.Text, "body"),
        sa.Index("calls_by_user", "user_id"),
    )
    op.create_table(
        "macros",
        *_required(ID, "user_id"),
        *_required(sa.Text, "name", "dice"),
        sa.PrimaryKeyConstraint("user_id", "name"),
    )
    op.create_table(
        "drafts",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        *_required(ID, "user_id"),
        *_required(sa.Text, "body"),
        sa.Index("drafts_by_user", "user_id"),
    )
