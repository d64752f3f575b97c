"""XP and careers, in a game that has them. Each purchase is previewed, and confirmed against the sheet it showed."""

import asyncio
from collections.abc import Callable
from typing import Any

from bot.cards.text import notice, plain, prose, section_lines
from bot.replies import Button, Card, Form, Post, Private, Reply, Tone, rows_of
from bot.storage import characters, users
from bot.storage.characters import Character
from bot.storage.tables import Table
from bot.usecases import finding, saving
from bot.usecases.actions import action, draft
from bot.usecases.context import Context
from bot.usecases.gm_tables import gm_command, table_channel
from rules import suggest
from rules.line import split_note
from rules.refusal import Refusal
from rules.sheets.model import Sheet
from rules.suggest import Suggestion
from rules.system import Advancement, Proposal
from rules.words import key, within_line_limit


def _rules(table: Table) -> Advancement[Any]:
    if not isinstance(game := table.game, Advancement):
        raise Refusal(f"{table.game.title} has no XP or careers. Change a sheet with `/sheet set`.")
    return game


@gm_command("award XP", by_name=True)
async def award(ctx: Context, table: Table, who: str, amount: int) -> Reply:
    rules = _rules(table)
    if not amount:
        raise Refusal("Give an amount other than 0. A negative one takes XP back.")
    async with saving.changing(ctx, table) as tx:
        ids = [each.id for each in await finding.several(ctx, table, who)]
        awards = [(each, rules.award(each.sheet, amount)) for each in await characters.by_ids(tx, ids)]
        await saving.save(ctx, tx, [saving.rewritten(each, got.sheet, got.title) for each, got in awards])
    title = plain(awards[0][1].title)
    played = [prose(line) for each, got in awards if each.owner_id for line in got.lines]
    whole = Card(
        title, [prose(line) for _, got in awards for line in got.lines], Tone.GOOD, [[saving.undo_button(ctx)]]
    )
    public = Card(title, [*played, prose("Spend it with `/advance`.")], Tone.GOOD)
    return Private(whole, [Post(table_channel(ctx, table), public)] if played else [])


def _preview(character: Character, proposal: Proposal, confirm: str) -> Reply:
    rows = [[Button("Confirm", confirm, primary=True)]]
    return Private(notice(f"{character.name} · {proposal.title}", *proposal.lines, rows=rows))


async def _confirm(
    ctx: Context, character_id: str, version: str, propose: Callable[[Advancement[Any], Sheet], Proposal]
) -> Reply:
    table, _ = await saving.open_for_edit(ctx, character_id)
    async with saving.changing(ctx, table) as tx:
        _, character = await saving.open_for_edit(ctx, character_id)
        if character.version != int(version):
            raise Refusal("The sheet has changed since that preview, so this tap did nothing. See `/sheet log`.")
        proposal = propose(_rules(table), character.sheet)
        await saving.save(ctx, tx, [saving.rewritten(character, proposal.sheet, proposal.title)])
    title, rows = f"{character.name} · {proposal.title}", [[saving.undo_button(ctx)]]
    return Private(notice(title, "Done.", *proposal.lines, tone=Tone.GOOD, rows=rows), in_place=True)


@action("advance")
async def advance(ctx: Context, skill: str) -> Reply:
    table = await ctx.table()
    rules, character = _rules(table), await finding.active(ctx, table)
    if not (skill := key(split_note(within_line_limit(skill))[0])):
        sections, best = rules.affordable(character.sheet)
        rows = rows_of(Button(name, f"advance:{name}") for name in best[:10])
        return Private(Card(plain(f"{character.name} can afford"), section_lines(sections), rows=rows))
    proposal = rules.advance(character.sheet, skill)
    return _preview(character, proposal, f"buy:{character.id}:{character.version}:{skill}")


@action("buy")
async def buy(ctx: Context, character_id: str, version: str, skill: str) -> Reply:
    return await _confirm(ctx, character_id, version, lambda rules, sheet: rules.advance(sheet, skill))


async def suggest_advances(ctx: Context, text: str) -> list[Suggestion]:
    table = await ctx.table()
    sheet = (await finding.active(ctx, table)).sheet
    if text.strip():
        return suggest.suggest_checks(text, sheet, table.game)
    return [Suggestion(name, name) for name in _rules(table).affordable(sheet)[1][: suggest.MAX_SUGGESTIONS]]


async def career(ctx: Context) -> Reply:
    table = await ctx.table()
    rules, character = _rules(table), await finding.active(ctx, table)
    hint = "Its name and its two lists of skills. You see what changes before anything is saved."
    return Form(f"A new career for {character.name}", "The career", hint, rules.career_form, f"career:{character.id}")


@action("career")
async def preview_career(ctx: Context, character_id: str, text: str) -> Reply:
    table, character = await saving.open_for_edit(ctx, character_id)
    proposal = await asyncio.to_thread(_rules(table).change_career, character.sheet, text)
    await users.keep_draft(ctx.db, ctx.id, ctx.user_id, text)
    return _preview(character, proposal, f"change-career:{character.id}:{character.version}:{ctx.id}")


@action("change-career")
async def change_career(ctx: Context, character_id: str, version: str, draft_id: str) -> Reply:
    text = await draft(ctx, draft_id)
    return await _confirm(ctx, character_id, version, lambda rules, sheet: rules.change_career(sheet, text))
