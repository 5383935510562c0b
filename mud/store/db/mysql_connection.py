"""Opens connections to MySQL and MariaDB, with TLS and with passwords in any script."""

import logging
import ssl
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from mud.store.errors import DatabaseError

MYSQL_OPTIONS = frozenset({"charset", "unix_socket", "ssl_mode", "ssl_ca", "ssl_cert", "ssl_key"})
SSL_MODES = ("disabled", "required", "verify_ca", "verify_identity")
CONNECT_SECONDS = 5


class MySqlConnector:
    """Makes the driver's connections for one URL. Raises DatabaseError if its TLS options cannot work."""

    def __init__(self, url: URL) -> None:
        self._url = url
        self._options = {name: values[-1] for name, values in url.normalized_query.items()}
        self._tls = _tls_context(self._options)
        # The driver sends a password as Latin-1, while servers store the UTF-8 that their own clients send.
        # An account that was made through a Latin-1 connection has the other form.
        password = url.password or ""
        self._passwords = [password.encode(errors="surrogateescape").decode("latin-1")]
        if not password.isascii() and max(password) <= "\xff":
            self._passwords.append(password)

    async def connect(self) -> Any:
        from pymysql import OperationalError
        from pymysql.constants.ER import ACCESS_DENIED_ERROR

        for password in self._passwords[:-1]:
            try:
                return await self._connect(password)
            except OperationalError as error:
                if error.args[0] != ACCESS_DENIED_ERROR:
                    raise
        return await self._connect(self._passwords[-1])

    async def _connect(self, password: str) -> Any:
        # Imported here, so that a game on SQLite never loads the driver.
        from mud.store.db.mysql_driver import connect

        return await connect(
            host=self._url.host or "localhost",
            port=self._url.port or 3306,
            user=self._url.username,
            password=password,
            db=self._url.database,
            charset=self._options.get("charset", "utf8mb4"),
            unix_socket=self._options.get("unix_socket"),
            ssl=self._tls,
            connect_timeout=CONNECT_SECONDS,
        )


def is_worth_logging(record: logging.LogRecord) -> bool:
    """A filter for the pool's logger. A connection that dies as it is put back is replaced, and needs no traceback."""
    from pymysql import InterfaceError, OperationalError

    return not (record.exc_info and isinstance(record.exc_info[1], OperationalError | InterfaceError | OSError))


def _tls_context(options: dict[str, str]) -> ssl.SSLContext | None:
    files = {name: Path(options[name]).expanduser() for name in ("ssl_ca", "ssl_cert", "ssl_key") if name in options}
    mode = options.get("ssl_mode", "verify_identity" if files else "disabled").lower().replace("-", "_")
    if mode not in SSL_MODES:
        raise DatabaseError(f"The database URL's ssl_mode is one of: {', '.join(SSL_MODES)}.")
    if mode == "disabled":
        return None
    if "ssl_key" in files and "ssl_cert" not in files:
        raise DatabaseError("The database URL has ssl_key, so it needs ssl_cert too.")
    if missing := [name for name, path in files.items() if not path.is_file()]:
        raise DatabaseError(f"The database URL's {missing[0]} names {files[missing[0]]}, which is not a file.")
    # Not create_default_context, whose strict checks refuse the certificates that MySQL makes for itself.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = mode == "verify_identity"
    try:
        if "ssl_ca" in files:
            context.load_verify_locations(files["ssl_ca"])
        elif mode == "required":
            context.verify_mode = ssl.CERT_NONE
        else:
            context.load_default_certs()
        if "ssl_cert" in files:
            context.load_cert_chain(files["ssl_cert"], files.get("ssl_key"), password="")
    except OSError as error:
        raise DatabaseError(f"The database's TLS files must be readable PEM, with no passphrase ({error}).") from None
    return context
