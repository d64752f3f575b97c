"""What a GM's call and a request for help share: each character rolls once, into one card."""

from collections.abc import Sequence

from bot.cards.calls import call_card, help_card
from bot.replies import Card, Redraw
from bot.storage import calls, characters, rolls, secrets
from bot.storage.calls import Call
from bot.storage.characters import Character
from bot.storage.database import Transaction
from bot.storage.rolls import Origin, Roll
from bot.storage.secrets import Secret
from bot.storage.tables import Table
from bot.usecases import finding, rolling
from bot.usecases.context import Context
from rules.checks import Plan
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


async def roll_into(ctx: Context, tx: Transaction, table: Table, call: Call, character: Character) -> Roll | Secret:
    origin = ctx.origin(table, character.id)._replace(user_id=character.owner_id or ctx.user_id, call_id=call.id)
    made = rolling.roll_check(ctx, table, await finding.plan(ctx, table, call.request.ask, character), origin)
    await rolling.add(tx, made)
    await calls.note_message(tx, call, ctx.pressed_message())
    return made


async def absent(ctx: Context, call: Call, made: Sequence[Roll | Secret]) -> list[Character]:
    rolled = {each.origin.character_id for each in made}
    # A player who rolled with another character than the one expected is not kept waiting for.
    answered = set() if call.request.by_name else {each.origin.user_id for each in made}
    found = await characters.by_ids(ctx.db, [each for each in call.request.called if each not in rolled])
    found.sort(key=lambda each: call.request.called.index(each.id))
    return [each for each in found if not each.deleted and each.owner_id not in answered]


async def card(ctx: Context, call: Call, made: Sequence[Roll | Secret]) -> Card:
    return help_card(call, made) if call.request.then else call_card(call, made, await absent(ctx, call, made))


async def redraw(ctx: Context, origin: Origin) -> list[Redraw]:
    """The card that holds this roll, if there is one."""
    if not (call := origin.call_id and await calls.get(ctx.db, origin.call_id)):
        return []
    return [Redraw(origin.channel_id, call.message_id, await card(ctx, call, await entries(ctx, call)))]


def title(plan: Plan) -> str:
    """``Perception vs Hard 13``, without anything that players may not know."""
    against = plan.veil or plan.against
    return plan.skill + (against and f" vs {against}")
