"""``/table``: which game is played where, and by what rules."""

import asyncio
import json
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.cards.text import mention, notice, plain, prose, section_lines
from bot.replies import Card, Private, Public, Reply, Tone
from bot.storage import calls, characters, tables
from bot.storage.tables import Kind, Scope, Table
from bot.usecases import saving
from bot.usecases.context import NAME_A_GM, Context
from rules.names import names_of
from rules.refusal import Refusal
from rules.suggest import Suggestion
from rules.system import CampaignSkills, Game, Section
from rules.words import key, within_line_limit

_PLACES = {
    "server": "this server",
    "category": "this category",
    "channel": "this channel",
    "personal": "your personal table",
}


def _scopes_from(ctx: Context, kind: Kind | None) -> Sequence[Scope]:
    scopes = ctx.place.scopes
    for at, scope in enumerate(scopes):
        if kind == scope.kind or (kind in (None, "server") and scope is scopes[-1]):
            return scopes[at:]
    raise Refusal(
        "Outside a server there is only your personal table."
        if ctx.place.is_personal
        else "This channel is not in a category."
    )


async def setup(ctx: Context, system: str, kind: Kind | None) -> Reply:
    scope, *_ = scopes = _scopes_from(ctx, kind)
    async with ctx.db.write(scope.id) as tx:
        above = await tables.governing(tx, scopes)
        ctx.require_gm_or_manager(above, "set up a table")
        if above.id != scope.id:
            # Without Manage Server, a GM who was not seated at the new table could not name one there.
            table = Table(
                scope.id, above.owner_id, scope.kind, system, gms={} if ctx.manages_server() else {ctx.user_id: ctx.id}
            )
        elif above.system == system:
            table = above
        elif await characters.everyone(tx, above.id, limit=1):
            other = "" if ctx.place.is_personal else " For a second game, add `scope:channel` or `scope:category`."
            raise Refusal(f"That table has characters, so it stays with {above.game.title}.{other}")
        else:
            table = replace(above, system=system, settings="{}")
            await calls.close_all(tx, table.id)
        await tables.save(tx, replace(table, name=ctx.name_of(scope.kind), home_id=table.home_id or ctx.channel_id))
    lines = [
        f"The game in {_PLACES[scope.kind]} is {table.game.title} ({table.game.dice}). Players start with `/sheet new`."
    ]
    if above.id != scope.id:
        lines.append("It has its own characters, GMs and history. Those made here before stay at the wider table.")
    if (here := await ctx.table()).id != table.id:
        lines.append(f"The table of {_PLACES[here.scope]} still applies here.")
    elif not table.gms and not ctx.place.is_personal:
        lines.append(NAME_A_GM)
    return Public(notice("The table is set", *lines, tone=Tone.GOOD))


async def remove(ctx: Context) -> Reply:
    table = await ctx.table()
    ctx.require_gm_or_manager(table, "remove a table")
    if table.id == table.owner_id:
        raise Refusal("Only a channel's or a category's own table can be removed.")
    async with ctx.db.write(table.id) as tx:
        if await characters.everyone(tx, table.id, limit=1):
            raise Refusal("That table has characters, so it stays.")
        await calls.close_all(tx, table.id)
        await tables.remove(tx, table)
    return Public(
        notice("The table is removed", f"The table of {_PLACES[(await ctx.table()).scope]} applies here again.")
    )


async def rules(ctx: Context) -> Reply:
    table = await ctx.table()
    game, chosen = table.game, table.chosen
    settings = [f"• `{name}`: {chosen.get(name, each.default)}. {each.about}." for name, each in game.settings.items()]
    gms = ", ".join(map(mention, table.gms)) or "none"
    lines = section_lines([Section("Settings", settings), Section("Rulings", [f"• {each}" for each in game.rulings()])])
    return Private(Card(f"{game.title} ({game.dice}), in {_PLACES[table.scope]}", lines, above=f"GMs: {gms}"))


def _with_settings(table: Table, chosen: Mapping[str, str]) -> Table:
    return replace(table, settings=json.dumps(chosen))


def _setting_name(game: Game, text: str) -> str:
    try:
        return names_of(*game.settings).find(within_line_limit(text), "a setting")
    except Refusal as refusal:
        raise Refusal(f"{refusal} {game.title} has {', '.join(f'`{name}`' for name in game.settings)}.") from None


async def change_setting(ctx: Context, setting: str, value: str) -> Reply:
    table = await ctx.table()
    ctx.require_gm_or_manager(table, "change a setting")
    async with ctx.db.write(table.id) as tx:
        table = await tables.reread(tx, table)
        name = _setting_name(table.game, setting)
        found = table.game.settings[name]
        was, now = table.chosen.get(name, found.default), found.read(within_line_limit(value))
        await tables.save(tx, _with_settings(table, {**table.chosen, name: now}))
    return Public(notice("A setting has changed", f"{found.about}: {now}.", f"It was: {was}.", tone=Tone.GOOD))


async def define_skill(ctx: Context, text: str) -> Reply:
    table = await ctx.table()
    ctx.require_gm(table, "define a skill for the table")
    if not isinstance(table.game, CampaignSkills):
        raise Refusal(f"{table.game.title} has a fixed list of skills. `/rules skills` shows it.")
    chosen, skill, done = table.game.define(within_line_limit(text))
    changed = _with_settings(table, chosen)
    trouble = "depends on that skill as it is. Change the sheet first."
    affected = await characters.mentioning(ctx.db, table.id, skill)
    await asyncio.to_thread(saving.require_readable, affected, changed.game, trouble)
    async with ctx.db.write(table.id) as tx:
        now = await tables.reread(tx, table)
        if (now.system, now.settings) != (table.system, table.settings):
            raise Refusal("The table changed just now, so nothing was saved. Try again.")
        await tables.save(tx, _with_settings(now, chosen))
    return Public(Card(plain("Campaign skills"), [prose(done)], Tone.GOOD))


async def suggest_settings(ctx: Context, text: str) -> list[Suggestion]:
    return [Suggestion(name, name) for name in (await ctx.table()).game.settings if key(text) in key(name)]


async def suggest_values(ctx: Context, text: str, setting: str) -> list[Suggestion]:
    game = (await ctx.table()).game
    examples = game.settings[_setting_name(game, setting)].examples
    return [Suggestion(each, each) for each in examples if key(each).startswith(key(text))]
