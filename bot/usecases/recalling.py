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
    known = await _known_secrets(ctx, table)
    return _latest(found + [each for each in known if each.origin.character_id == character.id])


async def _known_secrets(ctx: Context, table: Table) -> list[Secret]:
    where = ctx.db, table.id, ctx.user_id
    shown = await secrets.last_shown_for(*where, ctx.channel_id, ctx.visible_rooms())
    return [*await secrets.last_rolled_by(*where), *shown]


async def _with_its_party(ctx: Context, table: Table, made: Roll | Secret) -> Sequence[Roll | Secret]:
    """One ``/gm roll`` makes a secret for each character."""
    if isinstance(made, Secret) and made.silent and table.shows_secret(ctx.user_id, made.origin.id):
        return (await secrets.rolled_together(ctx.db, made.origin.id))[::-1]
    return [made]


async def own_last_check(ctx: Context, table: Table, change: str) -> Roll | Secret | None:
    """A GM may instead mean a secret that a player has rolled since, or any one of a party's."""
    own = _latest([*await rolls.last_check(ctx.db, table.id, ctx.user_id), *await _known_secrets(ctx, table)])
    if not ctx.is_gm(table):
        return own
    later = await secrets.last_check(ctx.db, table.id, own.origin.id if own else table.gms[ctx.user_id], None)
    meant: list[Roll | Secret] = []
    if later and table.shows_secret(ctx.user_id, later[0].origin.id):
        meant += await _with_its_party(ctx, table, later[0])
    if own:
        meant += await _with_its_party(ctx, table, own)
    if len(meant) > 1:
        buttons = [Button(heading(unsealed(each).result), f"amended:{each.ref}:{change}") for each in meant]
        raise Fixable("That could be more than one check. Which? Adding `as` and the character settles it.", buttons)
    return meant[0] if meant else None
