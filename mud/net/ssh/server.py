"""The SSH server: its host key and authentication. A connection gets one shell, which is the game, and nothing else."""

import asyncio
import os
import socket
import tempfile
from functools import partial
from pathlib import Path

import asyncssh

from mud.net.ssh.shell import SshConnection
from mud.session.auth.codes import grouped, normalize_code
from mud.session.auth.identity import Identity
from mud.session.errors import Denied
from mud.session.game import Game
from mud.store import Account, name_key

RECEIVE_WINDOW = 16_384  # What a client may send ahead while its session is full.
KEEPALIVE_SECONDS = 60


def load_host_key(path: Path) -> asyncssh.SSHKey:
    """Read the host key, generating it first if the file is missing."""
    if not path.exists():
        # Private from the start, and renamed into place whole: half a key would stop every later start.
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    return asyncssh.read_private_key(path)


async def listen_for_ssh(game: Game, bound: socket.socket, host_key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    # Commands, subsystems such as SFTP, and port forwarding are refused by SSHServer's own defaults.
    return await asyncssh.create_server(
        partial(_SshServer, game),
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


class _SshServer(asyncssh.SSHServer):
    """Counts one SSH connection against its address, and authenticates it."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._account: Account | None = None
        self._by_password: Identity | None = None
        self._reset_code = ""
        self._is_admitted = False
        self._has_shell = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._address = (conn.get_extra_info("peername") or [""])[0]
        self._is_admitted = self._game.throttle.admit(self._address)
        # One that is over the limit gets just long enough to be told so.
        seconds = self._game.limits.login_seconds if self._is_admitted else 2
        self._deadline = asyncio.get_running_loop().call_later(seconds, conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self._is_admitted:
            self._game.throttle.release(self._address)
        # asyncssh leaves a method of the connection's own here, and only a full collection would free the two.
        self._ssh._recv_handler = lambda: False

    async def begin_auth(self, username: str) -> bool:
        """An account's name needs a password or key. Any other name goes straight to the greeting."""
        self._account = self._by_password = None
        self._reset_code = ""
        if not self._is_admitted:
            self._ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._game.too_many_connections().strip())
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
            if await self._game.auth.is_reset_code(username, password, self._address):
                # This opens only the greeting, which anyone may have, and there the code asks for a new password.
                self._account, self._reset_code = None, grouped(normalize_code(password))
                return True
            if denial.is_final:
                self._ssh.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, str(denial.reason))
            return False
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Whether the account lists this key. asyncssh then checks that the client holds it."""
        if self._account is None or name_key(self._account.name) != name_key(username):
            return False
        return any(asyncssh.import_public_key(line).public_data == key.public_data for line in self._account.ssh_keys)

    def session_requested(self) -> SshConnection | bool:
        if self._has_shell:
            return False
        self._has_shell = True
        return SshConnection(self._game, self._address, self._identity(), self._deadline.cancel, self._reset_code)

    def _identity(self) -> Identity | None:
        # A client can try several names in turn, so trust only the one that it got in under.
        if self._account is None or name_key(self._account.name) != name_key(self._ssh.get_extra_info("username")):
            return None
        return self._by_password or Identity.of(self._account)
