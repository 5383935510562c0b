"""Measures the time from `mud serve` to `Ready`, and its idle memory and CPU, without models.

Flags other than --runs go to `mud serve`.
"""

import argparse
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

from scripts.bench.support.process_stats import cpu_seconds, resident_mib
from scripts.dev.server import GO_AHEAD, free_port

IDLE_SECONDS = 2


class FirstCall(NamedTuple):
    """The time and memory of a first web or SSH connection, which loads that server."""

    seconds: float
    mib: float


class Start(NamedTuple):
    """The measurements of one start."""

    seconds: float
    idle_mib: float
    idle_cpu_seconds: float
    web: FirstCall
    ssh: FirstCall


def log_in(player: socket.socket, name: str) -> None:
    player.sendall(f"create {name} a-long-password\r\n".encode())
    received = b""
    while received.count(GO_AHEAD) < 2:
        received += player.recv(65536) or sys.exit("The server hung up.")


def call(pid: int, port: int, request: bytes, expected: bytes) -> FirstCall:
    began = time.monotonic()
    with socket.create_connection(("127.0.0.1", port), timeout=30) as caller:
        caller.sendall(request)
        if not caller.recv(65536).startswith(expected):
            sys.exit(f"Port {port} gave the wrong answer.")
    return FirstCall(time.monotonic() - began, resident_mib([pid]))


def measure(data: str, name: str, flags: list[str]) -> Start:
    port, ssh_port, web_port = free_port(), free_port(), free_port()
    command = [sys.executable, "-m", "mud", "serve", "--data", data, "--narrator", "off", "--embedder", "off"]
    command += ["--telnet-port", str(port), "--ssh-port", str(ssh_port), "--web-port", str(web_port), *flags]
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any(line.startswith("Ready") for line in server.stdout or ()):
                sys.exit("The server did not start.")
            seconds = time.monotonic() - began
            with socket.create_connection(("127.0.0.1", port), timeout=30) as player:
                log_in(player, name)
                cpu_before = cpu_seconds([server.pid])
                time.sleep(IDLE_SECONDS)
                mib, cpu_after = resident_mib([server.pid]), cpu_seconds([server.pid])
                web = call(server.pid, web_port, b"GET / HTTP/1.0\r\n\r\n", expected=b"HTTP/1.0 200")
                ssh = call(server.pid, ssh_port, b"", expected=b"SSH-2.0")
        finally:
            server.terminate()
    return Start(seconds, mib, cpu_after - cpu_before, web, ssh)


def report(title: str, starts: list[Start]) -> None:
    seconds, mib, cpu, web, ssh = zip(*starts, strict=True)
    print(
        f"{title}: Ready in {statistics.median(seconds):.2f} s (slowest {max(seconds):.2f} s); "
        f"idle with one player, at most {max(mib):.0f} MiB and {max(cpu) / IDLE_SECONDS:.1%} of a core"
    )
    for name, calls in (("the first web page", web), ("and then the first SSH connection", ssh)):
        waits, sizes = zip(*calls, strict=True)
        print(f"  {name}: {statistics.median(waits):.2f} s, bringing it to {max(sizes):.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    arguments, flags = parser.parse_known_args()
    first, later = [], []
    for _ in range(arguments.runs):
        with tempfile.TemporaryDirectory() as data:
            first.append(measure(data, "Ada", flags))
            later.append(measure(data, "Bo", flags))
    report("New data folder", first)
    report("Restart", later)


if __name__ == "__main__":
    main()
