"""Everything at once: a table for its GM, and a user's own data to take away or to erase."""

import asyncio
import json
from collections.abc import Iterable, Sequence

from bot.cards.history import Past, csv_heading, csv_rows
from bot.cards.text import notice, prose
from bot.replies import Button, Card, File, Private, Reply, Sealed, Tone
from bot.storage import changes, characters, rolls, secrets, tables, users
from bot.storage.characters import Character
from bot.storage.codec import time_of
from bot.storage.secrets import Position
from bot.usecases import history
from bot.usecases.actions import action
from bot.usecases.context import Context


def _json_file(name: str, content: object) -> File:
    return File(name, json.dumps(content, ensure_ascii=False, indent=2, default=str).encode())


def _sheet_files(named: dict[str, Iterable[Character]]) -> list[File]:
    texts = {name: "\n\n".join(each.sheet.text() for each in group) for name, group in named.items()}
    return [File(f"{name}.txt", f"{text}\n".encode()) for name, text in texts.items() if text]


def _log_file(entries: Sequence[tuple[int, int | None, str, str]]) -> File:
    rows = (
        [f"{time_of(batch):%Y-%m-%d %H:%M:%S}", str(user_id or ""), name, what]
        for batch, user_id, name, what in entries
    )
    return File("changes.csv", csv_heading(["Time (UTC)", "By user", "Character", "Change"]) + csv_rows(rows))


async def export_table(ctx: Context) -> Reply:
    table = await ctx.table()
    ctx.require_gm(table, "export the table")
    everyone = await characters.everyone(ctx.db, table.id)
    facts = {
        "system": table.system,
        "scope": table.scope,
        "settings": table.chosen,
        "gms": [str(gm) for gm in table.gms],
        "players": [{"character": each.name, "user": str(each.owner_id)} for each in everyone if each.owner_id],
    }
    groups: dict[str, Iterable[Character]] = {
        "sheets": (each for each in everyone if not each.npc),
        "npcs": (each for each in everyone if each.npc),
    }
    log = await changes.summaries(ctx.db, table_id=table.id)
    files = await asyncio.to_thread(lambda: [_json_file("table.json", facts), *_sheet_files(groups), _log_file(log)])
    rolled, count, rows = await history.rolls_file(history.table_pages(ctx, table), "", "export-rolls")
    lines = [
        f"The settings, every sheet, the log of changes, and {count}.",
        "It holds NPCs and secret rolls, so keep it from players.",
    ]
    return Private(Sealed(Card("The whole table", lines, rows=rows, files=[*files, rolled])))


def _own_pages(ctx: Context) -> history.Pages:
    async def pages(before: Position, limit: int) -> list[Past]:
        return list(map(history.seen, await rolls.by_user(ctx.db, ctx.user_id, before[0], limit)))

    return pages


@action("export-own")
async def export_own_rolls(ctx: Context, before: str) -> Reply:
    file, count, rows = await history.rolls_file(_own_pages(ctx), before, "export-own")
    return Private(Card("Your rolls", [f"{count}."], rows=rows, files=[file]))


async def export_own(ctx: Context) -> Reply:
    db, user_id = ctx.db, ctx.user_id
    theirs = await characters.everywhere(db, user_id)
    facts = {
        "user": str(user_id),
        "characters": [
            {"table": str(each.table_id), "system": each.system, "deleted": each.deleted, "sheet": each.sheet.text()}
            for each in theirs
        ],
        "gm_at": [table.name for table in await tables.run_by(db, user_id)],
        "personal_table": (await tables.get(db, user_id)).chosen,
        "macros": await users.read_macros(db, user_id),
        "unsaved_forms": await users.all_drafts(db, user_id),
        "answers_from_gms": [answer for _, answer in await secrets.answers_to(db, user_id)],
    }
    rolled, count, rows = await history.rolls_file(_own_pages(ctx), "", "export-own")
    files = [_json_file("data.json", facts), _log_file(await changes.summaries(db, user_id=user_id)), rolled]
    lines = [
        f"Your sheets, their log, your macros and {count}, from every table.",
        "Secret rolls belong to the GM, and are left out.",
    ]
    return Private(Card("Your data", lines, rows=rows, files=files))


async def ask_to_forget(ctx: Context) -> Reply:
    lines = [
        "This deletes your characters and their log, your rolls, your macros and your seats as a GM, in every server.",
        "It cannot be undone. `/privacy export` gives you a copy first.",
    ]
    confirm = Button("Confirm", "forget:", danger=True)
    return Private(Card("Forget everything about you?", list(map(prose, lines)), Tone.BAD, [[confirm]]))


@action("forget")
async def forget(ctx: Context) -> Reply:
    async with ctx.db.write(ctx.user_id) as tx:
        await users.forget(tx, ctx.user_id)
    await ctx.db.scrub()
    return Private(
        notice("Forgotten", "Deft holds nothing of yours. Messages already posted in Discord stay there."),
        in_place=True,
    )
