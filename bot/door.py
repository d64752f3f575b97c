"""Who gets in: each interaction once, each player at a fair rate, and nobody while Deft is stopping."""

import asyncio
import time
from bisect import bisect
from collections import OrderedDict
from contextlib import suppress
from math import ceil

from rules.refusal import Refusal
from rules.words import plural

REMEMBERED = 10_000
SHUTDOWN_SECONDS = 20


class Rate:
    """At most so many in any stretch of so many seconds, for each user."""

    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._ends: OrderedDict[int, list[float]] = OrderedDict()  # when each stops counting; the longest idle first

    def count(self, user_id: int) -> None:
        now, users = time.monotonic(), self._ends
        while users and next(iter(users.values()))[-1] <= now:
            users.popitem(last=False)
        ends = users.setdefault(user_id, [])
        del ends[: bisect(ends, now)]
        if len(ends) == self._most:
            wait = plural(ceil(ends[0] - now), "second")
            raise Refusal(f"The limit is {self._most} {self._what}. Try again in {wait}.")
        ends.append(now + self._seconds)
        users.move_to_end(user_id)


class Door:
    def __init__(self) -> None:
        self.commands = Rate(100, 10, "commands in 10 seconds")
        self.secrets = Rate(20, 60, "secret rolls a minute")
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._inside: set[int] = set()
        self._emptied: asyncio.Event | None = None  # set up once the door is shut

    def is_repeat(self, interaction_id: int) -> bool:
        """Discord may deliver an event twice. Across processes and restarts, the database's keys catch it."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def enter(self, interaction_id: int, user_id: int) -> None:
        if self._emptied:
            raise Refusal("Deft is restarting, so nothing was rolled or saved. Try again in a moment.")
        self._inside.add(interaction_id)
        self.commands.count(user_id)

    def leave(self, interaction_id: int) -> None:
        self._inside.discard(interaction_id)
        if self._emptied and not self._inside:
            self._emptied.set()

    async def shut(self) -> None:
        """Let nobody else in, and wait for those inside to be answered."""
        self._emptied = asyncio.Event()
        if self._inside:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), SHUTDOWN_SECONDS)
