"""Frontier checks, through the real cogs."""

import pytest

from tests.rules.helpers import sample


@pytest.mark.parametrize(
    ("line", "dice", "card"),
    [
        (
            "Tomas: /check stealth 11 rover",
            (3, 4),
            "Tomas · Stealth vs Medium 11\nSuccess\n2d6 [3] [4] + Agility 3 + Trained 1 + Rover 1 = 12",
        ),
        (
            "Celeste: /check persuasion hard dealmaker",
            (1, 5),
            "Celeste · Persuasion vs Hard 13\nSuccess\n2d6 [1] [5] + Presence 4 + Expert 2 + Dealmaker 1 = 13",
        ),
        (
            "Ruth: /check deftness 11",
            (3, 4),
            "Ruth · Deftness vs Medium 11\nFumble, failed by 3\n2d6 [3] [4] + Agility 3 − 2 untrained = 8\n"
            "The GM decides what goes wrong. At a lock, the pick might break off inside.",
        ),
        (
            "Jacob: /check survival easy hunter’s eye",
            (),
            "Jacob · Survival vs Easy 9\nSuccess without rolling\n"
            "A talent applies and the task is easy enough, so no dice are needed.",
        ),
        (
            "Jacob: /check skill:Survival hunters eye difficulty:Hard 13",
            (2, 5),
            "Jacob · Survival vs Hard 13\nSuccess\n2d6 [2] [5] + Wits 4 + Trained 1 + Hunter's Eye 1 = 13",
        ),
    ],
)
async def test_the_rulebooks_examples(frontier, line, dice, card):
    seen = await frontier(line, *dice)
    assert seen == card and not seen.private


async def test_help_gets_a_newcomer_to_a_first_roll(empty):
    empty.stage.seat("Nia")
    assert "no character" in await empty("Nia: /check perception 11")
    assert "/check perception 11" in await empty("Nia: /help")
    form = await empty("Nia: tap New sheet")
    await empty("Nia: type " + form.replace("Name: ", "Name: Nia").replace("WIT: ", "WIT: 4"))
    assert "Success\n2d6 [4] [4] + Wits 4 − 1 untrained = 11" in await empty("Nia: /check perception 11", 4, 4)


async def test_a_plain_check_needs_no_sheet_even_in_a_dm(empty):
    empty.stage.seat("Nia")
    for where in (None, "dm"):
        assert "Nia · Check vs Medium 11\nSuccess" in await empty("Nia: /check +3 11", 4, 4, where=where)


async def test_a_mistake_is_private_rolls_nothing_and_is_one_tap_from_right(frontier):
    seen = await frontier("Ruth: /check per 11 +1 # the ridge")
    assert seen.refused and seen.buttons == ["Perception", "Performance", "Persuasion"]
    card = await frontier("Ruth: tap Perception", 4, 4)
    assert not card.private and "= 11\n“the ridge”" in card
    assert (await frontier("Ruth: /check soul magic 9")).refused


async def test_threads_and_forum_posts_use_their_parents_table(frontier):
    guild, bot = frontier.stage.guild, frontier.env.bot
    forum = guild.create_forum_channel("letters")
    await frontier.env.settle()
    await bot.get_channel(forum.id).create_thread(name="post", content="Dear all")
    await (await bot.get_channel(frontier.stage.channel.id).send("An aside")).create_thread(name="aside")
    await frontier.env.settle()
    for place in (forum.threads[0], frontier.stage.channel.threads[0]):
        assert "Ruth · Deftness" in await frontier("Ruth: /check deftness 11", 3, 4, where=place)
        assert "The GM has the roll" in await frontier("Ruth: /check law 11", 3, 4, where=place)
    assert len(frontier.dms("GM")) == 2


async def test_suggestions_show_the_characters_own_bonus_and_their_labels_roll(frontier):
    assert await frontier.suggestions("Ruth", "check", "skill", "deft 11") == {
        "Deftness 11 · +1 (untrained)": "Deftness 11"
    }
    (label,) = await frontier.suggestions("Tomas", "check", "skill", "stea 11")
    assert "= 11" in await frontier("Tomas: /check", 3, 4, skill=label)
    assert next(iter(await frontier.suggestions("Celeste", "check", "skill", ""))) == "Persuasion · +6"
    assert list(await frontier.suggestions("Ruth", "check", "difficulty", "")) == ["Easy 9", "Medium 11", "Hard 13"]


async def test_as_is_for_your_own_characters_or_for_a_gm(frontier):
    assert (await frontier("Ruth: /check survival 11 as Jacob")).refused
    assert "Jacob · Survival" in await frontier("GM: /check survival 11 as Jacob hunter", 3, 4)
    await frontier.sheet("Ruth", sample("jacob").replace("Jacob", "Old Tom"))
    assert "Ruth · Athletics" in await frontier("Ruth: /check as ruth athletics 11", 3, 4)
    assert "Old Tom · Athletics" in await frontier("Ruth: /check athletics 11", 3, 4)


async def test_a_contest_shows_both_sides_and_whoever_began_rolls_first(frontier):
    card = await frontier("Celeste: /check deception vs Ruth", 1, 2, 3, 4)
    assert card == (
        "Celeste · Deception vs Ruth's Insight\nSuccess\n2d6 [1] [2] + Presence 4 + Trained 1 = 8\n"
        "Ruth: 2d6 [3] [4] + Wits 2 − 1 untrained = 8"
    )


async def test_rules_explains_any_skill_rank_or_table(frontier):
    for topic, words in {
        "deft": "−2",
        "law": "in secret",
        "expert": "Expert +2",
        "mishaps": "5 or more",
        "xp": "21 in all",
    }.items():
        assert words in await frontier(f"Ruth: /rules {topic}")
    assert "Stealth" in (await frontier("Ruth: /rules steath")).buttons
    for topic in (await frontier("Ruth: /rules")).buttons:
        assert (await frontier(f"Ruth: /rules {topic}")).startswith(topic)


async def test_odds_are_private_exact_and_drawn(frontier):
    seen = await frontier("Ruth: /odds deftness 11")
    assert seen.private and "Success 16.7%\nMishap 25.0%\nFumble 30.6%\nDisaster 27.8%" in seen
    assert (await seen.file("odds.png")).startswith(b"\x89PNG")
    assert "Hard 13: Success 2.8%" in await frontier("Ruth: /odds deftness")


async def test_the_rate_limits_are_per_player_and_pass(frontier):
    await frontier.env.advance_time(11)
    for _ in range(20):
        await frontier("Ruth: /check law", 3, 4)
    assert "20 secret rolls a minute" in await frontier("Ruth: /roll d6 secret")
    for _ in range(79):
        await frontier("Ruth: /roll 1")
    assert "100 commands in 10 seconds" in await frontier("Ruth: /help")
    assert not (await frontier("Tomas: /check law", 3, 4)).refused
    await frontier.env.advance_time(61)
    assert not (await frontier("Ruth: /check law", 3, 4)).refused


async def test_an_opponent_may_be_a_mention_but_not_a_name_that_two_have(frontier):
    tomas = frontier.seat("Tomas").id
    assert "vs Tomas's Perception" in await frontier(f"Ruth: /check stealth vs <@{tomas}> perception", 1, 2, 3, 4)
    assert "player's character" in await frontier("GM: /gm npc Jacob perception +1")
    await frontier("Ruth: /sheet set Name: Fence")
    assert "Two characters" in await frontier("Tomas: /check deception vs Fence")


async def test_dice_and_skills_are_each_pointed_to_their_command(frontier):
    assert "/roll" in await frontier("Ruth: /check 2d6+3") and "/check" in await frontier("Ruth: /roll stealth")
    assert "Did you mean d20?" in await frontier("Ruth: /roll 20")
    assert "the difficulty or a penalty" in await frontier("Ruth: /check stealth - 11")


async def test_a_skill_is_suggested_after_a_name(frontier):
    assert "vs Fence Deception" in (await frontier.suggestions("Ruth", "check", "skill", "vs Fence dec")).values()


async def test_a_corrected_line_is_rolled_by_the_character_that_it_named(frontier):
    await frontier.sheet("Ruth", "Name: Zed\nWIT 8")
    await frontier("Ruth: /sheet use Ruth")
    for line in ("as Zed per 11", "per as Zed 11 # a note"):
        await frontier(f"Ruth: /check {line}")
        assert "Zed · Perception vs Medium 11" in await frontier("Ruth: tap Perception", 3, 4)


async def test_an_opponents_name_may_start_with_a_digit_and_a_bare_number_stays_a_difficulty(frontier):
    for name in ("2nd Guard", "11"):
        await frontier(f"GM: /gm npc {name}: perception +3")
    assert "vs 2nd Guard" in await frontier("Ruth: /check stealth vs 2nd Guard perception", 3, 4, 3, 4)
    assert "vs Medium 11" in await frontier("Tomas: /check stealth vs 11 rover", 3, 4)
