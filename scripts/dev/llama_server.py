"""Serves a GGUF file with llama.cpp's own HTTP server, on loopback. It prints its URL when it is ready."""

import argparse
import threading

import xllamacpp


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--context", type=int, default=8192)
    options = parser.parse_args()
    settings = xllamacpp.CommonParams()
    settings.model.path, settings.n_ctx, settings.use_jinja = options.file, options.context, True
    settings.hostnames, settings.port = ["127.0.0.1"], options.port
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = options.threads
    server = xllamacpp.Server(settings)
    print(f"{server.listening_address}/v1", flush=True)
    threading.Event().wait()


if __name__ == "__main__":
    main()
