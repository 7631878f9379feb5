"""The schema. Times are seconds since the epoch, and days are UTC. Any change here needs a revision in migrations/."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Connection,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

# SQLite numbers rows by itself only in a column declared INTEGER, which is 64 bits wide there.
_Id = BigInteger().with_variant(Integer, "sqlite")


def _account_id(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("accounts.id", ondelete="CASCADE")
    return Column("account_id", _Id, owner, nullable=False, primary_key=primary_key, index=not primary_key)


def _campaign_id(*, primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", Text, owner, nullable=False, primary_key=primary_key, index=not primary_key)


accounts = Table(
    "accounts",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("handle", Text, nullable=False, unique=True),  # the name as it is compared
    Column("password_hash", Text),
    Column("balance", BigInteger, nullable=False),
    Column("output_limit", Integer, nullable=False),
    Column("model", Text),
    Column("language", Text),
    Column("proactive", Boolean, nullable=False),
    Column("sponsor_id", _Id, ForeignKey("accounts.id", ondelete="CASCADE"), index=True),
    Column("max_players", Integer, nullable=False),
    Column("created_at", Double, nullable=False),
    CheckConstraint("balance >= 0", name="balance"),
    sqlite_autoincrement=True,
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", Text, primary_key=True),
    _account_id(),
    Column("label", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("expires_at", Double),  # set for a session, empty for an API token
)

own_keys = Table(
    "own_keys",
    metadata,
    _account_id(primary_key=True),
    Column("provider", Text, primary_key=True),
    Column("sealed", Text, nullable=False),
)

grants = Table(
    "grants",
    metadata,
    Column("id", _Id, primary_key=True),
    _account_id(),
    Column("credits", BigInteger, nullable=False),
    Column("reason", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    _account_id(),
    Column("mod", Text, nullable=False),
    Column("salt", Integer, nullable=False),
    Column("revision", BigInteger, nullable=False),
    Column("writes", BigInteger, nullable=False),  # unlike the revision, this also counts the folding in of events
    Column("created_at", Double, nullable=False),
    Column("notebook", LargeBinary, nullable=False),
    CheckConstraint("length(notebook) <= 65536", name="notebook_bytes"),
)

pending_events = Table(
    "pending_events",
    metadata,
    Column("id", _Id, primary_key=True),
    _campaign_id(),
    Column("event", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

checkpoints = Table(
    "checkpoints",
    metadata,
    _campaign_id(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("notebook", LargeBinary, nullable=False),
    CheckConstraint("length(notebook) <= 65536", name="notebook_bytes"),
)

saves = Table(
    "saves",
    metadata,
    _campaign_id(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("generation", Integer, nullable=False),
    Column("save", LargeBinary),
    Column("progress", Text, nullable=False),
)

usage = Table(
    "usage",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("account_id", _Id, ForeignKey("accounts.id", ondelete="SET NULL")),
    Column("campaign_id", Text),  # no foreign key: the bill outlives the campaign
    Column("purpose", Text, nullable=False),
    Column("request_id", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("code", Text),
    Column("input_tokens", BigInteger, nullable=False),
    Column("output_tokens", BigInteger, nullable=False),
    Column("cost", BigInteger, nullable=False),
    Column("charged", BigInteger, nullable=False),
    Column("own_key", Boolean, nullable=False),
    Column("day", Date, nullable=False, index=True),
    Column("created_at", Double, nullable=False),
    Column("fingerprint", Text),
    Column("answer", Text),
    CheckConstraint("charged = 0 OR (charged > 0 AND status = 'heard')", name="charged"),
    CheckConstraint("answer IS NULL OR status = 'heard'", name="answer"),
    Index("ix_usage_account_id", "account_id", "id"),
    Index(
        "ix_usage_answers",
        "campaign_id",
        "request_id",
        unique=True,
        sqlite_where=text("answer IS NOT NULL"),
        postgresql_where=text("answer IS NOT NULL"),
    ),
)

daily_counts = Table(
    "daily_counts",
    metadata,
    Column("day", Date, primary_key=True),
    Column("scope", Text, primary_key=True),
    Column("used", Integer, nullable=False),
    Column("cap", Integer, nullable=False),
    CheckConstraint("used BETWEEN 0 AND cap", name="used"),
)

switch = Table("switch", metadata, Column("enabled", Boolean, nullable=False))


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that has `on_conflict_do_update` and `on_conflict_do_nothing`, which both databases spell alike."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
