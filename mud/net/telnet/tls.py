"""Telnet over TLS, on a port of its own."""

import asyncio
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from typing import cast

from mud.net.telnet.mssp import ServerInfo
from mud.net.telnet.server import BACKLOG, TelnetConnection
from mud.session.game import Game

HANDSHAKE_SECONDS = 10


class BadCertificate(Exception):
    """The TLS certificate or key can't be used. The message tells the admin why."""


def load_certificate(certificate: Path | None, key: Path | None) -> ssl.SSLContext:
    """Make a server context from PEM files. The key may be in the certificate's file."""
    if certificate is None:
        raise BadCertificate("--tls-port needs --tls-cert, and --tls-key if the key is in another file.")

    def refuse_to_ask() -> str:
        raise BadCertificate(f"The TLS key in {key or certificate} has a passphrase. Use a copy without one.")

    for path in filter(None, (certificate, key)):
        if not path.is_file():
            raise BadCertificate(f"There is no file {path}. Check --tls-cert and --tls-key.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password=refuse_to_ask)
    except ssl.SSLError:
        needed = f"a PEM certificate in {certificate}, and its own private key in {key or certificate}"
        raise BadCertificate(f"TLS needs {needed}. Check --tls-cert and --tls-key.") from None
    except OSError as error:
        raise BadCertificate(f"Can't read the TLS certificate or key: {error.strerror}.") from None
    return context


async def listen_for_tls(
    game: Game, host: str, port: int, context: ssl.SSLContext, telnet_port: int = 0
) -> asyncio.Server:
    info = ServerInfo(game, {"PORT": telnet_port, "SSL": port})
    handshakes: set[asyncio.Task[None]] = set()
    loop = asyncio.get_running_loop()
    return await loop.create_server(lambda: _HandshakeProtocol(info, context, handshakes), host, port, backlog=BACKLOG)


class _HandshakeProtocol(asyncio.Protocol):
    """Counts a connection against its address during the handshake, which a TLS listener would hide."""

    def __init__(self, info: ServerInfo, context: ssl.SSLContext, handshakes: set[asyncio.Task[None]]) -> None:
        self._info = info
        self._context = context
        self._handshakes = handshakes
        self._throttle = info.game.throttle

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._address = (transport.get_extra_info("peername") or [""])[0]
        link = transport.get_extra_info("socket").dup()
        cast(asyncio.Transport, transport).abort()  # The copy keeps the link open, with the client's hello unread.
        if not self._throttle.admit(self._address):
            link.close()
            return
        handshake = asyncio.create_task(self._handshake(link))
        self._handshakes.add(handshake)
        handshake.add_done_callback(self._handshakes.discard)

    async def _handshake(self, link: socket.socket) -> None:
        connection = _TlsConnection(self._info)
        try:
            with suppress(OSError):  # Plain telnet to this port, or a client that distrusts the certificate.
                await asyncio.get_running_loop().connect_accepted_socket(
                    lambda: connection, link, ssl=self._context, ssl_handshake_timeout=HANDSHAKE_SECONDS
                )
        finally:
            if not connection.address:
                self._throttle.release(self._address)


class _TlsConnection(TelnetConnection):
    def _admit(self) -> bool:
        return True  # It was counted before its handshake.
