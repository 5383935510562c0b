"""The tables of release 0.1. Spelled out, since this must not change when `tables.py` does."""

import secrets

import sqlalchemy as sql
from alembic import op
from sqlalchemy.dialects import mysql
from sqlalchemy.schema import SchemaItem

revision = "0001"
down_revision = None

Digest = sql.LargeBinary().with_variant(mysql.BINARY(16), "mysql")
LongText = sql.Text().with_variant(mysql.LONGTEXT(), "mysql")
Character = sql.String(128)


def _create(name: str, *parts: SchemaItem) -> sql.Table:
    return op.create_table(name, *parts, mysql_engine="InnoDB", mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin")


def upgrade() -> None:
    _create_world()
    _create_players()
    _create_memory()
    _create_oversight()


def _create_world() -> None:
    _create(
        "commits",
        sql.Column("writer", sql.String(32), primary_key=True),
        sql.Column("serial", sql.BigInteger, nullable=False),
    )
    game = _create(
        "game",
        sql.Column("seed", sql.BigInteger, primary_key=True, autoincrement=False),
        sql.Column("turn", sql.BigInteger, nullable=False),
        sql.Column("clock", sql.Double, nullable=False),
    )
    op.bulk_insert(game, [{"seed": secrets.randbits(62), "turn": 0, "clock": 0}])
    _create(
        "state",
        sql.Column("digest", Digest, primary_key=True),
        sql.Column("key", sql.Text, nullable=False),
        sql.Column("value", LongText, nullable=False),
    )
    _create(
        "past",
        sql.Column("digest", Digest, primary_key=True),
        sql.Column("turn", sql.BigInteger, primary_key=True, autoincrement=False),
        sql.Column("key", sql.Text, nullable=False),
        sql.Column("value", LongText),
        sql.Index("ix_past_turn", "turn"),
    )
    _create(
        "touches",
        sql.Column("digest", Digest, primary_key=True),
        sql.Column("character", Character, nullable=False),
        sql.Column("turn", sql.BigInteger, nullable=False),
        sql.Column("earlier_character", Character),
        sql.Column("earlier_turn", sql.BigInteger),
    )
    _create(
        "named_values",
        sql.Column("digest", Digest, primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("value", LongText, nullable=False),
    )


def _create_players() -> None:
    _create(
        "accounts",
        sql.Column("digest", Digest, primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("character", Character, nullable=False),
        sql.Column("password_hash", sql.Text),
        sql.Column("role", sql.String(16), nullable=False),
        sql.Column("ssh_keys", LongText, nullable=False),
        sql.Column("created_at", sql.Double, nullable=False),
    )
    _create(
        "journal",
        sql.Column("character", Character, primary_key=True),
        sql.Column("turn", sql.BigInteger, primary_key=True, autoincrement=False),
        sql.Column("part", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("entry", LongText, nullable=False),
        sql.Column("undo_point", LongText),
    )
    _create(
        "slots",
        sql.Column("character", Character, primary_key=True),
        sql.Column("digest", Digest, primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("turn", sql.BigInteger, nullable=False),
        sql.Column("saved_at", sql.Double, nullable=False),
        sql.Column("place", sql.Text, nullable=False),
        sql.Column("modules", LongText, nullable=False),
    )


def _create_memory() -> None:
    _create(
        "memory_entries",
        sql.Column("owner", Character, primary_key=True),
        sql.Column("id", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("kind", sql.String(16), nullable=False),
        sql.Column("anchor", sql.Integer, nullable=False),
        sql.Column("at", sql.Double, nullable=False),
        sql.Column("speaker", sql.Text, nullable=False),
        sql.Column("text", LongText, nullable=False),
        sql.Column("data", LongText),
        sql.Index("ix_memory_entries_kind", "owner", "kind", "id"),
    )
    _create(
        "memory_vectors",
        sql.Column("owner", Character, primary_key=True),
        sql.Column("model", sql.String(191), primary_key=True),
        sql.Column("id", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("vector", sql.LargeBinary, nullable=False),
    )


def _create_oversight() -> None:
    _create(
        "run_events",
        sql.Column("run", sql.BigInteger, primary_key=True, autoincrement=False),
        sql.Column("step", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("character", Character, nullable=False),
        sql.Column("kind", sql.String(16), nullable=False),
        sql.Column("at", sql.Double, nullable=False),
        sql.Column("body", LongText, nullable=False),
    )
    _create(
        "sanctions",
        sql.Column("kind", sql.String(16), primary_key=True),
        sql.Column("subject", Character, primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("reason", sql.Text, nullable=False),
        sql.Column("until", sql.Double),
    )
    _create(
        "audit_log",
        sql.Column("number", sql.Integer, primary_key=True),
        sql.Column("at", sql.Double, nullable=False),
        sql.Column("actor", sql.Text, nullable=False),
        sql.Column("action", sql.String(16), nullable=False),
        sql.Column("subject", sql.Text, nullable=False),
        sql.Column("detail", sql.Text, nullable=False),
    )
