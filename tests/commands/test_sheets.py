import pytest

from tests.rules.helpers import sample


async def test_all_mistakes_come_at_once_and_what_was_typed_is_kept(empty):
    typed = "Name: Nia\nAGI 30\nTrained: Steath"
    seen = await empty.sheet("Nia", typed)
    assert seen.refused and "Line 2" in seen and "Line 3" in seen
    await empty.restart()
    assert await empty("Nia: tap Fix") == typed
    assert "Stealth +4" in await empty("Nia: type Name: Nia\nAGI 3\nTrained: Stealth")


async def test_set_says_what_changed(frontier):
    assert "Now AGI 4; Trained: Stealth. Was AGI 3." in await frontier("Ruth: /sheet set agi 4, stealth trained")
    assert "Agility 4 + Trained 1" in await frontier("Ruth: /check stealth", 3, 4)
    assert "changes nothing" in await frontier("Ruth: /sheet set AGI 4")
    assert (await frontier("Ruth: /sheet set AGI 5, WIT 50")).refused
    assert "AGI 4" in await frontier("Ruth: /sheet show")


async def test_two_edits_at_once_lose_neither(frontier):
    form = await frontier("Ruth: /sheet edit")
    await frontier("GM: /gm xp Ruth 2")
    seen = await frontier("Ruth: type " + form.replace("AGI 3", "AGI 4"))
    assert seen.refused and "XP: 7" in seen
    form = await frontier("Ruth: tap Fix")
    seen = await frontier("Ruth: type " + form.replace("XP: 5", "XP: 7"))
    assert "7 XP" in seen and "AGI 4" in seen


async def test_a_gm_edits_any_sheet_and_another_player_none(frontier):
    for line in (
        "edit Ruth",
        "set AGI 9 character:Ruth",
        "delete Ruth",
        "undo Ruth",
        "use Ruth",
        "assign Ruth Tomas",
        "new Ruth",
    ):
        assert (await frontier(f"Tomas: /sheet {line}")).refused
    assert "Edit" not in (await frontier("Tomas: /sheet show Ruth")).buttons
    await frontier("GM: /sheet set AGI 5 character:Ruth")
    assert "Agility 5" in await frontier("Ruth: /check stealth", 3, 4)
    await frontier("GM: /sheet new Tomas")
    await frontier("GM: type Name: Spare\nAGI 1")
    assert "Spare · Stealth" in await frontier("Tomas: /check stealth", 3, 4)


async def test_the_active_character_is_remembered_per_channel(frontier):
    other = frontier.stage.guild.create_text_channel("other")
    await frontier.sheet("Ruth", "Name: Scout\nAGI 5", where=other)
    await frontier.restart()
    assert "Ruth · Stealth" in await frontier("Ruth: /check stealth", 3, 4)
    assert "Scout · Stealth" in await frontier("Ruth: /check stealth", 3, 4, where=other)
    assert "Ruth · active here" in await frontier("Ruth: /sheet list")
    await frontier("Ruth: tap Use Scout")
    await frontier("Ruth: /sheet use ruth", where=other)
    assert "Scout · Stealth" in await frontier("Ruth: /check stealth", 3, 4)
    assert "Ruth · Stealth" in await frontier("Ruth: /check stealth", 3, 4, where=other)


async def test_undo_walks_back_through_a_deletion_an_import_and_an_edit(frontier):
    original = await frontier("Ruth: /sheet show")
    await frontier("Ruth: /sheet set AGI 4")
    await frontier("Ruth: /sheet import", file=("ruth.txt", b"Name: ruth\nAGI 9"))
    await frontier("Ruth: /sheet delete Ruth")
    assert "no character" in await frontier("Ruth: /check stealth")
    for shown in ("AGI 9", "AGI 4", original):
        await frontier("Ruth: /sheet undo")
        assert shown in await frontier("Ruth: /sheet show")
    await frontier("Ruth: tap Redo")
    assert "AGI 4" in await frontier("Ruth: /sheet show")
    log = await frontier("Ruth: /sheet log")
    assert "Undone. Brought back." in log and f"<@{frontier.seat('Ruth').id}> · <t:" in log
    assert "Created" in await frontier("Ruth: tap Older")


async def test_an_old_undo_button_does_not_wipe_out_later_changes(frontier):
    first = await frontier("Ruth: /sheet set AGI 4")
    await frontier("GM: /gm xp Ruth 2")
    assert "changed since" in await frontier("Ruth: tap Undo", on=first)


async def test_a_player_undoes_only_their_own_part_of_an_award(frontier):
    await frontier("GM: /gm xp party 2")
    await frontier("Ruth: /sheet undo")
    assert "5 XP" in await frontier("Ruth: /sheet show") and "2 XP" in await frontier("Tomas: /sheet show")
    await frontier("GM: /sheet undo")
    assert "5 XP" in await frontier("Ruth: /sheet show") and "XP" not in await frontier("Tomas: /sheet show")


@pytest.mark.parametrize("name", ["Ruth", "Tomas", "Celeste", "Jacob"])
async def test_an_export_reads_back_in_a_personal_table(frontier, name):
    exported = await (await frontier(f"{name}: /sheet export")).file(f"{name.lower()}.txt")
    await frontier(f"{name}: /sheet import", file=("any.txt", exported), where="dm")
    assert await frontier(f"{name}: /sheet edit", where="dm") == await frontier(f"{name}: /sheet edit")


async def test_names_are_unique_for_a_player_and_told_apart_by_mention(frontier):
    await frontier.sheet("Ruth", "Name: Scout")
    assert "already" in await frontier("Ruth: /sheet set Name: RUTH")
    await frontier.sheet("Tomas", "Name: Ruth\nAGI 9")
    assert "@name" in await frontier("GM: /sheet show Ruth")
    assert "AGI 9" in await frontier(f"GM: /sheet show <@{frontier.seat('Tomas').id}>")
    assert "Two characters" in await frontier("Celeste: /check deception vs Ruth")


async def test_the_limits_on_characters(frontier):
    def party(prefix, count):
        return "party.csv", ("Name,AGI\n" + "\n".join(f"{prefix} {n},3" for n in range(count))).encode()

    assert "25 characters" in await frontier("Ruth: /sheet import", file=party("Mine", 25))
    assert "Mine" not in await frontier("Ruth: /sheet list")
    assert not (await frontier("Ruth: /sheet import", file=party("Mine", 24))).refused
    for prefix in "ABCD":
        assert "Saved 100 sheets" in await frontier("GM: /sheet import", file=party(prefix, 100))
    assert "500 NPCs" in await frontier("GM: /sheet import", file=party("E", 100))
    assert "limit is 100" in await frontier("GM: /sheet import", file=party("E", 101))
    assert "A 0" in await frontier("GM: /sheet list") and "A 0 " not in await frontier("GM: tap More")


async def test_removing_the_bot_and_inviting_it_again_loses_nothing(frontier):
    bot = frontier.env.bot
    guild = bot.get_guild(frontier.stage.guild.id)
    bot.dispatch("guild_remove", guild)
    await frontier.restart()
    assert "Ruth · Deftness" in await frontier("Ruth: /check deftness 11", 3, 4)


async def test_an_npc_from_a_form_or_added_to_by_line(frontier):
    await frontier("GM: /gm npc")
    await frontier("GM: type " + sample("jacob").replace("Jacob", "Warden"))
    await frontier("GM: /gm npc warden insight +7")
    seen = await frontier("GM: /sheet show Warden")
    assert "Insight +7" in seen and "Survival +5" in seen and "NPC" in seen
    assert (await frontier("Ruth: /gm npc Thug insight +1")).refused and (
        await frontier("GM: /gm npc Thug insight 4")
    ).refused


async def test_a_player_does_not_read_what_a_sheet_held_before_it_was_theirs(frontier):
    await frontier("GM: /sheet set change:Note: the murderer character:Fence")
    await frontier("GM: /sheet set change:remove Note character:Fence")
    await frontier("GM: /sheet assign Fence Jacob")
    await frontier("Jacob: /sheet set AGI 4")
    logs = [await frontier(f"Jacob: /sheet log{name}") for name in ("", " Fence")]
    logs.append((await (await frontier("Jacob: /privacy export")).file("changes.csv")).decode())
    assert all("AGI 4" in log and "murderer" not in log for log in logs)
    assert "murderer" in await frontier("GM: /sheet log Fence")


async def test_undo_by_name_brings_a_deleted_sheet_back_and_spares_a_longer_name(frontier):
    await frontier("GM: /gm npc Guard: perception +3")
    await frontier("GM: /gm npc Guard Captain: perception +5")
    await frontier("GM: /sheet delete Guard")
    assert (await frontier("Ruth: /sheet undo Guard")).refused
    for effect in ("Guard · Brought back", "Guard · Removed", "nothing to undo"):
        assert effect in await frontier("GM: /sheet undo Guard")
    assert "Perception +5" in await frontier("GM: /sheet show Guard Captain")


@pytest.mark.parametrize("who", ["GM", "Ruth"])
async def test_undo_by_name_reverses_both_halves_of_a_hand_over(frontier, who):
    await frontier("GM: /sheet import", file=("party.csv", b"Name,AGI\nRuth,9\nScout,5"))
    await frontier("GM: /sheet assign Ruth Ruth")
    await frontier(f"{who}: /sheet undo Ruth")
    assert "Agility 3" in await frontier("Ruth: /check stealth", 3, 4)


async def test_the_party_is_who_plays_here_or_else_who_was_last_chosen(frontier):
    road, den = map(frontier.stage.guild.create_text_channel, ("road", "den"))
    await frontier.sheet("Ruth", "Name: Scout\nAGI 5")
    assert "Ruth · Stealth" in await frontier("Ruth: /check stealth", 3, 4, where=road)
    for where, name in ((None, "Scout"), (den, "Scout"), ("dm", "Scout"), (road, "Ruth")):
        for who in ("party", f"<@{frontier.seat('Ruth').id}>"):
            assert f"{name} now has" in await frontier(f"GM: /gm xp {who} 1", where=where)


async def test_a_call_or_a_secret_roll_shows_where_a_player_plays(frontier):
    road = frontier.stage.guild.create_text_channel("road")
    await frontier.sheet("Ruth", "Name: Scout\nAGI 5")
    await frontier("GM: /gm call stealth", where=road)
    assert "Jacob, Ruth, Tomas" in frontier.seat("Ruth", road).messages()[-1].embeds[0].description
    await frontier("Ruth: /check stealth secret", 3, 4, where=road)
    assert "Ruth now has" in await frontier("GM: /gm xp party 1", where=road)


@pytest.mark.parametrize("since", ["/sheet undo Fence", "/sheet set change:Name: Duke character:Fence"])
async def test_redo_neither_takes_back_an_npc_nor_tells_of_it(frontier, since):
    await frontier("GM: /sheet assign Fence Jacob")
    await frontier("Jacob: /sheet undo")
    assert not (await frontier("Jacob: tap Redo")).refused
    if "undo" in since:
        await frontier("Jacob: /sheet set XP 3")
    await frontier("Jacob: /sheet undo")
    await frontier(f"GM: {since}")
    seen = await frontier("Jacob: tap Redo")
    assert seen.refused and "Duke" not in seen and "Fence" not in await frontier("Jacob: /sheet list")


async def test_an_unassigned_sheets_name_never_reaches_a_players(frontier):
    await frontier("GM: /sheet import", file=("party.csv", b"Name,AGI\nRuth,9\nScout,5"))
    await frontier("GM: /sheet delete Ruth (unassigned)")
    assert (await frontier("GM: /sheet delete Ruth (unassigned)")).refused
    await frontier("Ruth: /sheet set AGI 4")
    assert "Brought back" in await frontier("GM: /sheet undo Ruth (unassigned)")
    assert "AGI 4" in await frontier("Ruth: /sheet show")


async def test_undo_does_not_guess_between_namesakes(frontier):
    await frontier("GM: /gm npc Wolf: perception +3")
    await frontier("GM: /sheet delete Wolf")
    for name in ("Ruth", "Tomas"):
        await frontier.sheet(name, "Name: Wolf")
    assert "Several players" in await frontier("GM: /sheet undo Wolf")
