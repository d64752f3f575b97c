import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import migrations
from bot.problem import HostProblem
from bot.storage import revisions, schema
from bot.storage.backup import restore
from bot.storage.location import Location
from bot.storage.migrate import migrate
from migrations import versions
from tests.storage.contents import FORMATS, as_users_know_it, every_row, released


async def test_the_models_and_the_migrations_agree(location):
    async with location.maintaining() as connection:
        differences = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata)
        )
    assert differences == []


@pytest.mark.parametrize("revision", revisions.known())
async def test_every_released_format_opens_whole(revision, tmp_path):
    await migrate(location := released(revision, tmp_path))
    assert all((await every_row(location)).values())
    assert await as_users_know_it(location) == (FORMATS / f"{revision}.txt").read_text("utf-8")


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Gives Deft one more migration, which runs these statements."""

    def install(*statements):
        latest, folder = revisions.known()[-1], shutil.copytree(migrations.__path__[0], tmp_path / "migrations")
        body = "".join(f"    op.execute({statement!r})\n" for statement in statements)
        header = f"from alembic import op\nrevision, down_revision = '9999', {latest!r}\ndef upgrade():\n"
        (folder / "versions" / "9999_next.py").write_text(header + body)
        monkeypatch.setattr(versions, "__path__", [str(folder / "versions")])
        monkeypatch.setattr(revisions, "SCRIPTS", str(folder))

    return install


@pytest.fixture
async def played(location, tmp_path):
    await restore(location, released("0001", tmp_path).file, replace=False)
    for spare in location.folder.glob("*-before-*"):
        spare.unlink()
    return location


async def test_a_backup_is_taken_before_a_migration(played, next_release):
    before = await every_row(played)
    next_release("DELETE FROM macros")
    await migrate(played)
    (copy,) = played.folder.glob("*-before-9999-*.db")
    assert await every_row(Location.of_file(copy)) == before != await every_row(played)


async def test_a_migration_that_fails_changes_nothing(played, next_release):
    before = await every_row(played)
    next_release("DROP TABLE macros", "DROP TABLE nothing")
    with pytest.raises(HostProblem, match="Cannot open"):
        await migrate(played)
    assert await every_row(played) == before


async def test_a_database_from_a_newer_release_is_refused(location):
    async with location.maintaining() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(HostProblem, match="newer release"):
        await migrate(location)


async def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    with pytest.raises(HostProblem, match="not Deft's"):
        await migrate(Location.of_file(tmp_path / "other.db"))
