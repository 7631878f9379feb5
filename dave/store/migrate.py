"""Brings the schema up to date. Alembic is slow to import, so a current database never loads it."""

from pathlib import Path

from sqlalchemy import Connection, column, func, inspect, select, table

from dave.errors import SetupError

HEAD = "0001"

_PACKAGE = Path(__file__).parents[1]
_LOCK = int.from_bytes(b"dave")


def migrations_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    installed = _PACKAGE / "migrations"
    return installed if installed.is_dir() else _PACKAGE.parent / "migrations"


def is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    revision = connection.scalar(select(column("version_num")).select_from(table("alembic_version")))
    if revision and revision > HEAD:
        raise SetupError("The database was written by a newer version of Dave. Upgrade Dave to open it.")
    return bool(revision == HEAD)


def migrate(connection: Connection) -> None:
    """Needs a transaction. Processes that start together take turns, and all but the first find nothing to do."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations_folder()).replace("%", "%%"))
    command.upgrade(config, HEAD)
