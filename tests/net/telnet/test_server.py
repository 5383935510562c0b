import asyncio
import struct

import pytest
import wcwidth
from telnetlib3.telopt import CHARSET, CMD_EOR, DO, ECHO, EOR, GA, IAC, MSDP, NAWS, NOP, SB, SE, SGA, WILL, WONT

from mud.session.connection import Line
from tests.support.clients import PASSWORD, readable


def window(columns):
    return IAC + WILL + NAWS + IAC + SB + NAWS + struct.pack("!HH", columns, 24) + IAC + SE


async def test_each_line_ending_is_one_command_even_split_across_packets(serve):
    ada = await (await serve()).join("Ada")
    for packets, room in [
        ([b"east\r", b"\n"], "The Boathouse"),
        ([b"west\r", b"\0"], "The Quay"),
        ([b"east\n"], "The Boathouse"),
        ([bytes([byte]) for byte in "wx\bez\x7f北\bst\r\n".encode()], "The Quay"),
    ]:
        for packet in packets:
            ada.send(packet)
            await asyncio.sleep(0.005)
        assert room in (await ada.answer()).splitlines()
    assert "You: Ada" in await ada.types("/status")


async def test_netcat_is_greeted_and_its_whole_script_is_answered(serve):
    netcat = await (await serve()).connect(negotiates=False, greeted=False)
    netcat.send(f"create Ada {PASSWORD}\n".encode() + b"east\nwest\n" * 150 + b"read notice")
    netcat.stop_sending()
    text = await netcat.last_words()
    assert text.startswith("Welcome to Saltmarsh.")
    assert text.splitlines().count("The Boathouse") == 150
    assert "Ask for Marta" in text
    assert netcat.received.count(IAC + GA) == 303


async def test_echo_is_off_for_the_password_alone(serve):
    server = await serve()
    await server.join("Ada")
    ada = await server.connect(negotiates=False)
    assert ECHO not in ada.received
    ada.send("ada")
    assert await ada.until(GA) == IAC + WILL + ECHO + b"Password: " + IAC + GA
    ada.send(IAC + DO + ECHO + PASSWORD.encode() + b"\r\n")
    arrival = await ada.until(GA)
    assert IAC + WONT + ECHO in arrival
    assert "The Quay" in readable(arrival).splitlines()
    assert PASSWORD.encode() not in ada.received


async def test_stray_bytes_and_control_codes_reach_nobody(serve):
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    await ada.types(b"say caf\xe9 \xff\xff\x1b[2J\x07 {name} %s done\r\n")
    assert "caf\ufffd \ufffd {name} %s done" in await bo.hears("done")
    assert b"\x1b" not in bo.received
    assert b"\x07" not in bo.received


async def test_unasked_text_starts_its_own_line_and_has_no_go_ahead(serve):
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    await ada.types("say ahoy")
    bo.send("")
    heard = await bo.until(GA)
    assert heard.startswith(b"\r\nAda")
    assert heard.count(b"> ") == 1


async def test_no_line_is_wider_than_the_window_as_it_changes(serve):
    ada = await (await serve()).join("Ada")
    for columns in (40, 25):
        ada.send(window(columns))
        lines = (await ada.types("say " + "灯笼在码头上亮着，" * 8) + "\n" + await ada.types("look")).splitlines()
        assert columns - 3 <= max(map(wcwidth.width, lines)) <= columns
        assert "".join(lines).count("灯") == 8


@pytest.mark.parametrize(("option", "mark"), [(EOR, IAC + CMD_EOR), (SGA, b"")])
async def test_the_prompt_ends_as_the_client_agreed(serve, option, mark):
    ada = await (await serve()).connect(negotiates=False)
    ada.send(IAC + DO + option + b"guest\r\n/quit\r\n")
    await ada.last_words()
    assert ada.received.count(IAC + GA) == 1
    assert b"> " + mark + b"\r\nGoodbye" in ada.received


async def test_a_client_can_agree_on_another_charset(serve):
    server = await serve()
    ada, bo = await server.connect(negotiates=False), await server.join("Bo")
    ada.send(IAC + DO + CHARSET)
    assert b";ISO-8859-1;" in await ada.until(IAC + SE)
    ada.send(IAC + SB + CHARSET + b"\x02ISO-8859-1" + IAC + SE)
    await ada.types("guest")
    ada.send(b"say caf\xe9 \xff\xff!\r\n")
    assert b"caf\xe9 \xff\xff!" in await ada.until(b"> " + IAC + GA)
    assert await bo.hears("café ÿ!")


async def test_options_that_we_lack_are_refused(serve):
    ada = await (await serve()).connect()
    ada.send(IAC + DO + MSDP + IAC + DO + ECHO)
    assert await ada.until(ECHO) == IAC + WONT + MSDP + IAC + WONT + ECHO


async def test_a_line_over_the_limit_is_refused_whole(serve):
    ada = await (await serve()).join("Ada")
    assert "so it was not run" in await ada.types("east" + " " * 80_000)
    assert "The Quay" in await ada.types("look")


@pytest.mark.parametrize(
    "flood",
    [IAC + SB + NAWS + b"x" * 100_000, (IAC + NOP) * 50_000],
    ids=["subnegotiation", "commands"],
)
async def test_a_flood_of_telnet_commands_ends_that_connection_alone(serve, flood):
    server = await serve()
    ada, flooder = await server.join("Ada"), await server.connect()
    flooder.send(flood)
    assert await flooder.last_words() == ""
    assert "The Quay" in await ada.types("look")


async def test_a_client_that_never_reads_is_dropped(serve):
    server = await serve()
    await server.join("Ada")
    (ada,) = server.game.players.values()
    session = ada.session
    for _ in range(64):
        session.connection.send([Line("x" * 500_000)], None)
    await asyncio.wait_for(session.ended(), 10)
    assert ada.session is None
