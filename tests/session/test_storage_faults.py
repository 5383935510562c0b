"""What players can still do when the database is away, refuses a write, or the disk is full."""

import asyncio
import errno
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from mud.store.db import committer
from mud.store.db.database import SQLITE_FILE
from tests.support.process import ServerProcess


async def test_status_help_and_quit_work_while_play_is_paused_even_behind_a_waiting_line(serve):
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    is_away = True

    def write(_connection):
        if is_away:
            raise OperationalError("INSERT", None, OSError("gone"))

    async with asyncio.timeout(20):
        try:
            server.game.hooks.line_began.append(lambda _line: server.game.committer.submit(write))
            ada.send("east")
            for player in (ada, bo):
                await player.hears("play is paused")
                assert "Database: unavailable" in await player.types("/status")
                assert "/quit" in await player.types("/help")
                player.send("/quit")
                assert "Exits" not in await player.hears("Goodbye")
                await player.last_words()
        finally:
            is_away = False
        while server.game.players:
            await asyncio.sleep(0.01)
    assert "Database" not in await (await server.join("Ada", "connect")).types("/status")


async def test_a_save_that_the_database_refuses_is_not_confirmed_and_play_goes_on(serve):
    server = await serve()
    ada = await server.join("Ada")
    async with server.game.store.database.writing() as connection:
        await connection.execute(text("ALTER TABLE slots DROP COLUMN modules"))
    assert (await ada.types("/save")).startswith("The database refused that save")
    assert "no saves" in await ada.types("/saves")


async def test_a_server_that_can_never_store_a_turn_stops_and_says_why(tmp_path):
    async with ServerProcess(tmp_path) as server:
        ada = await server.join("Ada")
        with closing(sqlite3.connect(tmp_path / "data" / SQLITE_FILE)) as database:
            database.execute("DROP TABLE commit_log")
        ada.send("take pebble")
        assert "You take" not in await ada.hears("play is paused")
        assert await asyncio.to_thread(server.process.wait, 60) == 1
        assert "no such table: commit_log" in server.console
        assert "Traceback" not in server.console


async def test_a_turn_that_its_table_refuses_stops_the_server_and_is_there_after_a_repair(tmp_path):
    async with ServerProcess(tmp_path) as server:
        ada = await server.join("Ada")
        with closing(sqlite3.connect(tmp_path / "data" / SQLITE_FILE)) as database:
            database.execute("ALTER TABLE touches RENAME TO mislaid")
            assert "You take" in await ada.types("take pebble")
            ada.send("/save")
            assert await asyncio.to_thread(server.process.wait, 60) == 1
            assert "no such table: touches" in server.console
            database.execute("ALTER TABLE mislaid RENAME TO touches")
        await server.start()
        assert "pebble" in await (await server.join("Ada", "connect")).types("inventory")


async def test_a_line_that_changes_nothing_waits_for_no_commit_unless_it_could_show_one(serve, monkeypatch):
    monkeypatch.setattr(committer, "LOG_SECONDS", 3600)
    monkeypatch.setattr(committer, "SLOW_SECONDS", 0.5)
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    await server.game.committer.durable()
    with closing(sqlite3.connect(server.settings["data"] / SQLITE_FILE, timeout=10)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        assert "pebble" in await ada.types("look")
        assert "good morning" in await ada.types("say good morning")
        await bo.hears("good morning")
        ada.send("take pebble")
        while not server.game.committer.holds_output:
            await asyncio.sleep(0)
        bo.send("look")
        assert "The Quay" not in await bo.hears("play is paused")
    assert "The Quay" in await bo.answer()


async def test_a_transcript_on_a_full_disk_says_so_and_leaves_the_last_one_whole(serve, monkeypatch):
    server = await serve()
    ada = await server.join("Ada")
    await ada.types("/transcript")
    await ada.types("look")

    def exported():
        return {path: path.is_file() and path.read_bytes() for path in server.settings["data"].glob("exports/**/*")}

    def fill_up(path, *_text, **_options):
        path.write_bytes(b"")
        raise OSError(errno.ENOSPC, "No space left on device")

    before = exported()
    monkeypatch.setattr(Path, "write_text", fill_up)
    assert "can't write the files (No space left on device)" in await ada.types("/transcript")
    assert exported() == before
