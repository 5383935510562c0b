import asyncio
import ssl

import pytest
from telnetlib3.telopt import DO, IAC, MCCP2_COMPRESS, WILL, WONT

from mud.cli.failure import Failure
from scripts.dev.server import free_port
from tests.support.certificates import make_certificate
from tests.support.clients import PASSWORD, TelnetPlayer


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path, "server")


async def secured(server):
    trust = ssl.create_default_context(cafile=server.settings["tls_cert"])
    link = await asyncio.open_connection("127.0.0.1", server.settings["tls_port"], ssl=trust)
    return TelnetPlayer(*link, negotiates=True)


async def test_a_player_over_tls_shares_the_world_and_is_not_compressed(serve, certificate, caplog):
    server = await serve(tls_port=free_port(), **certificate)
    bo, ada = await server.join("Bo"), await secured(server)
    await ada.answer()
    assert "Bo is here" in await ada.types(f"create Ada {PASSWORD}")
    assert await bo.hears("Ada has entered")
    ada.send(IAC + DO + MCCP2_COMPRESS + b"/quit\r\n")
    assert "Goodbye" in await ada.last_words()
    assert IAC + WONT + MCCP2_COMPRESS in ada.received
    assert IAC + WILL + MCCP2_COMPRESS not in ada.received
    ada.drop_link()
    assert not caplog.records


async def test_a_handshake_counts_towards_an_address_s_connections_until_it_fails(serve, certificate):
    server = await serve(tls_port=free_port(), no_throttle=False, connections_per_address=1, **certificate)
    plain = await TelnetPlayer.connect(server.settings["tls_port"])
    with pytest.raises(OSError):
        await secured(server)
    plain.send("guest, in the clear")
    await plain.last_words()
    plain.drop_link()
    ada = await secured(server)
    assert "Welcome" in await ada.answer()
    assert "too many" in await (await server.connect(greeted=False)).last_words()
    ada.drop_link()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda folder: {"tls_cert": None}, "needs --tls-cert"),
        (lambda folder: {"tls_key": folder / "lost.key"}, "no file .*lost.key"),
        (lambda folder: {"tls_key": make_certificate(folder, "other")["tls_key"]}, "its own private key"),
        (lambda folder: make_certificate(folder, "locked", "-passout", "pass:sesame"), "passphrase"),
    ],
)
async def test_a_certificate_that_will_not_do_is_explained(serve, certificate, tmp_path, change, words):
    with pytest.raises(Failure, match=words):
        await serve(tls_port=free_port(), **certificate | change(tmp_path))
