"""Which schema a database has, and moving it to a later one."""

import pkgutil

from sqlalchemy import Connection, inspect, text

from bot.problem import HostProblem
from migrations import versions

SCRIPTS = "migrations:."


def known() -> list[str]:
    """Every revision, oldest first. Their files say so, which spares a normal start from importing Alembic."""
    return sorted(module.name.partition("_")[0] for module in pkgutil.iter_modules(versions.__path__))


def current(connection: Connection) -> str | None:
    """The database's revision, or None if it is empty."""
    tables = inspect(connection).get_table_names()
    revision = (
        connection.scalar(text("SELECT version_num FROM alembic_version")) if "alembic_version" in tables else None
    )
    if revision is None and set(tables) - {"alembic_version"}:
        raise HostProblem("That database holds tables that are not Deft's. Give Deft one of its own.")
    if revision is not None and revision not in known():
        raise HostProblem(
            f"That database is from a newer release of Deft (its format is {revision}, and this release reads up to "
            f"{known()[-1]}). Upgrade Deft, or restore a backup from before. Nothing was changed."
        )
    return revision and str(revision)


def upgrade(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    command.upgrade(config, to)
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise HostProblem("A migration left rows that point to nothing, so it was undone.")
