"""Settings, from the environment or ``.env``."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, PositiveInt, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.problem import HostProblem

BAD_SETTINGS = 2  # the exit code for what a restart cannot mend


def _split(text: object) -> object:
    return text.strip("[]").replace(",", " ").split() if isinstance(text, str) else text


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("")
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_split)] = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if any(shard not in range(self.shard_count or 0) for shard in self.shard_ids or ()):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be from 0 to one below it")
        return self


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own message would quote the values, and one of them is the token.
        lines = [
            f"{''.join(map(str, each['loc'][:1])).upper() or 'Settings'}: {each['msg']}" for each in error.errors()
        ]
        raise HostProblem("\n".join(lines), BAD_SETTINGS) from None
    except (OSError, UnicodeError) as error:
        raise HostProblem(f"Cannot read .env, which should be UTF-8 text: {error}", BAD_SETTINGS) from None
