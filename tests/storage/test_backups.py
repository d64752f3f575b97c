import asyncio
import os
import stat
import sys

import pytest

from benchmarks.fake_discord import FakeDiscord
from benchmarks.process import RUTH, running, text
from bot.problem import HostProblem
from bot.storage.backup import backup, restore
from bot.storage.location import Location
from tests.storage.contents import as_users_know_it, every_row, released


async def deft(*arguments, url):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import main; main()", *map(str, arguments)),
        env=os.environ | {"DATABASE_URL": url},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    said, _ = await process.communicate()
    return process.returncode, said.decode()


async def test_a_backup_taken_in_play_restores_and_plays_on(database_url, tmp_path):
    copy, elsewhere = tmp_path / "copy.db", f"sqlite:///{tmp_path / 'new' / 'deft.db'}"
    async with FakeDiscord() as discord:
        async with running(discord, DATABASE_URL=database_url) as bot:
            await bot.fill_form("sheet new", RUTH)
            await discord.slash("check", {"skill": "deftness 11 # before"})
            backing_up = asyncio.create_task(deft("backup", copy, url=database_url))
            while not backing_up.done():
                assert "= " in text(await discord.slash("roll", {"dice": "d6"}, user_id=len(discord.interactions)))
            assert backing_up.result()[0] == 0 and stat.S_IMODE(copy.stat().st_mode) == 0o600
        assert (await deft("restore", copy, url=elsewhere))[0] == 0
        async with running(discord, DATABASE_URL=elsewhere):
            assert "before" in text(await discord.slash("amend", {"change": "+1"}))


async def test_a_restore_overwrites_nothing_unasked_and_keeps_what_it_replaces(frontier, tmp_path):
    location, old = frontier.location, released("0001", tmp_path)
    before = await every_row(location)
    await frontier.env.bot.database.close()
    with pytest.raises(HostProblem, match="--replace"):
        await restore(location, old.file, replace=False)
    assert await every_row(location) == before
    spare = await restore(location, old.file, replace=True)
    assert await as_users_know_it(location) == await as_users_know_it(old)
    assert await every_row(Location.of_file(spare)) == before


async def test_a_restore_under_a_running_bot_is_refused(database_url, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    async with FakeDiscord() as discord, running(discord, DATABASE_URL=database_url):
        await discord.slash("roll", {"dice": "d6"})
        code, said = await deft("restore", released("0001", tmp_path).file, "--replace", url=database_url)
    assert code == 1 and "Stop Deft" in said


async def test_a_damaged_database_can_be_replaced(tmp_path):
    (file := tmp_path / "deft.db").write_bytes(b"noise" * 1000)
    old, location = released("0001", tmp_path), Location.of_file(file)
    assert (await restore(location, old.file, replace=True)).read_bytes() == b"noise" * 1000
    assert await every_row(location) == await every_row(old)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[::-1]])
async def test_a_damaged_backup_changes_nothing(location, tmp_path, damage):
    file = released("0001", tmp_path).file
    await restore(location, file, replace=False)
    before = await every_row(location)
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(HostProblem, match="Nothing was changed"):
        await restore(location, file, replace=True)
    assert await every_row(location) == before


async def test_a_backup_never_overwrites_a_file(location, tmp_path):
    (file := tmp_path / "taken.db").write_text("mine")
    with pytest.raises(HostProblem, match="already exists"):
        await backup(location, file)
    assert file.read_text() == "mine"


async def test_moving_to_postgresql_and_back_keeps_every_row(new_postgres, tmp_path):
    old, url = released("0001", tmp_path), await new_postgres()
    assert (await deft("backup", tmp_path / "out.db", url=f"sqlite:///{old.file}"))[0] == 0
    assert (await deft("restore", tmp_path / "out.db", url=url))[0] == 0
    await backup(Location.parse(url), back := tmp_path / "back.db")
    assert await every_row(old) == await every_row(Location.parse(url)) == await every_row(Location.of_file(back))
    async with FakeDiscord() as discord, running(discord, DATABASE_URL=url) as bot:
        assert "Saved" in text(await bot.fill_form("sheet new", RUTH))  # under an id that is not taken


async def test_a_restore_never_takes_a_folders_place(tmp_path):
    (folder := tmp_path / "data").mkdir()
    with pytest.raises(HostProblem, match="is a folder"):
        await restore(Location.of_file(folder), released("0001", tmp_path).file, replace=True)
    assert folder.is_dir()
