import asyncio
from contextlib import suppress

import aiohttp
import asyncssh
import pytest

from tests.support.clients import GO_AHEAD, TIMEOUT

MEBIBYTE = 1 << 20
REFUSED = "That line is over 6000 characters, so it was not run."


def ssh(server, address):
    options = {"client_keys": None, "known_hosts": None, "config": None, "agent_path": None}
    return asyncssh.connect(
        "127.0.0.1", server.settings["ssh_port"], username="play", local_addr=(address, 0), **options
    )


async def test_a_line_larger_than_the_servers_memory_is_refused_whole(server, address):
    ada = await server.entered(address)
    assert "The Quay" in await ada.types(" " * 5996 + "look")
    assert await ada.types(" " * 5997 + "look") == REFUSED
    for _ in range(150):
        ada.send(b"x" * MEBIBYTE)
        await ada.writer.drain()
    assert await ada.types("") == REFUSED
    assert "The Quay" in await ada.types("look")


@pytest.mark.parametrize("terminal", [None, "xterm"])
async def test_ssh_has_the_same_longest_line(server, address, terminal):
    async with ssh(server, address) as link, asyncio.timeout(TIMEOUT):
        shell = await link.create_process(term_type=terminal)
        shell.stdin.write(f"guest\r{'x' * 100_000}\r{' ' * 5990}say hello\r")
        await shell.stdout.readuntil("over 6000 characters")
        await shell.stdout.readuntil("You say")


async def test_a_websocket_frame_holds_a_long_line_and_no_more(browser):
    assert "The Quay" in await browser.types(" " * 5996 + "look")
    assert await browser.types("𝄞" * 11_999) == REFUSED
    await browser.socket.send_str("x" * 48_001)
    assert await browser.close_code() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize(
    "flood", [b"\xff\xfa\xc9" + b"x" * 5000, b"\xff\xf1" * 2500], ids=["subnegotiation", "commands"]
)
async def test_a_flood_of_telnet_commands_ends_the_connection(server, address, flood):
    ada = await server.entered(address)
    ada.send(flood)
    await ada.last_words()
    await server.logs_limit("telnet_command_bytes", address)


async def test_a_paste_longer_than_the_queue_loses_nothing(server, address):
    ada = await server.entered(address)
    ada.send(b"".join(b"say line %d\r\n" % number for number in range(300)))
    for number in range(300):
        assert b"line %d" % number in await ada.until(GO_AHEAD)


async def test_a_telnet_client_that_never_reads_is_cut_off(server, address):
    ada = await server.entered(address)
    ada.send(b"/help\r\n" * 20_000)
    await server.logs_limit("unread_bytes", address)
    await ada.last_words()


async def test_an_ssh_client_that_never_reads_is_cut_off(server, address):
    async with ssh(server, address) as link, asyncio.timeout(TIMEOUT):
        shell = await link.create_process(window=4096)
        shell.stdin.write("guest\n" + "/help\n" * 2000)
        await link.wait_closed()
    await server.logs_limit("unread_bytes", address)


async def test_a_browser_that_never_reads_is_cut_off(server, address, browser):
    with suppress(ConnectionError):
        for _ in range(6000):
            await browser.socket.send_str("/help")
    await server.logs_limit("unread_bytes", address)


async def test_a_player_keeps_only_so_many_saves(server, address):
    ada = await server.entered(address, "create Saver tide-and-tallow")
    for line in ("/save a", "/load a", "/save b"):
        await ada.types(line)
    assert "You have 2 saves, which is the limit" in await ada.types("/save c")
    assert await ada.types("/save a") == "Saved as a."


async def test_the_oldest_mark_fades(server, address):
    ada = await server.entered(address)
    for shape in ("ring", "star", "cross"):
        await ada.types(f"chalk {shape}")
    room = await ada.types("look")
    assert [shape for shape in ("ring", "star", "cross") if f"A {shape} is chalked" in room] == ["star", "cross"]
