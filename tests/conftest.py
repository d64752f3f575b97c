"""A database, loaded dice, and a table to play at.

With DEFT_TEST_POSTGRES set to a server's URL, every test that takes a database gets a new one there.
"""

import logging
import os
import secrets
import uuid
from collections import deque

import asyncpg
import pytest
from hypothesis import HealthCheck, settings

from bot.demo.party import seat_party
from bot.demo.stage import staged
from bot.storage.location import Location
from bot.storage.migrate import migrate

pytest.register_assert_rewrite("tests.scene")

from tests.scene import Scene, assert_within_discords_limits  # noqa: E402

POSTGRES = os.environ.get("DEFT_TEST_POSTGRES")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
async def new_postgres():
    if not POSTGRES:
        pytest.skip("needs a PostgreSQL server, named in DEFT_TEST_POSTGRES")
    server, names = await asyncpg.connect(POSTGRES), []

    async def create():
        names.append(f"deft_{uuid.uuid4().hex}")
        await server.execute(f"CREATE DATABASE {names[-1]}")
        return f"{POSTGRES.rpartition('/')[0]}/{names[-1]}"

    yield create
    for name in names:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


if POSTGRES:

    @pytest.fixture
    async def database_url(new_postgres):
        return await new_postgres()

else:

    @pytest.fixture
    def database_url(tmp_path):
        return f"sqlite:///{tmp_path / 'deft.db'}"


@pytest.fixture
async def location(database_url, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    found = Location.parse(database_url)
    await migrate(found)
    return found


@pytest.fixture
def loaded_dice(monkeypatch):
    """The faces that the next dice will show. A die rolled beyond them is an error."""
    faces = deque()

    def randbelow(sides):
        face = faces.popleft()
        assert 1 <= face <= sides
        return face - 1

    monkeypatch.setattr(secrets, "randbelow", randbelow)
    return faces


@pytest.fixture
async def empty(location, loaded_dice, caplog):
    """A server where nothing has been set up. Whatever a test does there must log no error and fit Discord."""
    async with staged(location.connect(alone=True)) as stage:
        scene = Scene(stage, location, loaded_dice)
        yield scene
        await stage.env.bot.database.close()
        for request in stage.env.http_requests:
            assert_within_discords_limits(request)
    if not scene.expects_errors:
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def frontier(empty):
    """Ruth, Tomas, Celeste, Jacob, a GM, and an NPC called Fence."""
    await seat_party(empty.stage, "frontier")
    return empty


@pytest.fixture
async def fluid(empty):
    """Kara, Bo, Wren, a GM, and an NPC called Guard."""
    await seat_party(empty.stage, "fluid")
    return empty
