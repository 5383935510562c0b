"""The child process that runs Piper. No other module imports piper-tts, which is under the GPL."""

from __future__ import annotations

import base64
import io
import json
import os
import sys
import wave
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from mud.agent.local.child import CannotStartError, Parent, first_line
from mud.media.backends.piper import VOICE_NAME

if TYPE_CHECKING:
    from piper import PiperVoice

VOICES = "rhasspy/piper-voices"
PIECE_BYTES = 32_000  # The server reads lines of up to 64 KiB.
SAMPLE_BYTES = 2
PAUSE_SECONDS = 0.25


def _file(source: str, ending: str) -> Path:
    """The path of a voice's model or, with the ending .json, its configuration. A named voice is downloaded once."""
    if not (voice := VOICE_NAME.fullmatch(source)):
        return Path(source + ending)
    from huggingface_hub import hf_hub_download

    name = "/".join((*voice.group("language", "locale", "speaker", "quality"), f"{source}.onnx{ending}"))
    with suppress(OSError):
        return Path(hf_hub_download(VOICES, name, local_files_only=True))
    try:
        return Path(hf_hub_download(VOICES, name))
    except Exception as error:
        why = first_line(error.__cause__ or error)
        raise CannotStartError(f"it could not be downloaded from {VOICES}; check its name ({why})") from error


def _load(source: str) -> PiperVoice:
    # Read as onnxruntime loads. Its own switch comes too late to stop the first event and the device id.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # type: ignore[import-untyped]

    onnxruntime.disable_telemetry_events()  # Windows builds may not read the variable.
    from piper import PiperConfig, PiperVoice

    config = PiperConfig.from_dict(json.loads(_file(source, ".json").read_bytes()))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other cores are the game's and the narrator's.
    options.enable_cpu_mem_arena = False  # Or it would keep all that its longest sentence needed.
    session = onnxruntime.InferenceSession(_file(source, ""), options, providers=["CPUExecutionProvider"])
    return PiperVoice(session, config)


def _synthesise(voice: PiperVoice, words: str) -> bytes:
    """Speak the text, and return it as a WAV file."""
    file, rate = io.BytesIO(), voice.config.sample_rate
    with wave.open(file, "wb") as sound:
        sound.setparams((1, SAMPLE_BYTES, rate, 0, "NONE", ""))
        for line in words.replace("[", "(").replace("]", ")").splitlines():  # Piper reads [[this]] as phonemes.
            for sentence in voice.synthesize(line):
                sound.writeframes(sentence.audio_int16_bytes + bytes(SAMPLE_BYTES * int(rate * PAUSE_SECONDS)))
    return file.getvalue()


def main() -> None:
    parent = Parent()
    requests: SimpleQueue[str] = SimpleQueue()
    parent.listen(lambda message: requests.put(message["words"]))
    try:
        voice = _load(sys.argv[1])
        while True:
            parent.send(done=True)
            sound = _synthesise(voice, requests.get())
            for start in range(0, len(sound), PIECE_BYTES):
                parent.send(piece=base64.b64encode(sound[start : start + PIECE_BYTES]).decode())
    except Exception as error:
        parent.fail(CannotStartError(first_line(error)))


if __name__ == "__main__":
    main()
