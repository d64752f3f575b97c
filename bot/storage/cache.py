"""What a check needs, kept in memory."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

MAX_OWNERS = 10_000


class Cache:
    """Values grouped by the server or user they belong to. Only a process that is the sole writer may enable it."""

    def __init__(self, enabled: bool) -> None:
        self._owners: LRUCache[int, dict[Hashable, Any]] | None = LRUCache(MAX_OWNERS) if enabled else None

    async def get(self, owner_id: int, key: Hashable, load: Callable[[], Awaitable[T]]) -> T:
        if self._owners is None:
            return await load()
        try:
            group = self._owners[owner_id]
        except KeyError:
            group = self._owners[owner_id] = {}
        if key not in group:
            # If a write lands meanwhile, this group has been dropped and the stale value goes with it.
            group[key] = await load()
        value: T = group[key]
        return value

    def drop(self, owner_ids: Iterable[int]) -> None:
        if self._owners is not None:
            for owner_id in owner_ids:
                self._owners.pop(owner_id, None)
