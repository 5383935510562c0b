"""Database errors, with messages for whoever runs the server."""

import sqlite3

from sqlalchemy import exc

# Drivers raise these as they would a lost connection, but waiting mends none of them.
_PERMANENT_IN_SQLITE = {sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
# An unknown column, a row or a packet too large, a missing default, a trigger's refusal and a failed check.
_PERMANENT_IN_MYSQL = {1054, 1118, 1153, 1364, 1644, 3819, 4025}


class DatabaseError(Exception):
    """A problem with the game's database. Its text is a complete message for the admin."""


class DatabaseUnavailable(DatabaseError):
    """The database can't be reached or written just now. Trying again later may work."""


class DatabaseInUse(DatabaseError):
    """Another server holds the database."""


class WriteFailed(DatabaseError):
    """The database refuses a write, and trying again would not help."""


def is_transient(error: BaseException) -> bool:
    """Whether a retry may work: the fault is in the database, its disk or the network, not in the statement."""
    if isinstance(error, exc.IntegrityError | exc.DataError | exc.ProgrammingError):
        return False
    return isinstance(error, exc.DBAPIError | sqlite3.OperationalError | exc.TimeoutError | OSError | DatabaseError)


def is_permanent(error: BaseException) -> bool:
    """Whether a write that failed like this would fail however often it was tried."""
    original = error.orig if isinstance(error, exc.DBAPIError) else None
    if isinstance(original, sqlite3.Error):
        if getattr(original, "sqlite_errorcode", 0) & 0xFF in _PERMANENT_IN_SQLITE:
            return True
    elif original and original.args and original.args[0] in _PERMANENT_IN_MYSQL:
        return True
    return not is_transient(error)


def cause_of(error: BaseException) -> str:
    """The driver's message, without the statement, whose values may be private."""
    original = error.orig if isinstance(error, exc.StatementError) and error.orig else error
    return str(original.args[-1]) if original.args else type(original).__name__
