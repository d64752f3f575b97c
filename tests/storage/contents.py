"""Everything in a database, as rows and as its users know it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from bot.storage import calls, changes, characters, rolls, schema, secrets, tables, users
from bot.storage.location import Location

FORMATS = Path(__file__).parent / "formats"


def released(revision, folder):
    """A database as the release with that format left it."""
    with closing(sqlite3.connect(file := folder / f"{revision}.db")) as connection:
        connection.executescript((FORMATS / f"{revision}.sql").read_text("utf-8"))
    return Location.of_file(file)


async def every_row(location):
    database = location.connect(alone=True)
    try:
        return {
            table.name: list(map(tuple, await database.rows(select(table).order_by(*table.primary_key))))
            for table in schema.metadata.sorted_tables
        }
    finally:
        await database.close()


def _rolled(body):
    if dice := body.dice:
        return f"{dice.who} {dice.notation} {[(run.total, [t.faces for t in run.throws]) for run in dice.runs]}"
    check = body.check
    sums = [(each.total, [t.faces for t in each.throws], [*map(tuple, each.terms)]) for each in check.sums]
    verdict = check.verdict and check.verdict.name + check.verdict.margin
    return f"{check.who} {check.skill} {check.against!r} {verdict} {sums} {check.note!r} {check.amendment!r}"


async def as_users_know_it(location):
    """Read through the storage functions that the commands use."""
    rows, db, lines = await every_row(location), location.connect(alone=True), []
    try:
        for table_id, *_ in rows["tables"]:
            table = await tables.get(db, table_id)
            lines.append(f"table {table.name}: {table.game.title} {table.chosen} {table.gms}")
        for each in await characters.by_ids(db, [row[0] for row in rows["characters"]]):
            lines += [
                f"character {each.id} {each.table_id} {each.owner_id} {each.npc} {each.deleted}",
                each.sheet.text(),
            ]
            for change in await changes.page(db, 0, owner_id=None, character_id=each.id, before=10**6, limit=100):
                lines.append(f"change by {change.user_id}: {change.what} {change.undone} {change.was.sheet.text()!r}")
        for roll_id, *_ in rows["rolls"]:
            roll = await rolls.get(db, roll_id)
            lines.append(f"roll {tuple(roll.origin)} {roll.private} {_rolled(roll.body)}")
        for roll_id, part, *_ in rows["secrets"]:
            secret = await secrets.get(db, (roll_id, part))
            state = secret.silent, secret.waiting, secret.revealed, secret.answer
            lines.append(f"secret {tuple(secret.origin)} {state} {_rolled(secret.sealed)}")
        for call_id, *_ in rows["calls"]:
            call = await calls.get(db, call_id)
            lines.append(f"call {call.request.title} {call.request.ask.skill} {call.request.called} {call.closed}")
        for user_id in sorted({row[0] for row in rows["macros"]} | {row[1] for row in rows["drafts"]}):
            lines.append(f"user {user_id} {await users.read_macros(db, user_id)} {await users.all_drafts(db, user_id)}")
    finally:
        await db.close()
    return "\n".join([*lines, f"choices {rows['choices']}", ""])
