"""The tables for retention, and watermarks that keep all that is already stored from being pruned."""

import sqlalchemy as sql
from alembic import op
from sqlalchemy.schema import SchemaItem

revision = "0003"
down_revision = "0002"


def _create(name: str, *parts: SchemaItem) -> sql.Table:
    table = sql.Table(
        name, sql.MetaData(), *parts, mysql_engine="InnoDB", mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin"
    )
    table.create(op.get_bind(), checkfirst=True)  # MySQL commits it at once, even if the upgrade is then cut short.
    return table


def upgrade() -> None:
    _create(
        "pruned_logs",
        sql.Column("character", sql.String(128), primary_key=True),
        sql.Column("at", sql.Double, nullable=False),
        sql.Column("note", sql.Text),
    )
    watermarks = _create(
        "watermarks",
        sql.Column("kind", sql.String(16), primary_key=True),
        sql.Column("subject", sql.String(128), primary_key=True),
        sql.Column("number", sql.BigInteger, nullable=False),
    )
    # /restart went back to the root without marking the story that it left as one to keep.
    entries = sql.table("memory_entries", sql.column("kind"), sql.column("data"))
    restarts = entries.update().where(entries.c.kind == "rewind", entries.c.data == '{"to": 0}')
    op.execute(restarts.values(data='{"to":0,"keep":true}'))
    op.execute(watermarks.delete())
    for rows in (
        "SELECT 'log', owner, MAX(id) FROM memory_entries GROUP BY owner",
        "SELECT 'turn', '', turn FROM game WHERE turn > 0",
        "SELECT 'run', '', run FROM run_events ORDER BY run DESC LIMIT 1",
    ):
        op.execute(f"INSERT INTO watermarks (kind, subject, number) {rows}")
