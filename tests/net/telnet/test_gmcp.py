import json
import re
import zlib
from dataclasses import replace

from telnetlib3.telopt import DO, DONT, GA, GMCP, IAC

from mud.session.output.room_numbers import RoomNumbers
from tests.support.clients import PASSWORD, subnegotiation
from tests.support.quest import QUEST

MESSAGE = re.compile(rb"\xff\xfa\xc9(\S+?)(?: (.*?))?\xff\xf0")


def gmcp(message):
    return subnegotiation(GMCP, message.encode())


async def told(client, line):
    """The messages that come with the answer to a line."""
    client.send(line)
    return [(name.decode(), json.loads(body or "null")) for name, body in MESSAGE.findall(await client.until(IAC + GA))]


async def arrive(server, how="create", supports=None):
    ada = await server.connect(negotiates=False)
    ada.send(IAC + DO + GMCP + (gmcp(f"Core.Supports.Set {json.dumps(supports)}") if supports else b""))
    return ada, dict(await told(ada, f"{how} Ada {PASSWORD}"))


async def test_a_mapper_can_join_rooms_by_numbers_that_outlast_a_restart(serve):
    server = await serve()
    ada, arrival = await arrive(server)
    quay = arrival["Room.Info"]
    assert (quay["name"], quay["area"], sorted(quay["exits"])) == ("The Quay", "Saltmarsh", ["e", "n", "w"])
    ((name, boathouse),) = await told(ada, "east")
    assert (name, boathouse["num"], boathouse["exits"]) == ("Room.Info", quay["exits"]["e"], {"w": quay["num"]})
    await server.restart()
    assert (await arrive(server, "connect"))[1]["Room.Info"] == boathouse


async def test_only_what_changed_is_sent(serve):
    server = await serve()
    ada, arrival = await arrive(server)
    assert arrival["Char.Vitals"] == {"hp": 20, "maxhp": 20, "xp": 0, "maxxp": 100}
    assert arrival["Char.Status"]["name"] == "Ada"
    for line in ("look", "take pebble", "/save one"):
        assert await told(ada, line) == []
    await ada.types("north")
    assert dict(await told(ada, "/load one")) == {"Room.Info": arrival["Room.Info"]}


async def test_chat_comes_as_data_too_and_only_to_those_who_asked(serve):
    server = await serve()
    (ada, _arrival), bo = await arrive(server), await server.join("Bo")
    await bo.types('chat 灯笼 "for" sale')
    heard = {"channel": "chat", "talker": "Bo", "text": '[chat] Bo: 灯笼 "for" sale'}
    assert await told(ada, "") == [("Comm.Channel.Text", heard)]
    assert not MESSAGE.search(bo.received)


async def test_a_client_chooses_its_modules(serve):
    ada, arrival = await arrive(await serve(), supports=["CHAR.ITEMS 1", "IRE.Rift 1"])
    assert set(arrival) == {"Char.Items.List"}
    carried = {"location": "inv", "items": [{"name": "grey pebble", "count": 1, "attrib": ""}]}
    assert ("Char.Items.List", carried) in await told(ada, "take pebble")
    ada.send(gmcp('Core.Supports.Add ["Room 1", "Char.Quests 1"]') + gmcp('core.supports.remove ["Char.Items"]'))
    assert set(dict(await told(ada, "chat hello"))) == {"Room.Info", "Char.Quests.List"}
    ada.send(IAC + DONT + GMCP)
    assert await told(ada, "east") == []


async def test_pings_are_answered_nonsense_is_not_and_leaving_says_goodbye(serve, caplog):
    ada, _arrival = await arrive(await serve())
    for nonsense in ("", "Core.Supports.Set {", "Core.Supports.Set 7", "Core.Supports.Add [[]]", "X " + "[" * 900):
        ada.send(gmcp(nonsense))
    assert await told(ada, gmcp("Core.Ping 120") + b"\r\n") == [("Core.Ping", None)]
    ada.send("/quit")
    await ada.last_words()
    assert ada.received.endswith(gmcp("Core.Goodbye"))
    assert not caplog.records


async def test_rooms_whose_ids_hash_alike_still_differ(serve):
    world = (await serve()).game.engine.world
    assert zlib.crc32(b"plumless") == zlib.crc32(b"buckeroo")
    numbers = RoomNumbers()
    before = numbers.of(world)
    after = numbers.of(replace(world, rooms=world.rooms | dict.fromkeys(("plumless", "buckeroo"))))
    assert len(set(after.values())) == len(before) + 2
    assert before.items() <= after.items()


async def test_the_journal_follows_the_quest(serve):
    ada, arrival = await arrive(await serve(), supports=["Char.Quests 1"])
    journals = [arrival["Char.Quests.List"]]
    for line, _words in QUEST:
        journals += [body for _name, body in await told(ada, line)]
    assert [[quest["done"] for quest in journal] for journal in (*journals[:2], journals[-1])] == [[], [False], [True]]
