"""Past rolls, each shown only to those who could have seen it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence

from bot.cards.history import COLUMNS, Past, csv_heading, past_csv, past_lines
from bot.cards.luck import luck_lines
from bot.cards.rolls import for_players
from bot.replies import Button, Card, File, Private, Reply, Row, Sealed
from bot.storage import rolls, secrets
from bot.storage.codec import LATEST
from bot.storage.rolls import Roll
from bot.storage.secrets import Position
from bot.storage.tables import Table
from bot.usecases.actions import action
from bot.usecases.context import Context
from rules.words import plural

PAGE = 6
LUCK_ROLLS = 300
FILE_BYTES = 5_000_000  # well under what Discord takes
_CHUNK = 100  # rolls written between turns of the event loop

Pages = Callable[[Position, int], Awaitable[Sequence[Past]]]


def seen(roll: Roll, whole: bool = False) -> Past:
    result = roll.body.result
    return Past(
        (roll.origin.id, 0), result if whole else for_players(result), "private" if roll.private else "everyone"
    )


def table_pages(ctx: Context, table: Table) -> Pages:
    async def as_player(before: Position, limit: int) -> list[Past]:
        return list(
            map(seen, await rolls.for_player(ctx.db, table.id, ctx.user_id, ctx.channel_id, rooms, before[0], limit))
        )

    async def as_gm(before: Position, limit: int) -> list[Past]:
        since = table.gms[ctx.user_id]
        found = [
            seen(roll, roll.origin.id > since)
            for roll in await rolls.for_gm(ctx.db, table.id, ctx.user_id, since, before[0], limit)
        ]
        for secret in await secrets.unrevealed(ctx.db, table.id, since, before, limit):
            found.append(Past(secret.position, secret.sealed.result, "secret", secret.answer))
        return sorted(found, key=lambda past: past.position, reverse=True)[:limit]

    if ctx.is_gm(table):
        return as_gm
    rooms = ctx.visible_rooms()
    return as_player


def _position(before: str) -> Position:
    return secrets.position_of(before) if before else (LATEST, 0)


def _after(past: Past) -> str:
    return ".".join(map(str, past.position))


@action("history")
async def past_rolls(ctx: Context, before: str) -> Reply:
    page = await table_pages(ctx, await ctx.table())(_position(before), PAGE + 1)
    buttons = [Button("Newest", "history:")] if before else []
    buttons += [Button("Older", f"history:{_after(page[PAGE - 1])}")] if len(page) > PAGE else []
    lines = [line for past in page[:PAGE] for line in past_lines(past)] or ["Nothing has been rolled here yet."]
    return Private(Sealed(Card("Past rolls", lines, rows=[buttons] if buttons else [])), in_place=True)


async def rolls_file(pages: Pages, before: str, again: str) -> tuple[File, str, list[Row]]:
    """As many rolls as fit in a file, newest first; how many those are; and a button for the rest."""
    data, count, position = bytearray(csv_heading(COLUMNS)), 0, _position(before)
    while page := await pages(position, _CHUNK):
        if len(data) > FILE_BYTES:
            older = Button("Older rolls", f"{again}:{position[0]}.{position[1]}")
            return File("rolls.csv", bytes(data)), f"{plural(count, 'roll')}, and there are older ones", [[older]]
        data += past_csv(page)
        count, position = count + len(page), page[-1].position
    return File("rolls.csv", bytes(data)), plural(count, "roll"), []


@action("export-rolls")
async def export(ctx: Context, before: str) -> Reply:
    file, count, rows = await rolls_file(table_pages(ctx, await ctx.table()), before, "export-rolls")
    return Private(Sealed(Card("Past rolls", [f"{count}, newest first."], rows=rows, files=[file])))


def _tally(rolled: Sequence[bytes]) -> dict[int, dict[int, int]]:
    pairs: Counter[tuple[int, int]] = Counter()
    for faces in rolled:
        pairs.update(zip(faces[::2], faces[1::2], strict=True))
    by_sides: dict[int, dict[int, int]] = {}
    for (sides, face), count in pairs.items():
        by_sides.setdefault(sides, {})[face] = count
    return by_sides


async def luck(ctx: Context) -> Reply:
    rolled = await rolls.recent_faces(ctx.db, (await ctx.table()).id, ctx.user_id, LUCK_ROLLS)
    tally = await asyncio.to_thread(_tally, rolled)
    commonest = sorted((sides for sides in tally if sides > 1), key=lambda sides: -sum(tally[sides].values()))[:3]
    if not commonest:
        return Private(Card("Your luck", ["You have rolled no dice here yet."]))
    lines = [line for sides in commonest for line in luck_lines(sides, tally[sides])]
    footer = f"From your last {plural(len(rolled), 'roll')} here. Secret rolls never count."
    return Private(Card("Your luck", lines, footer=footer))
