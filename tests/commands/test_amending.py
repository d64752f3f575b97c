async def test_an_amendment_keeps_the_dice_and_shows_the_first_result(frontier):
    await frontier("Ruth: /check deftness 11", 3, 4)
    card = await frontier("Ruth: /amend +1")
    assert not card.private and "Mishap, failed by 2\n2d6 [3] [4]" in card
    card = await frontier("Ruth: /amend easy")
    assert "vs Easy 9\nSuccess" in card
    assert "Amended (+1, easy). At first: Fumble, failed by 3 (total 8) vs Medium 11." in card
    assert "2 faces" in await frontier("Ruth: /history luck")


async def test_a_forgotten_talent_is_one_tap_once_and_only_for_its_owner(frontier):
    first = await frontier("Tomas: /check stealth 12", 3, 4)
    assert first.buttons == ["Rover +1"]
    await frontier.restart()
    assert (await frontier("Ruth: tap Rover +1")).refused
    card = await frontier("Tomas: tap Rover +1")
    assert (
        card.message.id == first.message.id and "Success" in card and "At first: Failure" in card and not card.buttons
    )
    assert "only once" in await frontier("Tomas: /amend rover")


async def test_only_the_dice_that_were_lacking_are_rolled(frontier):
    await frontier("Jacob: /check survival easy hunter")
    assert "[2] [5]" in await frontier("Jacob: /amend hard", 2, 5)
    assert "without rolling" in await frontier("Jacob: /amend easy")
    assert "[2] [5]" in await frontier("Jacob: /amend 12")


async def test_a_superior_die_is_added_without_reusing_a_critical_die(fluid):
    await fluid("Kara: /check spot", 6, 5, 5, 1)
    assert "[6] [5] [5] ~~[2]~~ + critical 1d6 [1]" in await fluid("Kara: /amend sup 1", 2)
    assert "3d6 [6] [5] [5] + critical 1d6 [1]" in await fluid("Kara: /amend inf 1")


async def test_what_an_amendment_cannot_do(frontier):
    assert "no check" in await frontier("Ruth: /amend +1")
    await frontier("Ruth: /check deception", 3, 4)
    for change in ("stealth", "secret", "vs Fence", "vs Jacob law", "nonsense", "#", "+1 as Tomas"):
        assert (await frontier(f"Ruth: /amend {change}")).refused, change
    await frontier("Ruth: /check law 11", 3, 4)
    assert "only a GM" in await frontier("Ruth: /amend +1")


async def test_a_gms_silent_roll_does_not_get_in_the_way(frontier):
    await frontier("Ruth: /check deftness 11", 3, 4)
    await frontier("GM: /gm roll Ruth law", 1, 1)
    assert "Deftness" in await frontier("Ruth: /amend +1")


async def test_a_secret_stays_secret_when_a_gm_amends_it(frontier):
    await frontier("Ruth: /check law 11", 3, 4)
    before = frontier.channel("Tomas")
    await frontier("GM: tap Amend", where="dm")
    assert "Success" in await frontier("GM: type +3", where="dm")
    assert (await frontier("GM: /amend +1 as Ruth")).private
    assert frontier.channel("Tomas") == before


async def test_a_gm_amends_against_a_hidden_target_without_showing_what_was_typed(frontier):
    await frontier("GM: /gm call perception 14 hidden:true")
    await frontier("Ruth: tap Roll", 4, 4)
    assert (await frontier("GM: /amend 7 as Ruth")).private
    shown = frontier.channel("Tomas")[-1]
    assert "Success" in shown and "At first: Failure (total 10)." in shown and "7" not in shown and "14" not in shown


async def test_a_gm_amends_a_characters_last_check_whoever_rolled_it(frontier):
    await frontier("Ruth: /check athletics 11", 3, 3)
    await frontier("GM: /check as Ruth perception 13", 3, 3)
    assert "Ruth · Perception" in await frontier("GM: /amend as Ruth +1")
    assert "Ruth · Athletics" in await frontier("Ruth: /amend +1")


async def test_a_gm_is_asked_when_a_players_secret_came_after_their_own_check(frontier):
    await frontier("GM: /gm roll Ruth perception 11", 3, 3)
    assert "Ruth · Perception" in await frontier("GM: /amend +1")
    await frontier("Tomas: /check law 11", 3, 3)
    assert (await frontier("GM: /amend +2")).refused
    amended = await frontier("GM: tap Tomas · Knowledge (Law) vs Medium 11")
    assert amended.private and "situation 2" in amended


async def test_a_check_stands_once_the_sheet_behind_it_has_changed(frontier):
    await frontier("Ruth: /check stealth 9", 3, 3)
    await frontier("Ruth: /sheet set Talent: Quiet +1 Stealth (at night)")
    assert "Quiet 1" in await frontier("Ruth: /amend quiet")
    await frontier("Ruth: /sheet set Trained: Stealth")
    assert "has changed since" in await frontier("Ruth: /amend # behind the barrel")


async def test_a_called_roll_keeps_its_target_and_its_card_follows_an_amendment(frontier):
    await frontier("GM: /gm call perception hard")
    await frontier("Ruth: tap Roll", 4, 4)
    assert "same target" in await frontier("Ruth: /amend easy")
    await frontier("Ruth: /amend +3")
    assert "Ruth · Success (amended)" in frontier.channel("Tomas")[-2]


async def test_a_helper_cannot_amend_the_target_or_help_that_was_counted(fluid):
    await fluid("Kara: /check climb 18 help")
    await fluid("Bo: tap Help", 2, 2, 2)
    assert "same target" in await fluid("Bo: /amend 3")
    await fluid("Kara: tap Roll now", 3, 3, 3)
    assert "already been counted" in await fluid("Bo: /amend +20")


async def test_a_self_named_gm_cannot_find_an_earlier_hidden_target_by_amending(frontier):
    frontier.stage.seat("Mo", manages=True)
    await frontier.sheet("Mo", "Name: Moe\nWIT 3")
    await frontier("GM: /gm call perception 17 who:Moe hidden:true")
    await frontier("Mo: tap Roll", 3, 3)
    await frontier("Mo: /gm add Mo")
    assert (await frontier("Mo: /amend +1")).refused


async def test_a_player_cannot_amend_for_a_character_that_has_become_an_npc(frontier):
    await frontier("GM: /sheet assign Fence Jacob")
    await frontier("Jacob: /check insight 11", 3, 3)
    await frontier("GM: /sheet undo")
    assert (await frontier("Jacob: /amend +1")).refused


async def test_an_amendment_is_shown_only_where_the_check_was(frontier):
    aside = frontier.stage.guild.create_text_channel("aside")
    await frontier("Ruth: /check deftness 11 # I rob Tomas", 3, 4, where=aside)
    before = frontier.channel("Tomas")
    for line in ("Ruth: /amend +1", "GM: /amend +1 as Ruth"):
        assert (await frontier(line)).private
    assert frontier.channel("Tomas") == before
    assert sum("Amended" in message.embeds[0].description for message in frontier.seat("Jacob", aside).messages()) == 2


async def test_a_secret_rolled_for_an_absent_player_is_their_last_check(frontier):
    await frontier("Ruth: /check athletics 11", 3, 3)
    await frontier("GM: /gm call law 11")
    await frontier("GM: tap Ruth", 3, 3)
    for line in ("Ruth: /amend +1", "Ruth: /amend +1 as Ruth"):
        assert "only a GM" in await frontier(line)
    assert "only a GM" in await frontier("Ruth: /amend +1", where=frontier.stage.guild.create_text_channel("aside"))


async def test_a_gm_is_asked_which_of_the_party_to_amend(frontier):
    await frontier("GM: /gm roll party perception 11", *[3] * 8)
    asked = await frontier("GM: /amend +2")
    assert asked.refused and [label.split()[0] for label in asked.buttons] == ["Celeste", "Jacob", "Ruth", "Tomas"]
    assert "situation 2" in await frontier("GM: tap Jacob · Perception vs Medium 11")


async def test_a_gm_sees_the_whole_of_their_private_roll_for_an_npc(frontier):
    assert "[3] [4]" in await frontier("GM: /check deception 11 as Fence private", 3, 4)
    assert "[3] [4]" in await frontier("GM: /amend +1")
    assert "[5] [6]" not in await frontier("Ruth: /check deception vs Fence private", 3, 4, 5, 6)
