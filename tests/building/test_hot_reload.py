"""Hot reload on a real server. Most tests force the reload, so as not to wait for the watcher."""

import asyncio
import shutil

import pytest

from mud.building import file_watcher
from mud.engine.lifecycle import hot_reload
from tests.support.server import SALTMARSH

RELOADED = "The world has been reloaded."
NOT_RELOADED = "The world was not reloaded, and goes on as it was."
ATTIC = """
rooms:
  attic: {name: The Attic, exits: {down: quay}}
items:
  bag: {name: bag, in: quay, container: {}}
  bead: {name: blue bead, in: bag}
npcs:
  bat: {name: bat, in: attic, hp: 500}
interactions:
  fly: {commands: fly, do: {goto: attic}}
triggers:
  creak: {event: {every: {interval: 1s, in: attic}}, do: {set: heard}}
"""


class LiveWorld:
    def __init__(self, server, folder):
        self.server = server
        self.harbour, self.attic = folder / "areas/harbour.yaml", folder / "areas/attic.yaml"

    async def edit(self, path, old, new):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        return await self.reload()

    async def reload(self):
        return await self.server.game.reloader.reload()

    async def console_says(self, line):
        async with asyncio.timeout(20):
            while line not in self.server.console:
                await asyncio.sleep(0.02)


@pytest.fixture
async def live(serve, tmp_path):
    folder = shutil.copytree(SALTMARSH, tmp_path / "world")
    (folder / "areas/attic.yaml").write_text(ATTIC)
    live = LiveWorld(await serve(world=folder), folder)
    live.server.console.clear()
    return live


async def test_a_held_item_gets_its_new_text_and_no_second_copy(live):
    ada = await live.server.join("Ada")
    await ada.types("take pebble")
    assert await live.edit(live.harbour, "made it smooth., in: quay", "made it round., in: inn") == []
    assert await ada.types("examine pebble") == "The sea has made it round."
    assert "pebble" in await ada.types("inventory")
    assert "pebble" not in await ada.types("look") + await ada.types("north")


async def test_what_play_has_not_touched_follows_the_edit(live):
    ada = await live.server.join("Ada")
    await live.edit(live.harbour, "in: boathouse, damage", "in: quay, count: 2, damage")
    assert "two crowbars" in await ada.types("look")
    assert "crowbar" not in await ada.types("east")


@pytest.mark.parametrize("how", ["by rename", "in two steps"])
async def test_a_save_is_one_reload_of_the_finished_file(live, how):
    ada = await live.server.join("Ada")
    await ada.types("fly")
    finished = ATTIC.replace("The Attic", "The Loft")
    if how == "by rename":
        live.attic.with_suffix(".tmp").write_text(finished)
        live.attic.rename(live.attic.with_suffix(".yaml~"))
        await asyncio.sleep(0.2)
        live.attic.with_suffix(".tmp").rename(live.attic)
    else:
        with live.attic.open("w") as file:
            print("rooms:", end="", file=file, flush=True)  # A sound file, but without Ada's room.
            await asyncio.sleep(0.2)
            file.write(finished.removeprefix("\nrooms:"))
    await live.console_says(RELOADED)
    assert (await ada.types("look")).startswith("The Loft")
    assert live.server.console == [RELOADED]


async def test_a_folder_that_is_swapped_for_another_is_followed(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(file_watcher, "POLL_SECONDS", 1)
    folder = shutil.copytree(SALTMARSH, tmp_path / "world")
    live = LiveWorld(await serve(world=folder), folder)
    (shutil.copytree(SALTMARSH, tmp_path / "new") / "areas/attic.yaml").write_text(ATTIC)
    folder.rename(tmp_path / "old")
    (tmp_path / "new").rename(folder)
    await live.console_says(RELOADED)
    assert "attic" in live.server.game.engine.world.rooms


async def test_a_broken_file_changes_nothing_and_admins_are_told_where(live):
    ada, bo = await live.server.join("Ada"), await live.server.join("Bo")
    live.server.game.players[next(iter(live.server.game.players))].role = "admin"
    live.harbour.write_text(live.harbour.read_text().replace("Wet planks", "Icy planks"))
    (error,) = await live.edit(live.attic, "down: quay", "down: qauy")
    where = f"{live.attic}:3: there is no room 'qauy'; did you mean 'quay'?"
    assert (str(error), live.server.game.reloader.errors) == (where, [error])
    assert live.server.console == [NOT_RELOADED, where]
    assert "qauy" in await ada.types("look")
    seen = await bo.types("look")
    assert "Wet planks" in seen and "qauy" not in seen

    assert await live.edit(live.attic, "qauy", "quay") == live.server.game.reloader.errors == []
    assert "Icy planks" in await bo.types("look")


async def test_text_that_is_cut_short_goes_live_with_a_warning(live):
    assert await live.edit(live.attic, "rooms:", "rooms:\n  bay:\n    name: Bay #3") == []
    assert live.server.console[0] == RELOADED
    assert live.server.console[1].startswith(f"{live.attic}:4: '#3' is read as a comment")


async def test_a_broken_skill_stops_the_reload(live):
    skill = live.attic.parents[1] / "skills/tides/SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("No front matter.")
    assert [error.file for error in await live.reload()] == [str(skill)]


async def test_people_in_a_deleted_room_are_moved_with_their_things(live):
    ada, bo = await live.server.join("Ada"), await live.server.join("Bo")
    await bo.types("east; take crowbar; fly; drop crowbar")
    bo.send("/quit")
    await bo.last_words()
    await ada.types("take pebble; fly")
    await ada.types("/save")
    await ada.types("attack bat")
    live.attic.unlink()
    assert await live.reload() == []
    assert "no longer part of this world" in await ada.hears("The Quay")
    assert "pebble" in await ada.types("inventory")
    assert not any(map(live.server.game.engine.is_fighting, live.server.game.players))
    live.server.game.engine.clock.set(live.server.game.engine.clock.now() + 5)  # Past the room's trigger.
    live.server.game.publish(*live.server.game.engine.run_due())
    assert "The Quay" in await ada.types("/load") + await ada.types("look")

    await live.server.restart()
    bo = await live.server.join("Bo", "connect")
    assert "The Quay" in bo.arrival
    assert "crowbar" in await bo.types("east")


async def test_what_was_in_a_carried_bag_stays_with_its_carrier(live):
    ada = await live.server.join("Ada")
    await ada.types("take bag; put pebble in bag")
    await live.edit(
        live.attic,
        "  bag: {name: bag, in: quay, container: {}}\n  bead: {name: blue bead, in: bag}",
        "  bead: {name: blue bead, in: inn}",
    )
    await ada.hears("The bag is no longer part of this world.")
    carried = await ada.types("inventory")
    assert "pebble" in carried and "bead" in carried and "bag" not in carried
    assert "bead" not in await ada.types("north")


async def test_a_definition_that_is_put_back_loses_nothing(live):
    ada = await live.server.join("Ada")
    await ada.types("take bead")
    await live.edit(live.attic, "  bead:", "  #bead:")
    await live.edit(live.attic, "  #bead:", "  bead:")
    await ada.types("look")
    assert "bead" in await ada.types("inventory")


async def test_followers_prepare_first_and_change_over_with_the_engine(live):
    engine, seen = live.server.game.engine, []

    def follower(world):
        seen.append(engine.world is world)
        return lambda: seen.append(engine.world is world)

    live.server.game.reloader.follow(follower)
    await live.reload()
    assert seen == [False, True]


async def test_a_fault_in_the_swap_leaves_the_old_world(live, monkeypatch):
    ada = await live.server.join("Ada")
    monkeypatch.setattr(hot_reload, "repair", lambda *_: 1 / 0)
    (error,) = await live.edit(live.harbour, "smooth., in: quay", "smooth., in: inn")
    assert "the server failed" in error.message
    assert "pebble" in await ada.types("look")
    assert "pebble" not in await ada.types("north")
