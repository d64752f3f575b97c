"""Whatever befalls the process, the database or Discord, what was answered is stored and what is stored was asked."""

import asyncio
import itertools
import sqlite3
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import asyncpg
import psutil
import pytest
from sqlalchemy import select

from benchmarks.fake_discord import USER_ID
from benchmarks.process import GM_ID, TOKEN, button, data, running, text
from bot.storage import schema
from bot.storage.location import Location

CHECK = ("check", {"skill": "deftness 11"})


async def stored(url, column):
    database = Location.parse(url).connect(alone=True)
    try:
        return {value for (value,) in await database.rows(select(column))}
    finally:
        await database.close()


def shown(discord, words):
    return {sent.id for sent in discord.interactions.values() if sent.callback and words in text(sent)}


async def stop_under_load(bot, stop):
    """Stop it while 32 players roll and save sheets as fast as they can."""
    users = itertools.count(USER_ID + 1)

    async def play():
        with suppress(ConnectionError):
            for user in users:
                await bot.fill_form("sheet new", f"Name: P{user}\nAGI 3", user_id=user, timeout=30)
                for _ in range(5):
                    await bot.discord.slash(*CHECK, user_id=user, timeout=30)

    players = [asyncio.create_task(play()) for _ in range(32)]
    await bot.discord.wait_for(lambda: len(bot.discord.interactions) > 400, 60)
    stop()
    code = await bot.process.wait()
    for player in players:
        player.cancel()
    await asyncio.gather(*players, return_exceptions=True)
    return code


async def test_sigkill_loses_nothing_that_was_answered(bot, database_url):
    await stop_under_load(bot, bot.process.kill)
    rolls, sheets = shown(bot.discord, "2d6 ["), shown(bot.discord, "Saved.")
    assert len(rolls) > 100 and rolls <= await stored(database_url, schema.rolls.c.id)
    assert len(sheets) > 30 and sheets <= await stored(database_url, schema.changes.c.batch)
    async with running(bot.discord, DATABASE_URL=database_url):
        assert "Agility 3" in text(await bot.discord.slash(*CHECK, user_id=USER_ID + 1))


async def test_sigterm_answers_everything_that_it_stored(bot, database_url):
    assert await stop_under_load(bot, bot.process.terminate) == 0
    assert shown(bot.discord, "2d6 [") == await stored(database_url, schema.rolls.c.id)
    assert shown(bot.discord, "Saved.") == await stored(database_url, schema.changes.c.batch)
    assert "ERROR" not in bot.log


async def test_an_interaction_delivered_twice_has_its_effect_once(bot, database_url):
    discord = bot.discord
    lines = [CHECK, ("amend", {"change": "+1"}), ("sheet set", {"change": "XP +1"}), ("check", {"skill": "law"})]
    sent = [await discord.slash(*line) for line in lines]
    await discord.wait_for(lambda: discord.dms[GM_ID])

    async def again(each):
        await discord.deliver_again(each)
        await asyncio.sleep(0.2)

    for each in sent:
        await again(each)
    assert [each.callbacks for each in sent] == [1, 1, 1, 1]
    bot.process.kill()
    await bot.process.wait()
    async with running(discord, DATABASE_URL=database_url):  # which remembers none of them
        for each in sent:
            await again(each)
        assert "6 XP" in text(await discord.slash("sheet show"))
        past = text(await discord.slash("history rolls", user_id=GM_ID))
    assert past.count("Deftness") == past.count("Law") == past.count("situation") == len(discord.dms[GM_ID]) == 1


@contextmanager
def locked(file, bot):
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(file, bot):
    if sys.platform != "linux":
        pytest.skip("needs Linux, to limit another process's files")
    process = psutil.Process(bot.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(file, bot):
    """File modes do not bind root. A header that names a later format for writers binds everyone."""

    def write_version(number):
        with Path(file).open("r+b") as opened:
            opened.seek(18)
            opened.write(bytes([number]))

    write_version(3)
    yield
    write_version(2)


async def assert_refuses_in_time(discord):
    lines = [*[CHECK] * 10, ("check", {"skill": "law"}), ("sheet set", {"change": "XP +1"})]
    for sent in await asyncio.gather(*(discord.slash(*line) for line in lines)):  # each raises after three seconds
        await discord.wait_for(lambda sent=sent: text(sent))
        assert "nothing was rolled or saved" in text(sent)
    assert not discord.dms[GM_ID]


async def assert_recovered(bot, url):
    sent = await bot.discord.slash(*CHECK)
    assert "2d6 [" in text(sent) and await stored(url, schema.rolls.c.id) == {sent.id}
    assert "5 XP" in text(await bot.discord.slash("sheet show"))


@pytest.mark.parametrize("fault", [locked, full, read_only])
async def test_a_failing_sqlite_shows_no_roll_and_recovers(bot, database_url, fault):
    if not (file := Location.parse(database_url).file):
        pytest.skip("is about SQLite")
    bot.process.terminate()
    await bot.process.wait()
    async with running(bot.discord, DATABASE_URL=database_url) as bot:
        if fault is full:
            await bot.discord.slash("macro save", {"name": "zap", "dice": "d4"})  # so that the files exist
        with fault(file, bot):
            await assert_refuses_in_time(bot.discord)
        await assert_recovered(bot, database_url)


async def test_a_locked_or_read_only_postgresql_shows_no_roll_and_recovers(bot, database_url):
    if Location.parse(database_url).file:
        pytest.skip("is about PostgreSQL")
    other = await asyncpg.connect(database_url)

    async def set_read_only(value):
        await other.execute(
            f"ALTER DATABASE {database_url.rpartition('/')[2]} SET default_transaction_read_only={value}"
        )
        await other.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )

    async with other.transaction():
        await other.execute("LOCK rolls, secrets, changes IN EXCLUSIVE MODE")
        await assert_refuses_in_time(bot.discord)
    await set_read_only("on")
    await assert_refuses_in_time(bot.discord)
    await set_read_only("off")
    await other.close()
    for _ in range(2):  # each pool learns from one failure that its connections were cut
        await bot.discord.slash("macro save", {"name": "zap", "dice": "d4"})
        await bot.discord.slash("macro list")
    await assert_recovered(bot, database_url)


async def test_discords_errors_and_a_dropped_gateway_lose_nothing(bot):
    discord = bot.discord
    discord.failing = {"/callback": 404, "/messages": 403}
    for line in ("deftness 11 # lost", "law 11 # unsent"):
        with pytest.raises(TimeoutError):
            await discord.slash("check", {"skill": line}, timeout=0.3)
    await discord.wait_for(lambda: "did not take a DM" in bot.log)
    discord.failing = {}
    await discord.drop_gateway()
    await discord.wait_for(lambda: discord.logins == 2, 30)
    assert "lost" in text(await discord.slash("history rolls"))
    assert "unsent" in text(await discord.slash("gm inbox", user_id=GM_ID))


async def test_the_log_holds_no_token_and_no_secret(bot):
    bot.discord.closed_dms.add(GM_ID)
    await bot.discord.slash("check", {"skill": "alchemy 11 # marzipan"})
    await bot.discord.wait_for(lambda: "did not take a DM" in bot.log)
    assert not [word for word in (TOKEN, "token-", "Alchemy", "marzipan", "2d6") if word in bot.log]


async def test_six_taps_at_once_leave_a_card_with_all_six(bot):
    discord, users = bot.discord, range(USER_ID + 1, USER_ID + 7)
    for user in users:
        await bot.fill_form("sheet new", f"Name: P{user}\nWIT 3", user_id=user)
    await discord.slash("gm call", {"check": "perception hard"}, user_id=GM_ID)
    await discord.wait_for(lambda: discord.channel_messages)
    (card,) = discord.channel_messages.popitem()[1]
    card["id"] = "1"
    taps = await asyncio.gather(*(discord.click(card, button(card, "Roll"), user_id=user) for user in [*users] * 2))
    edits = sorted((tap for tap in taps if not data(tap).get("flags")), key=lambda tap: tap.sent_at + tap.latency)
    assert [text(tap).count("2d6 [") for tap in edits] == [1, 2, 3, 4, 5, 6]
