"""Redoing a check with the same dice: ``/amend``, the talent button, and a GM's Amend button."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from bot import chance
from bot.cards.rolls import roll_card
from bot.cards.secrets import gm_card, gm_copy
from bot.replies import Direct, Form, Post, Private, Public, Reply
from bot.storage import rolls, secrets
from bot.storage.characters import Character
from bot.storage.rolls import Body, Roll
from bot.storage.secrets import Secret
from bot.storage.tables import Table
from bot.usecases import finding, rolling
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


def _ref(made: Roll | Secret) -> str:
    return made.ref if isinstance(made, Secret) else str(made.origin.id)


async def _load(ctx: Context, ref: str) -> Roll | Secret:
    made = await (secrets.get(ctx.db, secrets.position_of(ref)) if "." in ref else rolls.get(ctx.db, int(ref)))
    if made is None:
        raise Refusal("That roll has been deleted.")
    return made


def _require_rights(ctx: Context, table: Table, made: Roll | Secret) -> None:
    if isinstance(made, Secret):
        if not table.shows_secret(ctx.user_id, made.origin.id):
            raise Refusal(_SECRET)
        if made.revealed:
            raise Refusal("That roll has been revealed, and stands as it was shown.")
    elif made.body.check and made.body.check.hides_something and not ctx.is_gm(table):
        raise Refusal(_HIDDEN)
    elif made.origin.user_id != ctx.user_id and not table.shows_secret(ctx.user_id, made.origin.id):
        raise Refusal("Only the roller or a GM can amend that check.")


async def _last_check(ctx: Context, table: Table, character: Character | None) -> Roll | Secret:
    """The asker's last. For a GM, a later secret counts too, and so does the last of a character they name."""
    roller = (character and character.owner_id) or ctx.user_id
    character_id = character.id if character else None
    found: list[Roll | Secret] = [*await rolls.last_check(ctx.db, table.id, roller, character_id)]
    if ctx.is_gm(table):
        found += await secrets.last_check(ctx.db, table.id, table.gms[ctx.user_id], character_id)
    else:
        found += await secrets.last_asked(ctx.db, table.id, ctx.user_id)
    if not found:
        raise Refusal("There is no check to amend." + " For a player's, add `as` and the character." * ctx.is_gm(table))
    return max(found, key=lambda made: made.origin.id)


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
    made = await _last_check(ctx, table, named if isinstance(named, Character) else None)
    return await _amend(ctx, table, _ref(made), " ".join(line.words), _by_line(ctx, table, line))


@action("talent")
async def add_talent(ctx: Context, ref: str, name: str) -> Reply:
    async def change(earlier: Ask, _: Actor[Sheet]) -> Ask:
        if name in earlier.aids:
            raise Refusal(f"{name} is already counted.")
        return replace(earlier, aids=(*earlier.aids, name))

    table = await ctx.table_by_id((await _load(ctx, ref)).origin.table_id)
    return (await _amend(ctx, table, ref, name, change))._replace(in_place=True)


@action("amend")
async def amend_form(ctx: Context, ref: str) -> Reply:
    made = await _load(ctx, ref)
    _require_rights(ctx, await ctx.table_by_id(made.origin.table_id), made)
    return Form(
        "Amend the check", "The change", "Such as +1, a talent or a difficulty.", "", f"amended:{ref}", MAX_LINE
    )


@action("amended")
async def amend_from_form(ctx: Context, ref: str, change: str) -> Reply:
    table, line = await ctx.table_by_id((await _load(ctx, ref)).origin.table_id), split_line(change)
    return await _amend(ctx, table, ref, " ".join(line.words), _by_line(ctx, table, line))


async def _amend(ctx: Context, table: Table, ref: str, said: str, change: Change) -> Public | Private:
    async with ctx.db.write(table.id) as tx:  # two amendments at once take turns, and both count
        made = await _load(ctx, ref)
        _require_rights(ctx, table, made)
        body = made.sealed if isinstance(made, Secret) else made.body
        plan = await _replan(ctx, table, body, made.origin.character_id, change)
        if isinstance(made, Secret):
            made = replace(made, sealed=_redone(body, plan, said))
            await secrets.update(tx, made)
        elif plan.secret:
            raise Refusal("That check would now be secret, and its dice have been seen. Make a new check.")
        elif (plan.veil or plan.tells_gm) and not ctx.is_gm(table):
            raise Refusal(_HIDDEN)
        else:
            made = made._replace(body=_redone(body, plan, said))
            await rolls.amend(tx, made)
    return await _announce(ctx, table, made, plan)


async def _replan(ctx: Context, table: Table, body: Body, character_id: int | None, change: Change) -> Plan:
    if body.ask is None:
        raise Refusal("Only a check can be amended.")
    actor = (
        await finding.by_id(ctx, character_id)
        if character_id
        else Actor(0, table.game.sheet_type(body.result.who), False)
    )
    ask = await change(body.ask, actor)
    if ask == body.ask:
        raise Refusal("That changes nothing. Give what was forgotten, such as `+1`, a talent or a difficulty.")
    return table.game.prepare(ask, actor, await finding.by_id(ctx, ask.rival_id) if ask.rival_id else None)


def _redone(body: Body, plan: Plan, said: str) -> Body:
    before, tray = body.check, chance.tray(body.tray)
    assert before is not None
    amendment = shorten(", ".join(filter(None, [before.amendment, said])) or "a note", 150)
    result = replace(plan.resolve(tray), first=before.first or before, amendment=amendment)
    return Body(result, ask=plan.ask, tray=tray.faces)


async def _announce(ctx: Context, table: Table, made: Roll | Secret, plan: Plan) -> Public | Private:
    others = await rolling.tell_gms(ctx, table, made, but=ctx.user_id)
    if isinstance(made, Secret):
        return Private(gm_card(made), others)
    card = roll_card(made.body.result, rolling.buttons_under(made, rolling.talent_buttons(plan, made.origin.id)))
    if made.private and made.origin.user_id != ctx.user_id:
        return Private(gm_copy(made), [*others, Direct(made.origin.user_id, roll_card(made.body.result))])
    if made.private:
        return Private(card, others)
    if made.body.check and made.body.check.hides_something:  # a public reply would show what the GM typed
        return Private(gm_copy(made), [Post(made.origin.channel_id, card)])
    return Public(card)
