"""What belongs to a user at no table in particular: macros, drafts, and being forgotten."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from bot.storage import schema
from bot.storage.codec import DAY
from bot.storage.database import Database, Reader, Transaction
from bot.storage.schema import changes, characters, drafts, gms, tables

DRAFT_DAYS = 14


async def read_macros(db: Reader, user_id: int) -> Mapping[str, str]:
    query = select(schema.macros).filter_by(user_id=user_id).order_by(schema.macros.c.name)
    return {row.name: row.dice for row in await db.rows(query)}


async def macros(db: Database, user_id: int) -> Mapping[str, str]:
    return await db.cache.get(user_id, "macros", lambda: read_macros(db, user_id))


async def set_macro(tx: Transaction, user_id: int, name: str, dice: str | None) -> None:
    await tx.run(schema.macros.delete().filter_by(user_id=user_id, name=name))
    if dice is not None:
        await tx.run(schema.macros.insert().values(user_id=user_id, name=name, dice=dice))
    tx.stale.add(user_id)


async def keep_draft(db: Database, draft_id: int, user_id: int, content: object) -> None:
    """Keep what a button will need and its id has no room for."""
    async with db.write(user_id) as tx:
        await tx.run(drafts.delete().where(drafts.c.id < draft_id - DRAFT_DAYS * DAY))
        await tx.run(drafts.insert().values(id=draft_id, user_id=user_id, body=json.dumps(content)))


async def all_drafts(db: Reader, user_id: int, *, only: int | None = None) -> list[Any]:
    query = select(drafts.c.body).filter_by(user_id=user_id, **({"id": only} if only else {}))
    return [json.loads(row.body) for row in await db.rows(query)]


async def forget(tx: Transaction, user_id: int) -> None:
    """Delete all that is theirs, and take their id off what belongs to others."""
    servers = select(tables.c.owner_id).join(gms, gms.c.table_id == tables.c.id).where(gms.c.user_id == user_id)
    tx.stale.update([user_id], (row.owner_id for row in await tx.rows(servers)))
    await tx.run(characters.delete().filter_by(owner_id=user_id))  # their log goes with them
    await tx.run(changes.update().filter_by(user_id=user_id).values(user_id=None))
    await tx.run(changes.update().filter_by(was_owner_id=user_id).values(was_owner_id=None))
    await tx.run(schema.secrets.update().filter_by(roller_id=user_id).values(roller_id=0))
    await tx.run(drafts.delete().where(drafts.c.body.contains(str(user_id))))  # such as a GM's form for their sheet
    await tx.run(tables.delete().filter_by(id=user_id))
    for table in (schema.rolls, schema.secrets, schema.calls, schema.choices, schema.macros, drafts, gms):
        await tx.run(table.delete().filter_by(user_id=user_id))
