"""``/odds``. The arithmetic, the drawing and the libraries for both stay off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot.replies import Card, Private, Reply
from bot.storage import users
from bot.usecases import checks, dice
from bot.usecases.actions import action, with_choices
from bot.usecases.context import Context
from rules.checks import Plan
from rules.dice.parser import looks_like_dice, parse
from rules.dice.tree import DiceLine
from rules.odds import check_odds
from rules.refusal import Refusal
from rules.suggest import Suggestion

# One at a time, since each more would take as much of the interpreter from everyone's checks.
_WORKER = ThreadPoolExecutor(1, "odds")


def _card(asked: Plan | DiceLine) -> Card:
    from bot.cards.odds import check_odds_card, dice_odds_card
    from rules.dice.odds import dice_odds

    if isinstance(asked, DiceLine):
        return dice_odds_card(asked, dice_odds(asked))
    title = f"{asked.actor.name} · {asked.skill}" + (asked.against and f" vs {asked.against}")
    return check_odds_card(title, check_odds(asked))


async def _plan(ctx: Context, text: str) -> Plan:
    table = await ctx.table()
    plan = await checks.plan_check(ctx, table, text)
    if plan.veil and not ctx.is_gm(table):
        raise Refusal(f"The odds would give away the numbers of {plan.veil}. Try a target of your own guessing.")
    return plan


async def _read(ctx: Context, text: str) -> Plan | DiceLine:
    macros = await users.macros(ctx.db, ctx.user_id)
    if not looks_like_dice(text, macros):
        return await _plan(ctx, text)
    try:
        return parse(dice.without_label(text), macros)
    except Refusal:
        if not looks_like_dice(text, {}):  # a macro may share a skill's name
            with suppress(Refusal):
                return await _plan(ctx, text)
        raise


@action("odds")
async def odds(ctx: Context, text: str) -> Reply:
    try:
        asked = await _read(ctx, text)
    except Refusal as refusal:
        raise with_choices("odds", refusal) from None
    return Private(await asyncio.get_running_loop().run_in_executor(_WORKER, _card, asked))


async def suggest(ctx: Context, text: str) -> list[Suggestion]:
    is_dice = looks_like_dice(text, await users.macros(ctx.db, ctx.user_id))
    return await (dice.suggest_dice if is_dice else checks.suggest_checks)(ctx, text)
