async def test_a_call_fills_in_through_a_restart(frontier):
    assert (await frontier("Ruth: /gm call perception hard")).refused
    assert (await frontier("GM: /gm call perception hard")).private
    card = await frontier("Jacob: tap Roll", 4, 5)
    assert "Jacob · Success" in card and "Still to roll: Celeste, Ruth, Tomas" in card
    assert "already rolled" in await frontier("Jacob: tap Roll")
    await frontier.restart()
    await frontier("Ruth: tap Roll", 1, 1)
    for line in ("tap Tomas", "tap Close"):
        assert (await frontier(f"Ruth: {line}")).refused
    await frontier("GM: tap Tomas", 6, 6)
    card = await frontier("GM: tap Close")
    assert [
        name in card for name in ("Jacob · Success", "Ruth · Failure", "Tomas · Success", "Did not roll: Celeste")
    ] == [True] * 4
    assert card.buttons == ["View"]


async def test_only_those_named_can_roll(frontier):
    await frontier("GM: /gm call athletics 9 who:Ruth, Tomas")
    assert "not called" in await frontier("Jacob: tap Roll")
    await frontier("Ruth: tap Roll", 3, 4)
    assert "Everyone has rolled" in await frontier("Tomas: tap Roll", 3, 4)


async def test_switching_character_gives_no_second_roll(frontier):
    await frontier("GM: /gm call athletics 9")
    await frontier("Ruth: tap Roll", 1, 1)
    await frontier.sheet("Ruth", "Name: Twin\nMIG 9")
    assert "already rolled" in await frontier("Ruth: tap Roll")


async def test_a_hidden_difficulty_shows_only_success_or_failure(frontier):
    await frontier("GM: /gm call deftness 17 hidden:true")
    card = await frontier("Ruth: tap Roll", 3, 4)
    assert "Ruth · Failure\n" in card and "17" not in card and "Disaster" not in card
    assert (await frontier("Ruth: tap View")).refused and (await frontier("Ruth: /amend +1")).refused
    assert "17" not in (await frontier("Ruth: /history rolls")).split("<t:")[0]
    assert "Disaster, failed by 9" in await frontier("GM: tap View")


async def test_the_dice_are_always_rolled_against_a_hidden_target(frontier):
    await frontier("Jacob: /sheet set Talent: Keen +1 Perception")
    await frontier("GM: /gm call perception easy hidden:true")
    card = await frontier("Jacob: tap Roll", 3, 4)
    assert "[3] [4]" in card and "without rolling" not in card


async def test_one_players_roll_is_secret_while_anothers_is_open(frontier):
    await frontier("GM: /gm call law 11")
    await frontier("Ruth: tap Roll", 1, 1)
    card = await frontier("Celeste: tap Roll", 3, 4)
    assert "Ruth · The GM has the roll.\nCeleste · Success" in card
    assert len(frontier.dms("GM")) == 1


async def test_a_call_from_a_dm_goes_to_the_tables_channel_and_a_failed_post_is_reported(frontier):
    await frontier("GM: /gm call perception", where="dm")
    assert "calls for Perception" in frontier.channel("Ruth")[-1]
    frontier.env.inject_error("POST", f"/channels/{frontier.stage.channel.id}/messages", status=403, code=50013)
    await frontier("GM: /gm call perception")
    assert "could not post" in frontier.channel("GM")[-1]


async def test_the_party_on_one_screen(frontier):
    seen = await frontier("GM: /gm party")
    assert seen.private and "Persuasion +6, Deception +5" in seen and "Fence" not in seen
    assert (await frontier("Ruth: /gm party")).refused
