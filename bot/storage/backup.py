"""Backups. Each is a SQLite file whatever it was taken from, and restores to either kind of database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, MetaData, NullPool, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from bot.problem import HostProblem
from bot.storage import revisions, schema
from bot.storage.location import Location
from bot.storage.sqlite import create_private


def spare_name(location: Location, why: str) -> Path:
    stem = location.file.stem if location.file else "deft"
    return location.folder / f"{stem}-{why}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"


async def backup(location: Location, file: Path) -> None:
    """Copy one consistent state of the database, which may be in use."""
    if file.exists():
        raise HostProblem(f"{file} already exists. Choose another name.")
    if location.file and not location.file.exists():
        raise HostProblem(f"There is no database at {location} yet.")
    with location.explained("back up"), _finished_or_gone(file) as partial:
        if location.file:
            _copy_file(location.file, partial)
            return
        from bot.storage import postgres

        engine = postgres.engine(location.url, patient=True)
        try:
            async with engine.execution_options(isolation_level="REPEATABLE READ").begin() as connection:
                await connection.run_sync(_copy_out, partial)
        finally:
            await engine.dispose()


async def restore(location: Location, file: Path, replace: bool) -> Path | None:
    """Put a backup in place. Returns where the data that it replaced was put."""
    if not file.is_file():
        raise HostProblem(f"There is no file at {file}.")
    if location.file and location.file.is_dir():
        raise HostProblem(f"{location} is a folder. DATABASE_URL must name a file.")
    with location.explained("restore"), TemporaryDirectory() as folder:
        checked = Path(folder) / "checked.db"
        _checked_copy(file, checked)
        if location.file:
            with location.claimed(alone=True):
                return _restore_file(location, location.file, checked, replace)
        from bot.storage import postgres

        async with location.maintaining() as connection:
            if await postgres.in_use(connection):
                raise HostProblem(f"{location} is in use. Stop Deft, then try again.")
            spare = None
            if await connection.run_sync(_holds_data):
                _require(replace, location)
                await backup(location, spare := spare_name(location, "before-restore"))
            await connection.run_sync(_copy_in, checked)
            return spare


def _require(replace: bool, location: Location) -> None:
    if not replace:
        raise HostProblem(f"{location} already holds data. Add --replace to set that aside and restore anyway.")


@contextmanager
def _finished_or_gone(file: Path) -> Iterator[Path]:
    partial = file.with_name(f"{file.name}.partial")
    partial.unlink(missing_ok=True)
    create_private(partial)
    try:
        yield partial
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _opened(file: Path) -> Iterator[Connection]:
    with create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool).begin() as connection:
        yield connection


def _copy_file(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        new.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it


def _checked_copy(file: Path, copy: Path) -> None:
    try:
        _copy_file(file, copy)
        with closing(sqlite3.connect(copy)) as connection:
            sound = connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    except sqlite3.DatabaseError:
        sound = False
    if not sound:
        raise HostProblem(f"{file} is damaged, or is not a backup. Nothing was changed.")
    with _opened(copy) as opened:
        if revisions.current(opened) is None:
            raise HostProblem(f"{file} is empty. Nothing was changed.")
        revisions.upgrade(opened)


def _restore_file(location: Location, target: Path, checked: Path, replace: bool) -> Path | None:
    if (existed := target.exists()) and _file_holds_data(target):
        _require(replace, location)
    spare = spare_name(location, "before-restore")
    with _finished_or_gone(target) as partial:
        _copy_file(checked, partial)
        for suffix in ("", "-wal", "-shm"):
            side = Path(f"{target}{suffix}")
            if side.exists():
                side.rename(f"{spare}{suffix}")
    return spare if existed else None


def _file_holds_data(file: Path) -> bool:
    """A damaged file counts as holding data, and so does another program's."""
    try:
        with _opened(file) as opened:
            return _holds_data(opened)
    except (DBAPIError, HostProblem):
        return True


def _tables(connection: Connection) -> MetaData:
    metadata = MetaData()
    metadata.reflect(connection, only=lambda name, _: name != "alembic_version")
    return metadata


def _holds_data(connection: Connection) -> bool:
    revisions.current(connection)  # refuses another program's tables
    return any(connection.execute(select(table).limit(1)).first() for table in _tables(connection).sorted_tables)


def _copy_rows(source: Connection, target: Connection) -> None:
    originals = _tables(source).tables
    for table in _tables(target).sorted_tables:
        for rows in source.execute(select(originals[table.name]).execution_options(yield_per=5000)).partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])


def _copy_out(source: Connection, file: Path) -> None:
    if (revision := revisions.current(source)) is None:
        raise HostProblem("The database is empty, so there is nothing to back up.")
    with _opened(file) as target:
        revisions.upgrade(target, revision)
        _copy_rows(source, target)


def _copy_in(target: Connection, file: Path) -> None:
    revisions.upgrade(target)
    for table in reversed(schema.metadata.sorted_tables):
        target.execute(table.delete())
    with _opened(file) as source:
        _copy_rows(source, target)
        # Numbering goes on from the highest id ever given, not the highest left.
        for name, last in source.exec_driver_sql("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            target.execute(select(func.setval(func.pg_get_serial_sequence(name, "id"), last)))
