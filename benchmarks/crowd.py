"""Growing a played database to 100,000 characters and 1,000,000 rolls, by copying its own rows."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.fake_discord import GUILD_ID, USER_ID

CHARACTERS, ROLLS, SECRETS = 100_000, 1_000_000, 50_000


def crowd(file: Path, players: int) -> None:
    """A tenth of everything goes to the table that is measured, and its new rolls to the players who are."""

    def copy(table: str, count: int, where: str = "1", **values: str) -> None:
        columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
        db.execute(
            f"WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < {count}) "
            f"INSERT INTO {table} SELECT {', '.join(values.get(name, f'model.{name}') for name in columns)} "
            f"FROM counter, (SELECT * FROM {table} WHERE {where} LIMIT 1) AS model"
        )

    table_id = f"CASE WHEN n % 10 THEN {GUILD_ID} + n % 9000 + 1 ELSE {GUILD_ID} END"
    stranger = f"{USER_ID} + 1000000 + n % {CHARACTERS}"
    roller = f"CASE WHEN n % 10 THEN {stranger} ELSE {USER_ID} + n / 10 % {players} END"
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        copy(
            "characters",
            CHARACTERS,
            "owner_id",
            id="1000000 + n",
            table_id=table_id,
            owner_id=stranger,
            key="'extra ' || n",
        )
        copy(
            "changes",
            CHARACTERS,
            id="1000000 + n",
            character_id="1000000 + n",
            table_id=table_id,
            user_id=stranger,
            batch="n",
        )
        copy(
            "rolls",
            ROLLS,
            "amendable",
            id="model.id - 10000000000 + n",
            table_id=table_id,
            user_id=roller,
            call_id="NULL",
        )
        copy(
            "secrets",
            SECRETS,
            id="model.id - 10000000000 + n",
            table_id=table_id,
            user_id=roller,
            roller_id=roller,
            character_id="1000000 + n",
            call_id="NULL",
        )
