"""SSH: who gets in. A connection is given one shell, which is the game, and nothing else."""

import asyncio
import socket
from functools import partial

import asyncssh

from mud.net.ssh.shell import SshConnection
from mud.session.auth.identity import Identity
from mud.session.errors import Denied
from mud.session.game import Game
from mud.store import Account, name_key

RECEIVE_WINDOW = 16_384  # What a client may send ahead while its session is full.
KEEPALIVE_SECONDS = 60


async def listen_for_ssh(game: Game, bound: socket.socket, host_key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    # Commands, subsystems such as SFTP, and port forwarding are refused by SSHServer's own defaults.
    return await asyncssh.create_server(
        partial(_Doorway, game),
        sock=bound,
        config=None,
        server_host_keys=[host_key],
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        compression_algs=None,
        line_editor=False,
        encoding="utf-8",
        errors="replace",
        window=RECEIVE_WINDOW,
        keepalive_interval=KEEPALIVE_SECONDS,
        login_timeout=game.limits.login_seconds,
    )


class _Doorway(asyncssh.SSHServer):
    def __init__(self, game: Game) -> None:
        self._game = game
        self._account: Account | None = None
        self._by_password: Identity | None = None
        self._is_admitted = False
        self._has_shell = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._link = conn
        self._address = (conn.get_extra_info("peername") or [""])[0]
        self._is_admitted = self._game.throttle.admit(self._address)
        # One that is over the limit gets just long enough to be told so.
        patience = self._game.limits.login_seconds if self._is_admitted else 2
        self._deadline = asyncio.get_running_loop().call_later(patience, conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self._is_admitted:
            self._game.throttle.release(self._address)

    async def begin_auth(self, username: str) -> bool:
        """An account's name has to be proved. Any other name goes straight to the greeting."""
        self._account = self._by_password = None
        if not self._is_admitted:
            self._link.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._game.too_many_connections().strip())
            return True
        try:
            self._account = await self._game.auth.find(username)
        except Denied:
            return False  # The database is away. The greeting explains that, and asks for the password itself.
        return self._account is not None

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def public_key_auth_supported(self) -> bool:
        return bool(self._account and self._account.ssh_keys)

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            self._by_password = await self._game.auth.connect(username, password, self._address)
        except Denied as denial:
            if denial.is_final:
                self._link.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, str(denial.reason))
            return False
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Only says that the key would do: asyncssh goes on to check that the client holds it."""
        if self._account is None or name_key(self._account.name) != name_key(username):
            return False
        return any(asyncssh.import_public_key(line).public_data == key.public_data for line in self._account.ssh_keys)

    def session_requested(self) -> SshConnection | bool:
        if self._has_shell:
            return False
        self._has_shell = True
        return SshConnection(self._game, self._address, self._identity(), on_start=self._deadline.cancel)

    def _identity(self) -> Identity | None:
        # A client can try several names in turn, so trust only the one that it got in under.
        if self._account is None or name_key(self._account.name) != name_key(self._link.get_extra_info("username")):
            return None
        return self._by_password or Identity.of(self._account)
