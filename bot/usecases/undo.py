"""The log of changes to sheets, and reversing them."""

import asyncio
from collections.abc import Sequence

from bot.cards.sheets import difference, log_lines
from bot.cards.text import plain
from bot.replies import Button, Card, Private, Reply, Tone
from bot.storage import changes
from bot.storage.changes import Change, Edit
from bot.storage.codec import LATEST
from bot.storage.database import Transaction
from bot.storage.tables import Table
from bot.usecases import finding, saving
from bot.usecases.actions import action
from bot.usecases.context import Context
from rules.refusal import Refusal
from rules.system import CampaignSkills
from rules.words import key, shorten

PAGE = 7
_UNDID = "Undone. "


async def log(ctx: Context, name: str) -> Reply:
    character = await finding.editable(ctx, await ctx.table(), name) if name else None
    return await log_page(ctx, str(character.id) if character else "", str(LATEST))


@action("log")
async def log_page(ctx: Context, character_id: str, before: str) -> Reply:
    table = await ctx.table()
    if character_id:
        await saving.open_for_edit(ctx, character_id)
    owner_id = None if ctx.is_gm(table) else ctx.user_id
    page = await changes.page(
        ctx.db, table.id, owner_id=owner_id, character_id=int(character_id or 0), before=int(before), limit=PAGE + 1
    )
    rows = [[Button("Older", f"log:{character_id}:{page[PAGE - 1].id}")]] if len(page) > PAGE else []
    return Private(Card("Changes to sheets", log_lines(page[:PAGE]) or ["Nothing yet."], rows=rows), in_place=True)


async def undo(ctx: Context, name: str) -> Reply:
    """The last change to a named character; or else the last that the asker made, or that was made to theirs."""
    table = await ctx.table()
    async with saving.changing(ctx, table) as tx:
        if name:
            meant = await finding.editable_or_deleted(ctx, table, name)
            found = await changes.last_to_any(tx, [each.id for each in meant])
        else:
            found = await changes.last_to_theirs(tx, table.id, ctx.user_id)
            found += [c for c in await changes.last_made_by(tx, table.id, ctx.user_id) if ctx.may_edit(table, c.now)]
        if not found:
            raise Refusal("There is nothing to undo.")
        last = max(found, key=lambda change: change.id)
        batch = [each for each in await changes.in_batch(tx, last.batch) if not each.undone]
        if name or not ctx.is_gm(table):  # only their own part of an award to the whole party
            batch = [each for each in batch if each.now.owner_id == last.now.owner_id]
        if name:  # a sheet that was handed out goes back together with the one that it replaced
            batch = [each for each in batch if key(each.was.name) == key(last.was.name)]
        return await _reverse(ctx, tx, table, batch)


@action("undo")
async def undo_by_button(ctx: Context, batch_id: str) -> Reply:
    if not (batch := await changes.in_batch(ctx.db, int(batch_id))):
        raise Refusal("That sheet has been deleted for good.")
    table = await ctx.table_by_id(batch[0].now.table_id)
    async with saving.changing(ctx, table) as tx:
        batch = await changes.in_batch(tx, int(batch_id))
        standing = [each for each in batch if each.what.startswith(_UNDID) or not each.undone]
        if not standing:
            raise Refusal("That has already been undone.")
        return (await _reverse(ctx, tx, table, standing))._replace(in_place=True)


async def _reverse(ctx: Context, tx: Transaction, table: Table, batch: Sequence[Change]) -> Private:
    redoing = batch[0].what.startswith(_UNDID)
    later = await changes.overtaken(tx, batch, by_any=redoing)  # a redo would wipe out a later undo as well
    for change in batch:
        just_gave_back = redoing and not later and change.was.owner_id == ctx.user_id
        if not (ctx.may_edit(table, change.now) or just_gave_back):
            raise Refusal("Only a sheet's player or a GM can undo a change to it.")
        if change.was.system != table.system:
            raise Refusal(f"{change.was.name} is for another game than this table now plays.")
    if later:
        name = later[0].now.name
        raise Refusal(f"{name} has been changed since. To go back a step at a time, use `/sheet undo {name}`.")
    if isinstance(table.game, CampaignSkills):
        trouble = "would have a campaign skill that has changed since. A GM can put it back with `/table skill`."
        restored = [each.was for each in batch if not each.was.deleted]
        await asyncio.to_thread(saving.require_readable, restored, table.game, trouble)
    verb = "Redone. " if redoing else _UNDID
    edits = [Edit(change.now, change.was, verb + _effect(change)) for change in batch]
    await saving.save(ctx, tx, edits, undoing=() if redoing else [change.id for change in batch])
    lines = [f"**{plain(each.was.name)}** · {plain(shorten(_effect(each), 3000 // len(batch)))}" for each in batch]
    button = saving.undo_button(ctx, "Undo" if redoing else "Redo")
    return Private(Card("Redone" if redoing else "Undone", lines, Tone.GOOD, [[button]]))


def _effect(undone: Change) -> str:
    before, after = undone.now, undone.was
    if before.deleted != after.deleted:
        return "Removed." if after.deleted else "Brought back."
    return difference(before.sheet, after.sheet) or "Back as it was."
