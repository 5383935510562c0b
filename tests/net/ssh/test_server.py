import asyncio
import stat

import asyncssh
import pytest

from scripts.dev.server import free_port
from tests.support.clients import COLOUR, PASSWORD, TIMEOUT


@pytest.fixture
async def server(serve):
    return await serve(ssh_port=free_port())


def connect(server, name="play", **options):
    options = {"client_keys": None, "known_hosts": None, "config": None, "agent_path": None} | options
    return asyncssh.connect("127.0.0.1", server.settings["ssh_port"], username=name, **options)


async def shell(link):
    return await link.create_process(term_type="tmux-256color", term_size=(80, 24), encoding=None)


async def until(process, words="\n> "):
    return (await asyncio.wait_for(process.stdout.readuntil(words.encode()), TIMEOUT)).decode()


async def guest_shell(link):
    process = await shell(link)
    await until(process)
    process.stdin.write(b"guest\r")
    await until(process)
    return process


@pytest.mark.parametrize("name", ["play", "nobody", "first.last"])
async def test_a_name_without_an_account_reaches_the_greeting(server, name):
    async with connect(server, name) as link:
        assert "Welcome to Saltmarsh" in await until(await shell(link))


async def test_an_account_needs_its_password(server):
    await server.join("Zoë")
    for password in (None, "not-the-password"):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server, "ZOË", password=password)
    async with connect(server, "ZOË", password=PASSWORD) as link:
        assert "The Quay" in await until(await shell(link))


async def test_a_key_logs_in_from_when_it_is_added_until_it_is_removed(server):
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    ada = await server.join("Ada")
    assert "not a public key" in await ada.types("/key add ssh-ed25519 nonsense")
    assert "1. ssh-ed25519" in await ada.types(f"/key add {key.export_public_key().decode().strip()} ada@home")
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server, "Ada", client_keys=[other])
    async with connect(server, "Ada", client_keys=[other, key]) as link:
        assert "no SSH keys" in (await link.run(input="/key remove 1\n")).stdout
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server, "Ada", client_keys=[key])


async def test_nothing_but_the_game_is_offered(server):
    for request in (
        lambda link: link.run("true"),
        lambda link: link.start_sftp_client(),
        lambda link: link.open_connection("127.0.0.1", server.port),
        lambda link: link.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port),
    ):
        async with connect(server) as link:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await request(link)


@pytest.mark.parametrize("ending", ["\r", "\n", "\r\n"])
async def test_a_paste_runs_in_order_with_one_prompt_a_line(server, ending):
    async with connect(server) as link:
        process = await guest_shell(link)
        process.stdin.write("".join(f"say line{number}.{ending}" for number in range(130)).encode())
        process.stdin.write_eof()
        shown = (await process.wait(timeout=TIMEOUT)).stdout.decode()
    answers = [line for line in shown.splitlines() if "You say" in line]
    assert [f"line{number}." in answer for number, answer in enumerate(answers)] == [True] * 130
    assert shown.count("\n> ") == 130


async def test_a_half_typed_line_survives_a_resize_a_stray_byte_and_news(server):
    bo = await server.join("Bo")
    async with connect(server) as link:
        process = await guest_shell(link)
        process.stdin.write(b"oops\x03ea\xe9s\x7f\x7f")
        await until(process, "\ufffds")
        process.change_terminal_size(40, 24)
        await bo.types("say ahoy")
        assert "ahoy" in await until(process, "\n> ea")
        process.stdin.write(b"st\r")
        room = COLOUR.sub("", await until(process)).splitlines()
    assert "The Boathouse" in room
    assert max(map(len, room)) <= 40


async def test_passwords_are_neither_echoed_nor_recalled(server):
    async with connect(server) as link:
        process = await shell(link)
        await until(process)
        process.stdin.write(b"connect Nobody wrong-one\r")
        await until(process)
        process.stdin.write(b"Ada\r")
        shown = await until(process, "password: ")
        for prompt in ("again: ", "\n> "):
            process.stdin.write(PASSWORD.encode() + b"\r")
            shown += await until(process, prompt)
        process.stdin.write(b"\x1b[A" * 4 + b"\x15look\r")
        shown += await until(process)
    assert "look" in shown
    assert PASSWORD not in shown
    assert "wrong-one" not in shown


async def test_a_script_is_played_to_its_end_without_a_terminal(server):
    async with connect(server) as link:
        played = await link.run(input="guest\neast\ntake crowbar")
    assert (played.exit_status, "The Boathouse" in played.stdout.splitlines()) == (0, True)
    assert "You take" in played.stdout


async def test_the_host_key_is_private(server):
    async with connect(server):
        pass
    assert stat.S_IMODE((server.settings["data"] / "ssh_host_ed25519_key").stat().st_mode) == 0o600


async def test_ssh_counts_towards_an_address_s_connections(serve):
    server = await serve(ssh_port=free_port(), no_throttle=False, connections_per_address=1)
    await server.connect()
    with pytest.raises(asyncssh.DisconnectError, match="too many connections"):
        await connect(server)


async def test_tab_completes_what_the_player_can_see_and_nothing_else(server):
    async with connect(server) as link:
        process = await guest_shell(link)
        for keys, shown in [
            ("inven\t", "inventory "),
            ("\x15/scr\t", "/screenreader "),
            ("\x15/s\t", "/saves  /screenreader  /set"),
            ("\x15say crow\t", "say crow"),
            ("!\r", '"crow!"'),
        ]:
            process.stdin.write(keys.encode())
            await until(process, shown)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("say one two\x17three", "one three"),
        ("say one three\x1b[1;5Dtwo \x1bOF four", "one two three four"),
        ("say one\x1b[5~\x1b[15~ two", "one two"),
        ("\x1b[200~say one\ttwo\u3000三\x1b[201~", "one two 三"),
    ],
)
async def test_keys_edit_the_line_or_do_nothing(server, keys, said):
    async with connect(server) as link:
        process = await guest_shell(link)
        process.stdin.write(f"{keys}\r".encode())
        assert f'You say, "{said}"' in await until(process)


async def test_a_password_typed_ahead_of_its_prompt_is_not_recalled(server):
    await server.join("Ada")
    async with connect(server) as link:
        process = await shell(link)
        await until(process)
        process.stdin.write(f"Ada\r{PASSWORD}\r".encode())
        await until(process, "Exits")
        await until(process)
        process.stdin.write(b"\x1b[A\x19\x15look\r")
        assert PASSWORD not in await until(process)


async def test_a_gbk_terminal_is_understood_and_answered(server):
    bo = await server.join("Bo")
    async with connect(server) as link:
        process = await guest_shell(link)
        process.stdin.write(b"/encoding gbk\r")
        await until(process)
        process.stdin.write("say 灯笼\r".encode("gbk"))
        await asyncio.wait_for(process.stdout.readuntil('"灯笼"'.encode("gbk")), TIMEOUT)
    assert await bo.hears("灯笼")


@pytest.mark.parametrize(("terminal", "variables"), [("dumb", {}), ("xterm", {"NO_COLOR": "1"})])
async def test_a_terminal_can_do_without_colour(server, terminal, variables):
    async with connect(server) as link:
        process = await link.create_process(term_type=terminal, env=variables, encoding=None)
        assert "\x1b" not in await until(process)
