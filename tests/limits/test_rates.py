import asyncio

import aiohttp
import pytest

from tests.support.clients import GO_AHEAD, PASSWORD


async def test_an_address_holds_only_so_many_connections_of_all_kinds(server, address, browser):
    held = [await server.greeted(address) for _ in range(2)]
    await (await server.dial(address, server.settings["ssh_port"])).until(b"SSH-2.0")
    for _ in range(3):
        assert "too many connections" in await (await server.dial(address)).last_words()
    await server.logs_limit("connections_per_address", address)
    await held[0].types("guest")
    held[0].send("/quit")
    await held[0].last_words()
    await server.entered(address)


async def test_wrong_passwords_stop_the_guesser_and_not_the_owner(server, address):
    home = server.new_address()
    await server.entered(home, f"create Owner {PASSWORD}")
    guesser = await server.greeted(address)
    for _ in range(3):
        assert "Wrong password" in await guesser.types("connect Owner a-bad-guess")
    assert "Too many wrong passwords" in await (await server.greeted(address)).types(f"connect Owner {PASSWORD}")
    await server.logs_limit("failed_logins_per_hour", address)
    await server.entered(home, f"connect Owner {PASSWORD}")


async def test_accounts_and_guests_share_one_allowance(server, address):
    for login in ("guest", f"create First {PASSWORD}", "guest"):
        await server.entered(address, login)
    fourth = await server.greeted(address)
    for login in ("guest", f"create Second {PASSWORD}"):
        assert "Too many new players" in await fourth.types(login)
    assert "The Quay" in await fourth.types(f"connect First {PASSWORD}")


@pytest.mark.parametrize(("is_proxy", "statuses"), [(True, [200] * 4), (False, [200, 200, 200, 429])])
async def test_a_forwarded_address_counts_only_from_the_named_proxy(server, address, is_proxy, statuses):
    connector = aiohttp.TCPConnector(local_addr=("127.0.0.1" if is_proxy else address, 0))
    async with aiohttp.ClientSession(server.web, connector=connector, headers={"Origin": server.web}) as http:
        for status in statuses:
            claim = {"X-Forwarded-For": server.new_address()}
            async with http.post("/api/sign-in", json={"way": "guest"}, headers=claim) as response:
                assert response.status == status


async def test_a_client_that_does_not_log_in_is_let_go(impatient):
    address = impatient.new_address()
    silent, dawdler = await impatient.dial(address), await impatient.dial(address)
    no_handshake = await impatient.dial(address, impatient.settings["ssh_port"])
    dawdler.send("Newcomer")
    assert "too long to log in" in await silent.last_words()
    assert "too long to log in" in await dawdler.last_words()
    assert "SSH-2.0" in await no_handshake.last_words()
    impatient.drop_players()


async def test_lines_beyond_the_burst_wait_in_the_clients_own_socket(impatient):
    ada = await impatient.dial(impatient.new_address())
    ada.send(b"guest\r\n" + b"look\r\n" * (25 << 20))  # More than the server's memory.
    for _ in range(6):  # The greeting, and a burst of five.
        await ada.until(GO_AHEAD)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ada.until(GO_AHEAD), 1)
    assert ada.writer.transport.get_write_buffer_size() > 128 << 20
    bo = await impatient.dial(impatient.new_address())
    bo.send("guest")
    await bo.hears("The Quay")
    impatient.drop_players()
