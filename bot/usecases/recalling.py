"""Finding the earlier roll that a button or ``/amend`` means. Whoever calls these checks the rights."""

from collections.abc import Sequence

from bot.cards.rolls import heading
from bot.replies import Button, Fixable
from bot.storage import rolls, secrets
from bot.storage.characters import Character
from bot.storage.rolls import Roll
from bot.storage.secrets import Secret, unsealed
from bot.storage.tables import Table
from bot.usecases.context import Context
from rules.refusal import Refusal


async def load(ctx: Context, ref: str) -> tuple[Roll | Secret, Table]:
    made = await (secrets.get(ctx.db, secrets.position_of(ref)) if "." in ref else rolls.get(ctx.db, int(ref)))
    if made is None:
        raise Refusal("That roll has been deleted.")
    return made, await ctx.table_by_id(made.origin.table_id)


def _latest(found: Sequence[Roll | Secret]) -> Roll | Secret | None:
    return max(found, key=lambda made: made.origin.id, default=None)


async def last_check_of(ctx: Context, table: Table, character: Character) -> Roll | Secret | None:
    """Whether its player rolled it or a GM did."""
    rollers = {character.owner_id or ctx.user_id, *table.gms} if ctx.is_gm(table) else {ctx.user_id}
    found: list[Roll | Secret] = []
    for roller in rollers:
        found += await rolls.last_check(ctx.db, table.id, roller, character.id)
    if ctx.is_gm(table):
        return _latest(found + await secrets.last_check(ctx.db, table.id, table.gms[ctx.user_id], character.id))
    asked = await secrets.last_rolled_by(ctx.db, table.id, ctx.user_id)
    return _latest(found + [each for each in asked if each.origin.character_id == character.id])


async def own_last_check(ctx: Context, table: Table, change: str) -> Roll | Secret | None:
    """A GM may instead mean a secret that a player has rolled since."""
    where = ctx.db, table.id, ctx.user_id
    own = _latest([*await rolls.last_check(*where), *await secrets.last_rolled_by(*where)])
    if not ctx.is_gm(table):
        return own
    later = _latest(await secrets.last_check(ctx.db, table.id, own.origin.id if own else table.gms[ctx.user_id], None))
    if own and later and table.shows_secret(ctx.user_id, later.origin.id):
        buttons = [Button(heading(unsealed(each).result), f"amended:{each.ref}:{change}") for each in (later, own)]
        raise Fixable("That could be your own last check, or a player's secret one since. Which?", buttons)
    return own or later
