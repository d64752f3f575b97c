"""Changing characters: one at a time at each table, within the limits, and always logged."""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager

from msgspec.structs import replace

from bot.cards.sheets import difference
from bot.replies import Button
from bot.storage import changes, characters, tables
from bot.storage.changes import Edit
from bot.storage.characters import Character
from bot.storage.database import Transaction
from bot.storage.tables import Table
from bot.usecases import finding
from bot.usecases.context import Context
from rules.refusal import Refusal
from rules.sheets.model import Sheet
from rules.sheets.text import read_sheets, within_sheet_limit
from rules.system import Game
from rules.words import key

MAX_PER_PLAYER = 25
MAX_UNOWNED = 500


@asynccontextmanager
async def changing(ctx: Context, table: Table) -> AsyncIterator[Transaction]:
    """Whatever is read inside this is current, and stays so until it ends."""
    async with ctx.db.write(table.id) as tx:
        stored = await tables.stored(tx, table.id)
        if stored is None and table.id not in (ctx.place.scopes[-1].id, ctx.user_id):
            raise Refusal("That table has been removed, so nothing was saved.")
        now = stored or table.with_defaults()
        if (now.system, now.settings, now.gms) != (table.system, table.settings, table.gms):
            raise Refusal("The table changed just now, so nothing was saved. Try again.")
        yield tx


async def open_for_edit(ctx: Context, character_id: str) -> tuple[Table, Character]:
    """The character behind a button or a form, if whoever pressed it may still edit that."""
    character = await finding.by_id(ctx, int(character_id))
    table = await ctx.table_by_id(character.table_id)
    return table, finding.require_editable(ctx, table, character)


def require_readable(found: Sequence[Character], game: Game, trouble: str) -> None:
    """Refuse to leave a sheet that the table's rules could not read."""
    for character in found:
        try:
            read_sheets(character.sheet.text(), game)
        except Refusal as refusal:
            why = str(refusal).partition("\n")[0]
            raise Refusal(f"{character.name}'s sheet {trouble}\n{why}") from None


def rewritten(character: Character, sheet: Sheet, why: str = "") -> Edit:
    what = f"{why and why + '.'} {difference(character.sheet, sheet)}".strip()
    return Edit(character, replace(character, sheet=sheet), what or "Reordered.")


async def save(ctx: Context, tx: Transaction, edits: Sequence[Edit], undoing: Collection[int] = ()) -> list[Character]:
    saved = await changes.record(tx, ctx.id, ctx.user_id, edits, undoing)
    arrivals: dict[int | None, list[Character]] = {}
    for before, after, _ in edits:
        if before:
            within_sheet_limit(after.sheet)
        if not after.deleted and (not before or _identity(before) != _identity(after)):
            arrivals.setdefault(after.owner_id, []).append(after)
    for owner_id, arrived in arrivals.items():
        names = Counter(await characters.name_keys(tx, arrived[0].table_id, owner_id))
        if clash := next((each for each in arrived if names[key(each.name)] > 1), None):
            whose = "You have" if owner_id == ctx.user_id else "That player has" if owner_id else "The table has"
            raise Refusal(f"{whose} a sheet called {clash.name} already. Rename or delete one of the two.")
        if names.total() > (MAX_PER_PLAYER if owner_id else MAX_UNOWNED):
            limit = f"{MAX_PER_PLAYER} characters a player" if owner_id else f"{MAX_UNOWNED} NPCs and unassigned sheets"
            raise Refusal(f"The limit at a table is {limit}. Make room with `/sheet delete`.")
    return saved


def _identity(character: Character) -> tuple[object, ...]:
    return character.owner_id, character.name, character.deleted


def undo_button(ctx: Context, label: str = "Undo") -> Button:
    return Button(label, f"undo:{ctx.id}")
