"""A child process that downloads a model and makes it ready for a runtime: `prepare SOURCE FOLDER any|cpu`.

All work happens beside FOLDER, which appears by one rename at the end, so an interruption leaves nothing half-made.
"""

import json
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from huggingface_hub import try_to_load_from_cache
from huggingface_hub.errors import HFValidationError
from transformers import AutoConfig, AutoTokenizer, GenerationConfig

from mud.agent.local.child import CannotStartError, Parent, first_line
from mud.agent.local.machine import size_in_words
from mud.agent.local.resources import check_disk, check_memory
from mud.agent.local.runtimes.torch_runtime import gpu_with_room
from mud.agent.local.setup import weights
from mud.agent.local.setup.conversion import convert, is_convertible
from mud.agent.local.setup.download import RemoteFile, download, list_files

# No pickles and no code: nothing that is downloaded can run.
WANTED = re.compile(
    r"(generation_|tokenizer_)?config\.json|(tokenizer|vocab|special_tokens_map|added_tokens)\.json|chat_template\.jinja"
    r"|merges\.txt|tokenizer\.model|model[\w.-]*\.safetensors(\.index\.json)?"
)
# Repositories of ready-made GGUF files. The 8-bit one is taken: a 4-bit one would suffer from being rounded again.
QUANTIZED = {
    "HuggingFaceTB/SmolLM3-3B": "ggml-org/SmolLM3-3B-GGUF",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "HuggingFaceTB/SmolLM2-360M-Instruct-GGUF",
}
CONVERTED_SHARE = 0.3  # Of 16-bit weights.


class Preparation:
    """The making of one prepared folder."""

    def __init__(self, folder: Path, use_gpu: bool, parent: Parent) -> None:
        self._folder = folder
        self._partial = Path(f"{folder}.partial")
        self._original = self._partial / "original"
        self._use_gpu = use_gpu
        self._parent = parent
        self._percent = 0

    def run(self, source: str) -> None:
        self._original.mkdir(parents=True, exist_ok=True)
        if local := _find_on_disk(source):
            self._link(local)
            remote, size = [], sum(file.stat().st_size for file in self._original.glob("*.safetensors"))
        else:
            files = list_files(source, WANTED.fullmatch)
            if not (remote := [file for file in files if file.name.endswith(".safetensors")]):
                raise CannotStartError("it has no .safetensors weights")
            size = sum(file.size for file in remote)
            check_disk(self._partial, int(size * CONVERTED_SHARE))
            download([file for file in files if file not in remote], self._original)
        config = AutoConfig.from_pretrained(self._original)
        tokenizer: Any = AutoTokenizer.from_pretrained(self._original)
        if not tokenizer.chat_template or config.is_encoder_decoder:
            raise CannotStartError("it is not a chat model (it has no chat template). Try its Instruct version")
        self._save_chat_format(config, tokenizer)
        has_gpu = self._use_gpu and gpu_with_room(size)
        if is_convertible(config) and not has_gpu:
            check_memory(converted_size := int(size * CONVERTED_SHARE))
            self._download(_quantized(source, remote, self._original) or remote, converted_size)
            self._convert(config, tokenizer)
            shutil.rmtree(self._original)
        else:
            check_memory(0 if has_gpu else size)
            self._download(remote, 0)
        self._partial.rename(self._folder)

    def _link(self, local: Path) -> None:
        for file in local.iterdir():
            if WANTED.fullmatch(file.name) or file.suffix == ".safetensors":
                (self._original / file.name).unlink(missing_ok=True)
                (self._original / file.name).symlink_to(file)

    def _download(self, files: Sequence[RemoteFile], more_disk: int) -> None:
        total, missing = sum(file.size for file in files), sum(file.missing_from(self._original) for file in files)
        check_disk(self._partial, missing + more_disk)
        if missing:
            verb = "downloading" if missing == total else "downloading the remaining"
            self._parent.send(announce=f"{verb} {size_in_words(missing)}, once. You can play meanwhile")

        def report(count: int) -> None:
            nonlocal missing
            missing -= count
            self._report(100 * (total - missing) // max(total, 1), f"downloading, {{}}% of {size_in_words(total)}")

        download(files, self._original, report)

    def _convert(self, config: Any, tokenizer: Any) -> None:
        self._parent.send(progress="converting", announce="converting it for this machine, once; this takes minutes")
        chat = json.loads(Path(__file__).with_name("sample_chat.json").read_text(encoding="utf-8"))
        sample = tokenizer.apply_chat_template(chat, return_dict=True, enable_thinking=False)["input_ids"]
        gguf = next(self._original.glob("*.gguf"), None)
        read = weights.from_gguf(gguf, config) if gguf else weights.from_safetensors(self._original)
        convert(config, read, sample, self._partial / "model.xml", lambda done: self._report(done, "converting, {}%"))

    def _report(self, percent: int, words: str) -> None:
        """`/status` shows each percent, and the console each tenth."""
        if percent != self._percent:
            progress = words.format(percent)
            self._parent.send(progress=progress, announce=progress if percent // 10 > self._percent // 10 else "")
            self._percent = percent

    def _save_chat_format(self, config: Any, tokenizer: Any) -> None:
        """With these two files, a worker on OpenVINO needs neither transformers nor torch."""
        tokenizer.backend_tokenizer.save(str(self._partial / "tokenizer.json"))
        stops = [tokenizer.eos_token_id]
        with suppress(OSError):
            more = GenerationConfig.from_pretrained(self._original).eos_token_id
            stops += more if isinstance(more, list) else [more]
        chat = {
            "template": tokenizer.get_chat_template(),
            "special_tokens": tokenizer.special_tokens_map,
            "context_tokens": getattr(config, "max_position_embeddings", 2048),
            "stop_tokens": stops,
        }
        (self._partial / "chat.json").write_text(json.dumps(chat), encoding="utf-8")


def _find_on_disk(source: str) -> Path | None:
    """The folder that the admin named, or a whole copy in the Hugging Face cache."""
    if Path(source).is_absolute():
        if not _holds_model(Path(source)):
            raise CannotStartError(f"{source} is not a folder with config.json, a tokenizer and .safetensors weights")
        return Path(source)
    with suppress(HFValidationError):
        config = try_to_load_from_cache(source, "config.json")
        if isinstance(config, str) and _holds_model(Path(config).parent):
            return Path(config).parent
    return None


def _holds_model(folder: Path) -> bool:
    shards = [file.name for file in folder.glob("*.safetensors")]
    counts = [int(found[1]) for name in shards if (found := re.search(r"-of-(\d+)\.", name))]
    has_weights = len(shards) >= max(counts, default=1)
    return has_weights and all((folder / name).exists() for name in ("config.json", "tokenizer_config.json"))


def _quantized(source: str, originals: Sequence[RemoteFile], folder: Path) -> list[RemoteFile]:
    """The ready-made file, if one can be had and is less to download than what is missing of the original."""
    if originals and source in QUANTIZED:
        with suppress(CannotStartError):  # A mirror may carry the model and not this.
            ready = list_files(QUANTIZED[source], lambda name: name.lower().endswith("q8_0.gguf"))[:1]
            if ready and ready[0].missing_from(folder) < sum(file.missing_from(folder) for file in originals):
                return ready
    return []


def main() -> None:
    parent = Parent()
    parent.listen(lambda message: None)
    folder = Path(sys.argv[2])
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Two servers of one user share the cache: the second waits, then finds the work done.
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                Preparation(folder, sys.argv[3] != "cpu", parent).run(sys.argv[1])
    except CannotStartError as error:
        parent.fail(error)
    except Exception as error:
        parent.fail(CannotStartError(f"it could not be converted ({first_line(error)})"))


if __name__ == "__main__":
    main()
