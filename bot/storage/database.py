"""Reading, writing, and committing many rolls at once."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any, ClassVar, Protocol

from sqlalchemy import CursorResult, Executable, Row
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.storage.cache import Cache
from rules.refusal import Refusal

log = logging.getLogger(__name__)

MAX_BATCH = 500
Values = tuple[object, ...]  # a row of ``rolls``, in the order of its columns


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Deft cannot use its database just now, so nothing was rolled or saved. Try again in a moment."
        )


class AlreadyDone(Exception):
    """This interaction was delivered before, and has had its effect."""


class Rejected(Exception):
    """The database would not take one write, though it is working."""


class Reader(Protocol):
    async def rows(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> Sequence[Row[*tuple[Any, ...]]]: ...


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self._connection = connection
        self.stale: set[int] = set()  # servers and users whose cached data this changes

    async def rows(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        return (await self._connection.execute(query, values)).all()

    async def run(self, statement: Executable, many: Sequence[Mapping[str, object]] | None = None) -> CursorResult[Any]:
        return await self._connection.execute(statement, many)


class Database(ABC):
    faults: ClassVar[tuple[type[Exception], ...]]

    def __init__(self, reading: AsyncEngine, cache: Cache) -> None:
        self._reading, self.cache = reading, cache
        self._queue: list[tuple[Values, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    @abstractmethod
    def _transaction(self, lock_id: int) -> AbstractAsyncContextManager[AsyncConnection]: ...

    @abstractmethod
    async def _insert_rolls(self, rows: Sequence[Values]) -> None:
        """Commit all of these or none."""

    @abstractmethod
    def _state(self, error: BaseException) -> str:
        """The error's class in SQL's own terms: 23505 for a duplicate key, 22 or 23 for another bad row."""

    async def scrub(self) -> None:  # noqa: B027
        """Clear what was just deleted out of the database's files, where that is ours to do."""

    async def close(self) -> None:
        if self._draining:
            await self._draining
        await self._reading.dispose()

    async def rows(
        self, query: Executable, values: Mapping[str, object] | None = None
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._translated():
            async with self._reading.connect() as connection:
                return (await connection.execute(query, values)).all()

    @asynccontextmanager
    async def write(self, lock_id: int) -> AsyncIterator[Transaction]:
        """A transaction that runs alone among those with the same id, in every process."""
        stale: set[int] = set()
        try:
            with self._translated():
                async with self._transaction(lock_id) as connection:
                    transaction = Transaction(connection)
                    stale = transaction.stale
                    yield transaction
        finally:
            self.cache.drop(stale)

    def append_roll(self, row: Values) -> asyncio.Future[None]:
        """Done once the roll is on disk. Whatever queues during one commit shares the next."""
        stored = asyncio.get_running_loop().create_future()
        self._queue.append((row, stored))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        return stored

    async def _drain(self) -> None:
        try:
            while batch := self._queue[:MAX_BATCH]:
                del self._queue[:MAX_BATCH]
                await self._commit(batch)
        finally:
            self._draining = None

    async def _commit(self, batch: list[tuple[Values, asyncio.Future[None]]]) -> None:
        failure: Exception | None = None
        try:
            with self._translated():
                await self._insert_rolls([row for row, _ in batch])
        except Unavailable as error:
            # Those that queued meanwhile would only wait out the same fault, past Discord's deadline.
            failure, batch, self._queue = error, batch + self._queue, []
        except Exception as error:
            if len(batch) > 1:
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
                return
            failure = error
        for _, stored in batch:
            if stored.cancelled():
                continue
            if failure:
                stored.set_exception(failure)
            else:
                stored.set_result(None)

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except self.faults as error:
            cause = getattr(error, "orig", None) or error
            # Only the first line: the rest may quote the row, and the row may be a secret.
            summary = f"{type(cause).__name__}: {str(cause).partition(chr(10))[0]}"
            state = self._state(cause)
            if state == "23505":
                raise AlreadyDone from None
            if state[:2] in ("22", "23"):
                raise Rejected(summary) from None
            log.error("The database failed. %s", summary)
            raise Unavailable from None
