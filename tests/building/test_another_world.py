"""Starting a stored game on a world that may not be its own."""

import pytest

from mud.cli.failure import Failure
from mud.cli.startup.world_guard import LAST_WORLD_KEY
from tests.support.small_worlds import write_world

HOUSE = "rooms:\n  hall: {name: Hall, exits: {north: den}}\n  den: {name: Den, exits: {up: loft}}\n  loft: {name: Loft}"
HUT = "rooms:\n  hall: {name: Hut}"


@pytest.fixture
async def server(serve, tmp_path):
    server = await serve(world=write_world(tmp_path / "house", HOUSE, "House"))
    await (await server.join("Ada")).types("north; up")
    return server


async def room_of_ada(server):
    return (await (await server.join("Ada", "connect")).types("look")).splitlines()[0]


@pytest.mark.parametrize("is_recorded", [True, False])
async def test_the_wrong_world_is_refused_and_nobody_moves(server, tmp_path, is_recorded):
    if not is_recorded:
        server.game.store.values.set(LAST_WORLD_KEY, None)
    with pytest.raises(Failure, match=r"lacks 2 of the 3 rooms(?s:.*)--change-world") as refusal:
        await server.restart(world=write_world(tmp_path / "hut", HUT, "Hut"))
    assert (f"House ({tmp_path / 'house'})" in str(refusal.value)) == is_recorded
    await server.restart(world=tmp_path / "house")
    assert await room_of_ada(server) == "Loft"


async def test_an_admin_may_change_worlds_and_need_say_so_only_once(server, tmp_path):
    await server.restart(world=write_world(tmp_path / "hut", HUT, "Hut"), change_world=True)
    await server.restart(change_world=False)
    assert await room_of_ada(server) == "Hut"


@pytest.mark.parametrize(
    ("folder", "area", "title", "room"),
    [("house", HUT, "Hut", "Hut"), ("moved", HUT, "House", "Hut"), ("moved", HOUSE, "Manor", "Loft")],
)
async def test_a_world_that_was_edited_moved_or_retitled_is_the_same_world(server, tmp_path, folder, area, title, room):
    await server.stop()
    await server.restart(world=write_world(tmp_path / folder, area, title))
    assert await room_of_ada(server) == room
