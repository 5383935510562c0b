import asyncio
import random
import struct
import time
import zlib

import pytest
import wcwidth
from telnetlib3.mud import mssp_decode
from telnetlib3.telopt import (
    AYT,
    CHARSET,
    DO,
    DONT,
    EC,
    ECHO,
    EL,
    EOR,
    GA,
    GMCP,
    IAC,
    MCCP2_COMPRESS,
    MCCP3_COMPRESS,
    MSSP,
    NAWS,
    SB,
    SE,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from tests.support.clients import COLOUR, PASSWORD, readable, subnegotiation

ASK_TERMINAL = subnegotiation(TTYPE, b"\x01")


async def reporting(server, *terminals):
    client = await server.connect(negotiates=False, greeted=False)
    client.send(IAC + WILL + TTYPE)
    for terminal in terminals:
        await client.until(ASK_TERMINAL)
        client.send(subnegotiation(TTYPE, b"\0" + terminal.encode()))
    client.send("guest")
    await client.until(b"Exits")
    await client.answer()
    assert client.received.count(ASK_TERMINAL) == len(terminals)
    return client


@pytest.mark.parametrize(
    ("terminals", "room"),
    [
        (["DUMB", "DUMB"], b"\nThe Quay\r"),
        (["ANSI"], b"\x1b[1;36mThe Quay\x1b[0m"),
        (["mushclient", "mushclient"], b"\x1b[1;36mThe Quay\x1b[0m"),
        (["XTERM-256COLOR", "XTERM-256COLOR"], b"\x1b[1;38;5;37mThe Quay\x1b[0m"),
        (["MUDLET", "ANSI-TRUECOLOR", "MTTS 2349"], b"\x1b[1;38;2;26;160;170mThe Quay\x1b[0m"),
        (["TINTIN++", "XTERM", "MTTS 4"], b"\nThe Quay\r"),
    ],
)
async def test_colour_follows_the_terminal(serve, terminals, room):
    assert room in (await reporting(await serve(), *terminals)).received


async def test_a_screen_reader_that_reports_itself_gets_whole_sentences_and_no_drawing(serve):
    ada = await reporting(await serve(), "TINTIN++", "XTERM", f"MTTS {64 + 8 + 1}")
    ada.send(IAC + WILL + NAWS + subnegotiation(NAWS, struct.pack("!HH", 30, 24)))
    assert "Nets hang from the rafters over an empty slip." in (await ada.types("east")).splitlines()
    sketch = await ada.types("map")
    assert "The Quay" in sketch
    assert "[@]" not in sketch
    assert b"\x1b" not in ada.received
    await ada.types("/screenreader off")
    assert "[@]" in await ada.types("map")


async def test_forty_columns_hold_chinese_in_colour(serve):
    ada = await reporting(await serve(), "XTERM", "XTERM")
    ada.send(IAC + WILL + NAWS + subnegotiation(NAWS, struct.pack("!HH", 40, 24)))
    rows = (await ada.types("say " + "灯笼 lantern 在码头上亮着，" * 8)).splitlines()
    assert all(row.startswith("\x1b[33m") and row.endswith("\x1b[0m") for row in rows)
    assert 37 <= max(wcwidth.width(COLOUR.sub("", row)) for row in rows) <= 40
    assert "".join(rows).count("灯") == 8


async def test_a_window_255_wide_has_its_byte_doubled(serve):
    ada = await (await serve()).join("Ada")
    ada.send(IAC + WILL + NAWS + subnegotiation(NAWS, struct.pack("!HH", 255, 24)))
    assert 250 <= max(map(len, (await ada.types("say" + " ho" * 200)).splitlines())) <= 255


async def test_compression_starts_and_stops_when_asked_and_ends_cleanly(serve):
    ada = await (await serve()).connect(negotiates=False)
    started = subnegotiation(MCCP2_COMPRESS)
    on, off = IAC + DO + MCCP2_COMPRESS, IAC + DONT + MCCP2_COMPRESS
    ada.send(on + on + b"guest\r\n")
    await ada.until(started)
    stream = zlib.decompressobj()
    text = b""
    while not text.endswith(IAC + GA):  # Each answer is flushed, so it can be read at once.
        text += stream.decompress(await ada.until(b"\0\0\xff\xff"))
    assert "The Quay" in readable(text)
    ada.send(off + b"east\r\n")
    stream.decompress(await ada.until(b"> " + IAC + GA))
    assert stream.eof
    assert stream.unused_data.startswith(IAC + WONT + MCCP2_COMPRESS + b"The Boathouse")
    ada.send(on + b"/quit\r\n")
    await ada.last_words()
    assert b"Goodbye" in zlib.decompress(ada.received.rpartition(started)[2])


async def test_a_crawler_is_told_about_the_server(serve):
    before = int(time.time())
    server = await serve()
    await server.join("Ada")
    crawler = await server.connect(negotiates=False)
    crawler.send(IAC + DO + MSSP)
    told = mssp_decode((await crawler.until(IAC + SE))[3:-2])
    assert [told[name] for name in ("NAME", "PLAYERS", "ROOMS", "PORT")] == ["Saltmarsh", "1", "5", str(server.port)]
    assert before <= int(told["UPTIME"]) <= time.time()
    assert told["CHARSET"][-1] == "UTF-8"


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        (b";KOI8-R;latin1;gb2312", b"\x02gb2312"),
        (b"[TTABLE]\x01 utf-8", b"\x02utf-8"),
        (b";EBCDIC", b"\x03"),
        (b"", b"\x03"),
    ],
)
async def test_a_client_can_propose_charsets(serve, asked, answer):
    ada = await (await serve()).connect()
    ada.send(IAC + WILL + CHARSET + subnegotiation(CHARSET, b"\x01" + asked))
    assert await ada.until(IAC + SE) == IAC + DO + CHARSET + subnegotiation(CHARSET, answer)


async def test_when_both_propose_charsets_the_server_s_request_stands(serve):
    ada = await (await serve()).connect(negotiates=False)
    ada.send(IAC + DO + CHARSET + IAC + WILL + CHARSET + subnegotiation(CHARSET, b"\x01;GBK"))
    await ada.until(IAC + SE)
    assert (await ada.until(IAC + SE)).endswith(subnegotiation(CHARSET, b"\x03"))


async def test_a_change_is_acknowledged_once_and_an_answer_is_not_answered(serve):
    ada = await (await serve()).connect(negotiates=False)
    ada.send(
        (IAC + DO + EOR) * 2 + (IAC + DONT + EOR) * 2 + (IAC + WILL + NAWS) * 2 + (IAC + WONT + NAWS) * 2 + IAC + AYT
    )
    assert await ada.until(b"[Yes]") == IAC + WONT + EOR + IAC + DONT + NAWS + b"\r\n[Yes]"


async def test_telnet_s_own_erasures_edit_the_line(serve):
    ada = await (await serve()).join("Ada")
    assert "The Boathouse" in await ada.types(b"oops" + IAC + EL + b"eax" + IAC + EC + b"st\r\n")


async def test_every_password_is_hidden_though_the_client_has_yet_to_answer(serve):
    ada = await (await serve()).connect(negotiates=False)
    for line in ("Ada", "", "Ada", PASSWORD, PASSWORD):
        await ada.types(line)
    assert ada.received.count(IAC + WILL + ECHO) == ada.received.count(IAC + WONT + ECHO) == 2


async def test_malformed_and_unagreed_subnegotiations_are_passed_over_in_silence(serve, caplog):
    ada = await (await serve()).join("Ada")
    ada.send(IAC + WILL + TTYPE + IAC + WILL + CHARSET + IAC + SB + IAC + SE + IAC + SB + NAWS + IAC + GA)
    for option in (NAWS, TTYPE, CHARSET, MCCP2_COMPRESS, MCCP3_COMPRESS, b"\0"):
        for payload in (b"", b"\x02\xfe", b"\x04"):
            ada.send(subnegotiation(option, payload))
    assert "The Boathouse" in await ada.types("east")
    assert not caplog.records


async def test_no_jumble_of_commands_troubles_the_server(serve, caplog):
    server, dice = await serve(), random.Random(1)
    ada = await server.join("Ada")
    verbs, options = (DO, DONT, WILL, WONT, SB), (NAWS, TTYPE, CHARSET, MCCP2_COMPRESS, MSSP, GMCP, ECHO, EOR, TM)
    pieces = [IAC + verb + option for verb in verbs for option in options]
    pieces += [IAC + SE] * 10 + [IAC, IAC + EL, b"\0", b"\x01", b"\x02", b"x", b"\r\n"] * 2

    async def jumble(data):
        client = await server.connect(negotiates=False, greeted=False)
        client.send(b"guest\r\n" + data)
        client.stop_sending()
        await client.last_words()

    await asyncio.gather(*(jumble(b"".join(dice.choices(pieces, k=300))) for _ in range(20)))
    assert "The Boathouse" in await ada.types("east")
    assert not caplog.records
