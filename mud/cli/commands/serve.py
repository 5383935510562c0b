"""`mud serve`: runs the server until it is stopped."""

import argparse
import asyncio
import resource
import shlex
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import uvloop

from mud.cli.failure import Failure
from mud.cli.last_served import record_serving, served_admission
from mud.cli.logs import start_logging
from mud.cli.settings import Settings, add_settings, read_settings
from mud.cli.startup.allocator import returning_free_memory
from mud.cli.startup.garbage_collection import collecting_sparingly
from mud.cli.startup.lazy_port import bind, serve_lazily
from mud.cli.startup.ports import explain_listen_errors, require_a_port
from mud.cli.startup.shutdown import run_until_stopped, stop_on_signals
from mud.cli.startup.ssh_port import check_host_key, serve_ssh
from mud.cli.startup.wiring import Application, open_game
from mud.media.settings import FOLDER as MEDIA_FOLDER
from mud.net.telnet.server import listen_for_telnet
from mud.net.telnet.tls import BadCertificate, listen_for_tls, load_certificate
from mud.net.web.addresses import is_loopback
from mud.net.web.run_recorder import RunRecorder
from mud.net.web.site import WebContext
from mud.session.game import Game
from mud.store import GameStore
from mud.text import _

GOODBYE = _("The server is shutting down. Accounts keep their place. Goodbye.")


def configure(parser: argparse.ArgumentParser) -> None:
    add_settings(parser, *Settings.model_fields)


def run(arguments: argparse.Namespace) -> int:
    settings = read_settings(arguments)
    start_logging(settings)
    require_a_port(settings)
    _allow_many_connections()
    uvloop.run(_serve_with_tuned_memory(settings))
    return 0


async def _serve_with_tuned_memory(settings: Settings) -> None:
    with collecting_sparingly():
        async with returning_free_memory():
            await _serve(settings)


async def _serve(settings: Settings) -> None:
    stop = stop_on_signals()
    async with open_game(settings, announce=_announce) as app:
        privacy = await _privacy_lines(settings, app.game.store)  # Before listening, which records these settings.
        async with listening(app, settings):
            _announce(_ready_message(app.game.engine.world.settings.title, settings) + privacy)
            app.start_models()
            await run_until_stopped(app.game, stop, goodbye=GOODBYE)
    _announce("Stopped.")


@asynccontextmanager
async def listening(app: Application, settings: Settings) -> AsyncIterator[None]:
    """Listen on every port that the settings turn on, until the context exits."""
    async with AsyncExitStack() as listeners:
        game, host = app.game, settings.host
        if port := settings.telnet_port:
            listen = listen_for_telnet(game, host, port, settings.tls_port)
            listeners.callback((await explain_listen_errors(listen, host, port, "--telnet-port")).close)
        if port := settings.tls_port:
            listeners.callback(
                (await explain_listen_errors(_listen_for_tls(game, settings), host, port, "--tls-port")).close
            )
        if port := settings.ssh_port:
            await check_host_key(game, settings.data)
            sockets = await explain_listen_errors(bind(host, port), host, port, "--ssh-port")
            await listeners.enter_async_context(
                serve_lazily(sockets, "mud.net.ssh.server", partial(serve_ssh, game, settings.data))
            )
        if port := settings.web_port:
            sockets = await explain_listen_errors(bind(host, port), host, port, "--web-port")
            serve = partial(_serve_browsers, _web_context(app, settings))
            await listeners.enter_async_context(serve_lazily(sockets, "mud.net.web.server", serve))
        await record_serving(settings, game.store)
        yield


def _serve_browsers(site: WebContext, sockets: Sequence[socket.socket]) -> AbstractAsyncContextManager[None]:
    from mud.net.web.server import serve_browsers

    return serve_browsers(site, sockets)


def _web_context(app: Application, settings: Settings) -> WebContext:
    game, media = app.game, settings.data / MEDIA_FOLDER
    recorder = RunRecorder(game.store.runs)
    game.builds.builder.observers.append(recorder.watch_builder)
    if game.narrator:
        game.narrator.observers.append(recorder.watch_narrator)
    return WebContext(game, app.models.api, recorder, media, settings, settings.host, settings.web_port)


async def _listen_for_tls(game: Game, settings: Settings) -> asyncio.Server:
    try:
        context = load_certificate(settings.tls_cert, settings.tls_key)
    except BadCertificate as error:
        raise Failure(str(error)) from None
    return await listen_for_tls(game, settings.host, settings.tls_port, context, settings.telnet_port)


def _ready_message(title: str, settings: Settings) -> str:
    host = settings.reachable_host
    ways = [f"telnet {host} {settings.telnet_port}"] if settings.telnet_port else []
    ways += [f"ssh -p {settings.ssh_port} play@{host}"] if settings.ssh_port else []
    ways += [f"openssl s_client -quiet -connect {host}:{settings.tls_port}"] if settings.tls_port else []
    friends = " Only this machine can connect; to let friends in, add --host 0.0.0.0" * is_loopback(settings.host)
    places = [f"at {settings.web_address}"] if settings.web_port else []
    places += [f"with {' or '.join(f'`{way}`' for way in ways)}"] if ways else []
    return f"Ready. Play {title} {' or '.join(places)}.{friends}"


async def _privacy_lines(settings: Settings, store: GameStore) -> str:
    if settings.registration != "open":
        return _privacy_advice(settings, await store.accounts.exist())
    # A forgotten flag, or a restore without mud.toml, must not open a private game in silence.
    before = (await served_admission(settings, store)).registration
    if before == "open":
        return ""
    return f"\nAnyone may now make an account, though this game was last served with --registration {before}."


def _privacy_advice(settings: Settings, has_accounts: bool) -> str:
    """The lines under `Ready` for a game whose registration is not open."""
    data = f" --data {shlex.quote(str(settings.data))}" * (settings.data != Settings().data)
    place = " --db URL" if settings.db else data  # The URL may hold a password.
    if settings.registration == "closed":
        advice = "Registration is closed."
        if not has_accounts:
            advice += " Nobody has an account yet: to make yours, start again with --registration invite."
    elif has_accounts:
        advice = f"New players need an invitation, which `mud admin invite{place}` makes."
    else:
        advice = (
            f"Nobody has an account yet. In another terminal, `mud admin invite{place}` makes your invitation. "
            f"Once you have joined, `mud admin grant NAME{place}` makes you an admin."
        )
    return f"\n{advice}" + " Anyone may still play as a guest; --guests off stops that." * (settings.guests == "on")


def _announce(line: str) -> None:
    with suppress(OSError):  # A console that has gone away is no reason to stop the game.
        print(line, flush=True)


def _allow_many_connections() -> None:
    """Raise the limit on open files. Each player takes one, and the usual soft limit is 1,024."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
