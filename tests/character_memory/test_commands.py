import re

import pytest
from sqlalchemy import text

from memory.stores.sql import metadata
from tests.support.clients import PASSWORD


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def ada(server):
    ada = await server.join("Ada")
    await ada.types("say my terrier is Biscuit")
    return ada


async def test_memory_shows_searches_pins_and_forgets(ada):
    assert "The harbour beacon has been dark" in await ada.types("/memory")
    (number,) = re.findall(r"#(\d+) \[\d{4}-\d\d-\d\d \d\d:\d\d\] Ada says", await ada.types("/memory SEARCH terriers"))
    await ada.types(f"/memory pin #{number}")
    await ada.types("/memory pin I never eat fish")
    assert re.search(r"Pinned:\s+#\d+.*Biscuit.*\s+#\d+ I never eat fish", await ada.types("/memory"))
    assert "No longer pinned" in await ada.types("/memory unpin fish")
    assert "forgets this" in await ada.types(f"/memory forget {number}")
    assert "Biscuit" not in await ada.types("/memory") + await ada.types("/memory search terrier")
    assert "Biscuit" in await ada.types("/history")


async def test_forgetting_many_asks_first(ada):
    for number in range(4):
        await ada.types(f"say Biscuit has {number} spots")
    assert "Forget all 5" in await ada.types("/memory forget biscuit")
    assert "Nothing is forgotten" in await ada.types("no")
    await ada.types("/memory forget biscuit")
    await ada.types("Yes")
    assert "Nothing like that" in await ada.types("/memory search biscuit")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/memory forget", "Type /memory alone"),
        ("/memory forget 999", "No memory has that number"),
        ("/memory forget the", "No memory has that number"),
        ("/memory pin 999", "No memory has that number"),
        ("/memory unpin Biscuit", "not pinned"),
        ("/memory search {0} %s", "Nothing like that"),
        ("/history 0", "Give a page"),
        ("/history two", "Give a page"),
        ("/history ９", "not that long"),
        ("/transcript ../x", "Type /transcript"),
        ("/transcript show 9", "not that long"),
    ],
)
async def test_bad_input_gets_one_clear_message(ada, line, answer):
    assert answer in await ada.types(line)


async def test_history_pages_back_through_what_was_not_undone(ada, server):
    for number in range(25):
        await ada.types(f"say line {number:02}")
    await ada.types("take pebble")
    await ada.types("/undo")
    await server.restart()
    ada = await server.join("Ada", "connect")
    newest, older = await ada.types("/history"), await ada.types("/history 2")
    assert re.findall(r"> say line (\d+)", older + newest) == [f"{number:02}" for number in range(25)]
    assert "/history 2 goes further back" in newest
    assert "further back" not in older
    assert "pebble" not in newest


async def test_a_transcript_has_everything_and_marks_what_was_undone(ada, tmp_path):
    await ada.types("take pebble")
    await ada.types("/undo")
    (folder,) = re.findall(r"exports/\w+", await ada.types("/transcript"))
    files = {path.name: path.read_text() for path in (tmp_path / "data" / folder).iterdir()}
    assert set(files) == {"TRANSCRIPT.txt", "MEMORY.md", "HISTORY.md"}
    assert "\n  > say my terrier is Biscuit\n" in files["TRANSCRIPT.txt"]
    assert "\n~ > take pebble\n~ You take the grey pebble.\n" in files["TRANSCRIPT.txt"]
    assert "~ > take pebble" in await ada.types("/transcript show")


async def test_deleting_an_account_needs_its_password_and_leaves_nothing(serve, db_url, tmp_path):
    server = await serve(db=db_url)
    ada = await server.join("Ada")
    for line in ("say my terrier is Biscuit", "take pebble", "/save Biscuit", "/transcript", "/delete-account"):
        await ada.types(line)
    assert "deleted" not in await ada.types("not the password")
    await ada.types("/delete-account")
    ada.send(f"{PASSWORD}\r\n".encode())
    assert "are deleted" in await ada.last_words()

    assert list((tmp_path / "data" / "exports").iterdir()) == []
    async with server.game.store.database.reading() as connection:
        for table in metadata.tables:
            assert (await connection.execute(text(f"SELECT * FROM {table}"))).all() == []
    newcomer = await server.join("Ada")
    assert "pebble" in await newcomer.types("look")
    for line in ("/history", "/saves", "/memory"):
        assert "Biscuit" not in await newcomer.types(line)
