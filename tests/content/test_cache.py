import os

import pytest

from mud.content.cache import WorldFileCache
from mud.content.loader import check_world, load_world, starter_world_folder
from mud.content.yaml_source import YamlSource


def cached(folder, cache):
    file_cache = WorldFileCache(cache)
    report = check_world(folder, file_cache)
    file_cache.write_cache()
    return report


def test_a_cached_world_is_the_same_and_parses_only_its_settings(tmp_path, monkeypatch):
    first = cached(starter_world_folder(), tmp_path / "cache")
    parsed, parse = [], YamlSource.parse
    monkeypatch.setattr(
        YamlSource, "parse", lambda source, observe: parsed.append(source.name) or parse(source, observe)
    )
    second = cached(starter_world_folder(), tmp_path / "cache")
    assert (second.world, second.counts) == (first.world, first.counts)
    assert parsed == [str(starter_world_folder() / "world.yaml")]


def test_an_edit_that_keeps_the_size_and_date_is_seen(write_world):
    folder = write_world("rooms: {den: {name: Den}}")
    area, file_cache = folder / "areas/more.yaml", WorldFileCache()
    cached(folder, folder / "cache")
    load_world(folder, file_cache)
    status = area.stat()
    area.write_text("rooms: {den: {name: Pen}}")
    os.utime(area, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert cached(folder, folder / "cache").world.rooms["den"].name == "Pen"
    assert load_world(folder, file_cache).rooms["den"].name == "Pen"


def test_a_cached_file_is_still_checked_against_the_others(write_world):
    folder = write_world("items:\n  pin:\n    name: pin\n    in: den")
    (folder / "areas/den.yaml").write_text("rooms: {den: {name: Den}}")
    assert cached(folder, folder / "cache").world
    (folder / "areas/den.yaml").unlink()
    ((line, message),) = ((error.line, error.message) for error in cached(folder, folder / "cache").errors)
    assert (line, message) == (4, "there is no room or item or NPC 'den'")


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: b"\xff" * 99, lambda data: data[:65] + b"7\t{}"]
)
def test_a_damaged_cache_is_ignored(write_world, damage):
    folder = write_world("rooms: {den: {name: Den}}")
    world = cached(folder, folder / "cache").world
    (folder / "cache").write_bytes(damage((folder / "cache").read_bytes()))
    assert cached(folder, folder / "cache").world == world
    assert cached(folder, folder / "no/such/folder").world == world
