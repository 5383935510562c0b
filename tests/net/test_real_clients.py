"""The telnet and ssh programs themselves, on a terminal."""

import asyncio
import shutil

import pexpect
import pytest

from tests.support.clients import PASSWORD
from tests.support.quest import QUEST
from tests.support.server import free_port

PROMPT = "\n> "


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def spawn(*command):
    client = pexpect.spawn(command[0], list(command[1:]), encoding="utf-8", timeout=20, dimensions=(24, 60))
    client.delaybeforesend = None
    return client


def types(client, line, until=PROMPT):
    client.sendline(line)
    client.expect_exact(until)
    return client.before


def finish_the_quest(client):
    for line, words in QUEST:
        _echo, *answer = types(client, line).splitlines()
        assert words in " ".join(answer)
        assert max(map(len, answer)) <= 60
    assert "Zoë 北" in types(client, "say Zoë 北").partition("\n")[2]
    assert "Goodbye" in types(client, "/quit", until=pexpect.EOF)


def ssh(port, name, known_hosts, checking):
    options = [f"UserKnownHostsFile={known_hosts}", f"StrictHostKeyChecking={checking}", "PubkeyAuthentication=no"]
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
