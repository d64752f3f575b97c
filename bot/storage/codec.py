"""Frozen data to and from the JSON that is stored, and the time inside an id."""

from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

_DISCORD_EPOCH_MS = 1_420_070_400_000
DAY = 86_400_000 << 22  # as a difference between ids
LATEST = 2**63 - 1  # later than any id


@cache
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(value: object) -> str:
    # Defaults are left out, so a stored field's default can never change without a migration.
    return _adapter(type(value)).serializer.to_json(value, exclude_defaults=True).decode()  # type: ignore[arg-type]


def decode(kind: type[T], text: str) -> T:
    value: T = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    return value


def time_of(snowflake: int) -> datetime:
    return datetime.fromtimestamp(((snowflake >> 22) + _DISCORD_EPOCH_MS) // 1000, UTC)
