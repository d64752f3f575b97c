"""Rolls that only GMs may see."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Row, and_, select, tuple_

from bot.storage.codec import DAY, decode, encode
from bot.storage.database import Reader, Transaction
from bot.storage.rolls import Body, Origin, Roll, in_sight, origin_of
from bot.storage.schema import secrets

Position = tuple[int, int]  # an id and a part
_POSITION = tuple_(secrets.c.id + 0, secrets.c.part)


class Secret(Struct, frozen=True):
    """Not a ``Roll``, so nothing that shows a roll accepts one."""

    origin: Origin
    sealed: Body
    roller_id: int
    part: int = 0
    silent: bool = False  # rolled by a GM: the player does not know that it exists
    waiting: bool = True
    revealed: bool = False
    answer: str = ""

    @property
    def position(self) -> Position:
        return self.origin.id, self.part

    @property
    def ref(self) -> str:
        return f"{self.origin.id}.{self.part}"

    @property
    def skill(self) -> str:
        return self.sealed.check.skill if self.sealed.check else ""


def unsealed(made: Roll | Secret) -> Body:
    return made.sealed if isinstance(made, Secret) else made.body


def position_of(ref: str) -> Position:
    roll_id, _, part = ref.partition(".")
    return int(roll_id), int(part or 0)


def _state(secret: Secret) -> dict[str, object]:
    return {
        "waiting": secret.waiting,
        "revealed": secret.revealed,
        "answer": secret.answer,
        "body": encode(secret.sealed),
    }


def _is(position: Position) -> ColumnElement[bool]:
    return and_(secrets.c.id == position[0], secrets.c.part == position[1])


async def add(tx: Transaction, made: Sequence[Secret]) -> None:
    rows = [
        each.origin._asdict()
        | {"roller_id": each.roller_id, "part": each.part, "silent": each.silent, "skill": each.skill}
        | _state(each)
        for each in made
    ]
    await tx.run(secrets.insert(), rows)


async def update(tx: Transaction, secret: Secret) -> None:
    await tx.run(secrets.update().where(_is(secret.position)).values(_state(secret)))


async def _where(db: Reader, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Secret]:
    """Newest first."""
    query = select(secrets).where(*conditions).order_by(secrets.c.id.desc(), secrets.c.part.desc()).limit(limit)
    return list(map(_from_row, await db.rows(query)))


def _from_row(row: Row[*tuple[Any, ...]]) -> Secret:
    state = row.silent, row.waiting, row.revealed, row.answer
    return Secret(origin_of(row), decode(Body, row.body), row.roller_id, row.part, *state)


def _between(since: int, before: Position) -> ColumnElement[bool]:
    return and_(secrets.c.id > since, secrets.c.id <= before[0], before > _POSITION)


async def get(db: Reader, position: Position) -> Secret | None:
    return next(iter(await _where(db, _is(position))), None)


async def in_call(db: Reader, call_id: int) -> list[Secret]:
    return await _where(db, secrets.c.call_id == call_id)


async def unrevealed(db: Reader, table_id: int, since: int, before: Position, limit: int) -> list[Secret]:
    return await _where(db, secrets.c.table_id == table_id, _between(since, before), ~secrets.c.revealed, limit=limit)


async def waiting(db: Reader, table_id: int, since: int, before: Position, limit: int) -> list[Secret]:
    is_waiting = secrets.c.waiting == True  # noqa: E712
    return await _where(db, secrets.c.table_id == table_id, is_waiting, _between(since, before), limit=limit)


async def last_check(db: Reader, table_id: int, since: int, character_id: int | None) -> list[Secret]:
    which = secrets.c.table_id == table_id if character_id is None else secrets.c.character_id == character_id
    return await _where(db, which, secrets.c.id > since, secrets.c.skill != "", ~secrets.c.revealed, limit=1)


async def last_rolled_by(db: Reader, table_id: int, user_id: int) -> list[Secret]:
    theirs = and_(secrets.c.roller_id == user_id, secrets.c.table_id == table_id)
    return await _where(db, theirs, secrets.c.skill != "", limit=1)


def _announced_for(table_id: int, user_id: int) -> ColumnElement[bool]:
    return and_(secrets.c.user_id == user_id, secrets.c.table_id == table_id, ~secrets.c.silent)


async def last_shown_for(
    db: Reader, table_id: int, user_id: int, channel_id: int, room_ids: Collection[int]
) -> list[Secret]:
    """The latest check of a player's that they could have seen announced, whoever rolled it."""
    seen = in_sight(secrets, channel_id, room_ids)
    return await _where(db, _announced_for(table_id, user_id), seen, secrets.c.skill != "", limit=1)


async def recent_channels(db: Reader, table_id: int, user_id: int, limit: int) -> set[int]:
    query = select(secrets.c.channel_id).where(_announced_for(table_id, user_id))
    return {row.channel_id for row in await db.rows(query.order_by(secrets.c.id.desc()).limit(limit))}


async def rolled_together(db: Reader, roll_id: int) -> list[Secret]:
    return await _where(db, secrets.c.id == roll_id)


async def dismiss(tx: Transaction, table_id: int, since: int, oldest: Position, newest: Position) -> None:
    span = and_(secrets.c.id.between(oldest[0], newest[0]), oldest <= _POSITION, newest >= _POSITION)
    await tx.run(secrets.update().filter_by(table_id=table_id).where(secrets.c.id > since, span).values(waiting=False))


async def asked_before(db: Reader, secret: Secret) -> list[Secret]:
    """The same character's tries at the same skill in the week before."""
    origin = secret.origin
    if secret.silent or origin.character_id is None or not (secret.sealed.ask and secret.sealed.ask.skill):
        return []
    same = and_(secrets.c.character_id == origin.character_id, secrets.c.skill == secret.skill)
    return await _where(db, same, secrets.c.id.between(origin.id - 7 * DAY, origin.id - 1), ~secrets.c.silent, limit=10)


async def answers_to(db: Reader, user_id: int) -> list[tuple[int, str]]:
    query = select(secrets.c.id, secrets.c.answer).where(secrets.c.user_id == user_id, secrets.c.answer != "")
    return [(row.id, row.answer) for row in await db.rows(query.order_by(secrets.c.id))]
