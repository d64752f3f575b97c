"""SimCord plays one action at a time, so things that happen at once are run just below it."""

import asyncio
from itertools import count

from bot.storage.tables import Scope
from bot.usecases import advancement, amending, sheets
from bot.usecases.actions import press
from bot.usecases.context import Context, Place
from rules.refusal import Refusal

IDS = count(2**62)


class Asker(Context):
    def user_name(self):
        return "Someone"

    def pressed_message(self):
        return 0

    def manages_server(self):
        return False

    def name_of(self, scope):
        return ""

    def visible_rooms(self):
        return ()


def context(scene, name):
    channel, bot = scene.stage.channel.id, scene.env.bot
    place = Place((Scope("channel", channel), Scope("server", scene.stage.guild.id)), (channel,), channel)
    return Asker(next(IDS), scene.seat(name).id, place, bot.database, bot.door)


async def at_once(*work):
    done = await asyncio.gather(*work, return_exceptions=True)
    assert all(isinstance(each, Refusal) for each in done if isinstance(each, Exception)), done
    return [each for each in done if not isinstance(each, Refusal)]


def button(scene, name):
    return scene.seat(name).messages()[-1].components[0].children[0].custom_id


async def test_edits_and_awards_at_once_all_count(frontier):
    awards = [advancement.award(context(frontier, "GM"), "Ruth", 1) for _ in range(10)]
    edits = [sheets.set_entries(context(frontier, "Ruth"), f"{name} 7", "") for name in ("AGI", "WIT", "MIG")]
    assert len(await at_once(*awards, *edits)) == 13
    seen = await frontier("Ruth: /sheet show")
    assert all(part in seen for part in ("15 XP", "AGI 7", "WIT 7", "MIG 7"))


async def test_a_double_tap_on_confirm_buys_once(frontier):
    await frontier("Ruth: /advance athletics")
    assert len(await at_once(*(press(context(frontier, "Ruth"), button(frontier, "Ruth")) for _ in range(2)))) == 1


async def test_everyone_tapping_twice_at_once_rolls_once_each(frontier):
    await frontier("GM: /gm call perception 9")
    frontier.dice.extend([3] * 8)
    names = ("Ruth", "Tomas", "Celeste", "Jacob")
    assert len(await at_once(*(press(context(frontier, name), button(frontier, "Ruth")) for name in names * 2))) == 4
    assert (await frontier("GM: tap Close")).count("[3] [3]") == 4


async def test_two_amendments_at_once_both_count(frontier):
    await frontier("Ruth: /check athletics 20", 1, 1)
    await at_once(*(amending.amend(context(frontier, "Ruth"), change) for change in ("+1", "+2")))
    assert "(total 9)" in await frontier("Ruth: /history rolls")
