"""Adds the tables of invitations and password resets."""

import sqlalchemy as sql
from alembic import op
from sqlalchemy.dialects import mysql
from sqlalchemy.schema import SchemaItem

revision = "0004"
down_revision = "0003"

Digest = sql.LargeBinary().with_variant(mysql.BINARY(16), "mysql")


def _create(name: str, *parts: SchemaItem) -> None:
    # MySQL commits each CREATE by itself, so an upgrade that was killed may have made the table already.
    op.create_table(
        name, *parts, if_not_exists=True, mysql_engine="InnoDB", mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin"
    )


def upgrade() -> None:
    _create(
        "invitations",
        sql.Column("number", sql.Integer, primary_key=True),
        sql.Column("digest", Digest, nullable=False),
        sql.Column("made_by", sql.Text, nullable=False),
        sql.Column("note", sql.Text, nullable=False),
        sql.Column("uses", sql.Integer, nullable=False),
        sql.Column("uses_left", sql.Integer, nullable=False),
        sql.Column("expires_at", sql.Double, nullable=False),
    )
    _create(
        "password_resets",
        sql.Column("character", sql.String(128), primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("digest", Digest, nullable=False),
        sql.Column("expires_at", sql.Double, nullable=False),
    )
