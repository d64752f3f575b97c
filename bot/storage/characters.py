"""Finding characters, and who plays which where."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Row, and_, bindparam, func, select, tuple_

from bot.storage.codec import decode
from bot.storage.database import Database, Reader, Transaction
from bot.storage.schema import characters, choices
from rules.checks import Actor
from rules.sheets.model import Sheet
from rules.systems import SYSTEMS
from rules.words import key


class Character(Actor[Sheet], frozen=True):
    table_id: int
    system: str
    owner_id: int | None
    deleted: bool = False
    version: int = 0  # 0 until it is stored


class Hand(Struct, frozen=True):
    """One player's characters at one table, oldest first, and the channels in which each was chosen."""

    characters: Sequence[Character]
    chosen: dict[int, Character]  # the latest choice last

    def active(self, channel_ids: Iterable[int]) -> Character | None:
        for channel_id in channel_ids:
            if channel_id in self.chosen:
                return self.chosen[channel_id]
        return self.characters[0] if self.characters else None

    def latest(self) -> Character | None:
        return self.active(reversed(self.chosen))


def sheet_of(system: str, text: str) -> Sheet:
    sheet: Sheet = decode(SYSTEMS[system].sheet_type, text)
    return sheet


def from_row(row: Row[*tuple[Any, ...]]) -> Character:
    sheet = sheet_of(row.system, row.sheet)
    return Character(row.id, sheet, row.npc, row.table_id, row.system, row.owner_id, row.deleted, row.version)


def _at(table_id: object) -> ColumnElement[bool]:
    return and_(characters.c.table_id == table_id, characters.c.deleted == False)  # noqa: E712


async def _where(db: Reader, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Character]:
    rows = await db.rows(select(characters).where(*conditions).limit(limit))
    return sorted(map(from_row, rows), key=lambda character: character.id)


_HANDS = (
    select(characters, choices.c.channel_id, choices.c.chosen)
    .outerjoin(choices, and_(choices.c.character_id == characters.c.id, choices.c.user_id == characters.c.owner_id))
    .where(_at(bindparam("table_id")), characters.c.owner_id.in_(bindparam("owners", expanding=True)))
)


async def hands(db: Reader, table_id: int, owner_ids: Sequence[int]) -> list[Hand]:
    rows = await db.rows(_HANDS, {"table_id": table_id, "owners": owner_ids})
    found = {row_id: from_row(row) for row_id, row in sorted({row.id: row for row in rows}.items())}
    picks = sorted((row for row in rows if row.chosen), key=lambda row: row.chosen)
    return [
        Hand(
            [character for character in found.values() if character.owner_id == owner_id],
            {row.channel_id: found[row.id] for row in picks if row.owner_id == owner_id},
        )
        for owner_id in owner_ids
    ]


async def hand(db: Database, table_id: int, owner_id: int) -> Hand:
    async def load() -> Hand:
        return (await hands(db, table_id, [owner_id]))[0]

    return await db.cache.get(owner_id, table_id, load)


async def players(db: Reader, table_id: int, limit: int) -> list[int]:
    owner = characters.c.owner_id
    query = select(owner).where(_at(table_id), owner > 0).distinct().order_by(owner).limit(limit)
    return [row.owner_id for row in await db.rows(query)]


async def by_ids(db: Reader, ids: Collection[int]) -> list[Character]:
    """Deleted ones too."""
    return await _where(db, characters.c.id.in_(ids)) if ids else []


async def named(db: Reader, table_id: int, keys: Collection[str]) -> list[Character]:
    return await _where(db, _at(table_id), characters.c.key.in_(keys), limit=50)


async def ever_named(db: Reader, table_id: int, name_key: str) -> list[Character]:
    """Deleted ones too."""
    either = characters.c.deleted.in_([False, True])  # so that the search reaches the names in the index
    return await _where(db, characters.c.table_id == table_id, either, characters.c.key == name_key)


async def starting(db: Reader, table_id: int, start: str, unowned_too: bool, limit: int = 25) -> list[Character]:
    name = characters.c.key
    query = select(characters).where(_at(table_id), name >= start, name < start + "\U0010ffff").order_by(name)
    if not unowned_too:
        query = query.where(func.coalesce(characters.c.owner_id, 0) != 0)  # as a filter, so that names lead the search
    return list(map(from_row, await db.rows(query.limit(limit))))


async def page(db: Reader, table_id: int, after: Character | None, limit: int) -> list[Character]:
    """Everyone at the table, by name."""
    query = select(characters).where(_at(table_id)).order_by(characters.c.key, characters.c.id).limit(limit)
    if after:
        query = query.where(tuple_(characters.c.key, characters.c.id) > (key(after.name), after.id))
    return list(map(from_row, await db.rows(query)))


async def owned(
    db: Reader, table_id: int, owner_id: int | None, keys: Collection[str] | None = None
) -> list[Character]:
    """A player's characters; with no owner, the table's NPCs and unassigned sheets."""
    wanted = [] if keys is None else [characters.c.key.in_(keys)]
    return await _where(db, _at(table_id), characters.c.owner_id == owner_id, *wanted)


async def everyone(db: Reader, table_id: int, limit: int | None = None) -> list[Character]:
    return await _where(db, _at(table_id), limit=limit)


async def mentioning(db: Reader, table_id: int, name: str) -> list[Character]:
    """Those whose sheets may hold this name."""
    return await _where(db, _at(table_id), characters.c.sheet.contains(name, autoescape=True))


async def everywhere(db: Reader, owner_id: int) -> list[Character]:
    return await _where(db, characters.c.owner_id == owner_id)


async def name_keys(db: Reader, table_id: int, owner_id: int | None) -> list[str]:
    query = select(characters.c.key).where(_at(table_id), characters.c.owner_id == owner_id)
    return [row.key for row in await db.rows(query)]


async def choose(tx: Transaction, character: Character, channel_id: int, interaction_id: int) -> None:
    assert character.owner_id is not None
    place = {"user_id": character.owner_id, "channel_id": channel_id}
    await tx.run(choices.delete().filter_by(**place))
    await tx.run(choices.insert().values(**place, chosen=interaction_id, character_id=character.id))
    tx.stale.add(character.owner_id)
