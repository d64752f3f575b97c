"""Sheets in and out: the form, one line, a file, and an NPC. Text is read off the event loop."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from bot import sheet_files
from bot.cards.sheets import difference, sheet_card
from bot.cards.text import plain, prose
from bot.replies import Button, Card, File, Form, Private, Reply, Tone
from bot.storage import characters
from bot.storage.changes import Edit
from bot.storage.characters import Character
from bot.storage.tables import Table
from bot.usecases import finding, saving
from bot.usecases.actions import Resubmit, action, with_fix_button
from bot.usecases.context import Context
from bot.usecases.gm_tables import gm_command
from rules.refusal import Refusal
from rules.sheets.text import Mistakes, Read, change_sheet, npc_line, read_sheets
from rules.suggest import suggest_checks
from rules.words import key, plural, within_line_limit

NPC = "npc"  # in a form's action, where a player's id would be
_HAND_OUT = "No player's sheet has changed. `/sheet assign` hands one out, in place of theirs with the same name."


def _blank_form(table: Table, title: str, owner: str) -> Form:
    hint = "Fill in what you know, or paste a whole sheet over this. Blank lines are fine."
    return Form(title, f"{table.game.title} sheet", hint, table.game.blank_sheet, f"sheet-new:{table.id}:{owner}")


@action("new-sheet")
async def new(ctx: Context, player_id: str) -> Reply:
    table = await ctx.table()
    _require_may_create(ctx, table, player_id or str(ctx.user_id))
    return _blank_form(table, "New character", player_id)


def _require_may_create(ctx: Context, table: Table, owner: str) -> None:
    if owner != str(ctx.user_id) and not ctx.is_gm(table):
        raise Refusal("Only a GM can make a sheet for someone else.")


async def _read(text: str, table: Table) -> Read:
    return await asyncio.to_thread(read_sheets, text, table.game)


@action("sheet-new")
async def create(ctx: Context, table_id: str, owner: str, text: str) -> Reply:
    """With no owner given, one sheet is the asker's own, and a GM's several wait to be handed out."""
    table = await ctx.table_by_id(int(table_id))
    _require_may_create(ctx, table, owner or str(ctx.user_id))
    return await _keep(ctx, table, owner, await _read(text, table))


async def _keep(ctx: Context, table: Table, owner: str, read: Read) -> Reply:
    unowned = owner == NPC or (not owner and len(read.sheets) > 1 and ctx.is_gm(table))
    owner_id = None if unowned else int(owner or ctx.user_id)
    async with saving.changing(ctx, table) as tx:
        same = await characters.owned(tx, table.id, owner_id, [key(sheet.name) for sheet in read.sheets])
        old = {key(each.name): each for each in same}
        edits = [
            saving.rewritten(old[key(sheet.name)], sheet, "Replaced")
            if key(sheet.name) in old
            else Edit(None, Character(0, sheet, owner == NPC, table.id, table.system, owner_id), "Created.")
            for sheet in read.sheets
        ]
        if owner == NPC and (waiting := next((each for each in same if not each.npc), None)):
            raise Refusal(f"{waiting.name} is a sheet that waits for a player. Give the NPC another name.")
        saved = await saving.save(ctx, tx, edits)
        if owner_id and len(saved) == 1:
            await characters.choose(tx, saved[0], ctx.channel_id, ctx.id)
    if len(saved) == 1:
        best = suggest_checks("", saved[0].sheet, table.game)[0].value.lower()
        use = f"Players roll against it with `vs {saved[0].name}`." if saved[0].npc else f"Try `/check {best} 11`."
        done = f"Saved, in place of the sheet with this name. {use}" if old else f"Saved. {use}"
        return _saved(ctx, table, saved[0], [done, *read.remarks])
    names = ", ".join(plain(each.name) + " (replaced)" * (key(each.name) in old) for each in saved)
    use = "Choose one with `/sheet use`." if owner_id else "" if owner else _HAND_OUT
    lines = [names, *map(prose, [*read.remarks, use])]
    return Private(Card(f"Saved {plural(len(saved), 'sheet')}", lines, Tone.GOOD, [[saving.undo_button(ctx)]]))


def _saved(ctx: Context, table: Table, character: Character, remarks: list[str]) -> Reply:
    buttons = [Button("Edit", f"edit:{character.id}"), saving.undo_button(ctx)]
    return Private(sheet_card(character, table.game, remarks, [buttons]))


async def import_file(ctx: Context, size: int, download: Callable[[], Awaitable[bytes]]) -> Reply:
    sheet_files.check_size(size)
    table = await ctx.table()
    text, remarks = await asyncio.to_thread(sheet_files.file_text, await download())
    try:
        read = await _read(text, table)
    except Mistakes as mistakes:
        raise await with_fix_button(ctx, mistakes, f"sheet-new:{table.id}:", text) from None
    return await _keep(ctx, table, "", Read(read.sheets, [*remarks, *read.remarks]))


def _edit_form(character: Character) -> Form:
    hint = "Change, add or remove lines. /sheet undo brings back what was there."
    return Form(
        f"Edit {character.name}",
        "Sheet",
        hint,
        character.sheet.text(),
        f"sheet-edit:{character.id}:{character.version}",
    )


async def edit(ctx: Context, name: str) -> Reply:
    return _edit_form(await finding.editable(ctx, await ctx.table(), name))


@action("edit")
async def edit_by_button(ctx: Context, character_id: str) -> Reply:
    return _edit_form((await saving.open_for_edit(ctx, character_id))[1])


@action("sheet-edit")
async def save_edit(ctx: Context, character_id: str, version: str, text: str) -> Reply:
    table, _ = await saving.open_for_edit(ctx, character_id)
    (sheet, *more), remarks = await _read(text, table)
    if more:
        raise Refusal(f"That is {len(more) + 1} sheets, and this form edits one. Keep one `Name:` line.")
    async with saving.changing(ctx, table) as tx:
        _, character = await saving.open_for_edit(ctx, character_id)
        if sheet == character.sheet:
            return Private(sheet_card(character, table.game, ["Nothing changed."]))
        if character.version != int(version):
            raise Resubmit(
                f"{character.name} was changed while your form was open. Sending yours again would do this:\n"
                f"{difference(character.sheet, sheet)}\nTap Fix to work the other change in, or to send it anyway.",
                f"sheet-edit:{character.id}:{character.version}",
            )
        change = saving.rewritten(character, sheet)
        (saved,) = await saving.save(ctx, tx, [change])
    return _saved(ctx, table, saved, [f"Saved. {change.what}", *remarks])


async def set_entries(ctx: Context, text: str, name: str) -> Reply:
    table = await ctx.table()
    return await _apply(ctx, table, await finding.editable(ctx, table, name), within_line_limit(text))


async def _apply(ctx: Context, table: Table, character: Character, text: str) -> Reply:
    async with saving.changing(ctx, table) as tx:
        _, character = await saving.open_for_edit(ctx, str(character.id))
        (sheet,), remarks = await asyncio.to_thread(change_sheet, character.sheet, text, table.game)
        if not difference(character.sheet, sheet):
            advice = "To take something off the sheet, put `remove` before its name."
            raise Refusal("\n".join([f"That changes nothing on {character.name}'s sheet. {advice}", *remarks]))
        change = saving.rewritten(character, sheet)
        (saved,) = await saving.save(ctx, tx, [change])
    lines = [plain(change.what), *map(prose, remarks)]
    buttons = [Button("Show sheet", f"show:{saved.id}"), saving.undo_button(ctx)]
    return Private(Card(plain(f"Saved {saved.name}"), lines, Tone.GOOD, [buttons]))


@gm_command("make an NPC")
async def npc(ctx: Context, table: Table, line: str) -> Reply:
    if not line.strip():
        return _blank_form(table, "New NPC", NPC)
    name, totals = await asyncio.to_thread(npc_line, line, table.game)
    for existing in sorted(await characters.named(ctx.db, table.id, [key(name)]), key=lambda each: not each.npc):
        if not existing.npc:
            raise Refusal(f"{existing.name} is a player's character. Give the NPC another name.")
        return await _apply(ctx, table, existing, totals)
    read = await asyncio.to_thread(change_sheet, None, f"Name: {name}\n{totals}", table.game)
    return await _keep(ctx, table, NPC, read)


def _shown(ctx: Context, table: Table, character: Character) -> Reply:
    rows = [[Button("Edit", f"edit:{character.id}")]] if ctx.may_edit(table, character) else []
    return Private(sheet_card(character, table.game, rows=rows))


async def show(ctx: Context, name: str) -> Reply:
    table = await ctx.table()
    return _shown(ctx, table, await finding.find(ctx, table, name))


@action("show")
async def show_by_button(ctx: Context, character_id: str) -> Reply:
    return _shown(ctx, *await saving.open_for_edit(ctx, character_id))


async def export(ctx: Context, name: str) -> Reply:
    character = await finding.editable(ctx, await ctx.table(), name)
    file = File(
        (re.sub(r"[^a-z0-9]+", "-", key(character.name)).strip("-") or "sheet") + ".txt",
        f"{character.sheet.text()}\n".encode(),
    )
    lines = [prose("`/sheet import` reads this back, and so does the form in `/sheet new`.")]
    return Private(Card(plain(character.name), lines, files=[file]))
