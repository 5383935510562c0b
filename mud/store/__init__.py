"""The game's database, on SQLite or MySQL."""

from mud.store.accounts import Account, NameTaken, Role, has_rank, name_key
from mud.store.db.committer import Committer
from mud.store.errors import DatabaseError, DatabaseUnavailable
from mud.store.settings import StoreSettings
from mud.store.store import GameStore, StoredWorld, open_store

__all__ = [
    "Account",
    "Committer",
    "DatabaseError",
    "DatabaseUnavailable",
    "GameStore",
    "NameTaken",
    "Role",
    "StoreSettings",
    "StoredWorld",
    "has_rank",
    "name_key",
    "open_store",
]
