"""The real ``deft`` process, on a fake Discord over loopback sockets."""

import pytest

from benchmarks.fake_discord import FakeDiscord
from benchmarks.process import RUTH, running


@pytest.fixture
async def discord():
    async with FakeDiscord() as fake:
        yield fake


@pytest.fixture
async def bot(discord, database_url):
    """With a GM, and Ruth as the character of the usual user."""
    async with running(discord, DATABASE_URL=database_url, LOG_LEVEL="debug") as started:
        await started.name_gm()
        await started.fill_form("sheet new", RUTH)
        yield started
