"""Two shards on one PostgreSQL. A server's commands reach one, and DMs the other."""

import pytest

from benchmarks.fake_discord import USER_ID, FakeDiscord
from benchmarks.process import GM_ID, MANAGER, RUTH, button, data, running, text


@pytest.fixture
async def shards(new_postgres, discord):
    shared = {"DATABASE_URL": await new_postgres(), "SHARD_COUNT": "2", "wait": False}
    async with (
        FakeDiscord(beside=discord) as other,
        running(discord, SHARD_IDS="0", **shared) as first,
        running(other, SHARD_IDS="1", **shared) as second,
    ):
        await discord.wait_for(lambda: discord.logins and other.logins, 60)
        await second.name_gm()
        await second.fill_form("sheet new", RUTH)
        yield first, second


async def test_starting_together_they_migrate_and_sync_once(shards):
    assert sum(bot.log.count("Migrated") for bot in shards) == 1
    assert [bot.discord.syncs for bot in shards] == [1, 0]


async def test_an_edit_a_removed_gm_and_forgetting_take_effect_in_both(shards):
    dms, server = (bot.discord for bot in shards)

    async def in_dms():
        return text(await dms.slash("gm roll", {"who": "Ruth", "check": "deftness 11"}, user_id=GM_ID, guild_id=None))

    async def in_the_server():
        return text(await server.slash("check", {"skill": "deftness 11"}))

    assert "Agility 3" in await in_dms() and "Agility 3" in await in_the_server()
    await server.slash("sheet set", {"change": "AGI 5"})
    assert "Agility 5" in await in_dms() and "Agility 5" in await in_the_server()

    await server.slash("gm remove", {"user": GM_ID}, user_id=USER_ID + 1, permissions=MANAGER)
    assert "Only a GM" in await in_dms()
    await shards[1].name_gm()
    await dms.slash("gm remove", {"user": GM_ID}, user_id=GM_ID, guild_id=None)
    assert "no GM yet" in text(await server.slash("check", {"skill": "law"}))

    question = data(await dms.slash("privacy forget", guild_id=None))
    await dms.click(question, button(question, "Confirm"), guild_id=None)
    assert "no character" in await in_the_server()
