"""Database errors, with messages for whoever runs the server."""

from sqlalchemy import exc


class DatabaseError(Exception):
    """A problem with the game's database. Its text is a complete message for the admin."""


class DatabaseUnavailable(DatabaseError):
    """The database can't be reached or written just now. Trying again later may work."""


class DatabaseInUse(DatabaseError):
    """Another server holds the database."""


def is_transient(error: BaseException) -> bool:
    """Whether a retry may work: the fault is in the database, its disk or the network, not in the statement."""
    if isinstance(error, exc.IntegrityError | exc.DataError | exc.ProgrammingError):
        return False
    return isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError | DatabaseError)


def cause_of(error: BaseException) -> str:
    """The driver's message, without the statement, whose values may be private."""
    original = error.orig if isinstance(error, exc.StatementError) and error.orig else error
    return str(original.args[-1]) if original.args else type(original).__name__
