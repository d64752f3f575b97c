import json

import discord
import pytest

from tests.rules.helpers import sample


async def test_two_campaigns_in_one_server_see_nothing_of_each_other(frontier):
    guild = frontier.stage.guild
    camp = guild.create_text_channel("camp", category=guild.create_category("Second game"))
    frontier.stage.seat("Mo", manages=True)
    await frontier("Mo: /table setup fluid scope:category", where=camp)
    await frontier("Mo: /gm add Mo", where=camp)
    await frontier.sheet("Ruth", sample("kara"), where=camp)
    await frontier("Ruth: /check spot secret", 3, 3, 4, where=camp)
    await frontier("Ruth: /check law", 3, 4)
    assert [len(frontier.dms(name)) for name in ("GM", "Mo")] == [1, 1]
    assert (await frontier("GM: tap View", where=camp)).refused and (await frontier("Mo: tap View")).refused
    for line in ("/history rolls", "/gm inbox", "/sheet list", "/sheet log", "/gm party"):
        assert "Kara" not in await frontier(f"GM: {line}") and "Ruth" not in await frontier(f"Mo: {line}", where=camp)


async def test_a_table_with_characters_keeps_its_system(frontier):
    assert (await frontier("Ruth: /table setup fluid scope:channel")).refused
    assert "has characters" in await frontier("GM: /table setup fluid")
    assert "not in a category" in await frontier("GM: /table setup fluid scope:category")


async def test_a_table_set_up_by_mistake_can_be_removed(frontier):
    await frontier("GM: /table setup fluid scope:channel")
    assert "no character" in await frontier("Ruth: /sheet show")
    assert (await frontier("Ruth: /table remove")).refused
    await frontier("GM: /table remove")
    assert "Soldier" in await frontier("Ruth: /sheet show")
    assert (await frontier("GM: /table remove")).refused


async def test_a_channels_gm_cannot_change_the_servers_table(frontier):
    side = frontier.stage.guild.create_text_channel("side")
    await frontier("GM: /table setup frontier scope:channel", where=side)
    await frontier("GM: /gm add Ruth", where=side)
    assert "Only a GM" in await frontier("Ruth: /table setup frontier", where=side)


async def test_a_personal_table_is_its_owners_to_set_up(frontier):
    await frontier("Ruth: /table setup fluid", where="dm")
    await frontier.sheet("Ruth", sample("kara"), where="dm")
    assert "Kara · Spot" in await frontier("Ruth: /check spot", 3, 3, 4, where="dm")
    assert "Frontier" in await frontier("Tomas: /table rules", where="dm")


async def test_frontiers_settings(frontier):
    assert (await frontier("Ruth: /table set ties defender")).refused
    for bad in (
        "ties maybe",
        "colour red",
        "difficulties Stealth 4",
        "difficulties Secret 4",
        "no-roll soon",
        "secret Cooking",
    ):
        assert (await frontier(f"GM: /table set {bad}")).refused
    for good in ("difficulties very hard 15, trivial 7", "no-roll off", "secret Perception, Knowledge"):
        await frontier(f"GM: /table set {good}")
    assert "vs Very Hard 15" in await frontier("Ruth: /check athletics very hard", 3, 4)
    assert "[3] [4]" in await frontier("Jacob: /check survival easy hunter", 3, 4)
    for line in ("Jacob: /check perception", "Celeste: /check law"):
        assert "The GM has the roll" in await frontier(line, 3, 4)
    assert "Trivial 7: Success" in frontier.dms("GM")[0]
    assert "no-roll: off" in await frontier("Ruth: /table rules")
    await frontier("GM: /table set no-roll default")
    assert "without rolling" in await frontier("Jacob: /check survival easy hunter")
    assert list(await frontier.suggestions("GM", "table set", "value", "", setting="ties")) == ["initiator", "defender"]


async def test_an_export_gives_a_gm_everything(frontier):
    await frontier("Ruth: /check law 11", 3, 4)
    assert (await frontier("Ruth: /table export")).refused
    seen = await frontier("GM: /table export")
    assert seen.private and len(json.loads(await seen.file("table.json"))["players"]) == 4
    assert b"Fence" in await seen.file("npcs.txt") and b"Fumble" in await seen.file("rolls.csv")
    assert b"Created" in await seen.file("changes.csv")
    assert "Saved 4 sheets" in await frontier(
        "GM: /sheet import", file=("s.txt", await seen.file("sheets.txt")), where="dm"
    )


async def test_history_keeps_to_the_channels_that_a_player_can_see(frontier):
    guild = frontier.stage.guild
    hide, show = discord.PermissionOverwrite(view_channel=False), discord.PermissionOverwrite(view_channel=True)
    den = guild.create_text_channel("den", overwrites={guild.default_role: hide, frontier.seat("GM").member: show})
    await frontier("GM: /roll d20 ambush", 17, where=den)
    await frontier("Tomas: /roll d20 lookout", 3, where=guild.create_text_channel("road"))
    seen = await frontier("Ruth: /history rolls")
    assert "lookout" in seen and "ambush" not in seen


async def test_nothing_is_saved_to_a_table_that_has_been_removed(frontier):
    await frontier("GM: /table setup frontier scope:channel")
    await frontier.sheet("Ruth", "Name: Zed")
    deleted = await frontier("Ruth: /sheet delete Zed")
    await frontier("Tomas: /sheet new")
    await frontier("GM: /table remove")
    assert "has been removed" in await frontier("Ruth: tap Undo", on=deleted)
    assert "has been removed" in await frontier("Tomas: type Name: Late")


@pytest.mark.parametrize("removed", [False, True])
async def test_a_call_does_not_outlive_its_game(frontier, removed):
    await frontier("GM: /table setup fluid scope:channel")
    await frontier.sheet("Ruth", sample("kara"))
    await frontier("GM: /gm add GM")
    await frontier("GM: /gm call climb 12")
    await frontier("Ruth: /sheet delete Kara")
    if removed:
        await frontier("GM: /table remove")
    await frontier("GM: /table setup frontier scope:channel")
    await frontier.sheet("Ruth", "Name: Zed")
    assert "closed" in await frontier("Ruth: tap Roll")
