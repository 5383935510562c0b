"""Compares inference libraries on one model, by reading and writing speed and by memory, over a free line's prompt.

MODEL is in the library's own format: for `openvino` a prepared folder of the game's, for `llama.cpp` a GGUF file
(scripts.dev.make_gguf), for `onnxruntime` a folder from `onnxruntime_genai.models.builder -p int4 -e cpu`, and for
`ctranslate2` an int8 folder. Install the library first.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from tokenizers import Tokenizer

PROMPT = Path(__file__).parents[2] / "mud" / "narrator" / "pick" / "prompts" / "act.md"
READ, WRITTEN = 256, 16

# Reads the tokens with nothing cached, and writes this many more.
Generate = Callable[[list[int], int], object]


def open_openvino(model: Path, threads: int, tokenizer: Tokenizer) -> Generate:
    from mud.agent.local.decoding import sample
    from mud.agent.local.runtimes.openvino_runtime import OpenVinoRuntime

    runtime = OpenVinoRuntime(model / "model.xml", threads, use_gpu=False)
    return lambda tokens, count: list(sample(runtime, tuple(tokens), count, 0, ()))


def open_llama_cpp(model: Path, threads: int, tokenizer: Tokenizer) -> Generate:
    import xllamacpp

    settings = xllamacpp.CommonParams()
    settings.model.path, settings.n_ctx = str(model), 4096
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = threads
    server = xllamacpp.Server(settings)
    return lambda tokens, count: server.handle_completions({"prompt": tokens, "max_tokens": count, "ignore_eos": True})


def open_onnxruntime(model: Path, threads: int, tokenizer: Tokenizer) -> Generate:
    import onnxruntime_genai as genai

    config = genai.Config(str(model))
    config.overlay(json.dumps({"model": {"decoder": {"session_options": {"intra_op_num_threads": threads}}}}))
    loaded = genai.Model(config)

    def generate(tokens: list[int], count: int) -> None:
        settings = genai.GeneratorParams(loaded)
        settings.set_search_options(do_sample=False, min_length=len(tokens) + count, max_length=len(tokens) + count)
        generator = genai.Generator(loaded, settings)
        generator.append_tokens(tokens)
        while not generator.is_done():
            generator.generate_next_token()

    return generate


def open_ctranslate2(model: Path, threads: int, tokenizer: Tokenizer) -> Generate:
    import ctranslate2

    generator = ctranslate2.Generator(str(model), compute_type="int8", intra_threads=threads)
    return lambda tokens, count: generator.generate_batch(
        [list(map(tokenizer.id_to_token, tokens))], min_length=count, max_length=count, include_prompt_in_result=False
    )


RUNTIMES = {
    "openvino": open_openvino,
    "llama.cpp": open_llama_cpp,
    "onnxruntime": open_onnxruntime,
    "ctranslate2": open_ctranslate2,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtime", choices=RUNTIMES)
    parser.add_argument("model", type=Path)
    parser.add_argument("tokenizer", help="the model's tokenizer.json")
    parser.add_argument("--threads", type=int, default=2)
    options = parser.parse_args()
    tokenizer = Tokenizer.from_file(options.tokenizer)
    tokens = tokenizer.encode(PROMPT.read_text(encoding="utf-8")).ids
    generate = RUNTIMES[options.runtime](options.model, options.threads, tokenizer)

    def seconds(start: int, read: int, written: int) -> float:
        started = time.perf_counter()
        generate(tokens[start : start + read], written)
        return time.perf_counter() - started

    seconds(0, 4, 2)
    reading, writing = seconds(100, READ, 1), seconds(500, 4, 1 + WRITTEN) - seconds(600, 4, 1)
    resident = psutil.Process().memory_info().rss / 1e9
    print(f"reads {READ / reading:.0f} tokens a second, writes {WRITTEN / writing:.1f}, {resident:.1f} GB resident")


if __name__ == "__main__":
    main()
