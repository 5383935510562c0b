"""The game's tables. Any change here needs a revision in `migrations/versions` and a new `schema.REVISION`.

Whatever is looked up by a name is keyed by a digest of it. So no name is too long for a MySQL index, and no
collation has a say in which names are the same.
"""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, LargeBinary, MetaData, String, Table, Text
from sqlalchemy.dialects import mysql
from sqlalchemy.schema import SchemaItem

from memory.stores.sql import metadata as memory_metadata

metadata = MetaData()

Digest = LargeBinary().with_variant(mysql.BINARY(16), "mysql")
LongText = Text().with_variant(mysql.LONGTEXT(), "mysql")
Character = String(128)


def _table(name: str, *parts: SchemaItem) -> Table:
    return Table(name, metadata, *parts, mysql_engine="InnoDB", mysql_charset="utf8mb4", mysql_collate="utf8mb4_bin")


# One row: who may write, and the serial of their last table update.
commits = _table(
    "commits",
    Column("writer", String(32), primary_key=True),
    Column("serial", BigInteger, nullable=False),
)

# Commits that the other tables have yet to catch up with. In SQLite, only an INTEGER key needs no index.
commit_log = _table(
    "commit_log",
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    Column("body", LongText, nullable=False),
)

# One row.
game = _table(
    "game",
    Column("seed", BigInteger, primary_key=True, autoincrement=False),
    Column("turn", BigInteger, nullable=False),
    Column("clock", Double, nullable=False),
)

accounts = _table(
    "accounts",
    Column("digest", Digest, primary_key=True),
    Column("name", Text, nullable=False),
    Column("character", Character, nullable=False),
    Column("password_hash", Text),  # None while the name is only reserved.
    Column("role", String(16), nullable=False),
    Column("ssh_keys", LongText, nullable=False),
    Column("created_at", Double, nullable=False),
)

invitations = _table(
    "invitations",
    Column("number", Integer, primary_key=True),
    Column("digest", Digest, nullable=False),  # Of the code.
    Column("made_by", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("uses", Integer, nullable=False),
    Column("uses_left", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
)

# The accounts whose owners have a code with which to choose a new password.
password_resets = _table(
    "password_resets",
    Column("character", Character, primary_key=True),
    Column("name", Text, nullable=False),
    Column("digest", Digest, nullable=False),  # Of the code.
    Column("expires_at", Double, nullable=False),
)

# The world as it is now.
state = _table(
    "state",
    Column("digest", Digest, primary_key=True),
    Column("key", Text, nullable=False),
    Column("value", LongText, nullable=False),
)

# The world as it was: what a key held before `turn`, the first to write it after some save.
past = _table(
    "past",
    Column("digest", Digest, primary_key=True),
    Column("turn", BigInteger, primary_key=True, autoincrement=False),
    Column("key", Text, nullable=False),
    Column("value", LongText),
    Index("ix_past_turn", "turn"),
)

# Each character's own turns. A load has one part for each independent group of its changes.
journal = _table(
    "journal",
    Column("character", Character, primary_key=True),
    Column("turn", BigInteger, primary_key=True, autoincrement=False),
    Column("part", Integer, primary_key=True, autoincrement=False),
    Column("entry", LongText, nullable=False),
    Column("undo_point", LongText),  # On the first turn of a typed line: the Saveables as they were before it.
)

# The last two characters to write or rely on a key. Two are enough to find the last one besides any given character.
touches = _table(
    "touches",
    Column("digest", Digest, primary_key=True),
    Column("character", Character, nullable=False),
    Column("turn", BigInteger, nullable=False),
    Column("earlier_character", Character),
    Column("earlier_turn", BigInteger),
)

slots = _table(
    "slots",
    Column("character", Character, primary_key=True),
    Column("digest", Digest, primary_key=True),
    Column("name", Text, nullable=False),
    Column("turn", BigInteger, nullable=False),
    Column("saved_at", Double, nullable=False),
    Column("place", Text, nullable=False),
    Column("modules", LongText, nullable=False),
)

named_values = _table(
    "named_values",
    Column("digest", Digest, primary_key=True),
    Column("name", Text, nullable=False),
    Column("value", LongText, nullable=False),
)

# The newest runs of the narrator and the builder, step by step.
run_events = _table(
    "run_events",
    Column("run", BigInteger, primary_key=True, autoincrement=False),
    Column("step", Integer, primary_key=True, autoincrement=False),
    Column("character", Character, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("at", Double, nullable=False),
    Column("body", LongText, nullable=False),
)

# Bans and mutes. The subject is a character, or a network of addresses.
sanctions = _table(
    "sanctions",
    Column("kind", String(16), primary_key=True),
    Column("subject", Character, primary_key=True),
    Column("name", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("until", Double),
)

audit_log = _table(
    "audit_log",
    Column("number", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("actor", Text, nullable=False),
    Column("action", String(16), nullable=False),
    Column("subject", Text, nullable=False),
    Column("detail", Text, nullable=False),
)

# The last log entry, turn and run from before the upgrade that brought retention. Nothing up to them is pruned.
watermarks = _table(
    "watermarks",
    Column("kind", String(16), primary_key=True),
    Column("subject", Character, primary_key=True),
    Column("number", BigInteger, nullable=False),
)

# When each character's log was last pruned.
pruned_logs = _table(
    "pruned_logs",
    Column("character", Character, primary_key=True),
    Column("at", Double, nullable=False),
    Column("note", Text),
)

# The tables that a copy or a backup includes. `commits` describes one particular database, so it is left out.
CONTENTS = (*(table for table in metadata.sorted_tables if table is not commits), *memory_metadata.sorted_tables)
ALL = (commits, *CONTENTS)
# Accounts and moderation records are not world state, so rolling back to a snapshot leaves them alone.
NEVER_ROLLED_BACK = (accounts, invitations, password_resets, sanctions, audit_log)
