"""LocalEmbedder's worker process, which reads and writes JSON lines.

Importing torch holds the GIL for seconds, so a thread would stall the event loop. The process ends when its input
does, and so never outlives a server that was killed.
"""

import json
import os
import signal
import sys
from base64 import b64encode
from typing import Any, TextIO


def serve(name: str, threads: int, requests: TextIO, answers: TextIO) -> None:
    try:
        model = _load(name, threads)
        for line in requests:
            vectors = [b64encode(row.tobytes()).decode() for row in _encode(model, json.loads(line))]
            print(json.dumps({"vectors": vectors}), file=answers, flush=True)
    except Exception as error:
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        print(json.dumps({"error": reason}), file=answers, flush=True)


def _encode(model: Any, texts: list[str]) -> Any:
    import torch

    # Where the CPU has it, bfloat16 is twice as fast and moves a similarity by under 0.001. One text alone does not
    # repay converting the weights, and older releases of torch cannot say what the CPU has.
    is_native = hasattr(torch.cpu, "get_capabilities") and torch.cpu.get_capabilities().get("avx512_bf16", False)
    with torch.autocast("cpu", dtype=torch.bfloat16, enabled=is_native and len(texts) > 1):
        # Texts are batched by length and padded to the longest, so small batches waste less.
        return model.encode(texts, batch_size=6, show_progress_bar=False).astype("float32")


def _load(name: str, threads: int) -> Any:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(threads)
    try:
        return SentenceTransformer(name, local_files_only=True)
    except Exception:  # Not downloaded yet, or only in part. Asking the hub first would delay every offline start.
        return SentenceTransformer(name)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the server decides what it means.
    # By default torch's threads spin while they wait for each other, which on a busy machine takes most of their time.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Whatever a library prints must not pass for an answer.
    serve(sys.argv[1], int(sys.argv[2]), sys.stdin, pipe)
