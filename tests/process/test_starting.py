import signal
import stat

import pytest

from benchmarks.fake_discord import APP_ID
from benchmarks.process import TOKEN, running, text


async def ending(discord, **settings):
    async with running(discord, wait=False, **settings) as bot:
        await bot.process.wait()
        assert "Traceback" not in bot.log and TOKEN not in bot.log
        return bot.process.returncode, bot.log


async def test_with_no_token_it_says_how_to_get_one(discord):
    code, said = await ending(discord, DISCORD_TOKEN="")
    assert code == 2 and "developers/applications" in said and "deft demo" in said


async def test_a_rejected_token_is_explained(discord):
    discord.failing["/users/@me"] = 401
    code, said = await ending(discord)
    assert code == 2 and "rejected the token" in said


async def test_a_database_that_cannot_be_opened_is_explained(discord, tmp_path):
    (file := tmp_path / "notes.db").write_text("Not a database. " * 100)
    code, said = await ending(discord, DATABASE_URL=f"sqlite:///{file}")
    assert code == 1 and f"Cannot open the database at {file}" in said
    assert file.read_text() == "Not a database. " * 100


async def test_a_second_copy_on_one_sqlite_file_is_refused(discord, tmp_path):
    url = f"sqlite:///{tmp_path / 'deft.db'}"
    async with running(discord, DATABASE_URL=url):
        for shards in ({}, {"SHARD_COUNT": "2", "SHARD_IDS": "1"}):
            code, said = await ending(discord, DATABASE_URL=url, **shards)
            assert code == 1 and "is in use" in said


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_it_says_where_things_are_stops_cleanly_and_syncs_once(discord, tmp_path, stop):
    file = tmp_path / "data" / "deft.db"
    for _ in range(2):
        async with running(discord, DATABASE_URL=f"sqlite:///{file}") as bot:
            assert "= " in text(await discord.slash("roll", {"dice": "2d6"}))
            assert f"client_id={APP_ID}" in bot.log and str(file) in bot.log
            assert {stat.S_IMODE(each.stat().st_mode) for each in file.parent.iterdir()} == {0o600}
            bot.process.send_signal(stop)
            assert await bot.process.wait() == 0
            assert "Traceback" not in bot.log and "WARNING" not in bot.log
    assert discord.syncs == 1 and not discord.unhandled


async def test_a_user_install_plays_at_a_personal_table(bot):
    away = {"user_install": True}
    assert "no character" in text(await bot.discord.slash("check", {"skill": "deftness 11"}, **away))
    assert "= " in text(await bot.discord.slash("roll", {"dice": "4d6k3"}, **away))
    assert "personal table has no GM" in text(await bot.discord.slash("roll", {"dice": "d6 secret"}, **away))
    assert "4d6" not in text(await bot.discord.slash("history rolls"))
