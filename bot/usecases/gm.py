"""Naming GMs, rolling behind the screen, and looking over the party."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.secrets import gm_card, party_card
from bot.cards.text import mention, plain, prose
from bot.replies import Card, Direct, Post, Private, Public, Reply, Tone
from bot.storage import secrets, tables
from bot.storage.characters import Character
from bot.storage.secrets import Secret
from bot.storage.tables import Table
from bot.usecases import finding, rolling
from bot.usecases.context import Context
from bot.usecases.gm_tables import gm_command, table_channel, tables_run
from rules import suggest
from rules.cast import read_check
from rules.checks import Audience, Plan
from rules.line import split_line
from rules.refusal import Refusal
from rules.suggest import MAX_SUGGESTIONS, Suggestion
from rules.words import key

MAX_GMS = 10


def _announced(ctx: Context, table: Table, card: Card) -> Reply:
    return Private(card, [Post(table.home_id, card)]) if ctx.place.is_personal else Public(card)


@gm_command("name a GM", managers_too=True)
async def add_gm(ctx: Context, table: Table, user_id: int, is_bot: bool) -> Reply:
    if is_bot:
        raise Refusal("A bot cannot be a GM.")
    async with ctx.db.write(table.id) as tx:
        table = await tables.reread(tx, table)
        # A GM can pass on the sight they have. Anyone else can give only what comes after.
        since = table.gms.get(ctx.user_id, ctx.id)
        if table.gms.get(user_id, since + 1) <= since:
            raise Refusal("They are already a GM at this table.")
        if len({*table.gms, user_id}) > MAX_GMS:
            raise Refusal(f"A table can have at most {MAX_GMS} GMs.")
        name = table.name if ctx.place.is_personal else ctx.name_of(table.scope)
        await tables.save(
            tx, replace(table, gms={**table.gms, user_id: since}, name=name, home_id=table_channel(ctx, table))
        )
    sight = "Secret rolls go to them by DM, " + ("from now on." if since == ctx.id else "and they see earlier ones.")
    news = f"{mention(user_id)} is now a GM at this table."
    return _announced(ctx, table, Card("A new GM", [sight], Tone.GOOD, above=news))


@gm_command("remove a GM", managers_too=True)
async def remove_gm(ctx: Context, table: Table, user_id: int) -> Reply:
    async with ctx.db.write(table.id) as tx:
        table = await tables.reread(tx, table)
        if user_id not in table.gms:
            raise Refusal("They are not a GM at this table.")
        left = {gm: since for gm, since in table.gms.items() if gm != user_id}
        await tables.save(tx, replace(table, gms=left))
    effect = "They see no more secrets." if left else "Secret rolls are refused until someone is named with `/gm add`."
    news = f"{mention(user_id)} is no longer a GM at this table."
    return _announced(ctx, table, Card("One GM fewer", [prose(effect)], above=news))


async def plans_for(ctx: Context, table: Table, who: Sequence[Character], check: str) -> tuple[list[Plan], list[str]]:
    """A plan for each who can make the check, and why the others cannot. If none can, that is a refusal."""
    line, game = split_line(check), table.game
    cast = await finding.cast_for(ctx, table, line)
    plans, refusals = [], []
    for character in who:
        try:
            ask, rival = read_check(line, character, game, cast)
            if ask.wants_help:
                raise Refusal("Asking for help is for a player's own `/check`.")
            plans.append(game.prepare(ask, character, rival))
        except Refusal as refusal:
            refusals.append((character, refusal))
    if not plans:
        raise refusals[0][1]
    return plans, [f"**{plain(character.name)}** cannot roll. {prose(str(why))}" for character, why in refusals]


@gm_command("roll for a character in secret", by_name=True)
async def roll_for(ctx: Context, table: Table, who: str, check: str) -> Reply:
    characters = await finding.several(ctx, table, who)
    plans, skipped = await plans_for(ctx, table, characters, check)
    rolling.admit(ctx, table, Audience.SECRET)
    owners = {character.id: character.owner_id for character in characters}
    channel_id, made = table_channel(ctx, table), []
    for part, plan in enumerate(plans):
        owner_id = owners[plan.actor.id]
        origin = ctx.origin(table, plan.actor.id)._replace(user_id=owner_id or ctx.user_id, channel_id=channel_id)
        body = rolling.resolve(replace(plan, secret=True))
        origin = origin._replace(room_id=channel_id) if ctx.place.is_personal else origin
        made.append(Secret(origin, body, ctx.user_id, part, silent=True, waiting=owner_id is not None))
    async with ctx.db.write(table.id) as tx:
        await secrets.add(tx, made)
    card = gm_card(made[0]) if len(characters) == 1 else party_card(made, skipped)
    return Private(card, [Direct(gm, card) for gm in table.gms if gm != ctx.user_id or not ctx.place.is_personal])


@gm_command("see the party")
async def show_party(ctx: Context, table: Table) -> Reply:
    lines = []
    for character in await finding.party(ctx, table):
        lines += ["", f"**{plain(character.name)}**"]
        lines += [plain(table.game.summarise(character.sheet)) or "No skills yet"]
    return Private(Card("The party", lines))


async def suggest_who(ctx: Context, text: str) -> list[Suggestion]:
    """Completes the last of several names."""
    done, comma, last = text.rpartition(",")
    names = [finding.PARTY] if not comma and finding.PARTY.startswith(key(text)) else []
    for table in await tables_run(ctx, "see who is here"):
        names += [each.value for each in await finding.suggest_characters(ctx, table, last, others=True)]
    values = [f"{done}, {name}" if comma else name for name in dict.fromkeys(names)]
    return [Suggestion(value, value) for value in values if len(value) <= suggest.MAX_LENGTH][:MAX_SUGGESTIONS]


async def suggest_checks(ctx: Context, text: str, who: str) -> list[Suggestion]:
    for table in (theirs := await tables_run(ctx, "roll for others")):
        try:
            (character,) = await finding.several(ctx, table, who)
        except (Refusal, ValueError):
            continue
        return suggest.suggest_checks(text, character.sheet, table.game)
    game = theirs[0].game
    return suggest.suggest_checks(text, game.sheet_type(""), game, bonuses=False)
