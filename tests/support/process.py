"""The `mud` command as a child process, for what only a process can show: signals, exit codes and its console."""

import asyncio
import os
import subprocess
import sys

from scripts.dev.server import free_port
from tests.support.clients import TelnetServerBase
from tests.support.server import plain_settings

MUD = (sys.executable, "-m", "mud")
TIMEOUT = 90


def clean_environment(**variables):
    """A developer's own database or keys must not take part in a test."""
    return {name: value for name, value in os.environ.items() if not name.startswith("MUD_")} | variables


def as_flags(settings):
    flags = {f"--{name.replace('_', '-')}": value for name, value in settings.items()}
    return [flag if value is True else f"{flag}={value}" for flag, value in flags.items() if value not in (None, "")]


def run_mud(*words, cwd, stdin="", **variables):
    command = [*MUD, *map(str, words)]
    environment = clean_environment(**variables)
    return subprocess.run(
        command, input=stdin, cwd=cwd, env=environment, capture_output=True, text=True, timeout=TIMEOUT, check=False
    )


class ServerProcess(TelnetServerBase):
    """`async with ServerProcess(tmp_path) as server:`. It can be killed and started again on the same data."""

    def __init__(self, folder, **settings):
        super().__init__()
        self.settings = plain_settings(folder / "data") | settings
        self.process = None
        self._folder = folder

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        self.kill()
        self.drop_players()

    @property
    def console(self):
        return (self._folder / "console").read_text()

    async def start(self):
        self.port = free_port()
        command = [*MUD, "serve", *as_flags(self.settings | {"telnet_port": self.port})]
        with (self._folder / "console").open("w") as console:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
                cwd=self._folder,
                env=clean_environment(),
            )
        try:
            async with asyncio.timeout(TIMEOUT):
                while "Ready" not in self.console:
                    assert self.process.poll() is None, self.console
                    await asyncio.sleep(0.02)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    async def terminate(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return await asyncio.to_thread(self.process.wait, TIMEOUT)
