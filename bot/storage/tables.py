"""Tables (campaigns) and their GMs."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import Row, bindparam, select

from bot.storage.database import Database, Reader, Transaction
from bot.storage.schema import gms, tables
from rules.system import Game
from rules.systems import DEFAULT, SYSTEMS

Kind = Literal["channel", "category", "server", "personal"]


class Scope(NamedTuple):
    kind: Kind
    id: int


class Table(Struct, frozen=True):
    id: int
    owner_id: int
    scope: Kind
    system: str = DEFAULT
    settings: str = "{}"
    name: str = ""
    home_id: int = 0
    gms: Mapping[int, int] = {}  # each with the id after which they see secrets

    @property
    def game(self) -> Game:
        return _game(self.system, self.settings)

    @property
    def chosen(self) -> dict[str, str]:
        return dict(json.loads(self.settings))

    def with_defaults(self) -> "Table":
        return Table(self.id, self.owner_id, self.scope)

    def shows_secret(self, user_id: int, roll_id: int) -> bool:
        return user_id in self.gms and roll_id > self.gms[user_id]


@lru_cache(maxsize=1024)
def _game(system: str, settings: str) -> Game:
    return SYSTEMS[system](json.loads(settings))


_WITH_GMS = select(tables, gms.c.user_id, gms.c.since).outerjoin(gms, gms.c.table_id == tables.c.id)
_BY_IDS = _WITH_GMS.where(tables.c.id.in_(bindparam("ids", expanding=True)))


def _tables(rows: Sequence[Row[*tuple[Any, ...]]]) -> dict[int, Table]:
    found: dict[int, Table] = {}
    for row in rows:
        named = {each.user_id: each.since for each in rows if each.id == row.id and each.user_id}
        found[row.id] = Table(row.id, row.owner_id, row.scope, row.system, row.settings, row.name, row.home_id, named)
    return found


async def governing(db: Reader, scopes: Sequence[Scope]) -> Table:
    """The table of the narrowest scope that has one. The last scope always has."""
    found = _tables(await db.rows(_BY_IDS, {"ids": [scope.id for scope in scopes]}))
    kind, widest = scopes[-1]
    return next((found[scope.id] for scope in scopes if scope.id in found), Table(widest, widest, kind))


async def at(db: Database, scopes: tuple[Scope, ...]) -> Table:
    return await db.cache.get(scopes[-1].id, scopes, lambda: governing(db, scopes))


async def get(db: Reader, table_id: int) -> Table:
    """A table by id. One with no row has the default rules and no GM."""
    return await governing(db, [Scope("server", table_id)])


async def stored(db: Reader, table_id: int) -> Table | None:
    """None for a table that has been removed, or a default one that has never been changed."""
    return _tables(await db.rows(_BY_IDS, {"ids": [table_id]})).get(table_id)


async def reread(db: Reader, table: Table) -> Table:
    return await stored(db, table.id) or table.with_defaults()


async def run_by(db: Reader, user_id: int) -> list[Table]:
    theirs = select(gms.c.table_id).where(gms.c.user_id == user_id).correlate(None)
    return list(_tables(await db.rows(_WITH_GMS.where(tables.c.id.in_(theirs)).order_by(tables.c.id))).values())


async def remove(tx: Transaction, table: Table) -> None:
    await tx.run(gms.delete().where(gms.c.table_id == table.id))
    await tx.run(tables.delete().where(tables.c.id == table.id))
    tx.stale.add(table.owner_id)


async def save(tx: Transaction, table: Table) -> None:
    await remove(tx, table)
    await tx.run(tables.insert().values({name: getattr(table, name) for name in tables.c.keys()}))  # noqa: SIM118
    if table.gms:
        await tx.run(
            gms.insert(), [{"table_id": table.id, "user_id": user, "since": since} for user, since in table.gms.items()]
        )
