import asyncio
import shutil
import socket
import subprocess
import sys

import pytest

from mud.cli.failure import Failure
from mud.cli.main import main
from scripts.dev.server import free_port
from tests.support.process import ServerProcess, as_flags, run_mud
from tests.support.quest import QUEST
from tests.support.server import SALTMARSH, plain_settings


@pytest.fixture
def failure(tmp_path, monkeypatch, capsys):
    """What `mud serve` says as it refuses to start."""
    monkeypatch.chdir(tmp_path)

    def run(**settings):
        assert main(["serve", *as_flags(plain_settings(tmp_path / "data") | {"telnet_port": free_port()} | settings)])
        printed = capsys.readouterr()
        assert "Ready" not in printed.out
        return printed.err

    return run


@pytest.mark.parametrize("kind", ["telnet", "ssh", "web"])
def test_a_busy_port_is_one_message(failure, kind):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = failure(**{f"{kind}_port": port})
    assert message == f"mud: Port {port} is already in use. Stop what is using it, or choose another --{kind}-port.\n"


def test_a_broken_world_names_its_line_and_touches_no_data(failure, tmp_path):
    world = shutil.copytree(SALTMARSH, tmp_path / "world")
    area = world / "areas" / "harbour.yaml"
    area.write_text(area.read_text().replace("east: boathouse", "east: boathuose"))
    assert "harbour.yaml:7" in failure(world=world)
    assert not (tmp_path / "data").exists()


def test_a_damaged_host_key_is_reported_and_left_alone(failure, tmp_path):
    key = tmp_path / "data" / "ssh_host_ed25519_key"
    key.parent.mkdir()
    key.write_text("half a key")
    assert "Can't use the SSH host key" in failure(ssh_port=free_port())
    assert key.read_text() == "half a key"


async def test_a_host_key_that_worked_is_checked_again_once_it_changes(serve):
    server = await serve(ssh_port=free_port())
    reader, writer = await asyncio.open_connection("127.0.0.1", server.settings["ssh_port"])
    assert (await reader.readline()).startswith(b"SSH-2.0")
    writer.close()
    key = server.settings["data"] / "ssh_host_ed25519_key"
    key.write_text(key.read_text().replace("b3Bl", "AAAA"))
    with pytest.raises(Failure, match="Can't use the SSH host key"):
        await server.restart()


def test_serving_loads_no_ssh_or_web_library_until_it_is_called():
    probe = "import sys, mud.cli.commands.serve; print({'asyncssh', 'aiohttp', 'prometheus_client'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"


def test_settings_that_cannot_work_are_explained(failure, tmp_path, monkeypatch):
    assert "Every port is turned off" in failure(telnet_port=0)
    assert "--llm-provider" in failure(narrator="api")
    (tmp_path / "file").touch()
    assert "file" in failure(data=tmp_path / "file")
    monkeypatch.setenv("MUD_LLM_API_KEYS", "sk-secret")
    message = failure(narrator="auto")
    assert "provider" in message
    assert "sk-secret" not in message


def test_play_reads_a_pipe_to_its_end_and_carries_on_next_time(tmp_path):
    flags = ("--world", SALTMARSH, "--narrator", "off", "--embedder", "off")
    played = run_mud("play", *flags, cwd=tmp_path, stdin="\ufeff" + "\r\n".join(line for line, _ in QUEST))
    assert (played.returncode, played.stderr) == (0, "")
    assert "beacon roars up" in played.stdout
    assert "The Beacon" in run_mud("play", *flags, cwd=tmp_path).stdout.splitlines()


async def test_serve_says_how_to_connect_and_an_admin_is_granted_while_it_runs(tmp_path):
    async with ServerProcess(tmp_path, ssh_port=free_port(), web_port=free_port()) as server:
        (ready,) = [line for line in server.console.splitlines() if line.startswith("Ready")]
        assert f"telnet 127.0.0.1 {server.port}" in ready
        assert f"ssh -p {server.settings['ssh_port']} play@127.0.0.1" in ready
        assert "--host 0.0.0.0" in ready
        assert f"http://127.0.0.1:{server.settings['web_port']}/" in ready
        await server.join("Ada")
        statuses = [
            await asyncio.to_thread(main, ["admin", "grant", name, "--data", str(tmp_path / "data")])
            for name in ("ada", "Nobody")
        ]
        assert statuses == [0, 1]
        assert "Ada (admin)" in await (await server.join("Ada", "connect")).types("/status")
