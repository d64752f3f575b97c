"""Settings, from the environment or ``.env``."""

import os
from typing import NamedTuple

from dotenv import dotenv_values

from bot.problem import BAD_SETTINGS, HostProblem

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


class Settings(NamedTuple):
    token: str
    database_url: str
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: str

    def __repr__(self) -> str:
        return "Settings(…)"  # two of them are secrets


def load_settings() -> Settings:
    try:
        file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError) as error:
        raise HostProblem(f"Cannot read .env, which should be UTF-8 text: {error}", BAD_SETTINGS) from None
    given = {name.upper(): text.strip() for source in (file, os.environ) for name, text in source.items() if text}
    level = given.get("LOG_LEVEL", "INFO").upper()
    if level not in LOG_LEVELS:
        raise HostProblem(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.", BAD_SETTINGS)
    count, ids = _shards(given.get("SHARD_COUNT", ""), given.get("SHARD_IDS", "").replace(",", " ").split())
    return Settings(given.get("DISCORD_TOKEN", ""), given.get("DATABASE_URL", ""), count, ids, level)


def _shards(count: str, ids: list[str]) -> tuple[int | None, list[int] | None]:
    if count and not (count.isdecimal() and int(count)):
        raise HostProblem("SHARD_COUNT must be a whole number above 0.", BAD_SETTINGS)
    if not all(each.isdecimal() and int(each) < int(count or 0) for each in ids):
        raise HostProblem("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one below it.", BAD_SETTINGS)
    return int(count) if count else None, list(map(int, ids)) or None
