"""A backup holds the world, the host key and the other files, and a restore puts them back or changes nothing."""

import shlex
import shutil
import sqlite3
import stat
import zlib
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import asyncssh
import pytest

from mud.building.builder.proposals import ProposalStore
from mud.cli.backup import archive, contents, create, restore
from mud.cli.failure import Failure
from mud.cli.startup.ssh_port import HOST_KEY_FILE
from mud.cli.startup.world_guard import UNFINISHED_RESTORE
from mud.store import DatabaseUnavailable
from scripts.dev.server import free_port
from tests.support.command import mud
from tests.support.process import ServerProcess
from tests.support.server import SALTMARSH

AREA = "areas/harbour.yaml"
FILE = stat.S_IFREG | 0o644
RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and "snapshots" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths if ".db" not in path.name}


def sql(file, statement, *values):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def names_in(backup):
    return {name for (name,) in sql(backup, "SELECT name FROM sqlar WHERE data IS NOT NULL")}


def edit(world, old, new):
    (world / AREA).write_text((world / AREA).read_text().replace(old, new))


@pytest.fixture
async def game(serve, tmp_path):
    """A stopped game in which Ada has played, and its backup."""
    world, data, backup = tmp_path / "mine", tmp_path / "data", tmp_path / "backup.db"
    shutil.copytree(SALTMARSH, world)
    server = await serve(world=world)
    await (await server.join("Ada")).types("take pebble")
    await server.stop()
    (data / HOST_KEY_FILE).write_text("the first key")
    assert await mud("backup", backup, data=data) == (0, f"Backed up to {backup}")
    return SimpleNamespace(world=world, data=data, backup=backup, server=server)


async def test_a_running_game_moves_to_an_empty_machine(db_url, tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "backup.db"
    shutil.copytree(SALTMARSH, old / "mine")
    new.mkdir()
    async with ServerProcess(old, world="mine", db=db_url, ssh_port=free_port()) as server:
        ada, _bo = await server.join("Ada"), await server.join("Bo")
        edit(old / "mine", "Wet planks", "Tarred planks")
        for line in ("/save start", "take pebble", "/memory pin I never eat fish", "/transcript"):
            await ada.types(line)
        host_key = await asyncssh.get_server_host_key("127.0.0.1", server.settings["ssh_port"])
        # Nothing is said to be left out, so the backup knows every file that the server has written.
        assert await mud("backup", backup, data=old / "data", db=db_url) == (0, f"Backed up to {backup}")
    memory_files = files_in(old / "data/exports")
    shutil.rmtree(old)

    status, said = await mud("restore", backup, data=new / "data")
    assert (status, shlex.split(said.splitlines()[-1])[-2:]) == (0, ["--world", str(new / "data/world")])
    assert files_in(new / "data/exports") == memory_files
    assert any(b"never eat fish" in content for content in memory_files.values())
    private = [new / "data", new / "data" / HOST_KEY_FILE, new / "data/exports", *(new / "data/exports").rglob("*")]
    assert [path for path in (backup, *private) if path.stat().st_mode & 0o077] == []

    async with ServerProcess(new, world=None, ssh_port=free_port()) as server:
        assert await asyncssh.get_server_host_key("127.0.0.1", server.settings["ssh_port"]) == host_key
        assert "Tarred planks" in (await server.join("Bo", "connect")).arrival
        ada = await server.join("Ada", "connect")
        assert "pebble" in await ada.types("inventory")
        assert "I never eat fish" in await ada.types("/memory")
        await ada.types("/load start")
        assert "pebble" not in await ada.types("inventory")


async def test_a_backup_is_still_a_database(game, db_url, serve, tmp_path):
    assert sql(game.backup, "SELECT name FROM accounts") == [("Ada",)]
    assert (await mud("db", "copy", game.backup, db_url or tmp_path / "copy"))[0] == 0
    await game.server.restart(data=tmp_path / "copy", db=db_url)
    assert "pebble" in await (await game.server.join("Ada", "connect")).types("inventory")


async def test_files_restore_beside_either_database(game, db_url, tmp_path):
    assert (await mud("restore", game.backup, data=tmp_path / "new", db=db_url))[0] == 0
    assert files_in(tmp_path / "new/world") == files_in(game.world)
    edit(tmp_path / "new/world", "Wet", "Dry")
    assert (await mud("backup", tmp_path / "again.db", data=tmp_path / "new", db=db_url))[0] == 0
    packed = {member.name: member.content for member in archive.members(tmp_path / "again.db")}
    assert b"Dry planks" in packed[f"world/{AREA}"]


async def test_a_differing_world_and_key_are_named_and_can_be_brought_back(game):
    then = files_in(game.world)
    edit(game.world, "Wet", "Dry")
    (game.world / "skills/new").mkdir(parents=True)
    (game.world / "skills/new/SKILL.md").write_text("later")
    (game.world / "mud.toml").write_text("# mine")
    (game.data / HOST_KEY_FILE).write_text("the second key")
    later = files_in(game.world)
    status, said = await mud("restore", game.backup, data=game.data, world=game.world)
    assert (status, "replaced or removed: 2." in said, "host key differed" in said) == (0, True, True)
    assert files_in(game.world) == then | {"mud.toml": b"# mine"}
    assert not (game.world / "skills").exists()
    assert (game.data / HOST_KEY_FILE).read_text() == "the first key"

    (before,) = (game.data / "snapshots").iterdir()
    assert str(before) in said
    assert (await mud("restore", before, data=game.data, world=game.world))[0] == 0
    assert (files_in(game.world), (game.data / HOST_KEY_FILE).read_text()) == (later, "the second key")


async def test_a_key_is_kept_even_where_nobody_has_played(game, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / HOST_KEY_FILE).write_text("another key")
    await mud("restore", game.backup, data=tmp_path / "new")
    (before,) = (tmp_path / "new/snapshots").iterdir()
    assert [member.content for member in archive.members(before)] == [b"another key"]


async def test_a_world_that_was_not_named_is_left_alone(game):
    status, said = await mud("restore", game.backup, data=game.data)
    assert (status, said.endswith(f"--world {game.world}"), (game.data / "world").exists()) == (0, True, False)
    then = files_in(game.world)
    edit(game.world, "Wet", "Dry")
    later = files_in(game.world)
    assert f"{game.world} differs, and was left alone" in (await mud("restore", game.backup, data=game.data))[1]
    assert (files_in(game.world), files_in(game.data / "world")) == (later, then)


async def test_the_configured_world_is_restored_but_not_by_a_rehearsal(game, tmp_path):
    (config := tmp_path / "mud.toml").write_text('world = "mine"\ndata = "data"')
    then = files_in(game.world)
    edit(game.world, "Wet", "Dry")
    later = files_in(game.world)
    for _ in range(2):
        assert (await mud("restore", game.backup, config=config, data=tmp_path / "rehearsal"))[0] == 0
    assert (files_in(game.world), files_in(tmp_path / "rehearsal/world")) == (later, then)
    assert (await mud("restore", game.backup, config=config))[0] == 0
    assert files_in(game.world) == then


async def test_the_database_can_go_alone(game, tmp_path):
    edit(game.world, "Wet", "Dry")
    later = files_in(game.world)
    assert (await mud("restore", game.backup, data=game.data, world=game.world, database_only=True))[0] == 0
    assert files_in(game.world) == later
    assert (await mud("backup", tmp_path / "small.db", data=game.data, database_only=True))[0] == 0
    assert not archive.has_files(tmp_path / "small.db")


async def test_a_world_folder_may_hold_the_data_and_much_else(serve, tmp_path):
    world = tmp_path / "mine"
    shutil.copytree(SALTMARSH, world)
    for name in (".git/HEAD", "mud.toml", "venv/pyvenv.cfg", "pictures/渔夫.png", "empty.txt", "odd-\udcff.txt"):
        (world / name).parent.mkdir(exist_ok=True)
        (world / name).write_bytes(b"" if "empty" in name else b"x")
    (world / "pictures").chmod(0o700)
    (world / AREA).chmod(0o600)
    (world / "areas/loop").symlink_to(world)
    places = {"data": world / "data", "db": f"sqlite:///{world}/game.sqlite"}
    server = await serve(world=world)
    await server.restart(**places)
    await server.join("Ada")
    await server.stop()
    (world / "data/notes.txt").write_text("mine")
    for name in ("first.bak", "second.bak"):
        status, said = await mud("backup", world / name, **places)
        assert (status, said.splitlines()[0]) == (0, f"Not in the backup, from {world / 'data'}: notes.txt")
    held = {"world.yaml", AREA, "pictures/渔夫.png", "empty.txt", "odd-\udcff.txt"}

    assert (await mud("restore", world / "second.bak", data=tmp_path / "new"))[0] == 0
    assert set(files_in(tmp_path / "new/world")) == held
    modes = [stat.S_IMODE((tmp_path / "new/world" / name).stat().st_mode) for name in ("pictures", AREA)]
    assert modes == [0o700, 0o600]
    present = set(files_in(world))
    assert (await mud("restore", world / "second.bak", world=world, **places))[0] == 0
    assert set(files_in(world)) == present


async def test_a_waiting_build_follows_its_world(game, tmp_path):
    builds = ProposalStore(game.world, game.data)
    builds.save(builds.begin("Ada", "a lighthouse"))
    await mud("backup", tmp_path / "second.db", data=game.data)
    await mud("restore", tmp_path / "second.db", data=tmp_path / "new")
    moved = ProposalStore(tmp_path / "new/world", tmp_path / "new").find(1)
    assert (moved.request, moved.world) == ("a lighthouse", tmp_path / "new/world")


async def test_a_world_that_changes_during_a_backup_is_read_again(game, tmp_path, monkeypatch):
    def pack_then_edit(*arguments):
        archive.pack(*arguments)
        if not (game.world / "areas/new.yaml").exists():
            (game.world / "areas/new.yaml").write_text("rooms: {}")

    monkeypatch.setattr(create, "pack", pack_then_edit)
    await mud("backup", tmp_path / "second.db", data=game.data)
    assert "world/areas/new.yaml" in names_in(tmp_path / "second.db")


async def test_a_backup_says_when_it_has_no_world(game, tmp_path):
    game.world.rename(tmp_path / "moved")
    status, said = await mud("backup", tmp_path / "second.db", data=game.data)
    assert (status, "holds no world" in said) == (0, True)
    assert (await mud("backup", tmp_path / "third.db", data=game.data, world=game.world))[0] == 1
    assert (await mud("backup", tmp_path / "third.db", data=game.data, world=tmp_path / "moved"))[0] == 0
    assert f"world/{AREA}" in names_in(tmp_path / "third.db")


async def test_an_older_releases_game_is_backed_up_in_its_own_format(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "hearthwick.db", tmp_path / "data")
    assert (await mud("backup", tmp_path / "old.db", data=tmp_path / "data", world=RELEASED / "world"))[0] == 0
    assert sql(tmp_path / "old.db", "SELECT * FROM alembic_version") == [("0001",)]
    assert (await mud("restore", tmp_path / "old.db", data=tmp_path / "new"))[0] == 0
    assert files_in(tmp_path / "new/world") == files_in(RELEASED / "world")


@pytest.mark.parametrize(
    ("limit", "why"), [("LARGEST_FILE", "MiB"), ("LARGEST_TOTAL", "GiB"), ("MOST_FILES", "over 2 files")]
)
async def test_limits_hold_both_ways(game, tmp_path, monkeypatch, limit, why):
    monkeypatch.setattr(archive, limit, 2)
    for words in (["backup", tmp_path / "new/second.db", "--world", game.world], ["restore", game.backup]):
        status, said = await mud(*words, data=game.data)
        assert (status, why in said) == (1, True), said
    assert list((tmp_path / "new").iterdir()) == []


@pytest.mark.parametrize("why", ["is over 256 MiB", "Permission denied"])
async def test_a_file_that_cannot_be_packed_does_not_stop_a_nightly_backup(game, tmp_path, monkeypatch, why):
    def refuse(path):
        raise PermissionError(13, "Permission denied", str(path))

    with (game.world / "film.mp4").open("wb") as film:
        film.truncate(archive.LARGEST_FILE + 1)
    if why == "Permission denied":  # Root, who may be running this, can read anything.
        monkeypatch.setattr(contents, "_is_database", refuse)
    status, said = await mud("backup", tmp_path / "second.db", data=game.data)
    assert (status, "holds only the database" in said, why in said) == (0, True, True), said
    assert sql(tmp_path / "second.db", "SELECT name FROM accounts") == [("Ada",)]
    assert not archive.has_files(tmp_path / "second.db")


async def test_a_backup_that_lost_or_changed_a_byte_is_refused(game, tmp_path):
    whole, older, bad = game.backup.read_bytes(), (RELEASED / "backup.db").read_bytes(), tmp_path / "bad.db"
    for content, why in [
        (whole[:50], "cut short"),
        (whole[:-1], "cut short"),
        (older[:-1000], "cut short"),
        (whole[:-4096], "checksum is wrong"),
        (whole.replace(b"the first key", b"the worst key"), "checksum is wrong"),
        (whole.replace(b"$argon2", b"$brgon2"), "checksum is wrong"),
    ]:
        bad.write_bytes(content)
        for flags in ([], ["--database-only"]):
            status, said = await mud("restore", bad, *flags, data=tmp_path / "new")
            assert (status, why in said, list(tmp_path.glob("new/*"))) == (1, True, []), said
    sql(bad, "PRAGMA user_version = 0")
    assert (await mud("restore", bad, data=tmp_path / "new"))[0] == 0


async def test_a_backup_that_has_been_served_is_not_taken_for_a_damaged_one(game, tmp_path):
    await game.server.restart(db=f"sqlite:///{game.backup}")
    await game.server.join("Bo")
    await game.server.stop()
    assert (await mud("restore", game.backup, data=tmp_path / "new"))[0] == 0


async def test_a_name_with_a_slash_is_a_folder_and_an_impossible_one_is_explained(game, tmp_path):
    assert (await mud("backup", f"{tmp_path}/nightly/", data=game.data))[0] == 0
    assert len(list(tmp_path.glob("nightly/hearthwick-*.db"))) == 1
    for command in ("backup", "restore"):
        status, said = await mud(command, tmp_path / ("n" * 300), data=game.data)
        assert (status, "File name too long" in said) == (1, True)


async def test_a_bad_member_stops_the_restore_before_anything_is_made(game, tmp_path):
    bad_rows = [
        ("world/../../outside", FILE, 1, b"x"),
        (str(tmp_path / "outside"), FILE, 1, b"x"),
        ("world//twice", FILE, 1, b"x"),
        ("world", FILE, 1, b"x"),
        ("data/hearthwick.db", FILE, 1, b"x"),
        ("data/mud.toml", FILE, 1, b"x"),
        ("world/.git/hooks/pre-commit", FILE, 1, b"x"),
        ("world/link", stat.S_IFLNK | 0o777, -1, str(tmp_path)),
        ("world/larger-than-it-says", FILE, 10, zlib.compress(bytes(10**6))),
        ("world/cut-short", FILE, 1000, zlib.compress(bytes(1000))[:-5]),
        ("world/huge", FILE, 1 << 40, b"x"),
        (None, FILE, 1, b"x"),
    ]
    for row in bad_rows:
        shutil.copy(game.backup, tmp_path / "bad.db")
        sql(tmp_path / "bad.db", "INSERT OR REPLACE INTO sqlar (name, mode, sz, data) VALUES (?, ?, ?, ?)", *row)
        status, said = await mud("restore", tmp_path / "bad.db", data=tmp_path / "new")
        assert (status, "Nothing was changed" in said, (tmp_path / "new").exists()) == (1, True, False), row


async def test_nothing_is_written_through_a_link_or_into_a_folder_that_is_no_world(game, tmp_path):
    edit(game.world, "Wet", "Dry")
    (game.world / "areas").rename(tmp_path / "elsewhere")
    (game.world / "areas").symlink_to(tmp_path / "elsewhere")
    before = files_in(tmp_path / "elsewhere")
    for world, why in ((game.world, "symbolic link"), (tmp_path / "elsewhere", "is not a world")):
        status, said = await mud("restore", game.backup, data=game.data, world=world)
        assert (status, why in said, files_in(tmp_path / "elsewhere")) == (1, True, before)


@pytest.mark.parametrize("fault", ["database", "files"])
async def test_a_restore_that_fails_late_changes_nothing(game, tmp_path, monkeypatch, fault):
    async def go_away(*_):
        raise DatabaseUnavailable("The database went away.")

    await game.server.start()
    await game.server.join("Bo")
    await game.server.stop()
    (game.data / HOST_KEY_FILE).write_text("the second key")
    (game.world / AREA).rename(game.world / "areas/renamed.yaml")
    if fault == "database":
        monkeypatch.setattr(restore, "replace_contents", go_away)
    else:
        (game.world / AREA / ".in-the-way").mkdir(parents=True)
    before = files_in(tmp_path)
    assert (await mud("restore", game.backup, data=game.data, world=game.world))[0] == 1
    assert files_in(tmp_path) == before
    assert len(sql(game.data / "hearthwick.db", "SELECT * FROM accounts")) == 2


async def test_no_server_starts_on_a_restore_that_was_killed(game, tmp_path, monkeypatch):
    async def keep_what_a_kill_would_leave(*_):
        shutil.copytree(tmp_path / "new", tmp_path / "killed")

    with monkeypatch.context() as patch:
        patch.setattr(restore, "replace_contents", keep_what_a_kill_would_leave)
        await mud("restore", game.backup, data=tmp_path / "new")
    with pytest.raises(Failure, match="A restore was cut short"):
        await game.server.restart(data=tmp_path / "killed", world=tmp_path / "killed/world")
    assert (await mud("restore", game.backup, data=tmp_path / "killed"))[0] == 0
    assert not (tmp_path / "killed" / UNFINISHED_RESTORE).exists()
    await game.server.start()
    assert "pebble" in await (await game.server.join("Ada", "connect")).types("inventory")
