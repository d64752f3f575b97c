"""Cards that wait for several players' rolls: a GM's call, and a request for help."""

from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import select

from bot.storage.codec import decode, encode
from bot.storage.database import Reader, Transaction
from bot.storage.schema import calls
from rules.checks import Ask


class Request(Struct, frozen=True, omit_defaults=True):
    title: str  # fit for players to see
    ask: Ask  # what each player rolls
    called: tuple[int, ...] = ()  # characters; in a request for help, the one who asked
    by_name: bool = False  # nobody else may roll
    then: Ask | None = None  # the check that the helpers are helping with


class Call(NamedTuple):
    id: int
    table_id: int
    user_id: int
    request: Request
    closed: bool = False
    message_id: int = 0


async def add(tx: Transaction, call: Call) -> None:
    place = {"id": call.id, "table_id": call.table_id, "user_id": call.user_id}
    await tx.run(calls.insert().values(**place, closed=call.closed, message_id=0, body=encode(call.request)))


async def get(db: Reader, call_id: int) -> Call | None:
    for row in await db.rows(select(calls).where(calls.c.id == call_id)):
        return Call(row.id, row.table_id, row.user_id, decode(Request, row.body), row.closed, row.message_id)
    return None


async def note_message(tx: Transaction, call: Call, message_id: int) -> None:
    if call.message_id != message_id:
        await tx.run(calls.update().where(calls.c.id == call.id).values(message_id=message_id))


async def close(tx: Transaction, call: Call) -> Call:
    await tx.run(calls.update().where(calls.c.id == call.id).values(closed=True))
    return call._replace(closed=True)


async def close_all(tx: Transaction, table_id: int) -> None:
    await tx.run(calls.update().filter_by(table_id=table_id, closed=False).values(closed=True))
