"""Rolls that a player may see."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, Row, Table, and_, or_, select

from bot.storage.codec import decode, encode
from bot.storage.database import Database, Reader, Transaction, Values
from bot.storage.schema import rolls
from rules.checks import Ask
from rules.dice.roller import DiceResult
from rules.results import Result

MAX_COUNTED_SIDES = 100


class Body(Struct, frozen=True, omit_defaults=True):
    """What was rolled, a check or dice, and what it takes to amend or repeat it."""

    check: Result | None = None
    dice: DiceResult | None = None
    ask: Ask | None = None
    tray: Mapping[str, Sequence[int]] = {}
    line: str = ""
    macros: Mapping[str, str] = {}  # those that the line uses, as they were

    @property
    def result(self) -> Result | DiceResult:
        result = self.check or self.dice
        assert result is not None
        return result

    @property
    def hides_something(self) -> bool:
        return self.check is not None and self.check.hides_something

    def faces(self) -> bytes:
        parts = self.check.sums if self.check else self.dice.runs if self.dice else ()
        throws = [throw for part in parts for throw in part.throws if throw.sides <= MAX_COUNTED_SIDES]
        return bytes(
            [byte for throw in throws if not throw.fudge for face in throw.faces for byte in (throw.sides, face)]
        )


class Origin(NamedTuple):
    """Where and for whom a roll was made. The fields are columns of both ``rolls`` and ``secrets``."""

    id: int
    table_id: int
    user_id: int
    channel_id: int
    room_id: int | None
    character_id: int | None = None
    call_id: int | None = None


def origin_of(row: Row[*tuple[Any, ...]]) -> Origin:
    return Origin(row.id, row.table_id, row.user_id, row.channel_id, row.room_id, row.character_id, row.call_id)


def in_sight(table: Table, channel_id: int, room_ids: Collection[int]) -> ColumnElement[bool]:
    """The rows of ``rolls`` or ``secrets`` made in this channel, or in a room that the asker can read."""
    return or_(table.c.room_id.in_(room_ids), table.c.channel_id == channel_id)


class Roll(NamedTuple):
    origin: Origin
    body: Body
    private: bool = False

    @property
    def ref(self) -> str:
        return str(self.origin.id)


def _values(roll: Roll) -> Values:
    return (*roll.origin, roll.private, roll.body.ask is not None, roll.body.faces(), encode(roll.body))


async def append(db: Database, roll: Roll) -> None:
    await db.append_roll(_values(roll))


async def add(tx: Transaction, roll: Roll) -> None:
    await tx.run(rolls.insert().values(_values(roll)))


async def amend(tx: Transaction, roll: Roll) -> None:
    await tx.run(
        rolls.update().where(rolls.c.id == roll.origin.id).values(body=encode(roll.body), faces=roll.body.faces())
    )


async def _where(db: Reader, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Roll]:
    """Newest first."""
    rows = await db.rows(select(rolls).where(*conditions).order_by(rolls.c.id.desc()).limit(limit))
    return [Roll(origin_of(row), decode(Body, row.body), row.private) for row in rows]


async def get(db: Reader, roll_id: int) -> Roll | None:
    return next(iter(await _where(db, rolls.c.id == roll_id)), None)


async def in_call(db: Reader, call_id: int) -> list[Roll]:
    return await _where(db, rolls.c.call_id == call_id)


async def last_check(db: Reader, table_id: int, user_id: int, character_id: int | None = None) -> list[Roll]:
    which = [] if character_id is None else [rolls.c.character_id == character_id]
    return await _where(
        db, rolls.c.user_id == user_id, rolls.c.table_id == table_id, rolls.c.amendable, *which, limit=1
    )


async def for_gm(db: Reader, table_id: int, user_id: int, since: int, before: int, limit: int) -> list[Roll]:
    allowed = or_(~rolls.c.private, rolls.c.user_id + 0 == user_id, rolls.c.id + 0 > since)
    return await _where(db, rolls.c.table_id == table_id, rolls.c.id < before, allowed, limit=limit)


async def for_player(
    db: Reader, table_id: int, user_id: int, channel_id: int, room_ids: Collection[int], before: int, limit: int
) -> list[Roll]:
    """Their own, and those made openly where they could have seen them."""
    # Adding 0 keeps the search on the table's index, which is already in order.
    allowed = or_(rolls.c.user_id + 0 == user_id, and_(~rolls.c.private, in_sight(rolls, channel_id, room_ids)))
    return await _where(db, rolls.c.table_id == table_id, rolls.c.id < before, allowed, limit=limit)


async def by_user(db: Reader, user_id: int, before: int, limit: int) -> list[Roll]:
    ids = select(rolls.c.id).where(rolls.c.user_id == user_id, rolls.c.id < before).order_by(rolls.c.id.desc())
    return await _where(db, rolls.c.id.in_(ids.limit(limit).correlate(None)))


async def recent_channels(db: Reader, table_id: int, user_id: int, limit: int) -> set[int]:
    query = select(rolls.c.channel_id).where(rolls.c.user_id == user_id, rolls.c.table_id == table_id)
    return {row.channel_id for row in await db.rows(query.order_by(rolls.c.id.desc()).limit(limit))}


async def recent_faces(db: Reader, table_id: int, user_id: int, limit: int) -> list[bytes]:
    query = select(rolls.c.faces).where(rolls.c.user_id == user_id, rolls.c.table_id == table_id)
    return [row.faces for row in await db.rows(query.order_by(rolls.c.id.desc()).limit(limit))]
