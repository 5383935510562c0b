import shutil

import pytest

from tests.support.scripted_model import ScriptedModel, action
from tests.support.server import SALTMARSH
from tests.support.staff import admin_command, appoint


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def ada(server):
    return await appoint(server, "Ada", "builder")


@pytest.fixture
async def narrated(serve):
    async with ScriptedModel() as model:
        yield await serve(narrator="api", llm_url=model.url, llm_model="scripted"), model


async def test_goto_finds_a_room_a_thing_or_a_player(server, ada):
    await server.join("Bo")
    for place, room in {
        "beacon": "The Beacon",
        "drowned BELL": "The Drowned Bell",
        "iron key": "The Boathouse",
        "bo": "The Quay",
    }.items():
        assert room in (await ada.types(f"/goto {place}")).splitlines()
    assert "did you mean 'beacon'?" in await ada.types("/goto baecon")
    assert "Say which, by its id: " in await ada.types("/goto key")
    await ada.types("/undo")
    assert "The Boathouse" in await ada.types("look")
    assert (await admin_command(server, "audit", "--last", "1"))[1].endswith("Ada goto quay")


async def test_what_is_spawned_is_real_and_can_be_banished(server, ada):
    assert "You conjure the red apple (x3)" in await ada.types("/spawn apple 3")
    await ada.types("/spawn Marta")
    assert "1 to 100" in await ada.types("/spawn apple 101")
    assert "more than 100 things" in await ada.types("/spawn apple 100")
    await server.restart()
    ada = await server.join("Ada", "connect")
    assert (await ada.types("/inspect me")).count("apple#") == 3
    assert "Marta" in await ada.types("look")
    assert "You banish Marta" in await ada.types("/despawn marta")
    assert "Marta" not in await ada.types("look")
    assert "Marta" in await ada.types("north")


async def test_inspect_shows_the_definition_and_what_play_changed(server, ada):
    assert "state: bridge_down" in await ada.types("/inspect")
    await ada.types("east")
    await ada.types("open chest")
    chest = await ada.types("/inspect sea chest")
    assert all(part in chest for part in ("state: closed", "It holds iron_key", 'opening = "open"'))
    world = server.game.engine.world
    for kind in (world.rooms, world.doors, world.items, world.npcs, world.quests, world.interactions, world.triggers):
        for id_ in kind:
            assert (await ada.types(f"/inspect {id_}")).startswith(f"{id_}:")
    cy = await appoint(server, "Cy")
    assert "Only an admin" in await ada.types("/inspect cy")
    assert "Ada (builder), 127.0.0.1" in await cy.types("/inspect ada")


async def test_reload_tells_a_builder_what_is_wrong(serve, tmp_path):
    world = shutil.copytree(SALTMARSH, tmp_path / "world")
    ada = await appoint(await serve(world=world), "Ada", "builder")
    (world / "areas/more.yaml").write_text("items:\n  oar: {name: oar, in: qauy}\n")
    assert "more.yaml:2:" in await ada.types("/reload")
    (world / "areas/more.yaml").write_text("items:\n  oar: {name: oar, in: quay}\n")
    assert "has been reloaded" in await ada.types("/reload")
    assert "You take the oar" in await ada.types("take oar")


async def test_debug_shows_a_turn_to_whoever_asked_and_may(narrated):
    server, model = narrated
    ada, bo, cy = await appoint(server, "Ada", "builder"), await server.join("Bo"), await appoint(server, "Cy")
    await ada.types("/debug")
    await ada.types("/memory pin I never eat fish")
    model.replies = [action("take pebble"), "It is cold."]
    shown = " ".join((await ada.types("I stoop for that stone")).split())
    for part in (
        "[debug] system:",
        "[debug] recalled memories:",
        "never eat fish",
        'call mud_action({"command": "take pebble"})',
    ):
        assert part in shown
    assert shown.count("[debug] system:") == 1
    assert "Only an admin" in await ada.types("/debug bo")
    await cy.types("/debug bo")
    assert "[debug]" not in await bo.types("I hum a shanty about herring")
    assert "[debug] Bo: I hum a shanty about herring" in await cy.types("look")
    await admin_command(server, "revoke", "Cy")
    await server.game.enforcer.catch_up()
    await bo.types("I hum another about eels")
    assert "[debug]" not in await cy.types("look") + await ada.types("/debug off")


async def test_a_model_reaches_no_staff_command_even_for_an_admin(narrated):
    server, model = narrated
    ada = await appoint(server, "Ada")
    await server.join("Bo")
    orders = ["goto beacon", "spawn crowbar", "ban Bo", "mute Bo", "announce hi", "reset-password Bo", "build a mill"]
    model.replies = [[action(slash + order) for order in orders] for slash in ("/", "")]
    await ada.types("I call on all my powers")
    assert sum(message["role"] == "tool" for message in model.requests[-1]["messages"]) == 2 * len(orders)
    assert "The Quay" in await ada.types("look")
    assert "crowbar" not in await ada.types("inventory")
    assert [entry.action for entry in await server.game.store.audit.newest(10)] == ["role"]
