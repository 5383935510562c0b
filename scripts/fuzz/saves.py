"""Fuzzes saving, loading, undoing and the other slash commands. A line that starts with `>` is a second player's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scripts.fuzz.commands import as_typed
from scripts.fuzz.in_process_game import in_process_game
from scripts.fuzz.target import FuzzTarget

MOST_LINES = 14
SEEDS = (
    "take all\n/save one\nnorth\ndrop all\n/load one\n/undo\n/saves\n/load autosave\n/delete-save one",
    "/save\ntake all\ngive 5 coins to Bo\n>/save 'a b'\n>east\n/load\n>/load a b\n>/undo\n/undo\ny",
    "/set width 40\n/set\n/language zh\n/colour on\n/help save\n/status\n/history 1\n/transcript show 1\n/key remove 1",
    "say hello\n/memory\n/memory search hello\n/pin hello\n/forget 1\n/retry\n/stop\n/ooc why\n/quit",
)
MOVES = ("north", "south", "east", "west", "take all", "drop all", "give all to Bo", ">take all", ">follow Ada")


@contextmanager
def open_target(scratch: Path) -> Iterator[FuzzTarget]:
    with in_process_game(scratch) as host:

        async def play(text: str) -> None:
            async with host.new_player("Ada") as ada, host.new_player("Bo") as bo:
                for line in as_typed(text.split("\n")[:MOST_LINES]):
                    await (bo.types(line[1:]) if line.startswith(">") else ada.types(line))

        slashes = [f"\n/{command.name} " for command in host.game.commands.commands]
        yield FuzzTarget(lambda text: host.run(play(text)), SEEDS, [*slashes, *(f"\n{move}\n" for move in MOVES)])
