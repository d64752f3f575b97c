async def test_karas_sheet_shows_every_part_of_each_bonus(fluid):
    seen = await fluid("Kara: /sheet show")
    assert "STR 14 (+4)" in seen and "Block 16 · Dodge 15 · Parry 14" in seen
    assert "Long Blade (T) +6: rank 2, STR/FIN +4; rusty longsword −1" in seen


async def test_a_card_shows_the_final_figure_first_and_the_raw_one_too(fluid):
    card = await fluid("Kara: /check swim", 3, 4, 4)
    assert (
        "Success of 2\n3d6 [3] [4] [4] + FIN/BOD 4 = 15" in card and "Raw success of 5" in card and "Swims 3 m" in card
    )
    assert "Failure of 6, Blunder\n3d6 [1] [2] [2] − blunder 1d6 [1]" in await fluid("Kara: /check spot", 1, 2, 2, 1)


async def test_against_a_player_the_target_shows_and_against_an_npc_it_does_not(fluid):
    assert "vs Bo's Con 14\nFailure of 2" in await fluid("Kara: /check con vs Bo", 3, 3, 4)
    card = await fluid("Kara: /check brawl vs Guard", 4, 4, 5)
    assert card.startswith("Kara · Brawl vs Guard\nSuccess\n") and "Wound" not in card and "15" not in card
    assert "Guard's Block 15\nSuccess of 3" in await fluid("GM: tap View")


async def test_what_an_inspection_finds_is_the_gms_to_pass_on(fluid):
    card = await fluid("Kara: /check block with MEN inspect Guard", 3, 3, 4)
    assert "Success of 4" in card and "+5" not in card
    assert "Guard's Block bonus is +5." in fluid.dms("GM")[0]
    assert b"+5" not in await (await fluid("Kara: /history export")).file("rolls.csv")
    await fluid("GM: tap Pass it on", where="dm")
    assert "Guard's Block bonus is +5." in fluid.channel("Kara")[-1]


async def test_helpers_roll_once_and_the_help_goes_to_that_check_alone(fluid):
    assert (await fluid("Kara: /check climb 12 help")).buttons == ["Help", "Roll now"]
    assert (await fluid("Kara: tap Help")).refused
    await fluid("Bo: tap Help", 6, 5, 5, 1)
    assert "already helped" in await fluid("Bo: tap Help")
    await fluid.restart()
    assert "Wren · Failure" in await fluid("Wren: tap Help", 2, 2, 2)
    assert "help" not in await fluid("Kara: /check climb 12", 3, 3, 3)
    assert (await fluid("Bo: tap Roll now")).refused
    card = await fluid("Kara: tap Roll now", 1, 3, 3, 3)
    assert "Superior 1 4d6 ~~[1]~~ [3] [3] [3] + FIN/STR 4 + Bo's help 1 − 1 Wren's help = 13" in card
    assert not card.buttons and "Bo · Success of 7, Critical" in card


async def test_a_helper_tries_the_rollers_own_skill_as_an_unknown_one(fluid):
    await fluid("Kara: /check long blade 12 help")
    assert "Bo · Failure of 4" in await fluid("Bo: tap Help", 3, 3, 3)


async def test_campaign_skills_and_own_skills(fluid):
    assert (await fluid("Kara: /table skill Starship (T) FIN/MEN")).refused
    await fluid("GM: /table skill Starship (T) FIN\\MEN")
    assert "Starship · +3 (unknown, halved)" in await fluid.suggestions("Kara", "check", "skill", "star")
    assert "Long Blade · +6" in await fluid.suggestions("Kara", "check", "skill", "lon")
    assert not await fluid.suggestions("Bo", "check", "skill", "long")
    await fluid("Kara: /sheet set Starship 2")
    await fluid("Kara: /check starship", 3, 3, 4)
    await fluid("GM: /table skill starship (S) INS")
    assert "FIN/MEN 3 + rank 2 = 15" in await fluid("Kara: /history rolls")
    assert "INS 0 + rank 2 = 12" in await fluid("Kara: /check starship", 3, 3, 4)
    assert "Kara's sheet depends" in await fluid("GM: /table skill remove Starship")
    await fluid("Kara: /sheet set remove Starship")
    assert "Removed Starship" in await fluid("GM: /table skill remove starship")


async def test_the_assumed_rules_are_stated_and_can_be_changed(fluid):
    assert (await fluid("Kara: /table rules")).count("Assumed:") == 2
    assert (await fluid("Kara: /check heal (S)")).refused
    await fluid("GM: /table set fallback on")
    assert "Success of 1" in await fluid("Kara: /check heal (S)", 3, 3, 4)


async def test_each_game_keeps_to_its_own_words(fluid):
    for line in ("Kara: /advance", "Kara: /career", "GM: /gm xp party 1"):
        assert "Fluid has no XP" in await fluid(line)
    assert (await fluid("Kara: /check spot hard")).refused
    assert "FIN/MEN or FIN/INS or FIN/NER" in await fluid("Kara: /rules hunt")
    assert "Block 16" in await fluid("GM: /gm party")
    assert "Hour 2 vs 11" in await fluid("Kara: /odds jog 2h")


async def test_an_npcs_total_keeps_its_type(fluid):
    await fluid("GM: /gm npc Smith craft (S) +4, heal (T) +3")
    assert "up to T5" in await fluid("GM: /gm roll Smith craft", 3, 4, 4)
    assert "cannot attempt" in await fluid("GM: /gm roll Smith heal (S)")
    assert "name or the skill" in await fluid("GM: /gm npc Troll heavy blade +5")


async def test_a_word_given_twice_is_not_dropped(fluid):
    assert "only once" in await fluid("Kara: /check climb half half")
    await fluid("Kara: /check climb sup 1", 3, 3, 3, 3)
    assert "only once" in await fluid("Kara: /amend sup 1 +1")


async def test_a_secret_helper_with_closed_dms_can_read_their_answer(fluid):
    await fluid("GM: /table set secret Gather")
    await fluid("Kara: /check gather 12 help")
    await fluid("Wren: tap Help", 3, 3, 3)
    fluid.close_dms("Wren")
    await fluid("GM: tap Answer", where="dm")
    await fluid("GM: type They look fine.", where="dm")
    assert "They look fine." in await fluid("Wren: tap View help")
    await fluid("Kara: tap Roll now", 3, 3, 3)
    assert "They look fine." in await fluid("Wren: tap View help")
    assert (await fluid("Bo: tap View help")).refused


async def test_nothing_brings_back_a_campaign_skill_that_was_removed(fluid):
    await fluid("GM: /table skill Starship (T) FIN/MEN")
    await fluid("Bo: /sheet set Starship 1")
    await fluid("GM: /gm call starship 12")
    await fluid("Bo: /check starship", 3, 3, 3)
    await fluid("Bo: /sheet set remove Starship")
    await fluid("GM: /table skill remove Starship")
    assert "campaign skill that has changed" in await fluid("Bo: /sheet undo")
    for line in ("Bo: tap Roll", "Bo: /amend +1"):
        assert (await fluid(line)).refused
    await fluid("GM: /table skill Starship (T) FIN/MEN")
    assert "Starship 1" in await fluid("Bo: /sheet undo")


async def test_an_npc_with_only_stats_meets_a_con_with_the_best_of_them(fluid):
    await fluid("GM: /gm npc Sage MEN +4, INS +2")
    await fluid("Kara: /check con vs Sage", 3, 3, 3)
    assert "Sage's MEN 14" in await fluid("GM: tap View")


async def test_gear_for_animal_counts_for_any_animal(fluid):
    await fluid("Wren: /sheet set Gear: saddle +1 Animal")
    assert "+ saddle 1" in await fluid("Wren: /check horse saddle", 3, 3, 3)


async def test_a_campaign_skill_does_not_hide_a_rule(fluid):
    await fluid("GM: /table skill Dice (C) FIN")
    seen = await fluid("Kara: /rules dice")
    assert "4d6kh3" in seen and "FIN" in seen
