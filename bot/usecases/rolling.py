"""The one road from a plan to a stored roll and its reply. Secrecy is settled here, for every path."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import chance
from bot.cards.rolls import roll_card
from bot.cards.secrets import gm_card, gm_copy, receipt
from bot.replies import Button, Card, Direct, Private, Public, Row, Sealed, rows_of
from bot.storage import rolls, secrets
from bot.storage.characters import Character
from bot.storage.database import Transaction
from bot.storage.rolls import Body, Origin, Roll
from bot.storage.secrets import Secret
from bot.storage.tables import Table
from bot.usecases.context import NAME_A_GM, Context
from rules.checks import Audience, Plan
from rules.refusal import Refusal
from rules.words import signed


def require_a_gm(table: Table) -> None:
    if table.scope == "personal":
        raise Refusal(
            "That roll is for a GM's eyes, and your personal table has no GM. Roll it in your group's server."
        )
    if not table.gms:
        raise Refusal(f"That roll is for a GM's eyes, so nothing was rolled. {NAME_A_GM}")


def admit(ctx: Context, table: Table, audience: Audience) -> None:
    """Before any dice."""
    if audience is Audience.SECRET:
        require_a_gm(table)
        ctx.door.secrets.count(ctx.user_id)


def resolve(plan: Plan) -> Body:
    tray = chance.tray()
    # A secret stays one when it is amended, even if the skill has been learned since.
    ask = replace(plan.ask, audience=Audience.SECRET) if plan.secret else plan.ask
    return Body(plan.resolve(tray), ask=ask, tray=tray.faces)


def entry(ctx: Context, origin: Origin, body: Body, audience: Audience) -> Roll | Secret:
    if audience is Audience.SECRET:
        return Secret(origin, body, ctx.user_id)
    return Roll(origin, body, audience is Audience.PRIVATE)


def roll_check(ctx: Context, table: Table, plan: Plan, origin: Origin) -> Roll | Secret:
    if plan.tells_gm:
        require_a_gm(table)
    admit(ctx, table, audience := plan.audience)
    if audience is Audience.SECRET and isinstance(plan.actor, Character):  # an answer is for its player, whoever rolled
        origin = origin._replace(user_id=plan.actor.owner_id or origin.user_id)
    return entry(ctx, origin, resolve(plan), audience)


async def add(tx: Transaction, made: Roll | Secret) -> None:
    await (secrets.add(tx, [made]) if isinstance(made, Secret) else rolls.add(tx, made))


async def store(ctx: Context, made: Roll | Secret) -> None:
    if isinstance(made, Roll):
        await rolls.append(ctx.db, made)
    else:
        async with ctx.db.write(made.origin.table_id) as tx:
            await add(tx, made)


def talent_buttons(plan: Plan, roll_id: int) -> list[Button]:
    if not plan.offers or plan.hides_something:
        return []
    return [Button(f"{aid.name} {signed(aid.bonus)}", f"talent:{roll_id}:{aid.name}") for aid in plan.offers[:5]]


def buttons_under(roll: Roll, buttons: Sequence[Button]) -> Sequence[Row]:
    if roll.body.hides_something and not roll.private:
        buttons = [*buttons, Button("View", f"view:{roll.ref}")]
    return rows_of(buttons) if buttons else ()


def for_roller(ctx: Context, table: Table, roll: Roll, card: Card) -> Card | Sealed:
    """A private reply about a roll: the players' card, unless that hides something and a GM is asking."""
    return gm_copy(roll) if roll.body.hides_something and table.shows_secret(ctx.user_id, roll.origin.id) else card


async def tell_gms(ctx: Context, table: Table, made: Roll | Secret, but: int = 0) -> Sequence[Direct]:
    """A DM for each GM, if the roll holds something that is meant for them."""
    if isinstance(made, Roll) and not (made.private or (made.body.check and made.body.check.for_gm)):
        return ()
    gms = [gm for gm in table.gms if gm != but and table.shows_secret(gm, made.origin.id)]
    if isinstance(made, Roll):
        return [Direct(gm, gm_copy(made)) for gm in gms]
    earlier = await secrets.asked_before(ctx.db, made)
    return [
        Direct(gm, gm_card(made, [each for each in earlier if table.shows_secret(gm, each.origin.id)])) for gm in gms
    ]


async def announce(ctx: Context, table: Table, made: Roll | Secret, buttons: Sequence[Button] = ()) -> Public | Private:
    """The reply for a roll that has been stored."""
    if isinstance(made, Roll):
        card = roll_card(made.body.result, buttons_under(made, buttons))
        if made.private:
            return Private(for_roller(ctx, table, made, card), await tell_gms(ctx, table, made, but=ctx.user_id))
        return Public(card, await tell_gms(ctx, table, made))
    result, ask = made.sealed.result, made.sealed.ask
    attempt = f"tries {made.skill}" if ask and ask.skill else "rolls in secret"
    return Public(receipt(result.who, attempt, result.note, made.ref), await tell_gms(ctx, table, made))
