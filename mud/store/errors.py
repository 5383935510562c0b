"""What can go wrong with the database, each worded for whoever runs the server."""

from sqlalchemy import exc


class DatabaseError(Exception):
    """Its text is the whole message."""


class DatabaseUnavailable(DatabaseError):
    """The database can't be reached or written just now. Trying again later may work."""


class DatabaseInUse(DatabaseError):
    """Another server holds the database."""


def may_pass(error: BaseException) -> bool:
    """Whether the fault lies with the database, its disk or the way to it, rather than with what was asked of it."""
    if isinstance(error, exc.IntegrityError | exc.DataError | exc.ProgrammingError):
        return False
    return isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError | DatabaseError)


def cause_of(error: BaseException) -> str:
    """The driver's own words, without the statement, whose values may be private."""
    original = error.orig if isinstance(error, exc.StatementError) and error.orig else error
    return str(original.args[-1]) if original.args else type(original).__name__
