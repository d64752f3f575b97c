"""Who has which characters: listing, choosing, deleting and handing out."""

from msgspec.structs import replace

from bot.cards.sheets import holder
from bot.cards.text import mention, notice, plain, prose
from bot.replies import Button, Card, Private, Reply, Tone, rows_of
from bot.storage import characters
from bot.storage.changes import Edit
from bot.storage.characters import Character
from bot.storage.tables import Table
from bot.usecases import finding, saving
from bot.usecases.actions import action
from bot.usecases.context import Context
from rules.refusal import Refusal
from rules.suggest import Suggestion
from rules.words import key

PAGE = 20


@action("roster")
async def list_characters(ctx: Context, after_id: str) -> Reply:
    table = await ctx.table()
    hand = await ctx.hand(table)
    active = hand.active(ctx.place.channel_ids)
    lines = [
        f"**{plain(each.name)}** · active here" if each is active else plain(each.name) for each in hand.characters
    ]
    buttons = [Button(f"Use {each.name}", f"use:{each.id}") for each in hand.characters if each is not active][:15]
    if ctx.is_gm(table):
        after = await characters.by_ids(ctx.db, [int(after_id)]) if after_id else []
        page = await characters.page(ctx.db, table.id, after[0] if after else None, PAGE + 1)
        others = [f"{plain(each.name)} · {holder(each)}" for each in page[:PAGE] if each.owner_id != ctx.user_id]
        lines += ["", "**At the table**", *others] if others else []
        buttons += [Button("More", f"roster:{page[PAGE - 1].id}")] if len(page) > PAGE else []
    if not lines:
        raise finding.nobody() if ctx.is_gm(table) else finding.no_sheet(ctx, table)
    return Private(Card("Characters", lines, rows=rows_of(buttons)), in_place=True)


async def use(ctx: Context, name: str) -> Reply:
    table = await ctx.table()
    return await _use(ctx, table, await finding.find(ctx, table, name))


@action("use")
async def use_by_button(ctx: Context, character_id: str) -> Reply:
    return await _use(ctx, *await saving.open_for_edit(ctx, character_id))


async def _use(ctx: Context, table: Table, character: Character) -> Reply:
    if character.owner_id != ctx.user_id:
        advice = f" To roll for them, add `as {character.name}` to a check." * ctx.is_gm(table)
        raise Refusal(f"{character.name} is not one of your characters.{advice}")
    async with ctx.db.write(table.id) as tx:
        await characters.choose(tx, character, ctx.channel_id, ctx.id)
    return Private(
        notice(character.name, "Your checks in this channel now use this character.", tone=Tone.GOOD), in_place=True
    )


async def delete(ctx: Context, name: str) -> Reply:
    table = await ctx.table()
    async with saving.changing(ctx, table) as tx:
        character = await finding.editable(ctx, table, name)
        await saving.save(ctx, tx, [Edit(character, replace(character, deleted=True), "Deleted.")])
    lines = [prose("`/sheet undo` brings the sheet back.")]
    return Private(Card(plain(f"Deleted {character.name}"), lines, rows=[[saving.undo_button(ctx)]]))


async def assign(ctx: Context, name: str, player_id: int, is_bot: bool) -> Reply:
    table = await ctx.table()
    if not ctx.is_gm(table):
        raise Refusal("Only a GM can hand out a sheet.")
    if is_bot:
        raise Refusal("A bot cannot play a character.")
    async with saving.changing(ctx, table) as tx:
        character = await finding.find(ctx, table, name, unowned_first=True)
        if character.owner_id == player_id:
            raise Refusal(f"They already play {character.name}.")
        namesakes = await characters.owned(tx, table.id, player_id, [key(character.name)])
        edits = [Edit(old, replace(old, deleted=True), "Replaced by a sheet from the GM.") for old in namesakes]
        edits.append(Edit(character, replace(character, owner_id=player_id, npc=False), "Handed to a player."))
        *_, given = await saving.save(ctx, tx, edits)
        await characters.choose(tx, given, ctx.channel_id, ctx.id)
    lines = ["It takes the place of their sheet with the same name." if namesakes else "It is their active one here."]
    news = f"{mention(player_id)} now plays this character."
    return Private(Card(plain(given.name), lines, Tone.GOOD, [[saving.undo_button(ctx)]], above=news))


async def suggest_any(ctx: Context, text: str) -> list[Suggestion]:
    return await finding.suggest_characters(ctx, await ctx.table(), text, others=True)


async def suggest_editable(ctx: Context, text: str) -> list[Suggestion]:
    table = await ctx.table()
    return await finding.suggest_characters(ctx, table, text, others=ctx.is_gm(table))


async def suggest_own(ctx: Context, text: str) -> list[Suggestion]:
    return await finding.suggest_characters(ctx, await ctx.table(), text, others=False)
