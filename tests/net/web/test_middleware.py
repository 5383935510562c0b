"""Who the web port believes, and what it refuses."""

import asyncio

import aiohttp
import pytest

from mud.net.web.addresses import client_address
from mud.net.web.connection import ENDED, SIGNED_OUT
from mud.net.web.routes.files import PAGES
from mud.net.web.server import SOCKETS_A_PLAYER
from mud.net.web.sessions import MOST_SESSIONS_AN_ACCOUNT, REQUESTS_AT_ONCE
from mud.net.web.settings import WebSettings
from tests.support.browsers import make_admin
from tests.support.clients import PASSWORD

GUEST = {"way": "guest"}


async def test_every_file_of_the_page_is_served_under_the_policy(site, web_client):
    anyone = web_client(await site())
    for path in ["/", *(f"/book/{file.name}" for file in (PAGES / "book").iterdir())]:
        response = await anyone.get(path)
        assert response.status == 200, path
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
    assert "nosniff" in (await anyone.get("/nothing")).headers["X-Content-Type-Options"]


async def test_another_site_can_neither_sign_in_nor_play_nor_sign_out(site, web_client):
    server = await site()
    ada = await web_client(server).sign_in("Ada")
    (cookie,) = ada.http.cookie_jar
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Strict", "")
    for origin in ("http://elsewhere.example", "http://127.0.0.1:1", "null"):
        assert (await ada.post("/api/sign-in", GUEST, Origin=origin)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await ada.http.ws_connect("/api/play", headers={"Origin": origin})
    for token in ("", "wrong", "é"):
        assert (await ada.post("/api/sign-out", **{"X-CSRF-Token": token})).status == 403
    del ada.http.headers["Origin"]
    assert (await ada.post("/api/sign-out")).status == 403
    assert (await ada.json("/api/visit"))["visitor"]["name"] == "Ada"


async def test_a_loopback_server_answers_only_to_its_own_names(site, web_client):
    server = await site(web_url="https://MUD.example:443/")

    async def sign_in(host, origin):
        return await web_client(server, Host=host, Origin=origin).post("/api/sign-in", GUEST)

    assert (await sign_in("rebound.example:4080", "http://rebound.example:4080")).status == 403
    assert (await sign_in("localhost:4080", "http://localhost:4080")).status == 200
    assert (await sign_in("[::1]:4080", "http://[::1]:4080")).status == 200
    assert "Secure" in (await sign_in("mud.example", "https://mud.example")).headers["Set-Cookie"]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        ("", ["203.0.113.9"], "127.0.0.1"),
        ("10.0.0.1", ["203.0.113.9"], "127.0.0.1"),
        ("127.0.0.1", ["198.51.100.1, 203.0.113.9"], "203.0.113.9"),
        ("127.0.0.1, 10.0.0.0/8", ["198.51.100.1", "2001:db8::1 , 10.2.3.4"], "2001:db8::1"),
        ("127.0.0.1", ["203.0.113.9, unknown"], "127.0.0.1"),
        ("127.0.0.1", [], "127.0.0.1"),
    ],
)
def test_only_a_named_proxy_may_say_who_is_calling(proxies, forwarded, expected):
    assert client_address("127.0.0.1", forwarded, WebSettings(web_proxies=proxies)) == expected


@pytest.mark.parametrize(("proxies", "second"), [("", 429), ("127.0.0.1", 200)])
async def test_limits_count_by_the_address_that_is_believed(site, web_client, proxies, second):
    server = await site(web_proxies=proxies, no_throttle=False, new_players_per_hour=1)
    clients = [web_client(server, **{"X-Forwarded-For": f"203.0.113.{number}"}) for number in (1, 2)]
    assert [(await each.post("/api/sign-in", GUEST)).status for each in clients] == [200, second]


async def test_browsers_share_the_limits_on_guesses_connections_and_requests(site, web_client):
    server = await site(no_throttle=False, failed_logins_per_hour=1, connections_per_address=1)
    await server.join("Bo")
    ada = await web_client(server).sign_in("Ada")
    ada.socket = await ada.http.ws_connect("/api/play")
    await ada.hears("too many connections")
    assert await ada.close_code() == ENDED
    guess = {"way": "connect", "name": "Bo", "password": "a-wrong-guess"}
    assert [(await ada.post("/api/sign-in", guess)).status for _ in range(2)] == [403, 429]
    assert 429 in [(await ada.get("/api/saves")).status for _ in range(REQUESTS_AT_ONCE * 3)]


async def test_idle_sockets_are_counted_and_what_is_not_http_is_not_logged(site, web_client, caplog):
    server = await site(no_throttle=False, connections_per_address=1)
    links = [
        await asyncio.open_connection("127.0.0.1", server.settings["web_port"]) for _ in range(SOCKETS_A_PLAYER + 1)
    ]
    assert await links[-1][0].read() == b""
    for reader, writer in links[:-1]:
        writer.write(b"connect Ada my-password\r\n")
        assert b" 400 " in await reader.read()
    for _reader, writer in links:
        writer.close()
    assert (await web_client(server).get("/healthz")).status == 200
    assert [record.name for record in caplog.records] == ["mud.session.limits"]


async def test_a_ban_ends_the_game_and_the_visit(site, web_client):
    server = await site()
    await server.join("Root")
    await make_admin(server, "Root")
    root, ada = await server.join("Root", "connect"), await web_client(server).join("Ada")
    await root.types("/ban Ada")
    assert await ada.close_code() == ENDED
    assert (await ada.json("/api/visit"))["visitor"] is None


async def test_a_visit_expires_even_in_the_middle_of_play(site, web_client):
    server = await site(web_session_hours=2 / 3600)
    guest = await web_client(server).join(way="guest")
    assert await guest.close_code() == SIGNED_OUT
    assert (await guest.json("/api/visit"))["visitor"] is None


async def test_a_new_password_or_a_new_owner_of_the_name_ends_a_visit(site, web_client):
    server = await site()
    ada, bo = await web_client(server).sign_in("Ada"), await web_client(server).sign_in("Bo")
    await server.game.auth.change_password("Ada", "another-password")
    await server.game.store.accounts.delete("Bo")
    await server.join("Bo")
    assert [(await each.json("/api/visit"))["visitor"] for each in (ada, bo)] == [None, None]


async def test_an_account_keeps_only_its_newest_visits(site, web_client):
    server = await site()
    first = await web_client(server).sign_in("Ada")
    later = [await web_client(server).sign_in("Ada", "connect") for _ in range(MOST_SESSIONS_AN_ACCOUNT)]
    assert (await first.json("/api/visit"))["visitor"] is None
    assert (await later[0].json("/api/visit"))["visitor"]["name"] == "Ada"


async def test_bad_requests_get_plain_refusals(site, web_client, caplog):
    ada = await web_client(await site()).join("Ada")
    for body, status in [(b"\xff{", 400), (b"[" * 5000, 400), (b'{"way": "admin"}', 400), (b" " * 9000, 413)]:
        async with ada.http.post("/api/sign-in", data=body) as response:
            assert response.status == status
    refused = await ada.post("/api/sign-in", {"way": "create", "name": "<b>", "password": PASSWORD})
    assert "letters or digits" in await refused.text()
    assert (await ada.post("/api/sign-in", {"way": "create", "name": " ADA ", "password": PASSWORD})).status == 409
    for number in ("x", "-1", "9" * 30, "²"):
        assert (await ada.get(f"/api/history?before={number}")).status == 400
    assert (await ada.post("/api/completions", {"typed": 7})).status == 400
    assert "Traceback" not in caplog.text


async def test_media_serves_pictures_and_speech_and_nothing_else(site, web_client):
    server = await site()
    folder = server.settings["data"] / "media"
    folder.mkdir(exist_ok=True)
    for name in ("kept.png", "page.html", "drawing.svg", "../beside.png"):
        (folder / name).write_bytes(b"0123456789")
    anyone = web_client(server)
    served = await anyone.get("/media/kept.png", Range="bytes=2-4")
    assert (served.content_type, await served.text()) == ("image/png", "234")
    for name in ("page.html", "drawing.svg", "..%2Fbeside.png", "missing.png", "", "a%00.png"):
        assert (await anyone.get(f"/media/{name}")).status == 404
    assert (await anyone.get("/book/..%2Fconsole%2Fmain.js")).status == 404
