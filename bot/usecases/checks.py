"""``/check``, and its suggestions."""

from bot.replies import Reply
from bot.storage.characters import Character
from bot.storage.tables import Table
from bot.usecases import assists, finding, rolling
from bot.usecases.actions import action, with_choices
from bot.usecases.context import Context
from rules import suggest
from rules.cast import Cast, read_check, speaker
from rules.checks import Actor, Plan
from rules.dice.parser import looks_like_dice
from rules.line import Line, split_line
from rules.refusal import Refusal
from rules.sheets.model import Sheet
from rules.suggest import Suggestion
from rules.words import MAX_LINE, MAX_NAME


def stranger(ctx: Context, table: Table) -> Actor[Sheet]:
    """Someone with no sheet, who can still make a plain check."""
    return Actor(0, table.game.sheet_type(ctx.user_name()[:MAX_NAME]), False)


async def _roller(ctx: Context, table: Table, line: Line) -> tuple[Actor[Sheet], Line, Cast]:
    usual = (await ctx.hand(table)).active(ctx.place.channel_ids) or stranger(ctx, table)
    cast = await finding.cast_for(ctx, table, line)
    return *speaker(line, usual, table.game, cast), cast


async def plan_check(ctx: Context, table: Table, skill: str, difficulty: str = "") -> Plan:
    if "<@" in skill:
        skill = await finding.with_names(ctx, table, skill)
    actor, line, cast = await _roller(ctx, table, split_line(skill, difficulty))
    game = table.game
    ask, rival = read_check(line, actor, game, cast)
    if ask.skill and not isinstance(actor, Character):
        raise finding.no_sheet(ctx, table)
    return game.prepare(ask, actor, rival)


async def check(ctx: Context, skill: str, difficulty: str = "") -> Reply:
    table = await ctx.table()
    try:
        plan = await plan_check(ctx, table, skill, difficulty)
    except Refusal as refusal:
        if looks_like_dice(skill[:MAX_LINE], {}):
            sentence = f"A check brings its own dice, as in `/check {table.game.example}`. Other dice go to `/roll`."
            raise Refusal(sentence) from None
        raise with_choices("check", refusal) from None
    if plan.ask.wants_help:
        return await assists.ask_for_help(ctx, table, plan)
    made = rolling.roll_check(ctx, table, plan, ctx.origin(table, plan.actor.id or None))
    await rolling.store(ctx, made)
    return await rolling.announce(ctx, table, made, rolling.talent_buttons(plan, ctx.id))


@action("check")
async def check_corrected(ctx: Context, line: str) -> Reply:
    return await check(ctx, line)


async def suggest_checks(ctx: Context, text: str) -> list[Suggestion]:
    table = await ctx.table()
    actor, _, _ = await _roller(ctx, table, split_line(text))
    # A suggestion's label can end up as a public command's argument, so it never holds an NPC's bonus.
    return suggest.suggest_checks(text, actor.sheet, table.game, bonuses=bool(actor.id) and not actor.npc)


async def suggest_difficulties(ctx: Context, text: str) -> list[Suggestion]:
    table = await ctx.table()
    return suggest.suggest_difficulties(text, table.game.vocabulary(stranger(ctx, table).sheet))
