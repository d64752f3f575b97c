"""Where the data is: reading ``DATABASE_URL``, and connecting to it."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from msgspec import Struct
from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.problem import BAD_SETTINGS, HostProblem
from bot.storage import sqlite
from bot.storage.database import Database

_FORMS = "DATABASE_URL should look like sqlite:///deft.db or postgresql://user:password@host/deft."


class Location(Struct, frozen=True):
    url: URL
    file: Path | None  # none on PostgreSQL

    @classmethod
    def of_file(cls, file: Path) -> Self:
        file = file.resolve()
        return cls(URL.create("sqlite+aiosqlite", database=str(file)), file)

    @classmethod
    def parse(cls, text: str) -> Self:
        if not text:
            return cls.of_file(user_data_path("deft") / "deft.db")
        try:
            url = make_url(text)
        except (ArgumentError, ValueError):
            raise HostProblem(_FORMS, BAD_SETTINGS) from None
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return cls.of_file(Path(os.path.expanduser(str(url.database))))  # noqa: PTH111, which raises on ~name
        if url.get_backend_name() not in ("postgresql", "postgres"):
            raise HostProblem(_FORMS, BAD_SETTINGS)
        if text.count("@") > 1:  # the rest of the password would be taken for the host, and shown
            raise HostProblem("In DATABASE_URL, write an @ in the user's name or password as %40.", BAD_SETTINGS)
        if not find_spec("asyncpg"):
            raise HostProblem(
                'PostgreSQL needs the "postgres" extra. Install Deft again with it: ".[postgres]".', BAD_SETTINGS
            )
        query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}  # asyncpg's word
        return cls(url.set(drivername="postgresql+asyncpg", query=query), None)

    def __str__(self) -> str:
        return str(self.file or self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True))

    @property
    def folder(self) -> Path:
        """Where automatic backups go."""
        return self.file.parent if self.file else user_data_path("deft")

    def claimed(self, alone: bool) -> AbstractContextManager[None]:
        """Held for as long as a process plays."""
        return sqlite.claimed(self.file, alone) if self.file else nullcontext()

    def connect(self, alone: bool) -> Database:
        """``alone`` says that no other process is writing."""
        if self.file:
            return sqlite.Sqlite(self.url, alone)
        from bot.storage.postgres import Postgres

        return Postgres(self.url)

    @asynccontextmanager
    async def maintaining(self) -> AsyncIterator[AsyncConnection]:
        """One patient transaction, during which no other process is migrating or restoring."""
        if self.file:
            sqlite.create_private(self.file)
            engine = sqlite.engine(self.url, writes=True, migrates=True)
        else:
            from bot.storage import postgres

            engine = postgres.engine(self.url, patient=True)
        try:
            async with engine.begin() as connection:
                if not self.file:
                    await postgres.lock(connection, 0)
                yield connection
        finally:
            await engine.dispose()

    @contextmanager
    def explained(self, doing: str) -> Iterator[None]:
        """Turn whatever a driver raises into a sentence for the host."""
        try:
            yield
        except HostProblem:
            raise
        except Exception as error:
            cause = str(getattr(error, "orig", None) or error).partition("\n")[0] or type(error).__name__
            raise HostProblem(f"Cannot {doing} the database at {self}: {cause}") from None
