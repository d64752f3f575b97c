"""Which table a ``/gm`` command is for. In a server it is the one here; in a DM, one that the user runs."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from bot.replies import Button, Fixable, Reply
from bot.storage import tables, users
from bot.storage.tables import Table
from bot.usecases import finding
from bot.usecases.actions import action, draft
from bot.usecases.context import Context
from rules.refusal import Refusal
from rules.words import listing, shorten

P = ParamSpec("P")
AtTable = Callable[Concatenate[Context, Table, P], Awaitable[Reply]]
Anywhere = Callable[Concatenate[Context, P], Awaitable[Reply]]

_COMMANDS: dict[str, AtTable[...]] = {}


async def tables_run(ctx: Context, doing: str) -> list[Table]:
    if not ctx.place.is_personal:
        table = await ctx.table()
        ctx.require_gm(table, doing)
        return [table]
    if theirs := await tables.run_by(ctx.db, ctx.user_id):
        return theirs
    raise Refusal(
        f"Only a GM can {doing}, and you are not one at any table. GMs are named in a server, with `/gm add`."
    )


def gm_command(doing: str, by_name: bool = False, managers_too: bool = False) -> Callable[[AtTable[P]], Anywhere[P]]:
    """Check the rights and supply the table. With ``by_name``, the first argument names characters at it."""

    def decorate(command: AtTable[P]) -> Anywhere[P]:
        _COMMANDS[command.__name__] = command

        async def anywhere(ctx: Context, /, *args: P.args, **kwargs: P.kwargs) -> Reply:
            if managers_too and not ctx.place.is_personal:
                ctx.require_gm_or_manager(here := await ctx.table(), doing)
                return await command(ctx, here, *args, **kwargs)
            found = await tables_run(ctx, doing)
            if len(found) > 1 and by_name:
                found = await _having(ctx, found, str(args[0])) or found[:1]
            if len(found) == 1:
                return await command(ctx, found[0], *args, **kwargs)
            await users.keep_draft(ctx.db, ctx.id, ctx.user_id, [command.__name__, args])
            buttons = (Button(shorten(table.name, 80), f"at:{table.id}:{ctx.id}") for table in found)
            raise Fixable(f"Which table: {listing((table.name for table in found[:25]), 'or')}?", buttons)

        return anywhere

    return decorate


async def _having(ctx: Context, candidates: list[Table], who: str) -> list[Table]:
    found = []
    for table in candidates:
        try:
            await finding.several(ctx, table, who)
        except finding.Missing:
            continue
        except Refusal:
            pass  # they are there, and the command will explain what is wrong
        found.append(table)
    return found


@action("at")
async def at_table(ctx: Context, table_id: str, draft_id: str) -> Reply:
    table = await ctx.table_by_id(int(table_id))
    ctx.require_gm(table, "do that")
    name, args = await draft(ctx, draft_id)
    return await _COMMANDS[name](ctx, table, *args)


def table_channel(ctx: Context, table: Table) -> int:
    """Where to post for the table: here, or from a DM, where its GMs were last named."""
    return table.home_id if ctx.place.is_personal else ctx.channel_id
