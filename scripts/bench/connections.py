"""Measures the server's memory and CPU for a telnet connection, plain and with every option agreed."""

import argparse
import asyncio
import resource
import shutil
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from telnetlib3.telopt import DO, GMCP, IAC, MCCP2_COMPRESS, NAWS, SB, SE, TTYPE, WILL

from scripts.bench.support.process_stats import cpu_seconds, resident_mib
from scripts.dev.server import GO_AHEAD, ServerProcess

WORLD = Path(__file__).parents[2] / "tests" / "worlds" / "saltmarsh"
COMPRESSED_FROM_HERE = IAC + SB + MCCP2_COMPRESS + IAC + SE
EVERY_OPTION = (
    (IAC + DO + MCCP2_COMPRESS + IAC + DO + GMCP + IAC + WILL + NAWS + IAC + WILL + TTYPE)
    + (IAC + SB + NAWS + bytes([0, 80, 0, 24]) + IAC + SE)
    + (IAC + SB + TTYPE + b"\0MTTS 265" + IAC + SE)
)
WALK = (b"east", b"look", b"west", b"north", b"inventory", b"south")


class RawClient:
    """A telnet client that counts the bytes that it receives, and can decompress MCCP2."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.inflater: zlib._Decompress | None = None
        self.bytes_read = 0

    @staticmethod
    async def greeted(port: int, options: bytes) -> "RawClient":
        client = RawClient(*await asyncio.open_connection("127.0.0.1", port))
        if options:
            client.writer.write(options)
            await client.reader.readuntil(COMPRESSED_FROM_HERE)
            client.inflater = zlib.decompressobj()
        await client.exchange(b"")
        return client

    async def exchange(self, sent: bytes) -> None:
        self.writer.write(sent)
        answer = b""
        while GO_AHEAD not in answer:
            data = await self.reader.read(65_536)
            if not data:
                raise SystemExit("The server hung up.")
            self.bytes_read += len(data)
            answer += self.inflater.decompress(data) if self.inflater else data


async def measure(name: str, options: bytes, connections: int, commands: int) -> None:
    with TemporaryDirectory() as folder:
        shutil.copytree(WORLD, Path(folder, "world"))
        server = ServerProcess(Path(folder))
        await server.start()
        try:
            pids = [server.pid]
            player = await RawClient.greeted(server.port, options)
            await player.exchange(b"guest\r\n")
            started, player.bytes_read = cpu_seconds(pids), 0
            for number in range(commands):
                await player.exchange(WALK[number % len(WALK)] + b"\r\n")
            finished, before = cpu_seconds(pids), resident_mib(pids)
            clients: list[RawClient] = []
            while len(clients) < connections:
                clients += await asyncio.gather(*(RawClient.greeted(server.port, options) for _ in range(200)))
            print(
                f"{name}: {1024 * (resident_mib(pids) - before) / len(clients):.0f} KiB a connection at the greeting,",
                f"{(finished - started) / commands * 1000:.2f} ms of CPU and",
                f"{player.bytes_read / commands:.0f} bytes a command",
            )
            for client in (player, *clients):
                client.writer.transport.abort()
        finally:
            server.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connections", type=int, default=2000)
    parser.add_argument("--commands", type=int, default=3000)
    arguments = parser.parse_args()
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    for name, options in (("plain", b""), ("every option", EVERY_OPTION)):
        asyncio.run(measure(name, options, arguments.connections, arguments.commands))


if __name__ == "__main__":
    main()
