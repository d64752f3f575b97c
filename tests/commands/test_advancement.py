import pytest

from bot.usecases.actions import press
from rules.refusal import Refusal
from tests.commands.test_races import context


@pytest.mark.parametrize(
    ("skill", "why"),
    [
        ("athletics", "1 XP: a primary"),
        ("perception", "2 XP: a secondary"),
        ("stealth", "3 XP: outside the career"),
        ("melee basic", "2 XP: a primary"),
    ],
)
async def test_the_price_and_why(frontier, skill, why):
    seen = await frontier(f"Ruth: /advance {skill}")
    assert why in seen and seen.buttons == ["Confirm"]
    assert "5 XP" in await frontier("Ruth: /sheet show")


async def test_a_confirmation_outlives_a_restart_and_buys_once(frontier):
    preview = await frontier("Ruth: /advance athletics")
    confirm = preview.message.components[0].children[0].custom_id
    await frontier.restart()
    assert "Done" in await frontier("Ruth: tap Confirm")
    with pytest.raises(Refusal, match="did nothing"):
        await press(context(frontier, "Ruth"), confirm)
    assert "4 XP" in await frontier("Ruth: /sheet show")


async def test_what_cannot_be_bought(frontier):
    assert "cannot be learned" in await frontier("Ruth: /advance deftness")
    assert "Only a Keeper" in await frontier("Ruth: /advance soul magic")
    assert "Primary:" in await frontier("Tomas: /advance stealth")
    await frontier("GM: /gm xp Ruth -3")
    assert "Ruth has 2" in await frontier("Ruth: /advance stealth")
    assert (await frontier("GM: /gm xp party -1")).refused and (await frontier("Ruth: /gm xp Ruth 9")).refused
    assert "2 XP" in await frontier("Ruth: /sheet show")


async def test_a_rank_that_the_roll_limit_would_waste_is_legal_after_a_warning(frontier):
    await frontier("Ruth: /sheet set MIG 9")
    assert "would waste" in await frontier("Ruth: /advance athletics")
    await frontier("Ruth: tap Confirm")
    assert "− 1 roll limit" in await frontier("Ruth: /check athletics", 3, 4)


async def test_with_no_skill_it_lists_what_can_be_afforded(frontier):
    await frontier("GM: /gm xp Ruth -4")
    seen = await frontier("Ruth: /advance")
    assert "Athletics" in seen and "Perception" not in seen
    assert "Confirm" in (await frontier("Ruth: tap Athletics")).buttons


async def test_an_award_is_announced(frontier):
    await frontier("GM: /gm xp party 2")
    assert "Ruth now has 7 XP" in frontier.channel("Tomas")[-1]


async def test_a_career_change_previews_what_freezes_and_what_changes_price(frontier):
    await frontier("Ruth: /career")
    assert (await frontier("Ruth: type Career: Thief\nPrimary: Deftness\nAGI 9")).refused
    await frontier("Ruth: tap Fix")
    seen = await frontier("Ruth: type Career: Thief\nPrimary: Deftness, Perception\nSecondary: Athletics")
    assert "Frozen at the present rank: Melee (Flexible)" in seen and "Now secondary, at double cost: Athletics" in seen
    await frontier("Ruth: tap Confirm")
    assert "Familiar 0" in await frontier("Ruth: /check firearms", 3, 4)
    assert "untrained" in await frontier("Ruth: /check deftness", 3, 4)


async def test_a_rank_that_a_total_would_hide_comes_with_a_warning(frontier):
    assert "Warning" not in await frontier("Ruth: /advance perception")
    await frontier("Ruth: /sheet set Total: Perception +4")
    assert "Rolls would not improve" in await frontier("Ruth: /advance perception")
