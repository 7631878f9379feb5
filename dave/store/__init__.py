"""All SQL. A query is a plain function of a connection, and `Database` runs it on SQLite or PostgreSQL."""

from dave.store.database import Database

__all__ = ["Database"]
