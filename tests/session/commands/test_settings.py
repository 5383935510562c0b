import pytest
import wcwidth

from mud.engine.player_settings import DEFAULT_SETTINGS, SETTING_NAMES
from mud.media.messages import picture
from mud.session.commands.setting_values import SETTING_VALUES
from tests.support.clients import GO_AHEAD, PASSWORD

MORE = "More (Enter or q):"


def test_every_setting_can_be_set_back_to_its_default():
    defaults = {name: getattr(DEFAULT_SETTINGS, name) for name in SETTING_NAMES}
    assert {name: choices.read(defaults[name]) for name, choices in SETTING_VALUES.items()} == defaults


async def test_settings_outlast_a_load_an_undo_and_a_restart(serve):
    server = await serve()
    ada = await server.join("Ada")
    for line in ("/save one", "take pebble", "/color ON", "/width ３０", "/set image=yes", "/set brief on", "/undo"):
        await ada.types(line)
    assert "pebble" not in await ada.types("inventory")
    await ada.types("/load one")
    await server.restart()
    ada = await server.join("Ada", "connect")
    assert "\x1b[1;36mThe Quay" in ada.arrival
    assert max(map(wcwidth.width, ada.arrival.splitlines())) <= 30
    listing = await ada.types("/set")
    assert all(words in listing for words in ("image is on", "brief is on", "voice is off"))
    await ada.types("verbose")
    assert "brief is off" in await ada.types("/set brief")
    assert b"\x1b" not in (await server.join("Bo")).received


async def test_a_wrong_setting_changes_nothing_and_says_what_would_do(serve):
    server = await serve()
    ada = await server.join("Ada")
    for line, words in [
        ("/width 3", "20 to 500"),
        ("/width " + "9" * 3900, "20 to 500"),
        ("/paging -5", "5 to 200"),
        ("/encoding rot13", "GBK"),
        ("/colour {mauve}", "256"),
        ("/set volume 11", "no such setting"),
    ]:
        assert words in await ada.types(line)
    (player,) = server.game.players.values()
    assert player.settings == DEFAULT_SETTINGS


async def test_an_encoding_chosen_at_the_greeting_lets_a_name_in_and_is_kept(serve):
    server = await serve()
    client, bo = await server.connect(), await server.join("Bo")
    assert "now GBK" in await client.types("/encoding gb2312")
    await client.types(f"create 阿达 {PASSWORD}\r\n".encode("gbk"))
    assert await bo.hears("阿达 has entered")
    again = await server.join("阿达", "connect")
    await bo.types("say 灯笼")
    assert await again.until("灯笼".encode("gbk"))


async def test_what_an_encoding_lacks_gets_a_lookalike(serve):
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    await ada.types("/set encoding Latin-1")
    await bo.types("say Zoë’s café — Győr… 北")
    assert await ada.until("Zoë's café -- Gyor... ?".encode("latin-1"))


async def test_each_player_reads_the_game_in_their_own_language(serve):
    server = await serve()
    ada, bo = await server.connect(), await server.join("Bo")
    await ada.types("/language 中文")
    await ada.types(f"create Ada {PASSWORD}")
    assert "北" in await ada.types("look")
    assert "north, east" in await bo.types("look")
    await ada.types("/language auto")
    assert "north, east" in await ada.types("look")


async def test_a_link_is_never_broken(serve):
    server = await serve()
    ada = await server.join("Ada")
    await ada.types("/width 20")
    link = "http://localhost/media/" + "0a" * 16 + ".png"
    (player,) = server.game.players.values()
    player.tell(picture(link, "The Quay"))
    assert await ada.hears("Picture") == f"Picture of The Quay: {link}"


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def paged(server):
    ada = await server.join("Ada")
    ada.whole = (await ada.types("/help")).splitlines()
    await ada.types("/paging 6")
    return ada


async def test_pages_add_up_to_the_whole_answer(paged):
    pages = [await paged.types("/help")]
    while pages[-1].endswith(MORE):
        assert len(pages[-1].splitlines()) == 6
        pages.append(await paged.types(""))
    rows = [row.strip() for page in pages for row in page.splitlines() if row != MORE]
    assert len(pages) > 2
    assert rows == [row.strip() for row in paged.whole]


async def test_q_or_a_command_ends_the_paging_and_chat_is_not_held(server, paged):
    bo = await server.join("Bo")
    await paged.hears("Bo has entered")
    await paged.types("/help")
    await bo.types("say ahoy")
    await paged.hears("ahoy")
    assert await paged.types("Q") == ""
    await paged.types("/help")
    assert (await paged.types("east")).startswith("The Boathouse")


async def test_lines_typed_ahead_lose_nothing_and_get_a_prompt_each(paged):
    before = paged.received.count(GO_AHEAD)
    paged.send(b"/help\r\neast\r\n/quit\r\n")
    shown = await paged.last_words()
    assert all(row.strip() in shown for row in paged.whole)
    assert paged.received.count(GO_AHEAD) - before == 3
