"""A real server whose files can't grow."""

import resource

import pytest

from mud.store.db.database import SQLITE_FILE
from tests.support.process import ServerProcess


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")
async def test_play_waits_for_room_and_what_it_then_confirms_is_stored(tmp_path):
    async with ServerProcess(tmp_path) as server:
        ada, bo = await server.join("Ada"), await server.join("Bo")
        pid, size = server.process.pid, (tmp_path / "data" / f"{SQLITE_FILE}-wal").stat().st_size
        usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        ada.send("take pebble")
        assert "You take" not in await ada.hears("play is paused")
        assert "That was not done" in await bo.types("/save")

        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
        assert "You take" in await ada.answer()
        assert "can't be written" in server.console
        assert "Traceback" not in server.console
        server.kill()
        await server.start()
        assert "pebble" in await (await server.join("Ada", "connect")).types("inventory")
