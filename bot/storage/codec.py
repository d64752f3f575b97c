"""Frozen data to and from the JSON that is stored, and the time inside an id."""

from datetime import UTC, datetime
from typing import TypeVar

from msgspec import json

T = TypeVar("T")

_DISCORD_EPOCH_MS = 1_420_070_400_000
DAY = 86_400_000 << 22  # as a difference between ids
LATEST = 2**63 - 1  # later than any id


def encode(value: object) -> str:
    # Defaults are left out, so a stored field's default can never change without a migration.
    return json.encode(value).decode()


def decode(kind: type[T], text: str) -> T:
    return json.decode(text, type=kind)


def time_of(snowflake: int) -> datetime:
    return datetime.fromtimestamp(((snowflake >> 22) + _DISCORD_EPOCH_MS) // 1000, UTC)
