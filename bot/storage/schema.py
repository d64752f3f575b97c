"""The database's tables. A change here needs a revision in ``migrations``."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

# SQLite's INTEGER is 64 bits wide already, and only under that name does a key become the row's own id.
ID = BigInteger().with_variant(Integer(), "sqlite")
# Names are searched by range, which needs the same order everywhere.
KEY = Text().with_variant(Text(collation="C"), "postgresql")


def _column(name: str, kind: Any, *rest: Any, optional: bool = False) -> Column[Any]:
    return Column(name, kind, *rest, nullable=optional)


def _snowflake() -> Column[Any]:
    """A key that is Discord's id for something, and so also says when that was made."""
    return Column("id", ID, primary_key=True, autoincrement=False)


def _roll_columns() -> list[Column[Any]]:
    return [
        _column("table_id", ID),
        _column("user_id", ID),
        _column("channel_id", ID),
        _column("room_id", ID, optional=True),  # whoever can see this channel saw the roll; none in a private thread
        _column("character_id", ID, optional=True),
        _column("call_id", ID, optional=True),
    ]


# A server's default table, and a user's personal one, have no row until something about them changes.
tables = Table(
    "tables",
    metadata,
    _snowflake(),  # of the server, category, channel or user
    _column("owner_id", ID),  # the server, or the user
    _column("home_id", ID),  # the channel for what a GM posts from their DMs
    _column("scope", Text),
    _column("name", Text),
    _column("system", Text),
    _column("settings", Text),
)

gms = Table(
    "gms",
    metadata,
    Column("table_id", ID, primary_key=True),
    Column("user_id", ID, primary_key=True),
    _column("since", ID),  # sees only the secrets with a later id
    Index("gms_by_user", "user_id"),
)

characters = Table(
    "characters",
    metadata,
    Column("id", ID, primary_key=True),
    _column("table_id", ID),
    _column("owner_id", ID, optional=True),  # none for an NPC or a sheet not yet handed out
    _column("key", KEY),
    _column("system", Text),
    _column("sheet", Text),
    _column("npc", Boolean),
    _column("deleted", Boolean),
    _column("version", Integer),
    Index("characters_by_name", "table_id", "deleted", "key"),
    Index("characters_by_table", "table_id", "deleted", "owner_id"),
    Index("characters_by_owner", "owner_id"),
    sqlite_autoincrement=True,  # an old button must never reach a new character
)

choices = Table(
    "choices",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("channel_id", ID, primary_key=True),
    _column("chosen", ID),
    _column("character_id", ID, ForeignKey("characters.id", ondelete="CASCADE")),
    Index("choices_by_character", "character_id"),
)

changes = Table(
    "changes",
    metadata,
    Column("id", ID, primary_key=True),
    _column("character_id", ID, ForeignKey("characters.id", ondelete="CASCADE")),
    _column("table_id", ID),
    _column("batch", ID),  # the interaction that made it
    _column("user_id", ID, optional=True),  # none once they are forgotten
    _column("what", Text),
    _column("was_owner_id", ID, optional=True),
    _column("was_sheet", Text),
    _column("was_npc", Boolean),
    _column("was_deleted", Boolean),
    _column("undone", Boolean),  # an undo is logged as undone, so that the next undo goes further back
    Index("changes_by_character", "character_id", "id"),
    Index("changes_by_user", "user_id", "table_id", "id"),
    Index("changes_by_table", "table_id", "id"),
    Index("changes_by_batch", "batch"),
    Index("changes_by_former_owner", "was_owner_id"),
    sqlite_autoincrement=True,
)

rolls = Table(
    "rolls",
    metadata,
    _snowflake(),  # of the interaction, so that none is stored twice and there are no numbers to show a gap
    *_roll_columns(),
    _column("private", Boolean),
    _column("amendable", Boolean),
    _column("faces", LargeBinary),  # a byte of sides and a byte of face for each die, for /history luck
    _column("body", Text),
    Index("rolls_by_table", "table_id", "id"),
    Index("rolls_by_user", "user_id", "table_id", "id", "faces"),  # so that luck reads nothing but this
    Index("rolls_by_call", "call_id", sqlite_where=text("call_id IS NOT NULL")),
)

# Apart from the rolls, so that no query on those can leak one.
secrets = Table(
    "secrets",
    metadata,
    _snowflake(),
    Column("part", Integer, primary_key=True),  # one interaction can roll for a whole party
    *_roll_columns(),
    _column("roller_id", ID),  # who gave the command, which may be a GM rolling for the user
    _column("silent", Boolean),
    _column("waiting", Boolean),
    _column("revealed", Boolean),
    _column("skill", Text),
    _column("answer", Text),
    _column("body", Text),
    Index("secrets_by_table", "table_id", "id", "part"),
    Index("secrets_waiting", "table_id", "waiting", "id", "part"),
    Index("secrets_by_user", "user_id", "table_id", "id"),
    Index("secrets_by_roller", "roller_id", "table_id", "id"),
    Index("secrets_by_question", "character_id", "skill", "id"),
    Index("secrets_by_call", "call_id"),
)

calls = Table(
    "calls",
    metadata,
    _snowflake(),
    _column("table_id", ID),
    _column("user_id", ID),
    _column("closed", Boolean),
    _column("message_id", ID),  # of its card, known from the first roll; 0 until then
    _column("body", Text),
    Index("calls_by_user", "user_id"),
)

macros = Table(
    "macros",
    metadata,
    Column("user_id", ID, primary_key=True),
    Column("name", Text, primary_key=True),
    _column("dice", Text),
)

drafts = Table(
    "drafts",
    metadata,
    _snowflake(),
    _column("user_id", ID),
    _column("body", Text),
    Index("drafts_by_user", "user_id"),
)
