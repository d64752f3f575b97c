"""Redoing a check with the same dice: ``/amend``, the talent button, and a GM's Amend button."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from bot import chance
from bot.cards.rolls import roll_card
from bot.cards.secrets import gm_card, gm_copy
from bot.replies import Direct, Form, Notice, Post, Private, Public, Reply
from bot.storage import calls, rolls, secrets
from bot.storage.characters import Character
from bot.storage.rolls import Body, Origin, Roll
from bot.storage.secrets import Secret, unsealed
from bot.storage.tables import Table
from bot.usecases import finding, group_rolls, recalling, rolling
from bot.usecases.actions import action
from bot.usecases.checks import stranger
from bot.usecases.context import Context
from rules.cast import read_check, speaker
from rules.checks import Actor, Ask, Plan
from rules.line import Line, split_line
from rules.refusal import Refusal
from rules.sheets.model import Sheet
from rules.words import MAX_LINE, shorten

Change = Callable[[Ask, Actor[Sheet]], Awaitable[Ask]]

_SECRET = "That check is secret, so only a GM can amend it. Tell them what was forgotten."
_HIDDEN = "Only a GM can amend a check with a hidden number in it. Tell them what was forgotten."


def _require_rights(ctx: Context, table: Table, made: Roll | Secret) -> None:
    as_gm = table.shows_secret(ctx.user_id, made.origin.id)
    if isinstance(made, Secret):
        if not as_gm:
            raise Refusal(_SECRET)
        if made.revealed:
            raise Refusal("That roll has been revealed, and stands as it was shown.")
    elif made.body.hides_something and not as_gm:
        raise Refusal(_HIDDEN)
    elif made.origin.user_id != ctx.user_id and not as_gm:
        raise Refusal("Only the roller or a GM can amend that check.")


def _by_line(ctx: Context, table: Table, line: Line) -> Change:
    async def change(earlier: Ask, actor: Actor[Sheet]) -> Ask:
        ask, _ = read_check(line, actor, table.game, await finding.cast_for(ctx, table, line), earlier)
        if ask.audience != earlier.audience or ask.wants_help:
            raise Refusal("An amendment cannot change who sees a check, or ask for help. Make a new check.")
        return replace(ask, note=line.note or ask.note)

    return change


async def amend(ctx: Context, change: str) -> Reply:
    table, line = await ctx.table(), split_line(change)
    named, line = speaker(line, stranger(ctx, table), table.game, await finding.cast_for(ctx, table, line))
    if isinstance(named, Character):
        made = await recalling.last_check_of(ctx, table, named)
    else:
        made = await recalling.own_last_check(ctx, table, change)
    if made is None:
        raise Refusal("There is no check to amend." + " For a player's, add `as` and the character." * ctx.is_gm(table))
    return await _amend(ctx, table, made.ref, " ".join(line.words), _by_line(ctx, table, line))


@action("talent")
async def add_talent(ctx: Context, ref: str, name: str) -> Reply:
    async def change(earlier: Ask, _: Actor[Sheet]) -> Ask:
        if name in earlier.aids:
            raise Refusal(f"{name} is already counted.")
        return replace(earlier, aids=(*earlier.aids, name))

    _, table = await recalling.load(ctx, ref)
    return (await _amend(ctx, table, ref, name, change))._replace(in_place=True)


@action("amend")
async def amend_form(ctx: Context, ref: str) -> Reply:
    made, table = await recalling.load(ctx, ref)
    _require_rights(ctx, table, made)
    hint = "Such as +1, a talent or a difficulty."
    return Form("Amend the check", "The change", hint, "", f"amended:{ref}", MAX_LINE)


@action("amended")
async def amend_from_form(ctx: Context, ref: str, change: str) -> Reply:
    (_, table), line = await recalling.load(ctx, ref), split_line(change)
    return await _amend(ctx, table, ref, " ".join(line.words), _by_line(ctx, table, line))


async def _amend(ctx: Context, table: Table, ref: str, said: str, change: Change) -> Public | Private:
    async with ctx.db.write(table.id) as tx:  # two amendments at once take turns, and both count
        made, table = await recalling.load(ctx, ref)
        _require_rights(ctx, table, made)
        body = unsealed(made)
        plan = await _replan(ctx, table, body, made.origin, change)
        if isinstance(made, Secret):
            made = replace(made, sealed=_redone(body, plan, said))
            await secrets.update(tx, made)
        elif plan.secret:
            raise Refusal("That check would now be secret, and its dice have been seen. Make a new check.")
        elif plan.hides_something and not table.shows_secret(ctx.user_id, made.origin.id):
            raise Refusal(_HIDDEN)
        else:
            made = made._replace(body=_redone(body, plan, said))
            await rolls.amend(tx, made)
    return await _announce(ctx, table, made, plan)


async def _replan(ctx: Context, table: Table, body: Body, origin: Origin, change: Change) -> Plan:
    if body.ask is None or body.check is None:
        raise Refusal("Only a check can be amended.")
    actor = Actor(0, table.game.sheet_type(body.check.who), False)
    if origin.character_id:
        actor = await finding.by_id(ctx, origin.character_id)
    ask = await change(body.ask, actor)
    if ask == body.ask:
        raise Refusal("That changes nothing. Give what was forgotten, such as `+1`, a talent or a difficulty.")
    if origin.call_id:
        await _require_same_task(ctx, table, origin.call_id, body.ask, ask)
    as_it_was = (await finding.plan(ctx, table, body.ask, actor)).resolve(chance.tray(body.tray))
    if not as_it_was.adds_up_like(body.check):
        raise Refusal("A sheet or a rule has changed since that check, so it stands as it was rolled.")
    return await finding.plan(ctx, table, ask, actor)


async def _require_same_task(ctx: Context, table: Table, call_id: int, before: Ask, after: Ask) -> None:
    if (call := await calls.get(ctx.db, call_id)) and call.request.then and call.closed:
        raise Refusal("That help has already been counted.")
    targets = {(ask.difficulty, ask.rival_id, ask.rival_skill) for ask in (before, after)}
    if len(targets) > 1 and not ctx.is_gm(table):
        raise Refusal("Everyone on that card rolls against the same target, so only a GM can change it.")


def _redone(body: Body, plan: Plan, said: str) -> Body:
    before, tray = body.check, chance.tray(body.tray)
    assert before is not None
    amendment = shorten(", ".join(filter(None, [before.amendment, said])) or "a note", 150)
    result = replace(plan.resolve(tray), first=before.first or before, amendment=amendment)
    return Body(result, ask=plan.ask, tray=tray.faces)


async def _announce(ctx: Context, table: Table, made: Roll | Secret, plan: Plan) -> Public | Private:
    others: list[Notice] = [*await rolling.tell_gms(ctx, table, made, but=ctx.user_id)]
    if isinstance(made, Secret):
        return Private(gm_card(made), others)
    card = roll_card(made.body.result, rolling.buttons_under(made, rolling.talent_buttons(plan, made.origin.id)))
    if made.private and made.origin.user_id != ctx.user_id:
        return Private(gm_copy(made), [*others, Direct(made.origin.user_id, roll_card(made.body.result))])
    if made.private:
        return Private(rolling.for_roller(ctx, table, made, card), others)
    redrawn, channel_id = await group_rolls.redraw(ctx, made.origin), made.origin.channel_id
    if channel_id == ctx.channel_id and not plan.hides_something:
        return Public(card, redrawn)
    # A public reply would show what the GM typed, or show the roll to a channel that never saw it.
    posts = [] if table.scope == "personal" else [Post(channel_id, card)]
    own = replace(card, rows=(), above=f"Rolled in <#{channel_id}>")
    return Private(rolling.for_roller(ctx, table, made, own), [*posts, *redrawn])
