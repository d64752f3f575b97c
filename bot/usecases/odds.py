"""``/odds``. The arithmetic, the drawing and the libraries for both stay off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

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


@action("odds")
async def odds(ctx: Context, text: str) -> Reply:
    macros = await users.macros(ctx.db, ctx.user_id)
    try:
        asked = parse(dice.without_label(text), macros) if looks_like_dice(text, macros) else await _plan(ctx, text)
    except Refusal as refusal:
        raise with_choices("odds", refusal) from None
    return Private(await asyncio.get_running_loop().run_in_executor(_WORKER, _card, asked))


async def suggest(ctx: Context, text: str) -> list[Suggestion]:
    is_dice = looks_like_dice(text, await users.macros(ctx.db, ctx.user_id))
    return await (dice.suggest_dice if is_dice else checks.suggest_checks)(ctx, text)
