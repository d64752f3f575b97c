"""SQLite: one writer, durable on every commit, and readers that never wait for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.problem import HostProblem
from bot.storage import schema
from bot.storage.cache import Cache
from bot.storage.database import Database, Unavailable, Values

BUSY_SECONDS = 1  # two waits in a row still fit in Discord's three seconds
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "wal_autocheckpoint=4000")
_INSERT = f"INSERT INTO rolls ({', '.join(schema.rolls.c.keys())}) VALUES "
_ROW = f"({', '.join('?' * len(schema.rolls.c))})"


def create_private(path: Path) -> None:
    """Make sure that the file exists, and that only its owner can read it. SQLite's side files inherit that."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    elif path.is_file() and path.stat().st_mode & 0o077:
        path.chmod(path.stat().st_mode & 0o700)


@contextmanager
def claimed(file: Path, alone: bool) -> Iterator[None]:
    """A process that is to be alone keeps a cache, which a second one's writes would make stale."""
    create_private(lock := file.with_name(f"{file.name}.lock"))
    with closing(sqlite3.connect(lock, timeout=0, isolation_level=None)) as connection:
        try:  # SQLite's own locks work on every system, and end with the process
            connection.execute("PRAGMA journal_mode=OFF")
            connection.execute("BEGIN EXCLUSIVE" if alone else "BEGIN").execute("SELECT * FROM sqlite_master")
        except sqlite3.OperationalError:
            raise HostProblem(f"{file} is in use. Stop Deft, then try again.") from None
        yield


def engine(url: URL, writes: bool, migrates: bool = False) -> AsyncEngine:
    options = {"timeout": 30 if migrates else BUSY_SECONDS, "isolation_level": None}
    made = create_async_engine(
        url, connect_args=options, hide_parameters=True, pool_size=4, max_overflow=0, pool_reset_on_return=None
    )

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # With foreign keys on, a migration that rebuilds a table would delete the rows that point to it.
        for pragma in (*_PRAGMAS, f"foreign_keys={int(not migrates)}") if writes else ():
            connection.execute(f"PRAGMA {pragma}")

    if writes:
        # Without IMMEDIATE, a transaction that reads and then writes can lose an update.
        event.listen(made.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return made


class Sqlite(Database):
    faults = (DBAPIError, sqlite3.Error)

    def __init__(self, url: URL, alone: bool) -> None:
        super().__init__(engine(url, writes=False), Cache(enabled=alone))
        self._writing = engine(url, writes=True)
        self._connections: tuple[AsyncConnection, Any] | None = None  # the writer, and its driver's own handle
        self._turn = asyncio.Lock()
        self._failures = 0

    @asynccontextmanager
    async def _writer(self) -> AsyncIterator[tuple[AsyncConnection, Any]]:
        failures = self._failures
        async with self._turn:
            if self._failures != failures:
                raise Unavailable  # it failed while this waited, and a second wait would miss Discord's deadline
            try:
                if self._connections is None:
                    connection = await self._writing.connect()
                    self._connections = connection, (await connection.get_raw_connection()).driver_connection
                yield self._connections
            except (OperationalError, sqlite3.OperationalError):
                self._failures += 1
                await self._disconnect()  # a connection that once found the file read-only stays so
                raise

    async def _disconnect(self) -> None:
        if self._connections:
            (connection, _), self._connections = self._connections, None
            with suppress(*self.faults):
                await connection.close()
        await self._writing.dispose()

    @asynccontextmanager
    async def _transaction(self, lock_id: int) -> AsyncIterator[AsyncConnection]:
        async with self._writer() as (connection, _), connection.begin():
            yield connection

    async def _insert_rolls(self, rows: Sequence[Values]) -> None:
        # One statement commits by itself, in one trip to the driver's thread. A transaction would take seven.
        async with self._writer() as (_, driver):
            await driver.execute_fetchall(_INSERT + ", ".join([_ROW] * len(rows)), [*chain.from_iterable(rows)])

    def _state(self, error: BaseException) -> str:
        name = getattr(error, "sqlite_errorname", "")
        if name in ("SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_ROWID"):
            return "23505"
        return "23" if name.startswith("SQLITE_CONSTRAINT") else ""

    async def scrub(self) -> None:
        # If this fails, the rows are still deleted, and the log that held them is overwritten in time.
        with suppress(Unavailable, *self.faults):
            async with self._writer() as (_, driver):
                await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        await super().close()
        await self._disconnect()
