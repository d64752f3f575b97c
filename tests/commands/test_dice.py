import pytest


@pytest.mark.parametrize(
    ("dice", "faces", "shown"),
    [
        ("4d6k3 + 2 strength", (6, 1, 3, 5), "4d6kh3 [6] ~~[1]~~ [3] [5] + 2 = 16\n“strength”"),
        ("2d6ro1!", (1, 6, 2, 3), "2d6ro1! ~~[1r]~~ [6!] [2] [3] = 11"),
        ("1d6!!", (6, 2), "1d6!! [6!]+[2] = 8"),
        ("3d10t7f1", (7, 1, 4), "3d10t7f1 [7✓] [1✗] [4] = 0"),
        ("2#d6>=4", (3, 4), "1d6 [3] = 3 · Failure\n1d6 [4] = 4 · Success\nSum = 7"),
        ("2dF", (1, 3), "2dF [−] [+] = 0"),
    ],
)
async def test_dice_need_no_sheet_and_are_marked(empty, dice, faces, shown):
    empty.stage.seat("Nia")
    for where in (None, "dm"):
        assert shown in await empty(f"Nia: /roll {dice}", *faces, where=where)


async def test_a_long_result_shortens_and_keeps_every_total(frontier):
    assert "… = 1000000000" in await frontier("Ruth: /roll 1000d1000000", *[1_000_000] * 1000)
    seen = await frontier("Ruth: /roll 20#50d1000000kh1 # " + "*" * 450, *[999_999] * 1000)
    assert seen.count("= 999999\n") == 20 and not seen.message.attachments


async def test_roll_again_is_for_anyone_and_outlives_a_restart(frontier):
    await frontier("Ruth: /macro save fireball 2d6+1")
    await frontier("Ruth: /roll fireball*2", 1, 1)
    await frontier.restart()
    assert "Tomas · (2d6 + 1) × 2" in await frontier("Tomas: tap Roll again", 6, 6)
    assert "= 14" in await frontier("Jacob: tap Roll again", 3, 3)
    await frontier("Ruth: /roll d6 private", 1)
    assert (await frontier("Ruth: tap Roll again", 2)).private


async def test_macros(frontier):
    await frontier("Ruth: /macro save Fireball 8d6")
    await frontier("Ruth: /macro save big fireball+2")
    assert "without end" in await frontier("Ruth: /macro save fireball big")
    assert (await frontier("Ruth: /macro save d6 2d6")).refused and (await frontier("Tomas: /roll big")).refused
    assert "big · fireball+2\nfireball · 8d6" in await frontier("Ruth: /macro list", where="dm")
    assert await frontier.suggestions("Ruth", "roll", "dice", "1+fi") == {"1+fireball · [rolls 1 + 8d6]": "1+fireball"}
    assert "Mean 30.00" in await frontier("Ruth: /odds big")
    await frontier("Ruth: /macro delete fireball")
    assert "fireball is not dice" in await frontier("Ruth: /roll big")


async def test_suggestions_say_how_the_text_is_read_and_their_labels_roll(frontier):
    (label,) = await frontier.suggestions("Ruth", "roll", "dice", "4d6k3 # stats")
    assert label == "4d6k3 # stats · [rolls 4d6kh3, note: stats]"
    assert (await frontier("Ruth: /roll", 1, 2, 3, 4, dice=label)).endswith("= 9\n“stats”\n[ Roll again ]")
    (label,) = await frontier.suggestions("Ruth", "roll", "dice", "1d1!")
    assert "every face" in label


async def test_an_ambiguous_target_offers_both_readings(frontier):
    assert (await frontier("Ruth: /roll 2d10>=7")).refused
    assert "= 1" in await frontier("Ruth: tap Count the dice", 7, 2)


async def test_odds_of_dice_come_with_a_described_chart(frontier):
    seen = await frontier("Ruth: /odds 4d6k3")
    assert "Mean 12.24" in seen and "Mean 12.24" in seen.message.attachments[0].description
    assert "Success 41.7%" in await frontier("Ruth: /odds 2d6>=8")
    assert "too large" in await frontier("Ruth: /odds 1000d1000")
    for dice in ("d1", "100d6", "1d6*1000000", "3d6!", "d20-30", "d2*999999999*999999999"):
        assert (await frontier(f"Ruth: /odds {dice}")).message.attachments


async def test_odds_claim_no_bound_that_an_explosion_could_pass(frontier):
    assert "From" not in await frontier("Ruth: /odds 1d20-1d6!")
    assert "Success <0.1%" in await frontier("Ruth: /odds (1d6!)>=120")
    assert "Success >99.9%" in await frontier("Ruth: /odds 1d6! <= 500")


async def test_a_macro_with_a_skills_name_leaves_the_checks_odds_in_reach(frontier):
    await frontier("Ruth: /macro save deftness d8")
    assert "Success 16.7%" in await frontier("Ruth: /odds deftness 11")
    assert "Mean 4.50" in await frontier("Ruth: /odds deftness")
