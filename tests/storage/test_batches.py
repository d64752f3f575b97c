import asyncio

import pytest

from bot.storage import rolls
from bot.storage.cache import Cache
from bot.storage.database import AlreadyDone, Rejected
from bot.storage.rolls import Body, Origin, Roll
from rules.dice.roller import DiceResult, Run
from tests.storage.contents import every_row


@pytest.fixture
async def database(location):
    yield (opened := location.connect(alone=True))
    await opened.close()


def append(database, roll_id, user_id=1):
    body = Body(dice=DiceResult("Ruth", "1", ("1",), (Run((), 1),)))
    return rolls.append(database, Roll(Origin(roll_id, 1, user_id, 1, 1), body))


async def test_one_bad_write_fails_no_other_in_its_batch(database, location):
    await append(database, 7)
    writes = [append(database, roll_id, None if roll_id == 13 else 1) for roll_id in range(1, 21)]
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert {at: type(each) for at, each in enumerate(outcomes, 1) if each} == {7: AlreadyDone, 13: Rejected}
    assert [row[0] for row in (await every_row(location))["rolls"]] == [n for n in range(1, 21) if n != 13]


async def test_rolls_that_queue_together_share_commits(database, location, monkeypatch):
    sizes, insert = [], database._insert_rolls
    monkeypatch.setattr(database, "_insert_rolls", lambda rows: sizes.append(len(rows)) or insert(rows))
    await asyncio.gather(*(append(database, roll_id) for roll_id in range(1, 1201)))
    assert sizes == [500, 500, 200] and len((await every_row(location))["rolls"]) == 1200


async def test_a_value_read_while_it_was_being_changed_is_not_kept():
    cache = Cache(enabled=True)

    async def overtaken():
        cache.drop([1])
        return "old"

    assert await cache.get(1, "sheet", overtaken) == "old"
    assert await cache.get(1, "sheet", lambda: asyncio.sleep(0, "new")) == "new"
    assert await cache.get(1, "sheet", overtaken) == "new"
