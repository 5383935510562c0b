"""The Dockerfile and the Compose files agree with the code, and the image's command and health check work.

No Docker engine is needed: the command runs here, in the Dockerfile's environment.
"""

import asyncio
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from ipaddress import ip_address, ip_network
from pathlib import Path

import yaml

from mud.cli.settings import Settings
from scripts.dev.server import free_port
from tests.support.clients import TelnetServerBase
from tests.support.process import TIMEOUT, clean_environment

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
DEFAULTS = Settings()
PORTS = [str(port) for port in (DEFAULTS.telnet_port, DEFAULTS.ssh_port, DEFAULTS.web_port)]


def instruction(name):
    """The last of its kind in the Dockerfile."""
    return re.findall(rf"^{name} (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[-1]


def command(name):
    words = json.loads(instruction(name)[instruction(name).index("[") :])
    return [word.replace("/opt/hearthwick", str(ROOT)) for word in words]


def variables():
    return dict(word.split("=", 1) for word in shlex.split(instruction("ENV")))


def compose(name):
    return yaml.load((ROOT / name).read_text(), yaml.BaseLoader)


def enters_the_image(name):
    """As Docker reads .dockerignore: the last pattern that matches a path, or a folder above it, decides."""
    parts, enters = name.split("/"), True
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        pattern = line.removeprefix("!").split("/")
        if pattern[0] == "**":
            matches = any(fnmatch(part, pattern[1]) for part in parts)
        else:
            matches = len(pattern) <= len(parts) and all(map(fnmatch, parts, pattern))
        enters = line.startswith("!") if matches else enters
    return enters


def test_the_image_gets_all_of_the_code_and_no_secrets():
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    folders = [*wheel["packages"], *wheel["force-include"], "deploy/docker"]
    listed = subprocess.check_output(["git", "ls-files", "-z", *folders], cwd=ROOT, text=True).split("\0")[:-1]
    needed = [*listed, "pyproject.toml", PROJECT["project"]["readme"], "scripts/install"]
    needed += (
        str((ROOT / name).resolve().relative_to(ROOT.resolve())) for name in listed if (ROOT / name).is_symlink()
    )
    assert "mud/cli/main.py" in needed
    assert [name for name in needed if not enters_the_image(name)] == []
    private = [".env", "mud.toml", "data/hearthwick.db", "world/data/hearthwick.db", ".git/config", ".venv/bin/pip"]
    assert [name for name in private if enters_the_image(name)] == []


def test_the_image_agrees_with_the_code():
    python = tuple(map(int, re.match(r"python:(\d+)\.(\d+)", instruction("FROM")).groups()))
    assert python >= tuple(map(int, PROJECT["project"]["requires-python"].removeprefix(">=").split(".")))
    assert instruction("ARG").removeprefix("EXTRAS=").strip('"') in PROJECT["project"]["optional-dependencies"]
    assert instruction("EXPOSE").split() == PORTS
    assert int(instruction("USER")) > 0
    assert instruction("VOLUME") == instruction("WORKDIR") == variables()["MUD_DATA"] == variables()["HOME"]


def test_the_compose_files_agree_with_the_code():
    mud = compose("compose.yaml")["services"]["mud"]
    assert [port.rsplit(":", 2)[1:] for port in mud["ports"]] == [[port, port] for port in PORTS]
    assert mud["volumes"] == [f"data:{instruction('VOLUME')}"]
    caddy, mariadb = compose("deploy/docker/caddy.yaml"), compose("deploy/docker/mariadb.yaml")
    given = variables() | caddy["services"]["mud"]["environment"] | mariadb["services"]["mud"]["environment"]
    named = {name.removeprefix("MUD_").lower() for name in given if name.startswith("MUD_")}
    assert named <= Settings.model_fields.keys()

    assert caddy["services"]["mud"]["ports"] == mud["ports"][:2]
    assert f"reverse_proxy mud:{DEFAULTS.web_port}\n" in (ROOT / "deploy/docker/Caddyfile").read_text()
    proxy = caddy["services"]["caddy"]["networks"]["default"]["ipv4_address"]
    (network,) = caddy["networks"]["default"]["ipam"]["config"]
    assert given["MUD_WEB_PROXIES"] == proxy
    assert [ip_address(proxy) in ip_network(network[part]) for part in ("subnet", "ip_range")] == [True, False]


async def test_the_command_serves_a_world_in_the_volume_and_the_health_check_follows_it(tmp_path):
    server = TelnetServerBase()
    server.port = free_port()
    environment = clean_environment(
        **{name: value.replace("/data", str(tmp_path)) for name, value in variables().items()}
        | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "MUD_HOST": "127.0.0.1"}
        | {"MUD_TELNET_PORT": str(server.port), "MUD_WEB_PORT": str(free_port()), "MUD_SSH_PORT": "0"}
        | {"MUD_NARRATOR": "off", "MUD_EMBEDDER": "off"}
    )

    def health():
        return subprocess.run(command("HEALTHCHECK"), env=environment, capture_output=True, timeout=TIMEOUT).returncode

    for name, room in (("Ada", "The Carrier's Yard"), ("Bo", "The Mule's Yard")):
        assert health() == 1
        words = command("ENTRYPOINT") + command("CMD")
        process = await asyncio.create_subprocess_exec(*words, cwd=tmp_path, env=environment, stdout=subprocess.PIPE)
        try:
            async with asyncio.timeout(TIMEOUT):
                assert (await process.stdout.readline()).startswith(b"Ready")
            assert health() == 0
            assert room in (await server.join(name)).arrival
        finally:
            server.drop_players()
            process.terminate()
            status = await process.wait()
        assert status == 0
        for area in (tmp_path / "world/areas").rglob("*.yaml"):
            area.write_text(area.read_text().replace("The Carrier's Yard", "The Mule's Yard"))
