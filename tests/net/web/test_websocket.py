"""A game over the WebSocket, and what becomes of it when the socket goes."""

import asyncio

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.net.web.connection import ELSEWHERE, ENDED, SIGNED_OUT
from mud.net.web.scrollback import MOST_CHARACTERS, MOST_PASSAGES, Scrollback
from mud.session.connection import Line
from mud.session.limits import LimitSettings
from mud.text import verbatim
from tests.support.browsers import until
from tests.support.clients import PASSWORD
from tests.support.quest import QUEST


async def test_the_quest_fills_the_panels(site, web_client):
    ada = await web_client(await site()).join("Ada")
    assert [(room["name"], room["ways"][0]["is_known"]) for room in ada.panels["map"]] == [("The Quay", False)]
    for line, words in QUEST:
        assert words in await ada.types(line)
    spots = {room["name"]: (room["x"], room["y"]) for room in ada.panels["map"]}
    assert spots == {"The Beacon": (0, 0), "The Quay": (1, 0), "The Drowned Bell": (1, -1), "The Boathouse": (2, 0)}
    assert [(quest["name"], quest["is_done"]) for quest in ada.panels["quests"]] == [("Light the Beacon", True)]
    assert "storm lantern" in [item["name"] for item in ada.panels["inventory"]]


async def test_a_menu_has_plain_actions_and_no_puzzle_or_hidden_thing(site, web_client):
    ada = await web_client(await site()).join("Ada")
    await ada.types("east")
    await ada.types("take crowbar")

    async def menu(name):
        return [choice["command"] for choice in await ada.json(f"/api/actions?name={name}")]

    assert await menu("nailed crate") == ["examine nailed crate"]
    assert await menu("crowbar") == ["examine crowbar", "wield crowbar", "drop crowbar"]
    assert await menu("silver locket") == []


async def test_a_guest_and_their_narrated_turn_outlast_a_refresh(narrated, model, web_client):
    server = await narrated()
    guest = await web_client(server).join(way="guest")
    may_answer = asyncio.Event()

    async def slowly(_request):
        await may_answer.wait()
        return "The fog takes no notice."

    model.replies = [slowly]
    await guest.socket.send_str("scold the fog")
    await until(lambda: model.requests)
    await guest.socket.close()
    may_answer.set()
    assert "The fog takes no notice." in await guest.open()
    assert [player.name for player in server.game.players.values()] == ["Guest1"]


async def test_a_question_is_asked_again_after_a_refresh_and_its_answer_is_not_kept(site, web_client):
    ada = await web_client(await site()).join("Ada")
    await ada.types("/password")
    await ada.socket.close()
    await ada.open()
    assert (ada.prompt["question"], ada.prompt["is_hidden"]) == ("Current password: ", True)
    await ada.types(PASSWORD)
    await ada.socket.close()
    await ada.open()
    assert PASSWORD not in str(ada.passages)


async def test_a_closed_page_leaves_the_world_after_a_while(site, web_client):
    server = await site(link_dead_seconds=0.05)
    ada, guest = await web_client(server).join("Ada"), await web_client(server).join(way="guest")
    await ada.types("take pebble")
    await asyncio.gather(ada.socket.close(), guest.socket.close())
    await until(lambda: not server.game.sessions and not server.game.players)
    assert (await guest.json("/api/visit"))["visitor"] is None
    await ada.open()
    assert "pebble" in await ada.types("inventory")


async def test_another_window_or_client_takes_over(site, web_client):
    server = await site()
    ada = await web_client(server).join("Ada")
    first = ada.socket
    assert "The Quay" in await ada.open()
    assert await ada.close_code(first) == ELSEWHERE
    await server.join("Ada", how="connect")
    await ada.hears("logged in from somewhere else")
    assert await ada.close_code() == ENDED


async def test_signing_out_leaves_the_world_and_spends_the_cookie(site, web_client):
    server = await site()
    ada = await web_client(server).join("Ada")
    (cookie,) = ada.http.cookie_jar
    await ada.post("/api/sign-out")
    assert await ada.close_code() == SIGNED_OUT
    await until(lambda: not server.game.players)
    assert (await ada.get("/api/saves", Cookie=f"{cookie.key}={cookie.value}")).status == 401


async def test_a_shutdown_says_goodbye_and_lets_the_page_try_again(site, web_client):
    server = await site()
    ada = await web_client(server).join("Ada")
    stopping = asyncio.create_task(server.stop())
    await ada.hears("shutting down")
    assert await ada.close_code() == aiohttp.WSCloseCode.SERVICE_RESTART
    await stopping


async def test_a_long_paste_runs_whole_and_in_order(site, web_client):
    ada = await web_client(await site()).join("Ada")
    for number in range(300):
        await ada.socket.send_str(f"say {number}")
    await ada.hears('"299')
    said = [int("".join(filter(str.isdigit, line))) for line in ada.words().splitlines() if "You say" in line]
    assert said == list(range(300))


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("x" * (LimitSettings().largest_frame + 1), aiohttp.WSCloseCode.MESSAGE_TOO_BIG),
        (b"look", aiohttp.WSCloseCode.UNSUPPORTED_DATA),
    ],
    ids=["too large", "binary"],
)
async def test_a_bad_frame_closes_only_the_socket(site, web_client, frame, code):
    ada = await web_client(await site()).join("Ada")
    assert "was not run" in await ada.types("𝄞" * (LimitSettings().longest_line + 1))
    await (ada.socket.send_bytes if isinstance(frame, bytes) else ada.socket.send_str)(frame)
    assert await ada.close_code() == code
    assert "was not run" in await ada.open()


async def test_a_page_that_reads_nothing_is_cut_off_and_can_come_back(site, web_client):
    server = await site()
    ada = await web_client(server).join("Ada")
    (player,) = server.game.players.values()
    for _ in range(40):
        player.session.connection.send([Line("wave " * 10_000)], None)
    assert await ada.close_code() is None
    player.tell(verbatim("The sea is calm again."))
    await ada.open()
    await ada.hears("calm again")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["typed", "answer", "unasked"]), st.integers(0, 40_000)), max_size=120))
def test_what_is_kept_for_a_refresh_is_bounded_and_ends_with_the_newest(told):
    story = Scrollback()
    for kind, size in told:
        story.add(kind, [Line("x" * size)])
        assert len(story.passages) <= MOST_PASSAGES
        assert sum(len(line.words) for passage in story.passages for line in passage.lines) <= MOST_CHARACTERS + 40_000
        assert len(story.passages[-1].lines[-1].words) == size
