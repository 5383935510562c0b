"""The aiomysql connection, changed so that TLS which was asked for is never skipped."""

import ssl
from typing import Any

import aiomysql
from pymysql.constants import CLIENT, CR


class _Connection(aiomysql.Connection):  # type: ignore[misc]
    async def _request_authentication(self) -> None:
        # Left to itself, the driver logs in unencrypted to a server that offers no TLS.
        if self._ssl_context and not self.server_capabilities & CLIENT.SSL:
            raise aiomysql.OperationalError(CR.CR_SSL_CONNECTION_ERROR, "TLS was asked for, but the server has none")
        try:
            await super()._request_authentication()
        except ssl.SSLError as error:
            reason = getattr(error, "verify_message", None) or error.reason
            raise aiomysql.OperationalError(CR.CR_SSL_CONNECTION_ERROR, f"TLS failed: {reason}") from None


async def connect(**arguments: Any) -> Any:
    """Open a connection. `FOUND_ROWS` is what SQLAlchemy expects: an update counts the rows that it matched."""
    connection = _Connection(**arguments, client_flag=CLIENT.FOUND_ROWS)
    await connection._connect()
    return connection
