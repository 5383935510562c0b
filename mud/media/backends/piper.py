"""The local text-to-speech backend, which uses Piper."""

import asyncio
import base64
import re
from contextlib import AsyncExitStack
from importlib.util import find_spec
from pathlib import Path

from mud.agent.local.child import CannotStartError
from mud.agent.local.process import Child, child_process
from mud.agent.model import Fault, ModelError
from mud.agent.settings import SettingsError
from mud.media.backends.base import SOUNDS, MediaFile, detect_format

VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")
LOADING_SECONDS = 600  # It may have to be downloaded.
SPEAKING_SECONDS = 120


class Piper:
    """A Piper voice in a child process, which starts on first use and again after a failure."""

    slots = 1

    def __init__(self, voice: str) -> None:
        """`voice` is the name of a published Piper voice, or an .onnx file. Raises `SettingsError`."""
        file = Path(voice).expanduser()
        if VOICE_NAME.fullmatch(voice):
            self._source = self.fingerprint = voice
        elif file.suffix.lower() != ".onnx":
            raise SettingsError("--voice-piper should be a name such as en_US-ljspeech-medium, or an .onnx file.")
        elif missing := [part for part in (file, Path(f"{file}.json")) if not part.is_file()]:
            raise SettingsError(f"--voice-piper needs {missing[0]}, and there is no such file.")
        else:
            self._source = str(file.resolve())
            self.fingerprint = f"{self._source} {file.stat().st_mtime_ns}"
        if not (find_spec("piper") and find_spec("huggingface_hub")):
            raise SettingsError("--voice-piper needs the voice extra: run `scripts/install voice` in the checkout.")
        self.name = f"the Piper voice {file.stem}"
        self.language = named["language"] if (named := VOICE_NAME.fullmatch(file.stem)) else None
        self._running = AsyncExitStack()
        self._child: Child | None = None

    def routes(self) -> dict[str, Fault | None]:
        return {self.name: None}

    def price(self, words: str) -> int:
        return 0

    async def make(self, words: str) -> MediaFile:
        try:
            child = self._child or await self._start()
            child.send(words=words)
            return detect_format(await _read_reply(child, SPEAKING_SECONDS), SOUNDS)
        except CannotStartError as error:
            await self.close()
            raise ModelError(Fault.UNREACHABLE, str(error)) from None
        except TimeoutError:
            await self.close()
            raise ModelError(Fault.TIMED_OUT, "it took too long, and was stopped") from None

    async def close(self) -> None:
        self._child = None
        await self._running.aclose()

    async def _start(self) -> Child:
        self._child = await self._running.enter_async_context(
            child_process("mud.media.backends.piper_process", self._source)
        )
        await _read_reply(self._child, LOADING_SECONDS)
        return self._child


async def _read_reply(child: Child, seconds: float) -> bytes:
    pieces: list[bytes] = []
    async with asyncio.timeout(seconds):
        async for message in child.messages():
            if "done" in message:
                return b"".join(pieces)
            pieces.append(base64.b64decode(message["piece"]))
    raise CannotStartError("its process ended")
