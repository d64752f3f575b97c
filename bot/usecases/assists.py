"""``/check climb 12 help``: others roll first, and their results change the check."""

from msgspec.structs import replace

from bot.cards.calls import help_card, with_helpers
from bot.replies import Public, Reply
from bot.storage import calls
from bot.storage.calls import Call, Request
from bot.storage.rolls import Roll
from bot.storage.secrets import Secret, unsealed
from bot.storage.tables import Table
from bot.usecases import finding, group_rolls, rolling
from bot.usecases.actions import action
from bot.usecases.context import Context
from rules.checks import Audience, Plan
from rules.refusal import Refusal
from rules.results import Verdict
from rules.system import Assists

MAX_HELPERS = 10


async def ask_for_help(ctx: Context, table: Table, plan: Plan) -> Reply:
    assert isinstance(table.game, Assists)  # only such a game has a word that asks for it
    if plan.audience is Audience.PRIVATE or table.scope == "personal":
        raise Refusal("Help comes from others at the table, so it needs an open check in a server.")
    if plan.audience is Audience.SECRET or plan.tells_gm:
        rolling.require_a_gm(table)
    title = f"{plan.actor.name} asks for help · {group_rolls.title(plan)}"
    request = Request(title, table.game.helpers_ask(plan), (plan.actor.id,), then=replace(plan.ask, wants_help=False))
    call = Call(ctx.id, table.id, ctx.user_id, request)
    async with ctx.db.write(table.id) as tx:
        await calls.add(tx, call)
    return Public(help_card(call, []))


@action("help")
async def give_help(ctx: Context, call_id: str) -> Reply:
    table = await group_rolls.table_of(ctx, call_id)
    helper = await finding.active(ctx, table)
    async with ctx.db.write(table.id) as tx:
        call, made = await group_rolls.still_open(ctx, call_id)
        if ctx.user_id == call.user_id or helper.id in call.request.called:
            raise Refusal("Help must come from someone else. Tap Roll now when you are ready.")
        if any(ctx.user_id == each.origin.user_id or helper.id == each.origin.character_id for each in made):
            raise Refusal("You have already helped, and a helper rolls only once.")
        if len(made) == MAX_HELPERS:
            raise Refusal(f"A check takes at most {MAX_HELPERS} helpers.")
        made.append(await group_rolls.roll_into(ctx, tx, table, call, helper))
    return Public(help_card(call, made), await rolling.tell_gms(ctx, table, made[-1]), in_place=True)


def _contribution(made: Roll | Secret) -> tuple[str, Verdict]:
    result = unsealed(made).check
    assert result is not None and result.verdict is not None
    return result.who, result.verdict.bare()


@action("help-done")
async def roll_now(ctx: Context, call_id: str) -> Reply:
    table = await group_rolls.table_of(ctx, call_id)
    async with ctx.db.write(table.id) as tx:
        call, helpers = await group_rolls.still_open(ctx, call_id)
        if ctx.user_id != call.user_id and not ctx.is_gm(table):
            raise Refusal("Only the player who asked for help, or a GM, can make the check.")
        assert call.request.then is not None
        ask = replace(call.request.then, helpers=tuple(map(_contribution, helpers)))
        if any(isinstance(each, Secret) for each in helpers):  # the check's terms would give theirs away
            ask = replace(ask, audience=Audience.SECRET)
        plan = await finding.plan(ctx, table, ask, await finding.by_id(ctx, call.request.called[0]))
        made = rolling.roll_check(ctx, table, plan, ctx.origin(table, plan.actor.id)._replace(user_id=call.user_id))
        await rolling.add(tx, made)
        await calls.close(tx, call)
    reply = await rolling.announce(ctx, table, made, rolling.talent_buttons(plan, ctx.id))
    assert isinstance(reply, Public)
    return Public(with_helpers(reply.card, helpers), reply.notices, in_place=True)
