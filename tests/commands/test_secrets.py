"""Keeping a secret: whatever the dice show, a player sees the same."""

from itertools import product

import pytest

ROLLS = list(product(range(1, 7), repeat=2))
LOOKS = (
    "/history rolls",
    "/history luck",
    "/history export",
    "/privacy export",
    "/amend +1",
    "/gm inbox",
    "/sheet log",
)


async def views(scene, script, outcomes, watchers):
    """What the watchers see of a script, for each outcome. ``None`` in the script stands for its dice."""
    seen = set()
    for outcome in outcomes:
        await scene.env.advance_time(15)
        mark, files = (await scene("GM: /table rules")).message.id, []
        for line, *dice in script:
            reply = await scene(line, *(outcome if dice == [None] else dice))
            if not line.startswith("GM") and reply.message:
                files += [await file.read() for file in reply.message.attachments]
        seen.add((*(scene.everything_seen_by(name, mark) for name in watchers), *files))
    return seen


@pytest.mark.parametrize(
    "script",
    [
        [("Ruth: /check alchemy 11 # the vial", None), ("Ruth: tap View",), ("Tomas: tap View",)],
        [("Ruth: /check deftness 11 secret", None), *((f"Ruth: {line}",) for line in LOOKS)],
        [("Ruth: /roll 2d6 >= 8 secret", None), ("Ruth: /history rolls",)],
        [("Jacob: /check survival easy hunter secret", None)],
        [("GM: /gm roll Ruth alchemy 11", None), ("GM: /amend +1",), *((f"Ruth: {line}",) for line in LOOKS)],
        [("GM: /gm call law hard who:Ruth",), ("Ruth: tap Roll", None), ("Ruth: tap View",), ("GM: tap Close",)],
        [("GM: /gm call perception 9 secret",), ("GM: tap Ruth", None), ("Ruth: /history rolls",)],
        [
            ("Ruth: /check law 11", None),
            ("GM: /amend hard",),
            ("GM: tap Answer",),
            ("GM: type It is legal.",),
            ("Ruth: tap View",),
        ],
    ],
    ids=["knowledge", "keyword", "dice", "no-roll", "gm-roll", "call", "absent", "answer"],
)
async def test_all_36_rolls_look_the_same_to_players(frontier, script):
    assert len(await views(frontier, script, ROLLS, ("Ruth", "Tomas"))) == 1


async def test_a_secret_assist_looks_the_same_for_every_outcome(fluid):
    await fluid("GM: /table set secret Gather")
    script = [("Kara: /check gather 12 help",), ("Wren: tap Help", None), ("Kara: tap Roll now", 3, 4, 5, 2)]
    assert (
        len(await views(fluid, script, [(6, 6, 6, 1, 1, 1), (6, 5, 5, 1), (1, 1, 1, 6, 6, 6)], ("Kara", "Wren"))) == 1
    )
    script = [("Kara: /check gather 12 help",), ("Wren: tap Help", None), ("Kara: tap Roll now", 3, 4, 5)]
    assert len(await views(fluid, script, [(2, 2, 2), (5, 5, 5)], ("Kara", "Wren"))) == 1


async def test_the_gm_gets_the_card_at_each_difficulty(frontier):
    receipt = await frontier("Ruth: /check alchemy 11", 3, 4)
    assert "Ruth tries Knowledge (Alchemy). The GM has the roll." in receipt and receipt.buttons == ["View"]
    (dm,) = frontier.dms("GM")
    assert "Fumble, failed by 3" in dm and "Easy 9: Mishap, failed by 1" in dm and "Hard 13: Disaster" in dm
    assert "Knowledge (Law) vs" in await frontier("Celeste: /check law 11", 3, 4)  # she is Familiar with it


@pytest.mark.parametrize("where", [None, "dm"])
async def test_a_gms_roll_leaves_nothing_in_the_channel_even_with_dms_closed(frontier, where):
    before = frontier.channel("Ruth")
    if not where:
        frontier.close_dms("GM")
    seen = await frontier('GM: /gm roll who:Ruth check:"alchemy 11"', 3, 4, where=where)
    assert seen.private and "Fumble" in seen
    party = await frontier("GM: /gm roll party perception", *[3, 4] * 4, where=where)
    assert all(f"{name} · " in party for name in ("Ruth", "Tomas", "Celeste", "Jacob"))
    assert frontier.channel("Ruth") == before and not frontier.dms("Ruth")


async def test_with_dms_closed_view_and_the_inbox_still_have_it_after_a_restart(frontier):
    frontier.close_dms("GM")
    assert "tap View" in await frontier("Ruth: /check alchemy 11", 3, 4)
    await frontier.restart()
    assert (await frontier("Ruth: tap View")).refused
    card = await frontier("GM: tap View")
    assert card.private and "Fumble" in card and not frontier.dms("GM")
    assert "Fumble" in await frontier("GM: /gm inbox")


async def test_with_no_gm_nothing_is_rolled(frontier):
    await frontier("GM: /gm remove GM")
    for line in ("/check alchemy 11", "/roll d6 secret"):
        assert "/gm add" in await frontier(f"Ruth: {line}")
    assert "no GM" in await frontier("Ruth: /roll d6 secret", where="dm")


async def test_rights_are_checked_at_each_click(frontier):
    await frontier("GM: /gm add Tomas")
    await frontier("Ruth: /check alchemy 11", 3, 4)
    await frontier("Tomas: tap Answer", where="dm")
    await frontier("GM: /gm remove Tomas")
    assert (await frontier("Tomas: type Poison!", where="dm")).refused
    for button in ("Answer", "Reveal", "Amend"):
        assert (await frontier(f"Tomas: tap {button}", where="dm")).refused
    assert not frontier.dms("Ruth")


async def test_a_manager_who_names_themselves_sees_only_later_secrets(frontier):
    frontier.stage.seat("Mo", manages=True)
    earlier = await frontier("Ruth: /check alchemy 11", 1, 1)
    await frontier("Ruth: /roll d6 private", 5)
    assert (await frontier("Ruth: /gm add Ruth")).refused
    assert not (await frontier("Mo: /gm add Mo")).private
    await frontier("Mo: /gm add Tomas")  # nor can they pass on more than they have
    await frontier("Ruth: /check alchemy 11", 6, 6)
    for name in ("Mo", "Tomas"):
        assert (await frontier(f"{name}: tap View", on=earlier)).refused
        shown = [await frontier(f"{name}: {line}") for line in ("/gm inbox", "/history rolls")] + frontier.dms(name)
        assert all("Success" in each and "Disaster" not in each and "1d6" not in each for each in shown)
        assert b"Disaster" not in await (await frontier(f"{name}: /table export")).file("rolls.csv")
    await frontier("GM: /gm add Mo")
    assert "Disaster" in await frontier("Mo: tap View", on=earlier)


async def test_answering_clears_the_inbox_and_asking_again_is_flagged(frontier):
    await frontier("Ruth: /check alchemy 11", 1, 1)
    await frontier("GM: tap Answer", where="dm")
    await frontier.restart()
    await frontier("GM: type It is a healing draught.", where="dm")
    (answer,) = frontier.dms("Ruth")
    assert answer.split("\n")[1:] == ["Ruth · Knowledge (Alchemy)", "The GM says:", "“It is a healing draught.”"]
    assert "Nothing is waiting" in await frontier("GM: /gm inbox")
    await frontier("Ruth: /check alchemy 9", 6, 6)
    assert "Asked again" in frontier.dms("GM")[-1] and "healing draught" in frontier.dms("GM")[-1]
    assert "asked again" in await frontier("GM: /gm inbox")


async def test_an_answer_that_cannot_be_delivered_waits_behind_view(frontier):
    frontier.close_dms("Ruth")
    receipt = await frontier("Ruth: /check alchemy 11", 1, 1)
    await frontier("GM: tap Answer", where="dm")
    await frontier("GM: type Water.", where="dm")
    assert "DMs are closed" in frontier.dms("GM")[-1]
    assert "Water." in await frontier("Ruth: tap View", on=receipt)
    assert (await frontier("Tomas: tap View", on=receipt)).refused


async def test_reveal_posts_once_and_joins_the_history(frontier):
    await frontier("Ruth: /check alchemy 11", 3, 4)
    await frontier("GM: tap Reveal", where="dm")
    assert (await frontier("GM: tap Reveal", where="dm")).refused
    assert sum("Fumble, failed by 3" in each for each in frontier.channel("Tomas")) == 1
    for name in ("Tomas", "GM"):
        assert (await frontier(f"{name}: /history rolls")).count("Fumble") == 1


async def test_the_inbox_pages_and_dismisses(frontier):
    for field in ("law", "arts", "history", "nature", "warfare"):
        await frontier(f"Ruth: /check {field}", 3, 4)
    assert "Law" not in await frontier("GM: /gm inbox", where="dm")
    assert "Law" in await frontier("GM: tap Older", where="dm")
    after = await frontier("GM: tap Dismiss", where="dm")
    assert "Warfare" in after and "Older" not in after.buttons


async def test_a_private_roll_is_for_the_roller_and_the_gms(frontier):
    seen = await frontier("Ruth: /check deftness 11 private", 3, 4)
    assert seen.private and "Fumble" in seen and "Fumble" in frontier.dms("GM")[0]
    assert ["Fumble" in await frontier(f"{name}: /history rolls") for name in ("Ruth", "GM", "Tomas")] == [
        True,
        True,
        False,
    ]
    assert (await frontier("Ruth: /amend +1")).private


async def test_an_npcs_numbers_stay_hidden(frontier):
    script = [
        ("Ruth: /check deftness vs Fence perception", None),
        *((f"Ruth: {line}",) for line in ("/amend +1", "tap View")),
    ]
    assert len(await views(frontier, script, [(1, 1, *theirs) for theirs in ROLLS], ("Ruth",))) == 1
    assert (
        frontier.channel("Tomas")[-1]
        == "Ruth · Deftness vs Fence\nFailure\n2d6 [1] [1] + Agility 3 − 2 untrained = 3\n[ View ]"
    )
    assert "Disaster, failed by 12" in await frontier("GM: tap View")
    for line in ("/history export", "/privacy export"):
        rolls = await (await frontier(f"Ruth: {line}")).file("rolls.csv")
        assert b"Fence" in rolls and b"Perception" not in rolls and b"Disaster" not in rolls
    for line in (
        "/odds deception vs Fence",
        "/sheet show Fence",
        "/sheet export Fence",
        "/check deception as Fence",
        "/check deception vs Fen",
    ):
        assert (await frontier(f"Ruth: {line}")).refused
    assert "Fence" not in await frontier("Ruth: /sheet show Fenc") + await frontier("Ruth: /sheet list")
    assert not await frontier.suggestions("Ruth", "sheet show", "character", "f")
    assert not await frontier.suggestions("Ruth", "gm roll", "who", "f")
    assert "%" in await frontier("GM: /odds deception as Ruth vs Fence")


async def test_a_gm_rolling_as_an_npc_shows_only_its_total(frontier):
    card = await frontier("GM: /check deception as Fence vs Ruth", 3, 4, 1, 1)
    assert "Success\nTotal = 12\nRuth: 2d6 [1] [1]" in card and "5" not in card


async def test_a_gm_in_dms_is_asked_which_table_when_a_name_is_at_two(frontier):
    other = frontier.stage.guild.create_text_channel("other")
    await frontier("GM: /table setup frontier scope:channel", where=other)
    await frontier("GM: /gm add GM", where=other)
    await frontier.sheet("Tomas", "Name: Ruth\nINT 9", where=other)
    assert "Jacob" in await frontier("GM: /gm roll Jacob law", 3, 4, where="dm")
    assert (await frontier("GM: /gm roll Ruth law", where="dm")).buttons == ["The Demo", "#other in The Demo"]
    assert "Intellect 9" in await frontier("GM: tap #other in The Demo", 3, 4, where="dm")
    assert (await frontier("Ruth: /gm roll Ruth law", where="dm")).refused


async def test_an_answer_reaches_the_player_though_a_gm_made_the_check(frontier):
    await frontier("GM: /check as Ruth alchemy 11", 3, 4)
    await frontier("GM: tap Answer", where="dm")
    await frontier("GM: type It is poison.", where="dm")
    assert "It is poison." in frontier.dms("Ruth")[-1]


async def test_a_secret_roll_is_never_refused_for_how_its_dice_fell(frontier):
    assert "divide only by a number" in await frontier("Ruth: /roll 1/(1d2-1) secret")
    assert "The GM has the roll" in await frontier("Ruth: /roll 1d6/2 secret", 3)
