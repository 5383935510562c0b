import asyncio

from tests.support.process import ServerProcess


async def test_a_second_login_takes_over_the_same_character(serve):
    server = await serve()
    first, bo = await server.join("Ada"), await server.join("Bo")
    await first.types("take pebble")
    await bo.types("")
    second = await server.join("Ada", "connect")
    assert "logged in from somewhere else" in await first.last_words()
    assert "pebble" in await second.types("inventory")
    assert await bo.types("") == ""
    assert (await bo.types("who")).count("Ada") == 1


async def test_of_many_logins_at_once_one_is_left(serve):
    server = await serve()
    await server.join("Ada")
    await asyncio.gather(*(server.join("Ada", "connect") for _ in range(4)))
    last = await server.join("Ada", "connect")
    assert "1 player online" in await last.types("/status")
    assert len(server.game.sessions) == 1


async def test_a_dropped_link_keeps_the_character_and_what_they_missed(serve):
    server = await serve()
    ada = await server.join("Ada")
    (session,) = server.game.sessions
    ada.drop_link()
    await session.ended()
    bo = await server.join("Bo")
    assert "Ada" in bo.arrival
    await bo.types("say the tide has turned")
    assert "the tide has turned" in (await server.join("Ada", "connect")).arrival


async def test_a_character_whose_link_stays_dead_leaves_with_their_things(serve):
    server = await serve(link_dead_seconds=0.05)
    ada, bo = await server.join("Ada"), await server.join("Bo")
    await ada.types("take pebble")
    await bo.types("")
    ada.drop_link()
    await bo.hears("Ada")
    assert "Ada" not in await bo.types("look")
    assert "pebble" in await (await server.join("Ada", "connect")).types("inventory")


async def test_quitting_leaves_at_once_and_runs_nothing_after(serve):
    server = await serve()
    ada = await server.join("Ada")
    ada.send(b"/quit\r\ntake pebble\r\n")
    assert await ada.last_words() == "Goodbye. Your place is kept."
    arrival = (await server.join("Bo")).arrival
    assert "pebble" in arrival
    assert "Ada" not in arrival


async def test_a_guest_leaves_their_things_behind(serve):
    server = await serve()
    guest, bo = await server.connect(), await server.join("Bo")
    assert "You are Guest1" in await guest.types("guest")
    await guest.types("take pebble")
    await bo.types("")
    guest.drop_link()
    await bo.hears("Guest1")
    await bo.types("take pebble")
    assert "pebble" in await bo.types("inventory")


async def test_a_crash_does_not_carry_off_a_guest_s_things_and_sigterm_says_goodbye(tmp_path):
    async with ServerProcess(tmp_path) as server:
        guest = await server.connect()
        for line in ("guest", "take pebble"):
            await guest.types(line)
        server.kill()
        await server.start()
        ada = await server.join("Ada")
        assert "pebble" in ada.arrival
        at_the_greeting = await server.connect()
        assert await server.terminate() == 0
        assert "shutting down" in await ada.last_words()
        assert "shutting down" in await at_the_greeting.last_words()
        assert "Traceback" not in server.console
