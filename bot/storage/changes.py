"""The only way that a character is written: together with a log entry that can reverse it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import ColumnElement, bindparam, func, select, true

from bot.storage.characters import Character, from_row, sheet_of
from bot.storage.codec import encode
from bot.storage.database import AlreadyDone, Reader, Transaction
from bot.storage.schema import changes, characters
from rules.words import key


class Edit(NamedTuple):
    before: Character | None
    after: Character
    what: str


class Change(Struct, frozen=True):
    id: int
    batch: int
    user_id: int | None
    what: str
    undone: bool
    was: Character
    now: Character


def _columns(character: Character) -> dict[str, object]:
    return {
        "owner_id": character.owner_id,
        "key": key(character.name),
        "sheet": encode(character.sheet),
        "npc": character.npc,
        "deleted": character.deleted,
        "version": character.version,
    }


async def record(
    tx: Transaction, batch: int, user_id: int, edits: Sequence[Edit], undoing: Collection[int] = ()
) -> list[Character]:
    """Write the edits, and return the characters as they now stand. New ones have different names."""
    if await tx.rows(select(changes.c.id).where(changes.c.batch == batch).limit(1)):
        raise AlreadyDone
    saved = [replace(after, version=before.version + 1 if before else 1) for before, after, _ in edits]
    if old := [{"target": each.id, **_columns(each)} for each in saved if each.version > 1]:
        await tx.run(characters.update().where(characters.c.id == bindparam("target")), old)
    if new := [
        {"table_id": each.table_id, "system": each.system, **_columns(each)} for each in saved if each.version == 1
    ]:
        inserted = await tx.run(characters.insert().returning(characters.c.key, characters.c.id), new)
        ids = {row.key: row.id for row in inserted}
        saved = [replace(each, id=ids[key(each.name)]) if each.version == 1 else each for each in saved]
    entries = []
    for (before, _, what), now in zip(edits, saved, strict=True):
        was = before or replace(now, deleted=True)
        entries.append(
            {"character_id": now.id, "table_id": now.table_id, "batch": batch, "user_id": user_id, "what": what}
            | {"was_owner_id": was.owner_id, "was_sheet": encode(was.sheet), "was_npc": was.npc}
            | {"was_deleted": was.deleted, "undone": bool(undoing)}
        )
        tx.stale.update(owner_id for owner_id in (was.owner_id, now.owner_id) if owner_id)
    await tx.run(changes.insert(), entries)
    if undoing:
        await tx.run(changes.update().where(changes.c.id.in_(undoing)).values(undone=True))
    return saved


async def _where(db: Reader, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Change]:
    """Newest first."""
    logged = (column for column in changes.c if column.name not in ("id", "table_id"))
    query = select(characters, changes.c.id.label("change_id"), *logged).select_from(changes.join(characters))
    found = []
    for row in await db.rows(query.where(*conditions).order_by(changes.c.id.desc()).limit(limit)):
        now, sheet = from_row(row), sheet_of(row.system, row.was_sheet)
        was = replace(now, sheet=sheet, owner_id=row.was_owner_id, npc=row.was_npc, deleted=row.was_deleted)
        found.append(Change(row.change_id, row.batch, row.user_id, row.what, row.undone, was, now))
    return found


def _concerning(table_id: int, owner_id: int | None, character_id: int | None) -> ColumnElement[bool]:
    if character_id:
        return changes.c.character_id == character_id
    if owner_id:
        theirs = select(characters.c.id).where(characters.c.owner_id == owner_id, characters.c.table_id + 0 == table_id)
        return changes.c.character_id.in_(theirs.correlate(None))
    return changes.c.table_id == table_id


def _while_played_by(owner_id: int | None) -> ColumnElement[bool]:
    """A player's log leaves out what was done before the sheet was theirs, such as a GM's notes on an NPC."""
    return changes.c.was_owner_id + 0 == owner_id if owner_id else true()


async def page(
    db: Reader, table_id: int, *, owner_id: int | None, character_id: int | None, before: int, limit: int
) -> list[Change]:
    """The log of one character, or else of one player's, or else of the whole table."""
    wanted = _concerning(table_id, owner_id, character_id), _while_played_by(owner_id)
    return await _where(db, *wanted, changes.c.id < before, limit=limit)


async def last_to_theirs(db: Reader, table_id: int, owner_id: int) -> list[Change]:
    return await _where(db, _concerning(table_id, owner_id, None), ~changes.c.undone, limit=1)


async def last_to_any(db: Reader, character_ids: Collection[int]) -> list[Change]:
    return await _where(db, changes.c.character_id.in_(character_ids), ~changes.c.undone, limit=1)


async def last_made_by(db: Reader, table_id: int, user_id: int) -> list[Change]:
    return await _where(db, changes.c.user_id == user_id, changes.c.table_id == table_id, ~changes.c.undone, limit=1)


async def in_batch(db: Reader, batch: int) -> list[Change]:
    return await _where(db, changes.c.batch == batch)


async def overtaken(db: Reader, wanted: Sequence[Change], by_any: bool) -> list[Change]:
    """Those of these changes whose character has a later one that still stands, or with ``by_any``, any later one."""
    query = (
        select(changes.c.character_id, func.max(changes.c.id))
        .where(changes.c.character_id.in_([change.now.id for change in wanted]))
        .where(true() if by_any else ~changes.c.undone)
        .group_by(changes.c.character_id)
    )
    latest: dict[int, int] = {row[0]: row[1] for row in await db.rows(query)}
    return [change for change in wanted if latest.get(change.now.id, 0) > change.id]


async def summaries(
    db: Reader, *, table_id: int | None = None, user_id: int | None = None
) -> list[tuple[int, int | None, str, str]]:
    """When, by whom, to whom and what, oldest first: at a table, or by a user to their own characters."""
    query = select(changes.c.batch, changes.c.user_id, characters.c.key, changes.c.what).join(characters)
    wanted = changes.c.table_id == table_id if table_id else characters.c.owner_id == user_id
    rows = await db.rows(query.where(wanted, _while_played_by(user_id)).order_by(changes.c.id))
    return [(row.batch, row.user_id, row.key, row.what) for row in rows]
