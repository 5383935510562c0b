"""Installs Hearthwick outside the checkout and plays it: python -m scripts.dev.check_wheel [--only wheel|git]

One copy comes from a wheel, which is built from a source archive. Another is the last commit, from a git URL. Each has
to serve, narrate through a scripted API and run an example plug-in. Every dependency has to come as a wheel, so that
nobody needs a compiler.
"""

import argparse
import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any

from mud.building.scaffold import TEMPLATES
from scripts.dev.server import PATIENCE_SECONDS, TelnetClient, free_port, plain_environment

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("mud", "memory", "world")
NO_MODELS = ("--narrator", "off", "--embedder", "off")
SOURCES = {"wheel": "a wheel", "git": "a git URL"}
PROSE = "The bar is cold, and heavier than it looks."
MIGRATE = """
import sqlalchemy
from mud.store.db import schema
with sqlalchemy.create_engine("sqlite://").begin() as connection:
    schema.upgrade(connection)
    print(sqlalchemy.inspect(connection).get_table_names())
"""
# Whatever loads late has to find its libraries among the plain dependencies too.
IMPORT_THE_REST = (
    "import mud.net.ssh.server, mud.net.web.server, mud.agent.api.client, "
    "mud.cli.commands.build, mud.cli.commands.import_"
)


class Installed:
    """Hearthwick installed in a new virtual environment."""

    def __init__(self, folder: Path, requirement: str) -> None:
        self.folder = folder
        self.bin = folder / "venv" / "bin"
        self.environment = {name: value for name, value in plain_environment().items() if name != "PYTHONPATH"}
        # Without this, every command would compile the libraries again.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.run(sys.executable, "-m", "venv", "--without-pip", "venv")
        pip = (sys.executable, "-m", "pip", "--python", self.bin / "python")
        self.run(*pip, "install", "--quiet", "--no-compile", "--only-binary", ":all:", requirement)

    def run(self, *command: str | Path, stdin: str = "") -> str:
        done = subprocess.run(
            command, input=stdin, cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8"
        )
        require(done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def mud(self, *words: str, stdin: str = "") -> str:
        return self.run(self.bin / "mud", *words, stdin=stdin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=SOURCES)
    parser.add_argument("--git", dest="only", action="store_const", const="git", help="the same as --only git")
    only = parser.parse_args().only
    sources = [only] if only else list(SOURCES)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as threads:
        # Installing is mostly waiting, so the copies are made side by side.
        copies = threads.map(install, sources, [Path(scratch, source) for source in sources])
        for source, installed in zip(sources, copies, strict=True):
            check_files(installed)
            if source == sources[0]:
                check_commands(installed)
            asyncio.run(check_serving(installed))
            print(f"Installed from {SOURCES[source]}, Hearthwick serves, narrates and runs a plug-in.", flush=True)


def install(source: str, folder: Path) -> Installed:
    folder.mkdir()
    return Installed(folder, f"git+{ROOT.as_uri()}" if source == "git" else str(built_wheel(folder)))


def built_wheel(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "build", "--quiet", "--outdir", folder / "dist", ROOT], check=True)
    return next(folder.glob("dist/*.whl"))


def check_files(installed: Installed) -> None:
    packages = next(installed.folder.glob("venv/lib/*/site-packages"))
    listing = ["git", "-C", str(ROOT), "ls-tree", "-rz", "--name-only", "HEAD", *PACKAGES]
    names = subprocess.check_output(listing, encoding="utf-8").split("\0")[:-1]
    missing = [name for name in names if (ROOT / name).exists() and not (packages / name).is_file()]
    require(bool(names) and not missing, f"These were not installed: {missing}")


def check_commands(installed: Installed) -> None:
    played = installed.mud("play", *NO_MODELS, stdin="look\n/save\n/language zh\ninventory\n")
    require("Saved as quicksave" in played, f"mud play saved nothing:\n{played}")
    require("你" in played, f"mud play has no Chinese:\n{played}")
    installed.mud("new", "mine")
    installed.mud("check", "mine")
    for template in TEMPLATES:
        installed.mud("new", template, "--template", template)
        installed.mud("check", template)
    installed.mud("playtest", "last-plane")
    require("accounts" in installed.run(installed.bin / "python", "-c", MIGRATE), "The migrations made no tables.")
    installed.run(installed.bin / "python", "-c", IMPORT_THE_REST)
    installed.mud("doctor", *(f"--{way}-port={free_port()}" for way in ("telnet", "ssh", "web")))


async def check_serving(installed: Installed) -> None:
    # Imported by name, to keep mypy out of the untyped test helpers.
    scripted = import_module("tests.support.scripted_model")

    def reply(request: dict[str, Any]) -> object:
        if not request.get("tools"):
            return "NONE"
        has_acted = any(message["role"] == "tool" for message in request["messages"])
        return PROSE if has_acted else scripted.action("take iron bar")

    shutil.copy(ROOT / "examples" / "plugins" / "board.py", installed.folder)
    async with scripted.ScriptedModel(reply) as model:
        await serve_and_play(installed, f"--llm-url={model.url}", "--llm-model=scripted", "--plugins=board.py")


async def serve_and_play(installed: Installed, *flags: str) -> None:
    telnet, ssh, web = free_port(), free_port(), free_port()
    flags += (f"--telnet-port={telnet}", f"--ssh-port={ssh}", f"--web-port={web}")
    server = await asyncio.create_subprocess_exec(
        installed.bin / "mud", "serve", *flags, cwd=installed.folder, env=installed.environment, stdout=subprocess.PIPE
    )
    assert server.stdout
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (line := await server.stdout.readline()).startswith(b"Ready"):
                require(bool(line), "mud serve did not start.")
            ada = await TelnetClient.enter(telnet, "create Ada tide-and-tallow")
            require("Exits" in await ada.types("look"), "A telnet player saw no room.")
            told = await ada.types("I wonder whether something here would do as a lever")
            require(PROSE in told, f"The narrator's prose did not arrive: {told}")
            require("iron bar" in await ada.types("inventory"), "The narrator's action changed nothing.")
            await ada.types("/post Mule for sale")
            require("1. Ada: Mule for sale" in await ada.types("/board all"), "The plug-in kept no notice.")
            reader, writer = await asyncio.open_connection("127.0.0.1", ssh)
            require((await reader.readline()).startswith(b"SSH-2.0"), "The SSH port did not answer.")
            writer.close()
            ada.close()
        check_pages(f"http://127.0.0.1:{web}/")
    finally:
        if server.returncode is None:
            server.terminate()
        status = await server.wait()
    require(status == 0, "mud serve did not stop cleanly.")


def check_pages(address: str) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    page = direct.open(address, timeout=PATIENCE_SECONDS).read().decode()
    parts = re.findall(r'(?:src|href)="/?([^":]+\.\w+)"', page)
    require(bool(parts), "The front page names no script or style.")
    for part in parts:
        direct.open(address + part, timeout=PATIENCE_SECONDS).close()


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SystemExit(otherwise)


if __name__ == "__main__":
    main()
