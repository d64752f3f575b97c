"""PostgreSQL, which several processes may share. Nothing is cached, so nothing is ever stale."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import asyncpg
from sqlalchemy import URL, BigInteger, exc, func, literal, select, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.storage import schema
from bot.storage.cache import Cache
from bot.storage.database import Database, Values

_COLUMNS = schema.rolls.c.keys()
_PLAYING = {"lock_timeout": "1s", "application_name": "deft"}


def engine(url: URL, patient: bool = False) -> AsyncEngine:
    """Unless it is patient, it gives up in time for the user to be told within Discord's three seconds."""
    limits = {"timeout": 1.5, "command_timeout": 30, "server_settings": _PLAYING}
    return create_async_engine(
        url,
        connect_args={"timeout": 10} if patient else limits,
        hide_parameters=True,
        pool_size=5,
        max_overflow=0,
        pool_timeout=10,
    )


async def lock(connection: AsyncConnection, lock_id: int) -> None:
    await connection.execute(select(func.pg_advisory_xact_lock(literal(lock_id, BigInteger))))


async def in_use(connection: AsyncConnection) -> bool:
    query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :application_name"
    return bool(await connection.scalar(text(query), _PLAYING))


class Postgres(Database):
    faults = (exc.DBAPIError, exc.TimeoutError, OSError, asyncpg.PostgresError, asyncpg.InterfaceError)

    def __init__(self, url: URL) -> None:
        self._writing = engine(url)
        # Readers have their own pool: a transaction may read through it, and must not wait for its own kind.
        super().__init__(engine(url).execution_options(isolation_level="AUTOCOMMIT"), Cache(enabled=False))

    async def close(self) -> None:
        await super().close()
        await self._writing.dispose()

    @asynccontextmanager
    async def _transaction(self, lock_id: int) -> AsyncIterator[AsyncConnection]:
        async with self._writing.begin() as connection:
            await lock(connection, lock_id)
            yield connection

    async def _insert_rolls(self, rows: Sequence[Values]) -> None:
        async with self._writing.begin() as connection:
            await connection.execute(schema.rolls.insert(), [dict(zip(_COLUMNS, row, strict=True)) for row in rows])

    def _state(self, error: BaseException) -> str:
        return getattr(error, "sqlstate", None) or ""
