"""Bringing the database up to date at start-up."""

import logging

from bot.storage import revisions
from bot.storage.backup import backup, spare_name
from bot.storage.location import Location

log = logging.getLogger(__name__)


async def migrate(location: Location) -> None:
    """Of several processes that start together, the first migrates and the rest find it done."""
    with location.explained("open"):
        async with location.maintaining() as connection:
            revision, latest = await connection.run_sync(revisions.current), revisions.known()[-1]
            if revision == latest:
                return
            if revision:
                copy = spare_name(location, f"before-{latest}")
                await backup(location, copy)
                log.info("Backed up the database to %s", copy)
            await connection.run_sync(revisions.upgrade)
        log.info("Migrated the database to format %s", latest)
