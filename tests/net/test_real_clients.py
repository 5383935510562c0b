"""The telnet, ssh and TinTin++ programs themselves, on a terminal."""

import asyncio
import os
import re
import shutil

import asyncssh
import pexpect
import pytest

from scripts.dev.server import free_port
from tests.support.clients import COLOUR, PASSWORD
from tests.support.quest import QUEST

PROMPT = "\n> "
TINTIN = shutil.which("tt++") or "/usr/games/tt++"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def spawn(*command, **variables):
    terminal = {"dimensions": (24, 60), "env": os.environ | {"TERM": "xterm-256color", **variables}}
    client = pexpect.spawn(command[0], list(command[1:]), encoding="utf-8", timeout=20, **terminal)
    client.delaybeforesend = None
    return client


def types(client, line, until=PROMPT):
    client.sendline(line)
    client.expect_exact(until)
    return COLOUR.sub("", client.before)


def finish_the_quest(client):
    for line, words in QUEST:
        _echo, *answer = types(client, line).splitlines()
        assert words in " ".join(answer)
        assert max(map(len, answer)) <= 60
    assert "Zoë 北" in types(client, "say Zoë 北").partition("\n")[2]
    assert "Goodbye" in types(client, "/quit", until=pexpect.EOF)


def ssh(port, name, known_hosts, checking, key=None):
    options = [f"UserKnownHostsFile={known_hosts}", f"StrictHostKeyChecking={checking}", "IdentityAgent=none"]
    options += [f"IdentityFile={key}", "BatchMode=yes"] if key else ["PubkeyAuthentication=no"]
    return spawn("ssh", "-F", "none", "-p", str(port), *(f"-o{option}" for option in options), f"{name}@127.0.0.1")


@needs("telnet")
async def test_telnet_makes_an_account_and_finishes_the_quest(serve):
    server = await serve()

    def play():
        with spawn("telnet", "127.0.0.1", str(server.port)) as client:
            client.expect_exact(PROMPT)
            types(client, "Ada", until="Choose a password: ")
            assert client.waitnoecho()
            shown = types(client, PASSWORD, until="Password again: ") + types(client, PASSWORD)
            assert "The Quay" in shown
            assert PASSWORD not in shown
            assert "\x1b[1;38;5;37mThe Quay" in client.before
            finish_the_quest(client)

    await asyncio.to_thread(play)


@needs("ssh")
async def test_ssh_knows_the_server_after_a_restart_and_finishes_the_quest(serve, tmp_path):
    port = free_port()
    server = await serve(ssh_port=port)

    def make_an_account():
        with ssh(port, "play", tmp_path / "known_hosts", "accept-new") as client:
            client.expect_exact(PROMPT)
            assert "The Quay" in types(client, f"create Ada {PASSWORD}")
            types(client, "/quit", until=pexpect.EOF)

    def play():
        with ssh(port, "ada", tmp_path / "known_hosts", "yes") as client:
            client.expect_exact("password: ")
            assert "The Quay" in types(client, PASSWORD)
            finish_the_quest(client)
        assert client.exitstatus == 0

    await asyncio.to_thread(make_an_account)
    await server.restart()
    await asyncio.to_thread(play)


@needs("ssh")
async def test_ssh_logs_in_by_key_then_completes_recalls_and_resizes(serve, tmp_path):
    port, key = free_port(), asyncssh.generate_private_key("ssh-ed25519")
    server = await serve(ssh_port=port)
    (tmp_path / "key").touch(0o600)
    key.write_private_key(tmp_path / "key")
    await (await server.join("Ada")).types(f"/key add {key.export_public_key().decode().strip()}")

    def play():
        with ssh(port, "ada", tmp_path / "known_hosts", "accept-new", key=tmp_path / "key") as client:
            client.expect_exact(PROMPT)
            client.send("take peb\t")
            client.expect_exact("pebble ")
            client.setwinsize(24, 30)
            assert "You take" in types(client, "")
            assert "pebble" in types(client, "\x1b[A\x01\x1b[1;5C\x17drop").partition("You drop")[2]
            assert 25 < max(map(len, types(client, "look").splitlines())) <= 30

    await asyncio.to_thread(play)


TINTIN_SCRIPT = r"""#nop GMCP is left to scripts.;
#config charset UTF-8
#event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\}}
#event {IAC SB GMCP Room.Info IAC SE} {#var room {%0}}
#event {IAC SB GMCP Char.Vitals IAC SE} {#var vitals {%0}}
#action {look around first} {#send guest}
"""


@needs(TINTIN)
async def test_tintin_gets_colour_compression_and_what_its_mapper_needs(serve, tmp_path):
    server = await serve()
    script = tmp_path / "play.tin"
    script.write_text(f"{TINTIN_SCRIPT}#session game 127.0.0.1 {server.port}\n")

    def shown(client, expression):
        client.send(f"#showme {{<<{expression}>>}}\r")
        client.expect(r"<<([^$<>]*)>>")
        return client.match[1]

    def play():
        with spawn(TINTIN, "-G", str(script), HOME=str(tmp_path)) as client:
            client.expect_exact("Exits:")
            assert re.search(r"38;2;26;160;170m(\x1b\[[0-9;]*m)*The Quay", client.before)
            east = shown(client, "$room[exits][e]")
            client.send("east\r")
            client.expect_exact("Exits:")
            assert shown(client, "$room[num] $room[name] $vitals[hp]") == f"{east} The Boathouse 20"
            client.send("say Zoë 北\r")
            client.expect_exact('You say, "Zoë 北')
            client.send("#info mccp\r")
            client.expect(r"MCCP2: TOTAL IN: +[1-9]")
            client.send("/quit\r")
            client.expect_exact("Goodbye.")

    await asyncio.to_thread(play)
