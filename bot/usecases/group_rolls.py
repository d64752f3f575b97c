"""What a GM's call and a request for help share: each character rolls once, into one card."""

from bot.storage import calls, rolls, secrets
from bot.storage.calls import Call
from bot.storage.characters import Character
from bot.storage.rolls import Roll
from bot.storage.secrets import Secret
from bot.storage.tables import Table
from bot.usecases import finding
from bot.usecases.context import Context
from rules.checks import Ask, Plan
from rules.refusal import Refusal


async def load(ctx: Context, call_id: str) -> Call:
    if not (call := await calls.get(ctx.db, int(call_id))):
        raise Refusal("That card has been deleted.")
    return call


async def table_of(ctx: Context, call_id: str) -> Table:
    return await ctx.table_by_id((await load(ctx, call_id)).table_id)


async def entries(ctx: Context, call: Call) -> list[Roll | Secret]:
    found: list[Roll | Secret] = [*await rolls.in_call(ctx.db, call.id), *await secrets.in_call(ctx.db, call.id)]
    return sorted(found, key=lambda made: made.origin.id)


async def still_open(ctx: Context, call_id: str) -> tuple[Call, list[Roll | Secret]]:
    """To be read with the table's write lock held, so that two taps cannot both find a roll unmade."""
    call = await load(ctx, call_id)
    if call.closed:
        raise Refusal("That is closed, and takes no more rolls.")
    return call, await entries(ctx, call)


async def plan(ctx: Context, table: Table, ask: Ask, character: Character) -> Plan:
    if ask.rival_id == character.id:
        raise Refusal(f"That check is against {character.name}.")
    return table.game.prepare(ask, character, await finding.by_id(ctx, ask.rival_id) if ask.rival_id else None)


def title(plan: Plan) -> str:
    """``Perception vs Hard 13``, without anything that players may not know."""
    against = plan.veil or plan.against
    return plan.skill + (against and f" vs {against}")
