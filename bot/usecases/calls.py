"""``/gm call``: one card that asks the players to roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.calls import call_card, whole_call_card
from bot.cards.secrets import answer_card
from bot.cards.text import prose
from bot.replies import Card, Post, Private, Public, Reply, Tone
from bot.storage import calls
from bot.storage.calls import Call, Request
from bot.storage.characters import Character
from bot.storage.rolls import Roll
from bot.storage.secrets import Secret
from bot.storage.tables import Table
from bot.usecases import finding, group_rolls, rolling
from bot.usecases.actions import action
from bot.usecases.context import Context
from bot.usecases.gm import plans_for
from bot.usecases.gm_tables import gm_command, table_channel
from rules.checks import Audience
from rules.refusal import Refusal


@gm_command("call for a roll")
async def call_for(ctx: Context, table: Table, check: str, who: str, hidden: bool) -> Reply:
    if by_name := finding.is_named(who):
        called = await finding.several(ctx, table, who)
    else:
        called = await finding.party(ctx, table, rolling_here=not ctx.place.is_personal)
    plans, unable = await plans_for(ctx, table, called, check)
    ask = replace(plans[0].ask, hidden=hidden)
    if ask.aids or ask.audience is Audience.PRIVATE:
        raise Refusal("A call is open or `secret`, and the same for all. Players add their own talents with `/amend`.")
    called = [each for each in called if each.id != ask.rival_id]
    shown = await finding.plan(ctx, table, ask, next(each for each in called if each.id == plans[0].actor.id))
    request = Request(group_rolls.title(shown), ask, tuple(each.id for each in called), by_name)
    call = Call(ctx.id, table.id, ctx.user_id, request)
    async with ctx.db.write(table.id) as tx:
        await calls.add(tx, call)
    lines = [prose(group_rolls.title(plans[0]) + (", with the target hidden." if shown.veil else ".")), *unable]
    return Private(Card("Called", lines, Tone.GOOD), [Post(table_channel(ctx, table), call_card(call, [], called))])


@action("call-roll")
async def roll(ctx: Context, call_id: str) -> Reply:
    return await _roll_in(ctx, await group_rolls.table_of(ctx, call_id), call_id, None)


@action("call-for")
async def roll_for_absent(ctx: Context, call_id: str, character_id: str) -> Reply:
    table = await group_rolls.table_of(ctx, call_id)
    ctx.require_gm(table, "roll for someone else")
    return await _roll_in(ctx, table, call_id, int(character_id))


async def _roll_in(ctx: Context, table: Table, call_id: str, character_id: int | None) -> Reply:
    async with ctx.db.write(table.id) as tx:
        call, made = await group_rolls.still_open(ctx, call_id)
        absent = await group_rolls.absent(ctx, call, made)
        if character_id is None:
            character = await _own_roller(ctx, table, call, made, absent)
        else:
            character = _absentee(absent, character_id)
        made.append(await group_rolls.roll_into(ctx, tx, table, call, character))
    card = await group_rolls.card(ctx, call, made)
    return Public(card, await rolling.tell_gms(ctx, table, made[-1]), in_place=True)


def _absentee(absent: Sequence[Character], character_id: int) -> Character:
    if character := next((each for each in absent if each.id == character_id), None):
        return character
    raise Refusal("They have already rolled.")


async def _own_roller(
    ctx: Context, table: Table, call: Call, made: Sequence[Roll | Secret], absent: Sequence[Character]
) -> Character:
    if call.request.by_name and (theirs := [each for each in absent if each.owner_id == ctx.user_id]):
        return theirs[0]
    if any(each.origin.user_id == ctx.user_id for each in made):
        raise Refusal("You have already rolled. `/amend` adds a forgotten talent or modifier.")
    if call.request.by_name:
        raise Refusal("You were not called for this roll.")
    if len(made) >= finding.MAX_PARTY:
        raise Refusal(f"A call takes at most {finding.MAX_PARTY} rolls.")
    character = await finding.active(ctx, table)
    if any(each.origin.character_id == character.id for each in made):
        raise Refusal(f"{character.name} has already rolled.")
    return character


@action("call-close")
async def close(ctx: Context, call_id: str) -> Reply:
    table = await group_rolls.table_of(ctx, call_id)
    ctx.require_gm(table, "close a call")
    async with ctx.db.write(table.id) as tx:
        call, made = await group_rolls.still_open(ctx, call_id)
        call = await calls.close(tx, call)
    return Public(await group_rolls.card(ctx, call, made), in_place=True)


@action("call-view")
async def view(ctx: Context, call_id: str) -> Reply:
    call = await group_rolls.load(ctx, call_id)
    table, made = await ctx.table_by_id(call.table_id), await group_rolls.entries(ctx, call)
    for each in made:
        if isinstance(each, Secret) and each.origin.user_id == ctx.user_id and each.answer and not ctx.is_gm(table):
            return Private(answer_card(each))
    ctx.require_gm(table, "see the whole of these rolls")
    return Private(whole_call_card([each for each in made if table.shows_secret(ctx.user_id, each.origin.id)]))
