"""`mud serve`: runs the server until it is stopped."""

import argparse
import asyncio
import errno
import os
import resource
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from mud.cli.failure import Failure
from mud.cli.settings import Settings, add_settings, read_settings
from mud.cli.stopping import run_until_stopped, stop_on_signals
from mud.cli.wiring import Wired, open_game
from mud.net.telnet import listen_for_telnet
from mud.net.tls import BadCertificate, listen_for_tls, load_certificate
from mud.net.web.addresses import is_loopback
from mud.net.web.listener import listen_for_browsers
from mud.net.web.recording import Recorder
from mud.net.web.site import Site
from mud.session.game import Game
from mud.text import _

if TYPE_CHECKING:
    from asyncssh import SSHAcceptor

HOST_KEY_FILE = "ssh_host_ed25519_key"
MEDIA_FOLDER = "media"
GOODBYE = _("The server is shutting down. Accounts keep their place. Goodbye.")

Listener = TypeVar("Listener")


def configure(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, *Settings.model_fields)


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    if not (settings.telnet_port or settings.ssh_port or settings.tls_port or settings.web_port):
        raise Failure("Every port is turned off, so nobody could connect. To play alone, use `mud play`.")
    _allow_many_connections()
    asyncio.run(_serve(settings))
    return 0


async def _serve(settings: Settings) -> None:
    stop = stop_on_signals()
    async with open_game(settings, announce=_announce) as wired, listening(wired, settings):
        _announce(_ready(wired.game.engine.world.settings.title, settings))
        wired.start_models()
        await run_until_stopped(wired.game, stop, goodbye=GOODBYE)
    _announce("Stopped.")


@asynccontextmanager
async def listening(wired: Wired, settings: Settings) -> AsyncIterator[None]:
    async with AsyncExitStack() as listeners:
        game, host = wired.game, settings.host
        if port := settings.telnet_port:
            listen = listen_for_telnet(game, host, port, settings.tls_port)
            listeners.callback((await _bind(listen, host, port, "--telnet-port")).close)
        if port := settings.tls_port:
            listeners.callback((await _bind(_listen_for_tls(game, settings), host, port, "--tls-port")).close)
        if port := settings.ssh_port:
            listeners.callback((await _bind(_listen_for_ssh(game, settings), host, port, "--ssh-port")).close)
        if port := settings.web_port:
            web = await _bind(listen_for_browsers(_site(wired, settings)), host, port, "--web-port")
            listeners.push_async_callback(web.close)
        yield


def _site(wired: Wired, settings: Settings) -> Site:
    game, media = wired.game, settings.data / MEDIA_FOLDER
    recorder = Recorder(game.store.runs)
    if game.narrator:
        game.narrator.observers.append(recorder.watch_narrator)
    return Site(game, wired.reloader, wired.models.api, recorder, media, settings, settings.host, settings.web_port)


async def _listen_for_tls(game: Game, settings: Settings) -> asyncio.Server:
    try:
        context = load_certificate(settings.tls_cert, settings.tls_key)
    except BadCertificate as error:
        raise Failure(str(error)) from None
    return await listen_for_tls(game, settings.host, settings.tls_port, context, settings.telnet_port)


async def _listen_for_ssh(game: Game, settings: Settings) -> "SSHAcceptor":
    # asyncssh is slow to import, so a server without SSH doesn't.
    from mud.net.host_key import load_host_key
    from mud.net.ssh import listen_for_ssh

    path = settings.data / HOST_KEY_FILE
    try:
        host_key = load_host_key(path)
    except (OSError, ValueError) as error:
        raise Failure(f"Can't use the SSH host key {path}: {error}. Restore it, or delete it for a new one.") from None
    return await listen_for_ssh(game, settings.host, settings.ssh_port, host_key)


async def _bind(listen: Awaitable[Listener], host: str, port: int, flag: str) -> Listener:
    try:
        return await listen
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise Failure(f"Port {port} is already in use. Stop what is using it, or choose another {flag}.") from None
        if number == errno.EACCES:
            raise Failure(f"Port {port} needs privileges. Choose a {flag} above 1023.") from None
        reason = os.strerror(number) if number and number > 0 else "no such address"
        raise Failure(f"Can't listen on {host} port {port}: {reason}. Check --host.") from None


def _ready(title: str, settings: Settings) -> str:
    host = settings.reachable_host
    ways = [f"telnet {host} {settings.telnet_port}"] if settings.telnet_port else []
    ways += [f"ssh -p {settings.ssh_port} play@{host}"] if settings.ssh_port else []
    ways += [f"openssl s_client -quiet -connect {host}:{settings.tls_port}"] if settings.tls_port else []
    friends = " Only this machine can connect; to let friends in, add --host 0.0.0.0" * is_loopback(settings.host)
    places = [f"at {settings.web_address}"] if settings.web_port else []
    places += [f"with {' or '.join(f'`{way}`' for way in ways)}"] if ways else []
    return f"Ready. Play {title} {' or '.join(places)}.{friends}"


def _announce(line: str) -> None:
    with suppress(OSError):  # A console that has gone away is no reason to stop the game.
        print(line, flush=True)


def _allow_many_connections() -> None:
    """Each player is an open file, and the usual soft limit is about a thousand."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
