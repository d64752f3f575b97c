"""From a name to a character. NPCs and unassigned sheets are found only for those who may know of them."""

import re
from collections.abc import Sequence

from bot.replies import Button, Fixable
from bot.storage import characters, rolls, secrets
from bot.storage.characters import Character, Hand
from bot.storage.tables import Table
from bot.usecases.context import Context
from rules.cast import Cast, mentions
from rules.checks import Actor, Ask, Plan
from rules.line import Line
from rules.names import doubt, names_of
from rules.refusal import Refusal
from rules.sheets.model import Sheet
from rules.suggest import MAX_SUGGESTIONS, Suggestion
from rules.words import key, within_line_limit

MAX_PARTY = 25
RECENT_ROLLS = 100
PARTY = "party"
_MENTION = re.compile(r"\s*<@!?([0-9]{1,18}|[1-8][0-9]{18})>\s*")
_UNASSIGNED = " (unassigned)"
_NO_CAST = Cast()


class Missing(Refusal):
    """Nobody at the table has that name."""


def nobody() -> Refusal:
    return Missing("Nobody has a character at this table yet. Players make one with `/sheet new`.")


def no_sheet(ctx: Context, table: Table) -> Refusal:
    if ctx.is_gm(table):
        return Refusal(
            "You have no character of your own here. For someone else's, add `as` and the name to a check, "
            "or fill in `character` on a sheet command."
        )
    return Fixable(
        "You have no character at this table yet. Make one with `/sheet new`, or bring a file with `/sheet import`. "
        "Without one, give the bonus yourself: `/check +3 11`.",
        [Button("New sheet", "new-sheet:", primary=True)],
    )


async def active(ctx: Context, table: Table) -> Character:
    if character := (await ctx.hand(table)).active(ctx.place.channel_ids):
        return character
    raise no_sheet(ctx, table)


async def _playing(ctx: Context, table: Table, hand: Hand) -> Character | None:
    """Another player's active character. Where they do not play, as in a GM's own channel, it is their latest."""
    here = ctx.place.channel_ids
    usual, latest = hand.active(here), hand.latest()
    if usual is latest or not (latest and latest.owner_id) or hand.chosen.keys() & here:
        return usual
    theirs = ctx.db, table.id, latest.owner_id, RECENT_ROLLS
    played_in = await rolls.recent_channels(*theirs) | await secrets.recent_channels(*theirs)
    return latest if played_in.isdisjoint(here) else usual


def _by_preference(ctx: Context, found: Sequence[Character]) -> list[list[Character]]:
    """The asker's own, then other players', then NPCs, then unassigned sheets."""
    unique = {each.id: each for each in found}.values()
    return [
        [each for each in unique if each.owner_id == ctx.user_id],
        [each for each in unique if each.owner_id not in (None, ctx.user_id)],
        [each for each in unique if each.npc],
        [each for each in unique if each.owner_id is None and not each.npc],
    ]


async def find(ctx: Context, table: Table, text: str, unowned_first: bool = False) -> Character:
    """A character by name, the start of a name, or its player's mention. With no text, the asker's active one."""
    if not within_line_limit(text).strip():
        return await active(ctx, table)
    if mentioned := _MENTION.fullmatch(text):
        hand = await characters.hand(ctx.db, table.id, int(mentioned[1]))
        if character := await _playing(ctx, table, hand):
            return character
        raise Missing("That player has no character at this table.")
    typed, is_gm = key(text.removesuffix(_UNASSIGNED)), ctx.is_gm(table)
    own = (await ctx.hand(table)).characters
    others = await characters.starting(ctx.db, table.id, typed, is_gm) if typed else []
    groups = _by_preference(ctx, [*(each for each in own if typed and key(each.name).startswith(typed)), *others])
    if text.endswith(_UNASSIGNED):
        groups = groups[-1:]
    elif unowned_first:
        groups.reverse()
    for group in groups:
        if exact := [each for each in group if key(each.name) == typed]:
            if len(exact) > 1:
                raise Refusal(f"Several players have a character called {exact[0].name}. Give the player's @name.")
            return exact[0]
    started = [each for group in groups for each in group]
    if len(started) == 1:
        return started[0]
    similar = [*own, *await characters.starting(ctx.db, table.id, typed[:1], is_gm)]
    near = names_of(*(each.name for each in similar)).near(typed)
    sentence = doubt(text, "a character at this table", [each.name for each in started], near)
    raise Refusal(sentence) if started else Missing(sentence)


async def editable(ctx: Context, table: Table, text: str) -> Character:
    return require_editable(ctx, table, await find(ctx, table, text))


async def editable_or_deleted(ctx: Context, table: Table, text: str) -> list[Character]:
    """Everyone that the name may have meant. A deleted character's whole name beats the start of a living one's."""
    name = within_line_limit(text).removesuffix(_UNASSIGNED)
    namesakes = [
        each
        for each in await characters.ever_named(ctx.db, table.id, key(name))
        if ctx.may_edit(table, each) and (name == text or each.owner_id is None)
    ]
    gone = [each for each in namesakes if each.deleted]
    return gone if gone and gone == namesakes else [*gone, await editable(ctx, table, text)]


def require_editable(ctx: Context, table: Table, character: Character) -> Character:
    if not ctx.may_edit(table, character):
        name = character.name if character.owner_id else "that sheet"
        raise Refusal(f"Only {name}'s player or a GM can do that.")
    return character


async def by_id(ctx: Context, character_id: int) -> Character:
    for character in await characters.by_ids(ctx.db, [character_id]):
        if not character.deleted:
            return character
    raise Refusal("A character that this needs has been deleted.")


async def plan(ctx: Context, table: Table, ask: Ask, character: Actor[Sheet]) -> Plan:
    """A stored question, put to this character and to its opponent as they now stand."""
    if ask.rival_id == character.id:
        raise Refusal(f"That check is against {character.name}.")
    return table.game.prepare(ask, character, await by_id(ctx, ask.rival_id) if ask.rival_id else None)


async def party(ctx: Context, table: Table, rolling_here: bool = False) -> list[Character]:
    """Each player's active character."""
    owners = await characters.players(ctx.db, table.id, MAX_PARTY + 1)
    if not owners:
        raise nobody()
    if len(owners) > MAX_PARTY:
        raise Refusal(f"This table has more than {MAX_PARTY} players, the limit for a party. Name the characters.")
    hands = await characters.hands(ctx.db, table.id, owners)
    playing = [
        hand.active(ctx.place.channel_ids) if rolling_here else await _playing(ctx, table, hand) for hand in hands
    ]
    return sorted(filter(None, playing), key=lambda character: key(character.name))


def is_named(who: str) -> bool:
    return key(who) not in ("", PARTY, "the party", "everyone", "all")


async def several(ctx: Context, table: Table, who: str) -> list[Character]:
    """``party``, or names with commas between them."""
    if not key(who):
        raise Refusal("Name a character, or `party`.")
    if not is_named(who):
        return await party(ctx, table)
    try:
        return [await find(ctx, table, who)]
    except Missing:
        names = [name for name in re.split(r"[,;]| and |(?<=>)\s*(?=<@)", who) if name.strip()]
        if not 1 < len(names) <= MAX_PARTY:
            raise
    return list({each.id: each for each in [await find(ctx, table, name) for name in names]}.values())


async def with_names(ctx: Context, table: Table, text: str) -> str:
    """A check line in which each mention of a player has become their character's name."""
    line, mark, note = within_line_limit(text).partition("#")
    for mention in [*_MENTION.finditer(line)][:2]:
        line = line.replace(mention[0], f" {key((await find(ctx, table, mention[0])).name)} ")
    return line + mark + note


async def cast_for(ctx: Context, table: Table, line: Line) -> Cast:
    """The characters that a check line may mention. A player reaches an NPC only by its whole name."""
    if not (places := mentions(line)):
        return _NO_CAST
    is_gm = ctx.is_gm(table)
    whole = {" ".join(words[:length]) for words in places for length in range(1, len(words) + 1)}
    found = [*(await ctx.hand(table)).characters, *await characters.named(ctx.db, table.id, whole)]
    for first in {words[0] for words in places}:
        found += await characters.starting(ctx.db, table.id, first, is_gm)
    own, played, npcs, unassigned = _by_preference(ctx, found)
    if is_gm:
        return Cast([own, played + npcs, unassigned], [played + own + npcs, unassigned])
    return Cast([own], [played + own + npcs])


async def suggest_characters(ctx: Context, table: Table, text: str, others: bool) -> list[Suggestion]:
    typed = key(text[:100])
    found = [each for each in (await ctx.hand(table)).characters if typed in key(each.name)]
    if others:
        found += await characters.starting(ctx.db, table.id, typed, ctx.is_gm(table))
    names = dict.fromkeys(each.name + _UNASSIGNED * (each.owner_id is None and not each.npc) for each in found)
    return [Suggestion(name, name) for name in names][:MAX_SUGGESTIONS]
